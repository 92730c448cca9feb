"""Racetrack's colours, and the base class of the layers that use them."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE
from play.graphics.drawing import Layer
from play.graphics.scene import LevelScene
from play.ui.theme import Theme


@dataclass(frozen=True)
class TrackColours:
    """The colours of the sheet and the track in one theme. `ink` is for borders and markings."""

    paper: str
    road: str
    grid: str
    ink: str
    kerb: str


_LIGHT_COLOURS = TrackColours("#fbf8ee", "#fffdf6", "#4f86bd", "#222c47", "#d9503f")
_DARK_COLOURS = TrackColours("#1d2430", "#2c3445", "#86aede", "#e3e8f4", "#e2675a")
_ALL_COORDINATES = QRectF(
    QPointF(MIN_COORDINATE, MIN_COORDINATE), QPointF(MAX_COORDINATE, MAX_COORDINATE)
)


def track_colours(theme: Theme) -> TrackColours:
    return _DARK_COLOURS if theme.dark else _LIGHT_COLOURS


class TrackLayer(Layer):
    """A layer of the track's scene. By default it covers all the coordinates a level may use."""

    def __init__(self, scene: LevelScene, depth: float) -> None:
        super().__init__(scene, depth)
        self.setRect(_ALL_COORDINATES)

    @property
    def colours(self) -> TrackColours:
        return track_colours(self.theme)
