"""The pack that an exported web page carries, as base64 in an element of its own."""

import base64
import re
from contextlib import suppress
from pathlib import Path

from model.core.errors import Refused
from model.files.encoding import decode_text

SUFFIX = ".html"
SUFFIXES = (SUFFIX, ".htm")
KIND = "web page"  # for `check_outputs`, since the lab's reports have the same suffix
_GENERATOR = '<meta name="generator" content="Gridwright web page">'
FIRST_LINES = f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n{_GENERATOR}'
SIGNATURE = rb"(?s).{0,300}" + re.escape(_GENERATOR.encode())
_PACK_ELEMENT = re.compile(r'<script id="gridwright-pack"[^>]*>([^<]*)</script>')


def has_page_suffix(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def pack_element(pack: bytes) -> str:
    """Return the element that holds an encoded pack. A browser does nothing with it."""
    content = base64.b64encode(pack).decode()
    return f'<script id="gridwright-pack" type="application/zip">{content}</script>'


def pack_in_page(page: bytes) -> bytes:
    """Return the encoded pack that a page carries, or raise `Refused`."""
    text = decode_text(page)
    if found := _PACK_ELEMENT.search(text):
        with suppress(ValueError):
            return base64.b64decode(found[1])
    if found or _GENERATOR in text:
        raise Refused("the page was cut short or damaged; ask for it again")
    raise Refused("it is not a page that Gridwright exported for the web, and holds no levels")
