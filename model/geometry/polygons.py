"""Positions, polygons and ovals: the geometry that tracks and parks share."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

import numpy as np
import shapely
from msgspec import Meta
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

MIN_COORDINATE, MAX_COORDINATE = -1000.0, 2000.0
Coordinate = Annotated[float, Meta(ge=MIN_COORDINATE, le=MAX_COORDINATE)]
Position = tuple[Coordinate, Coordinate]


def round_and_clamp(position: Position) -> Position:
    """Clamp a position to the limits, and round it to two decimals so that files stay readable."""
    x, y = (float(min(max(round(value, 2), MIN_COORDINATE), MAX_COORDINATE)) for value in position)
    return x, y


@cache
def unit_circle(sides: int) -> NDArray[np.float64]:
    """Return the corners of a regular polygon of radius 1 around the origin, as rows of x, y."""
    angles = np.arange(sides) * (2 * np.pi / sides)
    # Rounded, because sines differ between systems in their last digit.
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(9)


def enclosed_area(corners: Sequence[Position], oval_sides: int = 0) -> BaseGeometry:
    """Return the area inside a polygon or an oval: always valid, and empty if there is none.

    A polygon that crosses itself keeps all its lobes. With `oval_sides`, the corners are two
    opposite corners of an oval's box, and the oval is approximated by that many sides.
    """
    points = np.array(corners, float)
    if oval_sides:
        points = points.mean(axis=0) + unit_circle(oval_sides) * np.abs(points[1] - points[0]) / 2
    return shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)


def polygons_only(geometry: BaseGeometry) -> shapely.MultiPolygon:
    """Return a geometry without the lines and points that an overlay may leave in it."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if part.area > 0])


def largest_disc(area: BaseGeometry) -> tuple[Position, float]:
    """Return the centre and the radius of about the largest disc that fits in an area."""
    radius = shapely.maximum_inscribed_circle(polygons_only(area), 0.05)
    x, y = radius.coords[0]
    return (x, y), radius.length
