"""Resolving a chain: clears are removed, lines slide, and points are counted (C7 to C13, C15)."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import count, groupby
from operator import itemgetter

from model.core.level import Value
from model.games.corydoras.clears import COLUMNS, ROWS, Clear, Line, find_runs, score_run
from model.games.corydoras.level import BOARD_SIZE, GOLD, HOLE, KINDS, OFF_BOARD

DrawPieces = Callable[[int], str]  # returns that many of the next pieces to enter the board
_Travels = tuple[tuple[int, int], ...]
MAX_WAVES = 100
_HOLE = HOLE.encode()
# Turns every loose piece into "o", and every locked one into "O".
SHAPES = bytes.maketrans(
    f"{KINDS}{GOLD}{KINDS.upper()}".encode(), b"o" * (len(KINDS) + 1) + b"O" * len(KINDS)
)


class Slide(Value, frozen=True):
    """How all the rows of a wave slid, or all its columns."""

    board: str  # after the slide
    # For each piece that moved: its new cell, and the signed offset along its line of the cell that
    # it came from. An offset of 0 means that the piece appeared in place.
    travels: _Travels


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
        return sum([clear.points for clear in self.clears]) * self.combo * self.chain


def pieces_entered(wave: Wave) -> int:
    return len({cell for clear in wave.clears for cell in clear.cells})


def resolve_chain(board: str, seat: int, cap: int, draw: DrawPieces) -> Iterator[Wave]:
    """Yield the waves that `seat` sets off, until nothing matches or `MAX_WAVES` is reached.

    `cap` is the most times that the points double; below 0 there is no cap.
    """
    # In a tie, a line slides from the end that is away from the mover (C8).
    row_ties, column_ties = seat in (0, 3), seat in (0, 1)
    for number in range(MAX_WAVES):
        if not (runs := find_runs(board)):
            return
        cells, clears = bytearray(board, "ascii"), []
        rows, columns = dict[Line, None](), dict[Line, None]()  # in order, and each once
        for run in runs:
            cells[run.start : run.stop : run.step] = _HOLE * len(run)
            clears.append(score_run(run, seat))
            if run.step == 1:
                rows[ROWS[run.start // BOARD_SIZE]] = None
            else:
                columns[COLUMNS[run.start % BOARD_SIZE]] = None
        wave = Wave(
            board,
            tuple(clears),
            combo=1 if number else len(runs),
            chain=2 ** (number if cap < 0 else min(number, cap)),
            rows=_slide_lines(cells, rows, row_ties, draw),
            columns=_slide_lines(cells, columns, column_ties, draw),
        )
        yield wave
        board = wave.columns.board


def _slide_lines(
    cells: bytearray, lines: Iterable[Line], ties_from_last: bool, draw: DrawPieces
) -> Slide:
    """Fill the holes in `lines`, changing `cells` in place."""
    travels: _Travels = ()
    for line in lines:
        span = slice(line.start, line.stop, line.step)
        pieces = bytes(cells[span])
        needed, arrange, moved = plan_slide(line, pieces.translate(SHAPES), ties_from_last)
        cells[span] = arrange(pieces + draw(needed).encode())
        travels += moved
    return Slide(cells.decode(), travels)


@lru_cache(maxsize=20_000)
def plan_slide(
    line: Line, shape: bytes, ties_from_last: bool
) -> tuple[int, Callable[[bytes], Iterable[int]], _Travels]:
    """Work out how one line slides (C8, C9), which depends only on where its holes and locks are.

    Returns how many new pieces it takes, a function that makes the new line of the old one followed
    by those pieces, and the travels.

    Locked pieces cut a line into stretches. A stretch slides from an end that is at the board's
    edge, and one between two locks is refilled in place. If both ends are at the edge, it slides
    from the one with more pieces beyond its holes, and `ties_from_last` decides a tie.
    """
    text, sources, new_pieces = shape.decode(), list(range(len(line))), count(len(line))
    on_board = [place for place, piece in enumerate(text) if piece != OFF_BOARD]
    travels = []
    for _, group in groupby(on_board, lambda place: text[place].isupper()):
        stretch = list(group)
        if not (holes := [at for at, place in enumerate(stretch) if text[place] == HOLE]):
            continue
        first_open, last_open = stretch[0] == on_board[0], stretch[-1] == on_board[-1]
        if not (first_open or last_open):
            for at in holes:
                sources[stretch[at]] = next(new_pieces)
                travels.append((line[stretch[at]], 0))
            continue
        before, after = holes[0], len(stretch) - 1 - holes[-1]
        from_last = after > before or (after == before and ties_from_last)
        from_last = from_last if first_open and last_open else last_open
        # Pieces slide towards the start of `stretch`, with new ones following in at its end.
        stretch = stretch if from_last else stretch[::-1]
        coming = [(at, place) for at, place in enumerate(stretch) if text[place] != HOLE]
        coming += [(len(stretch) + n, next(new_pieces)) for n in range(len(holes))]
        for at, (came_from, source) in enumerate(coming):
            sources[stretch[at]] = source
            if came_from != at:
                travels.append((line[stretch[at]], came_from - at if from_last else at - came_from))
    return text.count(HOLE), itemgetter(*sources), tuple(travels)
