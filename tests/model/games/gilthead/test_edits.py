"""Editing blueprints without a window."""

import pytest

from model.core.errors import Refused
from model.games.gilthead.edits import GiltheadEdits, toggle_target, with_placed_block
from model.games.gilthead.level import Blueprint, GiltheadLevel

edits = GiltheadEdits()


def tables(*heights):
    return GiltheadLevel(blueprints=tuple(map(Blueprint, heights)))


def test_blueprints_are_reordered_and_pasted_after_the_selection():
    level, first = tables(3, 4, 5), frozenset([0])
    assert edits.move(level, first, 1, 0) == (tables(4, 3, 5), {1})
    fragment = edits.copy(level, frozenset([1, 2]))
    assert edits.paste(level, first, fragment, None) == (tables(3, 4, 5, 4, 5), {1, 2})


def test_the_last_blueprint_cannot_be_deleted():
    assert edits.delete(tables(3, 4), frozenset([0])) == tables(4)
    assert edits.existing(tables(4), frozenset([0, 1])) == {0}
    with pytest.raises(Refused, match="1 to 12 blueprints"):
        edits.delete(tables(4), frozenset([0]))


def test_targets_toggle_and_keep_their_height_above_the_floor():
    level = toggle_target(toggle_target(tables(6), 0, 0, 1, 9), 0, 5, 2, 4)
    assert toggle_target(level, 0, 0, 1, 9).blueprints[0].targets == ((5, 2, 4),)
    assert toggle_target(level, 0, 5, 2, None).blueprints[0].targets == ((0, 1, 9),)
    lower = edits.set_property(level, frozenset([0]), "height", 4)
    assert lower.blueprints[0].targets == ((3, 2, 4),)


def test_blocks_stack_on_a_leg_and_leave_a_place_free_at_any_height():
    level = GiltheadLevel(blueprints=(Blueprint(4, pass_at=80),))
    for number in range(15):
        level = with_placed_block(level, 0, number % 4, 5, f"{number // 4 + 1}r")
    with pytest.raises(Refused, match="at least one place"):
        with_placed_block(level, 0, 3, 3, "C")
    assert with_placed_block(level, 0, 0, 1, None).blueprints[0].legs[0] == ("1r", "3r", "4r")
    (shorter,) = GiltheadEdits().set_property(level, frozenset([0]), "height", 3).blueprints
    assert shorter.legs == (("1r", "2r"),) * 4 and shorter.pass_strength == 60
