"""The tools that add a shape to the track, or cut one from it."""

import numpy as np
import shapely
from msgspec.structs import replace
from PySide6.QtGui import QPainter

from editor.racetrack.edits import with_shapes
from editor.racetrack.nib import Nib, TrackTool
from editor.shapes import marks
from editor.shapes.corners import Corners
from editor.shapes.drawing import Clicks
from editor.shapes.gestures import snapped
from editor.tool import Gesture, Pointer
from model.errors import Refused
from model.figures import Spot, tidy
from model.racetrack.fitting import road_from_stroke
from model.racetrack.ground import ground_of
from model.racetrack.level import Ellipse, Node, Polygon, Road, Shape
from model.racetrack.outlines import crosses_itself, outline
from model.racetrack.spline import distances_along, lengths
from play.look import faded, look
from play.strokes import pen, polygon

_THINNEST = 0.1  # squares: half the thickness below which a shape is a sliver
_TREMBLE = 10  # pixels that the mouse may move during a click


def _preview(options: Nib, shape: Shape | None) -> None:
    """Show the level with the shape added as a draft; None removes the draft."""
    level = options.document.level
    options.document.preview(with_shapes(level, (*level.shapes, shape)) if shape else None)


def _add(options: Nib, shape: Shape, name: str) -> None:
    """Commit a new shape, called `name` in messages. Refuses a sliver, or one that misses."""
    level = options.document.level
    if outline(shape).buffer(-_THINNEST).is_empty:
        raise Refused(f"That {name} is a sliver, too thin to drive on, so it was left out.")
    changed = with_shapes(level, (*level.shapes, shape))
    if shape.cut and not outline(shape).intersects(ground_of(level).area):
        raise Refused("There is no track there to cut out.")
    if not outline(shape).intersects(shapely.box(0, 0, level.width, level.height)):
        raise Refused(f"That {name} lies off the sheet, so it was left out.")
    options.document.commit(changed, f"{'Cut out' if shape.cut else 'Draw'} {name}", frozenset())
    if crosses_itself(shape) and not shape.cut:
        crossing = "The road crosses itself, which makes a crossroads."
        repaired = "The outline crossed itself. It was repaired by filling all that it encloses."
        options.say(crossing if isinstance(shape, Road) else repaired)


class RoadTool(TrackTool):
    """Draws a road, freehand or by clicking its control points."""

    name, key, icon = "Road", "B", "road"
    tip = (
        "Click points or drag, and end where you began to close the loop. "
        "Enter leaves it open; Backspace takes a point back."
    )

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right or pointer.double else _RoadGesture(self.nib, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_brush(painter, snapped(pointer), self.nib.width)


class Eraser(TrackTool):
    """Cuts a freehand stroke out of the track."""

    name, key, icon = "Eraser", "E", "eraser"
    tip = "Drag to cut a stroke of grass out of the track."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right else _Stroke(self.nib, pointer, cut=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_brush(painter, pointer.at, self.nib.width)


class _Stroke(Gesture):
    """A freehand stroke, which becomes a road or a cut-out when the button is released."""

    def __init__(self, options: Nib, pointer: Pointer, cut: bool) -> None:
        self._nib, self._cut = options, cut
        self._spots = [tidy(pointer.at)]
        self._reach = max(options.width, 16 / pointer.zoom)
        self.dragged = False  # it has gone too far to be a click

    def move(self, pointer: Pointer) -> None:
        if not pointer.is_near(self._spots[-1], 2):
            self._spots.append(tidy(pointer.at))
            self.dragged |= not pointer.is_near(self._spots[0], max(_TREMBLE, pointer.zoom))

    def control_points(self) -> list[Spot]:
        """Return the positions of the nodes of an open road fitted to the stroke."""
        road = road_from_stroke(np.array(self._spots), self._nib.width, closed=False)
        return [(node.x, node.y) for node in road.nodes]

    def _loop(self) -> list[Spot] | None:
        """Return the stroke less what overshoots its beginning; None unless it ends there."""
        positions = np.array(self._spots)
        along, from_start = distances_along(positions), lengths(positions - positions[0])
        if from_start.max() < 2 * self._reach:
            return None
        tail = np.flatnonzero(along >= max(0.8 * along[-1], along[from_start.argmax()]))
        end = int(tail[from_start[tail].argmin()])
        beginning = shapely.LineString(positions[: max(2, np.searchsorted(along, along[-1] / 4))])
        ends_there = beginning.distance(shapely.Point(positions[-1])) <= self._reach
        return self._spots[: end + 1] if from_start[end] <= self._reach and ends_there else None

    def finish(self) -> None:
        width, (x, y) = self._nib.width, self._spots[0]
        if distances_along(np.array(self._spots))[-1] >= 1:
            loop = self._loop()
            road = road_from_stroke(np.array(loop or self._spots), width, closed=loop is not None)
        else:  # a dot
            road = Road((Node(x, y, width), Node(*tidy((x + 0.01, y)), width)))
        _add(self._nib, replace(road, cut=self._cut), "stroke" if self._cut else "road")

    def paint(self, painter: QPainter, zoom: float) -> None:
        theme = look().theme
        painter.setPen(pen(faded(theme.good if self._cut else theme.accent, 0.3), self._nib.width))
        painter.drawPolyline(polygon(self._spots))
        marks.draw_brush(painter, self._spots[-1], self._nib.width)
        marks.draw_handles(painter, self._spots[:1], chosen=self._loop() is not None)


class _RoadGesture(Clicks):
    """Draws a road. A first stroke is a whole road; after a click, clicks and strokes add nodes."""

    round_handles = True

    def __init__(self, options: Nib, pointer: Pointer) -> None:
        super().__init__(pointer)
        self._nib, self._widths = options, [options.width]
        self._stroke: _Stroke | None = _Stroke(
            options, pointer, options.cut
        )  # while the button is down

    @property
    def _whole_stroke(self) -> _Stroke | None:
        """The stroke in progress if it is the whole road, with no click before it; else None."""
        stroke = self._stroke
        return stroke if stroke and stroke.dragged and len(self.spots) == 1 else None

    def move(self, pointer: Pointer) -> None:
        if self._stroke:
            self._stroke.move(pointer)
        else:
            super().move(pointer)

    def press(self, pointer: Pointer) -> bool:
        if self._stroke:  # a second button
            return False
        # A drag that follows the first click at once arrives as a double click.
        if super().press(pointer) and not (pointer.double and len(self.spots) == 1):
            return True
        self._stroke = _Stroke(self._nib, pointer, self._nib.cut)
        return False

    def release(self, pointer: Pointer) -> bool:
        if self._whole_stroke:
            return True
        stroke, self._stroke = self._stroke, None
        if stroke and stroke.dragged:
            added, reach = stroke.control_points()[1:], max(12, self._nib.width * pointer.zoom)
            self.closing = len(self.spots) + len(added) > 3 and pointer.is_near(
                self.spots[0], reach
            )
            if self.closing:
                added.pop()
            self._widths[len(self.spots) :] = [self._nib.width] * len(added)
            self.spots += added
            self.show(self.spots)
        return self.closing and stroke is not None

    def step_back(self) -> bool:
        self._stroke = None
        return super().step_back()

    def paint(self, painter: QPainter, zoom: float) -> None:
        if self._stroke and self._stroke.dragged:
            self._stroke.paint(painter, zoom)
        if not self._whole_stroke:
            super().paint(painter, zoom)

    def _road(self, positions: list[Spot]) -> Road | None:
        # Each point keeps the width that it was clicked with.
        widths = self._widths = [*self._widths[: len(self.spots)], self._nib.width]
        nodes = tuple(
            Node(*position, width) for position, width in zip(positions, widths, strict=False)
        )
        return Road(nodes, self.closing, self._nib.cut) if len(nodes) > 1 else None

    def show(self, positions: list[Spot]) -> None:
        _preview(self._nib, self._road(positions))

    def finish(self) -> None:
        if stroke := self._whole_stroke:
            stroke.finish()
        elif road := self._road(self.spots):
            _add(self._nib, road, "road")
        else:
            raise Refused("A road needs more points than that.")


class TrackPen:
    """The `ShapeBuilder` through which the shared polygon tools add shapes to a track."""

    def __init__(self, options: Nib) -> None:
        self._nib = options

    def preview(self, corners: Corners | None, oval: bool) -> None:
        _preview(self._nib, self._shape(corners, oval) if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        _add(self._nib, self._shape(corners, oval), noun)

    def _shape(self, corners: Corners, oval: bool) -> Shape:
        cut = self._nib.cut
        return Ellipse((corners[0], corners[1]), cut) if oval else Polygon(corners, cut)
