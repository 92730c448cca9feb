"""Spreads walkers over a path's width, since the shortest route hugs every bend (P15)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.games.park.pathfinding import Floats, lengths

LANE_COUNT = 7
_STEP = 2.0  # the most metres between two points of a lane
_PROBE, _PROBE_COUNT = 0.35, 7  # the room beside a route is measured in so many steps of this size
_DRIFT = 0.3  # the most metres sideways for each metre onward
_OFFSETS = np.arange(1, _PROBE_COUNT + 1) * np.array([[-_PROBE], [_PROBE]])


class Lanes(NamedTuple):
    """Points along a route, and the room on the walkway beside each but the first and the last."""

    points: Floats
    right: Floats  # unit vectors
    room: Floats  # metres, to the left and to the right

    def at(self, lane: float) -> Floats:
        """Return the points moved to a share of the walkway's width, from 0 on its left to 1.

        The ends stay, and so does whatever is off the walkway.
        """
        points = self.points.copy()
        points[1:-1] += self.right * (lane * self.room[1] - (1 - lane) * self.room[0])[:, None]
        return points


def lanes_along(route: Floats, on_walkway: Callable[[Floats], NDArray[np.bool_]]) -> Lanes | None:
    """Return a route's lanes, or None if it is too short to have any."""
    legs = route[1:] - route[:-1]
    sizes = lengths(legs)
    counts = np.ceil(sizes / _STEP - 1e-6).astype(int)
    if counts.sum() < 3:
        return None
    steps = (legs / np.maximum(counts, 1)[:, None]).repeat(counts, axis=0)
    points = np.concatenate([route[:1], route[0] + steps.cumsum(axis=0)])
    step_sizes = lengths(steps)
    directions = steps / step_sizes[:, None]
    onward = directions[1:] + directions[:-1]
    right = onward[:, ::-1] * (-1, 1) / np.maximum(lengths(onward), 1e-9)[:, None]

    inner = points[1:-1]
    probes = on_walkway(inner + right * _OFFSETS[:, :, None, None])  # by side, probe and point
    room = np.zeros((2, len(points)))
    room[:, 1:-1] = _PROBE * np.logical_and.accumulate(probes, axis=1).sum(axis=1)
    room[:, 1:-1] *= on_walkway(inner)
    # A walker drifts across a little at a time, and so starts early where the path narrows.
    drift = _DRIFT * np.concatenate([[0], step_sizes.cumsum()])
    room = np.minimum.accumulate(room - drift, axis=1) + drift
    room = np.minimum.accumulate((room + drift)[:, ::-1], axis=1)[:, ::-1] - drift
    return Lanes(points, right, room[:, 1:-1])
