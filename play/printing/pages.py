"""Laying out print sheets on pages, and painting the pages. Lengths are in millimetres."""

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

from model.core.analysis import Analysis
from model.core.errors import Refused, one_line
from model.core.level import Level, Value
from model.core.progress import Progress, no_progress
from play.app.application import APP_NAME
from play.graphics.drawing import pen
from play.graphics.paint_guard import guarded_painting
from play.printing.sheets import INK, PENCIL, PrintSheet, print_sheets_of

DPI = 96  # so that scenes choose their detail and their lines as for a screen
_MARGIN, _HEADER_HEIGHT, _FOOTER_HEIGHT, _MAX_PAGES = 8.0, 8.0, 5.5, 600
_TEXT_SCALE = 0.25  # millimetres to one pixel of text


class PrintOptions(Value, frozen=True):
    """The choices that the user has when printing."""

    paper: Annotated[Literal["a4", "letter"], Meta(title="Paper")] = "a4"
    ink: Annotated[
        Literal["colour", "sparing"], Meta(title="Ink", description="In colour, or lines only")
    ] = "colour"


@dataclass(frozen=True)
class PrintPage:
    """One printed page: a sheet's picture or a tile of it, a page of its text, or both."""

    level: Level
    layout: QPageLayout
    sheet: PrintSheet
    part: QRectF | None  # of the sheet's picture; None on a page of text alone
    scale: float = 1.0  # millimetres to one unit of the picture
    tile: tuple[int, int, int, int] | None = None  # column, row, columns and rows
    text: tuple[QTextDocument, int] | None = None  # the sheet's text, and which page of it

    @property
    def size(self) -> QSizeF:
        return self.layout.fullRect(QPageLayout.Unit.Millimeter).size()


def _content_rect(layout: QPageLayout) -> QRectF:
    """Return the part of a page that is left by the margins, the header and the footer."""
    whole = layout.fullRect(QPageLayout.Unit.Millimeter)
    return whole.adjusted(
        _MARGIN, _MARGIN + _HEADER_HEIGHT, -_MARGIN, -_MARGIN - _FOOTER_HEIGHT + 2
    )


@guarded_painting()
def lay_out_pages(level: Level, analysis: Analysis, options: PrintOptions) -> list[PrintPage]:
    """Return a level's pages, or raise `Refused` if there would be too many.

    Each sheet is upright or sideways: whichever takes fewer pages, or else shows it larger.
    """
    sizes, pages = QPageSize.PageSizeId, []
    size = QPageSize(sizes.A4 if options.paper == "a4" else sizes.Letter)
    layouts = [QPageLayout(size, each, QMarginsF()) for each in QPageLayout.Orientation]
    for sheet in print_sheets_of(level, analysis, options.ink == "sparing"):
        candidates = (list(_lay_out_sheet(level, layout, sheet)) for layout in layouts)
        pages += min(candidates, key=lambda candidate: (len(candidate), -candidate[0].scale))
    if len(pages) > _MAX_PAGES:
        raise Refused(f"it would take {len(pages):,} pages, and the limit is {_MAX_PAGES}")
    return pages


def _lay_out_sheet(level: Level, layout: QPageLayout, sheet: PrintSheet) -> Iterator[PrintPage]:
    """Yield a sheet's pages. Its text goes beneath the picture if both fit, or else follows it."""
    box, area, document = _content_rect(layout), sheet.area, QTextDocument()
    document.setDefaultFont(_font(12))
    document.setDocumentMargin(0)
    document.setHtml(sheet.html)
    document.setTextWidth(box.width() / _TEXT_SCALE)
    text_height = document.size().height() * _TEXT_SCALE + 5 if sheet.html else 0.0
    beneath = text_height < 0.6 * box.height()
    picture_height = box.height() - text_height if beneath else box.height()
    fitting = min(box.width() / area.width(), picture_height / area.height())
    if fitting < sheet.min_scale:
        beneath, fitting = False, min(box.width() / area.width(), box.height() / area.height())
    scale = min(max(fitting, sheet.min_scale), sheet.max_scale)
    if scale <= fitting:
        yield PrintPage(level, layout, sheet, area, scale, text=(document, 0) if beneath else None)
    else:
        # Whole units, so that a cut runs along a line of the grid.
        largest_tile = (box.width() - 8) // scale, (box.height() - 8) // scale
        across, down = (
            math.ceil(area.width() / largest_tile[0]),
            math.ceil(area.height() / largest_tile[1]),
        )
        size = QSizeF(math.ceil(area.width() / across), math.ceil(area.height() / down))
        for row, column in product(range(down), range(across)):
            corner = area.topLeft() + QPointF(column * size.width(), row * size.height())
            part = QRectF(corner, size) & area
            yield PrintPage(level, layout, sheet, part, scale, (column, row, across, down))
    if sheet.html and not beneath:
        document.setPageSize(box.size() / _TEXT_SCALE)
        for number in range(document.pageCount()):
            yield PrintPage(level, layout, sheet, None, text=(document, number))


def _font(pixels: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


@guarded_painting()
def paint_page(painter: QPainter, page: PrintPage, footer: str) -> None:
    """Paint a page with a painter whose unit is the millimetre."""
    box, align = _content_rect(page.layout), Qt.AlignmentFlag
    head = QRectF(box.left(), _MARGIN, box.width() / 2 - 2, _HEADER_HEIGHT - 2)
    foot = QRectF(box.left(), box.bottom() + 0.5, box.width() / 2 - 32, _FOOTER_HEIGHT - 2)
    title, top = page.sheet.title, box.top()
    if page.tile:
        column, row, across, down = page.tile
        title += f": column {column + 1} of {across}, row {row + 1} of {down}"
    _draw_line_of_text(painter, head, page.level.title, _font(19, bold=True), align.AlignLeft)
    _draw_line_of_text(
        painter, head.translated(head.width() + 4, 0), title, _font(14), align.AlignRight
    )
    _draw_line_of_text(painter, foot, page.level.author, _font(10), align.AlignLeft)
    _draw_line_of_text(
        painter, foot.translated(box.width() - foot.width(), 0), footer, _font(10), align.AlignRight
    )
    if page.part:
        target = QRectF(QPointF(), page.part.size() * page.scale)
        target.moveTopLeft(
            box.topLeft() + QPointF(4, 4)
            if page.tile
            else QPointF(box.center().x() - target.width() / 2, top)
        )
        painter.save()
        painter.setClipRect(target.adjusted(-0.2, -0.2, 0.2, 0.2))
        painter.translate(target.topLeft())
        painter.scale(page.scale, page.scale)
        painter.translate(-page.part.topLeft())
        page.sheet.paint(painter, page.part)
        painter.restore()
        top = target.bottom() + 5
        if page.tile:
            _draw_crop_marks(painter, target)
        if page.sheet.min_scale:
            _draw_ruler(painter, QPointF(box.center().x() - 25, foot.center().y()))
    if page.text:
        (document, number), context = page.text, QAbstractTextDocumentLayout.PaintContext()
        height = box.height() / _TEXT_SCALE
        context.clip = QRectF(0, number * height, document.textWidth(), height)
        context.palette = QPalette(QColor(INK), QColor("white"))
        context.palette.setColor(QPalette.ColorRole.Text, QColor(INK))
        painter.save()
        painter.translate(box.left(), top - number * box.height())
        painter.scale(_TEXT_SCALE, _TEXT_SCALE)
        painter.setClipRect(context.clip)
        document.documentLayout().draw(painter, context)
        painter.restore()


def _draw_line_of_text(
    painter: QPainter, box: QRectF, text: str, font: QFont, align: Qt.AlignmentFlag
) -> None:
    """Draw one line of text in a box, elided if it is too long."""
    text_rect = QRectF(box.topLeft() / _TEXT_SCALE, box.size() / _TEXT_SCALE)
    text = QFontMetricsF(font).elidedText(
        one_line(text), Qt.TextElideMode.ElideRight, text_rect.width()
    )
    painter.save()
    painter.scale(_TEXT_SCALE, _TEXT_SCALE)
    painter.setFont(font)
    painter.setPen(QColor(INK))
    painter.drawText(text_rect, align | Qt.AlignmentFlag.AlignVCenter, text)
    painter.restore()


def _draw_crop_marks(painter: QPainter, tile: QRectF) -> None:
    """Draw marks at a tile's corners, by which it is cut out and joined to the others."""
    painter.setPen(pen(INK, 0.2))
    for (x, dx), (y, dy) in product(
        ((tile.left(), -1), (tile.right(), 1)), ((tile.top(), -1), (tile.bottom(), 1))
    ):
        painter.drawLine(QPointF(x + dx, y), QPointF(x + 4 * dx, y))
        painter.drawLine(QPointF(x, y + dy), QPointF(x, y + 4 * dy))


def _draw_ruler(painter: QPainter, start: QPointF) -> None:
    """Draw a 50 mm ruler, which shows whether a printer has shrunk the page."""
    painter.setPen(pen(PENCIL, 0.2))
    painter.drawLine(start, start + QPointF(50, 0))
    for along in range(0, 51, 10):
        painter.drawLine(start + QPointF(along, -0.8), start + QPointF(along, 0.8))
    label = QRectF(start + QPointF(51, -2), QSizeF(14, 4))
    _draw_line_of_text(painter, label, "50 mm", _font(9), Qt.AlignmentFlag.AlignLeft)


def page_footer(number: int, count: int) -> str:
    """Return the footer of the page with this index, which counts from 0."""
    return f"Page {number + 1} of {count}"


def print_pages(
    device: QPagedPaintDevice,
    pages: Sequence[PrintPage],
    numbers: Sequence[int],
    progress: Progress = no_progress,
) -> None:
    """Paint the pages whose indices are in `numbers` on a printer or a PDF writer."""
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
            paint_page(painter, pages[number], page_footer(number, len(pages)))
            progress(done + 1)


def to_pdf(pages: Sequence[PrintPage], title: str, progress: Progress = no_progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(DPI)
    writer.setTitle(one_line(title))
    writer.setCreator(APP_NAME)
    print_pages(writer, pages, range(len(pages)), progress)
    return bytes(buffer.data().data())
