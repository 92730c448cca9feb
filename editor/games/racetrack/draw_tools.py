"""The tools that add a shape of track, oil or sand, or cut one out."""

import numpy as np
import shapely
from msgspec.structs import replace
from PySide6.QtGui import QPainter

from editor.games.racetrack.tool_options import ToolOptions, TrackTool
from editor.tools.shapes import overlays
from editor.tools.shapes.draw_tools import MultiClickGesture
from editor.tools.shapes.gestures import snapped
from editor.tools.tool import Gesture, Pointer
from model.core.errors import Refused
from model.games.racetrack.geometry.fitting import road_from_stroke
from model.games.racetrack.geometry.outlines import crosses_itself
from model.games.racetrack.level import Ellipse, Node, Polygon, Road, Shape
from model.geometry.corners import Corners
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.splines import distances_along, vector_lengths
from play.graphics.drawing import pen, polygon
from play.ui.theme import appearance, with_alpha

_CLICK_TOLERANCE = 10  # pixels that the mouse may move during a click


def _preview_shape(options: ToolOptions, shape: Shape | None) -> None:
    """Show the level with the shape added as a draft; None removes the draft."""
    level, shape = options.document.level, shape and replace(shape, surface=options.surface)
    options.document.preview(options.edits.add(level, "shape", [shape])[0] if shape else None)


def _add_shape(options: ToolOptions, shape: Shape, name: str) -> None:
    """Commit a new shape, called `name` in messages, and say so if it crosses itself."""
    shape, is_track = replace(shape, surface=options.surface), options.surface == "track"
    changed = options.edits.draw_shape(options.document.level, shape, name)
    undo_text = f"{'Cut out' if shape.cut else 'Draw'} {name if is_track else options.surface}"
    options.document.commit(changed, undo_text, frozenset())
    if crosses_itself(shape) and is_track and not shape.cut:
        crossing = "The road crosses itself, which makes a crossroads."
        repaired = "The outline crossed itself. It was repaired by filling all that it encloses."
        options.show_message(crossing if isinstance(shape, Road) else repaired)


class RoadTool(TrackTool):
    """Draws a road, freehand or by clicking its control points."""

    name, key, icon = "Road", "B", "road"
    tip = (
        "Click points or drag, and end where you began to close the loop. "
        "Enter leaves it open; Backspace takes a point back."
    )

    def press(self, pointer: Pointer) -> Gesture | None:
        return (
            None
            if pointer.right_button or pointer.double_click
            else _RoadGesture(self.options, pointer)
        )

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, snapped(pointer), self.options.width)


class EraserTool(TrackTool):
    """Cuts a freehand stroke out of the track."""

    name, key, icon = "Eraser", "E", "eraser"
    tip = "Drag to cut a stroke out of the track, or out of the oil or sand if that is chosen."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right_button else _StrokeGesture(self.options, pointer, cut=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_brush(painter, pointer.position, self.options.width)


class _StrokeGesture(Gesture):
    """A freehand stroke, which becomes a road or a cut-out when the button is released."""

    def __init__(self, options: ToolOptions, pointer: Pointer, cut: bool) -> None:
        self._options, self._cut = options, cut
        self._positions = [round_and_clamp(pointer.position)]
        self._closing_distance = max(options.width, 16 / pointer.zoom)
        self.is_drag = False  # it has gone too far to be a click

    def move(self, pointer: Pointer) -> None:
        if not pointer.is_near(self._positions[-1], 2):
            self._positions.append(round_and_clamp(pointer.position))
            self.is_drag |= not pointer.is_near(
                self._positions[0], max(_CLICK_TOLERANCE, pointer.zoom)
            )

    def control_points(self) -> list[Position]:
        """Return the positions of the nodes of an open road fitted to the stroke."""
        road = road_from_stroke(np.array(self._positions), self._options.width, closed=False)
        return [(node.x, node.y) for node in road.nodes]

    def _closed_loop(self) -> list[Position] | None:
        """Return the stroke less what overshoots its beginning; None unless it ends there."""
        positions = np.array(self._positions)
        along, from_start = distances_along(positions), vector_lengths(positions - positions[0])
        if from_start.max() < 2 * self._closing_distance:
            return None
        tail = np.flatnonzero(along >= max(0.8 * along[-1], along[from_start.argmax()]))
        end = int(tail[from_start[tail].argmin()])
        beginning = shapely.LineString(positions[: max(2, np.searchsorted(along, along[-1] / 4))])
        ends_there = beginning.distance(shapely.Point(positions[-1])) <= self._closing_distance
        return (
            self._positions[: end + 1]
            if from_start[end] <= self._closing_distance and ends_there
            else None
        )

    def finish(self) -> None:
        width, (x, y) = self._options.width, self._positions[0]
        if distances_along(np.array(self._positions))[-1] >= 1:
            loop = self._closed_loop()
            road = road_from_stroke(
                np.array(loop or self._positions), width, closed=loop is not None
            )
        else:  # a dot
            road = Road((Node(x, y, width), Node(*round_and_clamp((x + 0.01, y)), width)))
        _add_shape(self._options, replace(road, cut=self._cut), "stroke" if self._cut else "road")

    def paint(self, painter: QPainter, zoom: float) -> None:
        theme = appearance().theme
        painter.setPen(
            pen(with_alpha(theme.good if self._cut else theme.accent, 0.3), self._options.width)
        )
        painter.drawPolyline(polygon(self._positions))
        overlays.draw_brush(painter, self._positions[-1], self._options.width)
        overlays.draw_handles(painter, self._positions[:1], chosen=self._closed_loop() is not None)


class _RoadGesture(MultiClickGesture):
    """Draws a road. A first stroke is a whole road; after a click, clicks and strokes add nodes."""

    has_round_handles = True

    def __init__(self, options: ToolOptions, pointer: Pointer) -> None:
        super().__init__(pointer)
        self._options, self._widths = options, [options.width]
        self._stroke: _StrokeGesture | None = _StrokeGesture(
            options, pointer, options.cut
        )  # while the button is down

    @property
    def _whole_stroke(self) -> _StrokeGesture | None:
        """The stroke in progress if it is the whole road, with no click before it; else None."""
        stroke = self._stroke
        return stroke if stroke and stroke.is_drag and len(self.positions) == 1 else None

    def move(self, pointer: Pointer) -> None:
        if self._stroke:
            self._stroke.move(pointer)
        else:
            super().move(pointer)

    def press(self, pointer: Pointer) -> bool:
        if self._stroke:  # a second button
            return False
        # A drag that follows the first click at once arrives as a double click.
        if super().press(pointer) and not (pointer.double_click and len(self.positions) == 1):
            return True
        self._stroke = _StrokeGesture(self._options, pointer, self._options.cut)
        return False

    def release(self, pointer: Pointer) -> bool:
        if self._whole_stroke:
            return True
        stroke, self._stroke = self._stroke, None
        if stroke and stroke.is_drag:
            added, reach = stroke.control_points()[1:], max(12, self._options.width * pointer.zoom)
            self.is_closing = len(self.positions) + len(added) > 3 and pointer.is_near(
                self.positions[0], reach
            )
            if self.is_closing:
                added.pop()
            self._widths[len(self.positions) :] = [self._options.width] * len(added)
            self.positions += added
            self.show_preview(self.positions)
        return self.is_closing and stroke is not None

    def undo_click(self) -> bool:
        self._stroke = None
        return super().undo_click()

    def paint(self, painter: QPainter, zoom: float) -> None:
        if self._stroke and self._stroke.is_drag:
            self._stroke.paint(painter, zoom)
        if not self._whole_stroke:
            super().paint(painter, zoom)

    def _road_through(self, positions: list[Position]) -> Road | None:
        # Each point keeps the width that it was clicked with.
        widths = self._widths = [*self._widths[: len(self.positions)], self._options.width]
        nodes = tuple(
            Node(*position, width) for position, width in zip(positions, widths, strict=False)
        )
        return Road(nodes, self.is_closing, self._options.cut) if len(nodes) > 1 else None

    def show_preview(self, positions: list[Position]) -> None:
        _preview_shape(self._options, self._road_through(positions))

    def finish(self) -> None:
        if stroke := self._whole_stroke:
            stroke.finish()
        elif road := self._road_through(self.positions):
            _add_shape(self._options, road, "road")
        else:
            raise Refused("A road needs more points than that.")


class TrackShapeBuilder:
    """The `ShapeBuilder` through which the shared polygon tools add shapes to a track."""

    def __init__(self, options: ToolOptions) -> None:
        self._options = options

    def preview(self, corners: Corners | None, oval: bool) -> None:
        _preview_shape(self._options, self._make_shape(corners, oval) if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        _add_shape(self._options, self._make_shape(corners, oval), noun)

    def _make_shape(self, corners: Corners, oval: bool) -> Shape:
        cut = self._options.cut
        return Ellipse((corners[0], corners[1]), cut) if oval else Polygon(corners, cut)
