"""Finding clears and the swaps that make them (C4 to C6), and what a clear is worth (C11)."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from model.core.level import Value
from model.games.corydoras.level import BOARD_SIZE, CELL_OWNERS, KINDS, is_locked

Swap = tuple[int, int]  # two cells, the lower first
Line = range  # the cells of a row or a column

ROWS = tuple(range(row * BOARD_SIZE, (row + 1) * BOARD_SIZE) for row in range(BOARD_SIZE))
COLUMNS = tuple(range(column, BOARD_SIZE * BOARD_SIZE, BOARD_SIZE) for column in range(BOARD_SIZE))
_RUN_PATTERNS = [re.compile(f"[{kind}*]{{3,}}") for kind in KINDS]  # gold, "*", counts as any kind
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


@lru_cache(maxsize=50_000)
def _run_spans(pieces: str) -> tuple[tuple[int, int], ...]:
    """Return the (start, end) of each run in one line, except a run wholly inside another (C6)."""
    spans = {run.span() for pattern in _RUN_PATTERNS for run in pattern.finditer(pieces)}
    inner = {a for a in spans for b in spans if a != b and b[0] <= a[0] and a[1] <= b[1]}
    return tuple(sorted(spans - inner))


def find_runs(board: str, lines: Sequence[Line] = (*ROWS, *COLUMNS)) -> list[Line]:
    """Return the cells of each run of three or more matching pieces in `lines`, locked or not."""
    board = board.lower()
    return [
        line[start:end]
        for line in lines
        for start, end in _run_spans(board[line.start : line.stop : line.step])
    ]


def is_in_run(board: str, cell: int) -> bool:
    return any(
        cell in run
        for run in find_runs(board, (ROWS[cell // BOARD_SIZE], COLUMNS[cell % BOARD_SIZE]))
    )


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
    return [
        (a, b) for a, b in ADJACENT_PAIRS[seat] if not (is_locked(board[a]) or is_locked(board[b]))
    ]


def makes_clear(board: str, swap: Swap) -> bool:
    after = apply_swap(board, swap)
    return after != board and (is_in_run(after, swap[0]) or is_in_run(after, swap[1]))


def clearing_swaps(board: str, seat: int) -> list[Swap]:
    return [swap for swap in legal_swaps(board, seat) if makes_clear(board, swap)]


def has_clearing_swap(board: str, seat: int) -> bool:
    return any(makes_clear(board, swap) for swap in legal_swaps(board, seat))
