"""The tiles of a file that is being imported, and the meanings that the user gives them."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from model.errors import Refused
from model.level import Value

TileId = int | str  # a number, or a code such as Wesnoth's Gg^Fp


@dataclass(frozen=True)
class Meaning:
    """Something that a tile can become, such as an obstacle."""

    option: str  # the importer's option that lists the tiles with this meaning
    title: str
    description: str

    @property
    def flag(self) -> str:
        """The command-line flag of the meaning's option."""
        return flag_of(self.option)


@dataclass(frozen=True)
class Swatch:
    """One kind of tile in a file that is being imported."""

    id: TileId
    name: str
    cells: int  # how many cells show this tile
    default: Meaning | None  # what it becomes unless the user chooses; None if nothing is clear
    objects: int = 0  # how many free-standing objects show this tile
    image: Path | None = None
    part: tuple[int, int, int, int] | None = None  # of the image: left, top, width and height
    colours: tuple[str, ...] = ()  # for a format without images: a background, and perhaps a dot


@dataclass(frozen=True)
class Picking:
    """How an importer finds the tiles of a file, and what they can become."""

    question: str  # what the tile picker asks the user
    meanings: Sequence[Meaning]
    swatches: Callable[[Path], Sequence[Swatch]]
    toggle: tuple[Meaning, Meaning]  # a double click gives the first, or else the second


def flag_of(option: str) -> str:
    """Return an option's command-line flag: off_map gives --off-map."""
    return f"--{option.replace('_', '-')}"


def listed(options: Value, meaning: Meaning) -> list[TileId]:
    """Return the entries of a meaning's option: tile ids, and patterns where * is any text."""
    entries = getattr(options, meaning.option).replace(",", " ").split()
    return list(dict.fromkeys(int(each) if each.isdecimal() else each for each in entries))


def matching(entry: TileId, tiles: Collection[TileId]) -> list[TileId]:
    """Return the tiles that an entry names, as an id or as a pattern."""
    if entry in tiles:
        return [entry]
    if not isinstance(entry, str) or "*" not in entry:
        return []
    return [tile for tile in tiles if fnmatchcase(str(tile), entry)]


def chosen_meanings(
    options: Value, meanings: Sequence[Meaning], tiles: Iterable[TileId]
) -> dict[TileId, Meaning]:
    """Return the meanings that the options give to these tiles, for the tiles that they name.

    A tile's own entry overrides a pattern. Refuses a tile that is given two meanings.
    """
    known, chosen = dict.fromkeys(tiles), dict[TileId, Meaning]()
    entries = [(entry, meaning) for meaning in meanings for entry in listed(options, meaning)]
    named = {entry for entry, _ in entries}
    for entry, meaning in entries:
        for tile in matching(entry, known):
            if (tile == entry or tile not in named) and chosen.setdefault(tile, meaning) != meaning:
                raise Refused(
                    f"tile {tile} is in both {chosen[tile].flag} and {meaning.flag}; "
                    "list it under just one of them"
                )
    return chosen
