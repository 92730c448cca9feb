"""The area that one shape covers."""

from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.figures import enclosed, unit_circle
from model.racetrack.caching import ShapeCache
from model.racetrack.level import Ellipse, Road, Shape
from model.racetrack.spline import centre_line, lengths

_DISC, _OVAL_SIDES = unit_circle(32), 96


@ShapeCache
def outline(shape: Shape) -> BaseGeometry:
    """Always valid, and empty for a shape with no area."""
    if isinstance(shape, Road):
        return _band(shape)
    return enclosed(shape.corners, _OVAL_SIDES * isinstance(shape, Ellipse))


def crosses_itself(shape: Shape) -> bool:
    if isinstance(shape, Road):
        return not shapely.LineString(centre_line(shape).points).is_simple
    return not isinstance(shape, Ellipse) and not shapely.LinearRing(shape.corners).is_simple


def _band(road: Road) -> BaseGeometry:
    """Long strips where the road is gentle, and hulls where it turns tighter than it is wide.

    A disc at every sample would give the same area, but too slowly for dragging.
    """
    line = centre_line(road)
    halves = line.widths[:, None] / 2
    sideways = line.headings[:, ::-1] * (1, -1) * halves
    left, right = line.points + sideways, line.points - sideways
    onward = np.diff(line.points, axis=0)
    left_folds, right_folds = (
        (np.diff(side, axis=0) * onward).sum(axis=1) <= 0.05 * lengths(onward) ** 2
        for side in (left, right)
    )
    kinked = (line.headings[:-1] * line.headings[1:]).sum(axis=1) < 0.9
    kinked |= lengths(onward) == 0  # nodes on top of each other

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
    manner = left_folds + 2 * right_folds + 4 * kinked
    for first, last in pairwise([0, *(np.flatnonzero(np.diff(manner)) + 1).tolist(), end]):
        pieces += [hull(first, last, bool(kinked[first]))] if manner[first] else strips(first, last)
    return shapely.union_all(pieces)
