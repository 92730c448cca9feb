"""What a reader of another program's format provides, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from model.level import Level, Value
from model.picking import Picking


@dataclass(frozen=True)
class SourceMark:
    """A line or some dots of the imported file, in the level's coordinates."""

    points: Sequence[tuple[float, float]]
    used: bool = True  # false for what the importer left out
    dots: bool = False


@dataclass(frozen=True)
class Imported:
    """A level, with what the user needs to judge whether the file was read rightly."""

    level: Level
    notes: Sequence[str] = ()  # a sentence for each choice made and each thing left out
    source: Sequence[SourceMark] = ()  # the import dialog draws these under the level
    other_inputs: Sequence[Path] = ()  # files that the imported one refers to, such as tilesets


@dataclass(frozen=True)
class Importer:
    """Reads another program's format. Its `options` become flags and a form."""

    name: str
    suffixes: tuple[str, ...]
    options: type[Value]
    read: Callable[[Path, Any], Imported]
    picking: Picking | None = None
    claims: Callable[[Path], bool] | None = None  # a file whose suffix others have too
