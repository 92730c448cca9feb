"""What is recorded as a park runs: samples for the charts, and heat maps. Both are bounded."""

import math
from array import array
from copy import copy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from model.figures import Spot
from model.park.state import Run, Sample
from model.park.ways import Floats, Route, Ways, lengths

_MOST_SAMPLES = 480  # beyond this, every other sample is dropped
_CELLS = 12_000
Heat = NDArray[np.int64]


def held_for(run: Run, target: int) -> int:
    """Return for how many ticks the target has had an owner, up to now."""
    return run.uses[target].held + (run.tick if target in run.owners else 0)


def looked_at_for(run: Run, target: int) -> int:
    """Return for how many ticks the target has been looked at, up to now."""
    owner = run.owners.get(target)
    looking = owner is not None and run.visitors[owner].doing == "looking"
    return run.uses[target].looked + (run.tick if looking else 0)


def sample_of(run: Run) -> Sample:
    held = array("i", [each for target in run.tour for each in (target, held_for(run, target))])
    return Sample(run.tick, copy(run.totals), held.tobytes())


def take_sample(run: Run) -> None:
    """Append a sample to the state in place, halving the sampling rate if there are too many."""
    run.samples.append(sample_of(run))
    if len(run.samples) > _MOST_SAMPLES:
        run.samples, run.sample_every = run.samples[::2], 2 * run.sample_every


@dataclass(frozen=True)
class Cells:
    """The square cells of a heat map, whose counts the state keeps packed as bytes."""

    corner: Spot  # top left
    side: float
    shape: tuple[int, int]  # rows, columns

    def read(self, packed: bytes) -> Heat:
        return (
            np.frombuffer(packed, np.int64).reshape(self.shape)
            if packed
            else np.zeros(self.shape, np.int64)
        )

    def added(self, packed: bytes, points: Floats, weights: Heat | int) -> bytes:
        """Return the packed heat map with each point's weight added to its cell."""
        heat = self.read(packed).copy()
        columns, rows = ((points - self.corner) / self.side).astype(int).T
        np.add.at(heat, (rows, columns), weights)
        return heat.tobytes()


def cells_of(pathfinder: Ways) -> Cells:
    left, top, right, bottom = pathfinder.ground.bounds
    width, height = right - left, bottom - top
    side = max(0.5, math.sqrt(width * height / _CELLS))
    return Cells((left - side, top - side), side, (int(height / side) + 3, int(width / side) + 3))


class Traces:
    """Collects where people have walked and waited, and adds it to the heat maps in one go."""

    def __init__(self) -> None:
        self._legs: list[tuple[Spot, Spot]] = []
        self._stands: list[tuple[Spot, int]] = []

    def walked(self, route: Route) -> None:
        self._legs += pairwise(route)

    def stood(self, position: Spot, ticks: int) -> None:
        if ticks:
            self._stands.append((position, ticks))

    def add_to(self, run: Run) -> None:
        grid = cells_of(run.ways)
        if self._legs:
            starts, ends = np.array(self._legs).transpose(1, 0, 2)
            # Each straight leg is sampled twice for each cell's length.
            counts = np.ceil(2 * lengths(ends - starts) / grid.side).astype(int)
            leg = np.repeat(np.arange(len(counts)), counts)
            share = (np.arange(len(leg)) - (counts.cumsum() - counts)[leg] + 0.5) / counts[leg]
            points = starts[leg] + (ends - starts)[leg] * share[:, None]
            run.walked = grid.added(run.walked, points, 1)
        if self._stands:
            positions, ticks = zip(*self._stands, strict=True)
            run.stood = grid.added(run.stood, np.array(positions), np.array(ticks))


def heat_of(run: Run, waiting: bool) -> tuple[Cells, Heat]:
    """Return the grid and the counts of the walking or the waiting heat map.

    Waits that are still going on are included.
    """
    grid = cells_of(run.ways)
    standing = [run.visitors[number] for _, number, _ in run.waiting] if waiting else []
    packed = run.stood if waiting else run.walked
    if standing:
        ticks = np.array([run.tick - each.start for each in standing])
        packed = grid.added(packed, np.array([each.route[-1] for each in standing]), ticks)
    return grid, grid.read(packed)
