"""Tags: a few words on a plate beside a point of the sheet, at one size whatever the zoom."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from play.graphics.drawing import pen
from play.ui.theme import Theme, with_alpha
from play.ui.widgets import scaled_font


def draw_tag(
    painter: QPainter,
    theme: Theme,
    at: QPointF,
    text: str,
    colour: str,
    within: QRectF,
    offset: QPointF,
) -> None:
    """Draw a tag whose near edge is `offset` from a point, but `within` an area. All in squares."""
    zoom, font = painter.worldTransform().m11(), scaled_font(QFont(), 0.95, bold=True)
    size = QFontMetricsF(font).size(0, text) + QSizeF(14, 6)
    box, room = QRectF(QPointF(), size), QRectF(within.topLeft() * zoom, within.size() * zoom)
    x, y = ((each > 0) - (each < 0) for each in (offset.x(), offset.y()))
    box.moveCenter((at + offset) * zoom + QPointF(x * size.width(), y * size.height()) / 2)
    box.moveLeft(max(min(box.left(), room.right() - size.width() - 2), room.left() + 2))
    box.moveTop(max(min(box.top(), room.bottom() - size.height() - 2), room.top() + 2))
    painter.save()
    painter.scale(1 / zoom, 1 / zoom)
    painter.setPen(pen(colour, 1.2))
    painter.setBrush(with_alpha(theme.base, 0.92))
    painter.drawRoundedRect(box, 6, 6)
    painter.setFont(font)
    painter.setPen(QColor(colour))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()
