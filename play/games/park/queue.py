"""The queue outside a gate, which winds to and fro between ropes."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from model.games.park.level import ParkLevel
from model.games.park.state import ParkState
from model.geometry.polygons import Position
from model.geometry.splines import distances_along, interpolate
from play.games.park import sprites
from play.games.park.node_painting import outward_direction
from play.games.park.signs import paint_sign
from play.graphics.array_paths import Floats, path_through
from play.graphics.drawing import hairline_pen

_MAX_GATES = 8
_GAP = 1.45  # metres from one person to the next
_SHUFFLE_TICKS = 9  # that the queue takes to move up one place
# In metres out from the gate, and along the fence.
_LINE = np.array(
    [
        (2, 0),
        (2.6, 0.7),
        (2.6, 14),
        (3.6, 15),
        (4.6, 14),
        (4.6, 0.7),
        (5.6, -0.3),
        (6.6, 0.7),
        (6.6, 14),
    ]
)
_ROPES = np.array([[(3.6, -0.8), (3.6, 13.6)], [(5.6, 1.1), (5.6, 15.6)]])
_ALONG = distances_along(_LINE)
_MOST_SHOWN = int(_ALONG[-1] / _GAP)


def _axes(level: ParkLevel, land: QRectF, gate: Position) -> Floats:
    """Return the directions out from a gate, and along the fence away from any exit beside it."""
    out = outward_direction(land, gate)
    along = np.array([out.y(), out.x()])
    exit_ = min(level.exits[:_MAX_GATES], key=lambda at: math.dist(at, gate), default=None)
    if exit_ and math.dist(exit_, gate) < 16:
        wanted = np.subtract(gate, exit_)
    else:
        wanted = np.subtract((land.center().x(), land.center().y()), gate)
    return np.array([(out.x(), out.y()), along if along @ wanted >= 0 else -along])


def queue_area(level: ParkLevel, land: QRectF, gate: Position) -> QRectF:
    """Return the room that a gate's queue needs."""
    first, second = (gate + np.array([(0, -1), (7.6, 20)]) @ _axes(level, land, gate)).tolist()
    return QRectF(QPointF(*first), QPointF(*second)).normalized()


def paint_queues(painter: QPainter, run: ParkState, land: QRectF, tick: float, zoom: float) -> None:
    queueing, gates = run.totals.queueing, run.entrances[:_MAX_GATES]
    newest = run.visitors.get(run.totals.admitted - 1)
    lag = max(0.0, 1 - (tick - newest.admitted) / _SHUFFLE_TICKS) if newest else 0.0
    for index, number in enumerate(gates[:queueing]):
        count, gate = len(range(index, queueing, len(gates))), run.nodes[number].at
        axes, places = _axes(run.level, land, gate), np.arange(min(count, _MOST_SHOWN))
        people = places + run.totals.admitted  # each keeps their shirt as they move up
        along = (places + lag) * _GAP
        here, ahead = (interpolate(along - by, _ALONG, _LINE) for by in (0, 0.5))
        ahead[along < 0.5] = 0, 0
        dx, dy = ((ahead - here) @ axes).T
        here[:, 0] += 0.16 * np.sin(people * 2.4)  # nobody stands exactly in line
        painter.setPen(hairline_pen(painter, "#a8503c"))
        painter.drawPath(path_through([gate + _ROPES[: (len(places) + 7) // 11] @ axes]))
        headings = np.arctan2(dy, dx) + 0.35 * np.sin(people * 1.7)
        strides = (people + int(tick / 1.6)) * (lag > 0)
        sprites.draw_people(painter, gate + here @ axes, people, headings, strides)
        if count > _MOST_SHOWN:
            sign = QPointF(*(gate + np.array([6.6, 17.2]) @ axes))
            paint_sign(painter, sign, f"+{count - _MOST_SHOWN:,}", max(0.9, 11 / zoom))
