"""Chords: straight lines across the track from border to border, from which gates are made."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from model.games.racetrack.geometry.surface import TrackSurface
from model.games.racetrack.level import Gate, GridPoint
from model.geometry.polygons import Position
from model.geometry.splines import FloatArray

# Gates stick out a little, so that a move along the border cannot slip past their ends.
_OVERHANG = 0.25
_GRID_HEADINGS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))


@dataclass(frozen=True)
class Chords:
    """A batch of chords, as arrays with one row for each origin.

    The last three arrays have two columns: the chord's left end and its right end.
    """

    origins: FloatArray
    across: FloatArray  # the chord's direction, from left to right
    is_valid: NDArray[np.bool_]  # the origin is on the track
    to_border: FloatArray  # from the origin to the border, in lengths of `across`
    grass_widths: (
        FloatArray  # from that border over the grass to the next; infinite if there is none
    )
    rings: NDArray[np.intp]  # the index of the surface's ring that the chord meets

    def gate(self, row: int) -> Gate:
        """Return the chord in this row as a gate that sticks out a little beyond the borders."""
        # Sixty-fourths keep a diagonal exactly diagonal, and the numbers in a file short.
        out = self.to_border[row] + np.minimum(_OVERHANG, self.grass_widths[row] / 2)
        offsets = (np.ceil(out * 64) / 64 * (-1, 1))[:, None] * self.across[row]
        left, right = (np.round((self.origins[row] + offsets) * 64) / 64).tolist()
        return Gate((left[0], left[1]), (right[0], right[1]))


def cast_chords(surface: TrackSurface, origins: FloatArray, headings: FloatArray) -> Chords:
    """Return the chord through each origin, at right angles to the heading in the same row."""
    across = headings[:, ::-1] * (-1, 1)
    starts, ends = surface.edges[:, :2], surface.edges[:, 2:]
    offsets = (origins * headings).sum(axis=1)
    # Single precision is enough to pick the edges. Not `@`, whose threads would fight the solver's.
    (hx, hy), (xs, ys) = headings.T.astype(np.float32), starts.T.astype(np.float32, order="C")
    beyond = hx[:, None] * xs + hy[:, None] * ys > offsets.astype(np.float32)[:, None]
    changes = np.flatnonzero(beyond != beyond.take(surface.next_edge, axis=1))
    rows, edges = np.divmod(changes, max(len(starts), 1))
    first = (starts[edges] * headings[rows]).sum(axis=1) - offsets[rows]
    second = (ends[edges] * headings[rows]).sum(axis=1) - offsets[rows]
    fraction = np.divide(first, first - second, out=np.zeros_like(first), where=first != second)
    hits = starts[edges] + (ends[edges] - starts[edges]) * fraction.clip(0, 1)[:, None]
    along = ((hits - origins[rows]) * across[rows]).sum(axis=1) / (across[rows] ** 2).sum(axis=1)

    # Sorted along each line, borders alternate: onto the track, then off it.
    order = np.lexsort((along, rows))
    rows, along, edges = rows[order], along[order], edges[order]
    enter, leave, row = along[::2], along[1::2], rows[::2]
    gaps = np.where(row[1:] == row[:-1], enter[1:] - leave[:-1], np.inf)
    grass = np.column_stack([np.append(np.inf, gaps), np.append(gaps, np.inf)])
    containing = np.flatnonzero((enter <= 0) & (leave >= 0))

    count = len(origins)
    chords = Chords(
        origins,
        across,
        np.zeros(count, bool),
        np.zeros((count, 2)),
        np.zeros((count, 2)),
        np.zeros((count, 2), np.intp),
    )
    chords.is_valid[row[containing]] = True
    chords.to_border[row[containing]] = np.column_stack([-enter[containing], leave[containing]])
    chords.grass_widths[row[containing]] = grass[containing]
    chords.rings[row[containing]] = surface.ring_of_edge[edges.reshape(-1, 2)[containing]]
    return chords


def shortest_gate(
    surface: TrackSurface, position: Position, heading: Position, along_grid: bool
) -> Gate | None:
    """Return the shortest gate through a position that faces roughly `heading`.

    With `along_grid`, it runs through the nearest grid point along a row, column or diagonal. The
    result is None if the position is off the track.
    """
    if along_grid:
        position = nearest_grid_point(position)
        headings = np.array(_GRID_HEADINGS, float)
    else:
        angles = np.arange(72) * (2 * np.pi / 72)
        headings = np.column_stack([np.cos(angles), np.sin(angles)])
    chords = cast_chords(surface, np.tile(np.array(position, float), (len(headings), 1)), headings)
    sizes = np.hypot(*headings.T)
    facing = headings @ heading / sizes / (math.hypot(*heading) or 1)
    # A slight lean towards the heading settles ties, as in a wide open place.
    costs = chords.to_border.sum(axis=1) * sizes * (1.1 - 0.1 * facing)
    usable = chords.is_valid & (facing >= 0) & (costs > 0)
    return chords.gate(int(np.where(usable, costs, np.inf).argmin())) if usable.any() else None


def spans_track(surface: TrackSurface, gate: Gate) -> bool:
    """Return whether the gate reaches from border to border, with track between its ends."""
    ends = np.array([gate.left, gate.right], float)
    if gate.left == gate.right or surface.contains_each(ends, border=False).any():
        return False
    return bool(surface.contains_each(np.linspace(ends[0], ends[1], 17)[1:-1]).any())


def nearest_grid_point(position: Position) -> GridPoint:
    return round(position[0]), round(position[1])
