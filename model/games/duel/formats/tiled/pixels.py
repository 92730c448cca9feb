"""Where the cells of a hexagonal map lie in Tiled's pixels."""

import math
import re
from dataclasses import dataclass

import numpy as np

from model.files.tiled.schema import Map
from model.games.duel.hexes import Fields, Floats

_EXACT_SINCE = (1, 10, 1)  # older versions of Tiled round a tile's size down to even numbers first


@dataclass(frozen=True)
class PixelGrid:
    """The layout of a map's hexagons in pixels.

    The sizes are those of a pointy-top map. For a flat top, x and y change places.
    """

    flat: bool
    even: bool
    width: int  # of a hexagon, which is also the step from one to the next in a row
    side: int
    tip: int  # the height of the triangle above the sides, and of the one below

    @property
    def cell_size(self) -> tuple[int, int]:
        height = self.side + 2 * self.tip
        return (height, self.width) if self.flat else (self.width, height)

    def centres(self, cells: Fields) -> Floats:
        """Return the centres in pixels of cells, given as (column, row) along the last axis."""
        column, row = np.moveaxis(cells[..., ::-1] if self.flat else cells, -1, 0)
        x = (column + 0.5 + (row + self.even) % 2 / 2) * self.width
        y = row * (self.side + self.tip) + self.tip + self.side / 2
        return np.stack([y, x] if self.flat else [x, y], axis=-1)

    def axial_at(self, x: float, y: float) -> tuple[float, float]:
        """Return the axial coordinates of a pixel, not rounded to a field."""
        along, row = self._steps(x, y)
        q = along - (row + self.even) / 2
        return (row, q) if self.flat else (q, row)

    def cell_at(self, x: float, y: float) -> tuple[int, int]:
        """Return the cell whose hexagon contains a pixel. Tiled's hexagons need not be regular."""
        along, down = self._steps(x, y)
        found = []
        for row in (math.floor(down), math.floor(down) + 1):
            unshifted = along - (row + self.even) % 2 / 2
            column = math.floor(unshifted + 0.5)
            # Its height above or below the centre, were it moved along the hexagon's sloping edge.
            reach = abs(down - row) * (self.side + self.tip)
            found.append((reach + 2 * self.tip * abs(unshifted - column), column, row))
        _, column, row = min(found)
        return (row, column) if self.flat else (column, row)

    def _steps(self, x: float, y: float) -> tuple[float, float]:
        """How many hexagons and rows a pixel is from the centre of an unshifted first cell."""
        x, y = (y, x) if self.flat else (x, y)
        return x / self.width - 0.5, (y - self.tip - self.side / 2) / (self.side + self.tip)


def pixel_grid(tiled: Map) -> PixelGrid | None:
    """Return the map's layout in pixels, or None if it does not say how large its cells are."""
    flat, side = tiled.staggeraxis == "x", int(tiled.hexsidelength)
    width, height = int(tiled.tilewidth), int(tiled.tileheight)
    width, height = (height, width) if flat else (width, height)
    version = tuple(map(int, re.findall(r"\d{1,9}", str(tiled.tiledversion)[:40])))
    if version and version < _EXACT_SINCE:
        height -= height % 2
    tip = int((height - side) / 2)
    if width < 2 or height < 2 or side + tip < 1:
        return None
    return PixelGrid(flat, tiled.staggerindex == "even", width - width % 2, side, tip)
