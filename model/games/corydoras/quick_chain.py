"""A puzzle's chain without the record of its waves, which the solver has no use for.

A board here is bytes, in which a marked piece has its highest bit set, so that the mark slides with
it. Tests compare the results with those of the rules.
"""

from functools import cache, partial
from typing import NamedTuple

from model.games.corydoras.clears import COLUMNS, ROWS, Line, Swap, runs_in, score_run
from model.games.corydoras.kind_bits import BITS_BY_CHARACTER
from model.games.corydoras.level import BOARD_SIZE, GOLD, HOLE, OFF_BOARD, CorydorasLevel, is_locked
from model.games.corydoras.waves import MAX_WAVES, SHAPES, plan_slide

_MARK, _HOLE = 128, HOLE.encode()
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
        self._has_locks = any(map(is_locked, layout := level.layout(1)))
        self._plan_clear = cache(partial(_plan_clear, layout))
        cap = MAX_WAVES if level.chain_cap < 0 else level.chain_cap
        self._multipliers = [2 ** min(number, cap) for number in range(MAX_WAVES)]

    def after(self, position: Position, swap: Swap) -> Position:
        cells, (a, b), (_, entered, lacking) = bytearray(position.cells), swap, position
        cells[a], cells[b], entering = cells[b], cells[a], self._entering
        for number, multiplier in enumerate(self._multipliers):
            bits = int.from_bytes(cells.translate(_BITS), "little")
            if not (runs := runs_in(bits, self._has_gold)):
                break
            self.waves_played += 1
            lines = []
            for span, holes, points, line in map(self._plan_clear, runs):
                cells[span] = holes
                lacking -= points * (multiplier if number else len(runs))
                if line not in lines:
                    lines.append(line)
            for span in lines:
                pieces = bytes(cells[span])
                if not (needed := pieces.count(_HOLE)):  # the rows have closed this column's holes
                    continue
                new, entered = (
                    entering[entered : entered + needed],
                    (entered + needed) % self._count,
                )
                if self._has_locks:  # every line slides alike, so one plan serves them all
                    cells[span] = plan_slide(ROWS[0], pieces.translate(_SHAPES), True)[1](
                        pieces + new
                    )
                elif pieces.find(_HOLE) + pieces.rfind(_HOLE) < len(pieces):
                    cells[span] = pieces.replace(_HOLE, b"") + new
                else:
                    cells[span] = new[::-1] + pieces.replace(_HOLE, b"")
        return Position(bytes(cells), entered, max(0, lacking))


def _plan_clear(layout: str, run: Line) -> tuple[slice, bytes, int, slice]:
    """Return a run's cells, its holes, its points, and the board's part of its line."""
    line = ROWS[run.start // BOARD_SIZE] if run.step == 1 else COLUMNS[run.start % BOARD_SIZE]
    on_board = [cell for cell in line if layout[cell] != OFF_BOARD]
    span, whole = (slice(each[0], each[-1] + 1, run.step) for each in (run, on_board))
    return span, _HOLE * len(run), score_run(run, 0).points, whole
