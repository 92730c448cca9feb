"""The shortest ways over one piece of ground (P4).

They bend only at corners that jut into the ground, and only where they just brush them. So the
graph is of lines that are tangent at both ends, and a node needs only the corners that it sees.
Moving a node therefore changes nothing but that node's own view.
"""

import heapq
import math
import threading
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from model.figures import Spot

Floats = NDArray[np.float64]
Route = tuple[Spot, ...]
_HAIR = 1e-6  # someone on a border may be this far off it by rounding


def distance(a: Spot, b: Spot) -> float:
    """Not `math.dist`, whose last digit is not the same in every Python."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return math.sqrt(dx * dx + dy * dy)


def lengths(arrows: Floats) -> Floats:
    return np.sqrt(arrows[..., 0] ** 2 + arrows[..., 1] ** 2)


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


class Ways:
    def __init__(self, ground: shapely.Polygon) -> None:
        self.ground = ground
        self._roomy = ground.buffer(_HAIR, join_style="mitre")
        # Asking whether a line meets the rest is much quicker than whether the ground covers it.
        self._blocked = ground.envelope.buffer(1, join_style="mitre") - self._roomy
        shapely.prepare([self._roomy, self._blocked])
        self._lock = threading.Lock()  # a prepared geometry is not safe for two threads
        found = []
        for ring in shapely.get_rings(shapely.orient_polygons(ground)):
            points = shapely.get_coordinates(shapely.remove_repeated_points(ring))[:-1]
            back, onward = (np.roll(points, by, axis=0) - points for by in (1, -1))
            found.append(np.stack([points, back, onward])[:, _cross(back, onward) > 0])
        self._corners, self._back, self._onward = np.concatenate(found, axis=1)
        self._spots: list[Spot] = list(map(tuple, self._corners.tolist()))
        self._seen_from = lru_cache(12_000)(self._look)
        self._tree_from = lru_cache(1200)(self._search)
        self.route = lru_cache(20_000)(self._route)

    def holds(self, spots: Floats | list[Spot] | tuple[Spot, ...]) -> NDArray[np.bool_]:
        with self._lock:
            return np.asarray(shapely.intersects_xy(self._roomy, np.reshape(spots, (-1, 2))))

    def _route(self, hub: Spot, other: Spot) -> tuple[float, Route]:
        """Its length, and its points from the hub on. The hub is the end that more routes share."""
        with self._lock:
            straight = hub == other or not self._blocked.intersects(
                shapely.LineString((hub, other))
            )
        if straight:
            return distance(hub, other), (hub, other)
        (far, came_from), (corners, away) = self._tree_from(hub), self._seen_from(other)
        totals = far[corners] + away
        corner, points = int(corners[totals.argmin()]), [other]
        while corner >= 0:
            points.append(self._spots[corner])
            corner = int(came_from[corner])
        return float(totals.min()), (hub, *points[::-1])

    def _clear(self, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=1))
        with self._lock:
            return np.asarray(~shapely.intersects(self._blocked, lines))

    def _brushes(self, corners: int | slice, arrows: Floats) -> NDArray[np.bool_]:
        sides = _cross(arrows, self._back[corners]) * _cross(arrows, self._onward[corners])
        return sides >= -_HAIR

    def _look(self, spot: Spot) -> tuple[NDArray[np.intp], Floats]:
        arrows = self._corners - spot
        near = np.flatnonzero(self._brushes(slice(None), arrows))
        near = near[self._clear(np.array([spot]), self._corners[near])]
        return near, lengths(arrows[near])

    @cached_property
    def _graph(self) -> list[list[tuple[int, float]]]:
        graph: list[list[tuple[int, float]]] = [[] for _ in self._spots]
        for one, spot in enumerate(self._corners):
            arrows = self._corners[:one] - spot
            near = np.flatnonzero(self._brushes(one, arrows) & self._brushes(slice(one), arrows))
            near = near[self._clear(spot[None], self._corners[near])]
            for other, length in zip(near.tolist(), lengths(arrows[near]).tolist(), strict=True):
                graph[one].append((other, length))
                graph[other].append((one, length))
        return graph

    def _search(self, hub: Spot) -> tuple[Floats, NDArray[np.int16]]:
        """Dijkstra's: how far each corner is, and the corner before it."""
        graph, (corners, away) = self._graph, self._seen_from(hub)
        far, came_from = [math.inf] * len(graph), [-1] * len(graph)
        queue = sorted(zip(away.tolist(), corners.tolist(), strict=True))
        for length, corner in queue:
            far[corner] = length
        while queue:
            length, corner = heapq.heappop(queue)
            if length == far[corner]:
                for other, step in graph[corner]:
                    if length + step < far[other]:
                        far[other], came_from[other] = length + step, corner
                        heapq.heappush(queue, (length + step, other))
        return np.array(far), np.array(came_from, np.int16)
