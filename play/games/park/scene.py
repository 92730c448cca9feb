"""The scene that draws a park's level, without its visitors."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPainter

from model.games.park.level import ParkLevel
from model.games.park.outlines import drawn_shape
from model.games.park.target_edits import box_corners
from play.games.park.attractions import paint_attractions, paint_names
from play.games.park.fills import paint_fills
from play.games.park.node_painting import paint_gates, paint_nodes
from play.games.park.queue import queue_area
from play.games.park.terrain import terrain_fills
from play.graphics.array_paths import Floats, path_through, rect_edges
from play.graphics.drawing import hairline_pen
from play.graphics.scene import LevelScene
from play.graphics.threaded_layer import ThreadedLayer
from play.ui.theme import Theme, with_alpha

_MIN_NODE_ZOOM = 7  # pixels to a metre; a smaller picture of a park, such as a thumbnail, has none
_MOST_ANIMATED_TARGETS = 24
_SLOW_WEIGHT = 2500  # see `_weight`; a heavier level is painted on a thread


@dataclass(frozen=True)
class _Drawing:
    """All that the level's layer shows, as a value that another thread can paint."""

    level: ParkLevel
    theme: Theme
    land: QRectF
    grid: QRectF | None
    shows_nodes: bool
    is_bare: bool
    is_on_screen: bool
    has_moving_animals: bool

    def __call__(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        level, dark = self.level, self.theme.dark
        paint_fills(painter, terrain_fills(level.areas), exposed, dark)
        if self.grid and zoom >= 3:
            self._draw_grid(painter, zoom, exposed & self.grid)
        paint_attractions(painter, level, zoom, exposed, dark, not self.has_moving_animals)
        if not self.is_bare:
            if self.shows_nodes and (self.is_on_screen or zoom >= _MIN_NODE_ZOOM):
                paint_nodes(painter, level, zoom, exposed, dark)
            paint_gates(painter, level, self.land, exposed)
            paint_names(painter, level, zoom, exposed)

    def _draw_grid(self, painter: QPainter, zoom: float, area: QRectF) -> None:
        left, top, right, bottom = rect_edges(area)
        fine, coarse = (1, 0.05), (5, 0.08)  # metres between lines, and their opacity
        for step, alpha in (coarse,) if zoom < 9 else (fine, coarse):
            xs, ys = (
                np.arange(-(-a // step) * step, b, step) for a, b in ((left, right), (top, bottom))
            )
            lines = [*([(x, top), (x, bottom)] for x in xs), *([(left, y), (right, y)] for y in ys)]
            painter.setPen(hairline_pen(painter, with_alpha(self.theme.text, alpha)))
            painter.drawPath(path_through([np.array(lines, float)]))


def _bounding_rect(points: Floats, margin: float) -> QRectF:
    if not len(points):
        return QRectF()
    return QRectF(QPointF(*points.min(axis=0) - margin), QPointF(*points.max(axis=0) + margin))


def _weight(level: ParkLevel) -> int:
    """Return a rough measure of how long a level takes to paint."""
    corners = sum(area.corner_cost + 30 for area in level.areas)
    return corners + 60 * len(level.targets) + 2 * len(level.scenery) + len(level.free_nodes) // 2


class ParkScene(LevelScene):
    """A park from above, in metres. Layers for the crowd and the heat map can be added."""

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.level, self.is_grid_shown, self.shows_nodes = ParkLevel(), False, True
        self.land = self._extent = QRectF(0, 0, 48, 30)  # `land` is the box round the areas
        self._is_bare = self._is_on_screen = self._has_crowd = False
        self.level_layer = ThreadedLayer(self, 0)

    def show_level(self, level: ParkLevel, draft: bool = False) -> None:
        self.level = level
        corners = [corner for area in level.areas for corner in area.corners]
        for area in level.areas:
            if (area.smooth or area.widths) and not (shape := drawn_shape(area)).is_empty:
                corners += [shape.bounds[:2], shape.bounds[2:]]
        self.land = _bounding_rect(np.reshape(corners, (-1, 2)), 0)
        standing = [corner for target in level.targets for corner in box_corners(target)]
        standing += [*level.node_positions, *(scenery.at for scenery in level.scenery)]
        whole = _bounding_rect(np.reshape(corners, (-1, 2)), 1.5)
        whole |= _bounding_rect(np.reshape(standing, (-1, 2)), 2)
        for gate in () if self._is_bare else level.entrances[:8]:
            whole |= queue_area(level, self.land, gate)
        self._extent = QRectF(0, 0, 48, 30) if whole.isEmpty() else whole
        self._redraw()

    def show_bare(self, level: ParkLevel) -> None:
        self._is_bare = True
        self.show_level(level)

    def extent(self) -> QRectF:
        return self._extent

    def show_grid(self, shown: bool) -> None:
        self.is_grid_shown = shown
        self._redraw()

    def show_nodes(self, shown: bool) -> None:
        """Show or hide the free nodes and the viewing spots."""
        if shown != self.shows_nodes:
            self.shows_nodes = shown
            self._redraw()

    def leave_animals_to_the_crowd(self) -> None:
        """Leave the animals out from now on, if they are few enough to move with the crowd."""
        self._has_crowd = True
        self._redraw()

    @property
    def has_moving_animals(self) -> bool:
        return self._has_crowd and len(self.level.targets) <= _MOST_ANIMATED_TARGETS

    def set_theme(self, theme: Theme) -> None:
        super().set_theme(theme)
        self._redraw()

    def prepare_for_screen(self) -> None:
        self._is_on_screen = True
        self._redraw()

    def _redraw(self) -> None:
        grid = self._extent if self.is_grid_shown else None
        flags = self.shows_nodes, self._is_bare, self._is_on_screen, self.has_moving_animals
        drawing = _Drawing(self.level, self.theme, self.land, grid, *flags)
        self.level_layer.show_drawing(
            drawing, self._is_on_screen, _weight(self.level) > _SLOW_WEIGHT
        )
