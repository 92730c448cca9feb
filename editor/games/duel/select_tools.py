"""Selecting fields, and moving and turning them. A selection is a set of spans: (r, q, length)."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPainterPath

from editor.document.document import Document, Selection
from editor.games.duel import edits, shapes
from editor.tools.tool import Gesture, Pointer, Tool
from model.games.duel.grid import GROUND, OUTSIDE, Codes, grid_from_fields
from model.games.duel.hexes import Field, Fields, Top, as_field, field_at, round_to_fields
from model.games.duel.level import DuelLevel
from model.games.duel.symmetry import Matrix
from play.games.duel.shapes import outline_path
from play.graphics.drawing import hairline_pen
from play.ui.theme import DARK, with_alpha


def selection_of(fields: Fields) -> Selection:
    """Return the selection that contains these fields."""
    grid = grid_from_fields(fields, GROUND)
    rows, edges = np.nonzero(np.diff(grid.on_map.astype(np.int8), axis=1))
    (q, r), firsts = grid.box.origin, edges[::2]
    spans = np.column_stack([rows[::2] + r, firsts + 1 + q, edges[1::2] - firsts])
    return frozenset(map(tuple, spans.tolist()))


def fields_of(selection: Selection) -> Fields:
    """Return the fields that a selection contains."""
    r, q, lengths = np.array(sorted(selection), np.int64).reshape(-1, 3).T
    along = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.column_stack([np.repeat(q, lengths) + along, np.repeat(r, lengths)])


def fields_on_map(level: DuelLevel, fields: Fields) -> Fields:
    """Return those of the fields that are on the map."""
    return np.asarray(fields[level.grid.codes_at(fields) != OUTSIDE])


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


@dataclass(frozen=True, eq=False)
class FloatingSelection:
    """Fields that float over a map, so that moving them again does no harm to what they cover."""

    background: DuelLevel
    fields: Fields
    codes: Codes
    pivot: Field

    def merged(self) -> tuple[DuelLevel, Selection]:
        """Return the map with the fields stamped on it, and the selection of those fields."""
        return edits.stamp_fields(self.background, self.fields, self.codes), selection_of(
            self.fields
        )

    def moved(self, by: Fields) -> "FloatingSelection":
        """Return a copy that is moved by an axial offset."""
        return replace(self, fields=self.fields + by, pivot=as_field(self.pivot + by))

    def transformed(self, matrix: Matrix) -> "FloatingSelection":
        """Return a copy that is rotated or mirrored about the pivot."""
        pivot: Fields = np.array(self.pivot)
        return replace(self, fields=np.asarray((self.fields - pivot) @ matrix + pivot))


def floating_over(background: DuelLevel, source: DuelLevel, fields: Fields) -> FloatingSelection:
    """Return these fields of `source`, floating over `background` and pivoting on their middle."""
    return FloatingSelection(
        background,
        fields,
        source.grid.codes_at(fields),
        as_field(round_to_fields(fields.mean(axis=0))),
    )


class SelectionMover:
    """Lifts and drops selections. The last one dropped keeps floating until anything changes."""

    def __init__(self, document: Document[DuelLevel]) -> None:
        self.document = document
        self._last_drop: tuple[FloatingSelection, tuple[DuelLevel, Selection]] | None = None

    def lift(self) -> FloatingSelection | None:
        """Return the selection as floating fields, or the whole map if nothing is selected.

        Return None if that leaves no fields.
        """
        level, selection = self.document.level, self.document.selection
        if self._last_drop and self._last_drop[1] == (level, selection):
            return self._last_drop[0]
        fields = fields_on_map(level, fields_of(selection)) if selection else level.grid.fields()
        return (
            floating_over(edits.clear_fields(level, fields), level, fields) if len(fields) else None
        )

    def drop(self, floating: FloatingSelection) -> tuple[DuelLevel, Selection]:
        """Return the level and the selection with the fields put down, and remember the fields."""
        self._last_drop = floating, floating.merged()
        return self._last_drop[1]


class _MoveDrag(Gesture):
    """Drags the selected fields to another position."""

    def __init__(
        self, mover: SelectionMover, floating: FloatingSelection, pointer: Pointer
    ) -> None:
        self._mover, self._lifted, self._moved = mover, floating, floating
        self._from = self._to = field_at(pointer.position, floating.background.top)

    def move(self, pointer: Pointer) -> None:
        if (to := field_at(pointer.position, self._lifted.background.top)) != self._to:
            self._to, self._moved = to, self._lifted.moved(np.subtract(to, self._from))
            self._mover.document.preview(*self._moved.merged())

    def finish(self) -> None:
        level, selection = self._mover.drop(self._moved)
        self._mover.document.commit(level, "Move", selection)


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

    name, key, icon = "Select", "S", "select"
    tip = (
        "Drag a box; Shift adds and the right button removes. Double-click for all joined fields "
        "of a kind. Drag the selection to move it."
    )

    def __init__(self, mover: SelectionMover) -> None:
        self._mover = mover

    def press(self, pointer: Pointer) -> Gesture | None:
        document = self._mover.document
        level, selected = document.level, fields_of(document.selection)
        field = field_at(pointer.position, level.top)
        if pointer.double_click and level.grid.code_at(field) != OUTSIDE:
            fields = shapes.connected_region(level.grid, field)
            document.select(selection_of(np.concatenate([selected, fields])))
            return None
        grabbed = (selected == field).all(axis=1).any() and not (
            pointer.shift or pointer.right_button
        )
        if grabbed and (floating := self._mover.lift()):
            return _MoveDrag(self._mover, floating, pointer)
        return _RubberBandDrag(document, pointer)
