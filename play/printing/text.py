"""Text on a printed page. Positions and lengths are in millimetres, and font sizes in pixels."""

from dataclasses import dataclass
from html import escape

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPalette,
    QTextDocument,
)

from model.core.errors import one_line
from play.printing.sheets import INK

_PIXEL = 0.25  # millimetres to one pixel of text
_BODY_SIZE = 12


def _font(pixels: int, bold: bool = False) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # paper has no pixels
    return font


@dataclass(frozen=True)
class TextLine:
    """One line of plain text in a box, elided if it is too long."""

    box: QRectF
    text: str
    size: int = _BODY_SIZE
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    bold: bool = False

    @property
    def full_width(self) -> float:
        metrics = QFontMetricsF(_font(self.size, self.bold))
        return metrics.horizontalAdvance(one_line(self.text)) * _PIXEL

    def paint(self, painter: QPainter) -> None:
        font = _font(self.size, self.bold)
        box = QRectF(self.box.topLeft() / _PIXEL, self.box.size() / _PIXEL)
        text = QFontMetricsF(font).elidedText(
            one_line(self.text), Qt.TextElideMode.ElideRight, box.width()
        )
        painter.save()
        painter.scale(_PIXEL, _PIXEL)
        painter.setFont(font)
        painter.setPen(QColor(INK))
        painter.drawText(box, self.align | Qt.AlignmentFlag.AlignVCenter, text)
        painter.restore()


@dataclass(frozen=True)
class TextBlock:
    """Wrapped text in a box: all of a document, or the part of it below `skipped`."""

    box: QRectF
    document: QTextDocument
    skipped: float = 0.0

    def paint(self, painter: QPainter) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        context.clip = QRectF(QPointF(0, self.skipped / _PIXEL), self.box.size() / _PIXEL)
        context.palette = QPalette(QColor(INK), QColor("white"))
        context.palette.setColor(QPalette.ColorRole.Text, QColor(INK))
        painter.save()
        painter.translate(self.box.left(), self.box.top() - self.skipped)
        painter.scale(_PIXEL, _PIXEL)
        painter.setClipRect(context.clip)
        self.document.documentLayout().draw(painter, context)
        painter.restore()


def wrap_text(html: str, room: QRectF, size: int = _BODY_SIZE) -> TextBlock:
    """Wrap text from the top of `room`. The block is as high as it needs, even if `room` is not."""
    document = QTextDocument()
    document.setDefaultFont(_font(size))
    document.setDocumentMargin(0)
    document.setHtml(html)
    document.setTextWidth(room.width() / _PIXEL)
    height = document.size().height() * _PIXEL if html else 0.0
    return TextBlock(QRectF(room.left(), room.top(), room.width(), height), document)


def paginate_text(html: str, box: QRectF) -> list[TextBlock]:
    """Return a block that fills `box` for each page that the text takes."""
    document = wrap_text(html, box).document
    document.setPageSize(box.size() / _PIXEL)
    return [TextBlock(box, document, n * box.height()) for n in range(document.pageCount())]


def html_lines(text: str) -> str:
    """Return plain text as escaped HTML with the same line breaks, but no blank lines."""
    return "<br>".join(escape(one_line(line)) for line in text.splitlines() if line.strip())
