"""A chain: clears go, lines slide, and points are counted (C7 to C13, C15)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from model.corydoras.clears import COLUMNS, ROWS, Clear, Line, runs_in, scored
from model.corydoras.level import HOLE, NO_BOARD, SIDE
from model.level import Value

Draw = Callable[[], str]  # the next piece to enter
MOST_WAVES = 100


class Slide(Value, frozen=True):
    """Of all the rows of a wave, or all its columns."""

    board: str  # afterwards
    # A piece's cell, and how many cells along its line it came from. At 0 it has just appeared.
    travels: tuple[tuple[int, int], ...]


class Wave(Value, frozen=True):
    board: str  # with its clears still on it
    clears: tuple[Clear, ...]
    combo: int
    chain: int
    rows: Slide
    columns: Slide

    @property
    def points(self) -> int:
        return sum(clear.points for clear in self.clears) * self.combo * self.chain


def waves_of(board: str, seat: int, cap: int, draw: Draw) -> Iterator[Wave]:
    """A `cap` below 0 is none."""
    for number in range(MOST_WAVES):
        if not (runs := runs_in(board)):
            return
        cells = list(board)
        for run in runs:
            cells[run.start : run.stop : run.step] = HOLE * len(run)
        rows = [ROWS[row] for row in sorted({run[0] // SIDE for run in runs if run.step == 1})]
        columns = [COLUMNS[n] for n in sorted({run[0] % SIDE for run in runs if run.step > 1})]
        wave = Wave(
            board,
            tuple(scored(run, seat) for run in runs),
            combo=1 if number else len(runs),
            chain=2 ** (number if cap < 0 else min(number, cap)),
            # In a tie, from the end that is away from the mover.
            rows=_slide(cells, rows, seat in (0, 3), draw),
            columns=_slide(cells, columns, seat in (0, 1), draw),
        )
        yield wave
        board = wave.columns.board


def _slide(cells: list[str], lines: Sequence[Line], ties_from_last: bool, draw: Draw) -> Slide:
    travels: list[tuple[int, int]] = []
    for line in lines:
        on_board = [cell for cell in line if cells[cell] != NO_BOARD]
        stretches = [
            list(each) for _, each in groupby(on_board, lambda cell: cells[cell].isupper())
        ]
        for stretch in stretches:
            if not (holes := [at for at, cell in enumerate(stretch) if cells[cell] == HOLE]):
                continue
            first_open, last_open = stretch[0] == on_board[0], stretch[-1] == on_board[-1]
            if not (first_open or last_open):
                for at in holes:
                    cells[stretch[at]] = draw()
                    travels.append((stretch[at], 0))
                continue
            before, after = holes[0], len(stretch) - 1 - holes[-1]
            from_last = after > before or (after == before and ties_from_last)
            from_last = from_last if first_open and last_open else last_open
            _close(cells, stretch if from_last else stretch[::-1], from_last, draw, travels)
    return Slide("".join(cells), tuple(travels))


def _close(
    cells: list[str],
    stretch: list[int],
    from_last: bool,
    draw: Draw,
    travels: list[tuple[int, int]],
) -> None:
    """Towards the start of `stretch`, with new pieces following in at its end."""
    coming = [(at, cells[cell]) for at, cell in enumerate(stretch) if cells[cell] != HOLE]
    coming += [(len(stretch) + n, draw()) for n in range(len(stretch) - len(coming))]
    for at, (came_from, piece) in enumerate(coming):
        cells[stretch[at]] = piece
        if came_from != at:
            travels.append((stretch[at], came_from - at if from_last else at - came_from))
