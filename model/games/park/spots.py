"""Placing viewing spots round a footprint, on the path's side (P17)."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.games.park.ground import resolve_areas, solid_shapes, without
from model.games.park.level import SIDE_DIRECTIONS, WALKABLE_SURFACES, Area, ParkLevel, Target
from model.games.park.outlines import area_shape, footprint_shape
from model.games.park.pathfinding import Floats, lengths
from model.games.park.targets import SPOT_GAP, with_spots
from model.geometry.polygons import Position, polygons_only

PATH_REACH = 15.0  # metres from a footprint within which paving attracts its spots
_STEP = 0.25  # metres between the places that are tried
_ELBOW_ROOM = 0.3  # metres from any obstacle
_APART = 1.9  # metres from any other node
_MOST_KERB_POINTS = 60
_DETOUR = 30.0  # metres that count against a place whose straight way to the paving is barred


class SpotFinder:
    """Finds places for the spots of one level's targets. It looks only at the ground near each."""

    def __init__(self, level: ParkLevel) -> None:
        self._level = level
        self._areas = shapely.STRtree(list(map(area_shape, level.areas)))
        self._solids = shapely.STRtree(solid_shapes(level))
        self._nodes = np.reshape(level.node_positions, (-1, 2))

    def places(self, number: int, count: int, kept: Sequence[Position] = ()) -> list[Position]:
        """Return up to `count` places round a target, the best first, clear of its `kept` spots."""
        target = self._level.targets[number]
        points, costs = self._candidates(number)
        near = self._nodes[lengths(self._nodes - target.attraction_centre) < self._radius(points)]
        others = [(x, y) for x, y in near.tolist() if (x, y) not in target.spots]
        found: list[Position] = []
        for taken in (*others, *kept):
            costs[lengths(points - taken) < _APART] = np.inf
        while len(found) < count and np.isfinite(costs).any():
            x, y = points[costs.argmin()].tolist()
            found.append((x, y))
            costs[lengths(points - (x, y)) < _APART] = np.inf
        return found

    def with_spots_placed(self, number: int) -> Target:
        """Return a target with its spots placed anew, or as it is if there is no room for them."""
        target = self._level.targets[number]
        places = self.places(number, len(target.spots))
        return with_spots(target, places) if len(places) == len(target.spots) else target

    @staticmethod
    def _radius(points: Floats) -> float:
        return float(np.ptp(points, axis=0).sum()) + 2 * _APART if len(points) else 0.0

    def _candidates(self, number: int) -> tuple[Floats, Floats]:
        """Return the places round a footprint where someone can stand, and the cost of each."""
        target = self._level.targets[number]
        footprint = footprint_shape(target)
        if footprint.is_empty:
            return np.zeros((0, 2)), np.zeros(0)
        window = footprint.envelope.buffer(PATH_REACH, join_style="mitre")
        areas = [self._level.areas[n] for n in sorted(self._areas.query(window))]
        solids = list(self._solids.geometries[self._solids.query(window)])

        def clipped(area: Area) -> BaseGeometry:
            return polygons_only(area_shape(area) & window)

        ground, paving = (
            without(resolve_areas(areas, surfaces, clipped), solids)
            for surfaces in (WALKABLE_SURFACES, ("paving",))
        )
        ring = footprint.buffer(SPOT_GAP, quad_segs=3).boundary
        ring = ring.segmentize(max(_STEP, ring.length / 600))
        points = shapely.get_coordinates(ring).round(2)
        points = points[shapely.contains_xy(ground.buffer(-_ELBOW_ROOM, quad_segs=2), points)]
        places, centre = np.asarray(shapely.points(points)), np.array(target.attraction_centre)
        if paving.is_empty:
            front = centre - np.multiply(SIDE_DIRECTIONS[target.side], 100)
            return points, lengths(points - front)
        roomy = ground.buffer(0.01, quad_segs=1)
        shapely.prepare(roomy)
        gaps = _open_lengths(shapely.shortest_line(places, paving), roomy)
        if (gaps >= _DETOUR).all():
            # The nearest paving is barred from everywhere, as by a moat. Other paving may be open.
            kerb = np.asarray(shapely.points(shapely.get_coordinates(paving.segmentize(2))))
            kerb = kerb[:: -(-len(kerb) // _MOST_KERB_POINTS)]
            points, places = points[::4], places[::4]
            gaps = _open_lengths(shapely.shortest_line(places[:, None], kerb), roomy).min(axis=1)
        # Of the places that are about as near to the paving, the middle of a side is best.
        return points, np.maximum(gaps, 0.3) + 0.3 * lengths(points - centre)


def _open_lengths(ways: NDArray[np.object_], ground: BaseGeometry) -> Floats:
    """Return the length of each straight way, with a `_DETOUR` added if it leaves the ground."""
    sizes = shapely.length(ways)
    return np.asarray(sizes + _DETOUR * (~shapely.covers(ground, ways) & (sizes > 0)))
