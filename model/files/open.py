"""Open the levels in any Gridwright file: a level, a match, a pack, a PNG or a saved line."""

from contextlib import suppress
from pathlib import Path

from model.core.errors import Refused, with_path
from model.core.file_format import NEWEST_FORMAT
from model.core.level import Level
from model.files import import_registry, json_io, level_line, matches, packs
from model.files.disk import read_bytes
from model.files.encoding import decode_text
from model.files.levels import level_from_json, load_level


def embedded_level(path: Path) -> Level | None:
    """Return the level that is embedded in a .png or .txt file, or None if there is none.

    The level is a copy, and is never saved back to that file.
    """
    text = None
    if path.suffix.lower() == ".png":
        text = level_line.line_from_png(read_bytes(path))
    elif path.suffix.lower() == ".txt":
        with suppress(Refused):
            text = decode_text(read_bytes(path))
    with with_path(path):
        return level_line.from_line(text) if text and level_line.has_line(text) else None


def level_in_match(path: Path) -> Level:
    """Return a saved match's level, without the time that replaying the match would take."""
    with with_path(path):
        fields = json_io.strip_version(json_io.parse(read_bytes(path)), "match", NEWEST_FORMAT)
        return level_from_json(fields.get("level"))


def open_levels(path: Path) -> list[Level]:
    """Return all levels of a pack, each credited to the pack, or the one level of another file."""
    if packs.is_pack(path):
        pack = packs.load_pack(path)
        return list(map(pack.level_with_credit, range(len(pack.levels))))
    return [open_level(path)]


def open_level(path: Path) -> Level:
    """Return the one level in a file. Refuses packs, and files that must be imported first."""
    if matches.is_match(path):
        return matches.load_match(path).level
    if level := embedded_level(path):
        return level
    with with_path(path):
        if packs.is_pack(path):
            raise Refused("it is a pack; `gridwright export --level N` takes a level out of it")
        if path.suffix.lower() == ".png":
            raise Refused("this picture carries no level")
        if import_registry.importer_for(path):
            raise Refused("it is not a level yet; `gridwright import` makes one from it")
    return load_level(path)
