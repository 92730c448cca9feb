"""A puzzle's chain without the record of its waves, which the solver has no use for.

A board here is bytes, in which a marked piece has its highest bit set, so that the mark slides with
it. Tests compare the results with those of the rules.
"""

from functools import cache
from typing import NamedTuple

from model.games.corydoras.clears import COLUMNS, ROWS, Line, Swap, runs_in, score_run
from model.games.corydoras.kind_bits import BITS_BY_CHARACTER
from model.games.corydoras.level import BOARD_SIZE, GOLD, HOLE, CorydorasLevel
from model.games.corydoras.waves import MAX_WAVES, SHAPES, plan_slide

_MARK = 128
_UNMARKED, _BITS, _SHAPES = (
    table[:_MARK] * 2 for table in (bytes(range(_MARK)), BITS_BY_CHARACTER, SHAPES)
)


class Position(NamedTuple):
    """All that decides how a puzzle goes on."""

    cells: bytes
    entered: int
    points_lacking: int

    @classmethod
    def of(cls, board: str, marks: tuple[int, ...], entered: int, lacking: int) -> "Position":
        cells = bytes(ord(piece) + _MARK * (cell in marks) for cell, piece in enumerate(board))
        return cls(cells, entered, lacking)

    @property
    def board(self) -> str:
        return self.cells.translate(_UNMARKED).decode()

    @property
    def is_solved(self) -> bool:
        return self.cells.isascii() and not self.points_lacking


class QuickChains:
    """Plays swaps that clear, on one puzzle, and counts their waves."""

    def __init__(self, level: CorydorasLevel) -> None:
        self.waves_played = 0
        self._count = len(level.entering)
        self._entering = level.entering.encode() * (2 + BOARD_SIZE // self._count)
        self._has_gold = GOLD in level.entering + level.layout(1)
        cap = MAX_WAVES if level.chain_cap < 0 else level.chain_cap
        self._multipliers = [2 ** min(number, cap) for number in range(MAX_WAVES)]

    def after(self, position: Position, swap: Swap) -> Position:
        cells, (a, b), (_, entered, lacking) = bytearray(position.cells), swap, position
        cells[a], cells[b] = cells[b], cells[a]
        for number, multiplier in enumerate(self._multipliers):
            bits = int.from_bytes(cells.translate(_BITS), "little")
            if not (runs := runs_in(bits, self._has_gold)):
                break
            self.waves_played += 1
            lines = []
            for span, holes, points, line in map(_plan_clear, runs):
                cells[span] = holes
                lacking -= points * (multiplier if number else len(runs))
                if line not in lines:
                    lines.append(line)
            for span in lines:
                pieces = bytes(cells[span])
                # Every line slides alike, and one plan for all of them is cached sooner.
                needed, arrange, _ = plan_slide(ROWS[0], pieces.translate(_SHAPES), True)
                cells[span] = arrange(pieces + self._entering[entered : entered + needed])
                entered = (entered + needed) % self._count
        return Position(bytes(cells), entered, max(0, lacking))


@cache
def _plan_clear(run: Line) -> tuple[slice, bytes, int, slice]:
    """Return a run's cells, its holes, its points, and the line that it makes slide."""
    line = ROWS[run.start // BOARD_SIZE] if run.step == 1 else COLUMNS[run.start % BOARD_SIZE]
    span, whole = (slice(each.start, each.stop, each.step) for each in (run, line))
    return span, HOLE.encode() * len(run), score_run(run, 0).points, whole
