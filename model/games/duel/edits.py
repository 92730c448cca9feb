"""The edits of a map. Fields keep their axial coordinates, so neighbours stay neighbours."""

import dataclasses
from collections.abc import Callable
from operator import itemgetter

import numpy as np
from msgspec.structs import replace

from model.core.edits import Edits, Selection, Transform
from model.core.errors import Refused
from model.games.duel.grid import (
    GROUND,
    MAX_SIDE,
    OUTSIDE,
    START_1,
    START_2,
    STARTS,
    Codes,
    Grid,
    cache_grid,
    check_box_size,
    grid_from_fields,
)
from model.games.duel.hexes import (
    Field,
    Fields,
    Mask,
    OffsetRect,
    as_field,
    axial_to_offset,
    bounding_box,
    dilate,
    field_at,
    offset_to_axial,
    round_to_fields,
)
from model.games.duel.level import DuelLevel
from model.games.duel.locks import locked_mask, mask_of, with_locks
from model.games.duel.selection import fields_of, fields_on_map, selection_of
from model.games.duel.symmetry import Matrix, Symmetry, reflection, rotation

CLEARING = 0  # a code for the eraser: paints ground, but only where there is a field already
_MAX_LIVE_FIELDS = 8000  # the largest box that is analysed during a drag: about 64 columns and rows
_TOO_LARGE = f"A map can have {MAX_SIDE}×{MAX_SIDE} fields at most."


@dataclasses.dataclass(frozen=True, eq=False)
class FloatingSelection:
    """Fields that float over a map, so that moving them again does no harm to what they cover."""

    background: DuelLevel
    fields: Fields
    codes: Codes
    pivot: Field
    locks: Mask  # for each of the fields, whether it is locked

    def merged(self) -> tuple[DuelLevel, Selection]:
        """Return the map with the fields stamped on it, and the selection of those fields."""
        level = stamp_fields(self.background, self.fields, self.codes)
        if self.locks.any():
            level = with_locks(level, locked_mask(level) | mask_of(level, self.fields[self.locks]))
        return level, selection_of(self.fields)

    def moved(self, by: Fields) -> "FloatingSelection":
        """Return a copy that is moved by an axial offset."""
        return dataclasses.replace(self, fields=self.fields + by, pivot=as_field(self.pivot + by))

    def transformed(self, matrix: Matrix) -> "FloatingSelection":
        """Return a copy that is rotated or mirrored about the pivot."""
        pivot: Fields = np.array(self.pivot)
        return dataclasses.replace(self, fields=np.asarray((self.fields - pivot) @ matrix + pivot))


class DuelEdits(Edits[DuelLevel]):
    """Edits selected fields. With nothing selected, a move or a transform takes the whole map.

    The fields that were put down last keep floating until the level or the selection changes, so
    moving or deleting them brings back what they covered.
    """

    def __init__(self) -> None:
        self._last_drop: tuple[FloatingSelection, tuple[DuelLevel, Selection]] | None = None

    def lift(self, level: DuelLevel, selection: Selection) -> FloatingSelection | None:
        """Return the selection, or else the whole map, as floating fields; None if it has none."""
        if self._last_drop and self._last_drop[1] == (level, selection):
            return self._last_drop[0]
        fields = fields_on_map(level, fields_of(selection)) if selection else level.grid.fields()
        return _floating_over(clear_fields(level, fields), level, fields) if len(fields) else None

    def drop(self, floating: FloatingSelection) -> tuple[DuelLevel, Selection]:
        """Return the level and the selection with the fields put down, and remember the fields."""
        self._last_drop = floating, floating.merged()
        return self._last_drop[1]

    def select_all(self, level: DuelLevel) -> Selection:
        return selection_of(level.grid.fields())

    def move(
        self, level: DuelLevel, selection: Selection, dx: int, dy: int
    ) -> tuple[DuelLevel, Selection]:
        """Move the fields by columns and rows."""
        floating = self._lift_or_refuse(level, selection)
        pivot = np.array(floating.pivot)
        to = offset_to_axial(np.add(axial_to_offset(pivot, level.top), (dx, dy)), level.top)
        return self.drop(floating.moved(to - pivot))

    def transform(
        self, level: DuelLevel, selection: Selection, transform: Transform
    ) -> tuple[DuelLevel, Selection]:
        """Flip or rotate the fields. Hexagons rotate by a sixth of a circle, not by a quarter."""
        if transform.is_flip:
            matrix = reflection(level.top, left_right=transform is Transform.FLIP_LEFT_RIGHT)
        else:
            matrix = rotation(1 if transform is Transform.ROTATE_RIGHT else -1)
        level, moved = self.drop(self._lift_or_refuse(level, selection).transformed(matrix))
        return level, selection and moved

    def delete(self, level: DuelLevel, selection: Selection) -> DuelLevel:
        floating = selection and self.lift(level, selection)
        return floating.background if floating else level

    def copy(self, level: DuelLevel, selection: Selection) -> DuelLevel | None:
        if not len(fields := fields_on_map(level, fields_of(selection))):
            return None
        grid = grid_from_fields(fields, level.grid.codes_at(fields))
        return DuelLevel(top=level.top, fields=tuple(grid.runs()))

    def paste(
        self,
        level: DuelLevel,
        selection: Selection,
        fragment: DuelLevel,
        at: tuple[float, float] | None,
    ) -> tuple[DuelLevel, Selection]:
        if not fragment.fields:
            raise Refused("The clipboard holds no fields.")
        floating = _floating_over(level, fragment, fragment.grid.fields())
        by = np.subtract(field_at(at, level.top), floating.pivot) if at else np.array([1, 1])
        return self.drop(floating.moved(by))

    def diff(self, start: DuelLevel, end: DuelLevel) -> Callable[[DuelLevel], DuelLevel]:
        """To save memory, keep only the options and the runs that differ."""
        options, before, after = replace(end, fields=()), set(start.fields), set(end.fields)
        removed = frozenset(number for number, run in enumerate(start.fields) if run not in after)
        added = [(number, run) for number, run in enumerate(end.fields) if run not in before]

        def apply_diff(level: DuelLevel) -> DuelLevel:
            runs = [run for number, run in enumerate(level.fields) if number not in removed]
            for number, run in added:
                runs.insert(number, run)
            return replace(options, fields=tuple(runs))

        # A file written by hand may have its runs in another order, until the first edit.
        if [run for run in start.fields if run in after] != [r for r in end.fields if r in before]:
            removed, added = frozenset(range(len(start.fields))), list(enumerate(end.fields))
        return apply_diff

    def analyse_while_dragging(self, level: DuelLevel) -> bool:
        return level.grid.codes.size <= _MAX_LIVE_FIELDS

    def _lift_or_refuse(self, level: DuelLevel, selection: Selection) -> FloatingSelection:
        if floating := self.lift(level, selection):
            return floating
        raise Refused("There are no fields there.")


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


def paint_symmetrically(
    level: DuelLevel, symmetry: Symmetry, fields: Fields, code: int
) -> DuelLevel:
    """Return the level with the fields and their symmetric images painted.

    A start goes on the last of the fields, and the other start on that field's image.
    """
    if code not in STARTS:
        fields = np.concatenate(symmetry.images(fields))
        if code == CLEARING:
            return paint_fields(level, fields[level.grid.codes_at(fields) != OUTSIDE], GROUND)
        return paint_fields(level, fields, code)
    own, *images = symmetry.images(fields[-1:])
    if images and (images[0] != own).any():
        level = paint_fields(level, images[0], START_1 if code == START_2 else START_2)
    return paint_fields(level, own, code)


def repeat_by_symmetry(level: DuelLevel, selection: Selection, symmetry: Symmetry) -> DuelLevel:
    """Return the level with the selected fields copied onto their images under the symmetry."""
    fields = fields_on_map(level, fields_of(selection))
    if not len(fields) or symmetry.kind == "none":
        raise Refused("Choose a symmetry and select the part to repeat first.")
    codes = level.grid.codes_at(fields)
    plain = np.where(np.isin(codes, STARTS), np.uint8(GROUND), codes)
    for image in reversed(symmetry.images(fields)):  # the original last, so that it stays
        level = paint_fields(level, image, plain)
    for start in reversed(STARTS):
        if start in codes:
            level = paint_symmetrically(level, symmetry, fields[codes == start], start)
    return level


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
    if level.locked:
        level = with_locks(level, locked_mask(level) & ~mask_of(level, on_map))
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


def _floating_over(background: DuelLevel, source: DuelLevel, fields: Fields) -> FloatingSelection:
    """Return these fields of `source`, floating over `background` and pivoting on their middle."""
    return FloatingSelection(
        background,
        fields,
        source.grid.codes_at(fields),
        as_field(round_to_fields(fields.mean(axis=0))),
        source.grid.box.values_at(locked_mask(source), fields),
    )
