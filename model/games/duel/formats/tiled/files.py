"""Hexagonal maps from the disk."""

from pathlib import Path

from model.core.errors import Refused
from model.files import json_io
from model.files.disk import read_bytes
from model.files.tiled.files import convert, read_map_content
from model.files.tiled.schema import Map


def read_map(path: Path) -> Map:
    """Read a Tiled map. Raises `Refused` if the file is not one, or is not hexagonal."""
    content = read_map_content(path)
    if (orientation := content["orientation"]) != "hexagonal":
        raise Refused(f"it is not a hexagonal map: its orientation is {orientation!r:.40}")
    return convert(content, Map)


def is_map(path: Path) -> bool:
    """Return whether a .json file is a Tiled map."""
    try:
        content = json_io.parse(read_bytes(path))
    except Refused:
        return False
    return isinstance(content, dict) and "orientation" in content and "format" not in content
