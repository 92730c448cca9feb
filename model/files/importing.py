"""The interface of an importer, which makes a level from another program's file."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from model.core.level import Level, Value
from model.files.tile_mapping import TileMapping


@dataclass(frozen=True)
class SourceMark:
    """A line or a set of dots from the imported file, in the level's coordinates."""

    points: Sequence[tuple[float, float]]
    is_used: bool = True  # false for what the importer left out
    as_dots: bool = False  # the points are drawn singly, and not joined into a line


@dataclass(frozen=True)
class ImportResult:
    """An imported level, with what the user needs to judge whether the file was read correctly."""

    level: Level
    notes: Sequence[str] = ()  # a sentence for each choice made and each thing left out
    source: Sequence[SourceMark] = ()  # the import dialog draws these over the level
    other_inputs: Sequence[Path] = ()  # files that the imported one refers to, such as tilesets


@dataclass(frozen=True)
class Importer:
    """One format that a game can import. The fields of `options` become flags and a form."""

    name: str
    suffixes: tuple[str, ...]  # in lower case, with the dot
    options: type[Value]
    read: Callable[[Path, Any], ImportResult]  # gets the file and an instance of `options`
    tile_mapping: TileMapping | None = None  # for a format whose tiles the user gives meanings
    # Tells by its content whether a file is of this format, where others share the suffix.
    recognises: Callable[[Path], bool] | None = None
