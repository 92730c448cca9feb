"""The tools that paint. With each, the right button paints plain ground."""

import numpy as np
from PySide6.QtGui import QPainter

from editor.games.duel.tool_options import ToolOptions
from editor.tools.tool import Gesture, Pointer, Tool
from model.games.duel import shapes
from model.games.duel.edits import CLEARING, paint_symmetrically
from model.games.duel.grid import GROUND, OUTSIDE, STARTS
from model.games.duel.hexes import Field, Fields, to_axial
from model.games.duel.level import DuelLevel


class _PaintGesture(Gesture):
    """One drag of a painting tool.

    With `leaves_trail`, each move adds to what is painted. Otherwise each move redraws the shape
    from where the drag began.
    """

    def __init__(self, tool: "_PaintTool", pointer: Pointer, leaves_trail: bool) -> None:
        self._tool, self._options, self._code = tool, tool.options, tool.code_to_paint(pointer)
        self._leaves_trail = leaves_trail and self._code not in STARTS
        self._from = self._options.field_under(pointer)
        self._last_input: tuple[Field, bool] | None = None
        self._level: DuelLevel = self._options.document.level
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        options, to = self._options, self._options.field_under(pointer)
        if (to, pointer.shift) == self._last_input:
            return
        self._last_input = to, pointer.shift
        if self._code in STARTS:
            fields = np.array([to])
        else:
            fields = self._tool.covered_fields(
                self._from, to, options.brush_size_for(self._code), pointer.shift
            )
        level = self._level if self._leaves_trail else options.document.level
        self._level = paint_symmetrically(level, options.symmetry, fields, self._code)
        self._from = to if self._leaves_trail else self._from
        options.document.preview(self._level)

    def finish(self) -> None:
        self._options.document.commit(self._level, self._tool.name)


class _PaintTool(Tool):
    """The base of the painting tools. Subclasses choose the code and the fields to paint."""

    leaves_trail = False  # whether a drag paints along its whole path, or one shape from end to end
    uses_brush_size = True  # whether the brush size applies

    def __init__(self, options: ToolOptions) -> None:
        self.options = options

    def code_to_paint(self, pointer: Pointer) -> int:
        """Return the code that a drag from here paints, for the drag and the cursor's outline.

        The default is the chosen kind of field, or ground with the right button.
        """
        return GROUND if pointer.right_button else self.options.code

    def covered_fields(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        """Return the fields that a drag from `start` to `end` covers. The default is a line.

        It is called whenever the pointer enters another field or Shift changes. `size` is the brush
        size, and `shift` says whether Shift is held.
        """
        return shapes.line(start, end, size)

    def press(self, pointer: Pointer) -> Gesture | None:
        return _PaintGesture(self, pointer, self.leaves_trail)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            at, code = self.options.field_under(pointer), self.code_to_paint(pointer)
            size = self.options.brush_size_for(code) if self.uses_brush_size else 1
            self.options.draw_footprint(painter, at, size, code)


class BrushTool(_PaintTool):
    """Paints along the pointer's path."""

    name, binding, icon, leaves_trail = "Brush", "duel-editor.brush", "brush", True
    tip = (
        "Drag to paint; {editor.choice-1} to {editor.choice-5} choose what. "
        "The right button paints ground. {editor.smaller} and {editor.larger} set the size."
    )


class EraserTool(_PaintTool):
    """Clears fields to ground, or removes them from the map if the drag begins on bare ground."""

    name, binding, icon, leaves_trail = "Eraser", "editor.eraser", "eraser", True
    tip = (
        "Begin on an obstacle, light or start to clear such things; on ground, to take fields away."
    )

    def code_to_paint(self, pointer: Pointer) -> int:
        bare = self.options.document.level.grid.code_at(self.options.field_under(pointer)) in (
            GROUND,
            OUTSIDE,
        )
        return OUTSIDE if bare and not pointer.right_button else CLEARING


class FillTool(_PaintTool):
    """Paints a connected region of one kind of field."""

    name, binding, icon, uses_brush_size = "Fill", "duel-editor.fill", "fill", False
    tip = "Click to fill a field and all of its kind that are joined to it."

    def covered_fields(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return shapes.connected_region(self.options.document.level.grid, start)


class LineTool(_PaintTool):
    """Paints a straight line."""

    name, binding, icon = "Line", "duel-editor.line", "line"
    tip = "Drag from one end to the other."


class RectangleTool(_PaintTool):
    """Paints a rectangle of columns and rows, or its border."""

    name, binding, icon, uses_brush_size = "Rectangle", "duel-editor.rectangle", "rectangle", False
    tip = "Drag from corner to corner. Shift paints only its border."

    def covered_fields(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return shapes.rectangle(start, end, self.options.top, shift)


class HexagonTool(_PaintTool):
    """Paints a hexagon, or its border."""

    name, binding, icon, uses_brush_size = "Hexagon", "duel-editor.hexagon", "hexagon", False
    tip = "Drag from its middle outwards. Shift paints only its border."

    def covered_fields(self, start: Field, end: Field, size: int, shift: bool) -> Fields:
        return shapes.hexagon_around(start, end, shift)


class SymmetryCentreTool(Tool):
    """Moves the centre of the symmetry that strokes are repeated by."""

    name, binding, icon = "Centre of Symmetry", "duel-editor.centre", "centre"
    tip = "Click where the mirror or the centre of the turns should be."

    def __init__(self, options: ToolOptions) -> None:
        self._options = options

    def press(self, pointer: Pointer) -> Gesture | None:
        self._options.set_symmetry_centre(to_axial(pointer.position, self._options.top))
        return None


# The tools that paint the chosen kind of field.
FIELD_KIND_TOOLS = (BrushTool, FillTool, LineTool, RectangleTool, HexagonTool)
