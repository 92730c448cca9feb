"""The area that a smooth line with a width covers: a track's road, or a park's path."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.geometry.polygons import unit_circle
from model.geometry.splines import Spline, dot_products, vector_lengths

_DISC = unit_circle(32)


class Band:
    """A band cut into slices, each from one sample of its centre line to the next.

    Its area is made of strips, and of hulls where it turns tighter than it is wide. A disc at every
    sample would give the same area, but too slowly for dragging.
    """

    def __init__(self, line: Spline, closed: bool) -> None:
        self.line, self._closed = line, closed
        points, headings = self.line.points, self.line.headings
        self.radii = (self.line.widths / 2).repeat(2).reshape(-1, 2)  # twice, for x and for y
        sideways = np.empty_like(headings)
        sideways[:, 0], sideways[:, 1] = headings[:, 1], -headings[:, 0]
        sideways *= self.radii
        self._left, self._right = points + sideways, points - sideways
        onward = points[1:] - points[:-1]
        lengths = vector_lengths(onward)
        least = 0.05 * lengths**2
        left_folds, right_folds = (
            dot_products(side[1:] - side[:-1], onward) <= least
            for side in (self._left, self._right)
        )
        # A slice has no length where nodes lie on top of each other.
        self._kinked = (dot_products(headings[:-1], headings[1:]) < 0.9) | (lengths == 0)
        # A bit mask for each slice; 0 is gentle. Each run of equal masks is one strip or hull.
        self._bends: NDArray[np.int64] = left_folds + 2 * right_folds + 4 * self._kinked

    def area(self, wanted: NDArray[np.bool_] | None = None) -> BaseGeometry:
        """Return the area of all slices, or only of the `wanted` ones."""
        bends = self._bends if wanted is None else np.where(wanted, self._bends, -1)
        pieces = []
        if not self._closed:
            ends = ((0, bends[0]), (len(bends), bends[-1]))
            pieces += [self._hull(end, end, rounded=True) for end, bend in ends if bend >= 0]
        for first, last in _runs_of(bends):
            if bends[first] > 0:
                pieces.append(self._hull(first, last, bool(self._kinked[first])))
            elif bends[first] == 0:
                pieces += self._strips(first, last)
        if wanted is not None and len(pieces) == 1:
            return pieces[0]
        return shapely.union_all(pieces)

    def _hull(self, first: int, last: int, rounded: bool) -> BaseGeometry:
        samples = range(first, last + 1)
        discs = [self.line.points[at] + _DISC * self.radii[at] for at in samples if rounded]
        sides = self._left[first : last + 1], self._right[first : last + 1]
        return shapely.LineString(np.concatenate([*sides, *discs])).convex_hull

    def _strips(self, first: int, last: int) -> list[BaseGeometry]:
        sides = self._left[first : last + 1], self._right[first : last + 1][::-1]
        strip = shapely.Polygon(np.concatenate(sides))
        if strip.is_valid:
            return [strip]
        if last - first == 1:
            return [self._hull(first, last, rounded=True)]
        middle = (first + last) // 2
        return self._strips(first, middle) + self._strips(middle, last)


def _runs_of(values: NDArray[np.int64]) -> Iterator[tuple[int, int]]:
    """Yield the start and the stop of each run of equal values."""
    changes = (values[1:] != values[:-1]).nonzero()[0] + 1
    return pairwise([0, *changes.tolist(), len(values)])
