"""The fields that a line, a rectangle, a hexagon or a flood fill covers."""

import numpy as np

from model.core.errors import Refused
from model.games.duel.grid import Grid
from model.games.duel.hexes import (
    Field,
    Fields,
    Top,
    axial_to_offset,
    dilate,
    distance,
    field_block,
    hexagon,
    lengths,
    offset_to_axial,
    round_to_fields,
)
from model.games.duel.survey import UNREACHABLE, steps_from

MAX_SPAN = 600  # fields: a drag that is further out than any map is cut off here


def line(start: Field, end: Field, size: int = 1) -> Fields:
    """Return a chain of neighbouring fields from `start` to `end`, as wide as a brush of `size`."""
    count = distance(start, end)
    along = np.linspace(start, end, count + 1)[:MAX_SPAN]
    chain = round_to_fields(np.add(along, (1e-6, 2e-6)))  # along a seam, always the same side
    return np.asarray((chain[:, None] + hexagon(size - 1)).reshape(-1, 2))


def rectangle(start: Field, end: Field, top: Top, hollow: bool = False) -> Fields:
    """Return a rectangle of columns and rows, with `start` and `end` at opposite corners."""
    cell = axial_to_offset(np.subtract(end, start), top).clip(-MAX_SPAN, MAX_SPAN)
    cells = field_block(*(range(min(0, each), max(0, each) + 1) for each in cell.tolist()))
    wanted = np.ones(cells.shape[:2], bool)
    wanted[1:-1, 1:-1] = not hollow
    return np.asarray(offset_to_axial(cells[wanted], top) + start)


def hexagon_around(middle: Field, edge: Field, hollow: bool = False) -> Fields:
    """Return the hexagon round `middle` that has `edge` on its border."""
    radius = min(distance(middle, edge), MAX_SPAN // 2)
    fields = hexagon(radius)
    return np.asarray((fields[lengths(fields) == radius] if hollow else fields) + middle)


def connected_region(grid: Grid, field: Field) -> Fields:
    """Return the field and all of its kind that are joined to it.

    Raises `Refused` for the open space round the map, which has no end.
    """
    inside = grid.box.inside_mask()
    if grid.box.contains(field):
        same = (grid.codes == grid.code_at(field)) & dilate(inside)
        reached = steps_from(grid.box, same, field) < UNREACHABLE
        if not (reached & ~inside).any():
            return grid.box.fields_where(reached)
    raise Refused("That is open space, which has no end to fill up to.")
