"""Painting pieces and locks, and selecting. A selection is a set of (column, row)."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from editor.document import Document, Selection
from editor.shapes.gestures import Drag
from editor.tool import Gesture, Pointer, Tool
from model.corydoras.level import DEALT, DEALT_LOCKED, SIDE, Yard, is_locked, rows_of
from model.errors import Refused
from play.corydoras.pieces import square_at
from play.look import faded
from play.strokes import pen

Cell = tuple[int, int]
CELLS = frozenset((column, row) for column in range(SIDE) for row in range(SIDE))


def cell_at(spot: tuple[float, float]) -> Cell:
    return round(spot[0]), round(spot[1])


def piece_at(level: Yard, cell: Cell) -> str:
    return level.rows[cell[1]][cell[0]]


def painted(level: Yard, pieces: Mapping[Cell, str]) -> Yard:
    cells = enumerate(level.plan())
    board = "".join(pieces.get((cell % SIDE, cell // SIDE), old) for cell, old in cells)
    return replace(level, rows=rows_of(board))


def carried(level: Yard, cells: Selection, to: Callable[[Cell], Cell]) -> tuple[Yard, Selection]:
    """What is painted on these cells, taken elsewhere."""
    moved = {to(cell): piece_at(level, cell) for cell in cells}
    if not moved.keys() <= CELLS:
        raise Refused("That would go off the board.")
    kept = {cell: piece for cell, piece in moved.items() if piece != DEALT}
    return painted(level, dict.fromkeys(cells, DEALT) | kept), frozenset(moved)


def between(a: Cell, b: Cell) -> frozenset[Cell]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return frozenset(c for c in CELLS if left <= c[0] <= right and top <= c[1] <= bottom)


def mark(painter: QPainter, cells: Iterable[Cell], fill: float) -> None:
    painter.setPen(pen(faded("white", 0.9), 0.035))
    painter.setBrush(faded("white", fill))
    for cell in cells:
        painter.drawRect(square_at(QPointF(*cell), 0.96))
    painter.setBrush(Qt.BrushStyle.NoBrush)


@dataclass
class Palette:
    document: Document[Yard]
    piece: str = "s"
    in_all_quarters: bool = False

    def images(self, cell: Cell) -> frozenset[Cell]:
        """Turned by right angles, so that every seat has the same."""
        (x, y), last = cell, SIDE - 1
        turned = [(last - y, x), (last - x, last - y), (y, last - x)]
        return frozenset([cell, *turned * self.in_all_quarters]) & CELLS


class _Painting(Tool):
    def __init__(self, palette: Palette) -> None:
        self.palette = palette

    def ink(self, first: str, right: bool) -> Callable[[str], str]:
        """What a stroke does to a cell, given the one that it began on."""
        raise NotImplementedError

    def press(self, pointer: Pointer) -> Gesture | None:
        document, stroke, last = self.palette.document, set[Cell](), [pointer.at]
        level, first = document.level, cell_at(pointer.at)
        ink = self.ink(piece_at(level, first) if first in CELLS else DEALT, pointer.right)

        def change(now: Pointer) -> tuple[Yard, Selection]:
            (x, y), (to_x, to_y), last[0] = last[0], now.at, now.at
            for share in (n / 32 for n in range(33)):  # so that a quick stroke has no gaps
                stroke.update(
                    self.palette.images(cell_at((x + (to_x - x) * share, y + (to_y - y) * share)))
                )
            return painted(
                level, {cell: ink(piece_at(level, cell)) for cell in stroke}
            ), frozenset()

        return Drag(document, pointer, self.name, change, at_once=True)

    def paint(self, painter: QPainter, zoom: float, pointer: Pointer | None) -> None:
        if pointer:
            mark(painter, self.palette.images(cell_at(pointer.at)), 0.1)


class Brush(_Painting):
    name, key, icon = "Brush", "B", "brush"
    tip = "Drag to fix pieces; 1 to 7 choose which. The right button leaves a cell to be dealt."

    def ink(self, first: str, right: bool) -> Callable[[str], str]:
        piece = self.palette.piece
        return lambda old: DEALT if right else piece.upper() if is_locked(old) else piece


class Lock(_Painting):
    name, key, icon = "Lock", "L", "lock"
    tip = "Drag to lock cells, or from a locked one to unlock them. Gold cannot be locked."

    def ink(self, first: str, right: bool) -> Callable[[str], str]:
        if right or is_locked(first):
            return lambda old: DEALT if old == DEALT_LOCKED else old.lower()
        return lambda old: DEALT_LOCKED if old == DEALT else old.upper()


class Eraser(_Painting):
    name, key, icon = "Eraser", "E", "eraser"
    tip = "Drag to leave cells to be dealt."

    def ink(self, first: str, right: bool) -> Callable[[str], str]:
        return lambda old: DEALT


class _Band(Gesture):
    def __init__(self, document: Document[Yard], pointer: Pointer) -> None:
        self._document, self._from = document, cell_at(pointer.at)
        self._kept = document.selection if pointer.shift else frozenset()
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        self._document.select(self._kept | between(self._from, cell_at(pointer.at)))


class Select(Tool):
    name, key, icon = "Select", "S", "select"
    tip = "Drag a box; Shift adds. Drag the selection to move what is painted on it."

    def __init__(self, document: Document[Yard]) -> None:
        self._document = document

    def press(self, pointer: Pointer) -> Gesture | None:
        document, (x, y) = self._document, cell_at(pointer.at)
        level, cells = document.level, document.selection
        if pointer.shift or (x, y) not in cells:
            return _Band(document, pointer)

        def change(now: Pointer) -> tuple[Yard, Selection]:
            dx, dy = on_board(cells, cell_at(now.at)[0] - x, cell_at(now.at)[1] - y)
            return carried(level, cells, lambda cell: (cell[0] + dx, cell[1] + dy))

        return Drag(document, pointer, "Move", change)


def on_board(cells: Iterable[Cell], dx: int, dy: int) -> Cell:
    """As much of a move as keeps them all on the board."""
    xs, ys = zip(*cells, strict=True)
    return (
        min(max(dx, -min(xs)), SIDE - 1 - max(xs)),
        min(max(dy, -min(ys)), SIDE - 1 - max(ys)),
    )
