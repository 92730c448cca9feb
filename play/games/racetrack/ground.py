"""The layer that draws the paper, and the ground beside the track in coloured pencil."""

import math
from collections.abc import Callable, Iterator
from functools import cache
from itertools import product

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QTransform

from model.core.rng import Rng
from model.games.racetrack.level import Ground
from model.geometry.splines import FloatArray
from play.games.racetrack.layer import TrackLayer
from play.graphics.array_paths import path_through
from play.graphics.drawing import hairline_pen
from play.graphics.scene import LevelScene

MARGIN = 1.5  # squares of plain paper round the grid

# The wash and the pencil of each ground, keyed by whether the theme is dark.
GROUND_COLOURS: dict[bool, dict[Ground, tuple[str, str]]] = {
    False: {
        "grass": ("#e3edcd", "#c0d8a7"),
        "desert": ("#f6dfc4", "#e0b286"),
        "snow": ("#e2eef8", "#a9c6e2"),
        "town": ("#e5e0dc", "#c4aea3"),
        "paper": ("#f1eddf", "#f1eddf"),
    },
    True: {
        "grass": ("#19292a", "#294b40"),
        "desert": ("#2a211d", "#574030"),
        "snow": ("#16233a", "#3f5c86"),
        "town": ("#201f26", "#4a4149"),
        "paper": ("#1a202b", "#1a202b"),
    },
}


def _scattered(rng: Rng, columns: int, rows: int, jitter: float = 1.0) -> Iterator[FloatArray]:
    """Yield one position in each cell of a unit square."""
    for row, column in product(range(rows), range(columns)):
        x, y = column + jitter * rng.fraction(), row + jitter * rng.fraction()
        yield np.array([x / columns, y / rows])


def _blades_of_grass(rng: Rng) -> Iterator[FloatArray]:
    for start in _scattered(rng, 26, 9):
        slant = np.array([0.7 + 0.2 * rng.fraction(), -1])
        yield np.array([start, start + slant * (0.04 + 0.07 * rng.fraction())])


def _dunes(rng: Rng) -> Iterator[FloatArray]:
    along = np.linspace(0, 1, 9)
    crest = np.column_stack([along, -0.2 * np.sin(np.pi * along**1.5) ** 2])
    for start in _scattered(rng, 4, 8, 0.7):
        size = 0.08 + 0.04 * rng.fraction()
        yield start + size * crest
        yield start + size * (0.55 * crest + (0.3, 0.09))


def _snowflakes(rng: Rng) -> Iterator[FloatArray]:
    for middle in _scattered(rng, 7, 7, 0.8):
        size, turn = 0.008 + 0.014 * rng.fraction() ** 2, rng.fraction()
        for angle in turn + np.arange(3) * np.pi / 3:
            arm = size * np.array([np.cos(angle), np.sin(angle)])
            yield np.array([middle + 0.025 - arm, middle + 0.025 + arm]) - (0, 0.05)


def _roofs(rng: Rng) -> Iterator[FloatArray]:
    eaves = np.array([(0, 0.5), (0, 0), (1, 0), (1, 1), (0, 1), (0, 0.5), (1, 0.5)])
    shaded_side = [np.array([(x, 0.5), (x, 1)]) for x in np.arange(1, 8) / 8]
    for corner in _scattered(rng, 6, 6, 0.15):
        size = np.array([0.1 + 0.025 * rng.fraction(), 0.065 + 0.03 * rng.fraction()])
        way = 1 if rng.fraction() < 0.6 else -1  # the ridge runs across the sheet, or down it
        for line in (eaves, *shaded_side):
            yield corner - (0, 0.125) + (line * size)[:, ::way]


_STROKES: dict[Ground, Callable[[Rng], Iterator[FloatArray]]] = {
    "grass": _blades_of_grass,
    "desert": _dunes,
    "snow": _snowflakes,
    "town": _roofs,
}


@cache
def ground_tile(ground: Ground) -> QPainterPath:
    """Return a unit square of strokes that can be tiled without a seam showing.

    They may reach an eighth of a unit beyond its top and its right side.
    """
    strokes = _STROKES[ground](Rng(7)) if ground in _STROKES else ()
    return path_through(stroke.round(3) for stroke in strokes)


class GroundLayer(TrackLayer):
    """Draws the paper, and the ground that covers the sheet."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 0)
        self._sheet = QRectF()
        self._ground: Ground = "grass"

    def show_sheet(self, sheet: QRectF, ground: Ground) -> None:
        if (sheet, ground) != (self._sheet, self._ground):
            self._sheet, self._ground = sheet, ground
            self.setRect(sheet.adjusted(-MARGIN, -MARGIN, MARGIN, MARGIN))
            self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        wash, pencil = GROUND_COLOURS[self.theme.dark][self._ground]
        painter.fillRect(self.boundingRect(), QColor(self.colours.paper))
        painter.fillRect(self._sheet, QColor(wash))
        if self._ground not in _STROKES:
            return
        painter.setClipRect(self._sheet, Qt.ClipOperation.IntersectClip)
        # The strokes keep about the same size on screen at every zoom.
        tile = 2.0 ** round(math.log2(220 / zoom))
        area = exposed.adjusted(-tile / 8, 0, 0, tile / 8) & self._sheet
        painter.scale(tile, tile)
        # In a PDF, Qt writes out the outline of each line of a translucent pen, but the same bytes
        # for each tile of an opaque one. Those compress to the size of one tile.
        painter.setPen(hairline_pen(painter, pencil))
        first = painter.worldTransform()
        for y in range(int(area.top() / tile), int(area.bottom() / tile) + 1):
            for x in range(int(area.left() / tile), int(area.right() / tile) + 1):
                painter.setWorldTransform(QTransform.fromTranslate(x, y) * first)
                painter.drawPath(ground_tile(self._ground))
