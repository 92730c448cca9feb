"""A finished match as a short line of text, `gwr1.LENGTH.BASE64`, without its level.

The line names the level by its fingerprint. It holds no score: whoever reads it replays the match.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.file_format import to_plain
from model.core.level import Level, Value, digest, fingerprint
from model.core.match import Aid, Match
from model.core.progress import Progress, no_progress
from model.core.registry import medals_for
from model.core.seats import Seat
from model.core.text import quoted
from model.files import json_io
from model.files.matches import play_stored_actions, replay_actions
from model.files.text_line import FoundLine, encode_line, find_lines, harmless_words

_TAG = "gwr"
MAX_TITLE_LENGTH = 40


class Result(Value, frozen=True, omit_defaults=True):
    """What a result's line holds. Nothing in it is believed until `replay` has passed."""

    game: str
    level: str  # its fingerprint
    title: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)]  # only to name a level that is missing
    rules: int
    seed: Annotated[int, Meta(ge=0)]
    seats: tuple[Seat, ...]
    actions: list[tuple[int, Any]]
    check: str  # a digest of the other fields and of the final state
    aids: tuple[tuple[int, Aid], ...] = ()
    resignations: Annotated[tuple[tuple[int, int], ...], Meta(max_length=8)] = ()

    @property
    def level_key(self) -> str:
        """The same as `level_key` gives for its level."""
        return f"{self.game}-{self.level}"

    def level_among(self, levels: Iterable[Level]) -> Level | None:
        return next(
            (v for v in levels if (v.game, fingerprint(v)) == (self.game, self.level)), None
        )

    def replay(self, level: Level, progress: Progress = no_progress) -> Match:
        """Play the result through on its level. Raises `Refused` unless all of it holds."""
        if not self.level_among([level]):
            raise Refused(f"it was played on another level, {quoted(self.title)}")
        match = self.replay_on(level, progress)
        if _digest(self, match) != self.check:
            raise Refused("it was changed after the match was played")
        return match

    def replay_on(self, level: Level, progress: Progress = no_progress) -> Match:
        """Play the actions on any level. Raises `Refused` if they do not finish a match there."""
        match = replay_actions(level, self.rules, self.seats, self.seed, ())
        play_stored_actions(match, self.actions, self.resignations, progress)
        if match.outcome is None:
            raise Refused("its actions do not finish the match")
        for seat, aid in self.aids:
            match.record_aid(seat, aid)
        return match


def result_of(match: Match) -> Result:
    """Return the result of a match. That of an unfinished one cannot be replayed."""
    level = match.level
    result = Result(
        level.game,
        fingerprint(level),
        level.title[:MAX_TITLE_LENGTH],
        match.game.rules_version,
        match.seed,
        match.seats,
        to_plain(match.log)[0],
        "",
        tuple(sorted(match.aids)),
        tuple(match.resignations),
    )
    return replace(result, check=_digest(result, match))


def to_line(result: Result) -> str:
    return encode_line(_TAG, msgspec.json.encode(result))


def to_message(match: Match) -> str:
    """Return a finished match's line, after a few words that tell whoever gets it what it is."""
    describe = medals_for(match.level).describe_result
    players = "; ".join(
        f"{harmless_words(match.seats[seat].name)}, {describe(match, seat)}"
        + (" in practice" if match.aids_of(seat) else "")
        for seat in match.human_seats or range(len(match.seats))
    )
    what = f"A result on “{harmless_words(match.level.title)}”: {players}"
    return f"{what}. To check it, paste this into Gridwright: {to_line(result_of(match))}"


def result_lines(text: str) -> Iterator[FoundLine]:
    """Yield each result's line in a text, even a damaged one."""
    # A line whose capitals were changed must be reported as damaged, and not overlooked.
    return find_lines(_TAG, re.sub(rf"(?i){_TAG}(?=\d+\.)", _TAG, text))


def read_result(line: FoundLine) -> Result:
    return json_io.convert(json_io.parse(line.unpack()), Result)


def from_line(text: str) -> Result:
    """Decode the first result's line in the text."""
    if not (line := next(result_lines(text), None)):
        raise Refused("it holds no result: a result's line begins with gwr1")
    return read_result(line)


def _digest(result: Result, match: Match) -> str:
    """Another route can end in the same state, so the digest covers the actions too."""
    return digest((replace(result, check=""), match.checksum()))
