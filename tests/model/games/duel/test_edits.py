"""Editing a map without a window."""

import numpy as np
import pytest

from model.core.edits import Transform
from model.core.errors import Refused
from model.games.duel.edits import DuelEdits, repeat_by_symmetry
from model.games.duel.selection import selection_of
from model.games.duel.symmetry import Symmetry
from tests.support.duel_levels import arena, fields_with


def select(*fields):
    return selection_of(np.array(fields))


def test_six_turns_give_the_map_back():
    edits, level, turns = DuelEdits(), arena(rocks=[(1, 0)]), []
    for _ in range(6):
        level, selection = edits.transform(level, frozenset(), Transform.ROTATE_RIGHT)
        turns.append(level)
    assert fields_with(turns[0], "#") == {(0, 1)} and selection == frozenset()
    assert turns[5] == arena(rocks=[(1, 0)])


def test_moved_fields_float_over_what_they_cover_for_the_instance_that_moved_them():
    edits = DuelEdits()
    covering = edits.move(arena(rocks=[(0, 0)], lights=[(1, 0)]), select((0, 0)), 1, 0)
    assert covering == (arena(rocks=[(1, 0)]), select((1, 0)))
    assert DuelEdits().delete(*covering) == arena()
    assert edits.delete(*covering) == arena(lights=[(1, 0)])
    assert edits.move(*covering, 1, 0)[0] == arena(rocks=[(2, 0)], lights=[(1, 0)])


def test_a_pasted_start_becomes_ground_if_the_map_has_that_start():
    edits, level = DuelEdits(), arena(rocks=[(-2, 0)])
    pasted, added = edits.paste(
        level, frozenset(), edits.copy(level, select((-3, 0), (-2, 0))), None
    )
    assert pasted == arena(rocks=[(-2, 0), (-1, 1)]) and added == select((-2, 1), (-1, 1))


def test_a_selection_is_repeated_by_symmetry_with_the_other_start():
    level, selection = arena(second=None, rocks=[(-2, 1)]), select((-3, 0), (-2, 1))
    repeated = repeat_by_symmetry(level, selection, Symmetry("half", "pointy"))
    assert repeated == arena(rocks=[(-2, 1), (2, -1)])
    with pytest.raises(Refused, match="Choose a symmetry"):
        repeat_by_symmetry(level, selection, Symmetry("none", "pointy"))
