"""Caches a picture in square tiles, so that panning and editing redraw only what is new."""

import math
from collections.abc import Callable
from functools import reduce

import numpy as np
from PySide6.QtCore import QPoint, QPointF, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QTransform

from model.games.duel.hexes import Floats
from play.graphics.array_paths import rect_edges

_TILE_SIZE = 64  # pixels
_MAX_DIRTY_FIELDS = 1000  # with more changed fields, it is quicker to redraw everything
_MAX_SCREENS = 3  # tiles out of view are dropped once the cache is about this many screens large
_MAX_GROUP_WIDTH = 4  # in tiles: Qt takes more than twice as long for a path twice as wide

TileKey = tuple[int, int]


class TileCache:
    """The tiles of a picture at one zoom. Each is drawn when it first comes into view."""

    def __init__(self, draw: Callable[[QPainter, float, QRectF], None]) -> None:
        """`draw(painter, zoom, area)` must paint every pixel of the area that it is given."""
        self._draw = draw
        self._images: dict[TileKey, QImage] = {}
        self._dirty: dict[TileKey, QRect] = {}  # the part of a cached tile that is out of date
        self._zoom = self._pixel_ratio = 0.0

    def clear(self) -> None:
        self._images.clear()
        self._dirty.clear()

    def invalidate_near(self, points: Floats, reach: float) -> None:
        """Mark the pixels within `reach` of these scene points as out of date."""
        if not self._images:
            return
        scale, cached = self._zoom * self._pixel_ratio, np.array(list(self._images))
        boxes = np.floor(np.hstack([points - reach, points + reach]) * scale).astype(int)
        low, high = cached.min(axis=0) * _TILE_SIZE, (cached.max(axis=0) + 1) * _TILE_SIZE
        boxes = boxes[((boxes[:, 2:] >= low) & (boxes[:, :2] < high)).all(axis=1)]
        if len(boxes) > _MAX_DIRTY_FIELDS:
            self.clear()
            return
        for box in boxes.tolist():
            dirty = QRect(QPoint(*box[:2]), QPoint(*box[2:]))
            for tile in _tiles_between(*(edge // _TILE_SIZE for edge in box)):
                if tile in self._images:
                    self._dirty[tile] = self._dirty.get(tile, QRect()) | dirty

    def paint(self, painter: QPainter, exposed: QRectF) -> None:
        """Paint the exposed area, first drawing any tiles that are missing or out of date."""
        world, pixel_ratio = painter.worldTransform(), painter.device().devicePixelRatioF()
        if (world.m11(), pixel_ratio) != (self._zoom, self._pixel_ratio):
            self._zoom, self._pixel_ratio = world.m11(), pixel_ratio
            self.clear()
        scale = self._zoom * pixel_ratio / _TILE_SIZE
        wanted = _tiles_between(*(math.floor(edge * scale) for edge in rect_edges(exposed)))
        if len(self._images) > _MAX_SCREENS * len(wanted) + 100:
            self._images = {each: self._images[each] for each in wanted if each in self._images}
            self._dirty = {each: part for each, part in self._dirty.items() if each in self._images}
        for group in _group_tiles([each for each in wanted if each in self._dirty]):
            self._render(group, reduce(QRect.united, map(self._dirty.pop, group)))
        for group in _group_tiles([each for each in wanted if each not in self._images]):
            self._render(group, _tile_rect(group[0]) | _tile_rect(group[-1]))
        x, y = round(world.dx() * pixel_ratio), round(world.dy() * pixel_ratio)
        painter.setWorldTransform(QTransform())
        for i, j in wanted:
            painter.drawImage(
                QPointF(x + i * _TILE_SIZE, y + j * _TILE_SIZE) / pixel_ratio, self._images[i, j]
            )
        painter.setWorldTransform(world)

    def _render(self, tiles: list[TileKey], part: QRect) -> None:
        scale = self._zoom * self._pixel_ratio
        image = QImage(part.size(), QImage.Format.Format_RGB32)
        image.fill(0)  # rounding may leave a trace of the last column unpainted
        area = QRectF(QPointF(part.topLeft()) / scale, part.size().toSizeF() / scale)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-part.topLeft())
            painter.scale(scale, scale)
            self._draw(painter, self._zoom, area)
        for tile in tiles:
            tile_area = _tile_rect(tile).translated(-part.topLeft())
            if tile in self._images:
                self._images[tile].setDevicePixelRatio(1)
                with QPainter(self._images[tile]) as painter:
                    painter.drawImage(-tile_area.topLeft(), image)
            else:
                self._images[tile] = image.copy(tile_area)
            self._images[tile].setDevicePixelRatio(self._pixel_ratio)


def _tile_rect(tile: TileKey) -> QRect:
    return QRect(tile[0] * _TILE_SIZE, tile[1] * _TILE_SIZE, _TILE_SIZE, _TILE_SIZE)


def _tiles_between(left: int, top: int, right: int, bottom: int) -> list[TileKey]:
    return [(i, j) for i in range(left, right + 1) for j in range(top, bottom + 1)]


def _group_tiles(tiles: list[TileKey]) -> list[list[TileKey]]:
    """Group tiles into a few rectangles, since each call to draw has a cost of its own."""
    remaining, groups = set(tiles), []
    for i, j in tiles:
        if (i, j) in remaining:
            right, bottom = i, j
            while (i, bottom + 1) in remaining:
                bottom += 1
            while right - i + 1 < _MAX_GROUP_WIDTH and remaining.issuperset(
                _tiles_between(right + 1, j, right + 1, bottom)
            ):
                right += 1
            groups.append(_tiles_between(i, j, right, bottom))
            remaining.difference_update(groups[-1])
    return groups
