"""Projecting longitude and latitude onto a plane, in metres."""

import math
from collections.abc import Callable

import numpy as np

from model.core.errors import Refused
from model.geometry.splines import FloatArray

_RADIUS, _ECCENTRICITY = 6_378_137.0, 0.0818191908  # of WGS 84


def projection_for(degrees: FloatArray) -> Callable[[FloatArray], FloatArray]:
    """Return a function from (longitude, latitude) rows to metres, with y pointing down.

    It is true to scale in the middle of the given positions. It is Mercator's projection, so a
    circuit far from there keeps its shape too.
    """
    if (np.abs(degrees) > (360, 90)).any():
        raise Refused("it has a position beyond 90° of latitude or 360° of longitude")
    east, north = degrees[np.argsort(degrees[:, 1])[len(degrees) // 2]]
    sine = math.sin(math.radians(np.clip(north, -89.9, 89.9)))
    scale = _RADIUS * math.sqrt((1 - sine**2) / (1 - (_ECCENTRICITY * sine) ** 2))

    def project(points: FloatArray) -> FloatArray:
        across = np.radians(_degrees_east(points, east))
        sines = np.sin(np.radians(np.clip([north, *points[:, 1]], -89.9, 89.9)))
        up = np.arctanh(sines) - _ECCENTRICITY * np.arctanh(_ECCENTRICITY * sines)
        return np.asarray(np.column_stack([across, up[0] - up[1:]]) * scale)

    return project


def span_in_degrees(points: FloatArray) -> float:
    """Return the larger of the points' ranges in longitude and in latitude."""
    return float(max(np.ptp(_degrees_east(points, points[0, 0])), np.ptp(points[:, 1])))


def _degrees_east(points: FloatArray, origin: float) -> FloatArray:
    return (points[:, 0] - origin + 180) % 360 - 180  # across the date line too
