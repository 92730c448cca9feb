"""One or more tests for each numbered rule."""

import pytest

from model.core.errors import Refused
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.games.racetrack import rules
from model.games.racetrack.course import course_of
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.level import Gate, Polygon
from model.games.racetrack.solver.search import solve
from model.games.racetrack.state import RETIRE, Drop, Excursion, RacetrackView
from tests.support.racetrack_levels import apply_actions, box, car, lane, race, ring

GAME = RacetrackGame()
PARKED = car((5, 25))  # far from everything, and stays where it is


def kinds(state, seat=0):
    return [step.kind for step in state.cars[seat].trail[1:]]


def test_r1_both_borders_are_track_and_the_hole_is_not():
    on_track = course_of(ring()).is_on_track
    assert all(map(on_track, [(4, 4), (36, 20), (10, 10), (15, 20), (7, 7)]))
    assert not any(map(on_track, [(3, 4), (11, 11), (20, 15), (37, 15)]))


def test_r1_the_track_ends_at_the_sheet():
    on_track = course_of(lane(shapes=(box(-5, 2, 50, 8),))).is_on_track
    assert [on_track((x, 5)) for x in (-1, 0, 30, 31)] == [False, True, True, False]


def test_r2_each_player_picks_a_free_point_of_the_start_line():
    state = rules.start(ring(), 2)
    assert rules.legal_points(state, 0) == [(20, y) for y in range(4, 11)]
    state = apply_actions(state, (20, 6))
    assert (20, 6) not in rules.legal_points(state, 1)
    with pytest.raises(Refused, match="not a free start point"):
        apply_actions(state, (20, 6))


def test_r2_a_start_line_follows_a_row_column_or_diagonal():
    diagonal = ring(start_line=Gate((16.5, 3.5), (23.5, 10.5)))
    assert course_of(diagonal).starts == tuple((13 + n, n) for n in range(4, 11))
    with pytest.raises(Refused, match="no start point"):
        rules.start(ring(start_line=Gate((20, 4), (22, 10))), 1)


def test_r2_a_full_line_offers_the_points_behind_it_with_the_line_still_to_pass():
    state = apply_actions(rules.start(ring(), 8), *((20, y) for y in range(4, 11)))
    assert rules.legal_points(state, 7) == [(19, y) for y in range(4, 11)]
    state = apply_actions(state, (19, 7))
    assert state.cars[7].passed == -1
    state = apply_actions(state, *((21, y) for y in range(4, 11)), (20, 7))
    assert (state.cars[7].passed, state.cars[7].finished) == (0, None)


def test_r2_every_lap_counts():
    level = ring(laps=2)
    state = apply_actions(race(level, car((19, 7), (1, 0), passed=3)), (21, 7))
    assert (state.cars[0].passed, state.cars[0].finished) == (4, None)
    assert (
        apply_actions(race(level, car((19, 7), (1, 0), passed=7)), (21, 7)).cars[0].finished == 0.5
    )


def test_r3_a_sprint_ends_by_landing_on_a_finish_point_not_by_passing_one():
    assert apply_actions(race(lane(), car((10, 4), (3, 0))), (13, 4)).turn is None
    assert apply_actions(race(lane(), car((10, 4), (3, 0))), (14, 4)).cars[0].finished is None


def test_r3_a_sprint_with_few_start_points_seats_everyone():
    state = apply_actions(rules.start(lane(), 3), (3, 4), (3, 5))
    assert (2, 4) in rules.legal_points(state, 2)


def test_r4_cars_start_at_rest_and_move_in_seat_order():
    state = apply_actions(rules.start(ring(), 2), (20, 5), (20, 8))
    assert (state.round, state.turn, state.cars[0].velocity) == (1, 0, (0, 0))
    with pytest.raises(Refused, match="turn of seat 1"):
        rules.apply(state, 1, (21, 8))
    assert apply_actions(state, (21, 5)).turn == 1


def test_r4_after_a_move_of_3_2_the_options_are_2_to_4_and_1_to_3():
    state = race(ring(), car((22, 5), (3, 2)))
    assert set(rules.legal_points(state, 0)) == {
        (22 + x, 5 + y) for x in (2, 3, 4) for y in (1, 2, 3)
    }
    assert apply_actions(state, (26, 6)).cars[0].velocity == (4, 1)
    with pytest.raises(Refused, match="nine options"):
        apply_actions(state, (27, 6))


def test_r5_a_car_blocks_its_point_but_not_its_trail():
    state = race(ring(), car((22, 7), (2, 0)), car((24, 7)))
    with pytest.raises(Refused, match="another car stands there"):
        apply_actions(state, (24, 7))
    state = apply_actions(state, (23, 7), (25, 7))
    assert (24, 7) in rules.legal_points(state, 0)


def test_r6_the_whole_line_must_stay_on_the_track():
    clean = course_of(ring()).is_clean
    assert not clean((28, 9), (31, 12))
    assert clean((28, 8), (32, 12))  # through the very corner
    assert clean((22, 10), (29, 10))  # along the border


def test_r6_with_cutting_allowed_only_the_landing_counts():
    clean = course_of(ring(cutting="allowed")).is_clean
    assert clean((28, 9), (31, 12))
    assert not clean((28, 9), (29, 11))


def test_r7_a_clean_option_must_be_taken():
    state = race(ring(), car((33, 7), (4, 0)))
    assert rules.legal_points(state, 0) == [(36, 6), (36, 7), (36, 8)]
    with pytest.raises(Refused, match="there is a clean move"):
        apply_actions(state, (37, 7))


def test_r7_back_over_the_line_is_offered_only_if_there_is_no_other():
    assert {x for x, _ in rules.legal_points(race(ring(), car((20, 7))), 0)} == {20, 21}
    assert {x for x, _ in rules.legal_points(race(ring(), car((21, 7), (-3, 0))), 0)} == {
        17,
        18,
        19,
    }


def test_r7_a_later_lap_may_reverse_over_the_line():
    assert (19, 7) in rules.legal_points(race(ring(laps=2), car((20, 7), passed=4)), 0)


def test_r8_with_no_clean_option_any_on_the_sheet_will_do():
    state = race(ring(), car((35, 7), (5, 0)))
    assert set(rules.legal_points(state, 0)) == {(x, y) for x in (39, 40) for y in (6, 7, 8)}


def test_r8_a_car_off_the_track_need_not_come_back():
    state = race(ring(), car((37, 7), excursion=Excursion((35, 7), 2)))
    assert len(rules.legal_points(state, 0)) == 9


def test_r9_moves_and_lost_turns_alternate_and_coming_back_is_free():
    state = apply_actions(race(ring(), car((24, 5), (0, -3)), PARKED), (24, 3))
    assert state.cars[0].waits
    state = apply_actions(state, PARKED.at)
    assert (state.turn, state.cars[0].at, state.cars[0].velocity) == (1, (24, 3), (0, -2))
    for to in [(24, 2), (24, 2), (24, 3)]:
        state = apply_actions(state, PARKED.at, to, PARKED.at)
    state = apply_actions(state, PARKED.at, (24, 5), PARKED.at)
    assert kinds(state) == ["crash", "wait", *["stray", "wait"] * 3, "stray"]
    assert (state.turn, state.cars[0].turns, state.cars[0].excursion) == (0, 9, None)


def test_r9_leaving_the_track_on_the_way_costs_a_turn_too():
    level = lane(shapes=(box(2, 2, 28, 8), box(8.2, 3.2, 8.8, 6.8, cut=True)))
    state = apply_actions(race(level, car((6, 5), (8, 0))), (14, 5))
    assert kinds(state) == ["crash", "wait"]
    assert (state.cars[0].at, state.cars[0].velocity) == ((14, 5), (8, 0))


def test_r10_with_every_option_off_the_sheet_the_car_slides_back_and_stops():
    state = apply_actions(race(ring(), PARKED, car((35, 6), (9, -8))), PARKED.at)
    moved = state.cars[1]
    assert [(step.kind, step.to) for step in moved.trail[1:]] == [
        ("overshoot", (44, -2)),
        ("slide", (40, 0)),
    ]
    assert (moved.velocity, moved.waits, moved.turns, state.turn) == ((0, 0), True, 1, 0)
    assert [seat for seat, _ in state.events] == [0, 1, 1]


def test_r10_a_taken_edge_point_gives_way_to_the_nearest_free_one():
    blocker = car((40, 7), excursion=Excursion((36, 7), 4))
    assert apply_actions(race(ring(), blocker, car((35, 7), (9, 0))), (40, 7)).cars[1].at == (40, 6)


def test_r10_if_every_option_on_the_sheet_is_taken_the_car_stays_and_stops():
    blocker = car((40, 0), excursion=Excursion((36, 4), 4))
    moved = apply_actions(race(ring(), blocker, car((35, 5), (6, -6))), (40, 0)).cars[1]
    assert (moved.at, moved.velocity, moved.waits) == ((35, 5), (0, 0), False)


def test_r11_a_point_on_a_gate_is_beyond_it_and_reversing_takes_it_back():
    advance = course_of(ring()).gates_after_move
    assert advance(0, (33, 13), (33, 15))[0] == 1
    assert advance(1, (33, 15), (33, 16))[0] == 1
    assert advance(1, (33, 15), (33, 14))[0] == 0


def test_r11_only_the_next_gate_counts_and_only_through_its_segment():
    advance = course_of(ring()).gates_after_move
    assert advance(0, (22, 23), (18, 23))[0] == 0
    assert advance(0, (38, 13), (38, 17))[0] == 0
    assert advance(0, (36, 13), (36, 17))[0] == 1


def test_r11_one_move_may_pass_several_gates_but_only_in_their_order():
    first, second = Gate((23, 4), (23, 10)), Gate((25, 4), (25, 10))
    course = course_of(ring(checkpoints=(first, second)))
    assert course.gates_after_move(0, (21, 7), (27, 7))[0] == 2
    assert course.gates_after_move(2, (27, 7), (21, 7))[0] == 0
    assert (
        course_of(ring(checkpoints=(second, first))).gates_after_move(0, (21, 7), (27, 7))[0] == 1
    )


@pytest.mark.parametrize("checkpoints", [(), ring().checkpoints])
def test_r11_reversing_over_the_line_makes_no_lap(checkpoints):
    state = race(ring(checkpoints=checkpoints), car((21, 7), (-3, 0)))
    state = apply_actions(state, (19, 7), (18, 7), (18, 7), (19, 7), (21, 7))
    assert (state.cars[0].passed, state.cars[0].finished) == (0, None)


def test_r11_driving_round_the_end_of_the_line_makes_no_lap():
    state = race(ring(start_line=Gate((20, 4), (20, 7))), car((20, 7)))
    state = apply_actions(state, (20, 8), (19, 8), (19, 7), (20, 6))
    assert (state.cars[0].passed, state.cars[0].finished) == (0, None)


def test_r12_a_gate_passed_on_the_grass_counts_as_by_the_track():
    away = car((37, 17), (-1, 1), excursion=Excursion((36, 12), 5))
    back = apply_actions(race(ring(), away), (36, 18)).cars[0]
    assert (back.at, back.passed, back.velocity) == ((36, 18), 1, (-1, 1))


@pytest.mark.parametrize(("driven", "at", "passed"), [(19, (25, 20), 1), (18, (25, 10), 0)])
def test_r12_a_way_of_more_steps_than_were_driven_is_a_short_cut(driven, at, passed):
    # Round the infield it is 5 + 10 + 5 steps; the last move drives one square.
    away = car((25, 19), (0, 1), excursion=Excursion((25, 10), driven))
    state = apply_actions(race(ring(), away), (25, 20))
    assert (state.cars[0].at, state.cars[0].passed) == (at, passed)
    assert ("sent back" in kinds(state)) == (state.cars[0].velocity == (0, 0)) == (not passed)


def test_r12_a_car_sent_back_to_a_taken_point_gets_the_nearest_free_one():
    away = car((25, 19), (0, 1), excursion=Excursion((25, 10), 9))
    assert apply_actions(race(ring(), away, car((25, 10))), (25, 20)).cars[0].at == (24, 10)


def test_r12_with_no_way_along_the_track_it_is_a_short_cut():
    level = lane(shapes=(box(2, 2, 8, 8), box(10, 2, 28, 8)))
    away = car((9, 4), (4, 0), excursion=Excursion((8, 4), 50))
    back = apply_actions(race(level, away), (13, 4)).cars[0]
    assert (back.at, back.finished) == ((8, 4), None)


def test_r13_the_round_is_played_out_and_the_earliest_at_the_line_wins():
    state = race(ring(), car((17, 5), (4, 0), 3), car((19, 8), (4, 0), 3))
    state = apply_actions(state, (21, 5))
    assert (rules.outcome(state), rules.is_decided(state)) == (None, False)
    outcome = rules.outcome(apply_actions(state, (23, 8)))
    assert (outcome.winners, outcome.places, outcome.scores) == ((1,), (2, 1), (1, 1))


def test_r13_exact_ties_share_and_a_finished_car_leaves_the_sheet():
    state = race(ring(), car((18, 5), (4, 0), 3), car((18, 6), (4, -1), 3))
    assert rules.outcome(apply_actions(state, (22, 5), (22, 5))).winners == (0, 1)


def test_r13_a_sprints_finishers_of_one_round_share():
    state = race(lane(), car((12, 4), (1, 0)), car((8, 5), (5, 0)))
    assert rules.outcome(apply_actions(state, (13, 4), (13, 5))).winners == (0, 1)


def test_r13_a_move_that_stays_on_as_far_as_the_line_finishes_wherever_it_lands():
    state = apply_actions(race(ring(), car((18, 6), (6, -5), 3)), (24, 1))
    assert rules.outcome(state).winners == (0,)
    assert apply_actions(race(ring(), car((16, 5), (6, -4), 3)), (22, 1)).cars[0].finished is None


def test_r13_even_beyond_the_sheet():
    state = apply_actions(race(ring(), PARKED, car((19, 6), (9, -9), 3)), PARKED.at)
    assert state.cars[1].finished == pytest.approx(1 / 9)


def test_r13_the_rest_race_on_for_places_or_retire():
    state = race(ring(), car((19, 5), (2, 0), 3), car((15, 8), (2, 0), 3), car((33, 7)))
    with pytest.raises(Refused, match="only once the race is won"):
        apply_actions(state, RETIRE)
    state = apply_actions(state, (21, 5), (18, 8), (33, 7))
    assert RETIRE in rules.legal_actions(RacetrackView(state, 1))
    outcome = rules.outcome(apply_actions(state, (21, 8), RETIRE))
    assert (outcome.winners, outcome.places) == ((0,), (1, 2, 3))


def test_r14_par_is_the_fewest_turns():
    assert solve(lane()).turns == 4  # 1 + 2 + 3 + 4 squares
    assert solve(lane(finishes=((14, 4),))).turns == 5


def test_r14_par_may_pass_through_a_corner_but_not_a_hair_beside_it():
    def bow_tie(gap):
        second = Polygon(((5.0 + gap, 5.0), (9.0, 5.0), (9.0, 9.0), (5.0 + gap, 9.0)))
        return lane(shapes=(box(1, 1, 5, 5), second), starts=((2, 2),), finishes=((8, 8),))

    assert solve(bow_tie(0)).turns == 3
    assert solve(bow_tie(1 / 256)).turns is None


def test_r14_only_a_race_of_clean_moves_sets_a_personal_best():
    path = solve(ring()).path
    assert GAME.personal_best(apply_actions(rules.start(ring(), 1), *path), 0) == len(path) - 1
    assert (
        GAME.personal_best(apply_actions(race(ring(), car((18, 6), (6, -5), 3)), (24, 1)), 0)
        is None
    )


def test_r15_at_the_round_limit_cars_rank_by_gates_passed():
    state = race(ring(round_limit=2), car((33, 7)), car((33, 18), passed=1))
    state = apply_actions(state, (33, 7), (33, 18), (33, 7))
    assert rules.outcome(state) is None
    outcome = rules.outcome(apply_actions(state, (33, 18)))
    assert (outcome.winners, outcome.places, outcome.scores) == ((1,), (2, 1), (2, 2))


def test_r15_with_nobody_ahead_it_is_a_draw():
    state = apply_actions(race(ring(round_limit=1), car((33, 7)), car((33, 8))), (33, 7), (33, 8))
    assert rules.outcome(state).winners == ()


def test_a_drop_starts_a_lone_practice_run_that_sets_no_record():
    state = apply_actions(rules.start(ring(), 1), Drop((19, 7), 3), (20, 7))
    assert rules.outcome(state).scores == (1,)
    assert GAME.personal_best(state, 0) is None


@pytest.mark.parametrize(
    ("seats", "actions"),
    [
        (2, [Drop((19, 7), 3)]),
        (1, [(20, 7), Drop((19, 7), 3)]),
        (1, [Drop((0, 0), 0)]),
        (1, [Drop((19, 7), 4)]),
    ],
)
def test_a_drop_cannot_be_used_to_cheat(seats, actions):
    with pytest.raises(Refused):
        apply_actions(rules.start(ring(), seats), *actions)


def test_in_a_rotating_order_the_next_seat_opens_each_round():
    level = ring(order="rotating")
    match = Match(game_of(level), level, [default_seat(n, "strong") for n in range(3)], 1)
    match.play_out()
    assert [seat for seat, _ in match.log[:12]] == [0, 1, 2, 1, 2, 0, 2, 0, 1, 0, 1, 2]
    assert max(match.outcome.scores) == match.state.round
