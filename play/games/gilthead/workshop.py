"""The room in which a game is played: where things are in it, and all that never moves."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QRadialGradient

from model.core.rng import Rng
from model.games.gilthead.level import BENCH_SLOTS, LEGS, Blueprint
from model.games.gilthead.river import RAFT_WIDTH, VISIBLE_RAFTS
from play.games.gilthead.blocks import block_rect
from play.games.gilthead.drawing import (
    OUTLINE,
    paint_blueprint,
    paint_key,
    paint_timber,
    paint_water,
    slot_centre,
)
from play.graphics.drawing import Layer, draw_plate, gradient, pen, polygon
from play.graphics.scene import LevelScene
from play.keys.shortcuts import key_name
from play.ui.icons import svg_renderer
from play.ui.theme import with_alpha

SHOP_RECT = QRectF(-9.95, -6.6, 19.9, 10.9)
BENCH_RECT, RIVER_RECT = QRectF(-5.4, 0.5, 10.8, 1.5), QRectF(-7.5, 2.3, 15, 1.9)
RAT_HOLE = QPointF(7.7, BENCH_RECT.top())  # the middle of its threshold
WALL_COLOUR = "#3a2616"
_PLANK_WIDTH, _REACH = 1.25, 24  # the room goes on so far to each side, for a wide window
_TOOLS = {
    "square": QRectF(-10.05, -6.2, 0.95, 4.43),
    "saw": QRectF(9.12, -6.2, 0.95, 4.43),
    "plane": QRectF(-9, 0.42, 3.2, 1.39),
    "mallet": QRectF(5.9, 0.5, 3.1, 1.34),
}


def bench_slot_centre(place: int) -> QPointF:
    return QPointF((place - (BENCH_SLOTS - 1) / 2) * 1.78, BENCH_RECT.top() + 0.58)


def raft_centre(edge: float) -> QPointF:
    """Return the scene position of a raft whose left edge is at `edge` in the model's river."""
    x = RIVER_RECT.left() + (edge / RAFT_WIDTH + 0.5) * RIVER_RECT.width() / VISIBLE_RAFTS
    return QPointF(x, RIVER_RECT.top() + 0.78)


def paint_wall(painter: QPainter, area: QRectF, lamp: QPointF) -> None:
    """Paint upright planks, lit by a lamp."""
    for plank in range(int(area.left() // _PLANK_WIDTH), int(area.right() // _PLANK_WIDTH) + 1):
        rng, left = Rng(plank, 1), plank * _PLANK_WIDTH
        shade = QColor("#5d3c20").lighter(88 + round(24 * rng.fraction()))
        painter.fillRect(QRectF(left, area.top(), _PLANK_WIDTH, area.height()), shade)
        for _ in range(7):
            x, y = left + _PLANK_WIDTH * (0.1 + 0.8 * rng.fraction()), 9 * rng.fraction() - 10
            streak = QPainterPath(QPointF(x, y))
            streak.cubicTo(x + 0.1, y + 1, x - 0.1, y + 2.5, x, y + 4)
            painter.strokePath(streak, pen(with_alpha("#1d0f06", 0.2), 0.02))
        painter.fillRect(QRectF(left, area.top(), 0.05, area.height()), QColor("#2a190c"))
    light = QRadialGradient(lamp, 12)
    light.setColorAt(0, with_alpha("#ffcf80", 0.34))
    light.setColorAt(0.6, with_alpha("#ffb050", 0.06))
    light.setColorAt(1, with_alpha("#0d0602", 0.4))
    painter.fillRect(area, light)


class BackdropLayer(Layer):
    """Draws the wall, the workbench, the tools, the river's bed and the empty blueprint."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 1)
        self.blueprint, self.shows_keys = Blueprint(), False
        self.enable_cache()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        paint_wall(
            painter, exposed & QRectF(-_REACH, -_REACH, 2 * _REACH, _REACH + 1), QPointF(0, -4)
        )
        _paint_rat_hole(painter)
        paint_blueprint(painter, self.blueprint)
        _paint_channel(painter, exposed)
        _paint_bench(painter)
        for name, box in _TOOLS.items():
            svg_renderer(f"workshop/{name}.svg").render(painter, box)
        for leg in range(LEGS if self.shows_keys else 0):
            at = QPointF(slot_centre(leg, 0).x() - 0.5, 0.24)
            paint_key(painter, key_name(f"gilthead.leg-{leg + 1}"), at)
        for place in range(BENCH_SLOTS if self.shows_keys else 0):
            at = bench_slot_centre(place) + QPointF(-0.72, -0.42)
            paint_key(painter, key_name(f"gilthead.bench-{place + 1}"), at)


def _paint_rat_hole(painter: QPainter) -> None:
    """Paint a skirting board, with an arch gnawed into it and a pirate's flag beside that."""
    paint_timber(painter, QRectF(-_REACH, -0.05, 2 * _REACH, 0.6), ("#6f4622", "#45290f"), 2)
    rng = Rng(8)
    for radius, colour in ((0.86, "#d9b075"), (0.74, "#3a200c"), (0.64, "#0d0704")):
        corners = [
            (math.cos(angle) * radius, -math.sin(angle) * (1.45 * radius + 0.07 * rng.fraction()))
            for angle in (math.pi * n / 18 for n in range(19))
        ]
        painter.setPen(pen(OUTLINE, 0.025))
        painter.setBrush(QColor(colour))
        painter.drawPolygon(polygon(corners).translated(RAT_HOLE))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    svg_renderer("workshop/flag.svg").render(painter, QRectF(RAT_HOLE.x() + 0.75, -0.95, 1, 1.45))


def _paint_bench(painter: QPainter) -> None:
    top = QRectF(-_REACH, BENCH_RECT.top(), 2 * _REACH, BENCH_RECT.height() - 0.05)
    painter.fillRect(top.translated(0, 0.42), with_alpha("black", 0.35))
    paint_timber(
        painter, QRectF(top.left(), top.bottom(), top.width(), 0.24), ("#8d5a28", "#5d3814")
    )
    paint_timber(painter, top, ("#b98346", "#d6a463", "#c99455"), 1, 0)
    for place in range(BENCH_SLOTS):
        tray = block_rect(bench_slot_centre(place)).adjusted(-0.14, -0.06, 0.14, 0.38)
        draw_plate(painter, tray.translated(0, 0.03), 0.12, "#f0cb8e")
        hollow = gradient(tray.topLeft(), tray.bottomLeft(), "#4f2f12", "#7a4e24", "#875829")
        draw_plate(painter, tray, 0.12, hollow)


def _paint_channel(painter: QPainter, exposed: QRectF) -> None:
    """Paint a wall of stone, with the river in a channel between two culverts."""
    wall = exposed & QRectF(-_REACH, BENCH_RECT.bottom(), 2 * _REACH, _REACH)
    if wall.isEmpty():
        return
    painter.fillRect(wall, QColor("#23262d"))
    for row in range(int(wall.top() // 0.5), int(wall.bottom() // 0.5) + 1):
        for column in range(int(wall.left() // 1.1) - 1, int(wall.right() // 1.1) + 1):
            shade = QColor("#5d6472").lighter(75 + round(35 * Rng(row, column).fraction()))
            draw_plate(
                painter, QRectF(1.1 * column + 0.55 * (row % 2), 0.5 * row, 1.04, 0.45), 0.08, shade
            )
    draw_plate(
        painter, RIVER_RECT.adjusted(-0.55, -0.1, 0.55, 0.1), 0.6, "#8b92a0", pen(OUTLINE, 0.04)
    )
    draw_plate(painter, RIVER_RECT.adjusted(-0.42, 0, 0.42, 0), 0.5, "#07141b")
    paint_water(painter, RIVER_RECT)


def paint_culvert_shadows(painter: QPainter) -> None:
    """Darken both ends of the river, so that rafts come out of the dark and go back into it."""
    for edge, inwards in ((RIVER_RECT.left(), 0.5), (RIVER_RECT.right(), -0.5)):
        start, end = QPointF(edge, RIVER_RECT.top()), QPointF(edge + inwards, RIVER_RECT.top())
        dark = gradient(start, end, "#07141b", with_alpha("#07141b", 0))
        painter.fillRect(QRectF(start, end + QPointF(0, RIVER_RECT.height())).normalized(), dark)
