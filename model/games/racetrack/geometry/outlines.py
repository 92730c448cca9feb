"""The area that one shape covers."""

import shapely
from shapely.geometry.base import BaseGeometry

from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.shape_cache import ShapeCache
from model.games.racetrack.level import Ellipse, Road, Shape
from model.geometry.bands import Band
from model.geometry.polygons import enclosed_area

_OVAL_SIDES = 96


@ShapeCache
def outline(shape: Shape) -> BaseGeometry:
    """Return the area that the shape covers: always valid, and empty if it has none."""
    if isinstance(shape, Road):
        return Band(centre_line(shape), shape.closed).area()
    return enclosed_area(shape.corners, _OVAL_SIDES if isinstance(shape, Ellipse) else 0)


def crosses_itself(shape: Shape) -> bool:
    """Return whether a road's centre line, or a polygon's border, crosses itself."""
    if isinstance(shape, Road):
        return not shapely.LineString(centre_line(shape).points).is_simple
    return not isinstance(shape, Ellipse) and not shapely.LinearRing(shape.corners).is_simple
