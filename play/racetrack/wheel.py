"""Steering by mouse, number pad and arrow keys, and a camera that keeps the car in view."""

import sys
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from model.figures import Spot
from model.racetrack.chords import nearest_point
from model.racetrack.course import reach
from model.racetrack.level import Point
from model.racetrack.walks import squared_distance
from play.canvas import ARROWS, GLIDE_MS, Canvas
from play.motion import Pace
from play.racetrack.choices import Choices
from play.scene import LevelScene
from play.strokes import polygon

_PLAYABLE_ZOOM = 13.0  # pixels to a square, below which options are hard to click
_ZOOMS = (22.0, 16.0, 12.0)  # the faster the car, the further the camera draws back
_SPARE = 4  # squares kept in view round the car and its braking distance

_KEY = Qt.Key
_CENTRE_KEY = 4  # the index of the number pad's 5
# Keys in the order of the nine options. Without Num Lock the pad sends the second set.
_DIGITS: list[int] = [_KEY.Key_0 + digit for digit in (7, 8, 9, 4, 5, 6, 1, 2, 3)]
_UNLOCKED: list[int] = [
    *(_KEY.Key_Home, _KEY.Key_Up, _KEY.Key_PageUp),
    *(_KEY.Key_Left, _KEY.Key_Clear, _KEY.Key_Right),
    *(_KEY.Key_End, _KEY.Key_Down, _KEY.Key_PageDown),
]


class RaceCanvas(Canvas):
    """The view of a race. It emits the option that the player picks, and follows the car."""

    chosen = Signal(object)  # a point

    def __init__(self, scene: LevelScene, choices: Choices) -> None:
        super().__init__(scene)
        self._choices = choices
        self._wanted = scene.extent()
        self._pace = Pace()
        self._zoomed_by_hand = False
        self._zoom_chosen = False
        self.setAccessibleName("The track")

    def follow(self, at: Point, velocity: Point, glide: bool) -> None:
        """Show the car and where braking would end, or as much of the way there as fits."""
        speed, size = reach((0, 0), velocity), self.viewport().size()
        zoom = self.zoom if self._zoomed_by_hand else _ZOOMS[-1]
        turns = (speed + 3) / 2
        for pixels, component in zip((size.width(), size.height()), velocity, strict=True):
            turns = min(turns, (pixels / zoom - 2 * _SPARE - 2) / max(abs(component), 1))
        turns = max(turns, 1)
        self.keep_in_view([at, (at[0] + velocity[0] * turns, at[1] + velocity[1] * turns)], glide)

    def keep_in_view(self, positions: Sequence[Spot], glide: bool) -> None:
        """Show the positions with a margin round them, but nothing beyond the paper's edge."""
        # A little inside the edge, which the view reaches only to the nearest pixel.
        paper = self.level_scene.extent().adjusted(0.2, 0.2, -0.2, -0.2)
        box = polygon([_clamped(position, paper) for position in positions]).boundingRect()
        wanted = box.adjusted(-_SPARE, -_SPARE, _SPARE, _SPARE) & paper
        if wanted == self._wanted and glide and self.gliding:
            return  # a glide that restarted at each other car's move would never arrive
        ms = GLIDE_MS if wanted == self._wanted else self._pace.next_duration(GLIDE_MS)
        self._wanted = wanted
        # Zooming in waits until there is room to spare, or the camera would pump at every move.
        roomy = not self._zoomed_by_hand and self._zoom_for(1.4) > self.zoom
        if not self.fitted and (roomy or self.gliding or not self.visible().contains(wanted)):
            zoom = self.zoom if self._zoomed_by_hand else self._zoom_for(1.0)
            self.look_at(self._centre(zoom), zoom, glide, ms)

    def toggle_fit(self) -> None:
        """Switch between showing the whole track and a closer view that follows the car."""
        if self.fitted:
            zoom = max(self._zoom_for(1.0), 1.5 * self.zoom)
            self._zoomed_by_hand = zoom not in _ZOOMS
            self.look_at(self._centre(zoom), zoom)
        else:
            self.fit()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        self._zoomed_by_hand = True
        super().zoom_by(factor, around)

    def _zoom_for(self, slack: float) -> float:
        """Return the closest of `_ZOOMS` that shows the target rectangle enlarged by `slack`."""
        size, wanted = self.viewport().size(), self._wanted.size() * slack
        max_zoom = min(size.width() / wanted.width(), size.height() / wanted.height())
        return next((zoom for zoom in _ZOOMS if zoom <= max_zoom), _ZOOMS[-1])

    def _centre(self, zoom: float) -> QPointF:
        """Return the target's centre, shifted to show as little beyond the paper as possible."""
        sheet, middle = self.level_scene.extent(), self._wanted.center()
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
        position = self.at(event.position())
        point = nearest_point((position.x(), position.y()))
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
        keys = _UNLOCKED if pad and key in _UNLOCKED else _DIGITS
        confirms = key in (_KEY.Key_Return, _KEY.Key_Enter)
        if not (confirms or key in keys or key in ARROWS):
            super().keyPressEvent(event)
            return
        if not points:
            return
        current = choices.pointed or choices.hinted or points[len(points) // 2]
        if key in keys and choices.driving:
            if not event.isAutoRepeat():
                self.chosen.emit(points[keys.index(key)])
        elif confirms or (key in keys and keys.index(key) == _CENTRE_KEY):
            self.chosen.emit(current)
        elif key in ARROWS:
            choices.point_at(_neighbour(current, ARROWS[key], points))


def _clamped(position: Spot, box: QRectF) -> Spot:
    return min(max(position[0], box.left()), box.right()), min(
        max(position[1], box.top()), box.bottom()
    )


def _neighbour(point: Point, direction: Point, among: list[Point]) -> Point:
    """Return the nearest of the points that lie in that direction, or else `point` itself."""
    onward = [
        p for p in among if (p[0] - point[0]) * direction[0] + (p[1] - point[1]) * direction[1] > 0
    ]
    return min(onward, key=lambda other: squared_distance(other, point), default=point)
