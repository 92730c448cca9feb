"""The piRat, which creeps from its hole into the blueprint while the player is idle (G8)."""

import math
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from model.games.gilthead.state import ShopState, rat_ticks
from play.games.gilthead import text
from play.games.gilthead.drawing import BLUEPRINT_RECT, OUTLINE, slot_centre
from play.games.gilthead.workshop import RAT_HOLE
from play.graphics.caching import paint_sprite
from play.graphics.drawing import draw_plate, draw_text, pen, rect_around, text_width
from play.ui.icons import svg_renderer

_SIZE = (2.4, 1.31)
_HIDDEN = RAT_HOLE + QPointF(0.5, -0.6)  # places of its middle, from here on
_PEEKING = RAT_HOLE + QPointF(-0.75, -0.6)
_AT_BLUEPRINT = QPointF(BLUEPRINT_RECT.right() + 1.1, _HIDDEN.y())
_IN_BLUEPRINT = QPointF(1.2, _HIDDEN.y())
_LEAP_TICKS, _GNAW_TICKS, _FLIGHT_TICKS = 4, 20, 12


class RatPose(NamedTuple):
    centre: QPointF
    cry: str = ""
    is_fleeing: bool = False


def _between(start: QPointF, end: QPointF, share: float) -> QPointF:
    return start + (end - start) * min(max(share, 0), 1)


def rat_pose(shop: ShopState, tick: float, is_calm: bool) -> RatPose | None:
    """Return where the piRat is, or None while it hides. With `is_calm` it does not creep."""
    if shop.gnawed and (since := tick - shop.gnawed[0]) < _GNAW_TICKS + _FLIGHT_TICKS:
        at_block = slot_centre(*shop.gnawed[1:]) + QPointF(1.15, -0.1)
        if since < _GNAW_TICKS or is_calm:
            leap = 1 if is_calm else since / _LEAP_TICKS
            return RatPose(_between(_IN_BLUEPRINT, at_block, leap), text.RAT_GNAWING)
        return flight_from(at_block, since - _GNAW_TICKS)
    if not (warnings := shop.rat_warnings):
        return None
    idle, (first, second, gnaw) = tick - shop.idle_since, rat_ticks(shop.level)
    cry = text.RAT_WARNINGS[warnings - 1]
    if is_calm:
        return RatPose((_PEEKING, _AT_BLUEPRINT)[warnings - 1], cry)
    if warnings == 2:
        return RatPose(
            _between(_AT_BLUEPRINT, _IN_BLUEPRINT, (idle - second) / (gnaw - second)), cry
        )
    share = (idle - first) / (second - first)
    start = _between(_HIDDEN, _PEEKING, 8 * share)
    return RatPose(_between(start, _AT_BLUEPRINT, (share - 0.3) / 0.7), cry)


def flight_from(start: QPointF, ticks: float) -> RatPose | None:
    """Return where the piRat is so long after it began to run home, or None once it is there."""
    if not 0 <= ticks < _FLIGHT_TICKS:
        return None
    return RatPose(_between(start, _HIDDEN + QPointF(0.8, 0), ticks / _FLIGHT_TICKS), "", True)


def paint_rat(painter: QPainter, pose: RatPose | None, tick: float) -> None:
    """Paint the piRat, or its blinking eyes in the hole. A `tick` of 0 keeps it still."""
    if pose is None:
        for side in (-0.15, 0.15) if tick % 70 < 67 else ():
            draw_plate(
                painter, rect_around(RAT_HOLE + QPointF(side, -0.4), 0.14, 0.1), 0.05, "#ffe66b"
            )
        return
    is_gnawing = pose.cry == text.RAT_GNAWING
    painter.save()
    painter.setClipRect(QRectF(-10, -10, 10 + RAT_HOLE.x() + 0.45, 20))  # the rest is in the wall
    painter.translate(pose.centre - QPointF(0, 0.05 * abs(math.sin(0.6 * tick))))
    painter.rotate((6 if is_gnawing else 2) * math.sin(2 * tick if is_gnawing else 0.6 * tick))
    painter.scale(-1 if pose.is_fleeing else 1, 1)
    paint_sprite(painter, _render_rat, None, _SIZE, QPointF())
    painter.restore()
    for chip in range(7 if is_gnawing else 0):
        flown = (tick / 9 + chip / 7) % 1
        at = QPointF(-1.1 + 0.9 * flown * math.cos(2.4 * chip), 1.6 * flown * (flown - 0.5))
        draw_plate(painter, rect_around(pose.centre + at, 0.11, 0.06), 0.02, "#fbe3b0")
    if pose.cry:
        bubble = rect_around(
            pose.centre + QPointF(-0.2, -0.95), text_width(pose.cry, 0.28) + 0.4, 0.48
        )
        draw_plate(painter, bubble, 0.22, "#fffaf0", pen(OUTLINE, 0.025))
        draw_text(painter, bubble.center(), pose.cry, 0.28, QColor("#8f1d14"))


def _render_rat(painter: QPainter, _: None) -> None:
    svg_renderer("workshop/rat.svg").render(painter, rect_around(QPointF(), *_SIZE))
