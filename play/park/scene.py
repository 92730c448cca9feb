"""The scene that draws a park's level, without its visitors."""

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QPainter

from model.park.level import ROLES, SIGHT_SIZE, Park
from play.look import Theme, faded
from play.park.land import paint_land
from play.park.sights import paint_sights
from play.scene import LevelScene
from play.strokes import Floats, Layer, edges, hairline, path_through


class _Plan(Layer):
    """Paints the terrain, the grid and the nodes."""

    def __init__(self, scene: "ParkScene") -> None:
        super().__init__(scene, 0)
        self._park = scene

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        park, dark = self._park, self.theme.dark
        paint_land(painter, park.level.areas, exposed, dark)
        if park.grid and zoom >= 3:
            self._draw_grid(painter, zoom, exposed & park.extent())
        paint_sights(painter, park.level, park.middle, zoom, exposed, dark)

    def _draw_grid(self, painter: QPainter, zoom: float, area: QRectF) -> None:
        left, top, right, bottom = edges(area)
        fine, coarse = (1, 0.05), (5, 0.08)  # metres between lines, and their opacity
        for step, alpha in (coarse,) if zoom < 9 else (fine, coarse):
            xs, ys = (
                np.arange(-(-a // step) * step, b, step) for a, b in ((left, right), (top, bottom))
            )
            lines = [*([(x, top), (x, bottom)] for x in xs), *([(left, y), (right, y)] for y in ys)]
            painter.setPen(hairline(painter, faded(self.theme.text, alpha)))
            painter.drawPath(path_through([np.array(lines, float)]))


def _round(points: Floats, margin: float) -> QRectF:
    if not len(points):
        return QRectF()
    return QRectF(QPointF(*points.min(axis=0) - margin), QPointF(*points.max(axis=0) + margin))


class ParkScene(LevelScene):
    """A park from above, in metres. Layers for the crowd and the heat map can be added."""

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(theme, parent)
        self.level, self.grid = Park(), False
        self.middle = QPointF()
        self._plan, self._extent = _Plan(self), QRectF(0, 0, 48, 30)

    def show_level(self, level: Park, draft: bool = False) -> None:
        self.level = level
        land = _round(np.reshape([s for area in level.areas for s in area.corners], (-1, 2)), 1.5)
        nodes = np.reshape([position for role in ROLES for position in level.spots(role)], (-1, 2))
        attractions = np.reshape([target.sight for target in level.targets], (-1, 2))
        queues = np.reshape(level.entrances, (-1, 2))
        whole = land | _round(nodes, 2) | _round(attractions, SIGHT_SIZE - 1) | _round(queues, 6)
        self.middle, self._extent = (
            land.center(),
            QRectF(0, 0, 48, 30) if whole.isEmpty() else whole,
        )
        self._plan.update()

    def extent(self) -> QRectF:
        return self._extent

    def show_grid(self, shown: bool) -> None:
        self.grid = shown
        self._plan.update()

    def go_on_screen(self) -> None:
        self._plan.keep_picture()
