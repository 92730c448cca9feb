"""Snapping, picking, dragging and box selection, for levels of shapes and markers."""

import math
from collections.abc import Callable, Hashable, Iterable
from typing import Any

import shapely
from PySide6.QtGui import QPainter

from editor.document.document import Document
from editor.tools.gestures import EditDrag
from editor.tools.shapes import overlays
from editor.tools.tool import Gesture, Pointer
from model.core.level import L
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.shape_edits import Part, Parts, ShapeEdits


def snapped(pointer: Pointer, position: Position | None = None) -> Position:
    """Return the position, by default the mouse's, on the nearest grid point if snapping is on."""
    x, y = position or pointer.position
    return round_and_clamp((round(x), round(y)) if pointer.snapping else (x, y))


def nearest_part(
    positions: Iterable[tuple[Part, Position]], pointer: Pointer, reach: float = 0.0
) -> Part | None:
    """Return the part nearest to the pointer, if it is within 8 pixels or `reach` scene units."""
    found = min(((math.dist(at, pointer.position), part) for part, at in positions), default=None)
    return found[1] if found and found[0] <= max(reach, 8 / pointer.zoom) else None


def drag_selection(
    document: Document[L],
    edits: ShapeEdits[L, Any],
    pointer: Pointer,
    anchor: Position | None,
    undo_text: str = "Move",
) -> Gesture:
    """Start a drag that moves the selection.

    With an anchor, that position is what snaps to the grid; otherwise the distance moved does.
    """
    level, parts = document.level, document.selection
    (x, y), (from_x, from_y) = anchor or (0, 0), pointer.position

    def change(current: Pointer) -> tuple[L, Parts]:
        to = snapped(current, (x + current.position[0] - from_x, y + current.position[1] - from_y))
        return edits.move(level, parts, to[0] - x, to[1] - y)

    return EditDrag(document, pointer, undo_text, change)


class RubberBandDrag(Gesture):
    """Selects the parts that `within` finds in a dragged box. Shift adds them to the selection."""

    def __init__(
        self,
        document: Document[Any],
        pointer: Pointer,
        within: Callable[[shapely.Polygon], Iterable[Hashable]],
    ) -> None:
        self._document, self._parts_within, self._origin = document, within, pointer.position
        self._base_selection = document.selection if pointer.shift else frozenset()
        self._box = shapely.box(*pointer.position, *pointer.position)
        document.select(self._base_selection)

    def move(self, pointer: Pointer) -> None:
        self._box = shapely.box(*self._origin, *pointer.position)
        self._document.select(self._base_selection | frozenset(self._parts_within(self._box)))

    def paint(self, painter: QPainter, zoom: float) -> None:
        overlays.draw_area(painter, self._box)
