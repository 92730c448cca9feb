"""Share a level as one line of text, `gw1.LENGTH.BASE64`, which a PNG can also hold."""

import struct
import zlib

import msgspec

from model.core.errors import Refused
from model.core.level import Level
from model.core.registry import title_of
from model.files.disk import MAX_BYTES
from model.files.levels import decode_level, level_to_json, validated_level
from model.files.text_line import encode_line, find_lines, harmless_words

_TAG = "gw"
PNG_SIGNATURE, _PNG_KEYWORD = b"\x89PNG\r\n\x1a\n", b"gridwright\0"


def to_line(level: Level) -> str:
    """Encode a level as a line. Fields at their defaults are left out, to keep it short."""
    level, defaults = validated_level(level), msgspec.to_builtins(type(level)())
    fields = {
        k: v for k, v in level_to_json(level).items() if k not in defaults or v != defaults[k]
    }
    return encode_line(_TAG, msgspec.json.encode(fields))


def to_message(level: Level) -> str:
    """Return the level's line, after a few words that tell whoever gets it what it is."""
    what = f"“{harmless_words(level.title)}”, a level of {title_of(level.game)}"
    return f"{what}. To play it, paste this into Gridwright: {to_line(level)}"


def has_line(text: str) -> bool:
    """Return whether the text holds the start of a level's line, even of a damaged one."""
    return any(find_lines(_TAG, text[:MAX_BYTES]))


def from_line(text: str) -> Level:
    """Decode the first level's line in the text, ignoring whatever is written around it."""
    if not (line := next(find_lines(_TAG, text), None)):
        raise Refused("it holds no level: a level's line begins with gw1, and its start is missing")
    return decode_level(line.unpack())


def embed_in_png(png: bytes, level: Level) -> bytes:
    """Return the PNG with the level's line in a text chunk before its last chunk."""
    chunk = b"tEXt" + _PNG_KEYWORD + to_line(level).encode()
    framed = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return png[:-12] + framed + png[-12:]  # the closing IEND chunk is 12 bytes long


def line_from_png(png: bytes) -> str | None:
    """Return the level's line in a PNG, or None if it has none that can be read.

    Compressed text is read too, since another program may have saved the picture again.
    """
    for kind, skip in ((b"tEXt", 0), (b"zTXt", 1)):
        if (at := png.find(kind + _PNG_KEYWORD, 12)) > 0:
            text = png[
                at + 4 + len(_PNG_KEYWORD) + skip : at + 4 + int.from_bytes(png[at - 4 : at])
            ]
            try:
                text = zlib.decompressobj().decompress(text, MAX_BYTES) if skip else text
            except zlib.error:
                return None
            return text.decode("latin-1")
    return None
