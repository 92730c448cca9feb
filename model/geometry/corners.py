"""The handles of a polygon, or of an oval's box."""

from collections.abc import Sequence
from itertools import pairwise

import shapely

from model.geometry.polygons import Position

Corners = tuple[Position, ...]


def handle_positions(corners: Corners, oval: bool) -> Corners:
    """Return a polygon's corners, or all four corners of an oval's box given two opposite ones."""
    if not oval:
        return corners
    (left, top), (right, bottom) = corners
    return (left, top), (right, top), (right, bottom), (left, bottom)


def with_handles(corners: Corners, oval: bool, positions: Sequence[Position | None]) -> Corners:
    """Return the corners after their handles move to new positions. None leaves a handle alone."""
    if not oval:
        return tuple(
            position or corner for position, corner in zip(positions, corners, strict=True)
        )
    first, second = corners
    # Each of the box's sides follows either of its two corners.
    x0, x1 = (positions[0] or positions[3] or first)[0], (positions[2] or positions[1] or second)[0]
    y0, y1 = (positions[0] or positions[1] or first)[1], (positions[2] or positions[3] or second)[1]
    return (x0, y0), (x1, y1)


def nearest_edge(corners: Corners, position: Position) -> tuple[float, int]:
    """Return the distance to a polygon's nearest edge, and the index for a new corner on it."""
    edges = shapely.linestrings(list(pairwise([*corners, corners[0]])))
    distances = shapely.distance(edges, shapely.Point(position))
    return float(distances.min()), int(distances.argmin()) + 1
