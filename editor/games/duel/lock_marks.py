"""Hatches the fields that are locked."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath

from model.games.duel.level import DuelLevel
from model.games.duel.locks import locked_mask
from play.games.duel.colours import PALE
from play.games.duel.shapes import outline_path
from play.graphics.drawing import hairline_pen
from play.ui.theme import with_alpha


def draw_locks(painter: QPainter, level: DuelLevel) -> None:
    if level.locked:
        colour = with_alpha(PALE, 0.45)
        painter.setPen(hairline_pen(painter, colour))
        painter.setBrush(QBrush(colour, Qt.BrushStyle.BDiagPattern))
        painter.drawPath(_outline(level))
        painter.setBrush(Qt.BrushStyle.NoBrush)


@lru_cache(maxsize=1)
def _outline(level: DuelLevel) -> QPainterPath:
    return outline_path(level.grid.box, locked_mask(level), level.top)
