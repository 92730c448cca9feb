"""Paints lights, players and shots."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QRadialGradient

from model.core.seats import Symbol
from model.games.duel.hexes import Floats
from play.games.duel.colours import GOLD, NIGHT, PALE, blend
from play.graphics.array_paths import path_through
from play.graphics.drawing import pen
from play.ui.icons import paint_symbol
from play.ui.theme import with_alpha

_ANGLES = np.arange(8) * np.pi / 4
_SPARK = np.column_stack([np.sin(_ANGLES), np.cos(_ANGLES)]) * np.tile([[0.27], [0.085]], (4, 1))


@cache
def _halo_brush(rgba: int) -> QBrush:
    gradient, colour = QRadialGradient(0, 0, 1), QColor.fromRgba(rgba)
    for at, share in ((0, 1), (0.25, 0.55), (0.55, 0.18), (1, 0)):
        gradient.setColorAt(at, with_alpha(colour, share * colour.alphaF()))
    return QBrush(gradient)


def paint_halo(painter: QPainter, centre: QPointF, radius: float, colour: QColor) -> None:
    """Paint a round glow that fades out towards `radius`."""
    painter.save()
    painter.translate(centre)
    painter.scale(radius, radius)
    painter.fillRect(-1, -1, 2, 2, _halo_brush(colour.rgba()))
    painter.restore()


def paint_lights(painter: QPainter, middles: Floats, halos: bool = True) -> None:
    """Paint a spark on each of these points. Without halos the sparks are larger."""
    if not len(middles):
        return
    for x, y in middles.tolist() if halos else ():
        paint_halo(painter, QPointF(x, y), 0.7, with_alpha(GOLD, 0.6))
    painter.fillPath(
        path_through([middles[:, None] + _SPARK * (1 if halos else 1.6)]), QColor(GOLD)
    )
    painter.fillPath(path_through([middles[:, None] + _SPARK * 0.55]), QColor("#fffbe8"))


def paint_player(
    painter: QPainter, centre: QPointF, colour: QColor, symbol: Symbol | None, radius: float = 0.3
) -> None:
    """Paint a player as a lantern, with the seat's symbol on its glass."""
    paint_halo(painter, centre, 3.2 * radius, with_alpha(colour, 0.9))
    painter.setPen(pen(colour, 0.2 * radius))
    painter.setBrush(blend(colour, PALE, 0.8))
    painter.drawEllipse(centre, radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if symbol:
        paint_symbol(painter, symbol, centre, 0.48 * radius, blend(colour, NIGHT, 0.55))


def paint_beam(painter: QPainter, start: QPointF, end: QPointF, colour: QColor) -> None:
    """Paint a shot as a glowing line."""
    for width, tone in (
        (0.3, with_alpha(colour, 0.18)),
        (0.13, with_alpha(colour, 0.7)),
        (0.045, PALE),
    ):
        painter.setPen(pen(tone, width))
        painter.drawLine(start, end)


def paint_crosshair(painter: QPainter, centre: QPointF, colour: QColor | str) -> None:
    painter.setPen(pen(colour, 0.04))
    painter.drawEllipse(centre, 0.22, 0.22)
    for direction in (QPointF(1, 0), QPointF(0, 1), QPointF(-1, 0), QPointF(0, -1)):
        painter.drawLine(centre + direction * 0.12, centre + direction * 0.36)


def paint_flag(painter: QPainter, foot: QPointF) -> None:
    """Paint the flag that marks where a walk leads."""
    peak = foot + QPointF(0, -0.55)
    painter.setPen(pen(PALE, 0.045))
    painter.setBrush(QColor(PALE))
    painter.drawLine(foot, peak)
    painter.drawPolygon([peak, peak + QPointF(0.3, 0.11), peak + QPointF(0, 0.22)])
    painter.setBrush(Qt.BrushStyle.NoBrush)


def paint_remembered_lights(painter: QPainter, middles: Floats) -> None:
    """Paint a hollow spark on each of these points."""
    outline = 1.15 * _SPARK[[*range(len(_SPARK)), 0]]
    painter.strokePath(path_through([middles[:, None] + outline]), pen(with_alpha(GOLD, 0.7), 0.03))
