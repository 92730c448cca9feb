"""Editing a track without a window."""

import pytest

from model.core.edits import Transform
from model.core.errors import Refused
from model.files.levels import finish_edit
from model.games.racetrack.edits import RacetrackEdits
from model.games.racetrack.gate_edits import with_direction_reversed, with_gate_end
from model.games.racetrack.level import MAX_SHAPES, Ellipse, Gate, RacetrackLevel
from model.geometry.shape_edits import Part
from tests.support.racetrack_levels import LOOP, box, lane, loop, ring, road

edits = RacetrackEdits()


def points(*indices):
    return frozenset(Part("point", 0, index) for index in indices)


def test_quarter_turns_of_everything_turn_the_sheet_and_four_give_the_track_back():
    level = ring()
    everything, turns = edits.select_all(level), []
    for _ in range(4):
        level, _ = edits.transform(level, everything, Transform.ROTATE_RIGHT)
        turns.append(level)
    assert turns[0].start_line == Gate((26, 20), (20, 20)) and turns[3] == ring()
    assert (turns[0].width, turns[0].height) == (30, 40)
    assert edits.transform(ring(), frozenset(), Transform.ROTATE_LEFT) == (turns[2], frozenset())
    part, _ = edits.transform(ring(), frozenset([Part("shape", 1)]), Transform.ROTATE_RIGHT)
    assert (part.width, part.height, part.shapes[0]) == (40, 30, ring().shapes[0])


def test_a_flip_mirrors_the_direction_of_the_race():
    flipped, _ = edits.transform(ring(), edits.select_all(ring()), Transform.FLIP_LEFT_RIGHT)
    assert (ring().start_line.forward, flipped.start_line.forward) == ((6, 0), (-6, 0))
    with pytest.raises(Refused, match="nothing here"):
        edits.transform(RacetrackLevel(), frozenset(), Transform.FLIP_LEFT_RIGHT)


def test_the_gates_follow_a_road_that_is_moved():
    level = loop()
    draft, _ = edits.move(level, frozenset([Part("shape", 0)]), 0, 2)
    assert draft.start_line == level.start_line
    x, y = level.start_line.middle
    assert finish_edit(edits, level, draft).start_line.middle == pytest.approx((x, y + 2), abs=0.5)


def test_a_checkpoint_moves_by_whole_squares_and_ends_automatic_gates():
    moved, _ = edits.move(ring(auto_gates=True), frozenset([Part("gate", 1)]), 0, 1.4)
    assert moved.checkpoints[0] == Gate((36, 16), (30, 16)) and not moved.auto_gates


def test_a_road_opens_with_two_points_left_and_goes_with_one():
    assert edits.delete(loop(), points(*range(6))).shapes == (road(LOOP[6:], closed=False),)
    assert edits.delete(loop(), points(*range(7))).shapes == ()
    assert edits.delete(lane(shapes=(Ellipse(((2, 2), (9, 9))),)), points(3)).shapes == ()


def test_a_point_is_copied_with_its_shape_and_pasted_round_the_cursor():
    fragment = edits.copy(lane(), points(0))
    pasted, added = edits.paste(ring(), frozenset(), fragment, (20.4, 14.6))
    assert pasted.shapes[2:] == (box(7, 12, 33, 18),) and added == {Part("shape", 2)}
    assert edits.copy(ring(), frozenset([Part("gate", 0)])) is None


def test_sprint_points_are_pasted_into_a_sprint_only():
    fragment = edits.copy(lane(), frozenset([Part("start", 1)]))
    pasted, added = edits.paste(lane(auto_gates=True), frozenset(), fragment, None)
    assert (pasted.starts[2], added, pasted.auto_gates) == ((5, 7), {Part("start", 2)}, False)
    with pytest.raises(Refused, match="into a sprint only"):
        edits.paste(ring(), frozenset(), fragment, None)


def test_parts_that_the_track_lacks_leave_the_selection():
    parts = points(3, 4) | {Part("shape", 2), Part("gate", 3), Part("gate", 4), Part("start", 0)}
    assert edits.existing(ring(starts=((5, 5),)), parts) == points(3) | {Part("gate", 3)}


def test_several_points_share_one_width():
    wider = edits.set_property(loop(), points(1, 2), "width", 9)
    assert [node.width for node in wider.shapes[0].nodes[:4]] == [6, 9, 9, 6]
    heading, properties = edits.properties(wider, points(0, 1))
    assert (heading, properties.width) == ("2 control points", 6)
    assert edits.mixed_properties(wider, points(0, 1)) == {"x", "y", "width"}
    assert edits.mixed_properties(wider, frozenset([Part("shape", 0)])) == {"width"}


def test_only_whole_shapes_are_cut_and_they_are_pasted_back_in_place():
    with pytest.raises(Refused, match="Only whole shapes"):
        edits.cut(loop(), points(2))
    everything = points(*range(8))
    fragment, empty = edits.copy(loop(), everything), edits.cut(loop(), everything)
    back, _ = edits.paste(empty, frozenset(), fragment, None)
    assert empty.shapes == () and back.shapes == loop().shapes
    for _ in range(2):
        back, _ = edits.paste(back, frozenset(), fragment, None)
    assert [shape.nodes[0].x for shape in back.shapes] == [30, 32, 34]


def test_the_start_line_is_stretched_along_its_column_and_reversed_with_the_race():
    assert with_gate_end(ring(), 0, 1, (23, 11.3)).start_line == Gate((20, 4), (20, 11.25))
    backwards = with_direction_reversed(ring(), frozenset())
    assert backwards.checkpoints[0] == ring().checkpoints[-1].reversed()


@pytest.mark.parametrize(
    ("level", "shape", "why"),
    [
        (ring(), box(1, 1, 9, 1.1), "sliver"),
        (ring(), box(50, 50, 60, 60), "off the sheet"),
        (ring(), box(12, 12, 14, 14, cut=True), "no track there"),
        (ring(shapes=(box(1, 1, 5, 5),) * MAX_SHAPES), box(1, 1, 5, 5), "at the most"),
    ],
)
def test_a_useless_shape_or_one_too_many_is_refused(level, shape, why):
    with pytest.raises(Refused, match=why):
        edits.draw_shape(level, shape, "rectangle")
