"""The scene that draws a park's level, without its visitors."""

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPainter

from model.games.park.level import ATTRACTION_SIZE, ROLES, ParkLevel
from play.games.park.node_painting import paint_nodes
from play.games.park.terrain import paint_terrain
from play.graphics.array_paths import Floats, path_through, rect_edges
from play.graphics.drawing import Layer, hairline_pen
from play.graphics.scene import LevelScene
from play.ui.theme import Theme, with_alpha


class _LevelLayer(Layer):
    """Paints the terrain, the grid and the nodes."""

    def __init__(self, scene: "ParkScene") -> None:
        super().__init__(scene, 0)
        self._park_scene = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        park, dark = self._park_scene, self.theme.dark
        paint_terrain(painter, park.level.areas, exposed, dark)
        if park.is_grid_shown and zoom >= 3:
            self._draw_grid(painter, zoom, exposed & park.extent())
        paint_nodes(painter, park.level, park.park_centre, zoom, exposed, dark)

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


class ParkScene(LevelScene):
    """A park from above, in metres. Layers for the crowd and the heat map can be added."""

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.level, self.is_grid_shown = ParkLevel(), False
        self.park_centre = QPointF()
        self._level_layer, self._extent = _LevelLayer(self), QRectF(0, 0, 48, 30)

    def show_level(self, level: ParkLevel, draft: bool = False) -> None:
        self.level = level
        land = _bounding_rect(
            np.reshape([s for area in level.areas for s in area.corners], (-1, 2)), 1.5
        )
        nodes = np.reshape(
            [position for role in ROLES for position in level.positions(role)], (-1, 2)
        )
        attractions = np.reshape([target.attraction_centre for target in level.targets], (-1, 2))
        queues = np.reshape(level.entrances, (-1, 2))
        whole = (
            land
            | _bounding_rect(nodes, 2)
            | _bounding_rect(attractions, ATTRACTION_SIZE - 1)
            | _bounding_rect(queues, 6)
        )
        self.park_centre = land.center()
        self._extent = QRectF(0, 0, 48, 30) if whole.isEmpty() else whole
        self._level_layer.update()

    def show_bare(self, level: ParkLevel) -> None:
        self.show_level(level)

    def extent(self) -> QRectF:
        return self._extent

    def show_grid(self, shown: bool) -> None:
        self.is_grid_shown = shown
        self._level_layer.update()

    def prepare_for_screen(self) -> None:
        self._level_layer.enable_cache()
