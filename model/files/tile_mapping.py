"""The tiles of a file that is being imported, and the meanings that the user gives them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from model.core.errors import Refused
from model.core.level import Value

TileId = int | str  # a number, or a code such as Wesnoth's Gg^Fp


@dataclass(frozen=True)
class TileMeaning:
    """Something that a tile can become, such as an obstacle."""

    option: str  # the importer's option that lists the tiles with this meaning
    title: str
    description: str

    @property
    def flag(self) -> str:
        """The command-line flag of the meaning's option."""
        return option_flag(self.option)


@dataclass(frozen=True)
class SourceTile:
    """One kind of tile in a file that is being imported."""

    id: TileId
    name: str
    cell_count: int  # how many cells show this tile
    # What it becomes unless the user chooses, or None if the file does not make that clear.
    default_meaning: TileMeaning | None
    object_count: int = 0  # how many free-standing objects show this tile
    image: Path | None = None
    image_rect: tuple[int, int, int, int] | None = None  # of the image: left, top, width and height
    colours: tuple[str, ...] = ()  # for a format without images: a background, and perhaps a dot


@dataclass(frozen=True)
class TileMapping:
    """How an importer finds the tiles of a file, and what they can become."""

    question: str  # what the tile picker asks the user
    meanings: Sequence[TileMeaning]
    read_tiles: Callable[[Path], Sequence[SourceTile]]
    toggle: tuple[TileMeaning, TileMeaning]  # a double click gives the first, or else the second


def option_flag(option: str) -> str:
    """Return an option's command-line flag: off_map gives --off-map."""
    return f"--{option.replace('_', '-')}"


def listed_tiles(options: Value, meaning: TileMeaning) -> list[TileId]:
    """Return the entries of a meaning's option: tile ids, and patterns where * is any text."""
    entries = getattr(options, meaning.option).replace(",", " ").split()
    return list(dict.fromkeys(int(each) if each.isdecimal() else each for each in entries))


def matching_tiles(entry: TileId, tiles: Collection[TileId]) -> list[TileId]:
    """Return the tiles that an entry names, as an id or as a pattern."""
    if entry in tiles:
        return [entry]
    if not isinstance(entry, str) or "*" not in entry:
        return []
    return [tile for tile in tiles if fnmatchcase(str(tile), entry)]


def chosen_meanings(
    options: Value, meanings: Sequence[TileMeaning], tiles: Iterable[TileId]
) -> dict[TileId, TileMeaning]:
    """Return the meanings that the options give to these tiles, for the tiles that they name.

    A tile's own entry overrides a pattern. Refuses a tile that is given two meanings.
    """
    known, chosen = dict.fromkeys(tiles), dict[TileId, TileMeaning]()
    entries = [(entry, meaning) for meaning in meanings for entry in listed_tiles(options, meaning)]
    named = {entry for entry, _ in entries}
    for entry, meaning in entries:
        for tile in matching_tiles(entry, known):
            if (tile == entry or tile not in named) and chosen.setdefault(tile, meaning) != meaning:
                raise Refused(
                    f"tile {tile} is in both {chosen[tile].flag} and {meaning.flag}; "
                    "list it under just one of them"
                )
    return chosen
