"""Selecting fields, and moving and turning them. A selection is a set of spans: (r, q, length)."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPainterPath

from editor.document import Document, Selection
from editor.duel import edits, figures
from editor.tool import Gesture, Pointer, Tool
from model.duel.grid import GROUND, OUTSIDE, Codes, grid_from
from model.duel.hexes import Field, Fields, Top, as_field, field_at, rounded
from model.duel.level import HexMap
from model.duel.symmetry import Matrix
from play.duel.shapes import outline
from play.look import DARK, faded
from play.strokes import hairline


def selection_of(fields: Fields) -> Selection:
    """Return the selection that contains these fields."""
    grid = grid_from(fields, GROUND)
    rows, edges = np.nonzero(np.diff(grid.on_map.astype(np.int8), axis=1))
    (q, r), firsts = grid.box.origin, edges[::2]
    spans = np.column_stack([rows[::2] + r, firsts + 1 + q, edges[1::2] - firsts])
    return frozenset(map(tuple, spans.tolist()))


def fields_of(selection: Selection) -> Fields:
    """Return the fields that a selection contains."""
    r, q, lengths = np.array(sorted(selection), np.int64).reshape(-1, 3).T
    along = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.column_stack([np.repeat(q, lengths) + along, np.repeat(r, lengths)])


def on_map(level: HexMap, fields: Fields) -> Fields:
    """Return those of the fields that are on the map."""
    return np.asarray(fields[level.grid.at(fields) != OUTSIDE])


@lru_cache(maxsize=1)
def _outline(selection: Selection, top: Top) -> QPainterPath:
    grid = grid_from(fields_of(selection), GROUND)
    return outline(grid.box, grid.on_map, top)


def draw_selection(painter: QPainter, selection: Selection, top: Top) -> None:
    if selection:
        painter.setPen(hairline(painter, DARK.text))
        painter.setBrush(faded(DARK.accent, 0.25))
        painter.drawPath(_outline(selection, top))
        painter.setBrush(Qt.BrushStyle.NoBrush)


@dataclass(frozen=True, eq=False)
class Floating:
    """Fields that float over a map, so that moving them again does no harm to what they cover."""

    under: HexMap
    fields: Fields
    codes: Codes
    pivot: Field

    def laid(self) -> tuple[HexMap, Selection]:
        """Return the map with the fields stamped on it, and the selection of those fields."""
        return edits.stamped(self.under, self.fields, self.codes), selection_of(self.fields)

    def moved(self, by: Fields) -> "Floating":
        """Return a copy that is moved by an axial offset."""
        return replace(self, fields=self.fields + by, pivot=as_field(self.pivot + by))

    def turned(self, matrix: Matrix) -> "Floating":
        """Return a copy that is rotated or mirrored about the pivot."""
        pivot: Fields = np.array(self.pivot)
        return replace(self, fields=np.asarray((self.fields - pivot) @ matrix + pivot))


def floating_over(background: HexMap, source: HexMap, fields: Fields) -> Floating:
    """Return these fields of `source`, floating over `background` and pivoting on their middle."""
    return Floating(
        background, fields, source.grid.at(fields), as_field(rounded(fields.mean(axis=0)))
    )


class Hand:
    """Lifts and drops selections. The last one dropped keeps floating until anything changes."""

    def __init__(self, document: Document[HexMap]) -> None:
        self.document = document
        self._held: tuple[Floating, tuple[HexMap, Selection]] | None = None

    def lift(self) -> Floating | None:
        """Return the selection as floating fields, or the whole map if nothing is selected.

        Return None if that leaves no fields.
        """
        level, selection = self.document.level, self.document.selection
        if self._held and self._held[1] == (level, selection):
            return self._held[0]
        fields = on_map(level, fields_of(selection)) if selection else level.grid.fields()
        return floating_over(edits.cleared(level, fields), level, fields) if len(fields) else None

    def lay(self, floating: Floating) -> tuple[HexMap, Selection]:
        """Return the level and the selection with the fields put down, and remember the fields."""
        self._held = floating, floating.laid()
        return self._held[1]


class _Move(Gesture):
    """Drags the selected fields to another position."""

    def __init__(self, mover: Hand, floating: Floating, pointer: Pointer) -> None:
        self._hand, self._lifted, self._moved = mover, floating, floating
        self._from = self._to = field_at(pointer.at, floating.under.top)

    def move(self, pointer: Pointer) -> None:
        if (to := field_at(pointer.at, self._lifted.under.top)) != self._to:
            self._to, self._moved = to, self._lifted.moved(np.subtract(to, self._from))
            self._hand.document.preview(*self._moved.laid())

    def finish(self) -> None:
        level, selection = self._hand.lay(self._moved)
        self._hand.document.commit(level, "Move", selection)


class _Band(Gesture):
    """Drags a rectangle that selects fields. Shift adds them, and the right button removes them."""

    def __init__(self, document: Document[HexMap], pointer: Pointer) -> None:
        self._document, self._removing = document, pointer.right
        self._kept = fields_of(
            document.selection if pointer.shift or pointer.right else frozenset()
        )
        self._from = field_at(pointer.at, document.level.top)
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        level, initial = self._document.level, self._kept
        fields = figures.rectangle(self._from, field_at(pointer.at, level.top), level.top)
        fields = on_map(level, fields)
        if self._removing:
            self._document.select(
                selection_of(initial[grid_from(fields, GROUND).at(initial) == OUTSIDE])
            )
        else:
            self._document.select(selection_of(np.concatenate([initial, fields])))


class Select(Tool):
    """Selects fields, and moves the selection."""

    name, key, icon = "Select", "S", "select"
    tip = (
        "Drag a box; Shift adds and the right button removes. Double-click for all joined fields "
        "of a kind. Drag the selection to move it."
    )

    def __init__(self, mover: Hand) -> None:
        self._hand = mover

    def press(self, pointer: Pointer) -> Gesture | None:
        document = self._hand.document
        level, selected = document.level, fields_of(document.selection)
        field = field_at(pointer.at, level.top)
        if pointer.double and level.grid.code(field) != OUTSIDE:
            fields = figures.alike(level.grid, field)
            document.select(selection_of(np.concatenate([selected, fields])))
            return None
        grabbed = (selected == field).all(axis=1).any() and not (pointer.shift or pointer.right)
        if grabbed and (floating := self._hand.lift()):
            return _Move(self._hand, floating, pointer)
        return _Band(document, pointer)
