"""Finding clears and the swaps that make them (C4 to C6), and what a clear is worth (C11)."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from model.corydoras.level import KINDS, QUARTERS, SIDE, is_locked
from model.level import Value

Swap = tuple[int, int]  # two cells, the lower first
Line = range  # the cells of a row or a column

ROWS = tuple(range(row * SIDE, (row + 1) * SIDE) for row in range(SIDE))
COLUMNS = tuple(range(column, SIDE * SIDE, SIDE) for column in range(SIDE))
_RUNS = [re.compile(f"[{kind}*]{{3,}}") for kind in KINDS]  # gold, "*", counts as any kind
# For each seat, every two cells of its quarter that share a side.
PAIRS = tuple(
    tuple(
        (a, b)
        for line in (*ROWS, *COLUMNS)
        for a, b in pairwise(line)
        if QUARTERS[a] == QUARTERS[b] == seat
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
def _runs(pieces: str) -> tuple[tuple[int, int], ...]:
    """Return the (start, end) of each run in one line, except a run wholly inside another (C6)."""
    spans = {run.span() for pattern in _RUNS for run in pattern.finditer(pieces)}
    inner = {a for a in spans for b in spans if a != b and b[0] <= a[0] and a[1] <= b[1]}
    return tuple(sorted(spans - inner))


def runs_in(board: str, lines: Sequence[Line] = (*ROWS, *COLUMNS)) -> list[Line]:
    """Return the cells of each run of three or more matching pieces in `lines`, locked or not."""
    board = board.lower()
    return [
        line[start:end]
        for line in lines
        for start, end in _runs(board[line.start : line.stop : line.step])
    ]


def in_a_run(board: str, cell: int) -> bool:
    return any(cell in run for run in runs_in(board, (ROWS[cell // SIDE], COLUMNS[cell % SIDE])))


def scored(run: Line, seat: int) -> Clear:
    """Return a run as a `Clear`, with the points that it earns when `seat` makes it."""
    quarters_away = [(QUARTERS[cell] - seat) % 4 for cell in run]
    return Clear(
        tuple(run), quarters_away.count(1) + quarters_away.count(3), 2 * quarters_away.count(2)
    )


def swapped(board: str, swap: Swap) -> str:
    """Return the board with the two pieces exchanged. Nothing is cleared."""
    a, b = swap
    return board[:a] + board[b] + board[a + 1 : b] + board[a] + board[b + 1 :]


def swaps_of(board: str, seat: int) -> list[Swap]:
    """Return every swap that the seat may try, whether or not it makes a clear."""
    return [(a, b) for a, b in PAIRS[seat] if not (is_locked(board[a]) or is_locked(board[b]))]


def clears(board: str, swap: Swap) -> bool:
    after = swapped(board, swap)
    return after != board and (in_a_run(after, swap[0]) or in_a_run(after, swap[1]))


def clearing_swaps(board: str, seat: int) -> list[Swap]:
    return [swap for swap in swaps_of(board, seat) if clears(board, swap)]


def can_clear(board: str, seat: int) -> bool:
    return any(clears(board, swap) for swap in swaps_of(board, seat))
