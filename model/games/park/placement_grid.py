"""Finding where another node would fit (P10)."""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from model.games.park.level import ATTRACTION_SIZE, Target
from model.games.park.pathfinding import Floats
from model.games.park.routing import Router
from model.geometry.polygons import Position

# A number for each grid point. Its low 16 bits count the nodes that are too near, plus one if the
# point is off the ground. Its high bits count the attractions that cover the point, plus one if it
# is on the lawn and people keep to paths: they stand there only when there is no other room.
Crowding = NDArray[np.uint32]
_SECOND_BEST = 1 << 16
_MAX_POINTS = 120_000
_MOST_PACKED = 3000  # nodes; on so much ground, a plain grid of them is near enough
_ELBOW_ROOM = 0.4  # metres from an obstacle


class PlacementGrid:
    """A grid of candidate positions, half the spacing apart, or coarser in a very large park.

    The grid itself never changes. Callers keep its `Crowding`, packed in a bytearray.
    """

    def __init__(self, router: Router, spacing: float) -> None:
        left, top, right, bottom = router.ground.bounds
        self._spacing, self._step = spacing, spacing / 2
        while (right - left) * (bottom - top) > _MAX_POINTS * self._step**2:
            self._step *= 2
        self._xs, self._ys = (
            np.arange(low + self._step / 2, high, self._step).round(3)
            for low, high in ((left, right), (top, bottom))
        )
        points = np.stack(np.meshgrid(self._xs, self._ys), axis=-1)
        crowding = (~router.contains(points)).astype(np.uint32).reshape(points.shape[:2])
        if router.keeps_to_paths:
            roomy = router.ground.buffer(-_ELBOW_ROOM, join_style="mitre")
            crowding |= ~shapely.intersects_xy(roomy, points[..., 0], points[..., 1])
            crowding[~router.on_walkway(points)] += _SECOND_BEST
        self._empty_crowding = crowding.tobytes()
        # Nodes come and go at the same few places all through a run.
        self._window_around = lru_cache(2000)(self._find_window)
        self._disc_around = lru_cache(4000)(self._find_disc)

    def crowding_for(self, positions: list[Position]) -> bytearray:
        """Return a new crowding for nodes at these positions."""
        crowding = bytearray(self._empty_crowding)
        for position in positions:
            self.mark(crowding, position, added=True)
        return crowding

    def mark(self, crowding: bytearray, position: Position, added: bool) -> None:
        """Update the crowding for a node that was added or removed."""
        self._count(crowding, position, self._spacing, 1, added)

    def mark_attraction(self, crowding: bytearray, target: Target, added: bool) -> None:
        """Update the crowding for an attraction that is not solid."""
        size = np.ptp(target.footprint, axis=0).max() if target.footprint else ATTRACTION_SIZE
        # 0.72 of a square's side reaches just past its corners.
        self._count(crowding, target.attraction_centre, 0.72 * size, _SECOND_BEST, added)

    def _count(
        self, crowding: bytearray, position: Position, reach: float, amount: int, added: bool
    ) -> None:
        rows, columns, near = self._disc_around(position, reach, amount)
        window = self._as_array(crowding)[rows, columns]
        (np.add if added else np.subtract)(window, near, out=window)

    def open_near(self, crowding: bytearray, position: Position, reach: float) -> Floats:
        """Return the open points in a square round a position; second bests if it has no others."""
        rows, columns, _, _ = self._window_around(position, reach)
        window = self._as_array(crowding)[rows, columns]
        ys, xs = (window == 0).nonzero()
        if not len(xs):
            ys, xs = (window % _SECOND_BEST == 0).nonzero()
        return np.stack([self._xs[columns][xs], self._ys[rows][ys]], axis=1)

    def nearest_open(self, crowding: bytearray, position: Position) -> Position | None:
        """Return the nearest grid point with room for a node, if any; a second best last."""
        counts, reach = self._as_array(crowding), 4 * self._spacing
        while True:
            rows, columns, down, across = self._window_around(position, reach)
            window = counts[rows, columns]
            covers_grid = window.size == counts.size
            ys, xs = ((window % _SECOND_BEST if covers_grid else window) == 0).nonzero()
            if len(xs):
                squared_distances = down[ys] + across[xs]
                if covers_grid:
                    squared_distances[window[ys, xs] > 0] += 1e9
                best = squared_distances.argmin()
                if covers_grid or squared_distances[best] <= reach**2:
                    return float(self._xs[columns][xs[best]]), float(self._ys[rows][ys[best]])
            if covers_grid:
                return None
            reach *= 2

    def open_positions(self, crowding: bytearray, second_best: bool = False) -> Floats:
        """Return open points about a spacing apart: roughly as many nodes as would fit together."""
        stride = math.ceil(self._spacing / self._step)
        counts = self._as_array(crowding)[::stride, ::stride]
        rows, columns = np.nonzero((counts % _SECOND_BEST if second_best else counts) == 0)
        return np.column_stack([self._xs[columns * stride], self._ys[rows * stride]])

    def packed_positions(self, crowding: bytearray) -> Floats:
        """Fill the ground with nodes, row by row, and return them. This changes the crowding."""
        if len(roughly := self.open_positions(crowding, second_best=True)) > _MOST_PACKED:
            return roughly
        counts, packed = self._as_array(crowding), []
        for row, y in enumerate(self._ys.tolist()):
            while (is_open := counts[row] % _SECOND_BEST == 0).any():
                packed.append((float(self._xs[is_open.argmax()]), y))
                self.mark(crowding, packed[-1], added=True)
        return np.reshape(packed, (-1, 2))

    def _as_array(self, crowding: bytearray) -> Crowding:
        return np.frombuffer(crowding, np.uint32).reshape(len(self._ys), len(self._xs))

    def _find_window(self, position: Position, reach: float) -> tuple[slice, slice, Floats, Floats]:
        """Return the rows and the columns round a position, and their squared distances from it."""
        x, y = position
        rows = slice(*self._ys.searchsorted((y - reach, y + reach)).tolist())
        columns = slice(*self._xs.searchsorted((x - reach, x + reach)).tolist())
        return rows, columns, (self._ys[rows] - y) ** 2, (self._xs[columns] - x) ** 2

    def _find_disc(
        self, position: Position, reach: float, amount: int
    ) -> tuple[slice, slice, Crowding]:
        """Return the rows and the columns round a position, and `amount` wherever is in reach."""
        rows, columns, down, across = self._find_window(position, reach)
        return rows, columns, (down[:, None] + across < reach**2 - 1e-6) * np.uint32(amount)


@lru_cache(maxsize=3)
def placement_grid_for(router: Router, spacing: float) -> PlacementGrid:
    return PlacementGrid(router, spacing)
