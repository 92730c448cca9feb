"""Other programs' formats, found by a file's extension."""

from contextlib import suppress
from pathlib import Path

from model.errors import Refused, about
from model.games import GAMES, game_named
from model.importing import Imported, Importer
from model.level import Value

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".svg")


def importers() -> list[Importer]:
    return [importer for name in GAMES for importer in game_named(name).importers]


def importer_for(path: Path) -> Importer | None:
    """None for whatever may be one of our own files, since a level may be called .json too."""
    return _by_suffix(path, sure=path.suffix.lower() == ".json")


def _by_suffix(path: Path, sure: bool = False) -> Importer | None:
    found = [each for each in importers() if path.suffix.lower() in each.suffixes]
    if len(found) > 1 or sure:
        with suppress(Refused):  # whoever reads it will say why it cannot be
            if claimants := [each for each in found if each.claims and each.claims(path)]:
                return claimants[0]
    return None if sure else next(iter(found), None)


def require_importer(path: Path) -> Importer:
    if importer := _by_suffix(path):
        return importer
    with about(path):
        if path.suffix.lower() in PICTURE_SUFFIXES:
            raise Refused(
                "a picture cannot be imported, but it can be traced: open a level in the editor, "
                "and drop the picture on it or press Ctrl+Shift+T"
            )
        known = ", ".join(dict.fromkeys(suffix for each in importers() for suffix in each.suffixes))
        raise Refused(f"this kind of file cannot be imported; these can: {known}")


def import_file(path: Path, options: Value) -> Imported:
    with about(path):
        return require_importer(path).read(path, options)
