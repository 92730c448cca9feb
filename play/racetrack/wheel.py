"""Steering by mouse, number pad and arrow keys, and a camera that keeps the car in view."""

import sys

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from model.racetrack.level import Point
from model.racetrack.walks import squared_distance
from play.canvas import Canvas
from play.racetrack.choices import Choices
from play.racetrack.ink import polygon
from play.scene import LevelScene

_PLAYABLE_ZOOM = 13.0  # pixels to a square, below which options are hard to click
_CLOSE_ZOOM = 20.0

_KEY = Qt.Key
_ARROWS: dict[int, Point] = {
    _KEY.Key_Left: (-1, 0),
    _KEY.Key_Right: (1, 0),
    _KEY.Key_Up: (0, -1),
    _KEY.Key_Down: (0, 1),
}
# In the order of the nine options. Without Num Lock the pad sends the second set.
_DIGITS: list[int] = [_KEY.Key_0 + digit for digit in (7, 8, 9, 4, 5, 6, 1, 2, 3)]
_UNLOCKED: list[int] = [
    *(_KEY.Key_Home, _KEY.Key_Up, _KEY.Key_PageUp),
    *(_KEY.Key_Left, _KEY.Key_Clear, _KEY.Key_Right),
    *(_KEY.Key_End, _KEY.Key_Down, _KEY.Key_PageDown),
]


class RaceCanvas(Canvas):
    chosen = Signal(object)  # a point

    def __init__(self, scene: LevelScene, choices: Choices) -> None:
        super().__init__(scene)
        self._choices = choices
        self._wanted = QRectF()
        self._zoom_chosen = False
        self.setAccessibleName("The track")

    def keep_in_view(self, points: list[Point], glide: bool) -> None:
        self._wanted = polygon(points).boundingRect().marginsAdded(QMarginsF(4, 4, 4, 4))
        if not self.fitted and not self.visible().contains(self._wanted):
            self.look_at(self._centre(self.zoom), glide=glide)

    def toggle_fit(self) -> None:
        if self.fitted:
            zoom = max(_CLOSE_ZOOM, 1.5 * self.zoom)
            self.look_at(self._centre(zoom), zoom)
        else:
            self.fit()

    def _centre(self, zoom: float) -> QPointF:
        """On what is wanted, but showing no more bare desk than it must."""
        sheet, middle = self.level_scene.extent() | self._wanted, self._wanted.center()
        x, y = self.viewport().width() / zoom / 2, self.viewport().height() / zoom / 2
        x, y = min(x, sheet.width() / 2), min(y, sheet.height() / 2)
        return QPointF(
            min(max(middle.x(), sheet.left() + x), sheet.right() - x),
            min(max(middle.y(), sheet.top() + y), sheet.bottom() - y),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._zoom_chosen and self.isVisible():
            self._zoom_chosen = True
            if self.zoom < _PLAYABLE_ZOOM:
                self.toggle_fit()

    def _option_at(self, event: QMouseEvent) -> Point | None:
        spot = self.at(event.position())
        point = (round(spot.x()), round(spot.y()))
        return point if any(option.to == point for option in self._choices.mine) else None

    def point(self, event: QMouseEvent) -> None:
        point = self._option_at(event)
        self._choices.point_at(point)
        self.setCursor(Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor)

    def press(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (point := self._option_at(event)):
            self.chosen.emit(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, choices = event.key(), self._choices
        points = [option.to for option in choices.mine]
        # On a Mac the arrow keys themselves claim to be on the pad.
        pad = event.modifiers() & Qt.KeyboardModifier.KeypadModifier and sys.platform != "darwin"
        order = _UNLOCKED if pad and key in _UNLOCKED else _DIGITS
        confirms = key in (_KEY.Key_Return, _KEY.Key_Enter)
        if not (confirms or key in order or key in _ARROWS):
            super().keyPressEvent(event)
            return
        if not points:
            return
        pointed = choices.pointed or choices.hinted or points[len(points) // 2]
        if key in order and choices.driving:
            if not event.isAutoRepeat():
                self.chosen.emit(points[order.index(key)])
        elif confirms or (key in order and order.index(key) == 4):
            self.chosen.emit(pointed)
        elif key in _ARROWS:
            choices.point_at(_neighbour(pointed, _ARROWS[key], points))


def _neighbour(point: Point, way: Point, among: list[Point]) -> Point:
    onward = [p for p in among if (p[0] - point[0]) * way[0] + (p[1] - point[1]) * way[1] > 0]
    return min(onward, key=lambda other: squared_distance(other, point), default=point)
