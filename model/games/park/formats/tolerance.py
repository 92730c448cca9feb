"""Telling a real edit from the rounding that a file suffers in another program."""

import math
from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.files.tiled.writing import xml_safe
from model.geometry.polygons import Position, polygons_only

DECIMALS = 3  # of the positions that an import makes
_GRID = 1 / 4096  # overlays are rounded to this, which makes them robust
_LEAST_CHANGE = 0.002  # metres


class Tolerance:
    """Compares shapes and points, and disregards differences of up to `metres`."""

    def __init__(self, rounding: float = 0) -> None:
        """`rounding` is the step, in metres, to which the format rounds a coordinate."""
        self.metres = _LEAST_CHANGE + rounding

    def grown(self, shape: BaseGeometry, times: float = 1) -> BaseGeometry:
        return shape.buffer(times * self.metres, join_style="mitre")

    def beyond(self, shape: BaseGeometry, *others: BaseGeometry) -> BaseGeometry:
        """Return a shape less the others, without the hairlines that rounding leaves."""
        rest = less(shape, *others)
        return common(self.grown(self.grown(rest, -1), 1.5), rest)

    def overlap(self, one: BaseGeometry, other: BaseGeometry) -> bool:
        return one.intersects(other) and not self.grown(common(one, other), -1).is_empty

    def same_shape(self, one: BaseGeometry, other: BaseGeometry) -> bool:
        if one.is_empty or other.is_empty:
            return self.grown(one, -1).is_empty and self.grown(other, -1).is_empty
        if not np.allclose(one.bounds, other.bounds, rtol=0, atol=4 * self.metres):
            return False
        return self.grown(one, 2).covers(other) and self.grown(other, 2).covers(one)

    def snapped(self, found: Sequence[Position], stored: Sequence[Position]) -> list[Position]:
        """Return each point as the stored one that lies there, or else rounded."""
        if len(found) == len(stored) and np.allclose(found, stored, rtol=0, atol=self.metres):
            return list(stored)
        points = list(map(rounded, found))
        if found and stored:
            tree = shapely.STRtree(shapely.points(stored))
            pairs = tree.query_nearest(shapely.points(found), self.metres, all_matches=False)
            for index, nearest in pairs.T.tolist():
                points[index] = stored[nearest]
        return points

    def restored(
        self, found: Sequence[Position], stored: tuple[Position, ...]
    ) -> tuple[Position, ...]:
        """Return the snapped points. If only their order has changed, they get the stored one."""
        points = self.snapped(found, stored)
        return stored if sorted(points) == sorted(stored) else tuple(points)


def same_value(found: object, stored: object) -> bool:
    """Return whether a property is unchanged, but for what XML and other programs do to values."""
    if isinstance(found, str) and isinstance(stored, str):
        return plain_text(found) == plain_text(stored)
    if isinstance(found, float) and isinstance(stored, int | float) and abs(stored) < 1e300:
        is_close = math.isclose(found, stored, rel_tol=1e-14)  # Tiled saves 15 digits in JSON
        return is_close and not isinstance(stored, bool)
    return found == stored and isinstance(found, bool) == isinstance(stored, bool)


def plain_text(text: str) -> str:
    return xml_safe(text).replace("\r\n", "\n").replace("\r", "\n")


def rounded(position: Position) -> Position:
    return round(position[0], DECIMALS) + 0.0, round(position[1], DECIMALS) + 0.0


def union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    # Rounding each shape first would open cracks where a corner lies on another's side.
    return polygons_only(shapely.union_all([each for each in shapes if not each.is_empty]))


def less(shape: BaseGeometry, *others: BaseGeometry) -> BaseGeometry:
    for other in others:
        if not shape.is_empty and not other.is_empty:
            shape = polygons_only(shape.difference(other, grid_size=_GRID))
    return shape


def common(one: BaseGeometry, other: BaseGeometry) -> BaseGeometry:
    return polygons_only(one.intersection(other, grid_size=_GRID))
