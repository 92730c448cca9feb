"""The area that one shape covers."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.racetrack.level import Ellipse, Road, Shape
from model.racetrack.spline import Floats, centre_line, lengths


def _unit_circle(sides: int) -> Floats:
    angles = np.arange(sides) * (2 * np.pi / sides)
    # Rounded, because sines differ between systems in their last digit.
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(9)


_DISC, _OVAL = _unit_circle(32), _unit_circle(96)


@lru_cache(maxsize=2048)
def outline(shape: Shape) -> BaseGeometry:
    """Always valid, and empty for a shape with no area. A crossed polygon keeps all its lobes."""
    if isinstance(shape, Road):
        return _band(shape)
    corners = np.array(shape.corners, float)
    if isinstance(shape, Ellipse):
        corners = corners.mean(axis=0) + _OVAL * np.abs(corners[1] - corners[0]) / 2
    polygon = shapely.Polygon(corners)
    return shapely.make_valid(polygon, method="structure", keep_collapsed=False)


def crosses_itself(shape: Shape) -> bool:
    if isinstance(shape, Road):
        return not shapely.LineString(centre_line(shape).points).is_simple
    return not isinstance(shape, Ellipse) and not shapely.LinearRing(shape.corners).is_simple


def _band(road: Road) -> BaseGeometry:
    """Long strips where the road is gentle, and discs where it turns tighter than it is wide.

    Discs all the way would give the same area, but too slowly for dragging.
    """
    line = centre_line(road)
    halves = line.widths[:, None] / 2
    sideways = line.headings[:, ::-1] * (1, -1) * halves
    left, right = line.points + sideways, line.points - sideways
    onward = np.diff(line.points, axis=0)
    gentle = (line.headings[:-1] * line.headings[1:]).sum(axis=1) > 0.9
    for side in (left, right):
        gentle &= (np.diff(side, axis=0) * onward).sum(axis=1) > 0.05 * lengths(onward) ** 2

    def rounded(first: int, last: int) -> BaseGeometry:
        discs = [line.points[at] + _DISC * halves[at] for at in (first, last)]
        ends = [left[first], right[first], left[last], right[last]]
        return shapely.LineString(np.vstack([*discs, *ends])).convex_hull

    def strips(first: int, last: int) -> list[BaseGeometry]:
        strip = shapely.Polygon(np.vstack([left[first : last + 1], right[first : last + 1][::-1]]))
        if strip.is_valid:
            return [strip]
        if last - first == 1:
            return [rounded(first, last)]
        middle = (first + last) // 2
        return strips(first, middle) + strips(middle, last)

    end = len(onward)
    pieces = [] if road.closed else [rounded(0, 0), rounded(end, end)]
    first = 0
    for tight in [*np.flatnonzero(~gentle).tolist(), end]:
        if first < tight:
            pieces += strips(first, tight)
        if tight < end:
            pieces.append(rounded(tight, tight + 1))
        first = tight + 1
    return shapely.union_all(pieces)
