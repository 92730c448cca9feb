"""The other programs' formats that a game reads and writes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from model.core.registry import GAMES
from model.files.importing import Importer


@dataclass(frozen=True)
class PictureFrame:
    """Where a bare picture lies in its level: a point is `origin` + pixel / `pixels_per_unit`.

    Pixels count from the picture's top left corner, so the first pixel's centre is (0.5, 0.5).
    """

    origin: tuple[int, int]
    units: tuple[int, int]  # the width and the height
    pixels_per_unit: int

    @property
    def pixels(self) -> tuple[int, int]:
        """The picture's width and height."""
        return self.units[0] * self.pixels_per_unit, self.units[1] * self.pixels_per_unit


@dataclass(frozen=True)
class Formats:
    """A game's optional ability to import and export. Its `GameEntry` names one of these.

    - `importers` appear in File > Import and in `gridwright import`.
    - `exporters` has, by suffix, a function that returns a level's file.
    - `sidecar_files(level)` returns, by name, the files that such an export needs beside it.
    - `exporters_over_picture` are for formats that have the level's bare picture beside them. Each
      is given the level, the picture's file name and its frame.
    """

    importers: Sequence[Importer] = ()
    exporters: Mapping[str, Callable[[Any], bytes]] = field(default_factory=dict)
    sidecar_files: Callable[[Any], Mapping[str, bytes]] = lambda level: {}
    exporters_over_picture: Mapping[str, Callable[[Any, str, PictureFrame], bytes]] = field(
        default_factory=dict
    )


def formats_of(game: str) -> Formats:
    """Return the named game's formats, which are imported now."""
    reference = GAMES[game].formats
    formats: Formats = resolve_name(reference) if reference else Formats()
    return formats
