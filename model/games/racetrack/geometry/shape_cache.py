"""A cache for functions of one shape. A track has many small shapes or a few large ones."""

import math
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Generic, TypeVar

from model.games.racetrack.level import Road, Shape

S = TypeVar("S", bound=Shape)
T = TypeVar("T")


class ShapeCache(Generic[S, T]):
    """A decorator that caches a function's results for many small shapes and a few large ones.

    Large shapes get the smaller cache because dragging one makes a new shape in every frame.
    """

    def __init__(self, function: Callable[[S], T]) -> None:
        self._caches = lru_cache(2048)(function), lru_cache(64)(function)

    def __call__(self, shape: S) -> T:
        return self._caches[_is_large(shape)](shape)

    def cache_clear(self) -> None:
        for cache in self._caches:
            cache.cache_clear()


def _is_large(shape: Shape) -> bool:
    """Return whether a shape has over 100 control points, or is a road over 100 squares long."""
    if not isinstance(shape, Road):
        return len(shape.corners) > 100
    steps = (math.hypot(b.x - a.x, b.y - a.y) for a, b in pairwise(shape.nodes))
    return len(shape.nodes) > 100 or any(length > 100 for length in accumulate(steps))
