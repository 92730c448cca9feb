"""A selection of fields. To stay small, it is a set of spans along rows: (r, q, length)."""

import numpy as np

from model.core.edits import Selection
from model.games.duel.grid import GROUND, OUTSIDE, grid_from_fields
from model.games.duel.hexes import Fields
from model.games.duel.level import DuelLevel


def selection_of(fields: Fields) -> Selection:
    """Return the selection that contains these fields."""
    grid = grid_from_fields(fields, GROUND)
    rows, edges = np.nonzero(np.diff(grid.on_map.astype(np.int8), axis=1))
    (q, r), firsts = grid.box.origin, edges[::2]
    spans = np.column_stack([rows[::2] + r, firsts + 1 + q, edges[1::2] - firsts])
    return frozenset(map(tuple, spans.tolist()))


def fields_of(selection: Selection) -> Fields:
    """Return the fields that a selection contains."""
    r, q, lengths = np.array(sorted(selection), np.int64).reshape(-1, 3).T
    along = np.arange(lengths.sum()) - np.repeat(lengths.cumsum() - lengths, lengths)
    return np.column_stack([np.repeat(q, lengths) + along, np.repeat(r, lengths)])


def fields_on_map(level: DuelLevel, fields: Fields) -> Fields:
    """Return those of the fields that are on the map."""
    return np.asarray(fields[level.grid.codes_at(fields) != OUTSIDE])
