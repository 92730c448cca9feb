"""Floor, rocks and lights: one item for the whole map, which draws only what is in view."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from model.games.duel.grid import Codes
from model.games.duel.hexes import ROW_HEIGHT, AxialBox, Fields, Top, centres
from model.games.duel.state import FLOOR, ROCK, VISIBLE_LIGHT
from play.games.duel.colours import GOLD, LEVEL_COLOURS, NIGHT, GroundColours
from play.games.duel.pieces import paint_lights
from play.games.duel.shapes import MIN_DETAIL_ZOOM, corners, fields_in, hexagons_path, rock_tops
from play.games.duel.tile_cache import TileCache
from play.graphics.array_paths import path_through, rect_edges
from play.graphics.drawing import Layer
from play.graphics.scene import LevelScene

DOT = 4  # a drawing flag, used with a chart's: the field is unknown or off the map
DRAWN_FLAGS = FLOOR | ROCK | VISIBLE_LIGHT
_TINT_UNIT = 16  # the upper four bits of a field's byte are the number of its tint
_MIN_HEXAGON_ZOOM = 14  # in pixels per field; below it, fields are drawn as bricks
_DRAW_RADIUS = 0.8  # nothing that is drawn for a field reaches further from its centre


class GroundLayer(Layer):
    """Draws the floor, rocks and lights, from one byte of flags for each field."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 0)
        self.top: Top = "pointy"
        self.colours = LEVEL_COLOURS
        self.tile_cache: TileCache | None = None  # only a scene that is on screen has a cache
        self._box = AxialBox(0, 0, 0, 0)
        self._field_bytes = np.zeros(AxialBox(0, 0, 0, 0).shape, np.uint8)
        self._tints: Sequence[QColor] = ()
        self._shows_gaps = True

    def set_fields(
        self,
        box: AxialBox,
        flags: Codes,
        top: Top,
        palette: GroundColours,
        tinted: Codes | None = None,
        tints: Sequence[QColor] = (),
    ) -> None:
        """Set what is drawn, and invalidate only the cached parts that change.

        `tinted` gives each field of the floor one of up to 15 `tints`, counting from 1.
        """
        new = flags if tinted is None else flags | tinted * np.uint8(_TINT_UNIT)
        new = new.reshape(box.shape)
        restyled = (top, palette, tints) != (self.top, self.colours, self._tints)
        if self.tile_cache and (restyled or new[0, 0] != self._field_bytes[0, 0]):
            self.tile_cache.clear()
        elif self.tile_cache:
            self.tile_cache.invalidate_near(
                centres(self._changed_fields(box, new), top), _DRAW_RADIUS
            )
        self._box, self._field_bytes, self._tints = box, new, tints
        self.top, self.colours = top, palette
        self.update()

    def show_gaps(self, shown: bool) -> None:
        """Show or hide the grid: the gaps between fields, and the dots on empty ones."""
        if shown != self._shows_gaps and self.tile_cache:
            self.tile_cache.clear()
        self._shows_gaps = shown
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if self.tile_cache:
            self.tile_cache.paint(painter, exposed)
        else:
            self.draw_uncached(painter, zoom, exposed)

    def draw_uncached(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.fillRect(exposed, QColor(NIGHT))
        if zoom < _MIN_HEXAGON_ZOOM:
            self._draw_bricks(painter, zoom, exposed)
            return
        fields = fields_in(exposed, self.top, _DRAW_RADIUS)
        found, middles = self._box.values_at(self._field_bytes, fields), centres(fields, self.top)
        if self._shows_gaps and zoom >= MIN_DETAIL_ZOOM:
            dots = hexagons_path(middles[found & (DOT | DRAWN_FLAGS) == DOT], self.top, 0.1)
            painter.fillPath(dots, QColor(self.colours.dot))
        floor = found & FLOOR != 0
        size = 1 - max(0.045, 1 / zoom) if self._shows_gaps else 1 + 1 / zoom
        for number in set((found[floor] // _TINT_UNIT).tolist()):
            colour = self._tints[number - 1] if number else QColor(self.colours.floor)
            chosen = middles[floor & (found // _TINT_UNIT == number)]
            painter.fillPath(hexagons_path(chosen, self.top, size), colour)
        self._draw_rocks(painter, zoom, fields[found & ROCK != 0])
        paint_lights(painter, middles[found & VISIBLE_LIGHT != 0], zoom >= MIN_DETAIL_ZOOM)

    def _draw_rocks(self, painter: QPainter, zoom: float, rocks: Fields) -> None:
        if not len(rocks):
            return
        shaded, middling, bright, top = map(QColor, self.colours.rock)
        foot = centres(rocks, self.top)[:, None] + 0.95 * corners(self.top)
        head = rock_tops(rocks, self.top)
        painter.fillPath(path_through([foot]), middling)
        if zoom >= MIN_DETAIL_ZOOM:
            for sides, colour in (([0, 1, 2], shaded), ([3, 4, 5], bright)):
                faces = np.hstack([foot[:, sides], head[:, sides[::-1]]])
                painter.fillPath(path_through([faces]), colour)
        painter.fillPath(path_through([head]), top)

    def _draw_bricks(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        """Draw two pixels per field, each row shifted by one. From afar they pass for hexagons."""
        pointy = self.top == "pointy"
        turned = QTransform() if pointy else QTransform(0, 1, 1, 0, 0, 0)
        left, upper, right, lower = rect_edges(turned.mapRect(exposed))
        halves = np.arange(math.floor(2 * left) - 2, math.ceil(2 * right) + 2)
        rows = np.arange(math.floor(upper / ROW_HEIGHT) - 1, math.ceil(lower / ROW_HEIGHT) + 2)[
            :, None
        ]
        along = (halves - rows + 1) // 2
        pair = (along, np.broadcast_to(rows, along.shape))
        fields = np.stack(pair if pointy else pair[::-1], axis=-1)
        pixels = self._colour_lookup()[self._box.values_at(self._field_bytes, fields)]
        image = QImage(pixels.data, len(halves), len(rows), QImage.Format.Format_RGB32)
        painter.save()
        painter.setTransform(turned, combine=True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, zoom < 5)
        target = QRectF(
            halves[0] / 2, (rows[0, 0] - 0.5) * ROW_HEIGHT, len(halves) / 2, len(rows) * ROW_HEIGHT
        )
        painter.drawImage(target, image)
        painter.restore()

    def _colour_lookup(self) -> NDArray[np.uint32]:
        """Return the RGB colour for each of the 256 values of a field's byte."""
        values, colours = np.arange(256), np.full(256, QColor(NIGHT).rgb(), np.uint32)
        for number, tint in enumerate([QColor(self.colours.floor), *self._tints]):
            colours[(values & FLOOR != 0) & (values // _TINT_UNIT == number)] = tint.rgb()
        colours[values & ROCK != 0] = QColor(self.colours.rock[3]).rgb()
        colours[values & VISIBLE_LIGHT != 0] = QColor(GOLD).rgb()
        return colours

    def _changed_fields(self, box: AxialBox, new: Codes) -> Fields:
        old_box, old = self._box, self._field_bytes
        if box != old_box:
            both, fill = box.united(old_box), int(new[0, 0])
            box, old, new = both, old_box.copy_onto(old, both, fill), box.copy_onto(new, both, fill)
        return box.fields_where(old != new)
