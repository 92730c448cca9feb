"""The tools that paint pieces, locks and marks, and select cells."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from editor.document.document import Document
from editor.games.corydoras.tool_options import ToolOptions
from editor.tools.gestures import EditDrag
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.edits import Selection
from model.core.errors import Refused
from model.games.corydoras.edits import (
    ALL_CELLS,
    Cell,
    board_cells,
    cells_in_rectangle,
    locked,
    marks_of,
    piece_at,
    repainted,
    unlocked,
    with_entering_piece,
    with_marks,
    with_pieces,
)
from model.games.corydoras.level import (
    DEALT,
    CorydorasLevel,
    is_locked,
)
from play.games.corydoras.pieces import square_at
from play.graphics.drawing import pen
from play.ui.theme import with_alpha


def cell_at(position: tuple[float, float]) -> Cell:
    return round(position[0]), round(position[1])


def highlight_cells(painter: QPainter, cells: Iterable[Cell], fill: float) -> None:
    """Outline the cells, and fill them with white at the opacity `fill`."""
    painter.setPen(pen(with_alpha("white", 0.9), 0.035))
    painter.setBrush(with_alpha("white", fill))
    for cell in cells:
        painter.drawRect(square_at(QPointF(*cell), 0.96))
    painter.setBrush(Qt.BrushStyle.NoBrush)


def _changed(
    level: CorydorasLevel, cells: set[Cell], change: Callable[[str], str]
) -> CorydorasLevel:
    return with_pieces(level, {cell: change(piece_at(level, cell)) for cell in cells})


class _PaintTool(Tool):
    """A tool that changes every cell that a stroke passes over, as `painted` says."""

    def __init__(self, options: ToolOptions) -> None:
        self.options = options

    def piece_for_tray(self, right_button: bool) -> str | None:
        """Return what a click puts in the tray: a piece, "" to remove one, or else None."""
        return None

    def painted(
        self, level: CorydorasLevel, stroke: set[Cell], first: Cell, right_button: bool
    ) -> CorydorasLevel:
        """Return the level after a stroke that began on the cell `first`."""
        raise NotImplementedError

    def press(self, pointer: Pointer) -> Gesture | None:
        document, stroke, last = self.options.document, set[Cell](), [pointer.position]
        level, first = document.level, cell_at(pointer.position)
        if (slot := self.options.tray_slot_at(pointer.position)) is not None:
            if (piece := self.piece_for_tray(pointer.right_button)) is not None:
                listed = with_entering_piece(level, slot, piece, pointer.shift and bool(piece))
                document.commit(listed, "Change the new pieces")
            return None

        def change(current: Pointer) -> tuple[CorydorasLevel, Selection]:
            (x, y), (to_x, to_y), last[0] = last[0], current.position, current.position
            for share in (n / 32 for n in range(33)):  # so that a quick stroke has no gaps
                stroke.update(
                    self.options.symmetric_cells(
                        cell_at((x + (to_x - x) * share, y + (to_y - y) * share))
                    )
                )
            return self.painted(level, stroke, first, pointer.right_button), frozenset()

        return EditDrag(document, pointer, self.name, change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            highlight_cells(painter, self.options.symmetric_cells(cell_at(pointer.position)), 0.1)


class BrushTool(_PaintTool):
    """Fixes the chosen piece in cells, and keeps their locks. The right button erases."""

    name, binding, icon = "Brush", "corydoras-editor.brush", "brush"
    tip = (
        "Drag to fix pieces, or click in the tray to list new ones; Shift inserts there. "
        "The right button erases."
    )

    def piece_for_tray(self, right_button: bool) -> str:
        return "" if right_button else self.options.piece

    def painted(
        self, level: CorydorasLevel, stroke: set[Cell], first: Cell, right_button: bool
    ) -> CorydorasLevel:
        piece = self.options.piece
        return _changed(level, stroke, lambda old: DEALT if right_button else repainted(old, piece))


class LockTool(_PaintTool):
    """Locks cells. A stroke from a locked cell, or with the right button, unlocks them."""

    name, binding, icon = "Lock", "corydoras-editor.lock", "lock"
    tip = "Drag to lock cells, or from a locked one to unlock them. Gold cannot be locked."

    def painted(
        self, level: CorydorasLevel, stroke: set[Cell], first: Cell, right_button: bool
    ) -> CorydorasLevel:
        unlocks = right_button or (first in ALL_CELLS and is_locked(piece_at(level, first)))
        return _changed(level, stroke, unlocked if unlocks else locked)


class MarkTool(_PaintTool):
    """Marks the pieces that a goal asks for. A stroke from a marked one removes marks."""

    name, binding, icon = "Mark", "corydoras-editor.mark", "mark"
    tip = (
        "Click the pieces to be cleared. A number is the par with that piece marked too: "
        "green for one solution, or with × and how many."
    )

    def painted(
        self, level: CorydorasLevel, stroke: set[Cell], first: Cell, right_button: bool
    ) -> CorydorasLevel:
        if right_button or first in (marks := marks_of(level)):
            return with_marks(level, marks_of(level) - stroke)
        if level.seats > 1:
            raise Refused("Only a level for one has marks. Choose Make It a Puzzle first.")
        return with_marks(level, marks | stroke & board_cells(level))


class EraserTool(_PaintTool):
    """Removes fixed pieces, locks and marks, so that the cells are dealt."""

    name, binding, icon = "Eraser", "editor.eraser", "eraser"
    tip = "Drag to leave cells to be dealt."

    def piece_for_tray(self, right_button: bool) -> str:
        return ""

    def painted(
        self, level: CorydorasLevel, stroke: set[Cell], first: Cell, right_button: bool
    ) -> CorydorasLevel:
        return self.options.document.edits.delete(level, frozenset(stroke))


class _RubberBandGesture(Gesture):
    """Selects the rectangle of cells that is dragged out. With Shift it adds to the selection."""

    def __init__(self, document: Document[CorydorasLevel], pointer: Pointer) -> None:
        self._document, self._anchor = document, cell_at(pointer.position)
        self._initial_selection = document.selection if pointer.shift else frozenset()
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        self._document.select(
            self._initial_selection | cells_in_rectangle(self._anchor, cell_at(pointer.position))
        )


class SelectTool(Tool):
    """Selects cells, and drags what is painted on them."""

    name, binding, icon = "Select", "editor.select", "select"
    tip = "Drag a box; Shift adds. Drag the selection to move what is painted on it."

    def __init__(self, document: Document[CorydorasLevel]) -> None:
        self._document = document

    def press(self, pointer: Pointer) -> Gesture | None:
        document, (x, y) = self._document, cell_at(pointer.position)
        level, cells = document.level, document.selection
        if pointer.shift or (x, y) not in cells:
            return _RubberBandGesture(document, pointer)

        def change(current: Pointer) -> tuple[CorydorasLevel, Selection]:
            to_x, to_y = cell_at(current.position)
            return document.edits.move(level, cells, to_x - x, to_y - y)

        return EditDrag(document, pointer, "Move", change)
