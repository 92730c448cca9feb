"""The edits of a Corydoras board. A cell is (column, row), and a selection is a set of cells."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from model.core.edits import Edits, Selection, Transform
from model.core.errors import Refused
from model.games.corydoras.level import (
    BOARD_SIZE,
    DEALT,
    DEALT_LOCKED,
    CorydorasLevel,
    is_locked,
    split_rows,
)

Cell = tuple[int, int]
ALL_CELLS = frozenset((column, row) for column in range(BOARD_SIZE) for row in range(BOARD_SIZE))


class CorydorasEdits(Edits[CorydorasLevel]):
    """Edits what is painted on cells: their fixed pieces and their locks."""

    def select_all(self, level: CorydorasLevel) -> Selection:
        return ALL_CELLS

    def move(
        self, level: CorydorasLevel, selection: Selection, dx: int, dy: int
    ) -> tuple[CorydorasLevel, Selection]:
        """Move the cells as far as they can go without leaving the board."""
        if not selection:
            return level, selection
        dx, dy = _clamp_offset(selection, dx, dy)
        return _move_cells(level, selection, lambda cell: (cell[0] + dx, cell[1] + dy))

    def transform(
        self, level: CorydorasLevel, selection: Selection, transform: Transform
    ) -> tuple[CorydorasLevel, Selection]:
        """Flip or rotate the selection, which keeps its top left corner, or else the board."""
        cells = selection or ALL_CELLS
        turned = {cell: transform.apply(cell, origin=(0, 0)) for cell in cells}
        dx, dy = (min(c[n] for c in cells) - min(c[n] for c in turned.values()) for n in (0, 1))
        level, moved = _move_cells(level, cells, lambda c: (turned[c][0] + dx, turned[c][1] + dy))
        return level, selection and moved

    def delete(self, level: CorydorasLevel, selection: Selection) -> CorydorasLevel:
        return with_pieces(level, dict.fromkeys(selection, DEALT))

    def copy(self, level: CorydorasLevel, selection: Selection) -> CorydorasLevel | None:
        blank = CorydorasLevel()
        fragment = with_pieces(blank, {cell: piece_at(level, cell) for cell in selection})
        return None if fragment == blank else fragment

    def paste(
        self,
        level: CorydorasLevel,
        selection: Selection,
        fragment: CorydorasLevel,
        at: tuple[float, float] | None,
    ) -> tuple[CorydorasLevel, Selection]:
        """Add the fragment's pieces and locks, with their top left corner at `at`."""
        if not (cells := [cell for cell in ALL_CELLS if piece_at(fragment, cell) != DEALT]):
            raise Refused("The clipboard holds no fixed piece or lock.")
        left, top = (min(each) for each in zip(*cells, strict=True))
        offset = (round(at[0]) - left, round(at[1]) - top) if at else (1, 1)
        dx, dy = _clamp_offset(cells, *offset)
        pieces = {(x + dx, y + dy): piece_at(fragment, (x, y)) for x, y in cells}
        return with_pieces(level, pieces), frozenset(pieces)


def piece_at(level: CorydorasLevel, cell: Cell) -> str:
    return level.rows[cell[1]][cell[0]]


def with_pieces(level: CorydorasLevel, pieces: Mapping[Cell, str]) -> CorydorasLevel:
    """Return the level with these pieces in these cells. Cells off the board are ignored."""
    cells = enumerate(level.layout())
    board = "".join(pieces.get((cell % BOARD_SIZE, cell // BOARD_SIZE), old) for cell, old in cells)
    return replace(level, rows=split_rows(board))


def cells_in_rectangle(a: Cell, b: Cell) -> frozenset[Cell]:
    """Return the board's cells in the rectangle that has `a` and `b` as opposite corners."""
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return frozenset(c for c in ALL_CELLS if left <= c[0] <= right and top <= c[1] <= bottom)


def cell_in_all_quarters(cell: Cell) -> frozenset[Cell]:
    """Return the cell and its rotations about the board's centre: the same cell for each seat."""
    (x, y), last = cell, BOARD_SIZE - 1
    return frozenset([cell, (last - y, x), (last - x, last - y), (y, last - x)])


def repainted(old: str, piece: str) -> str:
    """Return what a cell holds after `piece` is painted over `old`. A lock stays."""
    return piece.upper() if is_locked(old) else piece


def locked(piece: str) -> str:
    return DEALT_LOCKED if piece == DEALT else piece.upper()


def unlocked(piece: str) -> str:
    return DEALT if piece == DEALT_LOCKED else piece.lower()


def _move_cells(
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


def _clamp_offset(cells: Iterable[Cell], dx: int, dy: int) -> Cell:
    """Return as much of the offset (dx, dy) as keeps all the cells on the board."""
    xs, ys = zip(*cells, strict=True)
    return (
        min(max(dx, -min(xs)), BOARD_SIZE - 1 - max(xs)),
        min(max(dy, -min(ys)), BOARD_SIZE - 1 - max(ys)),
    )
