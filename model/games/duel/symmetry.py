"""The hex grid's twelve symmetries: finding them in a map, and painting with some of them."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from model.games.duel.grid import GROUND, START_1, START_2, Codes
from model.games.duel.hexes import Field, Fields, Floats, Top, as_field, centres, field_block
from model.games.duel.level import DuelLevel

Matrix = NDArray[np.int64]  # a field's image is `field @ matrix`
SymmetryKind = Literal["none", "left-right", "top-bottom", "half", "third", "sixth"]

IDENTITY: Matrix = np.eye(2, dtype=np.int64)
_ROTATE_60: Matrix = np.array([[0, 1], [-1, 1]])
_MIRRORS: dict[tuple[Top, bool], Matrix] = {
    ("pointy", True): np.array([[-1, 0], [-1, 1]]),
    ("pointy", False): np.array([[1, 0], [1, -1]]),
    ("flat", True): np.array([[-1, 1], [0, 1]]),
    ("flat", False): np.array([[1, -1], [0, -1]]),
}
SYMMETRY_NAMES: dict[SymmetryKind, str] = {
    "none": "No symmetry",
    "left-right": "Mirror left and right",
    "top-bottom": "Mirror top and bottom",
    "half": "Turn of 180°",
    "third": "Turns of 120°",
    "sixth": "Turns of 60°",
}
_SUBDIVISIONS = 6  # a centre may be a field's middle, a corner or the middle of an edge


@cache
def rotation(sixths: int) -> Matrix:
    """Return the matrix that rotates clockwise by this many sixths of a circle."""
    return np.linalg.matrix_power(_ROTATE_60, sixths % 6)


def reflection(top: Top, left_right: bool) -> Matrix:
    """Return the matrix that swaps left and right on the page, or else top and bottom."""
    return _MIRRORS[top, left_right]


ALL_MATRICES = [
    rotation(n) @ flip for flip in (IDENTITY, reflection("pointy", True)) for n in range(6)
]


@dataclass(frozen=True)
class Symmetry:
    """A mirror or a set of rotations, with its centre."""

    kind: SymmetryKind
    top: Top
    centre_sixths: Field = (0, 0)  # its centre, in sixths of a step

    @property
    def centre(self) -> Floats:
        """The centre in axial coordinates."""
        return np.asarray(np.array(self.centre_sixths) / _SUBDIVISIONS, float)

    @property
    def matrices(self) -> list[Matrix]:
        """The symmetry's matrices: the identity, then the best for placing the second start."""
        if self.kind in ("left-right", "top-bottom"):
            return [IDENTITY, reflection(self.top, self.kind == "left-right")]
        turns = {"none": (0,), "half": (0, 3), "third": (0, 2, 4), "sixth": (0, 3, 1, 2, 4, 5)}
        return [rotation(sixths) for sixths in turns[self.kind]]

    def images(self, fields: Fields) -> list[Fields]:
        """Return the fields' images under each of `matrices`, so the fields themselves first."""
        centre = np.array(self.centre_sixths)
        return [fields @ each + (centre - centre @ each) // _SUBDIVISIONS for each in self.matrices]

    def centred_near(self, position: Floats) -> "Symmetry":
        """Return the symmetry centred as near to an axial position as it can be.

        Only some centres map fields onto fields.
        """
        span = range(-_SUBDIVISIONS, _SUBDIVISIONS + 1)
        near = field_block(span, span).reshape(-1, 2) + np.rint(position * _SUBDIVISIONS).astype(
            np.int64
        )
        for each in self.matrices:
            near = near[((near - near @ each) % _SUBDIVISIONS == 0).all(axis=1)]
        nearest = np.hypot(*centres(near / _SUBDIVISIONS - position, self.top).T).argmin()
        return Symmetry(self.kind, self.top, as_field(near[nearest]))


def centroid_of(level: DuelLevel) -> Floats:
    """Return the mean of the map's fields, in axial coordinates."""
    fields = level.grid.fields()
    return fields.mean(axis=0) if len(fields) else np.zeros(2)


def has_symmetry(symmetry: Symmetry, level: DuelLevel) -> bool:
    """Return whether the map has the symmetry. Starts count as ground."""
    grid, fields = level.grid, level.grid.fields()
    codes = _without_starts(grid.codes_at(fields))
    # A few fields first, since most symmetries fail at once.
    return all(
        (_without_starts(grid.codes_at(image)) == codes[::step]).all()
        for step in (97, 1)
        for image in symmetry.images(fields[::step])[1:]
    )


def detect_symmetry(level: DuelLevel) -> Symmetry:
    """Return the richest symmetry that the map has, of those that can be painted with."""
    middle = centroid_of(level)
    kinds: tuple[SymmetryKind, ...] = ("sixth", "half", "third", "left-right", "top-bottom", "none")
    candidates = (Symmetry(kind, level.top).centred_near(middle) for kind in kinds)
    return next(each for each in candidates if has_symmetry(each, level))


def starts_are_symmetric(level: DuelLevel) -> bool:
    """Return whether some symmetry of the grid leaves the map as it is and swaps its starts."""
    grid = level.grid
    if None in grid.starts:
        return False
    first, second = np.array(grid.starts)
    fields = grid.fields()
    codes = _without_starts(grid.codes_at(fields))
    return any(
        ((second - first) @ each == first - second).all()
        and (_without_starts(grid.codes_at((fields - first) @ each + second)) == codes).all()
        for each in ALL_MATRICES
    )


def _without_starts(codes: Codes) -> Codes:
    return np.where((codes == START_1) | (codes == START_2), np.uint8(GROUND), codes)
