"""The arrays and lines of sight that the rules need of a map, computed once and cached."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from model.core.medals import without_medals
from model.games.duel.grid import LIGHT
from model.games.duel.hexes import Field, Mask
from model.games.duel.level import DuelLevel
from model.games.duel.sight import clear_from

HIDDEN = np.iinfo(np.int16).max
_CACHE_BYTES = 8_000_000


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
        self.options = replace(without_medals(level), title="", author="", notes="", fields=())
        self.sight_distances = lru_cache(_CACHE_BYTES // (2 * self.solid.size))(
            self._compute_sight_distances
        )

    def _compute_sight_distances(self, field: Field) -> NDArray[np.int16]:
        """Return each field's distance from `field`, or HIDDEN where the line is not clear."""
        clear = clear_from(self.box, self.obstacles, field)
        return np.where(clear, self.box.distances_from(field).ravel(), np.int16(HIDDEN))

    def lit_from(self, field: Field, points: int) -> Mask:
        """Return the fields that a player on `field` with these points lights up (D5)."""
        return self.sight_distances(field) <= self.options.range_at(points)

    def visible_from(self, field: Field) -> Mask:
        """Return the fields on which a glow or a light would be seen from `field` (D6, D7)."""
        return self.sight_distances(field) <= (self.options.sight_limit or HIDDEN - 1)


@lru_cache(maxsize=2)
def terrain_of(level: DuelLevel) -> Terrain:
    """Return the level's terrain, from a cache if it was used recently."""
    return Terrain(level)
