"""Drawing the indicators of how a game stands: the scale, the scrolls and the piRat (G8 to G10)."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from model.games.gilthead.scoring import RATINGS
from model.games.gilthead.state import ShopState
from play.games.gilthead import text
from play.games.gilthead.drawing import BLUEPRINT_RECT, slot_centre
from play.graphics.drawing import draw_text, pen
from play.ui.icons import svg_renderer
from play.ui.theme import with_alpha

SCALE_RECT = QRectF(-7.6, BLUEPRINT_RECT.top(), 4, 4.3)
_SCROLLS_TOP_LEFT, _RAT_HOLE = QPointF(3.75, BLUEPRINT_RECT.top() + 0.15), QPointF(5.6, -0.55)
_RATING_COLOURS = dict(
    zip(RATINGS, ("#4a4038", "#7d7058", "#a8966c", "#d2bd82", "#f2dc9a", "#fffbe0"), strict=True)
)
_RAID_TICKS = 30  # for the piRat's run to a block and back
CREAM = "#fff3dd"


def paint_scale(painter: QPainter, shop: ShopState, strength: float) -> None:
    """Paint the scale that weighs the table's strength against its pass and par (G9).

    `strength` trails the real strength, so that the beam swings.
    """
    blueprint, placed = shop.blueprint, len(shop.placed)
    heading_for = (
        shop.strength * blueprint.block_count / placed if placed else blueprint.pass_strength
    )
    # Both of these are 0 below pass, 1 from pass on, and 2 from par on.
    pace = (heading_for >= blueprint.pass_strength) + (heading_for >= blueprint.par_strength)
    reached = (shop.strength >= blueprint.pass_strength) + (shop.strength >= blueprint.par_strength)
    painter.setPen(pen("#1d130a", 0.04))
    painter.setBrush(QColor(("#6e4a48", "#8d8468", "#b9c9c4")[pace]))
    painter.drawRoundedRect(SCALE_RECT, 0.15, 0.15)
    pivot, ground = SCALE_RECT.center() + QPointF(0, 0.1), SCALE_RECT.adjusted(0, 3.2, 0, 0)
    painter.setBrush(QColor("#2f8a45" if reached == 2 else "#3b2f26"))
    painter.drawRoundedRect(ground, 0.15, 0.15)
    painter.setBrush(QColor("#ffcf3f" if reached == 2 else "#5d6472"))
    painter.drawPolygon([pivot, pivot + QPointF(0.45, 0.95), pivot + QPointF(-0.45, 0.95)])
    painter.save()
    painter.translate(pivot)
    painter.rotate(22 * (min(max(strength / blueprint.par_strength, 0), 1.25) - 1))
    painter.setBrush(QColor(("#4a2a20", "#e0902f", "#fff0a8")[reached]))
    painter.drawRoundedRect(QRectF(-1.8, -0.16, 3.6, 0.16), 0.06, 0.06)
    painter.setPen(pen("#7d8696", 0.015))
    painter.setBrush(QColor("#1a1d26"))
    for x, y in ((-1.55, 0), (-1.11, 0), (-0.67, 0), (-1.33, 1), (-0.89, 1)):
        painter.drawEllipse(QPointF(x, -0.38 - 0.38 * y), 0.22, 0.22)
    for ball in range(min(48, round(30 * strength / blueprint.par_strength))):
        row, place = divmod(ball, 6)
        painter.drawEllipse(
            QPointF(0.62 + 0.2 * place + 0.1 * (row % 2), -0.26 - 0.175 * row), 0.1, 0.1
        )
    painter.restore()
    painter.setBrush(Qt.BrushStyle.NoBrush)
    state = f"{text.STRENGTH_NAMES[reached]}: {shop.strength}"
    draw_text(painter, ground.center() - QPointF(0, 0.24), state, 0.36, QColor(CREAM))
    needs = text.pass_and_par(blueprint)
    draw_text(painter, ground.center() + QPointF(0, 0.24), needs, 0.26, with_alpha(CREAM, 0.85))


def paint_scrolls(painter: QPainter, shop: ShopState, announced: int) -> None:
    """Paint a scroll for each table. The first `announced` of them show their rating and score."""
    count = len(shop.level.blueprints)
    step = min(0.8, 4.1 / count)
    for number in range(count):
        roll = QRectF(
            _SCROLLS_TOP_LEFT.x() + 0.15, _SCROLLS_TOP_LEFT.y() + number * step, 3.4, step * 0.8
        )
        verdict = shop.verdicts[number] if number < announced else None
        painter.setPen(
            pen(
                "#1d130a"
                if verdict
                else with_alpha(CREAM, 1 if number == shop.blueprint_index else 0.35),
                0.03,
            )
        )
        painter.setBrush(
            QColor(_RATING_COLOURS[verdict.rating]) if verdict else with_alpha(CREAM, 0.04)
        )
        painter.drawRect(roll)
        for x in (roll.left() - 0.12, roll.right() - 0.12):
            painter.drawRoundedRect(
                QRectF(x, roll.top() - 0.04, 0.24, roll.height() + 0.08), 0.1, 0.1
            )
        bright = verdict and verdict.rating not in RATINGS[:2]
        draw_text(
            painter,
            roll.center(),
            text.scroll_caption(number, verdict),
            min(0.28, step * 0.6),
            QColor("#2a1a08" if bright else CREAM),
        )
    painter.setBrush(Qt.BrushStyle.NoBrush)


def paint_rat(painter: QPainter, shop: ShopState, tick: float, reduce_motion: bool) -> None:
    """Paint the piRat hiding in its hole, warning or gnawing. `tick` may have a fraction."""
    painter.setPen(pen("#1d130a", 0.05))
    painter.setBrush(QColor("#0b0705"))
    painter.drawChord(QRectF(_RAT_HOLE.x() - 0.75, _RAT_HOLE.y() - 0.5, 1.5, 2.6), 0, 180 * 16)
    at, size, cry = _RAT_HOLE + QPointF(0, 0.15), 0.0, ""
    if shop.gnawed and tick - shop.gnawed[0] < _RAID_TICKS:
        away = 1 if reduce_motion else min(1, 2 - 2 * (tick - shop.gnawed[0]) / _RAID_TICKS)
        at += (slot_centre(*shop.gnawed[1:]) + QPointF(0.75, 0) - at) * away
        size, cry = 1.5, text.RAT_GNAWING
    elif shop.rat_warnings:
        size, cry = (1.2, 1.9)[shop.rat_warnings - 1], text.RAT_WARNINGS[shop.rat_warnings - 1]
        at += QPointF(
            0 if reduce_motion else 0.04 * math.sin(tick * shop.rat_warnings / 1.5),
            -0.2 * shop.rat_warnings,
        )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#ffd23f"))
    for side in (-0.16, 0.16) if not size else ():
        painter.drawEllipse(at + QPointF(side, 0.1), 0.06, 0.04)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if size:
        svg_renderer("pieces/rat.svg").render(
            painter, QRectF(at.x() - size / 2, at.y() - size / 2, size, size)
        )
        draw_text(painter, at - QPointF(0, size / 2 + 0.15), cry, 0.32, QColor("#ffd23f"))
