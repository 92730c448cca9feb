"""What a swap will do, as far as the pieces that are on the board decide it."""

from dataclasses import dataclass

from model.games.corydoras.clears import Swap, apply_swap, clearing_swaps
from model.games.corydoras.level import BOARD_SIZE, DEALT
from model.games.corydoras.state import PublicState, Turn
from model.games.corydoras.tracking import after_clears, after_swap, after_wave, marks_after
from model.games.corydoras.waves import Slide, Wave, resolve_chain


@dataclass(frozen=True)
class Stretch:
    """A part of a line that slides: from where new pieces enter, to the last hole that it fills."""

    entry: int
    end: int
    step: int  # from a cell to the next in the direction of the slide


@dataclass(frozen=True)
class Preview:
    """A swap's waves if no new piece matched anything. New pieces can add waves, or upset them."""

    swap: Swap
    board: str  # with the two pieces exchanged
    waves: tuple[Wave, ...]  # none if the swap makes no clear
    # For each wave, the pieces that it clears: where each is then, and where it is on `board`.
    cleared: tuple[dict[int, int], ...]
    marks: tuple[int, ...]  # on `board`
    marks_cleared: int

    @property
    def points(self) -> int:
        return sum(wave.points for wave in self.waves)


def preview_swap(public: PublicState, seat: int, swap: Swap) -> Preview:
    board, waves = apply_swap(public.board, swap), tuple[Wave, ...]()
    if swap in clearing_swaps(public.board, seat):
        waves = tuple(resolve_chain(board, seat, public.level.chain_cap, lambda n: DEALT * n))
    return preview_of(Turn(seat, swap, public.board, waves, public.marks))


def preview_of(turn: Turn) -> Preview:
    """Return a turn in the form of a preview. Its waves may be real ones, with new pieces."""
    swap, waves, board, cleared = turn.swap, turn.waves, apply_swap(turn.board, turn.swap), []
    trail = {cell: cell for cell in range(len(board))}
    for wave in waves:
        left = after_clears(trail, wave)
        cleared.append({cell: origin for cell, origin in trail.items() if cell not in left})
        trail = after_wave(trail, wave)
    marks = tuple(after_swap(dict.fromkeys(turn.marks), swap))
    count = len(marks) - len(marks_after(turn.marks, swap, waves))
    return Preview(swap, board, waves, tuple(cleared), marks, count)


def sliding_stretches(wave: Wave) -> list[Stretch]:
    """Return what slides in a wave, rows first."""
    return [*_stretches(wave.rows, 1), *_stretches(wave.columns, BOARD_SIZE)]


def _stretches(slide: Slide, step: int) -> list[Stretch]:
    cells: dict[tuple[int, int], list[int]] = {}  # by line and direction
    for cell, offset in slide.travels:
        if offset:
            line = cell // BOARD_SIZE if step == 1 else cell % BOARD_SIZE
            cells.setdefault((line, -step if offset > 0 else step), []).append(cell)
    return [
        Stretch(min(moved), max(moved), way) if way > 0 else Stretch(max(moved), min(moved), way)
        for (_, way), moved in cells.items()
    ]
