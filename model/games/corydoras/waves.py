"""Resolving a chain: clears are removed, lines slide, and points are counted (C7 to C13, C15)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from model.core.level import Value
from model.games.corydoras.clears import COLUMNS, ROWS, Clear, Line, find_runs, score_run
from model.games.corydoras.level import BOARD_SIZE, HOLE, OFF_BOARD

DrawPiece = Callable[[], str]  # returns the next piece to enter the board
MAX_WAVES = 100


class Slide(Value, frozen=True):
    """How all the rows of a wave slid, or all its columns."""

    board: str  # after the slide
    # For each piece that moved: its new cell, and the signed offset along its line of the cell that
    # it came from. An offset of 0 means that the piece appeared in place.
    travels: tuple[tuple[int, int], ...]


class Wave(Value, frozen=True):
    """One step of a chain: every clear on the board is removed, then rows and columns slide."""

    board: str  # with its clears still on it
    clears: tuple[Clear, ...]
    combo: int  # a multiplier: the number of clears in the first wave, and 1 in later ones (C12)
    chain: int  # a multiplier that doubles with each wave, up to the level's cap (C13, C15)
    rows: Slide
    columns: Slide

    @property
    def points(self) -> int:
        return sum(clear.points for clear in self.clears) * self.combo * self.chain


def resolve_chain(board: str, seat: int, cap: int, draw: DrawPiece) -> Iterator[Wave]:
    """Yield the waves that `seat` sets off, until nothing matches or `MAX_WAVES` is reached.

    `cap` is the most times that the points double; below 0 there is no cap.
    """
    for number in range(MAX_WAVES):
        if not (runs := find_runs(board)):
            return
        cells = list(board)
        for run in runs:
            cells[run.start : run.stop : run.step] = HOLE * len(run)
        rows = [
            ROWS[row] for row in sorted({run[0] // BOARD_SIZE for run in runs if run.step == 1})
        ]
        columns = [
            COLUMNS[n] for n in sorted({run[0] % BOARD_SIZE for run in runs if run.step > 1})
        ]
        wave = Wave(
            board,
            tuple(score_run(run, seat) for run in runs),
            combo=1 if number else len(runs),
            chain=2 ** (number if cap < 0 else min(number, cap)),
            # In a tie, a line slides from the end that is away from the mover (C8).
            rows=_slide_lines(cells, rows, seat in (0, 3), draw),
            columns=_slide_lines(cells, columns, seat in (0, 1), draw),
        )
        yield wave
        board = wave.columns.board


def _slide_lines(
    cells: list[str], lines: Sequence[Line], ties_from_last: bool, draw: DrawPiece
) -> Slide:
    """Fill the holes in `lines`, changing `cells` in place (C8, C9).

    Locked pieces cut a line into stretches. A stretch slides from an end that is at the board's
    edge, and one between two locks is refilled in place. If both ends are at the edge, it slides
    from the one with more pieces beyond its holes, and `ties_from_last` decides a tie.
    """
    travels: list[tuple[int, int]] = []
    for line in lines:
        on_board = [cell for cell in line if cells[cell] != OFF_BOARD]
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
            _close_holes(cells, stretch if from_last else stretch[::-1], from_last, draw, travels)
    return Slide("".join(cells), tuple(travels))


def _close_holes(
    cells: list[str],
    stretch: list[int],
    from_last: bool,
    draw: DrawPiece,
    travels: list[tuple[int, int]],
) -> None:
    """Slide pieces towards the start of `stretch`, with new ones following in at its end.

    Changes `cells` and appends to `travels`. `from_last` says that `stretch` is in its line's order
    and not reversed.
    """
    coming = [(at, cells[cell]) for at, cell in enumerate(stretch) if cells[cell] != HOLE]
    coming += [(len(stretch) + n, draw()) for n in range(len(stretch) - len(coming))]
    for at, (came_from, piece) in enumerate(coming):
        cells[stretch[at]] = piece
        if came_from != at:
            travels.append((stretch[at], came_from - at if from_last else at - came_from))
