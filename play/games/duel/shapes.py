"""Hexagons, rocks and the outlines of regions, many at a time. Neighbours are 1 apart."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from model.games.duel.hexes import (
    DIRECTIONS,
    AxialBox,
    Field,
    Fields,
    Floats,
    Mask,
    Top,
    centres,
    field_block,
    to_axial,
)
from play.graphics.array_paths import path_through, rect_edges

MIN_DETAIL_ZOOM = 22  # in pixels per field; below it, fine details are left out
_DIRECTIONS = np.array(DIRECTIONS)
# Each corner's offset from the centre, in thirds of a step. Side n follows corner n.
_CORNER_THIRDS = _DIRECTIONS + np.roll(_DIRECTIONS, 1, axis=0)


@cache
def corners(top: Top) -> Floats:
    """Return the six corners of the hexagon round (0, 0)."""
    return centres(_CORNER_THIRDS / 3, top)


def field_centre(field: Field, top: Top) -> QPointF:
    return QPointF(*centres(field, top))


def hexagons_path(middles: Floats, top: Top, size: float = 1.0) -> QPainterPath:
    """Return one path with a hexagon round each point. A `size` of 1 fills a field."""
    return path_through([middles[:, None] + size * corners(top)[[0, 1, 2, 3, 4, 5, 0]]])


def rock_tops(fields: Fields, top: Top) -> Floats:
    """Return the corners of each rock's top face. They vary by field, so no two look alike."""
    # A cheap hash of the field gives eight numbers: six for the corners, and two for the lean.
    seeds = (fields[:, 0] * 7349 + fields[:, 1] * 9151)[:, None] + np.arange(8) * 131
    chance = (seeds * seeds * 2654435761 >> 9) % 256 / 255
    sizes, lean = 0.36 + 0.34 * chance[:, :6, None], 0.12 * chance[:, None, 6:] - (0.06, 0.1)
    return np.asarray(centres(fields, top)[:, None] + sizes * corners(top) + lean)


def rock_faces(fields: Fields, top: Top) -> Floats:
    """Return, for each rock, the four corners of each of its six sloping faces."""
    foot, head = centres(fields, top)[:, None] + 0.95 * corners(top), rock_tops(fields, top)
    return np.stack([foot, np.roll(foot, -1, 1), np.roll(head, -1, 1), head], axis=2)


def sides_of(fields: Fields, top: Top) -> Floats:
    """Return each side of these fields once, as the x and y of one end and then of the other."""
    starts = centres(fields, top)[:, None] + corners(top)
    sides = np.concatenate([starts, np.roll(starts, -1, 1)], axis=2).reshape(-1, 4)
    middles = (2 * fields[:, None] + _DIRECTIONS).reshape(-1, 2)  # in half fields
    return sides[np.unique(middles, axis=0, return_index=True)[1]]


def outline_path(box: AxialBox, mask: Mask, top: Top) -> QPainterPath:
    """Return the outline of a mask over a box. The mask must be false on its outermost rows."""
    flat = mask.ravel()
    inside = np.flatnonzero(flat)
    offsets = np.array(box.neighbour_offsets)
    which, side = np.nonzero(~flat[inside[:, None] + offsets])
    if not len(side):
        return QPainterPath()
    # The next side turns round this field, unless the field beyond that is marked too.
    index, next_side = inside[which], (side + 1) % 6
    beyond = index + offsets[next_side]
    follows = np.where(flat[beyond], beyond * 6 + (side - 1) % 6, index * 6 + next_side)
    successors = np.searchsorted(index * 6 + side, follows).tolist()
    fields = np.column_stack(np.divmod(index, box.stride)[::-1]) + box.origin
    points, loops = centres(fields + _CORNER_THIRDS[side] / 3, top), []
    for first in range(len(successors)):
        loop = [first]
        while (after := successors[loop[-1]]) >= 0:
            successors[loop[-1]] = -1
            loop.append(after)
        if len(loop) > 1:
            loops.append(points[loop])
    return path_through(loops)


def fields_in(rect: QRectF, top: Top, reach: float) -> Fields:
    """Return the fields whose centres lie within `reach` of a rectangle."""
    left, upper, right, lower = rect_edges(rect.adjusted(-reach, -reach, reach, reach))
    ends = to_axial([(left, upper), (right, upper), (left, lower), (right, lower)], top)
    (q, r), (last_q, last_r) = np.ceil(ends.min(0)).astype(int), np.floor(ends.max(0)).astype(int)
    fields = field_block(range(q, last_q + 1), range(r, last_r + 1)).reshape(-1, 2)
    x, y = centres(fields, top).T
    return np.asarray(fields[(x >= left) & (x <= right) & (y >= upper) & (y <= lower)])


def bounding_rect(fields: Fields, top: Top, margin: float) -> QRectF:
    """Return the rectangle round the fields' centres, widened by `margin` on every side."""
    middles = centres(fields if len(fields) else [(0, 0)], top)
    return QRectF(QPointF(*middles.min(0) - margin), QPointF(*middles.max(0) + margin))
