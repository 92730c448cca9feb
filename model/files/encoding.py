"""Decode a file's bytes as text, detecting the encoding."""

import json
import logging
from typing import TYPE_CHECKING

from model.core.errors import Refused

if TYPE_CHECKING:
    from bs4.dammit import UnicodeDammit

logging.getLogger("bs4.dammit").disabled = True  # it would add a line to our one-line refusals


def decode_text(data: bytes) -> str:
    """Decode leniently, for a table or a grid, where a garbled letter in a title does no harm."""
    return _require_text(_detect_and_decode(data).unicode_markup or "")


def decode_text_strictly(data: bytes) -> str:
    """Decode JSON or XML, whose text ends up in a level. Refuses a byte that would garble it."""
    decoded = _detect_and_decode(data)
    text = _require_text(decoded.unicode_markup or "")
    is_fallback = decoded.original_encoding == "windows-1252" != decoded.detector.declared_encoding
    has_utf_8 = not data.decode(errors="ignore").isascii()
    if decoded.contains_replacement_characters or (is_fallback and has_utf_8):
        raise Refused(
            f"{_describe_bad_byte(data)} is not UTF-8; mend it, or save the file as UTF-8"
        )
    return text


def _detect_and_decode(data: bytes) -> "UnicodeDammit":
    """Decode as Unicode if possible, else in the encoding that XML declares, else Windows-1252."""
    from bs4.dammit import UnicodeDammit  # imported late, so that launching stays fast

    return UnicodeDammit(data, user_encodings=[json.detect_encoding(data)])


def _require_text(text: str) -> str:
    if not text.strip():
        raise Refused("it is empty")
    if "\0" in text:
        raise Refused("it is not a text file")
    return text


def _describe_bad_byte(data: bytes) -> str:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        lines = data[: error.start].decode("utf-8-sig").split("\n")
        return (
            f"the byte 0x{data[error.start]:02X} on line {len(lines)}, column {len(lines[-1]) + 1}"
        )
    return "its text"
