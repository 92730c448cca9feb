"""What is recorded as a park runs: samples for the charts, and heat maps. Both are bounded."""

import math
from array import array
from copy import copy
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from model.games.park.pathfinding import Floats, Route, lengths
from model.games.park.routing import Router
from model.games.park.state import ParkState, Sample, TargetUsage
from model.geometry.polygons import Position

_MAX_SAMPLES = 480  # beyond this, every other sample is dropped
_HEAT_CELL_COUNT = 12_000
Heat = NDArray[np.int64]


def usage_now(run: ParkState, target: int) -> TargetUsage:
    """Return a target's usage up to now, with the periods that are still under way."""
    use, spots = run.target_usage[target], run.spots.get(target, ())
    owners = [run.visitors[run.owners[spot]] for spot in spots if spot in run.owners]
    return replace(
        use,
        held=use.held + run.tick * len(owners),
        looked=use.looked + run.tick * sum(owner.doing == "looking" for owner in owners),
        available=use.available + run.tick * len(spots),
    )


def current_sample(run: ParkState) -> Sample:
    held = array("i")
    for target in run.tour:
        use = usage_now(run, target)
        held.extend((target, use.held, use.available))
    return Sample(run.tick, copy(run.totals), held.tobytes())


def take_sample(run: ParkState) -> None:
    """Append a sample to the state in place, halving the sampling rate if there are too many."""
    run.samples.append(current_sample(run))
    if len(run.samples) > _MAX_SAMPLES:
        run.samples, run.sample_interval = run.samples[::2], 2 * run.sample_interval


@dataclass(frozen=True)
class HeatGrid:
    """The square cells of a heat map, whose counts the state keeps packed as bytes."""

    corner: Position  # top left
    cell_size: float
    shape: tuple[int, int]  # rows, columns

    def unpack(self, packed: bytes) -> Heat:
        return (
            np.frombuffer(packed, np.int64).reshape(self.shape)
            if packed
            else np.zeros(self.shape, np.int64)
        )

    def with_points(self, packed: bytes, points: Floats, weights: Heat | int) -> bytes:
        """Return the packed heat map with each point's weight added to its cell."""
        heat = self.unpack(packed).copy()
        columns, rows = ((points - self.corner) / self.cell_size).astype(int).T
        np.add.at(heat, (rows, columns), weights)
        return heat.tobytes()


def heat_grid(router: Router) -> HeatGrid:
    left, top, right, bottom = router.bounds
    width, height = right - left, bottom - top
    side = max(0.5, math.sqrt(width * height / _HEAT_CELL_COUNT))
    return HeatGrid(
        (left - side, top - side), side, (int(height / side) + 3, int(width / side) + 3)
    )


class HeatRecorder:
    """Collects where people have walked and waited, and adds it to the heat maps in one go."""

    def __init__(self) -> None:
        self._legs: list[tuple[Position, Position]] = []
        self._waits: list[tuple[Position, int]] = []

    def record_walk(self, route: Route) -> None:
        self._legs += pairwise(route)

    def record_wait(self, position: Position, ticks: int) -> None:
        if ticks:
            self._waits.append((position, ticks))

    def add_to(self, run: ParkState) -> None:
        grid = heat_grid(run.router)
        if self._legs:
            starts, ends = np.array(self._legs).transpose(1, 0, 2)
            # Each straight leg is sampled twice for each cell's length.
            metres = lengths(ends - starts)
            counts = np.ceil(2 * metres / grid.cell_size).astype(int)
            leg = np.repeat(np.arange(len(counts)), counts)
            share = (np.arange(len(leg)) - (counts.cumsum() - counts)[leg] + 0.5) / counts[leg]
            points = starts[leg] + (ends - starts)[leg] * share[:, None]
            run.walking_heat = grid.with_points(run.walking_heat, points, 1)
            millimetres = np.rint(1000 * metres[leg] / counts[leg]).astype(int)
            run.walked += int(millimetres.sum())
            run.walked_on_paving += int(millimetres[run.router.on_paving(points)].sum())
        if self._waits:
            positions, ticks = zip(*self._waits, strict=True)
            run.waiting_heat = grid.with_points(
                run.waiting_heat, np.array(positions), np.array(ticks)
            )


def current_heat(run: ParkState, waiting: bool) -> tuple[HeatGrid, Heat]:
    """Return the grid and the counts of the walking or the waiting heat map.

    Waits that are still going on are included.
    """
    grid = heat_grid(run.router)
    standing = [run.visitors[number] for _, number, _ in run.waiting] if waiting else []
    packed = run.waiting_heat if waiting else run.walking_heat
    if standing:
        ticks = np.array([run.tick - each.start for each in standing])
        packed = grid.with_points(packed, np.array([each.route[-1] for each in standing]), ticks)
    return grid, grid.unpack(packed)
