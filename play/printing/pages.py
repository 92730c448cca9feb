"""A printed page, and painting pages on a printer or into a PDF. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Protocol

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter

from model.core.errors import Refused, one_line
from model.core.progress import Progress, no_progress
from play.app.application import APP_NAME
from play.graphics.drawing import pen
from play.graphics.paint_guard import guarded_painting
from play.printing.sheets import PENCIL, PrintSheet
from play.printing.text import TextLine
from play.printing.tiles import TileMarks

DPI = 96  # so that scenes choose their detail and their lines as for a screen
# Racetrack's `sheet_for_page` counts on these leaving room for two lines of notes.
_MARGIN, _HEADER_HEIGHT, _FOOTER_HEIGHT = 8.0, 8.0, 3.5
_RIGHT = Qt.AlignmentFlag.AlignRight


class Block(Protocol):
    """Something that has its place on a page."""

    def paint(self, painter: QPainter) -> None: ...


@dataclass(frozen=True)
class Picture:
    """A sheet's picture, or a part of it, on a page."""

    sheet: PrintSheet
    part: QRectF  # in the picture's own units
    scale: float  # millimetres to one of those
    corner: QPointF

    @property
    def box(self) -> QRectF:
        return QRectF(self.corner, self.part.size() * self.scale)

    def centred_in(self, room: QRectF) -> "Picture":
        """Return the picture in the middle of the top of `room`."""
        return replace(self, corner=QPointF(room.center().x() - self.box.width() / 2, room.top()))

    def paint(self, painter: QPainter) -> None:
        painter.save()
        painter.setClipRect(self.box.adjusted(-0.2, -0.2, 0.2, 0.2))
        painter.translate(self.corner)
        painter.scale(self.scale, self.scale)
        painter.translate(-self.part.topLeft())
        self.sheet.paint(painter, self.part)
        painter.restore()


@dataclass(frozen=True)
class PrintPage:
    """One printed page: what its header and footer say, and the blocks between them."""

    layout: QPageLayout
    heading: str
    caption: str  # at the right of the header
    blocks: tuple[Block, ...]
    _: KW_ONLY
    details: str = ""  # under the caption
    author: str = ""
    picture: Picture | None = None  # the one to play on, if the page has it
    tile: TileMarks | None = None
    notes_page: int | None = None  # the number of the page with the notes that found no room here
    has_level_error: bool = False  # its level has a problem that is an error

    @property
    def size(self) -> QSizeF:
        return self.layout.fullRect(QPageLayout.Unit.Millimeter).size()

    @property
    def square(self) -> float | None:
        """The side of a square, if the page has squares to play on."""
        return self.picture.scale if self.picture and self.picture.sheet.is_squared else None


def page_layouts(paper: str) -> tuple[QPageLayout, QPageLayout]:
    """Return the paper upright and sideways."""
    size, turns = QPageSize(QPageSize.PageSizeId[paper.capitalize()]), QPageLayout.Orientation
    return (
        QPageLayout(size, turns.Portrait, QMarginsF()),
        QPageLayout(size, turns.Landscape, QMarginsF()),
    )


def content_rect(layout: QPageLayout) -> QRectF:
    """Return the part of a page that is left by the margins, the header and the footer."""
    whole = layout.fullRect(QPageLayout.Unit.Millimeter)
    return whole.adjusted(_MARGIN, _MARGIN + _HEADER_HEIGHT, -_MARGIN, -_MARGIN - _FOOTER_HEIGHT)


def scale_to_fit(area: QRectF, room: QRectF) -> float:
    return min(room.width() / area.width(), room.height() / area.height())


@guarded_painting()
def paint_page(painter: QPainter, pages: Sequence[PrintPage], index: int) -> None:
    """Paint one of the pages with a painter whose unit is the millimetre."""
    page = pages[index]
    _paint_header(painter, page)
    for block in (page.picture, page.tile, *page.blocks):
        if block:
            block.paint(painter)
    _paint_footer(painter, page, f"Page {index + 1} of {len(pages)}")


def _paint_header(painter: QPainter, page: PrintPage) -> None:
    box = content_rect(page.layout)
    left, right, top = box.left(), box.right(), _MARGIN - 1
    if page.tile:
        right = page.tile.paint_key_map(painter, QRectF(right - 24, top, 24, _HEADER_HEIGHT)) - 3
    lines = [TextLine(QRectF(left, top, right - left, 4.5), page.caption, 14, _RIGHT)]
    if page.details:
        lines.append(TextLine(QRectF(left, top + 4.5, right - left, 3), page.details, 10, _RIGHT))
    room = QRectF(left, top, right - left - max(line.full_width for line in lines) - 4, 7.5)
    heading = TextLine(room, page.heading, 19, bold=True)
    if heading.full_width > room.width():
        heading = replace(heading, size=max(12, int(19 * room.width() / heading.full_width)))
    for line in (heading, *lines):  # in reading order, so that a PDF can be searched
        line.paint(painter)


def _paint_footer(painter: QPainter, page: PrintPage, numbering: str) -> None:
    box = content_rect(page.layout)
    foot = QRectF(box.left(), box.bottom() + 0.5, box.width(), _FOOTER_HEIGHT)
    ruler = QPointF(box.center().x() - 45, foot.center().y())
    TextLine(foot.adjusted(0, 0, ruler.x() - foot.right() - 3, 0), page.author, 10).paint(painter)
    notes = f"Notes on page {page.notes_page} · " if page.notes_page else ""
    TextLine(foot, notes + numbering, 10, _RIGHT).paint(painter)
    if page.picture and (page.picture.sheet.min_scale or page.square):
        _paint_ruler(painter, ruler, f" · squares of {page.square:g} mm" if page.square else "")


def _paint_ruler(painter: QPainter, start: QPointF, remark: str) -> None:
    """Draw a 50 mm ruler, which shows whether a printer has shrunk the page."""
    painter.setPen(pen(PENCIL, 0.2))
    painter.drawLine(start, start + QPointF(50, 0))
    for along in range(0, 51, 10):
        painter.drawLine(start + QPointF(along, -0.8), start + QPointF(along, 0.8))
    TextLine(QRectF(start + QPointF(51, -2), QSizeF(40, 4)), f"50 mm{remark}", 9).paint(painter)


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
            paint_page(painter, pages, number)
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
