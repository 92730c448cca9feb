"""Drawing helpers. Points are complex numbers here, so that a product turns or scales them."""

import cmath
import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.core.rng import Rng
from model.games.park.level import Area, Surface
from model.geometry.polygons import Position

T = TypeVar("T")
Points = NDArray[np.complex128]
FAR = 400.0  # metres that take a line out of any park


def snapped(point: complex, step: float = 0.5) -> Position:
    return round(point.real / step) * step, round(point.imag / step) * step


def heading(turns: float) -> complex:
    """Return the direction that is this share of a full turn from east."""
    return cmath.rect(1, math.tau * turns)


def unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)


def stretched(point: complex, by: complex) -> complex:
    """Return the point with its x and its y each multiplied by those of `by`."""
    return complex(point.real * by.real, point.imag * by.imag)


def between(rng: Rng, low: float, high: float) -> float:
    return low + rng.fraction() * (high - low)


def shuffled(rng: Rng, things: Iterable[T]) -> list[T]:
    return sorted(things, key=lambda _: rng.next_int())


def as_point(point: complex) -> shapely.Point:
    return shapely.Point(point.real, point.imag)


def as_line(points: Iterable[complex]) -> shapely.LineString:
    return shapely.LineString([(each.real, each.imag) for each in points])


def points_of(shape: BaseGeometry | NDArray[np.object_]) -> Points:
    x, y = shapely.get_coordinates(shape).T
    return np.asarray(x + 1j * y)


def centre_of(shape: BaseGeometry) -> complex:
    return complex(points_of(shape.centroid)[0])


def corners_of(area: Area) -> list[complex]:
    return [complex(*each) for each in area.corners]


def band(
    name: str,
    points: Sequence[complex],
    width: float,
    *,
    closed: bool = False,
    smooth: bool = True,
    surface: Surface = "paving",
) -> Area:
    corners = tuple(snapped(each, 1.0) for each in points)
    widths = (float(width),) * len(corners)
    return Area(surface, corners, name=name, smooth=smooth, widths=widths, closed=closed)


def patch(surface: Surface, name: str, points: Iterable[complex], smooth: bool = True) -> Area:
    return Area(surface, tuple(map(snapped, points)), name=name, smooth=smooth)


def oval(surface: Surface, name: str, centre: complex, radii: complex) -> Area:
    centre, radii = complex(*snapped(centre)), complex(*snapped(radii))
    return Area(surface, (snapped(centre - radii), snapped(centre + radii)), oval=True, name=name)


def box_corners(centre: complex, radii: complex) -> list[complex]:
    return [centre + stretched(radii, each) for each in (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)]


def stations(line: BaseGeometry, step: float) -> tuple[Points, Points]:
    """Return evenly spaced points along a line, and the direction to the right of it at each."""
    count = max(1, round(line.length / step))
    along = (np.arange(count) + 0.5) * line.length / count
    behind, here, ahead = (
        points_of(shapely.line_interpolate_point([line], at))
        for at in (np.maximum(along - 1, 0), along, along + 1)
    )
    return here, 1j * (ahead - behind) / np.maximum(abs(ahead - behind), 1e-9)


def clear_length(start: complex, way: complex, obstacles: BaseGeometry) -> float:
    """Return the share of a straight way that can be gone before it meets an obstacle."""
    hit = as_line([start, start + way]) & obstacles
    return 1.0 if hit.is_empty else hit.distance(as_point(start)) / abs(way)


def widest_gap(room: BaseGeometry) -> tuple[complex, float]:
    """Return the centre and the radius of the largest disc in a shape."""
    if room.is_empty:
        return 0j, 0.0
    centre, edge = points_of(shapely.maximum_inscribed_circle([room], 0.3)[0]).tolist()
    return centre, abs(edge - centre)


def is_plump(shape: BaseGeometry, least: float) -> bool:
    """Return whether a shape is in one piece, and has this share of the area of an equal rim."""
    parts = shapely.get_parts(shape)
    return len(parts) == 1 and 2 * math.tau * shape.area > least * shape.length**2
