"""The layer that draws the best lap by each way of a fork, with how much slower it is."""

from collections.abc import Sequence
from itertools import groupby

import shapely
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from editor.games.racetrack.lap_layer import LapLayer
from model.games.racetrack.level import Gate, GridPoint
from model.games.racetrack.solver.ways import WayLap
from play.games.racetrack.layer import TrackLayer
from play.games.racetrack.tags import draw_tag
from play.games.racetrack.text import format_turns
from play.graphics.drawing import pen, polygon
from play.graphics.scene import LevelScene
from play.ui.theme import with_alpha

_APART = 1.5  # squares; a lap that is nearer than this to the best one is not drawn again


class ForkLayer(TrackLayer):
    """Draws the other ways' laps dashed, where they leave the best lap, and a tag on each way."""

    def __init__(self, scene: LevelScene, best_lap: LapLayer) -> None:
        super().__init__(scene, 0)
        self.setParentItem(best_lap)  # so that it is hidden and faded with that
        self._forks: Sequence[Sequence[WayLap]] = ()
        self.tags: list[tuple[Gate, str]] = []  # for each way, its gate and what it costs
        self._detours: list[list[GridPoint]] = []
        self.enable_cache()
        self.hide()  # even an empty layer would be blended into each frame of a drag

    def show_forks(self, forks: Sequence[Sequence[WayLap]], best: Sequence[GridPoint]) -> None:
        if forks != self._forks:
            self._forks = forks
            self.tags = [
                (way.gate, (f"Fork {number}: " if len(forks) > 1 else "") + _cost_text(lost))
                for number, fork in enumerate(forks, 1)
                for way, _, lost in fork
            ]
            self._detours = [part for fork in forks for way in fork for part in _detours(way, best)]
            self.setVisible(bool(self.tags))
            self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        colour = with_alpha(self.colours.ink, 0.65)
        for detour in self._detours:
            painter.setPen(pen(colour, 1.6 / zoom, Qt.PenStyle.DashLine))
            painter.drawPolyline(polygon(detour))
            if zoom >= 6:
                painter.setPen(pen(colour, 4.5 / zoom))
                painter.drawPoints(polygon(detour))
        for gate, text in self.tags:
            # Beside the way, so that it covers neither the lap nor a control point.
            (dx, dy), ends = gate.forward, (gate.left, gate.right)
            axis = int(abs(dx) > abs(dy))
            side = QPointF(0, 0.3) if axis else QPointF(0.3, 0)
            at = QPointF(*max(ends, key=lambda end: end[axis]))
            draw_tag(painter, self.theme, at, text, self.theme.text, self._scene.extent(), side)


def _cost_text(turns_lost: int | None) -> str:
    if turns_lost is None:
        return "No lap"
    return f"+{format_turns(turns_lost)}" if turns_lost else "Par"


def _detours(way: WayLap, best: Sequence[GridPoint]) -> list[list[GridPoint]]:
    """Return the stretches of a way's lap that lie away from the best lap and lead through it."""
    path = way.lap.path
    if len(path) < 2 or len(best) < 2:
        return []
    apart = shapely.distance(shapely.LineString(best), shapely.points(path)) > _APART
    runs = ([*run] for away, run in groupby(range(len(path)), apart.__getitem__) if away)
    stretches = (list(path[max(run[0] - 2, 0) : run[-1] + 3]) for run in runs)
    return [
        each for each in stretches if shapely.intersects(way.way.area, shapely.LineString(each))
    ]
