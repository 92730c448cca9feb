"""Dragging things, and dragging a box round them."""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Generic

import shapely
from PySide6.QtGui import QPainter

from editor.document import Document, L, Selection
from editor.shapes import marks
from editor.tool import Gesture, Pointer
from model.figures import Spot, tidy


def snapped(pointer: Pointer, spot: Spot | None = None) -> Spot:
    x, y = spot or pointer.at
    return tidy((round(x), round(y)) if pointer.snapping else (x, y))


def pick(document: Document[Any], part: Hashable, pointer: Pointer) -> bool:
    """Select as a click does. True if the part is selected afterwards."""
    if pointer.shift:
        document.select(document.selection ^ {part})
    elif part not in document.selection:
        document.select(frozenset([part]))
    return part in document.selection


class Drag(Gesture, Generic[L]):
    """Shows what `change` makes of the level for each place of the mouse, and commits the last."""

    def __init__(
        self,
        document: Document[L],
        pointer: Pointer,
        text: str,
        change: Callable[[Pointer], tuple[L, Selection]],
        at_once: bool = False,
    ) -> None:
        self._document, self._from = document, pointer.at
        self._text, self._change = text, change
        self._result: tuple[L, Selection] | None = None
        if at_once:
            self._show(pointer)

    def move(self, pointer: Pointer) -> None:
        if self._result or not pointer.is_near(self._from, 3):  # a click may tremble
            self._show(pointer)

    def _show(self, pointer: Pointer) -> None:
        result = self._change(pointer)
        if result != self._result:
            self._result = result
            self._document.preview(result[0], result[1])

    def finish(self) -> None:
        if self._result:
            self._document.commit(self._result[0], self._text, self._result[1])


class RubberBand(Gesture):
    def __init__(
        self,
        document: Document[Any],
        pointer: Pointer,
        within: Callable[[shapely.Polygon], Iterable[Hashable]],
    ) -> None:
        self._document, self._within, self._from = document, within, pointer.at
        self._kept = document.selection if pointer.shift else frozenset()
        self._box = shapely.box(*pointer.at, *pointer.at)
        document.select(self._kept)

    def move(self, pointer: Pointer) -> None:
        self._box = shapely.box(*self._from, *pointer.at)
        self._document.select(self._kept | frozenset(self._within(self._box)))

    def paint(self, painter: QPainter, zoom: float) -> None:
        marks.draw_area(painter, self._box)
