"""What the library lists: shipped levels, installed packs, and the player's progress in them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from model.core.errors import Refused, with_path
from model.core.level import Level, digest
from model.core.registry import GAMES, title_of
from model.files import matches, packs
from model.files.bests import level_key
from model.files.disk import read_bytes, write_atomically
from model.files.open import open_level
from model.files.shipped import shipped_levels
from play.app.application import data_folder, data_path
from play.match.progress import progress_of, unfinished_match_path


@dataclass(frozen=True)
class LibraryEntry:
    """Where a level of the library is: in a file, or at an index in a pack."""

    path: Path
    pack_index: int | None = None  # None unless `path` is a pack

    def load_level(self) -> Level:
        return (
            open_level(self.path)
            if self.pack_index is None
            else cached_pack(self.path).level_with_credit(self.pack_index)
        )


@dataclass(frozen=True)
class Collection:
    """A group of levels in the library: all games, one game, or one pack."""

    title: str
    entries: Sequence[LibraryEntry]
    description: str = ""
    pack: Path | None = None  # the file, if the collection is a pack


def cached_pack(path: Path) -> packs.Pack:
    """Return the pack in a file, which is read again only if its time or size has changed."""
    with with_path(path):
        return _load_pack_version(path, (status := path.stat()).st_mtime_ns, status.st_size)


@lru_cache(maxsize=32)
def _load_pack_version(path: Path, *version: int) -> packs.Pack:
    """Load a pack. `version` is only there to be part of the cache's key."""
    return packs.load_pack(path)


def install_pack(path: Path) -> Path:
    """Copy a pack into the library, replacing any earlier edition, and return the copy's path.

    Personal bests belong to levels and not to packs, so they stay.
    """
    data = read_bytes(path)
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
    cover, won = pack.info, sum(progress_of(level) == "won" for level in pack.levels)
    parts = [
        f"By {cover.author}" if cover.author else "",
        cover.licence,
        f"{won} of {len(pack.levels)} won",
    ]
    description = f"{' · '.join(filter(None, parts))}\n{cover.notes[:400]}".strip()
    return Collection(
        cover.title, [LibraryEntry(path, n) for n in range(len(pack.levels))], description, path
    )


def all_collections() -> list[Collection]:
    """Return "All games", then a collection for each game, then the installed packs by title."""
    shipped, installed = list(map(LibraryEntry, shipped_levels())), []
    for path in data_folder().glob(f"packs/*{packs.SUFFIX}"):
        try:
            installed.append(pack_collection(path))
        except Refused as error:
            installed.append(Collection("A damaged pack", (), str(error), path))
    # A paused match of a level that is nowhere else gets a card of its own.
    paused = set(data_folder().glob(f"unfinished/*{matches.SUFFIX}"))
    for entry in [*shipped, *(e for each in installed for e in each.entries)] if paused else ():
        with suppress(Refused):
            paused.discard(unfinished_match_path(entry.load_level()))
    paused |= {
        p
        for p in data_folder().glob(f"hosted/*{matches.SUFFIX}")
        if matches.host_config_path(p).exists()
    }
    return [
        Collection("All games", [*map(LibraryEntry, sorted(paused)), *shipped]),
        *(Collection(title_of(g), [e for e in shipped if e.path.parent.name == g]) for g in GAMES),
        *sorted(installed, key=lambda each: each.title.casefold()),
    ]
