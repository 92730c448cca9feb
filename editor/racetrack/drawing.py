"""The tools that add a shape to the track, or cut one from it."""

import math
from collections.abc import Callable

import numpy as np
import shapely
from msgspec.structs import replace
from PySide6.QtGui import QPainter

from editor.racetrack import marks
from editor.racetrack.edits import tidy, with_shapes
from editor.racetrack.nib import Nib, TrackTool, snapped
from editor.tool import Gesture, Pointer
from model.errors import Refused
from model.racetrack.fitting import road_from_stroke
from model.racetrack.ground import ground_of
from model.racetrack.level import Ellipse, Node, Polygon, Road, Shape, Spot
from model.racetrack.outlines import crosses_itself, outline
from model.racetrack.spline import distances_along, lengths
from play.look import faded, look
from play.strokes import pen, polygon

_THINNEST = 0.1  # squares: half the thickness below which a shape is a sliver


def _preview(nib: Nib, shape: Shape | None) -> None:
    level = nib.document.level
    nib.document.preview(with_shapes(level, (*level.shapes, shape)) if shape else None)


def _add(nib: Nib, shape: Shape, name: str) -> None:
    level = nib.document.level
    if outline(shape).buffer(-_THINNEST).is_empty:
        raise Refused(f"That {name} is a sliver, too thin to drive on, so it was left out.")
    changed = with_shapes(level, (*level.shapes, shape))
    if shape.cut and not outline(shape).intersects(ground_of(level).area):
        raise Refused("There is no track there to cut out.")
    if not outline(shape).intersects(shapely.box(0, 0, level.width, level.height)):
        raise Refused(f"That {name} lies off the sheet, so it was left out.")
    nib.document.commit(changed, f"{'Cut out' if shape.cut else 'Draw'} {name}", frozenset())
    if crosses_itself(shape) and not shape.cut:
        crossing = "The road crosses itself, which makes a crossroads."
        repaired = "The outline crossed itself. It was repaired by filling all that it encloses."
        nib.say(crossing if isinstance(shape, Road) else repaired)


class Freehand(TrackTool):
    name, key, icon = "Freehand Road", "B", "freehand"
    tip = "Drag to draw a road. End near where you began to close the loop."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right else _Stroke(self.nib, pointer, self.nib.cut)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_brush(painter, pointer.at, self.nib.width)


class Eraser(Freehand):
    name, key, icon = "Eraser", "E", "eraser"
    tip = "Drag to cut a stroke of grass out of the track."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right else _Stroke(self.nib, pointer, cut=True)


class _Stroke(Gesture):
    def __init__(self, nib: Nib, pointer: Pointer, cut: bool) -> None:
        self._nib, self._cut = nib, cut
        self._spots = [tidy(pointer.at)]
        self._reach = max(nib.width, 16 / pointer.zoom)

    def move(self, pointer: Pointer) -> None:
        if not pointer.is_near(self._spots[-1], 2):
            self._spots.append(tidy(pointer.at))

    def _loop(self) -> list[Spot] | None:
        """The stroke without what overshoots its beginning, if it comes back there."""
        spots = np.array(self._spots)
        along, away = distances_along(spots), lengths(spots - spots[0])
        if away.max() < 2 * self._reach:
            return None
        tail = np.flatnonzero(along >= max(0.8 * along[-1], along[away.argmax()]))
        end = int(tail[away[tail].argmin()])
        beginning = shapely.LineString(spots[: max(2, np.searchsorted(along, along[-1] / 4))])
        ends_there = beginning.distance(shapely.Point(spots[-1])) <= self._reach
        return self._spots[: end + 1] if away[end] <= self._reach and ends_there else None

    def finish(self) -> None:
        width, (x, y) = self._nib.width, self._spots[0]
        if distances_along(np.array(self._spots))[-1] >= 1:
            loop = self._loop()
            road = road_from_stroke(np.array(loop or self._spots), width, closed=loop is not None)
        elif self._cut:
            road = Road((Node(x, y, width), Node(*tidy((x + 0.01, y)), width)))
        else:
            raise Refused("Hold the button down and drag to draw a road.")
        _add(self._nib, replace(road, cut=self._cut), "stroke" if self._cut else "road")

    def paint(self, painter: QPainter, zoom: float) -> None:
        theme = look().theme
        painter.setPen(pen(faded(theme.good if self._cut else theme.accent, 0.3), self._nib.width))
        painter.drawPolyline(polygon(self._spots))
        marks.draw_brush(painter, self._spots[-1], self._nib.width)
        marks.draw_handles(painter, self._spots[:1], chosen=self._loop() is not None)


class RoadByPoints(TrackTool):
    name, key, icon = "Road by Points", "T", "road"
    tip = (
        "Click control points, then the first again to close the loop. "
        "Enter leaves it open; Backspace takes one back."
    )

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right or pointer.double else _RoadClicks(self.nib, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_brush(painter, snapped(pointer), self.nib.width)


class PolygonTool(TrackTool):
    name, key, icon = "Polygon", "P", "polygon"
    tip = "Click its corners, then the first again or Enter. Backspace takes one back."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right or pointer.double else _PolygonClicks(self.nib, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_handles(painter, [snapped(pointer)], round_=False)


class _Clicks(Gesture):
    """A shape made point by point, with one more point following the mouse."""

    noun: str

    def __init__(self, nib: Nib, pointer: Pointer) -> None:
        self._nib = nib
        self._nodes = [Node(*snapped(pointer), nib.width)]
        self._loose: list[Node] = []
        self._closing = False

    def _shape(self, nodes: list[Node]) -> Shape | None:
        raise NotImplementedError

    def move(self, pointer: Pointer) -> None:
        first, last = self._nodes[0], self._nodes[-1]
        self._closing = len(self._nodes) > 2 and pointer.is_near((first.x, first.y), 12)
        repeated = snapped(pointer) == (last.x, last.y)
        self._loose = (
            [] if self._closing or repeated else [Node(*snapped(pointer), self._nib.width)]
        )
        _preview(self._nib, self._shape(self._nodes + self._loose))

    def press(self, pointer: Pointer) -> bool:
        self.move(pointer)
        if self._closing or pointer.right or (pointer.double and not self._loose):
            return True
        self._nodes, self._loose = self._nodes + self._loose, []
        return False

    def release(self, pointer: Pointer) -> bool:
        return False

    def step_back(self) -> bool:
        self._nodes, self._closing = self._nodes[:-1], False
        _preview(self._nib, self._shape(self._nodes + self._loose))
        return bool(self._nodes)

    def finish(self) -> None:
        if (shape := self._shape(self._nodes)) is None:
            raise Refused(f"A {self.noun} needs more points than that.")
        _add(self._nib, shape, self.noun)

    def paint(self, painter: QPainter, zoom: float) -> None:
        spots = [(node.x, node.y) for node in self._nodes + self._loose]
        marks.draw_line(painter, spots, 0.6)
        marks.draw_handles(painter, spots, round_=self.noun == "road")
        marks.draw_handles(painter, spots[:1], self.noun == "road", chosen=self._closing, radius=4)


class _RoadClicks(_Clicks):
    noun = "road"

    def _shape(self, nodes: list[Node]) -> Shape | None:
        return Road(tuple(nodes), self._closing, self._nib.cut) if len(nodes) > 1 else None


class _PolygonClicks(_Clicks):
    noun = "polygon"

    def _shape(self, nodes: list[Node]) -> Shape | None:
        corners = tuple((node.x, node.y) for node in nodes)
        return Polygon(corners, self._nib.cut) if len(nodes) > 2 else None


class RectangleTool(PolygonTool):
    name, key, icon = "Rectangle", "R", "rectangle"
    tip = "Drag from corner to corner. Shift makes it a square."

    def press(self, pointer: Pointer) -> Gesture | None:
        def rectangle(a: Spot, b: Spot) -> Shape:
            return Polygon((a, (b[0], a[1]), b, (a[0], b[1])), self.nib.cut)

        return None if pointer.right else _Box(self.nib, pointer, rectangle, "rectangle")


class EllipseTool(PolygonTool):
    name, key, icon = "Ellipse", "C", "ellipse"
    tip = "Drag from corner to corner of its box. Shift makes it a circle."

    def press(self, pointer: Pointer) -> Gesture | None:
        def ellipse(a: Spot, b: Spot) -> Shape:
            return Ellipse((a, b), self.nib.cut)

        return None if pointer.right else _Box(self.nib, pointer, ellipse, "ellipse")


class _Box(Gesture):
    def __init__(
        self, nib: Nib, pointer: Pointer, make: Callable[[Spot, Spot], Shape], noun: str
    ) -> None:
        self._nib, self._make, self._noun = nib, make, noun
        self._first = self._second = snapped(pointer)

    def move(self, pointer: Pointer) -> None:
        (x, y), self._second = self._first, snapped(pointer)
        if pointer.shift:
            dx, dy = self._second[0] - x, self._second[1] - y
            size = max(abs(dx), abs(dy))
            self._second = tidy((x + math.copysign(size, dx), y + math.copysign(size, dy)))
        _preview(self._nib, self._make(self._first, self._second))

    def finish(self) -> None:
        if self._first == self._second:
            raise Refused(f"Hold the button down and drag to draw the {self._noun}.")
        _add(self._nib, self._make(self._first, self._second), self._noun)

    def paint(self, painter: QPainter, zoom: float) -> None:
        (left, top), (right, bottom) = self._first, self._second
        marks.draw_line(
            painter, [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
        )
