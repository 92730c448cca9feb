"""Hex fields in axial coordinates (q, r), and where they lie on a page.

Offset coordinates (column, row) are used only for sizes and for Tiled's files.
"""

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from model.core.level import Value

Field = tuple[int, int]
Fields = NDArray[np.int64]  # any shape, with (q, r) along the last axis
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Top = Literal["pointy", "flat"]

DIRECTIONS: tuple[Field, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))  # clockwise
MARGIN = 2  # fields round a box, so that no line or step from inside it leaves the array
ROW_HEIGHT = math.sqrt(3) / 2  # the distance between rows, when neighbours are 1 apart

_AXES = {
    "pointy": np.array([[1, 0], [0.5, ROW_HEIGHT]]),
    "flat": np.array([[ROW_HEIGHT, 0.5], [0, 1]]),
}
_INVERSES = {top: np.linalg.inv(axes) for top, axes in _AXES.items()}


def distance(a: Field, b: Field) -> int:
    """Return the number of steps between two fields, ignoring obstacles."""
    dq, dr = a[0] - b[0], a[1] - b[1]
    return max(abs(dq), abs(dr), abs(dq + dr))


def lengths(fields: Fields) -> NDArray[np.int64]:
    """Return each field's distance in steps from (0, 0)."""
    q, r = fields[..., 0], fields[..., 1]
    return (abs(q) + abs(r) + abs(q + r)) // 2


def neighbours(field: Field) -> list[Field]:
    return [(field[0] + dq, field[1] + dr) for dq, dr in DIRECTIONS]


def as_field(pair: ArrayLike) -> Field:
    """Convert an array of two numbers to a tuple of plain Python numbers."""
    q, r = np.asarray(pair).tolist()
    return q, r


def field_block(q: range, r: range) -> Fields:
    """Return every field with these coordinates, indexed by r and then by q."""
    fields = np.empty((len(r), len(q), 2), np.int64)
    fields[..., 0] = np.arange(q.start, q.stop)
    fields[..., 1] = np.arange(r.start, r.stop)[:, None]
    return fields


def hexagon(radius: int) -> Fields:
    """Return the fields within `radius` steps of (0, 0)."""
    span = range(-radius, radius + 1)
    fields = field_block(span, span)
    return fields[lengths(fields) <= radius]


def centres(fields: ArrayLike, top: Top) -> Floats:
    """Return the fields' centres as (x, y) on the page, with y down and neighbours 1 apart."""
    return np.asarray(np.asarray(fields, float) @ _AXES[top], float)


def to_axial(points: ArrayLike, top: Top) -> Floats:
    """Return the axial coordinates of points on the page, not rounded to fields."""
    return np.asarray(np.asarray(points, float) @ _INVERSES[top], float)


def round_to_fields(positions: Floats) -> Fields:
    """Return the fields that contain these fractional axial positions."""
    whole = np.rint(positions)
    dq, dr = positions[..., 0] - whole[..., 0], positions[..., 1] - whole[..., 1]
    along_q = abs(dq) >= abs(dr)
    whole[..., 0] += along_q * np.rint(dq + dr / 2)
    whole[..., 1] += ~along_q * np.rint(dr + dq / 2)
    return whole.astype(np.int64)


def field_at(point: ArrayLike, top: Top) -> Field:
    """Return the field that contains a point on the page."""
    return as_field(round_to_fields(to_axial(point, top)))


def offset_to_axial(cells: Fields, top: Top, even: bool = False) -> Fields:
    """Convert cells given as (column, row) to fields.

    The odd rows are the shifted ones, or the even rows if `even`. With a flat top, columns are
    shifted instead of rows.
    """
    along, across = (0, 1) if top == "pointy" else (1, 0)
    fields = cells.copy()
    fields[..., along] -= (cells[..., across] + even) // 2
    return fields


def axial_to_offset(fields: Fields, top: Top, even: bool = False) -> Fields:
    """Convert fields to cells as (column, row): the inverse of `offset_to_axial`."""
    along, across = (0, 1) if top == "pointy" else (1, 0)
    cells = fields.copy()
    cells[..., along] += (fields[..., across] + even) // 2
    return cells


class OffsetRect(Value, frozen=True):
    """A rectangle of columns and rows."""

    corner: Field  # its first field
    even: bool  # whether the row of that field is a shifted one
    columns: int
    rows: int

    def fields(self, top: Top) -> Fields:
        """Return the rectangle's fields, indexed by row and then by column."""
        cells = field_block(range(self.columns), range(self.rows))
        return offset_to_axial(cells, top, self.even) + self.corner


def bounding_offset_rect(fields: Fields, top: Top) -> OffsetRect:
    """Return the smallest rectangle of columns and rows that contains the fields."""
    if not len(fields):
        return OffsetRect((0, 0), False, 0, 0)
    first, candidates = fields.min(axis=0), []
    for even in (False, True):
        cells = axial_to_offset(fields - first, top, even)
        low, high = cells.min(axis=0), cells.max(axis=0)
        corner = offset_to_axial(low, top, even) + first
        candidates.append(OffsetRect(as_field(corner), even, *as_field(high - low + 1)))
    return min(candidates, key=lambda rect: rect.columns * rect.rows)


class AxialBox(Value, frozen=True):
    """A range of q and a range of r, which is a parallelogram on the page.

    An array over a box also covers `MARGIN` fields on every side, and is indexed by r and then by
    q. An "index" is a field's position in the flattened array.
    """

    q: int
    r: int
    width: int
    height: int

    @property
    def stride(self) -> int:
        """The length of a row in the box's arrays, margin included."""
        return self.width + 2 * MARGIN

    @property
    def shape(self) -> tuple[int, int]:
        """The shape of the box's arrays, margin included."""
        return self.height + 2 * MARGIN, self.stride

    @property
    def origin(self) -> Field:
        """The field at index 0, in the corner of the margin."""
        return self.q - MARGIN, self.r - MARGIN

    @property
    def neighbour_offsets(self) -> tuple[int, ...]:
        """What to add to an index to get each neighbour's, in the order of `DIRECTIONS`."""
        stride = self.stride
        return 1, stride, stride - 1, -1, -stride, 1 - stride

    def contains(self, field: Field) -> bool:
        """Return whether the field is in the box. The margin does not count."""
        return 0 <= field[0] - self.q < self.width and 0 <= field[1] - self.r < self.height

    def index(self, field: Field) -> int:
        """Return a field's position in the flattened array."""
        return (field[1] - self.r + MARGIN) * (self.width + 2 * MARGIN) + field[0] - self.q + MARGIN

    def field(self, index: int) -> Field:
        """Return the field at a position in the flattened array."""
        r, q = divmod(index, self.stride)
        return q + self.q - MARGIN, r + self.r - MARGIN

    def fields_where(self, mask: Mask) -> Fields:
        """Return the fields at which a mask over this box is true."""
        r, q = np.divmod(np.flatnonzero(mask), self.stride)
        return np.asarray(np.column_stack([q, r]) + self.origin)

    def inside_mask(self) -> Mask:
        """Return a mask that is true in the box and false in its margin."""
        mask = np.zeros(self.shape, bool)
        mask[MARGIN:-MARGIN, MARGIN:-MARGIN] = True
        return mask

    def copy_onto(self, values: NDArray[Any], other: "AxialBox", fill: int) -> NDArray[Any]:
        """Return a copy of an array over this box, cropped or padded to lie over `other`."""
        if other == self:
            return values.copy()
        result, (height, width) = np.full(other.shape, fill, values.dtype), other.shape
        q, r = self.q - other.q, self.r - other.r
        part = values[max(0, -r) : max(0, height - r), max(0, -q) : max(0, width - q)]
        result[max(0, r) :, max(0, q) :][: part.shape[0], : part.shape[1]] = part
        return result

    def united(self, other: "AxialBox") -> "AxialBox":
        """Return the smallest box that contains both boxes."""
        if not (self.width and other.width):
            return self if self.width else other
        q, r = min(self.q, other.q), min(self.r, other.r)
        width = max(self.q + self.width, other.q + other.width) - q
        return AxialBox(q, r, width, max(self.r + self.height, other.r + other.height) - r)

    def values_at(self, values: NDArray[Any], fields: Fields) -> NDArray[Any]:
        """Look up fields in an array over this box. A field beyond it gets the value at index 0."""
        (height, width), (q, r) = self.shape, self.origin
        rows, columns = fields[..., 1] - r, fields[..., 0] - q
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        return np.asarray(values.ravel()[(rows * width + columns) * inside])

    def distances_from(self, field: Field) -> NDArray[np.int16]:
        """Return an array over this box of the distances in steps from `field`."""
        (height, width), (q, r) = self.shape, self.origin
        dq = np.arange(q - field[0], q - field[0] + width, dtype=np.int16)
        dr = np.arange(r - field[1], r - field[1] + height, dtype=np.int16)[:, None]
        return np.asarray(np.maximum(np.maximum(abs(dq), abs(dr)), abs(dq + dr)))


def bounding_box(fields: Fields) -> AxialBox:
    """Return the smallest box that contains the fields."""
    if not len(fields):
        return AxialBox(0, 0, 0, 0)
    low, high = fields.min(axis=0), fields.max(axis=0)
    return AxialBox(*as_field(low), *as_field(high - low + 1))


def dilate(mask: Mask) -> Mask:
    """Return a mask over a box with the neighbours of its true fields added."""
    wide = mask.copy()
    wide[:, 1:] |= mask[:, :-1]
    wide[:, :-1] |= mask[:, 1:]
    wide[1:] |= mask[:-1]
    wide[:-1] |= mask[1:]
    wide[1:, :-1] |= mask[:-1, 1:]
    wide[:-1, 1:] |= mask[1:, :-1]
    return wide
