"""The track itself (R1): the shapes added and cut in order, within the sheet."""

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
SLIVER = 0.05  # square squares: a piece or hole this small is an accident


class Ground:
    """A polygon with holes, or several, and the questions asked of it. Any thread may ask."""

    def __init__(self, area: BaseGeometry) -> None:
        self.parts = _parts(area)
        self.area = self.parts[0] if len(self.parts) == 1 else shapely.MultiPolygon(self.parts)
        self.rings = _rings(self.parts)
        pairs = [np.hstack([ring[:-1], ring[1:]]) for ring in self.rings]
        self.edges: Floats = np.vstack([np.empty((0, 4)), *pairs])
        counts = np.array([len(pair) for pair in pairs], np.intp)
        self.ring_of_edge = np.repeat(np.arange(len(pairs)), counts)
        self.following = np.arange(1, len(self.edges) + 1)  # each edge's next round its ring
        self.following[counts.cumsum() - 1] -= counts
        # A prepared geometry builds its index on first use, which two threads must not share.
        self._prepared = shapely.from_wkb(self.area.wkb)
        shapely.prepare(self._prepared)
        self._lock = threading.Lock()

    def holds(self, spot: Spot) -> bool:
        """The border counts as track."""
        with self._lock:
            return bool(shapely.intersects_xy(self._prepared, *spot))

    def holds_each(self, spots: Floats, border: bool = True) -> NDArray[np.bool_]:
        test = shapely.intersects_xy if border else shapely.contains_xy
        with self._lock:
            return np.asarray(test(self._prepared, spots[:, 0], spots[:, 1]))

    def covers(self, start: Spot, end: Spot) -> bool:
        if start == end:
            return self.holds(start)
        line = shapely.linestrings((start, end))
        with self._lock:
            return bool(shapely.covers(self._prepared, line))

    def covers_each(self, lines: Floats) -> NDArray[np.bool_]:
        with self._lock:
            return np.asarray(shapely.covers(self._prepared, shapely.linestrings(lines)))

    def share_on_track(self, start: Spot, end: Spot) -> float:
        """How much of a line, from 0 to 1, comes before it first leaves the track."""
        line = shapely.LineString([start, end])
        outside = shapely.points(shapely.get_coordinates(line.difference(self.area)))
        return float(np.min(shapely.line_locate_point(line, outside, normalized=True), initial=1))


def drawing_of(level: Track) -> tuple[tuple[Shape, ...], int, int]:
    """All that the ground depends on."""
    return level.shapes, level.width, level.height


def ground_of(level: Track) -> Ground:
    return _ground(*drawing_of(level))


def borders_of(level: Track) -> list[Floats]:
    """The rings before they are put on the grain: the same to the eye, and far quicker to get."""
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
    """Without slivers, and the largest first."""
    parts = []
    for part in shapely.get_parts(shapely.get_parts(area)):
        if isinstance(part, shapely.Polygon) and part.area > SLIVER:
            holes = [ring for ring in part.interiors if shapely.Polygon(ring).area > SLIVER]
            parts.append(shapely.orient_polygons(shapely.Polygon(part.exterior, holes)))
    return sorted(parts, key=lambda part: -part.area)


def _rings(parts: list[shapely.Polygon]) -> list[Floats]:
    """Closed, with the track on the side of positive cross products. Holes follow their part."""
    return [shapely.get_coordinates(ring) for part in parts for ring in shapely.get_rings(part)]
