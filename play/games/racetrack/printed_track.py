"""Paints a track for paper, with a grid that is strong enough to race on with a pencil."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from model.games.racetrack.level import GridPoint, RacetrackLevel
from play.games.racetrack.scene import RacetrackScene
from play.graphics.array_paths import rect_edges
from play.graphics.drawing import draw_text, pen, polygon
from play.printing.sheets import INK, scene_painter
from play.ui.theme import LIGHT, with_alpha

_MIN_GRID_PIXELS = 2.5  # between two lines; a denser grid would only tint the page


class PrintedTrack:
    """Paints parts of a track. `save_ink` leaves out the ground, the kerbs and the colours."""

    def __init__(self, level: RacetrackLevel, save_ink: bool) -> None:
        self._level, self._save_ink = level, save_ink

    @cached_property
    def _scene(self) -> RacetrackScene:
        """The scene is made when it is first painted, since a preview shows few of its pages."""
        scene = RacetrackScene(LIGHT)
        scene.show_level(self._level)
        scene.show_grid(False)  # the screen's grid is too faint
        scene.paper.setVisible(not self._save_ink)
        scene.road.show_kerbs(not self._save_ink)
        scene.road.is_filled = not self._save_ink
        scene.patches.outline_only = self._save_ink
        return scene

    def paint(self, painter: QPainter, area: QRectF) -> None:
        scene, zoom = self._scene, painter.worldTransform().m11()
        scene_painter(scene)(painter, area)
        left, top, right, bottom = map(round, rect_edges(area))
        width = min(0.04, 0.6 / zoom)
        if zoom >= _MIN_GRID_PIXELS:
            # Translucent, or it would hide a gate or a patch's edge that runs along it.
            colour = with_alpha(INK, 0.32) if self._save_ink else with_alpha("#1c4f94", 0.47)
            painter.setPen(QPen(colour, width))
            painter.drawLines([QLineF(x, top, x, bottom) for x in range(left, right + 1)])
            painter.drawLines([QLineF(left, y, right, y) for y in range(top, bottom + 1)])
        border = scene.road.borders.stretches_in(area.adjusted(-1, -1, 1, 1))
        painter.strokePath(border, pen(INK, 3.5 * width))  # over the grid

    def paint_with_lap(self, lap: Sequence[GridPoint], painter: QPainter, area: QRectF) -> None:
        """Paint the track with a lap on it, in which every fifth turn has its number."""
        self.paint(painter, area)
        dot = 1 / painter.worldTransform().m11()
        colour = INK if self._save_ink else LIGHT.error
        painter.setPen(pen(colour, 1.2 * dot))
        painter.drawPolyline(polygon(lap))
        painter.setBrush(QColor(colour))
        for point in lap:
            painter.drawEllipse(QPointF(*point), 1.4 * dot, 1.4 * dot)
        painter.setBrush(QColor("white"))
        for turn in range(0, len(lap), 5):
            radius = (6 if turn < 100 else 8) * dot
            painter.drawEllipse(QPointF(*lap[turn]), radius, radius)
            draw_text(painter, QPointF(*lap[turn]), str(turn), 6.5 * dot, QColor(INK))
