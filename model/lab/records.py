"""The folder in which a run saves each of its matches."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from model.errors import Refused, about
from model.files.matches import SUFFIX, papers_path
from model.files.outputs import check_outputs, is_same_file

_NAME = re.compile(rf"game-\d{{5,7}}{re.escape(SUFFIX)}", re.IGNORECASE)
_PERSON = re.compile(rb'"bot"\s*:\s*null')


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
        with about(output):
            if is_same_file(real, folder) or (
                _NAME.fullmatch(real.name) and is_same_file(real.parent, folder)
            ):
                raise Refused("the run's records go there, and would replace it")
    with about(folder):
        if folder.exists() and not folder.is_dir():
            raise Refused("it is a file, not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        older, inputs = sorted(p for p in folder.iterdir() if _NAME.fullmatch(p.name)), [*inputs]
    for path in older or [record_path(folder, 0)]:
        check_outputs([(path, SUFFIX)], inputs)
    for path in older:
        with about(path):
            if papers_path(path).exists() or _PERSON.search(path.read_bytes()):
                raise Refused("people played this match, and the run's records would replace it")
    for path in older:
        with about(path):
            path.unlink()
    return len(older)
