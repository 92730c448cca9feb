"""Drawing blueprints, table tops, water and rafts, for both the editor and the game."""

import math
from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from model.core.rng import Rng
from model.games.gilthead.blocks import Block
from model.games.gilthead.level import LEGS, Blueprint
from model.games.gilthead.patterns import Legs
from model.games.gilthead.river import Raft
from play.games.gilthead.blocks import (
    BLOCK_HEIGHT,
    block_rect,
    paint_block,
    paint_figures,
    silhouette,
)
from play.graphics.array_paths import path_through
from play.graphics.caching import paint_sprite
from play.graphics.drawing import (
    draw_fitted_text,
    draw_plate,
    draw_text,
    gradient,
    hairline_pen,
    pen,
    rect_around,
    text_width,
)
from play.ui.theme import with_alpha

BLUEPRINT_RECT = QRectF(-3.3, -6.45, 6.6, 6.8)  # the floor under the table's middle is at (0, 0)
CHALK, CREAM, OUTLINE = "#dbe9ff", "#fff3dd", "#1d130a"
BRASS = ("#fff0b4", "#dba93e", "#8d6218")
_RAFT_SIZE = (2.7, 2.0)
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
    sheet = BLUEPRINT_RECT
    draw_plate(painter, sheet.translated(0.05, 0.08), 0.06, with_alpha("black", 0.3))
    paper = gradient(sheet.topLeft(), sheet.bottomRight(), "#2859a3", "#1b4687", "#163a73")
    draw_plate(painter, sheet, 0.06, paper, pen("#0e2a57", 0.03))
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
    for corner in (sheet.topLeft() + QPointF(0.2, 0.2), sheet.topRight() + QPointF(-0.2, 0.2)):
        paint_tack(painter, corner)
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


def paint_tack(painter: QPainter, centre: QPointF) -> None:
    head = rect_around(centre, 0.2, 0.2)
    draw_plate(
        painter, head, 0.1, gradient(head.topLeft(), head.bottomRight(), *BRASS), pen(OUTLINE, 0.02)
    )


def paint_legs(painter: QPainter, legs: Legs) -> None:
    for leg, blocks in enumerate(legs):
        for up, block in enumerate(blocks):
            paint_block(painter, block, slot_centre(leg, up))


def paint_timber(
    painter: QPainter, box: QRectF, shades: Sequence[str], seed: int = 0, radius: float = 0.06
) -> None:
    """Paint a board with its grain running along it, shaded from the top down."""
    wood, rng = gradient(box.topLeft(), box.bottomLeft(), *shades), Rng(seed)
    draw_plate(painter, box, radius, wood, pen(OUTLINE, 0.03))
    for number in range(round(box.width() * (0.6 + 2 * box.height()))):
        length = min(0.6 + 1.8 * rng.fraction(), 0.7 * box.width())
        x = box.left() + 0.1 + (box.width() - length - 0.2) * rng.fraction()
        y = box.top() + box.height() * (0.15 + 0.7 * rng.fraction())
        streak = QPainterPath(QPointF(x, y))
        streak.quadTo(x + length / 2, y + 0.1 * (rng.fraction() - 0.5), x + length, y)
        painter.strokePath(streak, pen(with_alpha("#2a1204" if number % 3 else CREAM, 0.16), 0.02))


def paint_table_top(painter: QPainter, top: QRectF) -> None:
    paint_timber(painter, top, ("#e2ad6b", "#bd7c3d", "#8d5526"), radius=0.08)


def paint_water(painter: QPainter, water: QRectF) -> None:
    shades = ("#0f5570", "#1f8cab", "#2aa0bb", "#187593")
    painter.fillRect(water, gradient(water.topLeft(), water.bottomLeft(), *shades))


def paint_ripples(painter: QPainter, water: QRectF, flowed: float) -> None:
    """Paint the water's ripples, carried along by the distance `flowed`."""
    count = round(1.3 * water.width() * water.height())
    starts = np.array([(n * 1.37 + flowed * (1 + n % 3 / 5), n * 0.381) for n in range(count)])
    starts %= water.width() - 0.6, water.height() - 0.2
    starts += water.left(), water.top() + 0.12
    ripple = np.array([(0, 0), (0.15, -0.05), (0.3, 0), (0.45, -0.05), (0.6, 0)])
    painter.setPen(hairline_pen(painter, "#8fd6e8"))
    painter.drawPath(path_through([starts[:, None] + ripple]))


def paint_raft(painter: QPainter, raft: Raft, centre: QPointF) -> None:
    """Paint a boat with a raft's block and its figures, or with its box of several blocks."""
    paint_sprite(painter, _render_raft, raft.blocks, _RAFT_SIZE, centre)


def paint_cargo(painter: QPainter, blocks: Sequence[Block], centre: QPointF) -> None:
    if (count := len(blocks)) > 1:
        crate = QRectF(centre.x() - 1.05, centre.y() - 0.3, 2.1, 0.74)
        paint_timber(painter, crate, ("#7d5129", "#553214"))
    for number, block in enumerate(blocks):
        aside = QPointF((number - (count - 1) / 2) * 2 / count, 0.07 if count > 1 else 0)
        paint_block(painter, block, centre + aside, min(0.7, 1.45 / count) if count > 1 else 1)


def _render_raft(painter: QPainter, blocks: Sequence[Block]) -> None:
    hull = QPainterPath(QPointF(-1.15, 0.34))
    hull.quadTo(-0.9, 0.43, -0.7, 0.43)
    hull.lineTo(0.7, 0.43)
    hull.quadTo(1.05, 0.42, 1.28, 0.2)
    hull.quadTo(1.2, 0.88, 0.7, 0.88)
    hull.lineTo(-0.75, 0.88)
    hull.quadTo(-1.1, 0.85, -1.15, 0.34)
    draw_plate(painter, QRectF(-1.25, 0.76, 2.5, 0.2), 0.1, with_alpha("#d8f6ff", 0.45))
    paint_cargo(painter, blocks, QPointF())
    painter.fillPath(
        hull, gradient(QPointF(0, 0.3), QPointF(0, 0.9), "#e6b877", "#b87a3a", "#7d4a1e")
    )
    painter.strokePath(hull, pen(OUTLINE, 0.03))
    if len(blocks) == 1:
        paint_figures(painter, blocks[0], QPointF(0, 0.655))
    else:
        draw_text(painter, QPointF(0, 0.65), "to the bench", 0.22, QColor(OUTLINE))


def paint_key(painter: QPainter, name: str, centre: QPointF) -> None:
    """Paint a key's name on a key cap, so that it is not taken for a block's figure."""
    paint_sprite(painter, _render_key, name, (1.2, 0.5), centre)


def _render_key(painter: QPainter, name: str) -> None:
    cap = rect_around(QPointF(0, -0.02), min(max(0.32, text_width(name, 0.2) + 0.16), 1.05), 0.3)
    draw_plate(painter, cap.adjusted(-0.03, -0.01, 0.03, 0.07), 0.06, "#9aa0ab", pen(OUTLINE, 0.02))
    draw_plate(painter, cap, 0.05, "#f7f8fa")
    draw_fitted_text(painter, cap.center(), name, 0.2, "#22283a", 0.95)
