"""The tools that paint. With each, the right button paints plain ground."""

import numpy as np
from PySide6.QtGui import QPainter

from editor.duel import figures
from editor.duel.pot import CLEARING, Pot
from editor.tool import Gesture, Pointer, Tool
from model.duel.grid import GROUND, OUTSIDE, STARTS
from model.duel.hexes import Field, Fields, axial
from model.duel.level import HexMap


class _Stroke(Gesture):
    """One drag of a painting tool.

    With `leaves_trail`, each move adds to what is painted. Otherwise each move redraws the shape
    from where the drag began.
    """

    def __init__(self, tool: "_Painting", pointer: Pointer, leaves_trail: bool) -> None:
        self._tool, self._pot, self._ink = tool, tool.pot, tool.ink(pointer)
        self._trail = leaves_trail and self._ink not in STARTS
        self._from = self._pot.field(pointer)
        self._drawn: tuple[Field, bool] | None = None
        self._level: HexMap = self._pot.document.level
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        options, to = self._pot, self._pot.field(pointer)
        if (to, pointer.shift) == self._drawn:
            return
        self._drawn = to, pointer.shift
        if self._ink in STARTS:
            fields = np.array([to])
        else:
            fields = self._tool.figure(self._from, to, options.size_for(self._ink), pointer.shift)
        self._level = options.paint(
            self._level if self._trail else options.document.level, fields, self._ink
        )
        self._from = to if self._trail else self._from
        options.document.preview(self._level)

    def finish(self) -> None:
        self._pot.document.commit(self._level, self._tool.name)


class _Painting(Tool):
    """The base of the painting tools. Subclasses choose the code and the fields to paint."""

    trail = False  # whether a drag paints along its whole path, or one shape from end to end
    wide = True  # whether the brush size applies

    def __init__(self, options: Pot) -> None:
        self.pot = options

    def ink(self, pointer: Pointer) -> int:
        """Return the code that a drag from here paints, for the drag and the cursor's outline.

        The default is the chosen kind of field, or ground with the right button.
        """
        return GROUND if pointer.right else self.pot.ink

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        """Return the fields that a drag from `start` to `end` covers. The default is a line.

        It is called whenever the pointer enters another field or Shift changes. `size` is the brush
        size, and `shift` says whether Shift is held.
        """
        return figures.line(start, end, size)

    def press(self, pointer: Pointer) -> Gesture | None:
        return _Stroke(self, pointer, self.trail)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            at, code = self.pot.field(pointer), self.ink(pointer)
            size = self.pot.size_for(code) if self.wide else 1
            self.pot.draw_footprint(painter, at, size, code)


class Brush(_Painting):
    """Paints along the pointer's path."""

    name, key, icon, trail = "Brush", "B", "brush", True
    tip = "Drag to paint; 1 to 5 choose what. The right button paints ground. [ and ] set the size."


class Eraser(_Painting):
    """Clears fields to ground, or removes them from the map if the drag begins on bare ground."""

    name, key, icon, trail = "Eraser", "E", "eraser", True
    tip = (
        "Begin on an obstacle, light or start to clear such things; on ground, to take fields away."
    )

    def ink(self, pointer: Pointer) -> int:
        bare = self.pot.document.level.grid.code(self.pot.field(pointer)) in (GROUND, OUTSIDE)
        return OUTSIDE if bare and not pointer.right else CLEARING


class Fill(_Painting):
    """Paints a connected region of one kind of field."""

    name, key, icon, wide = "Fill", "F", "fill", False
    tip = "Click to fill a field and all of its kind that are joined to it."

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return figures.alike(self.pot.document.level.grid, start)


class Line(_Painting):
    """Paints a straight line."""

    name, key, icon = "Line", "L", "line"
    tip = "Drag from one end to the other."


class Rectangle(_Painting):
    """Paints a rectangle of columns and rows, or its border."""

    name, key, icon, wide = "Rectangle", "R", "rectangle", False
    tip = "Drag from corner to corner. Shift paints only its border."

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return figures.rectangle(start, end, self.pot.top, shift)


class Hexagon(_Painting):
    """Paints a hexagon, or its border."""

    name, key, icon, wide = "Hexagon", "H", "hexagon", False
    tip = "Drag from its middle outwards. Shift paints only its border."

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return figures.hexagon_round(start, end, shift)


class Centre(Tool):
    """Moves the centre of the symmetry that strokes are repeated by."""

    name, key, icon = "Centre of Symmetry", "C", "centre"
    tip = "Click where the mirror or the centre of the turns should be."

    def __init__(self, options: Pot) -> None:
        self._pot = options

    def press(self, pointer: Pointer) -> Gesture | None:
        self._pot.centre_on(axial(pointer.at, self._pot.top))
        return None


INKED = (Brush, Fill, Line, Rectangle, Hexagon)  # the tools that paint the chosen kind of field
