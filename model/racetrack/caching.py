"""A cache for shapes, of which a track has many small ones or a few large."""

from collections.abc import Callable
from functools import lru_cache
from typing import Generic, TypeVar

from model.racetrack.level import Road, Shape, spots_of

S, T = TypeVar("S", bound=Shape), TypeVar("T")


class ShapeCache(Generic[S, T]):
    """It keeps few large ones, since a drag makes another of those with each frame."""

    def __init__(self, work: Callable[[S], T]) -> None:
        self._caches = lru_cache(2048)(work), lru_cache(64)(work)

    def __call__(self, shape: S) -> T:
        large = len(shape.nodes) > 8 if isinstance(shape, Road) else len(spots_of(shape)) > 200
        return self._caches[large](shape)

    def cache_clear(self) -> None:
        for cache in self._caches:
            cache.cache_clear()
