"""Find the importer for another program's file among all games' importers, and run it."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from model.core.errors import Refused, with_path
from model.core.level import Value
from model.core.progress import Progress, no_progress
from model.core.registry import GAMES
from model.files import levels, matches, packs
from model.files.formats import formats_of
from model.files.importing import Importer, ImportResult

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".svg")
_OWN_SUFFIXES = (levels.SUFFIX, matches.SUFFIX, *packs.SUFFIXES, ".png")


def all_importers() -> list[Importer]:
    return [importer for name in GAMES for importer in formats_of(name).importers]


def importer_for(path: Path) -> Importer | None:
    """Return the importer for a file, or None if the file may be one of Gridwright's own.

    A level may be named .json too, so a .json file needs an importer that recognises its content.
    """
    if path.suffix.lower() in _OWN_SUFFIXES:  # so that opening a level loads no importer
        return None
    return _find_by_suffix(path, must_recognise=path.suffix.lower() == ".json")


def _find_by_suffix(path: Path, must_recognise: bool = False) -> Importer | None:
    """Choose by extension, and by content where several importers share the extension."""
    candidates = [each for each in all_importers() if path.suffix.lower() in each.suffixes]
    if len(candidates) > 1 or must_recognise:
        with suppress(Refused):  # an unreadable file is reported later, when it is imported
            for each in sorted(candidates, key=lambda each: not each.is_special_case):
                if each.recognises and each.recognises(path):
                    return each
    return None if must_recognise else next(iter(candidates), None)


def require_importer(path: Path) -> Importer:
    """Return the importer for a file that is to be imported. Refuses if there is none."""
    if importer := _find_by_suffix(path):
        return importer
    with with_path(path):
        if path.suffix.lower() in PICTURE_SUFFIXES:
            raise Refused(
                "a picture cannot be imported, but it can be traced: open a level in the editor, "
                "and drop the picture on it or choose Level › A Picture to Trace"
            )
        known = ", ".join(
            dict.fromkeys(suffix for each in all_importers() for suffix in each.suffixes)
        )
        raise Refused(f"this kind of file cannot be imported; these can: {known}")


def import_file(path: Path, options: Value, progress: Progress = no_progress) -> ImportResult:
    """Import a file. `options` must be of the type that its importer names in `options`."""
    with with_path(path):
        importer = require_importer(path)
        if importer.rework:
            return importer.rework(partial(importer.read, path), options, progress)
        return importer.read(path, options)
