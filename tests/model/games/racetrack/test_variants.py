"""Oil and sand (R16), the crash that stops a car (R17) and a sprint's finish line (R18)."""

import json

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.games.racetrack import rules
from model.games.racetrack.course import course_of
from model.games.racetrack.formats.geojson import read_geojson, to_geojson
from model.games.racetrack.formats.options import ShapeOptions
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.level import Ellipse, Gate, Label
from tests.support.racetrack_levels import (
    LOOP,
    apply_actions,
    box,
    car,
    lane,
    loop,
    patch,
    race,
    ring,
    road,
    with_shapes,
)

LINE = Gate((20, 2), (20, 8))


def field(*shapes, **changes):
    return with_shapes(lane(height=30, shapes=(box(1, 1, 29, 29),), **changes), *shapes)


def velocities(level, at, velocity, *others):
    points = rules.legal_points(race(level, car(at, velocity), *others), 0)
    return {(x - at[0], y - at[1]) for x, y in points}


def kinds(state, seat=0):
    return [step.kind for step in state.cars[seat].trail[1:]]


def test_r16_a_later_patch_covers_an_earlier_one_and_its_border_is_part_of_it():
    level = with_shapes(lane(), patch("oil", 5, 0, 10, 6), patch("sand", 10, 4, 14, 6))
    points = (4, 5), (5, 6), (9, 5), (10, 5), (10, 3), (14, 4), (15, 4), (7, 1)
    found = [course_of(level).surface_at(point) for point in points]
    assert found == ["track", "oil", "oil", "sand", "oil", "sand", "track", "track"]


def test_r16_a_cut_out_wipes_only_earlier_patches_of_its_own_surface():
    patches = patch("sand", 4, 2, 9, 8), patch("oil", 4, 2, 20, 8), patch("oil", 6, 1, 16, 9, True)
    course = course_of(with_shapes(lane(), *patches, patch("oil", 13, 2, 14, 8)))
    found = [course.surface_at((x, 5)) for x in (5, 7, 11, 13, 18)]
    assert found == ["oil", "sand", "track", "oil", "oil"]


def test_r16_on_oil_a_moving_car_has_the_middle_option_alone():
    level = field(patch("oil", 10, 10, 20, 20))
    assert velocities(level, (15, 15), (3, -1)) == {(3, -1)}
    assert len(velocities(level, (15, 15), (0, 0))) == 9
    with pytest.raises(Refused, match="on oil a car cannot steer or brake"):
        rules.apply(race(level, car((15, 15), (3, -1))), 0, (17, 14))


def test_r16_only_the_point_where_a_car_stands_counts():
    state = apply_actions(race(field(patch("oil", 10, 1, 12, 29)), car((9, 15), (4, 0))), (13, 15))
    assert len(rules.legal_points(state, 0)) == 9


@pytest.mark.parametrize(
    ("velocity", "left"),
    [
        ((4, -2), {(3, -1)}),
        ((-3, 1), {(-2, 0), (-2, 1)}),
        ((2, 0), {(1, -1), (1, 0), (1, 1)}),
        ((1, -1), {(0, -1), (0, 0), (1, -1), (1, 0)}),
    ],
)
def test_r16_sand_slows_each_component_to_one(velocity, left):
    assert velocities(field(patch("sand", 10, 10, 20, 20)), (15, 15), velocity) == left


def test_r16_a_car_on_oil_leaves_the_track_though_steering_would_have_saved_it():
    level = with_shapes(lane(), patch("oil", 8, 2, 12, 8))
    assert kinds(apply_actions(race(level, car((10, 8), (2, 1))), (12, 9))) == ["crash", "wait"]


def test_r16_a_car_on_oil_whose_one_point_is_taken_stops():
    cars = car((18, 15)), car((15, 15), (3, 0))
    state = apply_actions(race(field(patch("oil", 14, 14, 16, 16)), *cars), (18, 15))
    assert (kinds(state, 1), state.cars[1].velocity) == (["blocked"], (0, 0))


def test_r16_a_car_that_sand_sends_off_the_sheet_slides_back_from_the_option_that_it_had():
    cars = car((5, 5)), car((28, 15), (5, 3))
    state = apply_actions(race(field(patch("sand", 27, 14, 29, 16)), *cars), (5, 5))
    assert [step.to for step in state.cars[1].trail[1:]] == [(32, 17), (30, 17)]


@pytest.mark.parametrize(("speed", "lost"), [(2, 1), (3, 1), (4, 2), (7, 3), (12, 6)])
def test_r17_a_car_with_no_clean_option_stays_at_rest_and_loses_turns(speed, lost):
    level = with_shapes(lane(crashes="stop"), box(27, 2, 28, 8))
    state = apply_actions(race(level, car((3, 2)), car((28, 5), (speed, -1))), (3, 2))
    assert (state.cars[1].at, state.cars[1].velocity) == ((28, 5), (0, 0))
    while state.turn == 0:
        state = apply_actions(state, (3, 2))
    assert kinds(state, 1) == ["stopped", *["wait"] * lost]
    assert state.cars[1].turns == 1 + lost and not state.cars[1].has_clean_run
    assert len(rules.legal_points(state, 1)) == 6


def test_r17_a_car_with_no_clean_option_may_still_cross_the_finish_line():
    level = lane(crashes="stop", finish_line=Gate((27, 2), (27, 8)))
    state = race(level, car((25, 7), (5, 2)))
    assert rules.legal_points(state, 0) == [(29, 8), (30, 8), (29, 9), (30, 9)]
    assert apply_actions(state, (30, 8)).cars[0].finished == 0.4


def test_r17_a_car_that_is_only_boxed_in_loses_no_turn():
    level = field(patch("oil", 14, 14, 16, 16), crashes="stop")
    state = apply_actions(race(level, car((18, 15)), car((15, 15), (3, 0))), (18, 15))
    assert (kinds(state, 1), state.cars[1].waits) == (["blocked"], False)


def test_r18_the_first_at_a_sprints_line_wins_and_its_points_no_longer_count():
    level = lane(finish_line=LINE, laps=3)
    state = apply_actions(race(level, car((17, 4), (4, 0)), car((19, 6), (2, 0))), (21, 4), (21, 6))
    assert [each.finished for each in state.cars] == [0.75, 0.5]
    assert rules.outcome(state).winners == (1,)
    assert apply_actions(race(level, car((12, 4))), (13, 4)).cars[0].is_racing


def test_r18_driving_back_over_a_sprints_line_counts_for_nothing():
    state = apply_actions(race(lane(finish_line=LINE), car((20, 4))), (19, 4))
    assert (state.cars[0].passed, state.cars[0].is_racing) == (0, True)
    assert apply_actions(state, (19, 4), (20, 4)).cars[0].finished == 1


@pytest.mark.parametrize(
    ("level", "code"),
    [
        (lane(finish_line=Gate((20, 3), (20, 8))), "short-gate"),
        (lane(finish_line=LINE.reversed()), "wrong-way"),
        (with_shapes(ring(), patch("oil", 12, 12, 20, 18)), "stray-patch"),
    ],
)
def test_a_variant_that_is_badly_placed_is_a_problem(level, code):
    assert [problem.code for problem in RacetrackGame().check(level)] == [code]


def test_geojson_carries_the_variants_there_and_back(tmp_path):
    patches = (
        Ellipse(((26, 2), (34, 10)), surface="oil"),
        patch("oil", 20, 1, 42, 12),
        patch("oil", 24, 4, 38, 9, cut=True),
        patch("oil", 29, 5, 31, 7),
        replace(road(LOOP, 1.5), surface="oil"),
        patch("sand", 40, 28, 50, 36),
    )
    labels = (Label("<Pits>", 30, 20, 3, -15),)
    circuit = with_shapes(loop(crashes="stop", ground="snow", labels=labels), *patches)
    for level in (circuit, lane(finish_line=LINE)):
        (path := tmp_path / "track.geojson").write_bytes(to_geojson(level))
        again = read_geojson(path, ShapeOptions()).level
        old, new = course_of(level), course_of(again)
        points = [(x, y) for x in range(level.width) for y in range(level.height)]
        assert list(map(new.surface_at, points)) == list(map(old.surface_at, points))
        assert (new.gates, new.starts) == (old.gates, old.starts)
        assert (again.crashes, again.ground) == (level.crashes, level.ground)
        assert again.labels == level.labels


def test_the_geojson_of_a_track_without_variants_has_nothing_new():
    features = json.loads(to_geojson(ring()))["features"]
    assert {each["properties"]["role"] for each in features} == {"track", "starts", "gate"}
    assert not {"crashes", "ground"} & features[0]["properties"].keys()
