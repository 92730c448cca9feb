"""A picture kept in squares, so that panning and painting redraw only what is new."""

import math
from collections.abc import Callable
from functools import reduce

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from model.duel.hexes import Floats
from play.strokes import edges

_SIDE = 64  # pixels
_MOST_MENDED = 1000  # fields; with more it is quicker to begin again
_MOST_SCREENS = 3
_MOST_ACROSS = 4  # squares at a go: Qt takes more than twice as long for a path twice as wide

Square = tuple[int, int]


class Tiles:
    def __init__(self, draw: Callable[[QPainter, float, QRectF], None]) -> None:
        """`draw` must cover all that it is asked for."""
        self._draw = draw
        self._kept: dict[Square, QImage] = {}
        self._spoilt: dict[Square, QRect] = {}  # the part of a kept square that is out of date
        self._zoom = self._density = 0.0

    def forget(self) -> None:
        self._kept.clear()
        self._spoilt.clear()

    def forget_near(self, points: Floats, reach: float) -> None:
        if not self._kept:
            return
        scale, kept = self._zoom * self._density, np.array(list(self._kept))
        boxes = np.floor(np.hstack([points - reach, points + reach]) * scale).astype(int)
        low, high = kept.min(axis=0) * _SIDE, (kept.max(axis=0) + 1) * _SIDE
        boxes = boxes[((boxes[:, 2:] >= low) & (boxes[:, :2] < high)).all(axis=1)]
        if len(boxes) > _MOST_MENDED:
            self.forget()
            return
        for box in boxes.tolist():
            spoilt = QRect(QPoint(*box[:2]), QPoint(*box[2:]))
            for square in _squares(*(edge // _SIDE for edge in box)):
                if square in self._kept:
                    self._spoilt[square] = self._spoilt.get(square, QRect()) | spoilt

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        world, density = painter.worldTransform(), painter.device().devicePixelRatioF()
        if (world.m11(), density) != (self._zoom, self._density):
            self._zoom, self._density = world.m11(), density
            self.forget()
        scale = self._zoom * density / _SIDE
        wanted = _squares(*(math.floor(edge * scale) for edge in edges(exposed)))
        if len(self._kept) > _MOST_SCREENS * len(wanted) + 100:
            self._kept = {each: self._kept[each] for each in wanted if each in self._kept}
            self._spoilt = {each: part for each, part in self._spoilt.items() if each in self._kept}
        for group in _groups([each for each in wanted if each in self._spoilt]):
            self._render(group, reduce(QRect.united, map(self._spoilt.pop, group)))
        for group in _groups([each for each in wanted if each not in self._kept]):
            self._render(group, _pixels(group[0]) | _pixels(group[-1]))
        x, y = round(world.dx() * density), round(world.dy() * density)
        painter.setWorldTransform(QTransform())
        for i, j in wanted:
            painter.drawImage(QPointF(x + i * _SIDE, y + j * _SIDE) / density, self._kept[i, j])
        painter.setWorldTransform(world)

    def _render(self, squares: list[Square], part: QRect) -> None:
        scale = self._zoom * self._density
        image = QImage(part.size(), QImage.Format.Format_RGB32)
        image.fill(0)  # rounding may leave a trace of the last column unpainted
        area = QRectF(QPointF(part.topLeft()) / scale, part.size().toSizeF() / scale)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-part.topLeft())
            painter.scale(scale, scale)
            self._draw(painter, self._zoom, area)
        for square in squares:
            place = _pixels(square).translated(-part.topLeft())
            if square in self._kept:
                self._kept[square].setDevicePixelRatio(1)
                with QPainter(self._kept[square]) as painter:
                    painter.drawImage(-place.topLeft(), image)
            else:
                self._kept[square] = image.copy(place)
            self._kept[square].setDevicePixelRatio(self._density)


def _pixels(square: Square) -> QRect:
    return QRect(square[0] * _SIDE, square[1] * _SIDE, _SIDE, _SIDE)


def _squares(left: int, top: int, right: int, bottom: int) -> list[Square]:
    return [(i, j) for i in range(left, right + 1) for j in range(top, bottom + 1)]


def _groups(squares: list[Square]) -> list[list[Square]]:
    """As few rectangles as come easily, since each has a cost of its own."""
    left, groups = set(squares), []
    for i, j in squares:
        if (i, j) in left:
            right, bottom = i, j
            while (i, bottom + 1) in left:
                bottom += 1
            while right - i + 1 < _MOST_ACROSS and left.issuperset(
                _squares(right + 1, j, right + 1, bottom)
            ):
                right += 1
            groups.append(_squares(i, j, right, bottom))
            left.difference_update(groups[-1])
    return groups
