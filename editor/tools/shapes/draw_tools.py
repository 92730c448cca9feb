"""The tools that draw a polygon, a rectangle or an oval."""

import math
from typing import Protocol

from PySide6.QtGui import QPainter

from editor.tools.shapes import overlays
from editor.tools.shapes.gestures import snapped
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.errors import Refused
from model.geometry.corners import Corners, handle_positions
from model.geometry.polygons import Position, round_and_clamp


class ShapeBuilder(Protocol):
    """What a game gives the shape tools, to turn their corners into shapes of its level.

    If `oval` is true, the corners are two opposite corners of the oval's box.
    """

    def preview(self, corners: Corners | None, oval: bool) -> None:
        """Show a draft with the shape in it, or no draft if `corners` is None.

        Called whenever the unfinished shape changes. It must not commit anything.
        """

    def add(self, corners: Corners, oval: bool, noun: str) -> None:
        """Commit the finished shape, or refuse it. `noun` names it in messages and the history."""


class MultiClickGesture(Gesture):
    """A gesture that collects points click by click, with one more point following the mouse.

    It ends at a click on the first point, a right click or a double click. A subclass implements
    `show_preview` and `finish`.
    """

    has_round_handles = False

    def __init__(self, pointer: Pointer) -> None:
        self.positions: list[Position] = [snapped(pointer)]
        self.is_closing = False  # the mouse is on the first point, so a click closes the shape
        self._pending: list[Position] = []  # the point that follows the mouse, if any

    def show_preview(self, positions: list[Position]) -> None:
        """Preview the shape through these positions. Called at every change, with any number."""
        raise NotImplementedError

    def move(self, pointer: Pointer) -> None:
        # Zoomed in, the first click may have snapped to a point that is many pixels away.
        at_first = pointer.is_near(self.positions[0], 12) or snapped(pointer) == self.positions[0]
        self.is_closing = len(self.positions) > 2 and at_first
        repeated = snapped(pointer) == self.positions[-1]
        self._pending = [] if self.is_closing or repeated else [snapped(pointer)]
        self.show_preview(self.positions + self._pending)

    def press(self, pointer: Pointer) -> bool:
        self.move(pointer)
        if self.is_closing or pointer.right_button or (pointer.double_click and not self._pending):
            return True
        self.positions, self._pending = self.positions + self._pending, []
        return False

    def release(self, pointer: Pointer) -> bool:
        return False

    def undo_click(self) -> bool:
        self.positions, self.is_closing = self.positions[:-1], False
        self.show_preview(self.positions + self._pending)
        return bool(self.positions)

    def paint(self, painter: QPainter, zoom: float) -> None:
        positions = self.positions + self._pending
        overlays.draw_line(painter, positions, 0.6)
        overlays.draw_handles(painter, positions, self.has_round_handles)
        overlays.draw_handles(
            painter, positions[:1], self.has_round_handles, chosen=self.is_closing, radius=4
        )


class _PolygonGesture(MultiClickGesture):
    """Draws a polygon corner by corner."""

    def __init__(self, builder: ShapeBuilder, pointer: Pointer) -> None:
        super().__init__(pointer)
        self._builder = builder

    def show_preview(self, positions: list[Position]) -> None:
        self._builder.preview(tuple(positions) if len(positions) > 2 else None, oval=False)

    def finish(self) -> None:
        if len(self.positions) < 3:
            raise Refused("A polygon needs more points than that.")
        self._builder.add(tuple(self.positions), oval=False, noun="polygon")


class PolygonTool(Tool):
    """Draws a polygon by clicks on its corners. It is also the base of the other shape tools."""

    name, binding, icon = "Polygon", "shapes.polygon", "polygon"
    tip = "Click its corners, then the first again or {Enter}. {editor.delete} takes one back."

    def __init__(self, builder: ShapeBuilder) -> None:
        self.builder = builder

    def press(self, pointer: Pointer) -> Gesture | None:
        return (
            None
            if pointer.right_button or pointer.double_click
            else _PolygonGesture(self.builder, pointer)
        )

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            overlays.draw_handles(painter, [snapped(pointer)], round_=False)


class RectangleTool(PolygonTool):
    """Draws a rectangle by a drag from corner to corner."""

    name, binding, icon = "Rectangle", "shapes.rectangle", "rectangle"
    tip = "Drag from corner to corner. Shift makes it a square."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right_button else _BoxDrag(self.builder, pointer, oval=False)


class EllipseTool(PolygonTool):
    """Draws an ellipse by a drag from corner to corner of its box."""

    name, binding, icon = "Ellipse", "shapes.ellipse", "ellipse"
    tip = "Drag from corner to corner of its box. Shift makes it a circle."

    def press(self, pointer: Pointer) -> Gesture | None:
        return None if pointer.right_button else _BoxDrag(self.builder, pointer, oval=True)


class _BoxDrag(Gesture):
    """Drags out a rectangle, or an oval's box. Shift keeps it square."""

    def __init__(self, builder: ShapeBuilder, pointer: Pointer, oval: bool) -> None:
        self._builder, self._is_oval = builder, oval
        self._first = self._second = snapped(pointer)

    @property
    def _corners(self) -> Corners:
        """The corners for the builder: all four of a rectangle, or two of an oval's box."""
        return handle_positions((self._first, self._second), not self._is_oval)

    def move(self, pointer: Pointer) -> None:
        (x, y), self._second = self._first, snapped(pointer)
        if pointer.shift:
            dx, dy = self._second[0] - x, self._second[1] - y
            size = max(abs(dx), abs(dy))
            self._second = round_and_clamp(
                (x + math.copysign(size, dx), y + math.copysign(size, dy))
            )
        self._builder.preview(self._corners, self._is_oval)

    def finish(self) -> None:
        noun = "ellipse" if self._is_oval else "rectangle"
        if self._first == self._second:
            raise Refused(f"Hold the button down and drag to draw the {noun}.")
        self._builder.add(self._corners, self._is_oval, noun)

    def paint(self, painter: QPainter, zoom: float) -> None:
        box = handle_positions((self._first, self._second), oval=True)
        overlays.draw_line(painter, [*box, box[0]])
