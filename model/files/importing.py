"""The interface of an importer, which makes a level from another program's file."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from model.core.level import Level, Value
from model.core.options import options_of, with_option
from model.core.progress import Progress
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
    facts: Mapping[str, object] = field(default_factory=dict)  # further keys for `import --json`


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
    # It reads only some files of a format that another importer takes whole, so it is asked first.
    is_special_case: bool = False
    # A slow step after reading. It is given a function that reads the file with any options.
    rework: Callable[[Callable[[Any], ImportResult], Any, Progress], ImportResult] | None = None
    # The options with which the dialog starts, where they differ from the command's defaults.
    suggested: Mapping[str, object] = field(default_factory=dict)
    # Why an option that similar formats have does not apply to this one, by the option's name.
    why_not: Mapping[str, str] = field(default_factory=dict)


def with_import_option(options: Value, name: str, given: object) -> Value:
    """Return the options with one set, and with any that it lists under `also_sets` in `extra`."""
    options = with_option(options, name, given)
    extra = next(option.extra for option in options_of(type(options)) if option.name == name)
    return replace(options, **extra.get("also_sets", {}))
