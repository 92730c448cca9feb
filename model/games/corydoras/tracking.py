"""Following particular pieces, such as the marked ones, through a swap and its waves.

A *trail* maps the cell that each followed piece is in now to anything that names the piece.
"""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from model.games.corydoras.clears import Swap
from model.games.corydoras.level import BOARD_SIZE
from model.games.corydoras.waves import Slide, Wave

T = TypeVar("T")


def after_swap(trail: Mapping[int, T], swap: Swap) -> dict[int, T]:
    a, b = swap
    return {a + b - cell if cell in swap else cell: name for cell, name in trail.items()}


def after_clears(trail: Mapping[int, T], wave: Wave) -> dict[int, T]:
    """Return the trail without the pieces that the wave clears. Nothing has slid yet."""
    left = dict(trail)
    for clear in wave.clears:
        for cell in clear.cells:
            left.pop(cell, None)
    return left


def after_slide(trail: Mapping[int, T], slide: Slide, horizontal: bool) -> dict[int, T]:
    moved, step = {}, 1 if horizontal else BOARD_SIZE
    for cell, offset in slide.travels:
        # A new piece comes from beyond its row's end, which is not a cell of the next row.
        if not horizontal or 0 <= cell % BOARD_SIZE + offset < BOARD_SIZE:
            moved[cell + offset * step] = cell
    return {moved.get(cell, cell): name for cell, name in trail.items()}


def after_wave(trail: Mapping[int, T], wave: Wave) -> dict[int, T]:
    if not (left := after_clears(trail, wave)):
        return left
    return after_slide(after_slide(left, wave.rows, True), wave.columns, False)


def after_turn(trail: Mapping[int, T], swap: Swap, waves: Iterable[Wave]) -> dict[int, T]:
    """Return the trail after a swap that clears, and its waves."""
    left = after_swap(trail, swap)
    for wave in waves:
        left = after_wave(left, wave)
    return left


def marks_after(marks: Iterable[int], swap: Swap, waves: Iterable[Wave]) -> tuple[int, ...]:
    """Return the cells of the marked pieces that are left after a swap that clears."""
    return tuple(sorted(after_turn(dict.fromkeys(marks), swap, waves)))
