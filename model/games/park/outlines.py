"""The ground that one area, one footprint or one piece of scenery covers."""

from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter

import numpy as np
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from model.games.park.level import OVAL_SIDES, Area, Scenery, Target
from model.geometry.bands import Band
from model.geometry.corners import Corners
from model.geometry.polygons import Position, enclosed_area
from model.geometry.splines import FloatArray, Spline, distances_along, spline_through

# The rules follow a curve to within this many metres. Each corner saved makes routing quicker.
_CURVE_TOLERANCE = 0.06
_DRAWN_OVAL_SIDES = 96
# The width and the depth of the ground that scenery takes, in metres. A tree takes less than its
# crown.
_SCENERY_BASES = {
    "tree": (1.6, 1.6),
    "blossom": (1.6, 1.6),
    "palm": (0.8, 0.8),
    "pine": (1.8, 1.8),
    "bush": (1.4, 1.4),
    "rock": (1.6, 1.6),
    "bench": (2.2, 0.8),
    "lamp": (0.4, 0.4),
    "parasol": (2.2, 2.2),
}


def area_spline(area: Area) -> Spline:
    """Return the curve through a smooth area's corners."""
    return _spline(area.corners, area.widths, area.closed or not area.widths)


def _spline(corners: Corners, widths: tuple[float, ...], closed: bool) -> Spline:
    return spline_through(np.column_stack([corners, widths or [0.0] * len(corners)]), closed)


def area_line(area: Area) -> FloatArray:
    """Return the points of the line through an area's corners: a band's middle, or a border."""
    if area.smooth:
        return area_spline(area).points
    is_loop = area.closed or not area.widths
    return np.array([*area.corners, area.corners[0]] if is_loop else area.corners, float)


@lru_cache(maxsize=1024)
def drawn_shape(area: Area) -> BaseGeometry:
    """Return what an area covers, with curves that are fine enough to be drawn."""
    if area.oval:
        return enclosed_area(area.corners, _DRAWN_OVAL_SIDES)
    if not area.widths:
        return _outlined(area.corners, area.smooth)
    if area.smooth:
        return Band(area_spline(area), area.closed).area()
    return _straight_band(area)


@lru_cache(maxsize=1024)
def area_shape(area: Area) -> BaseGeometry:
    """Return what an area covers by the rules."""
    if area.oval:
        return enclosed_area(area.corners, OVAL_SIDES)
    return drawn_shape(area).simplify(_CURVE_TOLERANCE) if area.smooth else drawn_shape(area)


def _straight_band(area: Area) -> BaseGeometry:
    """Return straight strips from corner to corner. Each overlaps the next by half its width."""
    line = area_line(area)
    radii = np.resize(area.widths, len(line))[:, None] / 2
    steps = line[1:] - line[:-1]
    sizes = np.sqrt((steps**2).sum(axis=1))[:, None]
    along = np.where(sizes > 0, steps / np.maximum(sizes, 1e-9), (1.0, 0.0))
    across = along[:, ::-1] * (1, -1)
    first, second = line[:-1] - along * radii[:-1], line[1:] + along * radii[1:]
    near, far = across * radii[:-1], across * radii[1:]
    strips = np.stack([first + near, second + far, second - far, first - near], axis=1)
    return shapely.union_all(shapely.polygons(strips))


@lru_cache(maxsize=4096)
def _outlined(corners: Corners, smooth: bool) -> BaseGeometry:
    points = _spline(corners, (), True).points[:-1].tolist() if smooth else corners
    return enclosed_area(points)


def drawn_footprint(target: Target) -> BaseGeometry:
    return _outlined(target.corners, target.smooth and bool(target.footprint))


def footprint_shape(target: Target) -> BaseGeometry:
    """Return what a target's attraction covers by the rules (P16)."""
    return _footprint_shape(target.corners, target.smooth and bool(target.footprint))


@lru_cache(maxsize=4096)
def _footprint_shape(corners: Corners, smooth: bool) -> BaseGeometry:
    shape = _outlined(corners, smooth)
    return shape.simplify(2 * _CURVE_TOLERANCE) if smooth else shape


@lru_cache(maxsize=2048)
def scenery_shape(scenery: Scenery) -> BaseGeometry:
    """Return the ground that a piece of scenery takes, if attractions are solid."""
    x, y = (side * scenery.size / 200 for side in _SCENERY_BASES[scenery.kind])
    turned = affinity.rotate(shapely.box(-x, -y, x, y), scenery.angle, (0, 0))
    # Rounded, because sines differ between systems in their last digit.
    return shapely.Polygon((shapely.get_coordinates(turned) + scenery.at).round(3))


def nearest_attraction(targets: Sequence[Target], position: Position) -> tuple[float, int] | None:
    """Return the distance to the nearest footprint and its index. Of several, it is the last."""
    # A footprint that encloses nothing is found by its line, so that it can still be deleted.
    shapes = [footprint_shape(each) or shapely.LineString(each.corners) for each in targets]
    gaps = shapely.distance(shapes, shapely.Point(position)).tolist()
    return min(
        zip(gaps[::-1], range(len(gaps))[::-1], strict=True), key=itemgetter(0), default=None
    )


def nearest_span(area: Area, position: Position) -> tuple[float, int]:
    """Return the distance to the line through an area's corners, and a new corner's index."""
    points, here = area_line(area), shapely.Point(position)
    line = shapely.LineString(points)
    params = area_spline(area).params if area.smooth else np.arange(len(points))
    span = int(np.interp(line.project(here) if line.length else 0, distances_along(points), params))
    return line.distance(here), min(span, int(params[-1]) - 1) + 1
