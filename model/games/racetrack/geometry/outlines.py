"""The area that one shape covers."""

from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.shape_cache import ShapeCache
from model.games.racetrack.level import Ellipse, Road, Shape
from model.geometry.polygons import enclosed_area, unit_circle
from model.geometry.splines import vector_lengths

_DISC, _OVAL_SIDES = unit_circle(32), 96


@ShapeCache
def outline(shape: Shape) -> BaseGeometry:
    """Return the area that the shape covers: always valid, and empty if it has none."""
    if isinstance(shape, Road):
        return _road_outline(shape)
    return enclosed_area(shape.corners, _OVAL_SIDES if isinstance(shape, Ellipse) else 0)


def crosses_itself(shape: Shape) -> bool:
    """Return whether a road's centre line, or a polygon's border, crosses itself."""
    if isinstance(shape, Road):
        return not shapely.LineString(centre_line(shape).points).is_simple
    return not isinstance(shape, Ellipse) and not shapely.LinearRing(shape.corners).is_simple


def _road_outline(road: Road) -> BaseGeometry:
    """Return a road's area, made of strips, and of hulls where it turns tighter than it is wide.

    A disc at every sample would give the same area, but too slowly for dragging.
    """
    line = centre_line(road)
    halves = line.widths[:, None] / 2
    sideways = line.headings[:, ::-1] * (1, -1) * halves
    left, right = line.points + sideways, line.points - sideways
    onward = np.diff(line.points, axis=0)
    left_folds, right_folds = (
        (np.diff(side, axis=0) * onward).sum(axis=1) <= 0.05 * vector_lengths(onward) ** 2
        for side in (left, right)
    )
    kinked = (line.headings[:-1] * line.headings[1:]).sum(axis=1) < 0.9
    kinked |= vector_lengths(onward) == 0  # nodes on top of each other

    def hull(first: int, last: int, rounded: bool) -> BaseGeometry:
        discs = [line.points[at] + _DISC * halves[at] for at in range(first, last + 1) if rounded]
        corners = np.vstack([left[first : last + 1], right[first : last + 1], *discs])
        return shapely.LineString(corners).convex_hull

    def strips(first: int, last: int) -> list[BaseGeometry]:
        strip = shapely.Polygon(np.vstack([left[first : last + 1], right[first : last + 1][::-1]]))
        if strip.is_valid:
            return [strip]
        if last - first == 1:
            return [hull(first, last, rounded=True)]
        middle = (first + last) // 2
        return strips(first, middle) + strips(middle, last)

    end = len(onward)
    pieces = [] if road.closed else [hull(0, 0, rounded=True), hull(end, end, rounded=True)]
    # A bit mask for each piece; 0 is gentle. Each run of equal masks becomes one strip or hull.
    bend_kind = left_folds + 2 * right_folds + 4 * kinked
    for first, last in pairwise([0, *(np.flatnonzero(np.diff(bend_kind)) + 1).tolist(), end]):
        pieces += (
            [hull(first, last, bool(kinked[first]))] if bend_kind[first] else strips(first, last)
        )
    return shapely.union_all(pieces)
