"""Changes to a map. Fields keep their axial coordinates, so no edit changes who is next to whom."""

from collections.abc import Callable
from operator import itemgetter

import numpy as np
from msgspec.structs import replace

from model.core.errors import Refused
from model.games.duel.grid import (
    GROUND,
    MAX_SIDE,
    OUTSIDE,
    STARTS,
    Codes,
    Grid,
    cache_grid,
    check_box_size,
    grid_from_fields,
)
from model.games.duel.hexes import (
    Fields,
    OffsetRect,
    as_field,
    bounding_box,
    dilate,
    offset_to_axial,
)
from model.games.duel.level import DuelLevel

_TOO_LARGE = f"A map can have {MAX_SIDE}×{MAX_SIDE} fields at most."


def paint_fields(level: DuelLevel, fields: Fields, codes: Codes | int) -> DuelLevel:
    """Return the level with these codes on these fields. Raises `Refused` if it gets too large.

    Painting a start moves it, and leaves ground where it was.
    """
    grid, values = level.grid, np.broadcast_to(np.asarray(codes, np.uint8), len(fields))
    changes = grid.codes_at(fields) != values
    fields, values = fields[changes], values[changes]
    if not len(fields):
        return level
    try:
        box = check_box_size(grid.box.united(bounding_box(fields)))
        array, rows = grid.box.copy_onto(grid.codes, box, OUTSIDE), set(fields[:, 1].tolist())
        for start, old in zip(STARTS, grid.starts, strict=True):
            if old and start in values:
                array.flat[box.index(old)] = GROUND
                rows.add(old[1])
        array[tuple((fields - box.origin).T[::-1])] = values
        new = Grid(box, array)
        untouched = [run for run in level.fields if run[1] not in rows]
        runs = tuple(sorted(untouched + new.runs(rows), key=itemgetter(1, 0)))
        cache_grid(runs, new.trimmed())
        return replace(level, fields=runs)
    except ValueError:
        raise Refused(_TOO_LARGE) from None


def extract_fields(level: DuelLevel, fields: Fields) -> DuelLevel:
    """Return a map that has only these fields of the level."""
    grid = grid_from_fields(fields, level.grid.codes_at(fields))
    return DuelLevel(top=level.top, fields=tuple(grid.runs()))


def stamp_fields(level: DuelLevel, fields: Fields, codes: Codes) -> DuelLevel:
    """Return the level with copied fields laid on it.

    A start that the map already has stays where it is, unless the copy covers it.
    """
    codes = codes.copy()
    for start, old in zip(STARTS, level.grid.starts, strict=True):
        if old and not (fields == old).all(axis=1).any():
            codes[codes == start] = GROUND
    return paint_fields(level, fields, codes)


def clear_fields(level: DuelLevel, fields: Fields) -> DuelLevel:
    """Return the level with the fields deleted.

    A part of the map becomes ground, since a hole would be an obstacle. Deleting the whole map
    leaves nothing.
    """
    grid = level.grid
    on_map = fields[grid.codes_at(fields) != OUTSIDE]
    return paint_fields(level, on_map, OUTSIDE if len(on_map) == grid.on_map.sum() else GROUND)


def grow_map(level: DuelLevel) -> DuelLevel:
    """Return the level with a ring of ground added round it."""
    grid = level.grid
    return paint_fields(level, grid.box.fields_where(dilate(grid.on_map) & ~grid.on_map), GROUND)


def shrink_map(level: DuelLevel) -> DuelLevel:
    """Return the level without its outermost ring of fields."""
    grid = level.grid
    return paint_fields(level, grid.box.fields_where(dilate(~grid.on_map) & grid.on_map), OUTSIDE)


def resize_map(
    level: DuelLevel, columns: int, rows: int, anchor: tuple[int, int], fill: bool
) -> DuelLevel:
    """Return the level cropped or extended to a rectangle of columns and rows.

    `anchor` says where the old map stays: 0, 1 or 2 from left to right, and from top to bottom. New
    cells are ground. With `fill`, so are those of the old rectangle that were outside the map.
    """
    old, top = level.offset_rect, level.top
    slack = np.array([old.columns - columns, old.rows - rows])
    shift = np.sign(slack) * (abs(slack) * anchor // 2)
    corner = as_field(offset_to_axial(shift, top, old.even) + old.corner)
    # After an odd number of rows it is the others that are shifted.
    even = old.even != bool(shift[1 if top == "pointy" else 0] % 2)
    fields = OffsetRect(corner, even, columns, rows).fields(top)
    codes, was_there = level.grid.codes_at(fields), np.zeros((rows, columns), bool)
    if not fill:
        (x, y), (right, bottom) = (-shift).clip(0), ((old.columns, old.rows) - shift).clip(0)
        was_there[y:bottom, x:right] = True
    codes[(codes == OUTSIDE) & ~was_there] = GROUND
    return replace(
        level, fields=tuple(grid_from_fields(fields.reshape(-1, 2), codes.ravel()).runs())
    )


def diff(start: DuelLevel, end: DuelLevel) -> Callable[[DuelLevel], DuelLevel]:
    """Return a function that turns `start` into `end`, for an undo step.

    To save memory, it holds only the options and the runs that differ.
    """
    options, before, after = replace(end, fields=()), set(start.fields), set(end.fields)
    removed = frozenset(number for number, run in enumerate(start.fields) if run not in after)
    added = [(number, run) for number, run in enumerate(end.fields) if run not in before]

    def apply_diff(level: DuelLevel) -> DuelLevel:
        runs = [run for number, run in enumerate(level.fields) if number not in removed]
        for number, run in added:
            runs.insert(number, run)
        return replace(options, fields=tuple(runs))

    # A file written by hand may have its runs in another order, which the first edit mends.
    if [run for run in start.fields if run in after] != [r for r in end.fields if r in before]:
        removed, added = frozenset(range(len(start.fields))), list(enumerate(end.fields))
    return apply_diff
