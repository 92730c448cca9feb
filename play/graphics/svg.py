"""Writing SVG, corrected so that other programs draw it as Qt does."""

import re
from collections.abc import Callable
from html import escape, unescape
from unicodedata import bidirectional

from PySide6.QtCore import QBuffer, QRectF, QSize
from PySide6.QtGui import QFont, QFontInfo, QFontMetricsF, QPaintDevice
from PySide6.QtSvg import QSvgGenerator

from model.core.errors import one_line

_CSS_DPI = 96  # Qt gives the size in millimetres, which a browser turns back into pixels by this
# Users' text cannot match these: Qt escapes its quotes and angle brackets.
_TEXT = re.compile(r"<text ([^>]*)>([^<]*)</text>")
_ATTRIBUTE = re.compile(r'([\w:-]+)="([^"]*)"')
_GROUP_FONT = re.compile(r'(<g [^>]*?)(\s+font-\w+="[^"]*")+')
# Qt draws an unstroked shape of our art with a pen that has no brush, and writes that as black.
# None of our real lines is pure black.
_INVISIBLE_PEN = re.compile(r'(<g fill="[^"]*" fill-opacity="[^"]*") stroke="#000000"')
# Browsers blur an enlarged image whatever SVG 1.1 asks for, unless a style says otherwise.
_SHARP_PIXELS = (
    'image-rendering="optimizeSpeed"',
    'image-rendering="optimizeSpeed" style="image-rendering:pixelated"',
)


def render_svg(
    paint: Callable[[QPaintDevice], None], size: QSize, title: str, author: str
) -> bytes:
    """Return an SVG file of what `paint` draws on the device that it is given."""
    generator, buffer = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11), QBuffer()  # 1.1 can clip
    generator.setOutputDevice(buffer)
    generator.setResolution(_CSS_DPI)
    generator.setSize(size)
    generator.setViewBox(QRectF(0, 0, size.width(), size.height()))
    generator.setTitle(one_line(title))
    generator.setDescription(one_line(author))
    paint(generator)
    text = _TEXT.sub(_portable_text, bytes(buffer.data().data()).decode())
    text = _INVISIBLE_PEN.sub(r'\1 stroke="none"', text)
    text = text.replace(*_SHARP_PIXELS)
    return _GROUP_FONT.sub(r"\1", text).encode()  # every group names a font too, which nothing uses


def _portable_text(element: re.Match[str]) -> str:
    """Rewrite a <text> element so that it looks right on a machine with other fonts.

    Qt names its own alias of a font, and places text by its left end. The result names the real
    font with a generic one to fall back on, and places text by its middle, so that a label stays
    centred.
    """
    given, words = dict(_ATTRIBUTE.findall(element[1])), element[2]
    font = QFont()
    font.setPixelSize(round(float(given["font-size"])))
    font.setWeight(QFont.Weight(int(given["font-weight"])))
    middle = float(given["x"]) + QFontMetricsF(font).horizontalAdvance(unescape(words)) / 2
    given |= {"x": f"{middle:.2f}", "text-anchor": "middle"}
    if any(bidirectional(letter) in ("R", "AL") for letter in words):  # a run has one direction
        given["direction"] = "rtl"
    given["font-family"] = f"'{escape(QFontInfo(font).family())}', sans-serif"
    attributes = " ".join(f'{name}="{value}"' for name, value in given.items())
    return f"<text {attributes}>{words}</text>"
