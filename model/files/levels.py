"""Load and save levels as `.gwlevel` files."""

from pathlib import Path
from typing import Any, TypeVar

import msgspec

from model.core.edits import Edits
from model.core.errors import Refused, with_path
from model.core.file_format import NEWEST_FORMAT, to_plain
from model.core.level import Level
from model.core.registry import game_named
from model.files import json_io
from model.files.disk import read_bytes, write_atomically

L = TypeVar("L", bound=Level)
SUFFIX = ".gwlevel"


def level_to_json(level: Level) -> dict[str, Any]:
    """Return the content of a level's file, in the oldest format that can hold the level."""
    fields, version = to_plain(level)
    return {"format": version, "game": level.game, **fields}


def level_from_json(content: object) -> Level:
    """Return the level in parsed JSON, after checking its format, its game and its fields."""
    fields = json_io.strip_version(content, "level", NEWEST_FORMAT)
    if "actions" in fields and "level" in fields:
        raise Refused("it is a match, not a level")
    if "game" not in fields:
        raise Refused("it does not name its `game`")
    level: Level = json_io.convert(fields, game_named(fields.pop("game")).level_type)
    return level


def encode_level(level: Level) -> bytes:
    """Return the bytes of a level's file. Refuses a level that would not load again."""
    return json_io.encode(level_to_json(validated_level(level)))


def validated_level(level: L) -> L:
    """Return the level after the checks that loading runs, which its constructor does not run."""
    try:
        return json_io.convert(msgspec.json.decode(msgspec.json.encode(level)), type(level))
    except (TypeError, UnicodeEncodeError) as error:
        raise Refused(f"it holds a value that no file can ({error!s:.100})") from None


def finish_edit(edits: Edits[L], before: L, after: L) -> L:
    """Return `after`, an edit of `before`, normalised and then checked as a file is.

    Every edit ends here, so that any level that can be made can be saved and opened again.
    """
    try:
        return validated_level(edits.normalise(before, after))
    except Refused as error:
        raise Refused(f"That edit goes beyond a level's limits: {error}") from None


def decode_level(data: bytes) -> Level:
    return level_from_json(json_io.parse(data))


def load_level(path: Path) -> Level:
    with with_path(path):
        return decode_level(read_bytes(path))


def save_level(level: Level, path: Path) -> None:
    with with_path(path):
        write_atomically(path, encode_level(level))
