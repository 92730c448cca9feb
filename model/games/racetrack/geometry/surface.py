"""The track's surface (R1): its shapes added and cut in order, within the sheet."""

import threading
from functools import cached_property, lru_cache
from itertools import groupby

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.level import RacetrackLevel, Shape, track_shapes
from model.geometry.polygons import Position
from model.geometry.splines import FloatArray

PRECISION = 1 / 256
"""Corners and gates lie on multiples of this, which makes their cross products exact in floats."""

_EMPTY = shapely.Polygon()
SLIVER_AREA = 0.05  # an area in squares: a piece or hole this small is an accident


class TrackSurface:
    """The area that cars drive on: one or more polygons with holes. Safe to use from any thread.

    `parts` are the polygons, largest first, and `rings` their borders. `edges` has a row of x0, y0,
    x1, y1 for each straight piece of each ring.
    """

    def __init__(self, area: BaseGeometry) -> None:
        self.parts = _polygons_of(area)
        self.area = self.parts[0] if len(self.parts) == 1 else shapely.MultiPolygon(self.parts)
        self.rings = _rings_of(self.parts)
        pairs = [np.hstack([ring[:-1], ring[1:]]) for ring in self.rings]
        self.edges: FloatArray = np.vstack([np.empty((0, 4)), *pairs])
        counts = np.array([len(pair) for pair in pairs], np.intp)
        self.ring_of_edge = np.repeat(np.arange(len(pairs)), counts)
        self.next_edge = np.arange(1, len(self.edges) + 1)  # the next edge in each edge's ring
        self.next_edge[counts.cumsum() - 1] -= counts
        # A prepared geometry builds its index on first use, which two threads must not share.
        self._prepared = shapely.from_wkb(self.area.wkb)
        shapely.prepare(self._prepared)
        self._lock = threading.Lock()

    def contains(self, position: Position) -> bool:
        """Return whether the position is on the track. The border counts as track."""
        with self._lock:
            return bool(shapely.intersects_xy(self._prepared, *position))

    def contains_each(self, positions: FloatArray, border: bool = True) -> NDArray[np.bool_]:
        """Return whether each row of x, y is on the track. `border` says if the border counts."""
        test = shapely.intersects_xy if border else shapely.contains_xy
        with self._lock:
            return np.asarray(test(self._prepared, positions[:, 0], positions[:, 1]))

    def distance_to_border(self, position: Position) -> float:
        """Return how far a position is from the nearest border, on either side of that."""
        point = shapely.Point(position)
        with self._lock:
            return float(self._border_tree.query_nearest(point, return_distance=True)[1][0])

    @cached_property
    def _border_tree(self) -> shapely.STRtree:
        return shapely.STRtree(np.asarray(shapely.linestrings(self.edges.reshape(-1, 2, 2))))

    def covers_line(self, start: Position, end: Position) -> bool:
        """Return whether the whole of a straight line is on the track."""
        if start == end:
            return self.contains(start)
        line = shapely.linestrings((start, end))
        with self._lock:
            return bool(shapely.covers(self._prepared, line))

    def covers_lines(self, lines: FloatArray) -> NDArray[np.bool_]:
        """Return `covers_line` for each line of an array with the shape (lines, 2, 2)."""
        with self._lock:
            return np.asarray(shapely.covers(self._prepared, shapely.linestrings(lines)))

    def fraction_on_track(self, start: Position, end: Position) -> float:
        """Return how much of a line, from 0 to 1, comes before it first leaves the track."""
        line = shapely.LineString([start, end])
        outside = shapely.points(shapely.get_coordinates(line.difference(self.area)))
        return float(np.min(shapely.line_locate_point(line, outside, normalized=True), initial=1))


def surface_key(level: RacetrackLevel) -> tuple[tuple[Shape, ...], int, int]:
    """Return all that the surface depends on: the track's shapes, and the sheet's size."""
    return track_shapes(level), level.width, level.height


def surface_of(level: RacetrackLevel) -> TrackSurface:
    """Return the level's surface, from a cache."""
    return _cached_surface(*surface_key(level))


def borders_of(level: RacetrackLevel) -> list[FloatArray]:
    """Return the surface's rings without rounding to `PRECISION`: alike to the eye, far faster."""
    return borders_of_area(_combine_shapes(*surface_key(level)))


@lru_cache(maxsize=32)
def _cached_surface(shapes: tuple[Shape, ...], width: int, height: int) -> TrackSurface:
    return TrackSurface(shapely.set_precision(_combine_shapes(shapes, width, height), PRECISION))


@lru_cache(maxsize=32)
def _combine_shapes(shapes: tuple[Shape, ...], width: int, height: int) -> BaseGeometry:
    return combine_areas([(outline(shape), shape.cut) for shape in shapes], width, height)


def combine_areas(areas: list[tuple[BaseGeometry, bool]], width: int, height: int) -> BaseGeometry:
    """Add the areas in order, or cut those that are paired with True, within a sheet's size."""
    area: BaseGeometry = _EMPTY
    for cut, run in groupby(areas, key=lambda pair: pair[1]):
        drawn = [each for each, _ in run]
        together = drawn[0] if len(drawn) == 1 else shapely.union_all(drawn)
        if cut:
            area = area.difference(together)
        else:
            area = together if area.is_empty else area.union(together)
    left, top, right, bottom = area.bounds
    if min(left, top) < 0 or right > width or bottom > height:
        area = area.intersection(shapely.box(0, 0, width, height))
    return area


def borders_of_area(area: BaseGeometry) -> list[FloatArray]:
    """Return the closed borders of an area, without slivers."""
    if isinstance(area, shapely.Polygon) and not shapely.get_num_interior_rings(area):
        # The usual case for a stretch of road, in a fifth of the time.
        is_sliver = area.area <= SLIVER_AREA
        return [] if is_sliver else [shapely.get_coordinates(shapely.orient_polygons(area))]
    return _rings_of(_polygons_of(area))


def _polygons_of(area: BaseGeometry) -> list[shapely.Polygon]:
    """Return the area's polygons, largest first, without slivers."""
    parts = []
    for part in shapely.get_parts(shapely.get_parts(area)):
        if isinstance(part, shapely.Polygon) and part.area > SLIVER_AREA:
            holes = [ring for ring in part.interiors if shapely.Polygon(ring).area > SLIVER_AREA]
            parts.append(shapely.orient_polygons(shapely.Polygon(part.exterior, holes)))
    return sorted(parts, key=lambda part: -part.area)


def _rings_of(parts: list[shapely.Polygon]) -> list[FloatArray]:
    """Return the polygons' closed borders, each outer one followed by its holes.

    The track lies on the side of each edge where cross products are positive.
    """
    return [shapely.get_coordinates(ring) for part in parts for ring in shapely.get_rings(part)]
