"""Read JSON with limits and type checks, and write it in a layout that diffs well."""

import json
import re
from itertools import accumulate
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from model.core.errors import Refused
from model.files.encoding import decode_text_strictly

T = TypeVar("T")
MAX_NESTING = 64
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_DEPTH_CHANGES = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")  # as signed bytes, +1 and -1
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def parse(data: bytes) -> Any:
    """Parse JSON into plain values. Refuses invalid JSON, and nesting deeper than `MAX_NESTING`."""
    text = decode_text_strictly(data).encode()
    depth_changes = _STRING.sub(b"", text).translate(_DEPTH_CHANGES, _NOT_BRACKETS)
    if MAX_NESTING + 1 in accumulate(memoryview(depth_changes).cast("b")):
        raise Refused(f"it is nested deeper than the limit of {MAX_NESTING} levels")
    try:
        return msgspec.json.decode(text)
    except msgspec.ValidationError as error:  # a number is too large
        raise Refused(f"it is not valid JSON: {error}") from None
    except msgspec.DecodeError as error:
        cause, has_place, _ = str(error).removeprefix("JSON is malformed: ").partition(" (byte")
        line = _syntax_error_line(text) if has_place else ""
        raise Refused(f"it is not valid JSON: {cause}{line}") from None


def _syntax_error_line(text: bytes) -> str:
    """Return " on line N" for the first syntax error, or "". msgspec's errors have no line."""
    try:
        # Python's parser would accept these two words, and refuse a very long number.
        json.loads(text.replace(b"NaN", b"?").replace(b"Infinity", b"?").decode(), parse_int=str)
    except json.JSONDecodeError as error:
        return f" on line {error.lineno}"
    return ""


def strip_version(content: object, what: str, newest: int) -> dict[str, Any]:
    """Check that a file's `format` is from 1 to `newest`, and return its other fields.

    `what` names the kind of file in a refusal, such as "level".
    """
    if not isinstance(content, dict) or "format" not in content:
        raise Refused(f"it is not a Gridwright {what}: it has no `format`")
    version = _floats_to_ints(content["format"])
    if type(version) is not int or version < 1:
        raise Refused(f"`format` must be a whole number from 1, not {version!r:.40}")
    if version > newest:
        raise Refused(
            f"it is from a newer version of Gridwright (format {version}; this one reads {newest})"
        )
    return {key: value for key, value in content.items() if key != "format"}


def convert(content: object, kind: type[T]) -> T:
    """Validate parsed JSON as a `kind`. As in JSON Schema, 56.0 counts as a whole number."""
    try:
        try:
            return msgspec.convert(content, kind)
        except msgspec.ValidationError as error:
            if "got `float`" not in str(error):  # the walk takes seconds in a huge file
                raise
            return msgspec.convert(_floats_to_ints(content), kind)
    except msgspec.ValidationError as error:
        raise Refused(f"{error!s:.300}{_both_limits(str(error), kind)}") from None


def _floats_to_ints(content: Any) -> Any:
    """Return the content with an int in place of each float that has no fraction."""
    if isinstance(content, dict):
        return {key: _floats_to_ints(item) for key, item in content.items()}
    if isinstance(content, list):
        return list(map(_floats_to_ints, content))
    exact = isinstance(content, float) and content.is_integer() and abs(content) <= 2**53
    return int(content) if exact else content


def _both_limits(error: str, kind: type) -> str:
    """Return the range of a number that is out of range, or "". msgspec names only one limit."""
    if not error.startswith(("Expected `int` ", "Expected `float` ")):
        return ""
    path = error.rpartition("`$")[2].removesuffix("`")  # such as ".blueprints[0].height"
    info: Any = inspect.type_info(kind)
    for step in path.replace("[", ".").split(".")[1:]:
        if isinstance(info, inspect.StructType):
            info = next((field.type for field in info.fields if field.encode_name == step), None)
        else:
            info = getattr(info, "item_type", None)
        info = info.type if isinstance(info, inspect.Metadata) else info
    low, high = getattr(info, "ge", None), getattr(info, "le", None)
    return "" if low is None or high is None else f", which goes from {low:g} to {high:g}"


def encode(content: object) -> bytes:
    """Encode plain values as UTF-8 JSON, with one field or one point on each line."""
    return (_format_indented(content, "") + "\n").encode()


def _format_indented(value: object, indent: str) -> str:
    inner = indent + "  "
    if isinstance(value, dict) and value:
        lines = [
            f"{inner}{_format_inline(key)}: {_format_indented(item, inner)}"
            for key, item in value.items()
        ]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if (
        isinstance(value, list | tuple)
        and value
        and isinstance(value[0], list | tuple | dict | str)
    ):
        return (
            "[\n"
            + ",\n".join(inner + _format_indented(item, inner) for item in value)
            + f"\n{indent}]"
        )
    return _format_inline(value)


def _format_inline(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
