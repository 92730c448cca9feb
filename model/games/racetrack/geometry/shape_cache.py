"""A cache for functions of one shape. A track has many small shapes or a few large ones."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

from model.games.racetrack.level import Road, Shape, control_points_of

S = TypeVar("S", bound=Shape)
T = TypeVar("T")


class ShapeCache(Generic[S, T]):
    """A decorator that caches a function's results for many small shapes and a few large ones.

    Large shapes get the smaller cache because dragging one makes a new shape in every frame.
    """

    def __init__(self, function: Callable[[S], T]) -> None:
        self._caches = lru_cache(2048)(function), lru_cache(64)(function)

    def __call__(self, shape: S) -> T:
        positions = control_points_of(shape)
        long = isinstance(shape, Road) and sum(map(math.dist, positions, positions[1:])) > 100
        large = long or len(positions) > 100
        return self._caches[large](shape)

    def cache_clear(self) -> None:
        for cache in self._caches:
            cache.cache_clear()
