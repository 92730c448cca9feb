"""Shortest routes over one piece of ground (P4).

A shortest route bends only at corners that jut into the ground, and only where it is tangent to
them. So the graph holds the lines between corners that are tangent at both ends, and a node needs
only the corners that it sees. Moving a node therefore changes nothing but that node's own list of
corners. The graph is built a corner at a time, as searches come to need it.
"""

import heapq
import math
import threading
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from model.geometry.polygons import Position

Floats = NDArray[np.float64]
Route = tuple[Position, ...]
_EPSILON = 1e-6  # someone on a border may be this far off it by rounding


def distance(a: Position, b: Position) -> float:
    """Return the distance. `math.dist` is avoided: its last digit differs between Pythons."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    return math.sqrt(dx * dx + dy * dy)


def lengths(vectors: Floats) -> Floats:
    return np.sqrt(vectors[..., 0] ** 2 + vectors[..., 1] ** 2)


def _cross(a: Floats, b: Floats) -> Floats:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


class Pathfinder:
    """Finds and caches shortest routes within one polygon of ground. It is thread-safe."""

    def __init__(self, ground: shapely.Polygon) -> None:
        self.ground = ground
        self._padded_ground = ground.buffer(_EPSILON, join_style="mitre")
        # Testing a line against what is not ground is much quicker than `ground.covers(line)`.
        self._blocked = ground.envelope.buffer(1, join_style="mitre") - self._padded_ground
        shapely.prepare([self._padded_ground, self._blocked])
        # A prepared geometry is not safe for two threads. With a lock for each, the window never
        # waits for a search.
        self._contains_lock, self._search_lock = threading.Lock(), threading.Lock()
        jutting = []
        for ring in shapely.get_rings(shapely.orient_polygons(ground)):
            points = shapely.get_coordinates(shapely.remove_repeated_points(ring))[:-1]
            back, onward = (np.roll(points, shift, axis=0) - points for shift in (1, -1))
            jutting.append(np.stack([points, back, onward])[:, _cross(back, onward) > 0])
        self._corners, self._to_previous, self._to_next = np.concatenate(jutting, axis=1)
        self._corner_positions: list[Position] = list(map(tuple, self._corners.tolist()))
        self._visible_corners = lru_cache(12_000)(self._find_visible_corners)
        self._links: list[list[tuple[int, float]]] = [[] for _ in self._corner_positions]
        self._is_linked = np.zeros(len(self._corners), bool)
        self._search_from = lru_cache(1200)(self._start_search)
        self.shortest_route = lru_cache(20_000)(self._find_route)

    def contains(self, positions: Floats | Sequence[Position]) -> NDArray[np.bool_]:
        """Return for each position whether it is on this ground."""
        with self._contains_lock:
            return np.asarray(
                shapely.intersects_xy(self._padded_ground, np.reshape(positions, (-1, 2)))
            )

    def is_clear(self, points: Route | Floats) -> bool:
        """Return whether the line through the points, the first on this ground, stays on it."""
        with self._search_lock:
            return not shapely.intersects(self._blocked, shapely.linestrings(points))

    def _find_route(self, hub: Position, other: Position) -> tuple[float, Route]:
        """Return the shortest route's length, and its points from `hub` to `other`.

        Pass as `hub` the end that more routes share, since its search is cached.
        """
        if hub == other or self.is_clear((hub, other)):
            return distance(hub, other), (hub, other)
        with self._search_lock:
            search, (corners, last_legs) = self._search_from(hub), self._visible_corners(other)
            distances = np.frombuffer(search.distances)
            limit, shortest_leg = distance(hub, other), last_legs.min()
            while True:
                search.reach(limit - shortest_leg + _EPSILON, self._neighbours)
                totals = distances[corners] + last_legs
                if totals.min() <= limit or not search.queue:
                    break
                limit = min(totals.min(), 1.3 * limit + 1)
            corner, points = int(corners[totals.argmin()]), [other]
            while corner >= 0:
                points.append(self._corner_positions[corner])
                corner = search.came_from[corner]
        return float(totals.min()), (hub, *points[::-1])

    def _are_clear(self, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=1))
        return np.asarray(~shapely.intersects(self._blocked, lines))

    def _are_tangent(
        self, corners: int | slice | NDArray[np.intp], vectors: Floats
    ) -> NDArray[np.bool_]:
        """Return whether each line through a corner has both the corner's edges on one side."""
        sides = _cross(vectors, self._to_previous[corners]) * _cross(
            vectors, self._to_next[corners]
        )
        return sides >= -_EPSILON

    def _find_visible_corners(self, position: Position) -> tuple[NDArray[np.intp], Floats]:
        """Return the corners at which a route from here can first bend, and their distances."""
        vectors = self._corners - position
        near = np.flatnonzero(self._are_tangent(slice(None), vectors))
        near = near[self._are_clear(np.array([position]), self._corners[near])]
        return near, lengths(vectors[near])

    def _neighbours(self, one: int) -> list[tuple[int, float]]:
        """Return the corners that a route can go on to from a corner, and their distances."""
        if not self._is_linked[one]:
            self._is_linked[one] = True
            vectors = self._corners - self._corners[one]
            # A corner that was linked before has told this one whether they see each other.
            near = np.flatnonzero(self._are_tangent(one, vectors) & ~self._is_linked)
            near = near[self._are_tangent(near, vectors[near])]
            near = near[self._are_clear(self._corners[one, None], self._corners[near])]
            for other, length in zip(near.tolist(), lengths(vectors[near]).tolist(), strict=True):
                self._links[one].append((other, length))
                self._links[other].append((one, length))
        return self._links[one]

    def _start_search(self, hub: Position) -> "_Search":
        return _Search(len(self._corners), *self._visible_corners(hub))


class _Search:
    """Dijkstra's search from one hub, which goes only as far as the routes asked for so far."""

    def __init__(self, count: int, corners: NDArray[np.intp], distances: Floats) -> None:
        self.distances = array("d", [math.inf]) * count  # of each corner from the hub
        self.came_from = array("i", [-1]) * count
        self.queue = sorted(zip(distances.tolist(), corners.tolist(), strict=True))
        for length, corner in self.queue:
            self.distances[corner] = length

    def reach(self, limit: float, neighbours: Callable[[int], list[tuple[int, float]]]) -> None:
        """Go on until every corner within `limit` of the hub has its true distance."""
        distances, came_from, queue = self.distances, self.came_from, self.queue
        while queue and queue[0][0] <= limit:
            length, corner = heapq.heappop(queue)
            if length == distances[corner]:
                for other, step in neighbours(corner):
                    if length + step < distances[other]:
                        distances[other], came_from[other] = length + step, corner
                        heapq.heappush(queue, (length + step, other))
