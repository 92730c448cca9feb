"""Checking the geometry of a file's features, and reading it as ground or as points."""

from collections.abc import Sequence

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.games.park.formats.features import MAX_POINTS, Feature
from model.games.park.formats.tolerance import union
from model.games.park.level import MAX_WIDTH, MIN_WIDTH, Area
from model.games.park.outlines import area_shape
from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE, Position, polygons_only

_OVERHANG = 1000  # metres beyond the limits that a wide path or a curve may reach
_MAX_CROSSINGS, _MAX_NEAR_SIDES = 30_000, 20_000_000
_MAX_LINE_POINTS, _MAX_FOOTPRINT_POINTS = 2000, 2000
_SIDES_AT_ONCE = 16  # so that sides which all lie on top of each other fit in memory
_LEAST_SPAN = 0.1  # a park of a kilometre spans a hundredth of a degree
_LINE_WIDTH, _FENCE_WIDTH = 2.0, 0.3  # metres, for a line that has no `width`


def check_geometry(features: Sequence[Feature]) -> None:
    """Refuse features that are out of bounds, in degrees, or too many or too tangled to unite."""
    shapes = np.array([each.geometry for each in features], object)
    points, owners = shapely.get_coordinates(shapes, return_index=True)
    if len(points) > MAX_POINTS:
        raise Refused(f"it has more than the limit of {MAX_POINTS:,} points")
    inside = (points >= MIN_COORDINATE - _OVERHANG) & (points <= MAX_COORDINATE + _OVERHANG)
    if not inside.all():
        raise _out_of_bounds(features[owners[inside.all(axis=1).argmin()]])
    if len(points) > 3 and np.ptp(points, axis=0).max() < _LEAST_SPAN:
        raise Refused("its coordinates look like degrees, and a park's are in metres")
    counts = shapely.get_num_coordinates(shapes)
    if counts[shapely.get_dimensions(shapes) == 1].sum() > _MAX_LINE_POINTS:
        raise Refused(f"its lines have more than the limit of {_MAX_LINE_POINTS:,} points")
    for feature, count in zip(features, counts, strict=True):
        if feature.role == "target" and count > _MAX_FOOTPRINT_POINTS:
            limit = f"{_MAX_FOOTPRINT_POINTS:,} points for a footprint"
            raise Refused(f"{feature.label} has more than the limit of {limit}")
    _check_crossings(shapes)


def _check_crossings(shapes: NDArray[np.object_]) -> None:
    """Refuse sides that cross so often that uniting them would take minutes."""
    parts = shapely.get_parts(shapes)
    lines = [*shapely.get_rings(parts), *parts[shapely.get_dimensions(parts) == 1]]
    points, owners = shapely.get_coordinates(lines, return_index=True)
    sides = np.stack([points[:-1], points[1:]], axis=1)[owners[:-1] == owners[1:]]
    tree, crossings, near = shapely.STRtree(shapely.linestrings(sides)), 0, 0
    for first in range(0, len(sides), _SIDES_AT_ONCE):
        these, those = tree.query(tree.geometries[first : first + _SIDES_AT_ONCE])
        is_later = those > these + first
        one, other = sides[these[is_later] + first], sides[those[is_later]]
        crossings += int((_straddles(one, other) & _straddles(other, one)).sum())
        near += len(one)
        if crossings > _MAX_CROSSINGS or near > _MAX_NEAR_SIDES:
            raise Refused(
                f"its shapes are too tangled: the limit is {_MAX_CROSSINGS:,} crossing sides"
            )


def _straddles(sides: NDArray[np.float64], lines: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Return for each side whether its two ends lie on different sides of its line."""
    along, ends = lines[:, 1:] - lines[:, :1], sides - lines[:, :1]
    turns = along[..., 0] * ends[..., 1] - along[..., 1] * ends[..., 0]
    return np.asarray(turns[:, 0] * turns[:, 1] < 0)


def ground_of(feature: Feature) -> BaseGeometry:
    """Return the valid area that a feature covers. A line is a band of its `width`."""
    shape = feature.geometry
    if (dimensions := shapely.get_dimensions(shape)) == 0:
        raise Refused(f"{feature.label} is a point, but the role {feature.role} needs an area")
    if dimensions == 1:
        usual = _FENCE_WIDTH if feature.properties.get("kind") == "fence" else _LINE_WIDTH
        width = feature.properties.get("width") or usual
        if not isinstance(width, int | float) or not MIN_WIDTH <= width <= MAX_WIDTH:
            raise Refused(
                f"the width of {feature.label} must be a number from {MIN_WIDTH:g} to "
                f"{MAX_WIDTH:g}, not {width!r:.40}"
            )
        lines = (shapely.get_coordinates(part).tolist() for part in shapely.get_parts(shape))
        return union(
            area_shape(Area("paving", tuple(map(tuple, line)), widths=(width,) * len(line)))
            for line in lines
            if line
        )
    if shape.is_valid:
        return shape
    return polygons_only(shapely.make_valid(shape, method="structure", keep_collapsed=False))


def places_of(feature: Feature) -> list[Position]:
    """Return the position of each point of a feature, or the centre of each of its shapes."""
    centres = shapely.centroid(shapely.get_parts(feature.geometry))
    points = shapely.get_coordinates(centres)
    if ((points.round(2) < MIN_COORDINATE) | (points.round(2) > MAX_COORDINATE)).any():
        raise _out_of_bounds(feature)
    return [(x, y) for x, y in points.clip(MIN_COORDINATE, MAX_COORDINATE).tolist()]


def _out_of_bounds(feature: Feature) -> Refused:
    limits = f"{MIN_COORDINATE:g} to {MAX_COORDINATE:g} metres"
    return Refused(f"{feature.label} lies beyond a park's limits, which are {limits}")
