"""The tool that selects fields and drags them, and the outline of the selection."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPainterPath

from editor.document.document import Document
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.edits import Selection
from model.games.duel import shapes
from model.games.duel.edits import DuelEdits, FloatingSelection
from model.games.duel.grid import GROUND, OUTSIDE, grid_from_fields
from model.games.duel.hexes import Top, field_at
from model.games.duel.level import DuelLevel
from model.games.duel.selection import fields_of, fields_on_map, selection_of
from play.games.duel.shapes import outline_path
from play.graphics.drawing import hairline_pen
from play.ui.theme import DARK, with_alpha


@lru_cache(maxsize=1)
def _outline(selection: Selection, top: Top) -> QPainterPath:
    grid = grid_from_fields(fields_of(selection), GROUND)
    return outline_path(grid.box, grid.on_map, top)


def draw_selection(painter: QPainter, selection: Selection, top: Top) -> None:
    if selection:
        painter.setPen(hairline_pen(painter, DARK.text))
        painter.setBrush(with_alpha(DARK.accent, 0.25))
        painter.drawPath(_outline(selection, top))
        painter.setBrush(Qt.BrushStyle.NoBrush)


class _MoveDrag(Gesture):
    """Drags the selected fields to another position."""

    def __init__(
        self,
        document: Document[DuelLevel],
        edits: DuelEdits,
        floating: FloatingSelection,
        pointer: Pointer,
    ) -> None:
        self._document, self._edits = document, edits
        self._lifted = self._moved = floating
        self._from = self._to = field_at(pointer.position, floating.background.top)

    def move(self, pointer: Pointer) -> None:
        if (to := field_at(pointer.position, self._lifted.background.top)) != self._to:
            self._to, self._moved = to, self._lifted.moved(np.subtract(to, self._from))
            self._document.preview(*self._moved.merged())

    def finish(self) -> None:
        level, selection = self._edits.drop(self._moved)
        self._document.commit(level, "Move", selection)


class _RubberBandDrag(Gesture):
    """Drags a rectangle that selects fields. Shift adds them, and the right button removes them."""

    def __init__(self, document: Document[DuelLevel], pointer: Pointer) -> None:
        self._document, self._removing = document, pointer.right_button
        self._initial_fields = fields_of(
            document.selection if pointer.shift or pointer.right_button else frozenset()
        )
        self._from = field_at(pointer.position, document.level.top)
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        level, initial = self._document.level, self._initial_fields
        fields = shapes.rectangle(self._from, field_at(pointer.position, level.top), level.top)
        fields = fields_on_map(level, fields)
        if self._removing:
            self._document.select(
                selection_of(initial[grid_from_fields(fields, GROUND).codes_at(initial) == OUTSIDE])
            )
        else:
            self._document.select(selection_of(np.concatenate([initial, fields])))


class SelectTool(Tool):
    """Selects fields, and moves the selection."""

    name, binding, icon = "Select", "editor.select", "select"
    tip = (
        "Drag a box; Shift adds and the right button removes. Double-click for all joined fields "
        "of a kind. Drag the selection to move it."
    )

    def __init__(self, document: Document[DuelLevel], edits: DuelEdits) -> None:
        self._document, self._edits = document, edits

    def press(self, pointer: Pointer) -> Gesture | None:
        document = self._document
        level, selected = document.level, fields_of(document.selection)
        field = field_at(pointer.position, level.top)
        if pointer.double_click and level.grid.code_at(field) != OUTSIDE:
            fields = shapes.connected_region(level.grid, field)
            document.select(selection_of(np.concatenate([selected, fields])))
            return None
        grabbed = (selected == field).all(axis=1).any() and not (
            pointer.shift or pointer.right_button
        )
        if grabbed and (floating := self._edits.lift(level, document.selection)):
            return _MoveDrag(document, self._edits, floating, pointer)
        return _RubberBandDrag(document, pointer)
