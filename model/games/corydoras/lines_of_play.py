"""Every way to play the first swaps of a puzzle, and which of its pieces each way clears.

This is for choosing what to mark: the editor shows it, and the generator searches it.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.corydoras.clears import apply_swap, clearing_swaps, find_runs
from model.games.corydoras.dealing import PieceSupply
from model.games.corydoras.level import OFF_BOARD, CorydorasLevel
from model.games.corydoras.rules import points_needed
from model.games.corydoras.state import Turn
from model.games.corydoras.tracking import after_turn
from model.games.corydoras.waves import resolve_chain

_MAX_WAVES = 12_000  # a further swap is not tried if it might take more than so many waves


class LineOfPlay(NamedTuple):
    """Some swaps from the start of a puzzle, and where they lead."""

    turns: tuple[Turn, ...]
    board: str
    entered: int
    points: int
    trail: dict[int, int]  # the first pieces that are left: where each is, and where it began
    survivors: frozenset[int]  # the cells in which those pieces began


def lines_by_length(
    level: CorydorasLevel, progress: Progress = no_progress
) -> Iterator[list[LineOfPlay]]:
    """Yield all lines of one swap, of two, and so on, until they are too many or there are none."""
    board, supply = level.layout(1), PieceSupply(level, Rng(0))
    trail = {cell: cell for cell, piece in enumerate(board) if piece != OFF_BOARD}
    lines = [] if find_runs(board) else [LineOfPlay((), board, 0, 0, trail, frozenset(trail))]
    while lines:
        longer, work = [], 0
        for line in lines:
            progress(work)
            if work > _MAX_WAVES:
                return
            for swap in clearing_swaps(line.board, 0):
                supply.entered, swapped = line.entered, apply_swap(line.board, swap)
                waves = tuple(resolve_chain(swapped, 0, level.chain_cap, supply.draw))
                work += len(waves)
                longer.append(
                    LineOfPlay(
                        (*line.turns, Turn(0, swap, line.board, waves)),
                        waves[-1].columns.board,
                        supply.entered,
                        line.points + sum(wave.points for wave in waves),
                        trail := after_turn(line.trail, swap, waves),
                        frozenset(trail.values()),
                    )
                )
        if lines := longer:
            yield lines


def swaps_to_clear(
    level: CorydorasLevel, progress: Progress = no_progress
) -> dict[int, tuple[int, int]]:
    """Return, by cell, the par and the number of solutions if that piece were marked too.

    Pieces that no line within reach of the search clears are left out.
    """
    found: dict[int, tuple[int, int]] = {}
    marks, needed = level.marked_cells, points_needed(level)
    cells = {cell for cell, piece in enumerate(level.layout(1)) if piece != OFF_BOARD}
    for length, lines in enumerate(islice(lines_by_length(level, progress), level.turns), 1):
        counts = Counter(
            cell
            for line in lines
            if line.points >= needed and line.survivors.isdisjoint(marks)
            for cell in cells - line.survivors
        )
        found = {cell: (length, count) for cell, count in counts.items()} | found
        if len(found) == len(cells):
            break
    return found
