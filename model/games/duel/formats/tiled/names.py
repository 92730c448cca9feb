"""The meaning of an object's name or class, such as "PlayerSpawn", "start_2" or "Lights".

Every word must be a known one, so that "enemy spawn" and "light switch" mean nothing.
"""

import re
from dataclasses import dataclass
from functools import lru_cache

from model.files.tile_mapping import TileMeaning
from model.games.duel.formats.meanings import GROUND, IGNORED, LIGHT, OBSTACLE, OFF_MAP, START_1

_MAX_LENGTH = 80
_WORDS = {
    START_1: "start starting spawn spawner spawning player p",
    LIGHT: "light lamp lantern torch torches",
    OBSTACLE: "obstacle wall rock",
    GROUND: "ground",
    OFF_MAP: "offmap outside",
    IGNORED: "ignore ignored",
}
_MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_NUMBERS = {"one": 1, "first": 1, "a": 1, "two": 2, "second": 2, "b": 2}
_NUMBERS |= {"three": 3, "third": 3, "c": 3, "four": 4, "fourth": 4, "d": 4}
_FILLERS = (
    "point position pos location loc spot place area zone marker source field tile hex object "
    "layer info team side seat red blue green yellow s"
)
_MEANINGLESS = set(_FILLERS.split())
# The longest first, so that words which are run together, as in "playerspawn", come apart.
_KNOWN = sorted({*_MEANINGS, *_MEANINGLESS} - {"p", "s"}, key=len, reverse=True)
_COMPOUND = re.compile(f"({'|'.join(_KNOWN)})")


@dataclass(frozen=True)
class ParsedName:
    """What a name says: a meaning, a player's number, both or neither."""

    meaning: TileMeaning | None = None  # START_1 stands for a start of any player
    number: int | None = None


@lru_cache(maxsize=1024)
def parse_name(text: str) -> ParsedName | None:
    """Parse a name. Return None if it has an unknown word, or two words that disagree."""
    if len(plain := text.casefold()) > _MAX_LENGTH:
        return None
    plain = re.sub(r"(?<=\d)(st|nd|rd|th)(?!art)", " ", re.sub(r"off\W*map", "offmap", plain))
    meanings, numbers = set(), []
    for word in re.findall(r"\d+|[^\W\d_]+", _COMPOUND.sub(r" \1 ", plain)):
        if word.isdecimal() or word in _NUMBERS:
            numbers.append(_NUMBERS.get(word) or int(word))
        elif word in _MEANINGS:
            meanings.add(_MEANINGS[word])
        elif word not in _MEANINGLESS:
            return None
    if len(meanings) > 1:
        return None
    return ParsedName(next(iter(meanings), None), next(iter(numbers), None))
