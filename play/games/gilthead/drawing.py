"""Drawing blueprints, table tops, water and rafts, for both the editor and the game."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.gilthead.level import LEGS, Blueprint
from model.games.gilthead.river import Raft
from play.games.gilthead.blocks import BLOCK_HEIGHT, block_rect, paint_block, silhouette
from play.graphics.array_paths import path_through
from play.graphics.drawing import hairline_pen, pen
from play.ui.theme import with_alpha

BLUEPRINT_RECT = QRectF(-3.3, -6.45, 6.6, 6.8)  # the floor under the table's middle is at (0, 0)
CHALK = "#dbe9ff"
_LEG_SPACING = 1.5
_TOP_THICKNESSES = {"thin": 0.2, "medium": 0.38, "thick": 0.6}


def slot_centre(leg: int, up: float) -> QPointF:
    """Return the centre of the block that is `up` blocks above the bottom one of a leg."""
    return QPointF((leg - (LEGS - 1) / 2) * _LEG_SPACING, -(up + 0.5) * BLOCK_HEIGHT)


def slot_at(point: QPointF) -> tuple[int, int]:
    """Return the leg and the height in it at a point. Either may be out of range."""
    return round(point.x() / _LEG_SPACING + (LEGS - 1) / 2), math.floor(-point.y() / BLOCK_HEIGHT)


def table_top_rect(blueprint: Blueprint) -> QRectF:
    thick = _TOP_THICKNESSES[blueprint.top]
    return QRectF(-3.05, -blueprint.height * BLOCK_HEIGHT - thick, 6.1, thick)


def paint_blueprint(painter: QPainter, blueprint: Blueprint) -> None:
    """Paint an empty blueprint: its grid, the outline of its top, its slots and its targets."""
    painter.setPen(pen("#0e2a57", 0.04))
    painter.setBrush(QColor("#1b4687"))
    painter.drawRoundedRect(BLUEPRINT_RECT, 0.12, 0.12)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    lines = [
        [(x, BLUEPRINT_RECT.top()), (x, BLUEPRINT_RECT.bottom())] for x in np.arange(-3, 3.1, 0.5)
    ]
    lines += [
        [(BLUEPRINT_RECT.left(), y), (BLUEPRINT_RECT.right(), y)] for y in np.arange(-6, 0.1, 0.5)
    ]
    painter.setPen(hairline_pen(painter, with_alpha(CHALK, 0.1)))
    painter.drawPath(path_through([np.array(lines)]))
    painter.setPen(pen(CHALK, 0.035))
    painter.drawLine(QPointF(-3.1, 0.02), QPointF(3.1, 0.02))
    painter.drawRoundedRect(table_top_rect(blueprint), 0.07, 0.07)
    wanted = {(leg, blueprint.height - 1 - row): size for row, leg, size in blueprint.targets}
    for leg in range(LEGS):
        for up in range(blueprint.height):
            if size := wanted.get((leg, up)):
                outline = silhouette(size).translated(slot_centre(leg, up))
                painter.fillPath(outline, with_alpha("#ffd95e", 0.2))
                painter.strokePath(outline, pen("#ffd95e", 0.05))
            else:
                painter.setPen(pen(with_alpha(CHALK, 0.4), 0.02))
                painter.drawRect(block_rect(slot_centre(leg, up), 0.94))


def paint_table_top(painter: QPainter, top: QRectF) -> None:
    painter.setPen(pen("#3d2410", 0.04))
    painter.setBrush(QColor("#b9793c"))
    painter.drawRoundedRect(top, 0.08, 0.08)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(pen("#dba364", 0.035))
    for share, left, right in ((0.28, 0.2, 2.2), (0.62, 1.4, 0.5)):
        y = top.top() + share * top.height()
        painter.drawLine(QPointF(top.left() + left, y), QPointF(top.right() - right, y))


def paint_water(painter: QPainter, water: QRectF, flowed: float) -> None:
    """Paint the river's water, with its ripples carried along by the distance `flowed`."""
    painter.fillRect(water, QColor("#1d7f9e"))
    starts = np.array([(n * 1.37 + flowed * (1 + n % 3 / 5), n * 0.381) for n in range(26)])
    starts = starts % (water.width() - 0.6, water.height() - 0.2) + (
        water.left(),
        water.top() + 0.12,
    )
    ripple = np.array([(0, 0), (0.15, -0.05), (0.3, 0), (0.45, -0.05), (0.6, 0)])
    painter.setPen(hairline_pen(painter, "#8fd6e8"))
    painter.drawPath(path_through([starts[:, None] + ripple]))


def paint_raft(painter: QPainter, raft: Raft, centre: QPointF, boat: bool = True) -> None:
    """Paint a raft's block, or its box of several, on a little boat unless `boat` is false."""
    painter.setPen(pen("#3d2410", 0.03))
    if boat:
        painter.setBrush(QColor("#c99455"))
        hull = ((-0.92, 0.42), (0.98, 0.42), (0.7, 0.64), (-0.76, 0.64))
        painter.drawPolygon([centre + QPointF(*corner) for corner in hull])
    if (count := len(raft.blocks)) > 1:
        painter.setBrush(QColor("#6b4423"))
        painter.drawRoundedRect(QRectF(centre.x() - 1, centre.y() - 0.3, 2, 0.72), 0.06, 0.06)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for number, block in enumerate(raft.blocks):
        aside = QPointF((number - (count - 1) / 2) * 1.94 / count, 0.06 if count > 1 else 0)
        paint_block(painter, block, centre + aside, min(1, 1.45 / count))
