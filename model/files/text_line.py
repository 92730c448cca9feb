"""Data as one line of text, `TAGVERSION.LENGTH.BASE64`, which survives a chat or a mail."""

import base64
import binascii
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from model.core.errors import Refused, one_line
from model.files.disk import MAX_BYTES

# Whatever a chat or a mail may put into a long word: breaks, quote marks, hyphens, markup.
_NOISE = re.compile(r"<w?br ?/?>|[^A-Za-z0-9+/.]")


class FoundLine(NamedTuple):
    """A line that was found in a text. It may be damaged."""

    tag: str
    version: int
    length: int  # of `data`, as the line claims
    data: str

    def unpack(self) -> bytes:
        """Return the line's content, or raise `Refused` with what happened to the line."""
        if self.version != 1:
            raise Refused(
                "it is from a newer version of Gridwright "
                f"({self.tag}{self.version}; this one reads {self.tag}1)"
            )
        if len(self.data) < self.length:
            raise Refused(
                f"it was cut short: {len(self.data):,} of its {self.length:,} characters are here"
            )
        unpacker = zlib.decompressobj()
        try:
            content = unpacker.decompress(base64.b64decode(self.data + "=="), MAX_BYTES + 1)
        except (zlib.error, binascii.Error):
            content = b""
        if len(content) > MAX_BYTES:
            raise Refused(f"it unpacks to more than the limit of {MAX_BYTES // 2**20} MB")
        if not unpacker.eof:
            raise Refused(
                "some of its characters were lost or changed on the way; ask for it again"
            )
        return content


def encode_line(tag: str, content: bytes) -> str:
    data = base64.b64encode(zlib.compress(content, 9)).decode().rstrip("=")
    return f"{tag}1.{len(data)}.{data}"


def find_lines(tag: str, text: str) -> Iterator[FoundLine]:
    """Yield each line with this tag in the text, ignoring whatever is written around it."""
    if len(text) > MAX_BYTES:
        raise Refused(f"it is longer than the limit of {MAX_BYTES // 2**20} MB")
    text = _NOISE.sub("", text)
    for start in re.finditer(rf"{tag}(\d{{1,3}})\.(\d{{1,9}})\.", text):
        dot, length = text.find(".", start.end()), int(start[2])
        end = min(start.end() + length, len(text) if dot < 0 else dot)
        yield FoundLine(tag, int(start[1]), length, text[start.end() : end])


def harmless_words(text: str) -> str:
    """Return a name or title for the words before a line. Without dots it cannot pass for one."""
    return " ".join(one_line(text).replace(".", " ").split())[:60]
