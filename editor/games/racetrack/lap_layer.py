"""The layer that draws the best lap on the track, coloured by speed."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from model.games.racetrack.level import GridPoint
from model.geometry.splines import FloatArray, interpolate, vector_lengths
from play.games.racetrack.layer import TrackLayer
from play.graphics.array_paths import boxes_in_view
from play.graphics.drawing import pen, polygon
from play.graphics.scene import LevelScene
from play.ui.theme import Theme

# From slow to fast, keyed by whether the theme is dark. Lightness rises all the way, so the order
# survives colour blindness.
_SPEED_GRADIENTS = {
    False: ("#2b2a8f", "#8a2aa3", "#d6456c", "#f08a1c"),
    True: ("#7d78ff", "#d766e0", "#ff8a7a", "#ffe15a"),
}


def speeds_of(path: tuple[GridPoint, ...]) -> FloatArray:
    """Return the length of each move of a path, in squares."""
    return vector_lengths(np.diff(np.array(path, float).reshape(-1, 2), axis=0))


def speed_colours(speeds: FloatArray, theme: Theme) -> list[QColor]:
    """Return a colour for each speed, on a gradient from 1 to the highest of them."""
    ramp = [QColor(name) for name in _SPEED_GRADIENTS[theme.dark]]
    stops = np.array([(colour.red(), colour.green(), colour.blue()) for colour in ramp], float)
    shares = (speeds - 1) / max(speeds.max(initial=0) - 1, 1)
    rows = interpolate(shares, np.linspace(0, 1, len(stops)), stops).round().astype(int)
    return [QColor(*row) for row in rows.tolist()]


class LapLayer(TrackLayer):
    """Draws the best lap, with a ring round the turn that the mouse is on."""

    def __init__(self, scene: LevelScene) -> None:
        super().__init__(scene, 8)
        self.path: tuple[GridPoint, ...] = ()
        self.is_stale = False
        self.marked_turn: int | None = None  # a turn
        self.enable_cache()

    def show_lap(self, path: tuple[GridPoint, ...], stale: bool) -> None:
        """Show a lap. A stale one, found for an earlier version of the level, is drawn faintly."""
        if path != self.path:
            self.update()
        self.path, self.is_stale = path, stale
        self.setOpacity(0.55 if stale else 1)

    def mark_turn(self, turn: int | None) -> None:
        """Ring the car's point after this turn; None removes the ring."""
        if turn != self.marked_turn:
            self.marked_turn = turn
            self.update()

    def draw(self, painter: QPainter, zoom: float, exposed: QRectF) -> None:
        width = min(max(2.2, 0.22 * zoom), 5) / zoom
        line = QPen(Qt.GlobalColor.black, width, c=Qt.PenCapStyle.FlatCap)
        speeds = speeds_of(self.path).round()
        distinct_speeds = np.unique(speeds)
        points = np.array(self.path, float).reshape(-1, 2)
        seen = boxes_in_view(
            points[:-1], points[1:], exposed.adjusted(-width, -width, width, width)
        )
        for speed, colour in zip(
            distinct_speeds, speed_colours(distinct_speeds, self.theme), strict=True
        ):
            turns = np.flatnonzero(seen & (speeds == speed)).tolist()
            line.setColor(colour)
            painter.setPen(line)
            painter.drawLines([QLineF(*self.path[turn], *self.path[turn + 1]) for turn in turns])
            if zoom >= 6:  # further out, a dot for each turn is clutter, and slow to draw
                painter.setPen(pen(colour, 2 * width))
                painter.drawPoints(polygon(self.path[turn + 1] for turn in turns))
        if self.marked_turn is not None and self.marked_turn < len(self.path):
            painter.setPen(pen(self.colours.ink, 2 / zoom))
            painter.drawEllipse(QPointF(*self.path[self.marked_turn]), 9 / zoom, 9 / zoom)
