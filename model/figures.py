"""Polygons and ovals, as tracks and parks are both drawn with."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

import numpy as np
import shapely
from msgspec import Meta
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

LOWEST, HIGHEST = -1000.0, 2000.0
Coordinate = Annotated[float, Meta(ge=LOWEST, le=HIGHEST)]
Spot = tuple[Coordinate, Coordinate]


def tidy(spot: Spot) -> Spot:
    """Within the limits, and short enough to read in a file."""
    x, y = (float(min(max(round(value, 2), LOWEST), HIGHEST)) for value in spot)
    return x, y


@cache
def unit_circle(sides: int) -> NDArray[np.float64]:
    angles = np.arange(sides) * (2 * np.pi / sides)
    # Rounded, because sines differ between systems in their last digit.
    return np.column_stack([np.cos(angles), np.sin(angles)]).round(9)


def enclosed(corners: Sequence[Spot], oval_sides: int = 0) -> BaseGeometry:
    """Always valid, and empty if there is no area. A crossed polygon keeps all its lobes.

    An oval has two opposite corners of its box.
    """
    points = np.array(corners, float)
    if oval_sides:
        points = points.mean(axis=0) + unit_circle(oval_sides) * np.abs(points[1] - points[0]) / 2
    return shapely.make_valid(shapely.Polygon(points), method="structure", keep_collapsed=False)
