"""Floor, rocks and lights: one item for the whole map, which draws only what is in view."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter, QTransform

from model.duel.grid import Codes
from model.duel.hexes import ROW, Box, Fields, Top, centres
from model.duel.state import FLOOR, LIGHT_SHOWS, ROCK
from play.duel.colours import DRAWN, GOLD, NIGHT, Palette
from play.duel.pieces import paint_lights
from play.duel.shapes import ROUGH_BELOW, corners, fields_in, hexagons, rock_tops
from play.duel.tiles import Tiles
from play.scene import LevelScene
from play.strokes import Layer, edges, path_through

DOT = 4  # a drawing flag, used with a chart's: the field is unknown or off the map
DRAWN_FLAGS = FLOOR | ROCK | LIGHT_SHOWS
_TINT = 16  # the upper four bits of a field's byte are the number of its tint
_PLAIN_BELOW = 14  # in pixels per field; below it, fields are drawn as bricks
_REACH = 0.8  # nothing that is drawn for a field reaches further from its centre


class Ground(Layer):
    """Draws the floor, rocks and lights, from one byte of flags for each field."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 0)
        self.top: Top = "pointy"
        self.palette = DRAWN
        self.tiles: Tiles | None = None  # only a scene that is on screen has a cache
        self._box, self._bytes = Box(0, 0, 0, 0), np.zeros(Box(0, 0, 0, 0).shape, np.uint8)
        self._tints: Sequence[QColor] = ()
        self._gaps = True

    def lay(
        self,
        box: Box,
        flags: Codes,
        top: Top,
        palette: Palette,
        tinted: Codes | None = None,
        tints: Sequence[QColor] = (),
    ) -> None:
        """Set what is drawn, and invalidate only the cached parts that change.

        `tinted` gives each field of the floor one of up to 15 `tints`, counting from 1.
        """
        new = flags if tinted is None else flags | tinted * np.uint8(_TINT)
        new = new.reshape(box.shape)
        restyled = (top, palette, tints) != (self.top, self.palette, self._tints)
        if self.tiles and (restyled or new[0, 0] != self._bytes[0, 0]):
            self.tiles.forget()
        elif self.tiles:
            self.tiles.forget_near(centres(self._differences(box, new), top), _REACH)
        self._box, self._bytes, self._tints = box, new, tints
        self.top, self.palette = top, palette
        self.update()

    def show_gaps(self, shown: bool) -> None:
        """Show or hide the grid: the gaps between fields, and the dots on empty ones."""
        if shown != self._gaps and self.tiles:
            self.tiles.forget()
        self._gaps = shown
        self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        if self.tiles:
            self.tiles.paint(painter, exposed)
        else:
            self.draw_anew(painter, zoom, exposed)

    def draw_anew(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        painter.fillRect(exposed, QColor(NIGHT))
        if zoom < _PLAIN_BELOW:
            self._draw_bricks(painter, zoom, exposed)
            return
        fields = fields_in(exposed, self.top, _REACH)
        found, middles = self._box.pick(self._bytes, fields), centres(fields, self.top)
        if self._gaps and zoom >= ROUGH_BELOW:
            dots = hexagons(middles[found & (DOT | DRAWN_FLAGS) == DOT], self.top, 0.1)
            painter.fillPath(dots, QColor(self.palette.dot))
        floor, size = found & FLOOR != 0, 1 - max(0.045, 1 / zoom) if self._gaps else 1 + 1 / zoom
        for number in set((found[floor] // _TINT).tolist()):
            colour = self._tints[number - 1] if number else QColor(self.palette.floor)
            chosen = middles[floor & (found // _TINT == number)]
            painter.fillPath(hexagons(chosen, self.top, size), colour)
        self._draw_rocks(painter, zoom, fields[found & ROCK != 0])
        paint_lights(painter, middles[found & LIGHT_SHOWS != 0], zoom >= ROUGH_BELOW)

    def _draw_rocks(self, painter: QPainter, zoom: float, rocks: Fields) -> None:
        if not len(rocks):
            return
        shaded, middling, bright, top = map(QColor, self.palette.rock)
        foot = centres(rocks, self.top)[:, None] + 0.95 * corners(self.top)
        head = rock_tops(rocks, self.top)
        painter.fillPath(path_through([foot]), middling)
        if zoom >= ROUGH_BELOW:
            for sides, colour in (([0, 1, 2], shaded), ([3, 4, 5], bright)):
                faces = np.hstack([foot[:, sides], head[:, sides[::-1]]])
                painter.fillPath(path_through([faces]), colour)
        painter.fillPath(path_through([head]), top)

    def _draw_bricks(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        """Draw two pixels per field, each row shifted by one. From afar they pass for hexagons."""
        pointy = self.top == "pointy"
        turned = QTransform() if pointy else QTransform(0, 1, 1, 0, 0, 0)
        left, upper, right, lower = edges(turned.mapRect(exposed))
        halves = np.arange(math.floor(2 * left) - 2, math.ceil(2 * right) + 2)
        rows = np.arange(math.floor(upper / ROW) - 1, math.ceil(lower / ROW) + 2)[:, None]
        along = (halves - rows + 1) // 2
        pair = (along, np.broadcast_to(rows, along.shape))
        fields = np.stack(pair if pointy else pair[::-1], axis=-1)
        pixels = self._colours()[self._box.pick(self._bytes, fields)]
        image = QImage(pixels.data, len(halves), len(rows), QImage.Format.Format_RGB32)
        painter.save()
        painter.setTransform(turned, combine=True)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, zoom < 5)
        target = QRectF(halves[0] / 2, (rows[0, 0] - 0.5) * ROW, len(halves) / 2, len(rows) * ROW)
        painter.drawImage(target, image)
        painter.restore()

    def _colours(self) -> NDArray[np.uint32]:
        """Return the RGB colour for each of the 256 values of a field's byte."""
        values, colours = np.arange(256), np.full(256, QColor(NIGHT).rgb(), np.uint32)
        for number, tint in enumerate([QColor(self.palette.floor), *self._tints]):
            colours[(values & FLOOR != 0) & (values // _TINT == number)] = tint.rgb()
        colours[values & ROCK != 0] = QColor(self.palette.rock[3]).rgb()
        colours[values & LIGHT_SHOWS != 0] = QColor(GOLD).rgb()
        return colours

    def _differences(self, box: Box, new: Codes) -> Fields:
        old_box, old = self._box, self._bytes
        if box != old_box:
            both, fill = box.joined(old_box), int(new[0, 0])
            box, old, new = both, old_box.carried(old, both, fill), box.carried(new, both, fill)
        return box.where(old != new)
