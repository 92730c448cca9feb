"""Scaling and turning a track, and fitting it and its sheet to each other."""

import random

import pytest
from msgspec.structs import replace

from model.core.edits import Transform
from model.core.errors import Refused
from model.files.levels import finish_edit
from model.games.racetrack import sheet
from model.games.racetrack.course import course_of, grid_points_on
from model.games.racetrack.edits import RacetrackEdits
from model.games.racetrack.gate_edits import with_direction_reversed
from model.games.racetrack.gates import nearest_track_point
from model.games.racetrack.geometry.chords import spans_track
from model.games.racetrack.geometry.lap_guide import lap_guide_of
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import Ellipse, Gate, Label, Polygon, RacetrackLevel
from model.games.racetrack.reshaping import reshaped_points
from model.geometry.reshaping import Box, Reshape
from model.geometry.scaling import scale_to_size
from model.geometry.shape_edits import Part
from tests.support.racetrack_levels import box, lane, loop, ring, road, shipped_level

edits = RacetrackEdits()
ROAD = frozenset([Part("shape", 0)])
OIL = Ellipse(((26, 4), (34, 8)), surface="oil")


def finished(level, draft):
    return finish_edit(edits, level, draft)


def decorated(**changes):
    level = loop(labels=(Label("Pits", 30, 20, size=2, angle=10),), **changes)
    return replace(level, shapes=(*level.shapes, OIL))


def assert_gates_fit(level):
    course, guide = course_of(level), lap_guide_of(level)
    assert course.starts and len(course.gates) > 2
    assert all(spans_track(course.surface, gate) for gate in course.gates)
    assert len(set(map(guide.direction_of, course.gates))) == 1


@pytest.mark.parametrize("level", [loop(), replace(loop(), auto_gates=False), ring()])
def test_gates_fit_after_any_scale_and_turn_of_the_track(level):
    rng, track = random.Random(1), frozenset(Part("shape", n) for n in range(len(level.shapes)))
    for _ in range(6):
        scale, degrees = (rng.uniform(0.6, 2), rng.uniform(0.6, 2)), rng.uniform(-180, 180)
        reshape = Reshape((30, 20), scale, degrees, (70, 80), scales_widths=rng.random() < 0.5)
        after = finished(
            level, replace(edits.reshape(level, track, reshape)[0], width=200, height=200)
        )
        assert_gates_fit(after)
        assert after.auto_gates == level.auto_gates
        assert after.start_line.middle == pytest.approx(
            reshape.position(level.start_line.middle), abs=2
        )


@pytest.mark.parametrize("auto_gates", [True, False])
@pytest.mark.parametrize("degrees", [20, 65, -70])
def test_gates_that_were_turned_off_the_sheet_fit_once_it_is_fitted(auto_gates, degrees):
    level = replace(with_direction_reversed(loop(), frozenset()), auto_gates=auto_gates)
    off = finished(level, edits.reshape(level, ROAD, Reshape((30, 20), (2, 2), degrees))[0])
    for fitted in (sheet.fit_sheet_to_track(off), sheet.fit_track_to_sheet(off, (60, 40))):
        assert_gates_fit(after := finished(off, fitted))
        assert lap_guide_of(after).direction_of(after.start_line) == -1


def test_a_start_line_that_is_turned_without_its_track_ends_up_along_the_grid():
    draft, _ = edits.turn(ring(), frozenset([Part("gate", 0)]), 20, (20, 7))
    assert grid_points_on(finished(ring(), draft).start_line)


def test_a_gate_that_lands_where_another_was_stays_there():
    level = ring(auto_gates=False, shapes=(road(((7, 7), (33, 7), (33, 23), (7, 23))),))
    level = replace(
        level, start_line=Gate((20, -2), (20, 10)), checkpoints=(Gate((20, 32), (20, 20)),)
    )
    after = finished(level, edits.turn(level, ROAD, 180, (20, 15))[0])
    assert after.start_line.middle[1] > 20 > after.checkpoints[0].middle[1]


def test_patches_and_labels_follow_the_whole_track_but_not_a_part_or_when_locked():
    reshape = Reshape((30, 20), (0.5, 0.5), 30)
    after, parts = edits.reshape(decorated(), ROAD, reshape)
    assert parts == ROAD and after.labels == (Label("Pits", 30, 20, size=1, angle=40),)
    assert isinstance(after.shapes[1], Polygon) and after.shapes[1].surface == "oil"
    assert edits.move(decorated(), ROAD, 1, 0)[0].shapes[1].corners == ((27, 4), (35, 8))
    some = frozenset(Part("point", 0, n) for n in range(7))
    assert edits.reshape(decorated(), some, reshape)[0].shapes[1] == OIL
    locked = edits.with_field(decorated(), {Part("shape", 1)}, "locked", True)
    assert edits.reshape(locked, ROAD, reshape)[0].shapes[1] == locked.shapes[1]


@pytest.mark.parametrize("flip", [Transform.FLIP_LEFT_RIGHT, Transform.FLIP_TOP_BOTTOM])
def test_a_flipped_label_can_still_be_read(flip):
    assert edits.transform(decorated(), frozenset(), flip)[0].labels[0].angle == -10


@pytest.mark.parametrize(
    ("scales_widths", "size", "width"), [(True, 0.5, 3), (False, 0.5, 6), (True, 0.2, 2)]
)
def test_a_road_gets_the_size_asked_for_whether_its_width_scales_or_stays(
    scales_widths, size, width
):
    old = edits.extent_of(loop(), ROAD)
    wanted = old.size[0] * size, old.size[1] * size
    scaled = scale_to_size(edits, loop(), ROAD, wanted, (1, 1), scales_widths=scales_widths)
    assert {node.width for node in scaled.level.shapes[0].nodes} == {width}
    assert scaled.extent == pytest.approx(
        (old.right - wanted[0], old.bottom - wanted[1], *old[2:]), abs=0.1
    )


def test_sprint_points_merge_when_shrunk_and_have_no_gaps_when_enlarged():
    row = [(0, y) for y in range(5)]
    assert reshaped_points(row, Reshape(scale=(0.5, 0.5)), False) == [(0, 0), (0, 1), (0, 2)]
    assert sorted(reshaped_points(row, Reshape(scale=(3, 3)), False)) == [(0, y) for y in range(13)]
    solid = reshaped_points(row, Reshape(scale=(3, 3)), True)
    assert sorted(solid) == [(x, y) for x in (-1, 0, 1) for y in range(-1, 14)]
    with pytest.raises(Refused, match="more than 10,000"):
        reshaped_points(row, Reshape(scale=(90, 90)), True)


def test_a_sprints_start_and_finish_line_follow_a_road_that_keeps_its_width():
    starts = tuple((5, y) for y in range(2, 9))
    level = lane(shapes=(road(((5, 5), (25, 5)), closed=False),), starts=starts, finishes=())
    level = replace(level, width=99, height=99, finish_line=Gate((20, 1.75), (20, 8.25)))
    reshape = Reshape((5, 5), (3, 3), 35, (10, 10), scales_widths=False)
    after = finished(level, edits.reshape(level, ROAD, reshape)[0])
    assert len(after.starts) >= 4 and all(map(surface_of(after).contains, after.starts))
    assert spans_track(surface_of(after), after.finish_line)
    assert after.finish_line.middle == pytest.approx(reshape.position((20, 5)), abs=0.3)
    assert sum(each**2 for each in after.finish_line.forward) < 7**2


def test_a_sheet_is_resized_about_its_anchor_and_says_what_it_would_cut():
    level = ring(labels=(Label("Pits", 20, 15),))
    larger = sheet.new_sheet_box(level, (50, 36), (1, 0.5))
    after = finished(level, sheet.with_sheet(level, larger))
    assert (after.width, after.height, after.shapes[0]) == (50, 36, box(14, 7, 46, 29))
    assert (after.start_line, after.labels[0].x) == (Gate((30, 7), (30, 13)), 30)
    losses = [
        sheet.describe_loss(level, each) for each in (larger, Box(4, 4, 36, 26), Box(0, 0, 20, 30))
    ]
    assert losses == ["", "", "50%"]


def test_the_sheet_is_fitted_round_a_track_that_has_left_it():
    level, _ = edits.move(ring(), edits.select_all(ring()), -9, 3)
    assert sheet.overhang(level)
    after = finished(level, sheet.fit_sheet_to_track(level))
    assert (after.width, after.height, after.shapes[0]) == (36, 26, box(2, 2, 34, 24))
    assert grid_points_on(after.start_line) and not sheet.overhang(after)


def test_the_track_is_fitted_to_the_sheet_with_what_is_hidden_or_locked():
    level = edits.with_field(ring(), {Part("shape", 1)}, "locked", True)
    after = sheet.fit_track_to_sheet(level, (68, 60))
    assert after.shapes == (box(2, 8, 66, 52), replace(box(14, 20, 54, 40, cut=True), locked=True))
    assert sheet.fit_track_to_sheet(level, (68, 60), enlarge=False).shapes[0] == box(18, 19, 50, 41)
    with pytest.raises(Refused, match="no track yet"):
        sheet.fit_track_to_sheet(RacetrackLevel(), (20, 20))
    with pytest.raises(Refused, match="too wide"):
        sheet.fit_track_to_sheet(
            loop(shapes=(road(((20, 20), (40, 20)), 12, False),)), (8, 8), False
        )


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_track_is_shrunk_onto_a_page_only_as_far_as_it_must_be(paper):
    large = shipped_level("grand-prix")
    after = finished(large, sheet.shrink_onto_page(large, paper))
    assert sheet.largest_square(large, paper) is None and sheet.largest_square(after, paper) == 3
    assert_gates_fit(after)
    assert sheet.shrink_onto_page(ring(), paper) == sheet.fit_sheet_to_track(ring())


def test_the_nearest_point_of_the_track_is_found_from_anywhere():
    found = [
        nearest_track_point(surface_of(ring()), at) for at in ((7.2, 6.9), (20, 12), (-300, 900))
    ]
    assert found == [(7, 7), (20, 10), (4, 26)]
    assert nearest_track_point(surface_of(RacetrackLevel()), (1, 1)) is None


@pytest.mark.parametrize("flip", [Transform.FLIP_LEFT_RIGHT, Transform.FLIP_TOP_BOTTOM])
@pytest.mark.parametrize("name", ["black-ice", "dune-rally", "margin-sprint"])
def test_a_flipped_track_stays_on_its_sheet(name, flip):
    level = shipped_level(name)
    for selection in (frozenset(), edits.select_all(level)):
        after = finished(level, edits.transform(level, selection, flip)[0])
        assert after.shapes != level.shapes and not sheet.overhang(after)
        assert surface_of(after).area.area == pytest.approx(surface_of(level).area.area, abs=0.5)


@pytest.mark.parametrize("name", ["black-ice", "margin-sprint", "old-town"])
@pytest.mark.parametrize("auto_gates", [True, False])
def test_a_whole_track_that_is_cut_and_pasted_keeps_its_gates(name, auto_gates):
    level = replace(shipped_level(name), auto_gates=auto_gates)
    fragment = edits.copy(level, everything := edits.select_all(level))
    empty = finished(level, edits.cut(level, everything))
    back = course_of(finished(empty, edits.paste(empty, frozenset(), fragment, None)[0]))
    assert (back.starts, back.level.auto_gates) == (course_of(level).starts, auto_gates)
    assert back.gates[0] == course_of(level).gates[0]
    assert auto_gates or back.gates == course_of(level).gates


def test_pasted_gates_move_with_their_track_and_never_replace_those_of_another():
    fragment = edits.copy(ring(), edits.select_all(ring()))
    moved, _ = edits.paste(RacetrackLevel(), frozenset(), fragment, (25, 18))
    assert (moved.shapes[0], moved.start_line) == (box(9, 7, 41, 29), Gate((25, 7), (25, 13)))
    assert edits.paste(loop(), frozenset(), fragment, (25, 18))[0].start_line == loop().start_line


def test_finish_points_come_back_after_a_spell_off_the_sheet():
    level = shipped_level("hill-climb")
    cut = finished(level, replace(level, width=50))
    assert not course_of(cut).finishes
    back = finished(cut, replace(cut, width=level.width))
    assert (back.finish_line, back.finishes) == (None, level.finishes)


def test_a_label_cannot_be_left_without_text():
    with pytest.raises(Refused, match="needs some text"):
        edits.set_property(decorated(), frozenset([Part("label", 0)]), "text", " ")
