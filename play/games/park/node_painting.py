"""Painting a park's nodes: targets with their attractions, free nodes as stones, and gates."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from model.core.errors import one_line
from model.games.park.level import ATTRACTION_SIZE, ParkLevel
from model.geometry.polygons import Position
from play.games.park.terrain import discs_path
from play.graphics.array_paths import boxes_in_view
from play.graphics.drawing import draw_arrow, draw_text, pen
from play.ui.icons import svg_renderer
from play.ui.theme import with_alpha

LINE_COLOUR = "#2b3040"
_GATE_COLOURS = {"entrance": "#1f8a4c", "exit": "#c4452f"}
# A stone's shadow, rim and top, each as offset, radius and colour.
_STONE_DISCS = ((0.07, 0.66, "#30000000"), (0, 0.62, "#9d9a90"), (0, 0.52, "#e4e1d8"))
_STONES_PER_PATH = 200  # Qt is slow with a wide path of many parts
_MIN_LABEL_ZOOM = 7  # pixels to a metre


def outward_direction(park_centre: QPointF, gate: Position) -> QPointF:
    """Return the unit vector that points out of the park at a gate, along the nearer axis."""
    dx, dy = gate[0] - park_centre.x(), gate[1] - park_centre.y()
    return QPointF(np.sign(dx) or 1, 0) if abs(dx) >= abs(dy) else QPointF(0, np.sign(dy))


def paint_nodes(
    painter: QPainter,
    level: ParkLevel,
    park_centre: QPointF,
    zoom: float,
    exposed: QRectF,
    dark: bool,
) -> None:
    near = exposed.adjusted(-14, -14, 14, 14)
    shown = [(n, each) for n, each in enumerate(level.targets, 1) if near.contains(*each.at)]
    for _, target in shown:
        x, y = target.attraction_centre
        picture = QRectF(
            x - ATTRACTION_SIZE / 2, y - ATTRACTION_SIZE / 2, ATTRACTION_SIZE, ATTRACTION_SIZE
        )
        svg_renderer(f"sights/{target.kind}.svg").render(painter, picture)
    stones = np.reshape(sorted(level.free_nodes), (-1, 2))
    stones = stones[boxes_in_view(stones - 1, stones + 1, exposed)]
    for first in range(0, len(stones), _STONES_PER_PATH):
        batch = stones[first : first + _STONES_PER_PATH]
        for shift, radius, colour in _STONE_DISCS:
            path = discs_path(batch + shift, radius, 14 if zoom > 5 else 6)
            painter.fillPath(path, QColor(colour).darker(135 if dark else 100))
    for number, target in shown:
        painter.setPen(pen("#b9821c", 0.12))
        painter.setBrush(QColor("#ffe9a8"))
        painter.drawEllipse(QPointF(*target.at), 0.8, 0.8)
        if zoom >= _MIN_LABEL_ZOOM:
            draw_text(painter, QPointF(*target.at), str(number), 0.9, QColor(LINE_COLOUR))
            x, y = target.attraction_centre
            below = 1 if target.side == "south" else -1
            paint_sign(painter, QPointF(x, y + below * 3.1), target.name, max(0.8, 10 / zoom))
    for role, positions in (("entrance", level.entrances), ("exit", level.exits)):
        for position in filter(lambda position: near.contains(*position), positions):
            half_arrow = outward_direction(park_centre, position) * (
                0.65 if role == "exit" else -0.65
            )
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


def paint_sign(painter: QPainter, centre: QPointF, text: str, size: float) -> None:
    """Paint text on a pale rounded label. `size` is the text's height in scene units."""
    font = QFont()
    font.setPixelSize(20)
    font.setBold(True)
    metrics = QFontMetricsF(font)
    if text := metrics.elidedText(one_line(text), Qt.TextElideMode.ElideRight, 260):
        sign = QRectF(0, 0, (metrics.horizontalAdvance(text) + 16) * size / 20, 1.4 * size)
        sign.moveCenter(centre)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(with_alpha("#fffdf4", 0.88))
        painter.drawRoundedRect(sign, 0.4 * size, 0.4 * size)
        draw_text(painter, centre, text, size, QColor(LINE_COLOUR))
    painter.setBrush(Qt.BrushStyle.NoBrush)
