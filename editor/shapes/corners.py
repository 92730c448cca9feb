"""The handles of a polygon, or of an oval's box."""

from collections.abc import Sequence
from itertools import pairwise

import shapely

from model.figures import Spot

Corners = tuple[Spot, ...]


def handles(corners: Corners, oval: bool) -> Corners:
    if not oval:
        return corners
    (left, top), (right, bottom) = corners
    return (left, top), (right, top), (right, bottom), (left, bottom)


def with_handles(corners: Corners, oval: bool, spots: Sequence[Spot | None]) -> Corners:
    """None leaves a handle where it is."""
    if not oval:
        return tuple(spot or corner for spot, corner in zip(spots, corners, strict=True))
    first, second = corners
    # Each of the box's sides follows either of its two corners.
    x0, x1 = (spots[0] or spots[3] or first)[0], (spots[2] or spots[1] or second)[0]
    y0, y1 = (spots[0] or spots[1] or first)[1], (spots[2] or spots[3] or second)[1]
    return (x0, y0), (x1, y1)


def nearest_edge(corners: Corners, spot: Spot) -> tuple[float, int]:
    """How far it is, and the number that a new corner on it would have."""
    edges = shapely.linestrings(list(pairwise([*corners, corners[0]])))
    away = shapely.distance(edges, shapely.Point(spot))
    return float(away.min()), int(away.argmin()) + 1
