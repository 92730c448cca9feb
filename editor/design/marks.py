"""Draws an offer's changes over its level."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.design.balancer import Mark
from play.graphics.drawing import Layer, draw_arrow, draw_text, pen
from play.graphics.scene import LevelScene

_COLOUR, _EDGE = "#35e08a", "#0c1a14"
_MIN_RADIUS = 0.022  # of the level's width, so that a mark shows on a large level too
_MEANINGS = {"moved": "→ moved", "added": "○ added", "removed": "× removed", "changed": "○ changed"}


def legend_of(marks: Sequence[Mark]) -> str:
    """Return what these marks mean. One with a label explains itself."""
    kinds = {mark.kind for mark in marks if not mark.label}
    return "   ".join(text for kind, text in _MEANINGS.items() if kind in kinds)


class MarksLayer(Layer):
    """A ring is something new, a cross something removed, and an arrow something moved."""

    def __init__(self, scene: LevelScene, marks: Sequence[Mark]) -> None:
        super().__init__(scene, 60)
        self._marks = marks

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        radius = max(0.52, _MIN_RADIUS * self._scene.extent().width())
        for colour, width in ((_EDGE, 0.42), (_COLOUR, 0.2)):
            painter.setPen(pen(colour, width * radius))
            for mark in self._marks:
                self._draw_mark(painter, mark, radius)
        for mark in (each for each in self._marks if each.label):
            at = self._scene.level_to_scene(mark.place)
            half = QPointF(0.5 + 0.42 * len(mark.label), 1) * radius
            painter.setPen(pen(_EDGE, 0.12 * radius))
            painter.setBrush(QColor(_COLOUR))
            painter.drawRoundedRect(QRectF(at - half, at + half), radius / 2, radius / 2)
            draw_text(painter, at, mark.label, 1.3 * radius, QColor(_EDGE))

    def _draw_mark(self, painter: QPainter, mark: Mark, radius: float) -> None:
        at = self._scene.level_to_scene(mark.place)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        if mark.kind == "removed":
            for corner in (QPointF(radius, radius) / 2, QPointF(radius, -radius) / 2):
                painter.drawLine(at - corner, at + corner)
        elif not mark.label:
            painter.drawEllipse(at, radius, radius)
        if mark.origin:
            line = QLineF(self._scene.level_to_scene(mark.origin), at)
            line.setLength(max(line.length() - 1.15 * radius, 0.3 * radius))
            painter.drawEllipse(line.p1(), radius / 5, radius / 5)
            draw_arrow(painter, line.p1(), line.p2(), 0.6 * radius)
