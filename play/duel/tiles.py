"""Caches a picture in square tiles, so that panning and editing redraw only what is new."""

import math
from collections.abc import Callable
from functools import reduce

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from model.duel.hexes import Floats
from play.strokes import edges

_SIDE = 64  # pixels
_MOST_MENDED = 1000  # with more changed fields, it is quicker to redraw everything
_MOST_SCREENS = 3  # tiles out of view are dropped once the cache is about this many screens large
_MOST_ACROSS = 4  # in tiles: Qt takes more than twice as long for a path twice as wide

Square = tuple[int, int]


class Tiles:
    """The tiles of a picture at one zoom. Each is drawn when it first comes into view."""

    def __init__(self, draw: Callable[[QPainter, float, QRectF], None]) -> None:
        """`draw(painter, zoom, area)` must paint every pixel of the area that it is given."""
        self._draw = draw
        self._kept: dict[Square, QImage] = {}
        self._spoilt: dict[Square, QRect] = {}  # the part of a cached tile that is out of date
        self._zoom = self._density = 0.0

    def forget(self) -> None:
        self._kept.clear()
        self._spoilt.clear()

    def forget_near(self, points: Floats, reach: float) -> None:
        """Mark the pixels within `reach` of these scene points as out of date."""
        if not self._kept:
            return
        scale, cached = self._zoom * self._density, np.array(list(self._kept))
        boxes = np.floor(np.hstack([points - reach, points + reach]) * scale).astype(int)
        low, high = cached.min(axis=0) * _SIDE, (cached.max(axis=0) + 1) * _SIDE
        boxes = boxes[((boxes[:, 2:] >= low) & (boxes[:, :2] < high)).all(axis=1)]
        if len(boxes) > _MOST_MENDED:
            self.forget()
            return
        for box in boxes.tolist():
            dirty = QRect(QPoint(*box[:2]), QPoint(*box[2:]))
            for tile in _squares(*(edge // _SIDE for edge in box)):
                if tile in self._kept:
                    self._spoilt[tile] = self._spoilt.get(tile, QRect()) | dirty

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        """Paint the exposed area, first drawing any tiles that are missing or out of date."""
        world, pixel_ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
        if (world.m11(), pixel_ratio) != (self._zoom, self._density):
            self._zoom, self._density = world.m11(), pixel_ratio
            self.forget()
        scale = self._zoom * pixel_ratio / _SIDE
        wanted = _squares(*(math.floor(edge * scale) for edge in edges(exposed)))
        if len(self._kept) > _MOST_SCREENS * len(wanted) + 100:
            self._kept = {each: self._kept[each] for each in wanted if each in self._kept}
            self._spoilt = {each: part for each, part in self._spoilt.items() if each in self._kept}
        for group in _groups([each for each in wanted if each in self._spoilt]):
            self._render(group, reduce(QRect.united, map(self._spoilt.pop, group)))
        for group in _groups([each for each in wanted if each not in self._kept]):
            self._render(group, _pixels(group[0]) | _pixels(group[-1]))
        x, y = round(world.dx() * pixel_ratio), round(world.dy() * pixel_ratio)
        painter.setWorldTransform(QTransform())
        for i, j in wanted:
            painter.drawImage(QPointF(x + i * _SIDE, y + j * _SIDE) / pixel_ratio, self._kept[i, j])
        painter.setWorldTransform(world)

    def _render(self, tiles: list[Square], part: QRect) -> None:
        scale = self._zoom * self._density
        image = QImage(part.size(), QImage.Format.Format_RGB32)
        image.fill(0)  # rounding may leave a trace of the last column unpainted
        area = QRectF(QPointF(part.topLeft()) / scale, part.size().toSizeF() / scale)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-part.topLeft())
            painter.scale(scale, scale)
            self._draw(painter, self._zoom, area)
        for tile in tiles:
            tile_area = _pixels(tile).translated(-part.topLeft())
            if tile in self._kept:
                self._kept[tile].setDevicePixelRatio(1)
                with QPainter(self._kept[tile]) as painter:
                    painter.drawImage(-tile_area.topLeft(), image)
            else:
                self._kept[tile] = image.copy(tile_area)
            self._kept[tile].setDevicePixelRatio(self._density)


def _pixels(tile: Square) -> QRect:
    return QRect(tile[0] * _SIDE, tile[1] * _SIDE, _SIDE, _SIDE)


def _squares(left: int, top: int, right: int, bottom: int) -> list[Square]:
    return [(i, j) for i in range(left, right + 1) for j in range(top, bottom + 1)]


def _groups(tiles: list[Square]) -> list[list[Square]]:
    """Group tiles into a few rectangles, since each call to draw has a cost of its own."""
    remaining, groups = set(tiles), []
    for i, j in tiles:
        if (i, j) in remaining:
            right, bottom = i, j
            while (i, bottom + 1) in remaining:
                bottom += 1
            while right - i + 1 < _MOST_ACROSS and remaining.issuperset(
                _squares(right + 1, j, right + 1, bottom)
            ):
                right += 1
            groups.append(_squares(i, j, right, bottom))
            remaining.difference_update(groups[-1])
    return groups
