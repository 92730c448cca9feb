"""Editing a park without a window."""

import pytest

from model.core.edits import Transform
from model.core.errors import Refused
from model.games.park.edits import ParkEdits
from model.games.park.targets import best_tour_index, target_at
from model.geometry.reshaping import Reshape
from model.geometry.shape_edits import Part
from model.geometry.shape_order import restack
from tests.support.park_levels import box, small_park

edits = ParkEdits()
TARGETS = frozenset(Part("target", number) for number in range(3))


def test_four_quarter_turns_give_the_park_back():
    level = small_park()
    everything, turns = edits.select_all(level), []
    for _ in range(4):
        level, _ = edits.transform(level, everything, Transform.ROTATE_LEFT)
        turns.append(level)
    assert turns[0].entrances == ((20, 30),) and turns[3] == small_park()


def test_pasted_targets_get_names_of_their_own():
    level = small_park()
    fragment = edits.copy(level, frozenset([Part("target", 1), Part("free", 0)]))
    pasted, added = edits.paste(level, frozenset(), fragment, None)
    assert added == {Part("target", 3), Part("free", 3)} and pasted.areas == level.areas
    assert (pasted.targets[3].name, pasted.targets[3].at) == ("B 2", (22, 7))
    assert edits.delete(pasted, added) == level


def test_an_area_gains_and_loses_corners_but_keeps_three():
    level, corner = edits.add_corner(small_park(), (20, 0.4), 0.5, (20, -1))
    assert level.areas[0].corners[1] == (20, -1) and corner == Part("point", 0, 1)
    assert edits.delete(level, frozenset([corner])) == small_park()
    assert edits.delete(small_park(), frozenset([corner, Part("point", 0, 2)])).areas == ()
    assert edits.add_corner(small_park(), (20, 0.6), 0.5, (20, 1)) is None


def test_nodes_are_aligned_and_distributed():
    level = small_park(targets=((10, 2), (12, 8), (30, 5)))
    assert edits.align(level, TARGETS, 1, 1).positions("target") == ((10, 8), (12, 8), (30, 8))
    assert edits.distribute(level, TARGETS, 0).targets[1].at == (20, 8)
    with pytest.raises(Refused, match="three things or more"):
        edits.distribute(level, TARGETS - {Part("target", 0)}, 0)


def test_a_lowered_area_stays_selected():
    level = small_park(more=[box("pond", 2, 12, 8, 18)])
    lowered, selection = restack(edits, level, frozenset([Part("shape", 1)]), up=False)
    assert lowered.areas == level.areas[::-1] and selection == {Part("shape", 0)}


def test_one_node_has_properties():
    exit_ = frozenset([Part("exit", 0)])
    assert edits.properties(small_park(), exit_)[0] == "Exit"
    assert edits.set_property(small_park(), exit_, "y", 3).exits == ((40, 3),)


def test_several_things_show_what_they_share_and_one_edit_sets_all():
    level = small_park()
    assert edits.properties(level, TARGETS)[0] == "3 targets"
    assert edits.mixed_properties(level, TARGETS) == {"name", "x"}
    assert {t.kind for t in edits.set_property(level, TARGETS, "kind", "wheel").targets} == {
        "wheel"
    }
    heading, shared = edits.properties(level, TARGETS | {Part("exit", 0)})
    assert (heading, shared.__struct_fields__) == ("4 things", ("x", "y"))
    assert edits.properties(level, frozenset([Part("exit", 0), Part("shape", 0)])) is None


@pytest.mark.parametrize(
    ("reshape", "side"),
    [
        (Reshape(degrees=40), "north"),
        (Reshape(degrees=50), "east"),
        (Reshape(degrees=-90), "west"),
        (Reshape(scale=(1, -1)), "south"),
        (Reshape(scale=(-3, 1)), "north"),
    ],
)
def test_a_targets_attraction_keeps_to_its_side(reshape, side):
    assert edits.reshape(small_park(), TARGETS, reshape)[0].targets[0].side == side


def test_a_new_target_has_a_new_name_and_joins_the_tour_where_the_detour_is_least():
    first = target_at((), (0, 0), "wheel")
    assert (first.name, target_at((first,), (5, 5), "wheel").name) == ("Wheel", "Wheel 2")
    assert best_tour_index(small_park().targets, (25, 6)) == 2
