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
_RUNS = [re.compile(f"[{kind}*]{{3,}}") for kind in KINDS]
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
    cells: tuple[int, ...]
    neighbour: int  # points for its pieces in the quarters beside the mover's
    opposite: int

    @property
    def size(self) -> int:
        return len(self.cells) - 2

    @property
    def points(self) -> int:
        return len(self.cells) - 2 + self.neighbour + self.opposite


@lru_cache(maxsize=50_000)
def _runs(pieces: str) -> tuple[tuple[int, int], ...]:
    spans = {run.span() for pattern in _RUNS for run in pattern.finditer(pieces)}
    inner = {a for a in spans for b in spans if a != b and b[0] <= a[0] and a[1] <= b[1]}
    return tuple(sorted(spans - inner))


def runs_in(board: str, lines: Sequence[Line] = (*ROWS, *COLUMNS)) -> list[Line]:
    board = board.lower()
    return [
        line[start:end]
        for line in lines
        for start, end in _runs(board[line.start : line.stop : line.step])
    ]


def in_a_run(board: str, cell: int) -> bool:
    return any(cell in run for run in runs_in(board, (ROWS[cell // SIDE], COLUMNS[cell % SIDE])))


def scored(run: Line, seat: int) -> Clear:
    apart = [(QUARTERS[cell] - seat) % 4 for cell in run]
    return Clear(tuple(run), apart.count(1) + apart.count(3), 2 * apart.count(2))


def swapped(board: str, swap: Swap) -> str:
    a, b = swap
    return board[:a] + board[b] + board[a + 1 : b] + board[a] + board[b + 1 :]


def swaps_of(board: str, seat: int) -> list[Swap]:
    """All that he may try."""
    return [(a, b) for a, b in PAIRS[seat] if not (is_locked(board[a]) or is_locked(board[b]))]


def clears(board: str, swap: Swap) -> bool:
    after = swapped(board, swap)
    return after != board and (in_a_run(after, swap[0]) or in_a_run(after, swap[1]))


def clearing_swaps(board: str, seat: int) -> list[Swap]:
    return [swap for swap in swaps_of(board, seat) if clears(board, swap)]


def can_clear(board: str, seat: int) -> bool:
    return any(clears(board, swap) for swap in swaps_of(board, seat))
