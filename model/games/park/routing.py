"""The way that a visitor takes between two places: the shortest (P4), or over paving (P15)."""

import heapq
import math
import threading
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.games.park.lanes import Lanes, lanes_along
from model.games.park.pathfinding import Floats, Pathfinder, Route, lengths
from model.games.park.walkways import walkways_of
from model.geometry.polygons import Position, polygons_only

_MAX_ACCESS_TRIES = 150
Walk = tuple[float, Route]  # a route's length, and its points


class Surroundings(NamedTuple):
    """What a router needs to know of the whole park, beyond its own piece of the ground."""

    paving: BaseGeometry
    paths: BaseGeometry  # the paving and the ways round what blocks it, if visitors keep to paths
    # If attractions are solid, a box round all that is ground wherever they are moved in a run.
    bounds: tuple[float, float, float, float] | None


class _Access(NamedTuple):
    """The walk from a place to the nearest walkway."""

    length: float
    route: Route
    walkway: int


class Router:
    """Finds visitors' routes on one connected piece of ground. It is thread-safe.

    A *walkway* is a connected piece of the paving, less the margin along its edges.
    """

    def __init__(
        self, pathfinder: Pathfinder, surroundings: Surroundings, keeps_to_paths: bool
    ) -> None:
        self.pathfinder, self.ground = pathfinder, pathfinder.ground
        self.bounds: tuple[float, float, float, float] = surroundings.bounds or self.ground.bounds
        self.keeps_to_paths, self.contains = keeps_to_paths, pathfinder.contains
        self.surroundings, self._lock = surroundings, threading.Lock()
        self._gaps: dict[int, list[float]] = {}  # from a walkway to each, in a straight line
        self._access = lru_cache(12_000)(self._find_access)
        self._crossings = lru_cache(1000)(self._find_crossings)
        self._lanes = lru_cache(1000)(self._find_lanes)
        self.in_lane = lru_cache(4000)(self._find_lane)
        # Pass first the end that more routes share, since its search is cached.
        self.shortest_route = (
            lru_cache(20_000)(self._find_paved_route)
            if keeps_to_paths
            else pathfinder.shortest_route
        )

    def __eq__(self, other: object) -> bool:
        """A replayed run equals the original, even if its router had to be made again."""
        return isinstance(other, Router) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self.bounds)

    @cached_property
    def _identity(self) -> tuple[bytes, bytes, bool]:
        return self.ground.wkb, self.surroundings.paving.wkb, self.keeps_to_paths

    @cached_property
    def paving(self) -> BaseGeometry:
        """The paving on this piece of ground."""
        return polygons_only(self.surroundings.paving & self.ground)

    def on_paving(self, points: Floats) -> NDArray[np.bool_]:
        """Return for each row of x and y whether it is on paving."""
        return self._are_in(self._padded_paving, points)

    def on_walkway(self, points: Floats) -> NDArray[np.bool_]:
        return self._are_in(self._padded_walkways, points)

    def _are_in(self, area: BaseGeometry, points: Floats) -> NDArray[np.bool_]:
        with self._lock:  # a prepared geometry is not safe for two threads
            shapely.prepare(area)
            return np.asarray(shapely.intersects_xy(area, points[..., 0], points[..., 1]))

    @cached_property
    def _padded_paving(self) -> BaseGeometry:
        return self.paving.buffer(0.002, join_style="mitre")

    @cached_property
    def _padded_walkways(self) -> BaseGeometry:
        return self._walkway_area.buffer(1e-4, join_style="mitre")

    @cached_property
    def _walkway_area(self) -> shapely.MultiPolygon:
        return walkways_of(polygons_only(self.surroundings.paths & self.ground))

    @cached_property
    def _walkways(self) -> list[Pathfinder]:
        return list(map(Pathfinder, shapely.get_parts(self._walkway_area.normalize())))

    @cached_property
    def _walkway_shapes(self) -> NDArray[np.object_]:
        return np.array([each.ground for each in self._walkways], object)

    @cached_property
    def _kerb_points(self) -> tuple[Floats, NDArray[np.intp]]:
        """Points at most a metre apart round the walkways, and the walkway of each."""
        kerbs = shapely.segmentize(self._walkway_shapes, 1.0)
        return shapely.get_coordinates(kerbs, return_index=True)

    def _find_access(self, position: Position) -> _Access:
        here = shapely.Point(position)
        gaps = shapely.distance(self._walkway_shapes, here)
        nearest = int(gaps.argmin())
        if gaps[nearest] == 0:
            return _Access(0.0, (position,), nearest)
        x, y = shapely.shortest_line(self._walkway_shapes[nearest], here).coords[0]
        best = _Access(*self.pathfinder.shortest_route(position, (x, y)), nearest)
        if len(best.route) > 2:  # something is in the way, so other paving may be nearer on foot
            points, walkways = self._kerb_points
            straight = lengths(points - position)
            for index in straight.argsort(kind="stable")[:_MAX_ACCESS_TRIES].tolist():
                if straight[index] >= best.length:
                    break
                x, y = points[index].tolist()
                walk = self.pathfinder.shortest_route(position, (x, y))
                best = min(best, _Access(*walk, int(walkways[index])))
        return best

    def _find_crossings(self, first: int, last: int) -> tuple[tuple[Walk, int], ...]:
        """Return the walks that join two walkways over the least lawn, and where each leads.

        A gap is measured on foot only when its straight length makes it the best so far.
        """
        shapes, done = self._walkway_shapes, set[int]()
        # An entry: the lawn crossed, a walkway, the one before or -1 once that gap is measured,
        # and the crossings so far.
        queue: list[tuple[float, int, int, tuple[tuple[Walk, int], ...]]] = [(0.0, first, -1, ())]
        while True:
            lawn, walkway, before, crossings = heapq.heappop(queue)
            if walkway in done:
                continue
            if before >= 0:
                line = shapely.shortest_line(shapes[before], shapes[walkway])
                (x0, y0), (x1, y1) = line.coords
                walk = self.pathfinder.shortest_route((x0, y0), (x1, y1))
                lawn += walk[0] - line.length
                heapq.heappush(queue, (lawn, walkway, -1, (*crossings, (walk, walkway))))
            elif walkway == last:
                return crossings
            else:
                done.add(walkway)
                for other, gap in enumerate(self._gaps_from(walkway)):
                    if other not in done:
                        heapq.heappush(queue, (lawn + gap, other, walkway, crossings))

    def _gaps_from(self, walkway: int) -> list[float]:
        if walkway not in self._gaps:
            shapes = self._walkway_shapes
            self._gaps[walkway] = shapely.distance(shapes[walkway], shapes).tolist()
        return self._gaps[walkway]

    def _find_paved_route(self, hub: Position, other: Position) -> Walk:
        if hub == other or not self._walkways:
            return self.pathfinder.shortest_route(hub, other)
        start, end = self._access(hub), self._access(other)
        crossings = self._crossings(start.walkway, end.walkway)
        length = start.length + end.length + sum(walk[0] for walk, _ in crossings)
        # Nobody goes to a path and back if the direct way crosses less lawn than that.
        if math.dist(hub, other) <= length + 1e-6:
            direct = self.pathfinder.shortest_route(hub, other)
            if direct[0] <= length:
                return direct
        points, walkway = list(start.route), start.walkway
        for (_, over_lawn), following in (*crossings, ((0, end.route[::-1]), -1)):
            paved, on_walkway = self._walkways[walkway].shortest_route(points[-1], over_lawn[0])
            points += (*on_walkway[1:], *over_lawn[1:])
            length, walkway = length + paved, following
        return length, tuple(points)

    def _find_lanes(self, route: Route) -> Lanes | None:
        return lanes_along(np.array(route), self.on_walkway)

    def _find_lane(self, walk: Walk, lane: float) -> Walk:
        """Return a walk moved sideways on the paving. `lane` is from 0, its left, to 1."""
        lanes = self._lanes(walk[1])
        if lanes is None or not self.pathfinder.is_clear(points := lanes.at(lane)):
            return walk
        length = lengths(points[1:] - points[:-1]).cumsum()[-1]
        return float(length), (walk[1][0], *map(tuple, points[1:-1].tolist()), walk[1][-1])
