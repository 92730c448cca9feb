"""Plates laid out on pages. Lengths are in millimetres."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Literal

from msgspec import Meta
from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextDocument,
)

from model.errors import Refused, one_line
from model.game import Analysis, Progress, unwatched
from model.level import Level, Value
from play.app import NAME
from play.games import presentation_of
from play.painting import painting
from play.paper.plates import INK, PENCIL, Plate
from play.strokes import pen

DOTS = 96  # to an inch: scenes choose their detail and their lines as for a screen
_MARGIN, _HEAD, _FOOT, _MOST_PAGES = 8.0, 8.0, 5.5, 600
_TEXT_SCALE = 0.25  # of a pixel of the words


class Printing(Value, frozen=True):
    paper: Annotated[Literal["a4", "letter"], Meta(title="Paper")] = "a4"
    ink: Annotated[
        Literal["colour", "sparing"], Meta(title="Ink", description="In colour, or lines only")
    ] = "colour"


@dataclass(frozen=True)
class Page:
    level: Level
    layout: QPageLayout
    plate: Plate
    part: QRectF | None  # of the plate's picture
    scale: float = 1.0
    tile: tuple[int, int, int, int] | None = None  # its column and row, and how many there are
    words: tuple[QTextDocument, int] | None = None  # and which of their pages

    @property
    def size(self) -> QSizeF:
        return self.layout.fullRect(QPageLayout.Unit.Millimeter).size()


def _box(layout: QPageLayout) -> QRectF:
    whole = layout.fullRect(QPageLayout.Unit.Millimeter)
    return whole.adjusted(_MARGIN, _MARGIN + _HEAD, -_MARGIN, -_MARGIN - _FOOT + 2)


@painting()
def pages_of(level: Level, analysis: Analysis, printing: Printing) -> list[Page]:
    """Each plate upright or sideways: whichever takes fewer pages, or else shows it larger."""
    sizes, pages = QPageSize.PageSizeId, []
    size = QPageSize(sizes.A4 if printing.paper == "a4" else sizes.Letter)
    layouts = [QPageLayout(size, way, QMarginsF()) for way in QPageLayout.Orientation]
    for plate in presentation_of(level).plates(level, analysis, printing.ink == "sparing"):
        ways = (list(_laid_out(level, layout, plate)) for layout in layouts)
        pages += min(ways, key=lambda way: (len(way), -way[0].scale))
    if len(pages) > _MOST_PAGES:
        raise Refused(f"it would take {len(pages):,} pages, and the limit is {_MOST_PAGES}")
    return pages


def _laid_out(level: Level, layout: QPageLayout, plate: Plate) -> Iterator[Page]:
    box, area, words = _box(layout), plate.area, QTextDocument()
    words.setDefaultFont(_font(12))
    words.setDocumentMargin(0)
    words.setHtml(plate.words)
    words.setTextWidth(box.width() / _TEXT_SCALE)
    needed = (words.size().height() * _TEXT_SCALE + 5) * bool(plate.words)
    beneath = needed < 0.6 * box.height()
    fitting = min(box.width() / area.width(), (box.height() - needed * beneath) / area.height())
    if fitting < plate.least:
        beneath, fitting = False, min(box.width() / area.width(), box.height() / area.height())
    scale = min(max(fitting, plate.least), plate.most)
    if scale <= fitting:
        yield Page(level, layout, plate, area, scale, words=(words, 0) if beneath else None)
    else:
        # Whole units, so that a cut runs along a line of the grid.
        most = (box.width() - 8) // scale, (box.height() - 8) // scale
        across, down = math.ceil(area.width() / most[0]), math.ceil(area.height() / most[1])
        size = QSizeF(math.ceil(area.width() / across), math.ceil(area.height() / down))
        for row, column in product(range(down), range(across)):
            corner = area.topLeft() + QPointF(column * size.width(), row * size.height())
            part = QRectF(corner, size) & area
            yield Page(level, layout, plate, part, scale, (column, row, across, down))
    if plate.words and not beneath:
        words.setPageSize(box.size() / _TEXT_SCALE)
        for number in range(words.pageCount()):
            yield Page(level, layout, plate, None, words=(words, number))


def _font(pixels: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


@painting()
def paint_page(painter: QPainter, page: Page, footer: str) -> None:
    """The painter is in millimetres."""
    box, align = _box(page.layout), Qt.AlignmentFlag
    head = QRectF(box.left(), _MARGIN, box.width() / 2 - 2, _HEAD - 2)
    foot = QRectF(box.left(), box.bottom() + 0.5, box.width() / 2 - 32, _FOOT - 2)
    title, top = page.plate.title, box.top()
    if page.tile:
        column, row, across, down = page.tile
        title += f": column {column + 1} of {across}, row {row + 1} of {down}"
    _write(painter, head, page.level.title, _font(19, bold=True), align.AlignLeft)
    _write(painter, head.translated(head.width() + 4, 0), title, _font(14), align.AlignRight)
    _write(painter, foot, page.level.author, _font(10), align.AlignLeft)
    _write(
        painter, foot.translated(box.width() - foot.width(), 0), footer, _font(10), align.AlignRight
    )
    if page.part:
        place = QRectF(QPointF(), page.part.size() * page.scale)
        place.moveTopLeft(
            box.topLeft() + QPointF(4, 4)
            if page.tile
            else QPointF(box.center().x() - place.width() / 2, top)
        )
        painter.save()
        painter.setClipRect(place.adjusted(-0.2, -0.2, 0.2, 0.2))
        painter.translate(place.topLeft())
        painter.scale(page.scale, page.scale)
        painter.translate(-page.part.topLeft())
        page.plate.paint(painter, page.part)
        painter.restore()
        top = place.bottom() + 5
        if page.tile:
            _mark_corners(painter, place)
        if page.plate.least:
            _draw_ruler(painter, QPointF(box.center().x() - 25, foot.center().y()))
    if page.words:
        (words, number), context = page.words, QAbstractTextDocumentLayout.PaintContext()
        height = box.height() / _TEXT_SCALE
        context.clip = QRectF(0, number * height, words.textWidth(), height)
        context.palette = QPalette(QColor(INK), QColor("white"))
        context.palette.setColor(QPalette.ColorRole.Text, QColor(INK))
        painter.save()
        painter.translate(box.left(), top - number * box.height())
        painter.scale(_TEXT_SCALE, _TEXT_SCALE)
        painter.setClipRect(context.clip)
        words.documentLayout().draw(painter, context)
        painter.restore()


def _write(painter: QPainter, box: QRectF, text: str, font: QFont, align: Qt.AlignmentFlag) -> None:
    room = QRectF(box.topLeft() / _TEXT_SCALE, box.size() / _TEXT_SCALE)
    text = QFontMetricsF(font).elidedText(one_line(text), Qt.TextElideMode.ElideRight, room.width())
    painter.save()
    painter.scale(_TEXT_SCALE, _TEXT_SCALE)
    painter.setFont(font)
    painter.setPen(QColor(INK))
    painter.drawText(room, align | Qt.AlignmentFlag.AlignVCenter, text)
    painter.restore()


def _mark_corners(painter: QPainter, place: QRectF) -> None:
    """To cut along, and then to join."""
    painter.setPen(pen(INK, 0.2))
    for (x, dx), (y, dy) in product(
        ((place.left(), -1), (place.right(), 1)), ((place.top(), -1), (place.bottom(), 1))
    ):
        painter.drawLine(QPointF(x + dx, y), QPointF(x + 4 * dx, y))
        painter.drawLine(QPointF(x, y + dy), QPointF(x, y + 4 * dy))


def _draw_ruler(painter: QPainter, start: QPointF) -> None:
    """It shows whether a printer has shrunk the page."""
    painter.setPen(pen(PENCIL, 0.2))
    painter.drawLine(start, start + QPointF(50, 0))
    for along in range(0, 51, 10):
        painter.drawLine(start + QPointF(along, -0.8), start + QPointF(along, 0.8))
    label = QRectF(start + QPointF(51, -2), QSizeF(14, 4))
    _write(painter, label, "50 mm", _font(9), Qt.AlignmentFlag.AlignLeft)


def footer_of(number: int, count: int) -> str:
    return f"Page {number + 1} of {count}"


def print_pages(
    device: QPagedPaintDevice,
    pages: Sequence[Page],
    numbers: Sequence[int],
    progress: Progress = unwatched,
) -> None:
    device.setPageLayout(pages[numbers[0]].layout)
    with QPainter(device) as painter:
        if not painter.isActive():
            raise Refused("the printer cannot be used")
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for done, number in enumerate(numbers):
            if done:
                device.setPageLayout(pages[number].layout)
                device.newPage()
            painter.resetTransform()
            painter.scale(device.logicalDpiX() / 25.4, device.logicalDpiY() / 25.4)
            paint_page(painter, pages[number], footer_of(number, len(pages)))
            progress(done + 1)


def to_pdf(pages: Sequence[Page], title: str, progress: Progress = unwatched) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DOTS)
    writer.setTitle(one_line(title))
    writer.setCreator(NAME)
    print_pages(writer, pages, range(len(pages)), progress)
    return bytes(buffer.data().data())
