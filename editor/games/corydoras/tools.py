"""The tools that paint pieces and locks, and select cells.

A cell here is (column, row), and a selection is a set of cells.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from editor.document.document import Document, Selection
from editor.tools.shapes.gestures import EditDrag
from editor.tools.tool import Gesture, Pointer, Tool
from model.core.errors import Refused
from model.games.corydoras.level import (
    BOARD_SIZE,
    DEALT,
    DEALT_LOCKED,
    CorydorasLevel,
    is_locked,
    split_rows,
)
from play.games.corydoras.pieces import square_at
from play.graphics.drawing import pen
from play.ui.theme import with_alpha

Cell = tuple[int, int]
ALL_CELLS = frozenset((column, row) for column in range(BOARD_SIZE) for row in range(BOARD_SIZE))


def cell_at(position: tuple[float, float]) -> Cell:
    return round(position[0]), round(position[1])


def piece_at(level: CorydorasLevel, cell: Cell) -> str:
    return level.rows[cell[1]][cell[0]]


def with_pieces(level: CorydorasLevel, pieces: Mapping[Cell, str]) -> CorydorasLevel:
    """Return the level with these pieces in these cells. Cells off the board are ignored."""
    cells = enumerate(level.layout())
    board = "".join(pieces.get((cell % BOARD_SIZE, cell // BOARD_SIZE), old) for cell, old in cells)
    return replace(level, rows=split_rows(board))


def move_cells(
    level: CorydorasLevel, cells: Selection, destination: Callable[[Cell], Cell]
) -> tuple[CorydorasLevel, Selection]:
    """Move what is painted on `cells` to their `destination`; return the level and the new cells.

    A cell with nothing painted on it leaves its destination alone. Raises `Refused` if any cell
    would leave the board.
    """
    moved = {destination(cell): piece_at(level, cell) for cell in cells}
    if not moved.keys() <= ALL_CELLS:
        raise Refused("That would go off the board.")
    fixed = {cell: piece for cell, piece in moved.items() if piece != DEALT}
    return with_pieces(level, dict.fromkeys(cells, DEALT) | fixed), frozenset(moved)


def cells_in_rectangle(a: Cell, b: Cell) -> frozenset[Cell]:
    """Return the board's cells in the rectangle that has `a` and `b` as opposite corners."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return frozenset(c for c in ALL_CELLS if left <= c[0] <= right and top <= c[1] <= bottom)


def highlight_cells(painter: QPainter, cells: Iterable[Cell], fill: float) -> None:
    """Outline the cells, and fill them with white at the opacity `fill`."""
    painter.setPen(pen(with_alpha("white", 0.9), 0.035))
    painter.setBrush(with_alpha("white", fill))
    for cell in cells:
        painter.drawRect(square_at(QPointF(*cell), 0.96))
    painter.setBrush(Qt.BrushStyle.NoBrush)


@dataclass
class ToolOptions:
    """What the painting tools share: the document, the chosen piece, and the symmetry switch."""

    document: Document[CorydorasLevel]
    piece: str = "s"
    in_all_quarters: bool = False

    def symmetric_cells(self, cell: Cell) -> frozenset[Cell]:
        """Return the cells that painting `cell` changes.

        With `in_all_quarters`, these include its rotations by right angles, so that every seat has
        the same.
        """
        (x, y), last = cell, BOARD_SIZE - 1
        turned = [(last - y, x), (last - x, last - y), (y, last - x)]
        return frozenset([cell, *turned] if self.in_all_quarters else [cell]) & ALL_CELLS


class _PaintTool(Tool):
    """A tool that changes every cell that a stroke passes over, as `stroke_effect` says."""

    def __init__(self, options: ToolOptions) -> None:
        self.options = options

    def stroke_effect(self, first_piece: str, right_button: bool) -> Callable[[str], str]:
        """Return a function from a cell's old piece to its new one, for a whole stroke.

        Called once, at the press, with the piece under the pointer and whether the button is the
        right one. Every subclass must override it.
        """
        raise NotImplementedError

    def press(self, pointer: Pointer) -> Gesture | None:
        document, stroke, last = self.options.document, set[Cell](), [pointer.position]
        level, first = document.level, cell_at(pointer.position)
        effect = self.stroke_effect(
            piece_at(level, first) if first in ALL_CELLS else DEALT, pointer.right_button
        )

        def change(current: Pointer) -> tuple[CorydorasLevel, Selection]:
            (x, y), (to_x, to_y), last[0] = last[0], current.position, current.position
            for share in (n / 32 for n in range(33)):  # so that a quick stroke has no gaps
                stroke.update(
                    self.options.symmetric_cells(
                        cell_at((x + (to_x - x) * share, y + (to_y - y) * share))
                    )
                )
            return with_pieces(
                level, {cell: effect(piece_at(level, cell)) for cell in stroke}
            ), frozenset()

        return EditDrag(document, pointer, self.name, change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            highlight_cells(painter, self.options.symmetric_cells(cell_at(pointer.position)), 0.1)


class BrushTool(_PaintTool):
    """Fixes the chosen piece in cells, and keeps their locks. The right button erases."""

    name, key, icon = "Brush", "B", "brush"
    tip = "Drag to fix pieces; 1 to 7 choose which. The right button leaves a cell to be dealt."

    def stroke_effect(self, first_piece: str, right_button: bool) -> Callable[[str], str]:
        piece = self.options.piece
        return lambda old: DEALT if right_button else piece.upper() if is_locked(old) else piece


class LockTool(_PaintTool):
    """Locks cells. A stroke from a locked cell, or with the right button, unlocks them."""

    name, key, icon = "Lock", "L", "lock"
    tip = "Drag to lock cells, or from a locked one to unlock them. Gold cannot be locked."

    def stroke_effect(self, first_piece: str, right_button: bool) -> Callable[[str], str]:
        if right_button or is_locked(first_piece):
            return lambda old: DEALT if old == DEALT_LOCKED else old.lower()
        return lambda old: DEALT_LOCKED if old == DEALT else old.upper()


class EraserTool(_PaintTool):
    """Removes fixed pieces and locks, so that the cells are dealt."""

    name, key, icon = "Eraser", "E", "eraser"
    tip = "Drag to leave cells to be dealt."

    def stroke_effect(self, first_piece: str, right_button: bool) -> Callable[[str], str]:
        return lambda old: DEALT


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

    name, key, icon = "Select", "S", "select"
    tip = "Drag a box; Shift adds. Drag the selection to move what is painted on it."

    def __init__(self, document: Document[CorydorasLevel]) -> None:
        self._document = document

    def press(self, pointer: Pointer) -> Gesture | None:
        document, (x, y) = self._document, cell_at(pointer.position)
        level, cells = document.level, document.selection
        if pointer.shift or (x, y) not in cells:
            return _RubberBandGesture(document, pointer)

        def change(current: Pointer) -> tuple[CorydorasLevel, Selection]:
            dx, dy = clamp_offset(
                cells, cell_at(current.position)[0] - x, cell_at(current.position)[1] - y
            )
            return move_cells(level, cells, lambda cell: (cell[0] + dx, cell[1] + dy))

        return EditDrag(document, pointer, "Move", change)


def clamp_offset(cells: Iterable[Cell], dx: int, dy: int) -> Cell:
    """Return as much of the offset (dx, dy) as keeps all the cells on the board."""
    xs, ys = zip(*cells, strict=True)
    return (
        min(max(dx, -min(xs)), BOARD_SIZE - 1 - max(xs)),
        min(max(dy, -min(ys)), BOARD_SIZE - 1 - max(ys)),
    )
