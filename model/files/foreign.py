"""Other programs' formats, found by a file's extension."""

from pathlib import Path

from model.errors import Refused, about
from model.game import Importer
from model.games import GAMES, game_named
from model.level import Level, Value


def importers() -> list[Importer]:
    return [importer for name in GAMES for importer in game_named(name).importers]


def importer_for(path: Path) -> Importer | None:
    """None for whatever may be one of our own files."""
    importer = _by_suffix(path)
    if importer and importer.owns_json and path.suffix.lower() == ".json":
        return importer if importer.owns_json(path) else None
    return importer


def _by_suffix(path: Path) -> Importer | None:
    return next((each for each in importers() if path.suffix.lower() in each.suffixes), None)


def require_importer(path: Path) -> Importer:
    if importer := _by_suffix(path):
        return importer
    with about(path):
        known = ", ".join(suffix for each in importers() for suffix in each.suffixes)
        raise Refused(f"this kind of file cannot be imported; these can: {known}")


def import_level(path: Path, options: Value) -> Level:
    with about(path):
        return require_importer(path).read(path, options)
