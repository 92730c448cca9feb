"""Racetrack's colours, and the base class of the layers that use them."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from model.figures import HIGHEST, LOWEST
from play.look import Theme
from play.strokes import Layer


@dataclass(frozen=True)
class Inks:
    """The colours of the sheet and the track in one theme. `ink` is for borders and markings."""

    paper: str
    grass: str
    hatching: str
    road: str
    grid: str
    ink: str
    kerb: str


_DAY = Inks("#fbf8ee", "#e3edcd", "#c0d8a7", "#fffdf6", "#4f86bd", "#222c47", "#d9503f")
_NIGHT = Inks("#1d2430", "#19292a", "#294b40", "#2c3445", "#86aede", "#e3e8f4", "#e2675a")


def inks_of(theme: Theme) -> Inks:
    return _NIGHT if theme.dark else _DAY


class Drawing(Layer):
    """A layer of the track's scene. By default it covers all the coordinates a level may use."""

    @property
    def inks(self) -> Inks:
        return inks_of(self.theme)

    def boundingRect(self) -> QRectF:
        return QRectF(QPointF(LOWEST, LOWEST), QPointF(HIGHEST, HIGHEST))
