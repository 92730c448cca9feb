"""A picture kept in squares, so that panning and painting redraw only what is new."""

import math
from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from model.duel.hexes import Floats
from play.strokes import edges

_SIDE = 96  # pixels
_MOST_SCREENS = 3

Square = tuple[int, int]


class Tiles:
    def __init__(self, draw: Callable[[QPainter, float, QRectF], None]) -> None:
        """`draw` must cover all that it is asked for."""
        self._draw = draw
        self._kept: dict[Square, QImage] = {}
        self._zoom = self._density = 0.0

    def forget(self) -> None:
        self._kept.clear()

    def forget_near(self, points: Floats, reach: float) -> None:
        scale = self._zoom * self._density / _SIDE
        boxes = np.floor(np.hstack([points - reach, points + reach]) * scale).astype(int)
        if len(boxes) > 5000:
            self.forget()
            return
        for left, top, right, bottom in set(map(tuple, boxes.tolist())):
            for square in _squares(left, top, right, bottom):
                self._kept.pop(square, None)

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        world, density = painter.worldTransform(), painter.device().devicePixelRatioF()
        if (world.m11(), density) != (self._zoom, self._density):
            self._zoom, self._density = world.m11(), density
            self.forget()
        scale = self._zoom * density / _SIDE
        wanted = _squares(*(math.floor(edge * scale) for edge in edges(exposed)))
        if len(self._kept) > _MOST_SCREENS * len(wanted) + 100:
            self._kept = {each: self._kept[each] for each in wanted if each in self._kept}
        for group in _groups([each for each in wanted if each not in self._kept]):
            self._render(group)
        x, y = round(world.dx() * density), round(world.dy() * density)
        painter.setWorldTransform(QTransform())
        for i, j in wanted:
            painter.drawImage(QPointF(x + i * _SIDE, y + j * _SIDE) / density, self._kept[i, j])
        painter.setWorldTransform(world)

    def _render(self, group: QRect) -> None:
        scale = self._zoom * self._density
        image = QImage(group.size() * _SIDE, QImage.Format.Format_RGB32)
        area = QRectF(QPointF(group.topLeft()) * _SIDE / scale, image.size().toSizeF() / scale)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-group.topLeft() * _SIDE)
            painter.scale(scale, scale)
            self._draw(painter, self._zoom, area)
        for i, j in _squares(group.left(), group.top(), group.right(), group.bottom()):
            tile = image.copy((i - group.left()) * _SIDE, (j - group.top()) * _SIDE, _SIDE, _SIDE)
            tile.setDevicePixelRatio(self._density)
            self._kept[i, j] = tile


def _squares(left: int, top: int, right: int, bottom: int) -> list[Square]:
    return [(i, j) for i in range(left, right + 1) for j in range(top, bottom + 1)]


def _groups(squares: list[Square]) -> list[QRect]:
    """As few rectangles as come easily, since each has a cost of its own."""
    left, groups = set(squares), []
    for i, j in squares:
        if (i, j) in left:
            right, bottom = i, j
            while (i, bottom + 1) in left:
                bottom += 1
            while left.issuperset(_squares(right + 1, j, right + 1, bottom)):
                right += 1
            left.difference_update(_squares(i, j, right, bottom))
            groups.append(QRect(i, j, right - i + 1, bottom - j + 1))
    return groups
