"""Straight lines across the track, from border to border."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.figures import Spot
from model.racetrack.ground import Ground
from model.racetrack.level import Gate, Point
from model.racetrack.spline import Floats

# Gates stick out a little, so that a move along the border cannot slip past their ends.
_OVERHANG = 0.25
_GRID_HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


@dataclass(frozen=True)
class Chords:
    """One row for each origin. The columns of the last three are the left end and the right."""

    origins: Floats
    across: Floats  # from left to right
    valid: NDArray[np.bool_]  # the origin is on the track
    reaches: Floats  # to the border, in lengths of `across`
    grass: Floats  # from there to the next border
    rings: NDArray[np.intp]  # which of the ground's rings is met

    def gate(self, row: int) -> Gate:
        # Sixty-fourths keep a diagonal exactly diagonal, and the numbers in a file short.
        out = self.reaches[row] + np.minimum(_OVERHANG, self.grass[row] / 2)
        offsets = (np.ceil(out * 64) / 64 * (-1, 1))[:, None] * self.across[row]
        left, right = (np.round((self.origins[row] + offsets) * 64) / 64).tolist()
        return Gate((left[0], left[1]), (right[0], right[1]))


def cast(ground: Ground, origins: Floats, headings: Floats) -> Chords:
    """The chord through each origin at right angles to its heading."""
    across = headings[:, ::-1] * (-1, 1)
    starts, ends = ground.edges[:, :2], ground.edges[:, 2:]
    level = (origins * headings).sum(axis=1)
    # Single precision is enough to pick the edges. Not `@`, whose threads would fight the solver's.
    (hx, hy), (xs, ys) = headings.T.astype(np.float32), starts.T.astype(np.float32, order="C")
    beyond = hx[:, None] * xs + hy[:, None] * ys > level.astype(np.float32)[:, None]
    changes = np.flatnonzero(beyond != beyond.take(ground.following, axis=1))
    rows, edges = np.divmod(changes, max(len(starts), 1))
    first = (starts[edges] * headings[rows]).sum(axis=1) - level[rows]
    second = (ends[edges] * headings[rows]).sum(axis=1) - level[rows]
    share = np.divide(first, first - second, out=np.zeros_like(first), where=first != second)
    hits = starts[edges] + (ends[edges] - starts[edges]) * share.clip(0, 1)[:, None]
    along = ((hits - origins[rows]) * across[rows]).sum(axis=1) / (across[rows] ** 2).sum(axis=1)

    # Sorted along each line, borders alternate: onto the track, then off it.
    order = np.lexsort((along, rows))
    rows, along, edges = rows[order], along[order], edges[order]
    enter, leave, row = along[::2], along[1::2], rows[::2]
    gaps = np.where(row[1:] == row[:-1], enter[1:] - leave[:-1], np.inf)
    grass = np.column_stack([np.append(np.inf, gaps), np.append(gaps, np.inf)])
    own = np.flatnonzero((enter <= 0) & (leave >= 0))

    count = len(origins)
    chords = Chords(
        origins,
        across,
        np.zeros(count, bool),
        np.zeros((count, 2)),
        np.zeros((count, 2)),
        np.zeros((count, 2), np.intp),
    )
    chords.valid[row[own]] = True
    chords.reaches[row[own]] = np.column_stack([-enter[own], leave[own]])
    chords.grass[row[own]] = grass[own]
    chords.rings[row[own]] = ground.ring_of_edge[edges.reshape(-1, 2)[own]]
    return chords


def shortest_gate(ground: Ground, spot: Spot, heading: Spot, along_grid: bool) -> Gate | None:
    """The gate through a spot that best crosses the track there, facing roughly `heading`."""
    if along_grid:
        spot = nearest_point(spot)
        headings = np.array(_GRID_HEADINGS, float)
    else:
        angles = np.arange(72) * (2 * np.pi / 72)
        headings = np.column_stack([np.cos(angles), np.sin(angles)])
    chords = cast(ground, np.tile(np.array(spot, float), (len(headings), 1)), headings)
    sizes = np.hypot(*headings.T)
    facing = headings @ heading / sizes / (math.hypot(*heading) or 1)
    # A slight lean towards the heading settles ties, as in a wide open place.
    costs = chords.reaches.sum(axis=1) * sizes * (1.1 - 0.1 * facing)
    usable = chords.valid & (facing >= 0) & (costs > 0)
    return chords.gate(int(np.where(usable, costs, np.inf).argmin())) if usable.any() else None


def spans(ground: Ground, gate: Gate) -> bool:
    """Whether it reaches from border to border, with track between."""
    ends = np.array([gate.left, gate.right], float)
    if gate.left == gate.right or ground.holds_each(ends, border=False).any():
        return False
    return bool(ground.holds_each(np.linspace(ends[0], ends[1], 17)[1:-1]).any())


def nearest_point(spot: Spot) -> Point:
    return round(spot[0]), round(spot[1])
