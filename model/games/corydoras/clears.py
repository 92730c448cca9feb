"""Finding clears and the swaps that make them (C4 to C6), and what a clear is worth (C11)."""

from functools import cache, lru_cache
from itertools import pairwise

from model.core.level import Value
from model.games.corydoras.kind_bits import kind_bits, runs_of, swaps_that_match, threes
from model.games.corydoras.level import BOARD_SIZE, CELL_OWNERS, GOLD, LOCKED

Swap = tuple[int, int]  # two cells, the lower first
Line = range  # the cells of a row or a column

ROWS = tuple(range(row * BOARD_SIZE, (row + 1) * BOARD_SIZE) for row in range(BOARD_SIZE))
COLUMNS = tuple(range(column, BOARD_SIZE * BOARD_SIZE, BOARD_SIZE) for column in range(BOARD_SIZE))
# For each seat, every two cells of its quarter that share a side.
ADJACENT_PAIRS = tuple(
    tuple(
        (a, b)
        for line in (*ROWS, *COLUMNS)
        for a, b in pairwise(line)
        if CELL_OWNERS[a] == CELL_OWNERS[b] == seat
    )
    for seat in range(4)
)


class Clear(Value, frozen=True):
    """Three or more matching pieces in a line, and what they are worth to the mover."""

    cells: tuple[int, ...]
    neighbour: int  # points for its pieces in the quarters beside the mover's
    opposite: int  # points for its pieces in the quarter opposite the mover's

    @property
    def size(self) -> int:
        """The points for the clear's length: 1 for three pieces, and 1 for each further piece."""
        return len(self.cells) - 2

    @property
    def points(self) -> int:
        """The clear's points, before its wave's multipliers."""
        return len(self.cells) - 2 + self.neighbour + self.opposite


def find_runs(board: str) -> list[Line]:
    """Return the cells of each run of three or more matching pieces, locked or not.

    Those in rows come first, row by row, and then those in columns, column by column.
    """
    return runs_in(kind_bits(board), GOLD in board)


def runs_in(bits: int, has_gold: bool) -> list[Line]:
    """Do as `find_runs` does, given a board's `kind_bits`."""
    in_rows, in_columns = threes(bits)
    rows = list(runs_of(in_rows, 1)) if in_rows else []
    columns = list(runs_of(in_columns, BOARD_SIZE)) if in_columns else []
    if has_gold:
        rows, columns = _outermost(rows), _outermost(columns)
    if len(columns) > 1:
        columns.sort(key=lambda run: run.start % BOARD_SIZE)
    return rows + columns


def _outermost(runs: list[Line]) -> list[Line]:
    """Drop each run that is wholly inside another (C6). Only gold can be in runs of two kinds."""
    distinct = dict.fromkeys(runs)
    return [a for a in distinct if not any(a != b and a[0] in b and a[-1] in b for b in distinct)]


def is_in_run(board: str, cell: int) -> bool:
    return any(cell in run for run in find_runs(board))


@cache
def score_run(run: Line, seat: int) -> Clear:
    """Return a run as a `Clear`, with the points that it earns when `seat` makes it."""
    quarters_away = [(CELL_OWNERS[cell] - seat) % 4 for cell in run]
    return Clear(
        tuple(run), quarters_away.count(1) + quarters_away.count(3), 2 * quarters_away.count(2)
    )


def apply_swap(board: str, swap: Swap) -> str:
    """Return the board with the two pieces exchanged. Nothing is cleared."""
    a, b = swap
    return board[:a] + board[b] + board[a + 1 : b] + board[a] + board[b + 1 :]


def legal_swaps(board: str, seat: int) -> list[Swap]:
    """Return every swap that the seat may try, whether or not it makes a clear."""
    return [(a, b) for a, b in ADJACENT_PAIRS[seat] if _can_swap(board, a, b)]


def _can_swap(board: str, a: int, b: int) -> bool:
    return board[a] not in LOCKED and board[b] not in LOCKED


@lru_cache(maxsize=16)  # the rules ask before each turn, and then a bot does
def clearing_swaps(board: str, seat: int) -> tuple[Swap, ...]:
    """Return the seat's legal swaps of two different pieces that leave either in a run."""
    across, down = swaps_that_match(kind_bits(board))
    matching = [(a, b) for a, b in ADJACENT_PAIRS[seat] if (across if b - a == 1 else down)[a]]
    return tuple([(a, b) for a, b in matching if board[a] != board[b] and _can_swap(board, a, b)])


def has_clearing_swap(board: str, seat: int) -> bool:
    return bool(clearing_swaps(board, seat))
