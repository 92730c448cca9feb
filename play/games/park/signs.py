"""Painting a few words on a sign in the park."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from model.core.errors import one_line
from play.graphics.drawing import draw_text
from play.ui.theme import with_alpha

LINE_COLOUR = "#2b3040"


def paint_sign(
    painter: QPainter, centre: QPointF, text: str, size: float, colour: QColor | str = "#fffdf4"
) -> None:
    """Paint text on a pale rounded label. `size` is the text's height in scene units."""
    font = QFont()
    font.setPixelSize(20)
    font.setBold(True)
    metrics = QFontMetricsF(font)
    if text := metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, 260):
        sign = QRectF(0, 0, (metrics.horizontalAdvance(text) + 16) * size / 20, 1.4 * size)
        sign.moveCenter(centre)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(with_alpha(colour, 0.9))
        painter.drawRoundedRect(sign, 0.4 * size, 0.4 * size)
        draw_text(painter, centre, text, size, QColor(LINE_COLOUR))
    painter.setBrush(Qt.BrushStyle.NoBrush)
