"""The small JSON files in which Gridwright keeps its own data, each with a `format`."""

from pathlib import Path
from typing import TypeVar

import msgspec

from model.core.errors import with_path
from model.files import json_io
from model.files.disk import read_bytes, write_atomically

T = TypeVar("T")


def read_data_file(path: Path, kind: type[T], what: str, newest: int) -> T | None:
    """Return the file's fields as a `kind`, or None if there is no file. `what` names its kind."""
    with with_path(path):
        if not path.exists():
            return None
        fields = json_io.strip_version(json_io.parse(read_bytes(path)), what, newest)
        return json_io.convert(fields, kind)


def write_data_file(path: Path, fields: object, version: int, private: bool = False) -> None:
    content = {"format": version, **msgspec.to_builtins(fields)}
    write_atomically(path, json_io.encode(content), private)
