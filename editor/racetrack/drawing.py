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


class _RoadClicks(Clicks):
    round_handles = True

    def __init__(self, nib: Nib, pointer: Pointer) -> None:
        super().__init__(pointer)
        self._nib, self._widths = nib, [nib.width]

    def _road(self, spots: list[Spot]) -> Road | None:
        # Each point keeps the width that it was clicked with.
        widths = self._widths = [*self._widths[: len(self.spots)], self._nib.width]
        nodes = tuple(Node(*spot, width) for spot, width in zip(spots, widths, strict=False))
        return Road(nodes, self.closing, self._nib.cut) if len(nodes) > 1 else None

    def show(self, spots: list[Spot]) -> None:
        _preview(self._nib, self._road(spots))

    def finish(self) -> None:
        if (road := self._road(self.spots)) is None:
            raise Refused("A road needs more points than that.")
        _add(self._nib, road, "road")


class TrackPen:
    """For the shared polygon tools."""

    def __init__(self, nib: Nib) -> None:
        self._nib = nib

    def preview(self, corners: Corners | None, oval: bool) -> None:
        _preview(self._nib, self._shape(corners, oval) if corners else None)

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        _add(self._nib, self._shape(corners, oval), noun)

    def _shape(self, corners: Corners, oval: bool) -> Shape:
        cut = self._nib.cut
        return Ellipse((corners[0], corners[1]), cut) if oval else Polygon(corners, cut)
