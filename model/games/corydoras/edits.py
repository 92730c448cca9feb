"""The edits of a Corydoras board. A cell is (column, row), and a selection is a set of cells."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from model.core.edits import Edits, Selection, Transform
from model.core.errors import Refused
from model.core.rng import Rng
from model.games.corydoras.clears import find_runs
from model.games.corydoras.dealing import deal, quiet_list
from model.games.corydoras.level import (
    BOARD_SIZE,
    CELL_OWNERS,
    DEALT,
    DEALT_LOCKED,
    MAX_ENTERING,
    OFF_BOARD,
    QUARTER_OPTIONS,
    CorydorasLevel,
    is_locked,
    split_rows,
)

Cell = tuple[int, int]
ALL_CELLS = frozenset((column, row) for column in range(BOARD_SIZE) for row in range(BOARD_SIZE))
_PUZZLE_TURNS = 5  # with more, the search takes long to find that a goal cannot be reached


class CorydorasEdits(Edits[CorydorasLevel]):
    """Edits what is painted on cells: their fixed pieces, their locks and their marks."""

    def select_all(self, level: CorydorasLevel) -> Selection:
        return ALL_CELLS

    def unused_options(self, level: CorydorasLevel) -> frozenset[str]:
        unused = {"goal_points", *QUARTER_OPTIONS.values()} if level.seats > 1 else set()
        if level.is_for_one_only:
            unused |= {f"handicap_{n}" for n in range(1 + (level.handicap_1 != 100), 5)}
        if level.is_puzzle:
            unused |= {"kinds", "gold", "locks"}
        return frozenset(unused - {"goal_points"} if level.goal_points else unused)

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
        cells = selection or (board_cells(level) if level.seats == 1 else ALL_CELLS)
        turned = {cell: transform.apply(cell, origin=(0, 0)) for cell in cells}
        dx, dy = (min(c[n] for c in cells) - min(c[n] for c in turned.values()) for n in (0, 1))
        level, moved = _move_cells(level, cells, lambda c: (turned[c][0] + dx, turned[c][1] + dy))
        return level, selection and moved

    def delete(self, level: CorydorasLevel, selection: Selection) -> CorydorasLevel:
        level = with_pieces(level, dict.fromkeys(selection, DEALT))
        return with_marks(level, marks_of(level) - selection)

    def copy(self, level: CorydorasLevel, selection: Selection) -> CorydorasLevel | None:
        blank = CorydorasLevel()
        fragment = with_pieces(blank, {cell: piece_at(level, cell) for cell in selection})
        fragment = with_marks(fragment, marks_of(level) & selection)
        return None if fragment == blank else fragment

    def paste(
        self,
        level: CorydorasLevel,
        selection: Selection,
        fragment: CorydorasLevel,
        at: tuple[float, float] | None,
    ) -> tuple[CorydorasLevel, Selection]:
        """Add the fragment's pieces, locks and marks, with their top left corner at `at`."""
        fixed = {cell for cell in ALL_CELLS if piece_at(fragment, cell) != DEALT}
        if not (cells := fixed | marks_of(fragment)):
            raise Refused("The clipboard holds no fixed piece, lock or mark.")
        left, top = (min(each) for each in zip(*cells, strict=True))
        offset = (round(at[0]) - left, round(at[1]) - top) if at else (1, 1)
        dx, dy = _clamp_offset(cells, *offset)
        pieces = {(x + dx, y + dy): piece_at(fragment, (x, y)) for x, y in cells}
        marks = marks_of(level) - pieces.keys() | {(x + dx, y + dy) for x, y in marks_of(fragment)}
        return with_marks(with_pieces(level, pieces), marks), frozenset(pieces)


def piece_at(level: CorydorasLevel, cell: Cell) -> str:
    return level.rows[cell[1]][cell[0]]


def with_pieces(level: CorydorasLevel, pieces: Mapping[Cell, str]) -> CorydorasLevel:
    """Return the level with these pieces in these cells. Cells off the board are ignored."""
    cells = enumerate(level.layout())
    board = "".join(pieces.get((cell % BOARD_SIZE, cell // BOARD_SIZE), old) for cell, old in cells)
    return replace(level, rows=split_rows(board))


def board_cells(level: CorydorasLevel) -> frozenset[Cell]:
    """Return the cells of the quarters that the level uses."""
    layout = level.layout(level.seats)
    return frozenset((x, y) for x, y in ALL_CELLS if layout[y * BOARD_SIZE + x] != OFF_BOARD)


def marks_of(level: CorydorasLevel) -> frozenset[Cell]:
    return frozenset((column, row) for row, column in level.marks)


def with_marks(level: CorydorasLevel, cells: Iterable[Cell]) -> CorydorasLevel:
    return replace(level, marks=tuple(sorted((row, column) for column, row in cells)))


def with_entering_piece(
    level: CorydorasLevel, index: int, piece: str, insert: bool = False
) -> CorydorasLevel:
    """Put a piece in the list of those that enter. The piece "" removes the one at `index`."""
    listed = level.entering[:index] + piece + level.entering[index + (not insert) :]
    if len(listed) > MAX_ENTERING:
        raise Refused(f"The list holds {MAX_ENTERING} pieces at most.")
    return replace(level, entering=listed)


def with_quarter(level: CorydorasLevel, quarter: int, used: bool, seed: int) -> CorydorasLevel:
    """Add a quarter to the board of a level for one, or remove it. A puzzle stays one."""
    changed = replace(level, **{QUARTER_OPTIONS[quarter]: used})
    if not used:
        return CorydorasEdits().delete(changed, board_cells(level) - board_cells(changed))
    return as_puzzle(changed, seed) if level.is_puzzle else changed


def as_puzzle(level: CorydorasLevel, seed: int) -> CorydorasLevel:
    """Return the level for one seat, with one deal fixed and the entering pieces listed.

    Of a level for several, it keeps the top left quarter and those in which something is painted.
    It then deals five kinds or more, since with four a chain is seldom short enough to foresee.
    """
    if level.seats > 1:
        painted = {CELL_OWNERS[n] for n, p in enumerate(level.layout(level.seats)) if p not in "?."}
        used = {option: n in painted for n, option in QUARTER_OPTIONS.items()}
        level = replace(level, seats=1, kinds=max(level.kinds, 5), **used)
    if find_runs(layout := level.layout(1)) or not (
        board := deal(level, layout, seed, level.locks)
    ):
        raise Refused("No deal fits between the fixed pieces without making a clear.")
    rows = split_rows("".join(DEALT if piece == OFF_BOARD else piece for piece in board))
    turns = level.turns if level.entering else min(level.turns, _PUZZLE_TURNS)
    entering = level.entering or quiet_list(level, Rng(seed))
    return replace(level, rows=rows, entering=entering, turns=turns)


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
    marks = marks_of(level) - cells - fixed.keys() | set(map(destination, marks_of(level) & cells))
    level = with_pieces(level, dict.fromkeys(cells, DEALT) | fixed)
    return with_marks(level, marks), frozenset(moved)


def _clamp_offset(cells: Iterable[Cell], dx: int, dy: int) -> Cell:
    """Return as much of the offset (dx, dy) as keeps all the cells on the board."""
    xs, ys = zip(*cells, strict=True)
    return (
        min(max(dx, -min(xs)), BOARD_SIZE - 1 - max(xs)),
        min(max(dy, -min(ys)), BOARD_SIZE - 1 - max(ys)),
    )
