"""A map's fields as an array, and as the runs of text that a level stores."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from model.games.duel.hexes import MARGIN, AxialBox, Field, Fields, Mask, bounding_box

Codes = NDArray[np.uint8]
Run = tuple[int, int, str]  # q and r of the first field, then one character per field along q

# A field's code is the byte of its character in a run.
OUTSIDE, GROUND, OBSTACLE, LIGHT, START_1, START_2 = b" .#*12"
STARTS = (START_1, START_2)
MAX_SIDE = 512  # columns, and rows
TOO_LARGE = f"the map is larger than the limit of {MAX_SIDE}×{MAX_SIDE} fields"
_RUN_LENGTH = 64  # runs break at fixed places, so that an edit changes only those that it touches


@dataclass(frozen=True, eq=False)
class Grid:
    """A map's fields, as an array of codes over a box."""

    box: AxialBox
    codes: Codes

    @cached_property
    def on_map(self) -> Mask:
        return np.asarray(self.codes != OUTSIDE)

    @cached_property
    def free(self) -> Mask:
        """The mask of the fields that can be walked on."""
        return np.asarray(self.on_map & (self.codes != OBSTACLE))

    @cached_property
    def obstacles(self) -> bytes:
        """1 for each index that is not free: what lies outside counts as obstacle (D1)."""
        return bytes((~self.free).tobytes())

    @cached_property
    def starts(self) -> tuple[Field | None, ...]:
        """Each seat's start, or None where the map lacks it."""
        found = map(self.codes.tobytes().find, STARTS)
        return tuple(self.box.field(index) if index >= 0 else None for index in found)

    @cached_property
    def row_ends(self) -> Fields:
        """The first and the last field of each r. They have the same bounds as the whole map."""
        rows = np.flatnonzero(self.on_map.any(axis=1))
        used = self.on_map[rows]
        ends = np.concatenate([used.argmax(1), self.box.stride - 1 - used[:, ::-1].argmax(1)])
        return np.asarray(np.column_stack([ends, np.tile(rows, 2)]) + self.box.origin)

    def fields(self) -> Fields:
        """Return every field that is on the map."""
        return self.box.fields_where(self.on_map)

    def codes_at(self, fields: Fields) -> Codes:
        """Return the codes of the fields, which may lie any distance outside the map."""
        return self.box.values_at(self.codes, fields)

    def code_at(self, field: Field) -> int:
        return int(self.codes.flat[self.box.index(field)]) if self.box.contains(field) else OUTSIDE

    def trimmed(self) -> "Grid":
        """Return the grid with a box no larger than its fields need."""
        inner = self.codes[MARGIN:-MARGIN, MARGIN:-MARGIN]
        sides = (inner[0], inner[-1], inner[:, 0], inner[:, -1]) if inner.size else ()
        if all((side != OUTSIDE).any() for side in sides):
            return self
        box = bounding_box(self.row_ends)
        return Grid(box, self.box.copy_onto(self.codes, box, OUTSIDE))

    def runs(self, rows: Iterable[int] | None = None) -> list[Run]:
        """Return the runs of text for all rows, or for the rows with these values of r."""
        (q, first_r), stride, runs = self.box.origin, self.box.stride, []
        cuts = [0, *range((_RUN_LENGTH // 2 - q) % _RUN_LENGTH, stride, _RUN_LENGTH), stride]
        for r in range(self.box.r, self.box.r + self.box.height) if rows is None else rows:
            row = self.codes[r - first_r].tobytes().decode()
            for start, end in pairwise(cuts):
                piece = row[start:end].rstrip()
                if text := piece.lstrip():
                    runs.append((q + start + len(piece) - len(text), r, text))
        return runs


def check_box_size(box: AxialBox) -> AxialBox:
    """Return the box, or raise ValueError if it is too large. Call it before making an array.

    The limit is wider than `MAX_SIDE` because the box round a rectangular map is slanted.
    """
    if max(box.width, box.height) > MAX_SIDE * 3 // 2 + 1:
        raise ValueError(TOO_LARGE)
    return box


def grid_from_fields(fields: Fields, codes: Codes | int) -> Grid:
    """Return a grid with these codes on these fields. Raises ValueError if it is too large."""
    box = check_box_size(bounding_box(fields))
    array, (q, r) = np.full(box.shape, OUTSIDE, np.uint8), box.origin
    array[fields[:, 1] - r, fields[:, 0] - q] = codes
    return Grid(box, array)


_RECENT_GRIDS = deque[tuple[tuple[Run, ...], Grid]](maxlen=6)


def grid_from_runs(runs: tuple[Run, ...]) -> Grid:
    """Return the grid of a level's runs, cached by identity. Raises ValueError if they are bad."""
    cached = next((grid for cached_runs, grid in _RECENT_GRIDS.copy() if cached_runs is runs), None)
    return cached or cache_grid(runs, _parse_runs(runs))


def cache_grid(runs: tuple[Run, ...], grid: Grid) -> Grid:
    """Cache a grid that is already built, so that `grid_from_runs` need not parse its runs."""
    _RECENT_GRIDS.appendleft((runs, grid))
    return grid


def _parse_runs(runs: tuple[Run, ...]) -> Grid:
    if not runs:
        return grid_from_fields(np.empty((0, 2), np.int64), OUTSIDE)
    qs, rs, texts = zip(*runs, strict=True)
    q, r = min(qs), min(rs)
    width = max(start + len(text) for start, text in zip(qs, texts, strict=True)) - q
    box = check_box_size(AxialBox(q, r, width, max(rs) - r + 1))
    stride, zero = box.stride, box.index((0, 0))
    codes = bytearray(b" " * (box.shape[0] * stride))
    for q, r, text in runs:
        start = zero + r * stride + q
        codes[start : start + len(text)] = text.encode()
    given = "".join(texts)
    if len(codes) - codes.count(OUTSIDE) != len(given) - given.count(" "):
        raise ValueError("two runs of `fields` overlap")
    for start in STARTS:
        if codes.count(start) > 1:
            raise ValueError(f"start {chr(start)} is on more than one field")
    return Grid(box, np.frombuffer(bytes(codes), np.uint8).reshape(box.shape))
