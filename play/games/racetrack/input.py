"""Steering by mouse, number pad and arrow keys, and a camera that keeps the car in view."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from model.games.racetrack.course import move_length
from model.games.racetrack.geometry.chords import nearest_grid_point
from model.games.racetrack.level import GridPoint
from model.games.racetrack.walks import squared_distance
from model.geometry.polygons import Position
from play.games.racetrack.move_options import OptionLayer
from play.games.racetrack.text import STEERING
from play.graphics.animation import AnimationPacer
from play.graphics.canvas import ARROW_DIRECTIONS, GLIDE_MS, Canvas
from play.graphics.drawing import polygon
from play.graphics.scene import LevelScene
from play.keys.keymap import keymap
from play.ui.widgets import add_canvas_key

_PLAYABLE_ZOOM = 13.0  # pixels to a square, below which options are hard to click
_ZOOMS = (22.0, 16.0, 12.0)  # the faster the car, the further the camera draws back
_VIEW_MARGIN = 4  # squares kept in view round the car and its braking distance

_KEY = Qt.Key
# What the number pad sends without Num Lock, in the order of the nine options.
_KEYS_WITHOUT_NUM_LOCK: list[int] = [
    *(_KEY.Key_Home, _KEY.Key_Up, _KEY.Key_PageUp),
    *(_KEY.Key_Left, _KEY.Key_Clear, _KEY.Key_Right),
    *(_KEY.Key_End, _KEY.Key_Down, _KEY.Key_PageDown),
]


class RacetrackCanvas(Canvas):
    """The view of a race. It emits the option that the player picks, and follows the car."""

    point_chosen = Signal(object)  # the GridPoint

    def __init__(self, scene: LevelScene, option_layer: OptionLayer) -> None:
        super().__init__(scene)
        self._option_layer = option_layer
        self._target_rect = scene.extent()
        self._pace = AnimationPacer()
        self._is_zoom_manual = False
        self._has_initial_zoom = False
        self.setAccessibleName("The track")
        for index, name in enumerate(STEERING):
            add_canvas_key(self, f"racetrack.{name}", partial(self._steer, index))

    def follow_car(self, at: GridPoint, velocity: GridPoint, glide: bool) -> None:
        """Show the car and where braking would end, or as much of the way there as fits."""
        speed, size = move_length((0, 0), velocity), self.viewport().size()
        zoom = self.zoom if self._is_zoom_manual else _ZOOMS[-1]
        turns = (speed + 3) / 2
        for pixels, component in zip((size.width(), size.height()), velocity, strict=True):
            turns = min(turns, (pixels / zoom - 2 * _VIEW_MARGIN - 2) / max(abs(component), 1))
        turns = max(turns, 1)
        self.keep_in_view([at, (at[0] + velocity[0] * turns, at[1] + velocity[1] * turns)], glide)

    def keep_in_view(self, positions: Sequence[Position], glide: bool) -> None:
        """Show the positions with a margin round them, but nothing beyond the paper's edge."""
        # A little inside the edge, which the view reaches only to the nearest pixel.
        paper = self.level_scene.extent().adjusted(0.2, 0.2, -0.2, -0.2)
        box = polygon([_clamped(position, paper) for position in positions]).boundingRect()
        wanted = box.adjusted(-_VIEW_MARGIN, -_VIEW_MARGIN, _VIEW_MARGIN, _VIEW_MARGIN) & paper
        if wanted == self._target_rect and glide and self.is_gliding:
            return  # a glide that restarted at each other car's move would never arrive
        ms = GLIDE_MS if wanted == self._target_rect else self._pace.next_duration(GLIDE_MS)
        self._target_rect = wanted
        # Zooming in waits until there is room to spare, or the camera would pump at every move.
        roomy = not self._is_zoom_manual and self._zoom_for_target(1.4) > self.zoom
        if not self.is_fitted and (
            roomy or self.is_gliding or not self.visible_rect().contains(wanted)
        ):
            zoom = self.zoom if self._is_zoom_manual else self._zoom_for_target(1.0)
            self.look_at(self._centre_for_target(zoom), zoom, glide, ms)

    def toggle_fit(self) -> None:
        """Switch between showing the whole track and a closer view that follows the car."""
        if self.is_fitted:
            zoom = max(self._zoom_for_target(1.0), 1.5 * self.zoom)
            self._is_zoom_manual = zoom not in _ZOOMS
            self.look_at(self._centre_for_target(zoom), zoom)
        else:
            self.fit()

    def zoom_by(self, factor: float, around: QPointF | None = None) -> None:
        self._is_zoom_manual = True
        super().zoom_by(factor, around)

    def _zoom_for_target(self, slack: float) -> float:
        """Return the closest of `_ZOOMS` that shows the target rectangle enlarged by `slack`."""
        size, wanted = self.viewport().size(), self._target_rect.size() * slack
        max_zoom = min(size.width() / wanted.width(), size.height() / wanted.height())
        return next((zoom for zoom in _ZOOMS if zoom <= max_zoom), _ZOOMS[-1])

    def _centre_for_target(self, zoom: float) -> QPointF:
        """Return the target's centre, shifted to show as little beyond the paper as possible."""
        sheet, middle = self.level_scene.extent(), self._target_rect.center()
        x, y = self.viewport().width() / zoom / 2, self.viewport().height() / zoom / 2
        x, y = min(x, sheet.width() / 2), min(y, sheet.height() / 2)
        return QPointF(
            min(max(middle.x(), sheet.left() + x), sheet.right() - x),
            min(max(middle.y(), sheet.top() + y), sheet.bottom() - y),
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self._has_initial_zoom and self.isVisible():
            self._has_initial_zoom = True
            if self.zoom < _PLAYABLE_ZOOM:
                self.toggle_fit()

    def _option_at(self, event: QMouseEvent) -> GridPoint | None:
        position = self.to_scene(event.position())
        point = nearest_grid_point((position.x(), position.y()))
        return (
            point
            if any(option.to == point for option in self._option_layer.player_options)
            else None
        )

    def mouse_moved(self, event: QMouseEvent) -> None:
        point = self._option_at(event)
        self._option_layer.highlight(point)
        self.setCursor(Qt.CursorShape.PointingHandCursor if point else Qt.CursorShape.ArrowCursor)

    def mouse_pressed(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (point := self._option_at(event)):
            self.point_chosen.emit(point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, layer = event.key(), self._option_layer
        # On a Mac the arrow keys themselves claim to be on the pad.
        pad = event.modifiers() & Qt.KeyboardModifier.KeypadModifier and not keymap().is_mac
        if pad and key in _KEYS_WITHOUT_NUM_LOCK and (layer.is_driving or key == _KEY.Key_Clear):
            if not event.isAutoRepeat():
                self._steer(_KEYS_WITHOUT_NUM_LOCK.index(key))
        elif key in (_KEY.Key_Return, _KEY.Key_Enter):
            self._confirm()
        elif key not in ARROW_DIRECTIONS:
            super().keyPressEvent(event)
        elif current := self._current_option():
            points = [option.to for option in layer.player_options]
            layer.highlight(_nearest_in_direction(current, ARROW_DIRECTIONS[key], points))

    def _current_option(self) -> GridPoint | None:
        layer, options = self._option_layer, self._option_layer.player_options
        if not options:
            return None
        return layer.highlighted or layer.hinted or options[len(options) // 2].to

    def _confirm(self) -> None:
        if current := self._current_option():
            self.point_chosen.emit(current)

    def _steer(self, index: int) -> None:
        """Take one of the nine options. On the start line, the middle key confirms instead."""
        layer = self._option_layer
        if layer.player_options and layer.is_driving:
            self.point_chosen.emit(layer.player_options[index].to)
        elif STEERING[index] == "keep":
            self._confirm()


def _clamped(position: Position, box: QRectF) -> Position:
    x, y = position
    return min(max(x, box.left()), box.right()), min(max(y, box.top()), box.bottom())


def _nearest_in_direction(
    point: GridPoint, direction: GridPoint, among: list[GridPoint]
) -> GridPoint:
    """Return the nearest of the points that lie in that direction, or else `point` itself."""
    onward = [
        p for p in among if (p[0] - point[0]) * direction[0] + (p[1] - point[1]) * direction[1] > 0
    ]
    return min(onward, key=lambda other: squared_distance(other, point), default=point)
