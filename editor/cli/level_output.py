"""Checks the file that a command is to write a level to."""

from collections.abc import Iterable
from pathlib import Path

from editor.exchange.exports import export_formats
from model.core.errors import Refused, with_path
from model.core.level import Level
from model.files import levels, matches
from model.files.outputs import check_outputs


def check_level_output(path: Path, level: Level, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path whose extension promises another format, or that would lose a file."""
    if path.suffix.lower() in (matches.SUFFIX, *export_formats(level)):
        with with_path(path):
            raise Refused(
                f"a level is written as {levels.SUFFIX}; `gridwright export` writes other formats"
            )
    check_outputs([(path, levels.SUFFIX)], inputs)
