"""What the library lists: shipped levels, the player's own, and installed packs."""

import textwrap
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from model.core.errors import Refused, with_path
from model.core.level import Level, digest
from model.core.registry import GAMES
from model.files import levels, matches, packs
from model.files.bests import level_key
from model.files.disk import safe_file_stem, write_atomically
from model.files.open import level_in_match, open_level
from model.files.shipped import is_shipped, levels_in_playing_order
from play.app.application import data_folder, data_path
from play.app.recent_files import add_recent_file, recent_files


@dataclass(frozen=True)
class LibraryEntry:
    """Where a level of the library is: in a file, or at an index in a pack."""

    path: Path
    pack_index: int | None = None  # None unless `path` is a pack

    def load_level(self) -> Level:
        if self.pack_index is not None:
            return cached_pack(self.path).level_with_credit(self.pack_index)
        with with_path(self.path):
            return _load_level_version(
                self.path, (status := self.path.stat()).st_mtime_ns, status.st_size
            )

    def level_or_none(self) -> Level | None:
        """Return the level, or None if it cannot be read. Its card then says why."""
        try:
            return self.load_level()
        except Refused:
            return None


@dataclass(frozen=True)
class Collection:
    """A group of levels in the library: one game's, one pack's, or the player's own."""

    title: str
    entries: Sequence[LibraryEntry]
    description: str = ""
    pack: Path | None = None  # the file, if the collection is a pack
    game: str | None = None  # the name, if the collection is a game's shipped levels

    @property
    def championship_name(self) -> str | None:
        """The name under which its championship is stored, or None if it cannot have one."""
        return (self.pack.stem if self.pack else self.game) if self.entries else None

    def levels(self) -> list[Level]:
        """Return those of its levels that can be read."""
        return [level for entry in self.entries if (level := entry.level_or_none())]


def cached_pack(path: Path) -> packs.Pack:
    """Return the pack in a file, which is read again only if its time or size has changed."""
    with with_path(path):
        return _load_pack_version(path, (status := path.stat()).st_mtime_ns, status.st_size)


@lru_cache(maxsize=32)
def _load_pack_version(path: Path, *version: int) -> packs.Pack:
    """Load a pack. `version` is only there to be part of the cache's key."""
    return packs.load_pack(path)


@lru_cache(maxsize=128)
def _load_level_version(path: Path, *version: int) -> Level:
    return level_in_match(path) if matches.is_match(path) else open_level(path)


def keep_pasted_level(level: Level) -> None:
    """Save a level that has no file, so that it can be found again among the player's own."""
    path = data_path("pasted", f"{safe_file_stem(level.title)} {digest(level)[:6]}{levels.SUFFIX}")
    levels.save_level(level, path)
    add_recent_file(path)


def install_pack(path: Path) -> Path:
    """Copy a pack into the library, replacing any earlier edition, and return the copy's path.

    Personal bests belong to levels and not to packs, so they stay.
    """
    data = packs.read_pack_bytes(path)
    with with_path(path):
        pack = packs.decode_pack(data)
    earlier = (
        each for each in data_folder().glob(f"packs/*{packs.SUFFIX}") if _is_same_pack(each, pack)
    )
    target = next(earlier, None) or data_path("packs", digest(data) + packs.SUFFIX)
    write_atomically(target, data)
    return target


def _is_same_pack(path: Path, pack: packs.Pack) -> bool:
    """Return whether the file holds an edition of this pack.

    It must have the same title and author. As many packs are "Untitled", it must also have a level,
    or a level's title, in common.
    """

    def keys_and_titles(edition: packs.Pack) -> set[str]:
        return {*map(level_key, edition.levels), *(level.title for level in edition.levels)} - {
            Level().title
        }

    try:
        other = cached_pack(path)
    except Refused:
        return False
    same_name = (other.info.title, other.info.author) == (pack.info.title, pack.info.author)
    return same_name and bool(keys_and_titles(other) & keys_and_titles(pack))


def pack_collection(path: Path) -> Collection:
    pack = cached_pack(path)
    cover, entries = pack.info, [LibraryEntry(path, n) for n in range(len(pack.levels))]
    credit = " · ".join(filter(None, [f"By {cover.author}" if cover.author else "", cover.licence]))
    notes = textwrap.shorten(cover.notes, 300, placeholder="…")
    return Collection(cover.title, entries, f"{credit}\n{notes}".strip(), path)


def all_collections() -> list[Collection]:
    """Return a collection for each game, the player's own levels, and the packs by title."""
    installed = []
    for path in data_folder().glob(f"packs/*{packs.SUFFIX}"):
        try:
            installed.append(pack_collection(path))
        except Refused as error:
            installed.append(Collection("A damaged pack", (), str(error), path))
    games = [
        Collection(
            entry.title,
            list(map(LibraryEntry, levels_in_playing_order(name))),
            entry.pitch,
            game=name,
        )
        for name, entry in GAMES.items()
    ]
    own = [LibraryEntry(path) for path in recent_files() if not is_shipped(path)]
    about_own = "The levels that you have saved, opened or pasted lately"
    return [
        *games,
        Collection("My Levels", own, f"{about_own}." if own else f"{about_own} will be here."),
        *sorted(installed, key=lambda each: each.title.casefold()),
    ]


def data_stamp() -> object:
    """Return a value that changes when any window stores something that the library shows."""
    paths = [*recent_files(), *(p for p in data_folder().glob("*") if p.suffix in ("", ".json"))]
    with suppress(OSError):
        return [(path, path.stat().st_mtime_ns) for path in paths]
    return None
