"""Shortest routes over one piece of ground (P4).

A shortest route bends only at corners that jut into the ground, and only where it is tangent to
them. So the graph holds the lines between corners that are tangent at both ends, and a node needs
only the corners that it sees. Moving a node therefore changes nothing but that node's own list of
corners.
"""

import heapq
import math
import threading
from functools import cached_property, lru_cache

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
        self._lock = threading.Lock()  # a prepared geometry is not safe for two threads
        jutting = []
        for ring in shapely.get_rings(shapely.orient_polygons(ground)):
            points = shapely.get_coordinates(shapely.remove_repeated_points(ring))[:-1]
            back, onward = (np.roll(points, shift, axis=0) - points for shift in (1, -1))
            jutting.append(np.stack([points, back, onward])[:, _cross(back, onward) > 0])
        self._corners, self._to_previous, self._to_next = np.concatenate(jutting, axis=1)
        self._corner_positions: list[Position] = list(map(tuple, self._corners.tolist()))
        self._visible_corners = lru_cache(12_000)(self._find_visible_corners)
        self._path_tree = lru_cache(1200)(self._find_path_tree)
        self.shortest_route = lru_cache(20_000)(self._find_route)

    def contains(
        self, positions: Floats | list[Position] | tuple[Position, ...]
    ) -> NDArray[np.bool_]:
        """Return for each position whether it is on this ground."""
        with self._lock:
            return np.asarray(
                shapely.intersects_xy(self._padded_ground, np.reshape(positions, (-1, 2)))
            )

    def _find_route(self, hub: Position, other: Position) -> tuple[float, Route]:
        """Return the shortest route's length, and its points from `hub` to `other`.

        Pass as `hub` the end that more routes share, since its search is cached.
        """
        with self._lock:
            straight = hub == other or not self._blocked.intersects(
                shapely.LineString((hub, other))
            )
        if straight:
            return distance(hub, other), (hub, other)
        (distances, came_from), (corners, corner_distances) = (
            self._path_tree(hub),
            self._visible_corners(other),
        )
        totals = distances[corners] + corner_distances
        corner, points = int(corners[totals.argmin()]), [other]
        while corner >= 0:
            points.append(self._corner_positions[corner])
            corner = int(came_from[corner])
        return float(totals.min()), (hub, *points[::-1])

    def _are_clear(self, starts: Floats, ends: Floats) -> NDArray[np.bool_]:
        lines = shapely.linestrings(np.stack(np.broadcast_arrays(starts, ends), axis=1))
        with self._lock:
            return np.asarray(~shapely.intersects(self._blocked, lines))

    def _are_tangent(self, corners: int | slice, vectors: Floats) -> NDArray[np.bool_]:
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

    @cached_property
    def _graph(self) -> list[list[tuple[int, float]]]:
        """For each corner, its neighbours and their distances."""
        graph: list[list[tuple[int, float]]] = [[] for _ in self._corner_positions]
        for one, position in enumerate(self._corners):
            vectors = self._corners[:one] - position
            near = np.flatnonzero(
                self._are_tangent(one, vectors) & self._are_tangent(slice(one), vectors)
            )
            near = near[self._are_clear(position[None], self._corners[near])]
            for other, length in zip(near.tolist(), lengths(vectors[near]).tolist(), strict=True):
                graph[one].append((other, length))
                graph[other].append((one, length))
        return graph

    def _find_path_tree(self, hub: Position) -> tuple[Floats, NDArray[np.int16]]:
        """Return each corner's distance from `hub`, and the corner before it (Dijkstra)."""
        graph, (corners, corner_distances) = self._graph, self._visible_corners(hub)
        distances, came_from = [math.inf] * len(graph), [-1] * len(graph)
        queue = sorted(zip(corner_distances.tolist(), corners.tolist(), strict=True))
        for length, corner in queue:
            distances[corner] = length
        while queue:
            length, corner = heapq.heappop(queue)
            if length == distances[corner]:
                for other, step in graph[corner]:
                    if length + step < distances[other]:
                        distances[other], came_from[other] = length + step, corner
                        heapq.heappush(queue, (length + step, other))
        return np.array(distances), np.array(came_from, np.int16)
