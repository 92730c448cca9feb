"""Check that an output file replaces no input, no other output and no file of another kind."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from model.core.errors import Refused, with_path
from model.files import json_io, level_line, web_page
from model.files.disk import check_writable, read_bytes

Output = tuple[Path, str]
"""A file that is to be written, and its kind as the extension that such files usually have."""

_KIND_NAMES = {
    ".gwlevel": "a level",
    ".gwmatch": "a match",
    ".gwpack": "a pack",
    ".private": "a host's private file",
    ".txt": "a level as a line of text",
    ".json": "one of Gridwright's own data files",
    ".png": "a PNG picture",
    ".svg": "an SVG picture",
    ".pdf": "a PDF",
    ".geojson": "GeoJSON",
    ".tmx": "a TMX map",
    ".tmj": "a TMJ map",
    ".zip": "a zip",
    ".csv": "a table",
    ".html": "a report or another program's web page",
    web_page.KIND: "a playable web page",
}
_GENERIC_SUFFIXES = (".txt", ".json")  # extensions that say nothing about the kind
_SIGNATURES = {
    ".png": re.escape(level_line.PNG_SIGNATURE),
    ".pdf": rb"%PDF-",
    ".gwpack": rb"(?s)PK\x03\x04.{26}pack\.json",
    web_page.KIND: web_page.SIGNATURE,
    ".html": rb"<!doctype html>",
    ".csv": rb"\xef\xbb\xbf(run,game|seconds|place,name),",
}


def check_outputs(outputs: Sequence[Output], inputs: Iterable[Path] = ()) -> None:
    """Refuse an output that would lose a file or cannot be written. Call this before the work."""
    inputs = list(inputs)
    for number, (path, kind) in enumerate(outputs):
        with with_path(path):
            if any(is_same_file(path, each) for each in inputs):
                raise Refused("it is the input too, and would be overwritten")
            if any(is_same_file(path, other) for other, _ in outputs[:number]):
                raise Refused("it is named for two outputs, and one would replace the other")
            check_writable(path)
            if (old_kind := file_kind(path)) not in (None, kind):
                # A file that is there may be either of two kinds, but an output is the first.
                new = _KIND_NAMES.get(kind, "another kind of file").partition(" or ")[0]
                raise Refused(f"it is {_KIND_NAMES[old_kind]}, and is not replaced with {new}")


def is_same_file(one: Path, other: Path) -> bool:
    """Return whether two paths lead to one file, even through links. It need not exist yet."""
    with suppress(OSError, ValueError):
        return one.samefile(other)
    try:
        first, second = (os.path.normcase(os.path.realpath(path)) for path in (one, other))
    except ValueError:  # a name from inside a file may hold a character that no path can
        return False
    return first == second


def file_kind(path: Path) -> str | None:
    """Return a file's kind as its usual extension, or None if Gridwright writes no such files.

    The content decides first. The extension decides next, since a damaged level is still someone's
    work.
    """
    if not path.exists() or not path.stat().st_size:
        return None
    with suppress(Refused):
        if kind := _kind_from_content(read_bytes(path)):
            return kind
    suffix = Path(os.path.realpath(path)).suffix.lower()
    return suffix if suffix in _KIND_NAMES and suffix not in _GENERIC_SUFFIXES else None


def _kind_from_content(data: bytes) -> str | None:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data):
            return kind
    if re.match(rb"\s*gw\d+\.\d+\.", data):
        return ".txt"
    content = json_io.parse(data)
    if not isinstance(content, dict) or "format" not in content:
        return None
    kind_by_key = {"actions": ".gwmatch", "game": ".gwlevel", "certificate": ".private"}
    kind_by_key |= {"bests": ".json", "level": ".json"}
    return next((kind for key, kind in kind_by_key.items() if key in content), None)
