"""The arrays and lines of sight that the rules need of a map, computed once and cached."""

from collections.abc import Sequence
from functools import lru_cache, partial

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from model.core.medals import without_medals
from model.games.duel.grid import LIGHT
from model.games.duel.hexes import Field, Mask
from model.games.duel.level import DuelLevel
from model.games.duel.sight import clear_from
from model.games.duel.state import FLOOR, GLOWS, ROCK, SEEN, PlayerState

_CACHE_BYTES = 4_000_000  # for each of three caches


class Terrain:
    """A map's obstacles, lights and lines of sight.

    Its arrays are flat, with one entry for each index of `box`.
    """

    def __init__(self, level: DuelLevel) -> None:
        grid = level.grid
        self.box = grid.box
        self.solid: Mask = ~grid.free.ravel()
        self.obstacles = grid.obstacles
        self.lights: Mask = grid.codes.ravel() == LIGHT
        self.options = replace(
            without_medals(level), title="", author="", notes="", fields=(), locked=()
        )
        self.ground = np.where(self.solid, np.uint8(ROCK), np.uint8(FLOOR))  # as a chart's flags
        cached = lru_cache(max(8, _CACHE_BYTES // self.solid.size))
        self._clear_from = cached(partial(clear_from, self.box, self.obstacles))
        self._within, self._glow = cached(self._find_within), cached(self._find_glow)
        self._glows = lru_cache(1)(self._join_glows)  # the rules and both views ask each round

    def visible_from(self, field: Field) -> Mask:
        """Return the fields on which a glow or a light would be seen from `field` (D6, D7)."""
        limit = self.options.sight_limit
        return self._within(field, limit) if limit else self._clear_from(field)

    def glows_of(self, players: Sequence[PlayerState]) -> NDArray[np.uint8]:
        """Return the flags of each field that a player lights up (D5), for whoever sees it."""
        (one, two), range_at = players, self.options.range_at
        return self._glows(one.at, range_at(one.points), two.at, range_at(two.points))

    def _find_within(self, field: Field, steps: int) -> Mask:
        return self._clear_from(field) & (self.box.distances_from(field).ravel() <= steps)

    def _join_glows(self, one: Field, first: int, two: Field, second: int) -> NDArray[np.uint8]:
        return self._glow(0, one, first) | self._glow(1, two, second)

    def _find_glow(self, seat: int, field: Field, steps: int) -> NDArray[np.uint8]:
        return self._within(field, steps) * np.uint8(GLOWS[seat] | SEEN)


@lru_cache(maxsize=2)
def terrain_of(level: DuelLevel) -> Terrain:
    """Return the level's terrain, from a cache if it was used recently."""
    return Terrain(level)
