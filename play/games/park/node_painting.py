"""Painting a park's nodes: viewing spots, free nodes as stones, and gates."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.park.level import ParkLevel
from model.geometry.polygons import Position
from play.games.park.fills import discs_path
from play.games.park.signs import LINE_COLOUR
from play.graphics.array_paths import boxes_in_view, rect_edges
from play.graphics.drawing import draw_arrow, draw_text, pen

_GATE_COLOURS = {"entrance": "#1f8a4c", "exit": "#c4452f"}
# A stone's shadow, rim and top, each as offset, radius and colour.
_STONE_DISCS = ((0.07, 0.66, "#30000000"), (0, 0.62, "#9d9a90"), (0, 0.52, "#e4e1d8"))
_STONES_PER_PATH = 200  # Qt is slow with a wide path of many parts
_MIN_LABEL_ZOOM = 7  # pixels to a metre


def outward_direction(land: QRectF, gate: Position) -> QPointF:
    """Return the unit vector from a gate towards the nearest side of the box round the land."""
    (x, y), (left, top, right, bottom) = gate, rect_edges(land)
    gaps = {(-1, 0): x - left, (1, 0): right - x, (0, -1): y - top, (0, 1): bottom - y}
    return QPointF(*min(gaps, key=gaps.__getitem__))


def paint_nodes(
    painter: QPainter, level: ParkLevel, zoom: float, exposed: QRectF, dark: bool
) -> None:
    """Paint the free nodes, and each viewing spot with its target's number in the tour."""
    stones = np.reshape(sorted(level.free_nodes), (-1, 2))
    stones = stones[boxes_in_view(stones - 1, stones + 1, exposed)]
    for first in range(0, len(stones), _STONES_PER_PATH):
        batch = stones[first : first + _STONES_PER_PATH]
        for shift, radius, colour in _STONE_DISCS:
            path = discs_path(batch + shift, radius, 14 if zoom > 5 else 6)
            painter.fillPath(path, QColor(colour).darker(135 if dark else 100))
    near = exposed.adjusted(-1, -1, 1, 1)
    for number, target in enumerate(level.targets, 1):
        for spot in () if level.is_on_offer(target) else target.spots:
            if near.contains(*spot):
                painter.setPen(pen("#b9821c", 0.12))
                painter.setBrush(QColor("#ffe9a8"))
                painter.drawEllipse(QPointF(*spot), 0.75, 0.75)
                if zoom >= _MIN_LABEL_ZOOM:
                    draw_text(painter, QPointF(*spot), str(number), 0.9, QColor(LINE_COLOUR))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def paint_gates(painter: QPainter, level: ParkLevel, land: QRectF, exposed: QRectF) -> None:
    near = exposed.adjusted(-2, -2, 2, 2)
    for role, positions in (("entrance", level.entrances), ("exit", level.exits)):
        for position in filter(lambda position: near.contains(*position), positions):
            half_arrow = outward_direction(land, position) * (0.65 if role == "exit" else -0.65)
            painter.setPen(pen("white", 0.16))
            painter.setBrush(QColor(_GATE_COLOURS[role]))
            painter.drawRoundedRect(
                QRectF(position[0] - 1.2, position[1] - 1.2, 2.4, 2.4), 0.5, 0.5
            )
            painter.setPen(pen("white", 0.26))
            draw_arrow(
                painter, QPointF(*position) - half_arrow, QPointF(*position) + half_arrow, 0.6
            )
    painter.setBrush(Qt.BrushStyle.NoBrush)
