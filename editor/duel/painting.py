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
    """A `trail` adds to what it has painted; other figures are drawn anew at each move."""

    def __init__(self, tool: "_Painting", pointer: Pointer, trail: bool) -> None:
        self._tool, self._pot, self._ink = tool, tool.pot, tool.ink(pointer)
        self._trail = trail and self._ink not in STARTS
        self._from = self._pot.field(pointer)
        self._drawn: tuple[Field, bool] | None = None
        self._level: HexMap = self._pot.document.level
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        pot, to = self._pot, self._pot.field(pointer)
        if (to, pointer.shift) == self._drawn:
            return
        self._drawn = to, pointer.shift
        if self._ink in STARTS:
            fields = np.array([to])
        else:
            fields = self._tool.figure(self._from, to, pot.size_for(self._ink), pointer.shift)
        self._level = pot.paint(
            self._level if self._trail else pot.document.level, fields, self._ink
        )
        self._from = to if self._trail else self._from
        pot.document.preview(self._level)

    def finish(self) -> None:
        self._pot.document.commit(self._level, self._tool.name)


class _Painting(Tool):
    trail = False
    wide = True  # the brush's size counts

    def __init__(self, pot: Pot) -> None:
        self.pot = pot

    def ink(self, pointer: Pointer) -> int:
        return GROUND if pointer.right else self.pot.ink

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return figures.line(start, end, size)

    def press(self, pointer: Pointer) -> Gesture | None:
        return _Stroke(self, pointer, self.trail)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            at, ink = self.pot.field(pointer), self.ink(pointer)
            size = self.pot.size_for(ink) if self.wide else 1
            self.pot.draw_footprint(painter, at, size, ink)


class Brush(_Painting):
    name, key, icon, trail = "Brush", "B", "brush", True
    tip = "Drag to paint; 1 to 5 choose what. The right button paints ground. [ and ] set the size."


class Eraser(_Painting):
    name, key, icon, trail = "Eraser", "E", "eraser", True
    tip = (
        "Begin on an obstacle, light or start to clear such things; on ground, to take fields away."
    )

    def ink(self, pointer: Pointer) -> int:
        bare = self.pot.document.level.grid.code(self.pot.field(pointer)) in (GROUND, OUTSIDE)
        return OUTSIDE if bare and not pointer.right else CLEARING


class Fill(_Painting):
    name, key, icon, wide = "Fill", "F", "fill", False
    tip = "Click to fill a field and all of its kind that are joined to it."

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return figures.alike(self.pot.document.level.grid, start)


class Line(_Painting):
    name, key, icon = "Line", "L", "line"
    tip = "Drag from one end to the other."


class Rectangle(_Painting):
    name, key, icon, wide = "Rectangle", "R", "rectangle", False
    tip = "Drag from corner to corner. Shift paints only its border."

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return figures.rectangle(start, end, self.pot.top, shift)


class Hexagon(_Painting):
    name, key, icon, wide = "Hexagon", "H", "hexagon", False
    tip = "Drag from its middle outwards. Shift paints only its border."

    def figure(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return figures.hexagon_round(start, end, shift)


class Centre(Tool):
    name, key, icon = "Centre of Symmetry", "C", "centre"
    tip = "Click where the mirror or the centre of the turns should be."

    def __init__(self, pot: Pot) -> None:
        self._pot = pot

    def press(self, pointer: Pointer) -> Gesture | None:
        self._pot.centre_on(axial(pointer.at, self._pot.top))
        return None


INKED = (Brush, Fill, Line, Rectangle, Hexagon)  # the tools that use the pot's ink
