"""Hex fields in axial coordinates (q, r), and where they lie on a page.

Rows and columns exist only as a way to name fields at the edges: for sizes and for Tiled's files.
"""

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from model.level import Value

Field = tuple[int, int]
Fields = NDArray[np.int64]  # any shape, with (q, r) along the last axis
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Top = Literal["pointy", "flat"]

DIRECTIONS: tuple[Field, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # clockwise
MARGIN = 2  # fields round a box, so that no look or step from inside it leaves the array
ROW = math.sqrt(3) / 2  # between rows, when neighbours are 1 apart

_AXES = {"pointy": np.array([[1, 0], [0.5, ROW]]), "flat": np.array([[ROW, 0.5], [0, 1]])}
_INVERSES = {top: np.linalg.inv(axes) for top, axes in _AXES.items()}


def distance(a: Field, b: Field) -> int:
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def lengths(fields: Fields) -> NDArray[np.int64]:
    """How many steps each is from (0, 0)."""
    q, r = fields[..., 0], fields[..., 1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def neighbours(field: Field) -> list[Field]:
    return [(field[0] + dq, field[1] + dr) for dq, dr in DIRECTIONS]


def as_field(pair: ArrayLike) -> Field:
    q, r = np.asarray(pair).tolist()
    return q, r


def block(q: range, r: range) -> Fields:
    """Every field with these coordinates, indexed by r and then by q."""
    fields = np.empty((len(r), len(q), 2), np.int64)
    fields[..., 0] = np.arange(q.start, q.stop)
    fields[..., 1] = np.arange(r.start, r.stop)[:, None]
    return fields


def hexagon(radius: int) -> Fields:
    span = range(-radius, radius + 1)
    fields = block(span, span)
    return fields[lengths(fields) <= radius]


def centres(fields: ArrayLike, top: Top) -> Floats:
    """On the page, with y down."""
    return np.asarray(np.asarray(fields, float) @ _AXES[top], float)


def axial(points: ArrayLike, top: Top) -> Floats:
    """The coordinates of points of the page, not rounded to fields."""
    return np.asarray(np.asarray(points, float) @ _INVERSES[top], float)


def rounded(places: Floats) -> Fields:
    """The fields that hold these axial places."""
    whole = np.rint(places)
    dq, dr = places[..., 0] - whole[..., 0], places[..., 1] - whole[..., 1]
    along_q = abs(dq) >= abs(dr)
    whole[..., 0] += along_q * np.rint(dq + dr / 2)
    whole[..., 1] += ~along_q * np.rint(dr + dq / 2)
    return whole.astype(np.int64)


def field_at(point: ArrayLike, top: Top) -> Field:
    return as_field(rounded(axial(point, top)))


def from_rows(cells: Fields, top: Top, even: bool = False) -> Fields:
    """From (column, row). Unless `even`, the odd rows are shifted; with a flat top, columns."""
    along, across = (0, 1) if top == "pointy" else (1, 0)
    fields = cells.copy()
    fields[..., along] -= (cells[..., across] + even) // 2
    return fields


def to_rows(fields: Fields, top: Top, even: bool = False) -> Fields:
    along, across = (0, 1) if top == "pointy" else (1, 0)
    cells = fields.copy()
    cells[..., along] += (fields[..., across] + even) // 2
    return cells


class Frame(Value, frozen=True):
    """A rectangle of columns and rows."""

    corner: Field  # its first field
    even: bool  # whether the row of that field is a shifted one
    columns: int
    rows: int

    def fields(self, top: Top) -> Fields:
        """Indexed by row and then by column."""
        cells = block(range(self.columns), range(self.rows))
        return from_rows(cells, top, self.even) + self.corner


def frame_round(fields: Fields, top: Top) -> Frame:
    """The smallest that holds them."""
    if not len(fields):
        return Frame((0, 0), False, 0, 0)
    first, frames = fields.min(axis=0), []
    for even in (False, True):
        cells = to_rows(fields - first, top, even)
        low, high = cells.min(axis=0), cells.max(axis=0)
        corner = from_rows(low, top, even) + first
        frames.append(Frame(as_field(corner), even, *as_field(high - low + 1)))
    return min(frames, key=lambda frame: frame.columns * frame.rows)


class Box(Value, frozen=True):
    """A range of q and of r. Arrays over a box have its margin too, and run by r and then by q."""

    q: int
    r: int
    width: int
    height: int

    @property
    def stride(self) -> int:
        return self.width + 2 * MARGIN

    @property
    def shape(self) -> tuple[int, int]:
        return self.height + 2 * MARGIN, self.stride

    @property
    def origin(self) -> Field:
        """The field at the start of its arrays."""
        return self.q - MARGIN, self.r - MARGIN

    @property
    def steps(self) -> tuple[int, ...]:
        """From an index to those of its neighbours."""
        stride = self.stride
        return 1, stride, stride - 1, -1, -stride, 1 - stride

    def holds(self, field: Field) -> bool:
        return 0 <= field[0] - self.q < self.width and 0 <= field[1] - self.r < self.height

    def index(self, field: Field) -> int:
        return (field[1] - self.r + MARGIN) * self.stride + field[0] - self.q + MARGIN

    def field(self, index: int) -> Field:
        r, q = divmod(index, self.stride)
        return q + self.q - MARGIN, r + self.r - MARGIN

    def where(self, mask: Mask) -> Fields:
        r, q = np.divmod(np.flatnonzero(mask), self.stride)
        return np.asarray(np.column_stack([q, r]) + self.origin)

    def inside(self) -> Mask:
        mask = np.zeros(self.shape, bool)
        mask[MARGIN:-MARGIN, MARGIN:-MARGIN] = True
        return mask

    def carried(self, values: NDArray[Any], other: "Box", fill: int) -> NDArray[Any]:
        """A copy of an array over this box, cut or filled up to lie over another."""
        if other == self:
            return values.copy()
        result, (height, width) = np.full(other.shape, fill, values.dtype), other.shape
        q, r = self.q - other.q, self.r - other.r
        part = values[max(0, -r) : max(0, height - r), max(0, -q) : max(0, width - q)]
        result[max(0, r) :, max(0, q) :][: part.shape[0], : part.shape[1]] = part
        return result

    def joined(self, other: "Box") -> "Box":
        if not (self.width and other.width):
            return self if self.width else other
        q, r = min(self.q, other.q), min(self.r, other.r)
        width = max(self.q + self.width, other.q + other.width) - q
        return Box(q, r, width, max(self.r + self.height, other.r + other.height) - r)

    def pick(self, values: NDArray[Any], fields: Fields) -> NDArray[Any]:
        """From an array over this box. A field beyond it gets the value of its first corner."""
        (height, width), (q, r) = self.shape, self.origin
        rows, columns = fields[..., 1] - r, fields[..., 0] - q
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        return np.asarray(values.ravel()[(rows * width + columns) * inside])

    def distances(self, field: Field) -> NDArray[np.int16]:
        (height, width), (q, r) = self.shape, self.origin
        dq = np.arange(q - field[0], q - field[0] + width, dtype=np.int16)
        dr = np.arange(r - field[1], r - field[1] + height, dtype=np.int16)[:, None]
        return np.asarray(np.maximum(np.maximum(abs(dq), abs(dr)), abs(dq + dr)))


def box_round(fields: Fields) -> Box:
    if not len(fields):
        return Box(0, 0, 0, 0)
    low, high = fields.min(axis=0), fields.max(axis=0)
    return Box(*as_field(low), *as_field(high - low + 1))


def spread(mask: Mask) -> Mask:
    """These fields of a box's array, and their neighbours."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    wide[1:] |= mask[:-1]
    wide[:-1] |= mask[1:]
    wide[1:, :-1] |= mask[:-1, 1:]
    wide[:-1, 1:] |= mask[1:, :-1]
    return wide
