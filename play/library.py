"""What there is to play: shipped levels, packs that were opened, and how far one has come."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from model.bests import level_key
from model.errors import Refused, about
from model.files import matches, packs
from model.files.carriers import level_in
from model.files.disk import read_bytes, write_atomically
from model.games import GAMES, title_of
from model.level import Level, digest
from model.library import shipped_levels
from model.match import Match
from play.app import home, kept, settings


@dataclass(frozen=True)
class Entry:
    path: Path
    number: int | None = None  # in a pack

    def level(self) -> Level:
        return (
            level_in(self.path) if self.number is None else pack_at(self.path).credited(self.number)
        )


@dataclass(frozen=True)
class Collection:
    title: str
    entries: Sequence[Entry]
    words: str = ""
    pack: Path | None = None


def pack_at(path: Path) -> packs.Pack:
    with about(path):
        return _pack(path, (status := path.stat()).st_mtime_ns, status.st_size)


@lru_cache(maxsize=32)
def _pack(path: Path, *version: int) -> packs.Pack:
    return packs.load_pack(path)


def install(path: Path) -> Path:
    """It takes the place of an earlier copy. Bests go by level, and stay."""
    data = read_bytes(path)
    with about(path):
        pack = packs.decode_pack(data)
    earlier = (each for each in home().glob(f"packs/*{packs.SUFFIX}") if _is_copy(each, pack))
    place = next(earlier, None) or kept("packs", digest(data) + packs.SUFFIX)
    write_atomically(place, data)
    return place


def _is_copy(path: Path, pack: packs.Pack) -> bool:
    """The same title and author, and some level or its title in common: many are "Untitled"."""

    def marks(of: packs.Pack) -> set[str]:
        return {*map(level_key, of.levels), *(level.title for level in of.levels)} - {Level().title}

    try:
        other = pack_at(path)
    except Refused:
        return False
    named = (other.cover.title, other.cover.author) == (pack.cover.title, pack.cover.author)
    return named and bool(marks(other) & marks(pack))


def collection_of(path: Path) -> Collection:
    pack = pack_at(path)
    cover, won = pack.cover, sum(standing_of(level) == "won" for level in pack.levels)
    parts = [
        f"By {cover.author}" * bool(cover.author),
        cover.licence,
        f"{won} of {len(pack.levels)} won",
    ]
    words = f"{' · '.join(filter(None, parts))}\n{cover.notes[:400]}".strip()
    return Collection(cover.title, [Entry(path, n) for n in range(len(pack.levels))], words, path)


def collections() -> list[Collection]:
    shipped, installed = list(map(Entry, shipped_levels())), []
    for path in home().glob(f"packs/*{packs.SUFFIX}"):
        try:
            installed.append(collection_of(path))
        except Refused as error:
            installed.append(Collection("A damaged pack", (), str(error), path))
    # A paused match of a level that is nowhere else gets a card of its own.
    paused = set(home().glob(f"unfinished/*{matches.SUFFIX}"))
    for entry in [*shipped, *(e for each in installed for e in each.entries)] if paused else ():
        with suppress(Refused):
            paused.discard(unfinished(entry.level()))
    paused |= {
        p for p in home().glob(f"hosted/*{matches.SUFFIX}") if matches.papers_path(p).exists()
    }
    return [
        Collection("All games", [*map(Entry, sorted(paused)), *shipped]),
        *(Collection(title_of(g), [e for e in shipped if e.path.parent.name == g]) for g in GAMES),
        *sorted(installed, key=lambda each: each.title.casefold()),
    ]


def unfinished(level: Level) -> Path:
    """Where a match of this level waits after the player has left it."""
    return kept("unfinished", level_key(level) + matches.SUFFIX)


def standing_of(level: Level) -> str:
    """`won`, `played` or nothing."""
    return str(settings().value(f"progress/{level_key(level)}", ""))


def record_standing(match: Match) -> None:
    if (outcome := match.outcome) and match.people and standing_of(match.level) != "won":
        won = not set(outcome.winners).isdisjoint(match.people)
        settings().setValue(f"progress/{level_key(match.level)}", "won" if won else "played")
