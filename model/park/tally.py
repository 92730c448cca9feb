"""What is counted as a park runs: samples for the charts, and heat maps. Neither grows for ever."""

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

_MOST_SAMPLES = 480  # then every other one goes
_CELLS = 12_000
Heat = NDArray[np.int64]


def held_for(run: Run, target: int) -> int:
    return run.uses[target].held + run.tick * (target in run.owners)


def looked_at_for(run: Run, target: int) -> int:
    owner = run.owners.get(target)
    looking = owner is not None and run.visitors[owner].doing == "looking"
    return run.uses[target].looked + run.tick * looking


def sample_of(run: Run) -> Sample:
    held = array("i", [each for target in run.tour for each in (target, held_for(run, target))])
    return Sample(run.tick, copy(run.totals), held.tobytes())


def take_sample(run: Run) -> None:
    run.samples.append(sample_of(run))
    if len(run.samples) > _MOST_SAMPLES:
        run.samples, run.sample_every = run.samples[::2], 2 * run.sample_every


@dataclass(frozen=True)
class Cells:
    """The squares of a heat map."""

    corner: Spot
    side: float
    shape: tuple[int, int]

    def read(self, kept: bytes) -> Heat:
        return (
            np.frombuffer(kept, np.int64).reshape(self.shape)
            if kept
            else np.zeros(self.shape, np.int64)
        )

    def added(self, kept: bytes, points: Floats, weights: Heat | int) -> bytes:
        heat = self.read(kept).copy()
        columns, rows = ((points - self.corner) / self.side).astype(int).T
        np.add.at(heat, (rows, columns), weights)
        return heat.tobytes()


def cells_of(ways: Ways) -> Cells:
    left, top, right, bottom = ways.ground.bounds
    width, height = right - left, bottom - top
    side = max(0.5, math.sqrt(width * height / _CELLS))
    return Cells((left - side, top - side), side, (int(height / side) + 3, int(width / side) + 3))


class Traces:
    """Gathers where people have walked and stood, and adds it to the heat maps in one go."""

    def __init__(self) -> None:
        self._legs: list[tuple[Spot, Spot]] = []
        self._stands: list[tuple[Spot, int]] = []

    def walked(self, route: Route) -> None:
        self._legs += pairwise(route)

    def stood(self, spot: Spot, ticks: int) -> None:
        if ticks:
            self._stands.append((spot, ticks))

    def add_to(self, run: Run) -> None:
        cells = cells_of(run.ways)
        if self._legs:
            starts, ends = np.array(self._legs).transpose(1, 0, 2)
            counts = np.ceil(2 * lengths(ends - starts) / cells.side).astype(int)
            leg = np.repeat(np.arange(len(counts)), counts)
            share = (np.arange(len(leg)) - (counts.cumsum() - counts)[leg] + 0.5) / counts[leg]
            points = starts[leg] + (ends - starts)[leg] * share[:, None]
            run.walked = cells.added(run.walked, points, 1)
        if self._stands:
            spots, ticks = zip(*self._stands, strict=True)
            run.stood = cells.added(run.stood, np.array(spots), np.array(ticks))


def heat_of(run: Run, waiting: bool) -> tuple[Cells, Heat]:
    """With the waits that are still going on."""
    cells = cells_of(run.ways)
    standing = [run.visitors[number] for _, number, _ in run.waiting] if waiting else []
    kept = run.stood if waiting else run.walked
    if standing:
        ticks = np.array([run.tick - each.start for each in standing])
        kept = cells.added(kept, np.array([each.route[-1] for each in standing]), ticks)
    return cells, cells.read(kept)
