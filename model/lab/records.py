"""The folder in which a run saves each of its matches."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from model.core.errors import Refused, with_path
from model.files.disk import remove_file
from model.files.matches import SUFFIX, host_config_path
from model.files.outputs import check_outputs, is_same_file

_RECORD_NAME = re.compile(rf"game-\d{{5,7}}{re.escape(SUFFIX)}", re.IGNORECASE)
_HUMAN_SEAT = re.compile(rb'"bot"\s*:\s*null')


def record_path(folder: Path, number: int) -> Path:
    """Return the path of the record of the game with this number, counted from 0."""
    return folder / f"game-{number + 1:05}{SUFFIX}"


def clear_records(folder: Path, inputs: Iterable[Path], outputs: Iterable[Path]) -> int:
    """Make the folder ready for a run, and return how many records of an older run it removed.

    A run replaces an older one as a whole, or the two would mix. Nothing is removed unless every
    file with a record's name is a match between bots, and no input.
    """
    for output in outputs:
        real = Path(os.path.realpath(output))
        with with_path(output):
            if is_same_file(real, folder) or (
                _RECORD_NAME.fullmatch(real.name) and is_same_file(real.parent, folder)
            ):
                raise Refused("the run's records go there, and would replace it")
    with with_path(folder):
        if folder.exists() and not folder.is_dir():
            raise Refused("it is a file, not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        older = sorted(p for p in folder.iterdir() if _RECORD_NAME.fullmatch(p.name))
    inputs = list(inputs)
    for path in older or [record_path(folder, 0)]:
        check_outputs([(path, SUFFIX)], inputs)
    for path in older:
        with with_path(path):
            if host_config_path(path).exists() or _HUMAN_SEAT.search(path.read_bytes()):
                raise Refused("people played this match, and the run's records would replace it")
    for path in older:
        remove_file(path)
    return len(older)
