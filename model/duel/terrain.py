"""The arrays and lines of sight that the rules need of a map, computed once and cached."""

from functools import lru_cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from model.duel.grid import LIGHT
from model.duel.hexes import Field, Mask
from model.duel.level import HexMap
from model.duel.sight import clear_from

HIDDEN = np.iinfo(np.int16).max
_REMEMBERED_BYTES = 8_000_000


class Terrain:
    """A map's obstacles, lights and lines of sight.

    Its arrays are flat, with one entry for each index of `box`.
    """

    def __init__(self, level: HexMap) -> None:
        grid = level.grid
        self.box = grid.box
        self.solid: Mask = ~grid.free.ravel()
        self.obstacles = grid.obstacles
        self.lights: Mask = grid.codes.ravel() == LIGHT
        self.options = replace(level, title="", author="", notes="", fields=())
        self.reach = lru_cache(_REMEMBERED_BYTES // (2 * self.solid.size))(self._reach)

    def _reach(self, field: Field) -> NDArray[np.int16]:
        """Return each field's distance from `field`, or HIDDEN where the line is not clear."""
        clear = clear_from(self.box, self.obstacles, field)
        return np.where(clear, self.box.distances(field).ravel(), np.int16(HIDDEN))

    def lit(self, field: Field, points: int) -> Mask:
        """Return the fields that a player on `field` with these points lights up (D5)."""
        return self.reach(field) <= self.options.range_at(points)

    def in_sight(self, field: Field) -> Mask:
        """Return the fields on which a glow or a light would be seen from `field` (D6, D7)."""
        return self.reach(field) <= (self.options.sight_limit or HIDDEN - 1)


@lru_cache(maxsize=2)
def terrain_of(level: HexMap) -> Terrain:
    """Return the level's terrain, from a cache if it was used recently."""
    return Terrain(level)
