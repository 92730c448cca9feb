"""Share a level as one line of text, `gw1.LENGTH.BASE64`, which a PNG can also hold."""

import base64
import binascii
import re
import struct
import zlib

import msgspec

from model.core.errors import Refused
from model.core.level import Level
from model.files.disk import MAX_BYTES
from model.files.levels import decode_level, level_to_json, validated_level

_HEADER = re.compile(r"gw(\d{1,3})\.(\d{1,9})\.")
# Whatever a chat or a mail may put into a long word: breaks, quote marks, hyphens, markup.
_NOISE = re.compile(r"<w?br ?/?>|[^A-Za-z0-9+/.]")
PNG_SIGNATURE, _PNG_KEYWORD = b"\x89PNG\r\n\x1a\n", b"gridwright\0"


def to_line(level: Level) -> str:
    """Encode a level as a line. Fields at their defaults are left out, to keep it short."""
    level, defaults = validated_level(level), msgspec.to_builtins(type(level)())
    fields = {
        k: v for k, v in level_to_json(level).items() if k not in defaults or v != defaults[k]
    }
    data = base64.b64encode(zlib.compress(msgspec.json.encode(fields), 9)).decode().rstrip("=")
    return f"gw1.{len(data)}.{data}"


def has_line(text: str) -> bool:
    """Return whether the text holds the start of a level's line, even of a damaged one."""
    return _HEADER.search(_NOISE.sub("", text[:MAX_BYTES])) is not None


def from_line(text: str) -> Level:
    """Decode the first level's line in the text, ignoring whatever is written around it."""
    if len(text) > MAX_BYTES:
        raise Refused(f"it is longer than the limit of {MAX_BYTES // 2**20} MB")
    text = _NOISE.sub("", text)
    if not (start := _HEADER.search(text)):
        raise Refused("it holds no level: a level's line begins with gw1, and its start is missing")
    if int(start[1]) != 1:
        raise Refused(
            f"it is from a newer version of Gridwright (gw{start[1]}; this one reads gw1)"
        )
    data = text[start.end() :][: (length := int(start[2]))].partition(".")[0]
    if len(data) < length:
        raise Refused(f"it was cut short: {len(data):,} of its {length:,} characters are here")
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.b64decode(data + "=="), MAX_BYTES + 1)
    except (zlib.error, binascii.Error):
        content = b""
    if len(content) > MAX_BYTES:
        raise Refused(f"it unpacks to more than the limit of {MAX_BYTES // 2**20} MB")
    if not unpacker.eof:
        raise Refused("some of its characters were lost or changed on the way; ask for it again")
    return decode_level(content)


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
