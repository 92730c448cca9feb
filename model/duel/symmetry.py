"""The hex grid's twelve symmetries: finding them in a map, and painting with some of them."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from model.duel.grid import FIRST, GROUND, SECOND, Codes
from model.duel.hexes import Field, Fields, Floats, Top, as_field, block, centres
from model.duel.level import HexMap

Matrix = NDArray[np.int64]  # a field's image is `field @ matrix`
Kind = Literal["none", "left-right", "top-bottom", "half", "third", "sixth"]

SAME: Matrix = np.eye(2, dtype=np.int64)
_SIXTH: Matrix = np.array([[0, 1], [-1, 1]])
_MIRRORS: dict[tuple[Top, bool], Matrix] = {
    ("pointy", True): np.array([[-1, 0], [-1, 1]]),
    ("pointy", False): np.array([[1, 0], [1, -1]]),
    ("flat", True): np.array([[-1, 1], [0, 1]]),
    ("flat", False): np.array([[1, -1], [0, -1]]),
}
NAMES: dict[Kind, str] = {
    "none": "No symmetry",
    "left-right": "Mirror left and right",
    "top-bottom": "Mirror top and bottom",
    "half": "Turn of 180°",
    "third": "Turns of 120°",
    "sixth": "Turns of 60°",
}
_PARTS = 6  # a centre may be a field's middle, a corner or the middle of an edge


@cache
def turn(sixths: int) -> Matrix:
    """Return the matrix that rotates clockwise by this many sixths of a circle."""
    return np.linalg.matrix_power(_SIXTH, sixths % 6)


def mirror(top: Top, left_right: bool) -> Matrix:
    """Return the matrix that swaps left and right on the page, or else top and bottom."""
    return _MIRRORS[top, left_right]


ALL = [turn(n) @ flip for flip in (SAME, mirror("pointy", True)) for n in range(6)]


@dataclass(frozen=True)
class Symmetry:
    """A mirror or a set of rotations, with its centre."""

    kind: Kind
    top: Top
    sixths: Field = (0, 0)  # its centre, in sixths of a step

    @property
    def centre(self) -> Floats:
        """The centre in axial coordinates."""
        return np.asarray(np.array(self.sixths) / _PARTS, float)

    @property
    def matrices(self) -> list[Matrix]:
        """The symmetry's matrices: the identity, then the best for placing the second start."""
        if self.kind in ("left-right", "top-bottom"):
            return [SAME, mirror(self.top, self.kind == "left-right")]
        turns = {"none": (0,), "half": (0, 3), "third": (0, 2, 4), "sixth": (0, 3, 1, 2, 4, 5)}
        return [turn(sixths) for sixths in turns[self.kind]]

    def images(self, fields: Fields) -> list[Fields]:
        """Return the fields' images under each of `matrices`, so the fields themselves first."""
        centre = np.array(self.sixths)
        return [fields @ each + (centre - centre @ each) // _PARTS for each in self.matrices]

    def about(self, position: Floats) -> "Symmetry":
        """Return the symmetry centred as near to an axial position as it can be.

        Only some centres map fields onto fields.
        """
        span = range(-_PARTS, _PARTS + 1)
        near = block(span, span).reshape(-1, 2) + np.rint(position * _PARTS).astype(np.int64)
        for each in self.matrices:
            near = near[((near - near @ each) % _PARTS == 0).all(axis=1)]
        nearest = np.hypot(*centres(near / _PARTS - position, self.top).T).argmin()
        return Symmetry(self.kind, self.top, as_field(near[nearest]))


def middle_of(level: HexMap) -> Floats:
    """Return the mean of the map's fields, in axial coordinates."""
    fields = level.grid.fields()
    return fields.mean(axis=0) if len(fields) else np.zeros(2)


def keeps(symmetry: Symmetry, level: HexMap) -> bool:
    """Return whether the map has the symmetry. Starts count as ground."""
    grid, fields = level.grid, level.grid.fields()
    codes = _without_starts(grid.at(fields))
    # A few fields first, since most symmetries fail at once.
    return all(
        (_without_starts(grid.at(image)) == codes[::step]).all()
        for step in (97, 1)
        for image in symmetry.images(fields[::step])[1:]
    )


def symmetry_of(level: HexMap) -> Symmetry:
    """Return the richest symmetry that the map has, of those that can be painted with."""
    middle = middle_of(level)
    kinds: tuple[Kind, ...] = ("sixth", "half", "third", "left-right", "top-bottom", "none")
    candidates = (Symmetry(kind, level.top).about(middle) for kind in kinds)
    return next(each for each in candidates if keeps(each, level))


def is_even_handed(level: HexMap) -> bool:
    """Return whether some symmetry of the grid leaves the map as it is and swaps its starts."""
    grid = level.grid
    if None in grid.starts:
        return False
    first, second = np.array(grid.starts)
    fields = grid.fields()
    codes = _without_starts(grid.at(fields))
    return any(
        ((second - first) @ each == first - second).all()
        and (_without_starts(grid.at((fields - first) @ each + second)) == codes).all()
        for each in ALL
    )


def _without_starts(codes: Codes) -> Codes:
    return np.where((codes == FIRST) | (codes == SECOND), np.uint8(GROUND), codes)
