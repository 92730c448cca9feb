"""The fields that a designer has locked, so that Make It Fair leaves them as they are."""

import numpy as np
from msgspec.structs import replace

from model.core.edits import Selection
from model.core.errors import Refused
from model.games.duel.hexes import Fields, Mask
from model.games.duel.level import DuelLevel
from model.games.duel.selection import fields_of, fields_on_map, selection_of


def locked_mask(level: DuelLevel) -> Mask:
    """Return the locked fields, as a mask over the map's box."""
    box = level.grid.box
    mask = np.zeros(box.shape, bool)
    for q, r, length in level.locked:
        row, first = r - box.origin[1], q - box.origin[0]
        if 0 <= row < len(mask):
            mask[row, max(0, first) : max(0, first + length)] = True
    return mask & level.grid.on_map


def with_locks(level: DuelLevel, mask: Mask) -> DuelLevel:
    """Return the level with just the fields of a mask locked."""
    spans = sorted(selection_of(level.grid.box.fields_where(mask))) if mask.any() else []
    return replace(level, locked=tuple((q, r, length) for r, q, length in spans))


def mask_of(level: DuelLevel, fields: Fields) -> Mask:
    """Return those of the fields that are on the map, as a mask over its box."""
    mask = np.zeros(level.grid.box.shape, bool)
    mask[tuple((fields_on_map(level, fields) - level.grid.box.origin).T[::-1])] = True
    return mask


def toggle_locks(level: DuelLevel, selection: Selection) -> DuelLevel:
    """Lock the selected fields, or unlock them if they are all locked."""
    locked, chosen = locked_mask(level), mask_of(level, fields_of(selection))
    if not chosen.any():
        raise Refused("Select the fields that Make It Fair is to leave alone.")
    return with_locks(level, locked ^ chosen if locked[chosen].all() else locked | chosen)
