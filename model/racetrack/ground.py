"""The track's surface (R1): its shapes added and cut in order, within the sheet."""

import threading
from functools import lru_cache
from itertools import groupby

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.figures import Spot
from model.racetrack.level import Shape, Track
from model.racetrack.outlines import outline
from model.racetrack.spline import Floats

GRAIN = 1 / 256
"""Corners and gates lie on multiples of this, which makes their cross products exact in floats."""

_NOTHING = shapely.Polygon()
SLIVER = 0.05  # an area in squares: a piece or hole this small is an accident


class Ground:
    """The area that cars drive on: one or more polygons with holes. Safe to use from any thread.

    `parts` are the polygons, largest first, and `rings` their borders. `edges` has a row of x0, y0,
    x1, y1 for each straight piece of each ring.
    """

    def __init__(self, area: BaseGeometry) -> None:
        self.parts = _parts(area)
        self.area = self.parts[0] if len(self.parts) == 1 else shapely.MultiPolygon(self.parts)
        self.rings = _rings(self.parts)
        pairs = [np.hstack([ring[:-1], ring[1:]]) for ring in self.rings]
        self.edges: Floats = np.vstack([np.empty((0, 4)), *pairs])
        counts = np.array([len(pair) for pair in pairs], np.intp)
        self.ring_of_edge = np.repeat(np.arange(len(pairs)), counts)
        self.following = np.arange(1, len(self.edges) + 1)  # the next edge in each edge's ring
        self.following[counts.cumsum() - 1] -= counts
        # A prepared geometry builds its index on first use, which two threads must not share.
        self._prepared = shapely.from_wkb(self.area.wkb)
        shapely.prepare(self._prepared)
        self._lock = threading.Lock()

    def holds(self, position: Spot) -> bool:
        """Return whether the position is on the track. The border counts as track."""
        with self._lock:
            return bool(shapely.intersects_xy(self._prepared, *position))

    def holds_each(self, positions: Floats, border: bool = True) -> NDArray[np.bool_]:
        """Return whether each row of x, y is on the track. `border` says if the border counts."""
        test = shapely.intersects_xy if border else shapely.contains_xy
        with self._lock:
            return np.asarray(test(self._prepared, positions[:, 0], positions[:, 1]))

    def covers(self, start: Spot, end: Spot) -> bool:
        """Return whether the whole of a straight line is on the track."""
        if start == end:
            return self.holds(start)
        line = shapely.linestrings((start, end))
        with self._lock:
            return bool(shapely.covers(self._prepared, line))

    def covers_each(self, lines: Floats) -> NDArray[np.bool_]:
        """Return `covers_line` for each line of an array with the shape (lines, 2, 2)."""
        with self._lock:
            return np.asarray(shapely.covers(self._prepared, shapely.linestrings(lines)))

    def share_on_track(self, start: Spot, end: Spot) -> float:
        """Return how much of a line, from 0 to 1, comes before it first leaves the track."""
        line = shapely.LineString([start, end])
        outside = shapely.points(shapely.get_coordinates(line.difference(self.area)))
        return float(np.min(shapely.line_locate_point(line, outside, normalized=True), initial=1))


def drawing_of(level: Track) -> tuple[tuple[Shape, ...], int, int]:
    """Return all that the surface depends on: the shapes, and the sheet's width and height."""
    return level.shapes, level.width, level.height


def ground_of(level: Track) -> Ground:
    """Return the level's surface, from a cache."""
    return _ground(*drawing_of(level))


def borders_of(level: Track) -> list[Floats]:
    """Return the surface's rings without rounding to `PRECISION`: alike to the eye, far faster."""
    return _rings(_parts(_area(*drawing_of(level))))


@lru_cache(maxsize=32)
def _ground(shapes: tuple[Shape, ...], width: int, height: int) -> Ground:
    return Ground(shapely.set_precision(_area(shapes, width, height), GRAIN))


@lru_cache(maxsize=32)
def _area(shapes: tuple[Shape, ...], width: int, height: int) -> BaseGeometry:
    area: BaseGeometry = _NOTHING
    for cut, run in groupby(shapes, key=lambda shape: shape.cut):
        drawn = [outline(shape) for shape in run]
        together = drawn[0] if len(drawn) == 1 else shapely.union_all(drawn)
        if cut:
            area = area.difference(together)
        else:
            area = together if area.is_empty else area.union(together)
    left, top, right, bottom = area.bounds
    if min(left, top) < 0 or right > width or bottom > height:
        area = area.intersection(shapely.box(0, 0, width, height))
    return area


def _parts(area: BaseGeometry) -> list[shapely.Polygon]:
    """Return the area's polygons, largest first, without slivers."""
    parts = []
    for part in shapely.get_parts(shapely.get_parts(area)):
        if isinstance(part, shapely.Polygon) and part.area > SLIVER:
            holes = [ring for ring in part.interiors if shapely.Polygon(ring).area > SLIVER]
            parts.append(shapely.orient_polygons(shapely.Polygon(part.exterior, holes)))
    return sorted(parts, key=lambda part: -part.area)


def _rings(parts: list[shapely.Polygon]) -> list[Floats]:
    """Return the polygons' closed borders, each outer one followed by its holes.

    The track lies on the side of each edge where cross products are positive.
    """
    return [shapely.get_coordinates(ring) for part in parts for ring in shapely.get_rings(part)]
