"""The tools that draw a polygon, a rectangle or an oval."""

import math
from typing import Protocol

from PySide6.QtGui import QPainter

from editor.shapes import marks
from editor.shapes.corners import Corners, handles
from editor.shapes.gestures import snapped
from editor.tool import Gesture, Pointer, Tool
from model.errors import Refused
from model.figures import Spot, tidy


class Pen(Protocol):
    """What a game makes of a figure. An oval has two opposite corners of its box."""

    def preview(self, corners: Corners | None, oval: bool) -> None: ...

    def add(self, corners: Corners, oval: bool, noun: str) -> None: ...


class Clicks(Gesture):
    """Something made point by point, with one more point following the mouse."""

    round_handles = False

    def __init__(self, pointer: Pointer) -> None:
        self.spots: list[Spot] = [snapped(pointer)]
        self.closing = False
        self._loose: list[Spot] = []

    def show(self, spots: list[Spot]) -> None:
        raise NotImplementedError

    def move(self, pointer: Pointer) -> None:
        # Zoomed in, the first click may have snapped to a point that is many pixels away.
        at_first = pointer.is_near(self.spots[0], 12) or snapped(pointer) == self.spots[0]
        self.closing = len(self.spots) > 2 and at_first
        repeated = snapped(pointer) == self.spots[-1]
        self._loose = [] if self.closing or repeated else [snapped(pointer)]
        self.show(self.spots + self._loose)

    def press(self, pointer: Pointer) -> bool:
        self.move(pointer)
        if self.closing or pointer.right or (pointer.double and not self._loose):
            return True
        self.spots, self._loose = self.spots + self._loose, []
        return False

    def release(self, pointer: Pointer) -> bool:
        return False

    def step_back(self) -> bool:
        self.spots, self.closing = self.spots[:-1], False
        self.show(self.spots + self._loose)
        return bool(self.spots)

    def paint(self, painter: QPainter, zoom: float) -> None:
        spots = self.spots + self._loose
        marks.draw_line(painter, spots, 0.6)
        marks.draw_handles(painter, spots, self.round_handles)
        marks.draw_handles(painter, spots[:1], self.round_handles, chosen=self.closing, radius=4)


class _PolygonClicks(Clicks):
    def __init__(self, pen: Pen, pointer: Pointer) -> None:
        super().__init__(pointer)
        self._pen = pen

    def show(self, spots: list[Spot]) -> None:
        self._pen.preview(tuple(spots) if len(spots) > 2 else None, oval=False)

    def finish(self) -> None:
        if len(self.spots) < 3:
            raise Refused("A polygon needs more points than that.")
        self._pen.add(tuple(self.spots), False, "polygon")


class PolygonTool(Tool):
    name, key, icon = "Polygon", "P", "polygon"
    tip = "Click its corners, then the first again or Enter. Backspace takes one back."

    def __init__(self, pen: Pen) -> None:
        self.pen = pen

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right or pointer.double else _PolygonClicks(self.pen, pointer)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            marks.draw_handles(painter, [snapped(pointer)], round_=False)


class RectangleTool(PolygonTool):
    name, key, icon = "Rectangle", "R", "rectangle"
    tip = "Drag from corner to corner. Shift makes it a square."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right else _Box(self.pen, pointer, oval=False)


class EllipseTool(PolygonTool):
    name, key, icon = "Ellipse", "C", "ellipse"
    tip = "Drag from corner to corner of its box. Shift makes it a circle."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right else _Box(self.pen, pointer, oval=True)


class _Box(Gesture):
    def __init__(self, pen: Pen, pointer: Pointer, oval: bool) -> None:
        self._pen, self._oval = pen, oval
        self._first = self._second = snapped(pointer)

    @property
    def _corners(self) -> Corners:
        return handles((self._first, self._second), not self._oval)

    def move(self, pointer: Pointer) -> None:
        (x, y), self._second = self._first, snapped(pointer)
        if pointer.shift:
            dx, dy = self._second[0] - x, self._second[1] - y
            size = max(abs(dx), abs(dy))
            self._second = tidy((x + math.copysign(size, dx), y + math.copysign(size, dy)))
        self._pen.preview(self._corners, self._oval)

    def finish(self) -> None:
        noun = "ellipse" if self._oval else "rectangle"
        if self._first == self._second:
            raise Refused(f"Hold the button down and drag to draw the {noun}.")
        self._pen.add(self._corners, self._oval, noun)

    def paint(self, painter: QPainter, zoom: float) -> None:
        box = handles((self._first, self._second), oval=True)
        marks.draw_line(painter, [*box, box[0]])
