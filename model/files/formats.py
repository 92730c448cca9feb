"""The other programs' formats that a game reads and writes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any

from model.core.registry import GAMES
from model.files.importing import Importer


@dataclass(frozen=True)
class Formats:
    """A game's optional ability to import and export. Its `GameEntry` names one of these.

    - `importers` appear in File > Import and in `gridwright import`.
    - `exporters` has, by suffix, a function that returns a level's file.
    - `sidecar_files(level)` returns, by name, the files that such an export needs beside it.
    """

    importers: Sequence[Importer] = ()
    exporters: Mapping[str, Callable[[Any], bytes]] = field(default_factory=dict)
    sidecar_files: Callable[[Any], Mapping[str, bytes]] = lambda level: {}


def formats_of(game: str) -> Formats:
    """Return the named game's formats, which are imported now."""
    reference = GAMES[game].formats
    formats: Formats = resolve_name(reference) if reference else Formats()
    return formats
