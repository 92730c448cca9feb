"""A cache for shapes, of which a track has many small ones or a few large."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

from model.racetrack.level import Road, Shape, spots_of

S = TypeVar("S", bound=Shape)
T = TypeVar("T")


class ShapeCache(Generic[S, T]):
    """It keeps few large ones, since a drag makes another of those with each frame."""

    def __init__(self, work: Callable[[S], T]) -> None:
        self._caches = lru_cache(2048)(work), lru_cache(64)(work)

    def __call__(self, shape: S) -> T:
        spots = spots_of(shape)
        long = isinstance(shape, Road) and sum(map(math.dist, spots, spots[1:])) > 100
        large = long or len(spots) > 100
        return self._caches[large](shape)

    def cache_clear(self) -> None:
        for cache in self._caches:
            cache.cache_clear()
