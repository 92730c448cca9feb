"""Draws and measures the text labels on a track's sheet."""

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter
from shapely import affinity

from model.games.racetrack.level import Label
from play.graphics.drawing import draw_text

_MEASURING_PIXELS = 20


def draw_label(painter: QPainter, label: Label, colour: QColor) -> None:
    painter.save()
    painter.translate(label.x, label.y)
    painter.rotate(label.angle)
    draw_text(painter, QPointF(), label.text, label.size, colour)
    painter.restore()


def label_box(label: Label) -> shapely.Geometry:
    """Return the turned rectangle that a label's text covers, in squares."""
    font = QFont()
    font.setPixelSize(_MEASURING_PIXELS)
    font.setBold(True)
    half = QFontMetricsF(font).size(0, label.text) * (label.size / _MEASURING_PIXELS / 2)
    box = shapely.box(-half.width(), -half.height(), half.width(), half.height())
    return affinity.translate(affinity.rotate(box, label.angle), label.x, label.y)
