"""Measurements of a map: who gets where first, and how exposed each field is."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from model.core.progress import Progress, no_progress
from model.games.duel.grid import LIGHT, Grid
from model.games.duel.hexes import AxialBox, Field, Mask, hexagon
from model.games.duel.level import DuelLevel
from model.games.duel.lines import crossings
from model.games.duel.sight import clear_from
from model.games.duel.symmetry import starts_are_symmetric

UNREACHABLE = np.iinfo(np.int32).max
EXPOSURE_RANGE = 16  # a shot from further away rarely hits
Counts = NDArray[np.int32]


def steps_from(
    box: AxialBox, passable: Mask, field: Field, progress: Progress = no_progress
) -> Counts:
    """Return the steps from `field` to each field of the box's array, or UNREACHABLE."""
    steps, unvisited = np.full(passable.size, UNREACHABLE, np.int32), passable.ravel().copy()
    front, count, offsets = (
        np.array([box.index(field)]),
        0,
        np.array(box.neighbour_offsets)[:, None],
    )
    while front.size:
        steps[front], unvisited[front] = count, False
        near = (front + offsets).ravel()
        near = near[unvisited[near]]
        steps[near] = numbers = np.arange(near.size)  # drops duplicates: the last write wins
        front = near[steps[near] == numbers]
        count += 1
        progress(count)
    return steps.reshape(box.shape)


@dataclass(frozen=True)
class StartStats:
    """The advantages of one start."""

    fields: int  # how many fields this start reaches before the other does
    lights: int
    nearest_light: int | None  # in steps
    exposure: int  # how many fields in range have a clear line to this start


@dataclass(frozen=True, eq=False)
class Survey:
    """How a map looks from its two starts."""

    grid: Grid
    steps: tuple[Counts, Counts]  # from each start to every field
    start_stats: tuple[StartStats, StartStats]
    tied_lights: int  # how many lights are equally far from both starts
    steps_apart: int | None  # the steps from one start to the other, or None if there is no way
    is_symmetric: bool

    @property
    def reachable(self) -> Mask:
        """The mask of the fields that at least one start can reach."""
        return np.minimum(*self.steps) < UNREACHABLE

    @property
    def lead(self) -> NDArray[np.int32]:
        """For each field, how many steps sooner the first start reaches it than the second."""
        return self.steps[1] - self.steps[0]


def survey_map(level: DuelLevel, progress: Progress = no_progress) -> Survey | None:
    """Measure a map from both starts. Return None if it lacks one."""
    grid = level.grid
    one, two = grid.starts
    if one is None or two is None:
        return None
    first, second = (steps_from(grid.box, grid.free, start, progress) for start in (one, two))
    lights = grid.codes == LIGHT

    def stats_for(start: Field, own: Counts, other: Counts) -> StartStats:
        nearest, sooner = int(own[lights].min(initial=UNREACHABLE)), own < other
        steps = None if nearest == UNREACHABLE else nearest
        return StartStats(
            int(sooner.sum()), int(sooner[lights].sum()), steps, exposure_of(grid, start)
        )

    apart = int(first.flat[grid.box.index(two)])
    return Survey(
        grid,
        (first, second),
        (stats_for(one, first, second), stats_for(two, second, first)),
        int(((first == second) & (first < UNREACHABLE))[lights].sum()),
        None if apart == UNREACHABLE else apart,
        starts_are_symmetric(level),
    )


def exposure_of(grid: Grid, field: Field) -> int:
    """Return the exposure of one free field, as `exposure_map` counts it."""
    clear = clear_from(grid.box, grid.obstacles, field, EXPOSURE_RANGE)
    return int(np.count_nonzero(clear & grid.free.ravel())) - 1


@cache
def _lines_in_range() -> list[tuple[Field, list[tuple[Field, Field]]]]:
    """Return half of the lines in range: each one's end, and the pairs of fields that block it."""
    ends = [(q, r) for q, r in hexagon(EXPOSURE_RANGE).tolist() if (r, q) > (0, 0)]
    return [(end, [(c.one, c.other) for c in crossings(end)[1] if c.can_block]) for end in ends]


def exposure_map(grid: Grid, progress: Progress = no_progress) -> Counts:
    """Return, for each free field, how many others within range have a clear line to it.

    Each line is tried from all fields at once. A line that wraps round the flat array crosses the
    margin, which blocks it.
    """
    stride, size = grid.box.stride, grid.free.size
    padding = EXPOSURE_RANGE * (stride + 1)
    free, counts = np.pad(grid.free.ravel(), padding), np.zeros(size + 2 * padding, np.int16)

    def span(by: Field) -> slice:
        start = padding + by[1] * stride + by[0]
        return slice(start, start + size)

    for done, (end, walls) in enumerate(_lines_in_range()):
        clear = free[span((0, 0))] & free[span(end)]
        for one, other in walls:
            clear &= free[span(one)] if one == other else free[span(one)] | free[span(other)]
        counts[span((0, 0))] += clear
        counts[span(end)] += clear
        progress(done)
    return counts[span((0, 0))].astype(np.int32).reshape(grid.box.shape)
