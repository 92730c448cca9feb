import math

import pytest
import shapely
import shapely.ops
from msgspec.structs import replace

from model.core.rng import Rng
from model.games.racetrack.course import course_of
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.gates import update_gates, with_gates
from model.games.racetrack.geometry.chords import spans_track
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import Ellipse, Gate, RacetrackLevel
from model.games.racetrack.solver.search import solve
from tests.support.racetrack_levels import LOOP, box, loop, ring, road, shipped_level

check = RacetrackGame().check


def reshaped(level, *shapes):
    return update_gates(level, replace(level, shapes=shapes))


def test_a_loop_gets_a_start_and_checkpoints_in_the_way_it_was_drawn():
    level = loop()
    assert check(level) == ()
    assert len(course_of(level).starts) >= 6 and len(level.checkpoints) == 3
    assert level.start_line.forward[0] > 0
    assert loop(shapes=(road(LOOP[:1] + LOOP[:0:-1]),)).start_line.forward[0] < 0


def test_random_loops_are_drivable_the_whole_way_round():
    rng = Rng(3)
    for _ in range(25):
        count = rng.choice(range(5, 12))
        radii = [14 + 16 * rng.fraction() for _ in range(count)]
        turns = [2 * math.pi * n / count for n in range(count)]
        spots = [
            (40 + r * math.cos(t), 40 + r * math.sin(t)) for r, t in zip(radii, turns, strict=True)
        ]
        level = with_gates(
            RacetrackLevel(width=80, height=80, shapes=(road(spots, rng.choice([3.0, 5.0, 8.0])),))
        )
        assert check(level) == ()


def test_a_track_of_plain_shapes_gets_gates_too():
    oval = (Ellipse(((4, 4), (56, 36))), Ellipse(((11, 11), (49, 29)), cut=True))
    for shapes in (oval, ring().shapes):
        assert check(with_gates(RacetrackLevel(width=60, height=40, shapes=shapes))) == ()


@pytest.mark.parametrize("barrier", [box(33, 0, 37, 10.5, cut=True), box(33, 13, 37, 24, cut=True)])
def test_either_branch_of_a_fork_makes_a_lap(barrier):
    fork = with_gates(replace(shipped_level("fork"), start_line=None, checkpoints=()))
    assert solve(replace(fork, shapes=(*fork.shapes, barrier))).turns == 33


def test_a_start_line_moves_out_of_a_fork_that_grows_round_it():
    level = reshaped(
        loop(), *loop().shapes, road([(14, 32), (22, 25), (38, 25), (48, 32)], 3.0, closed=False)
    )
    assert not 16 < level.start_line.middle[0] < 46 or level.start_line.middle[1] < 20
    assert check(level) == ()


def test_a_figure_of_eight_is_driven_round_both_loops_and_straight_across():
    lap = shapely.LineString(
        solve(with_gates(replace(shipped_level("eight"), start_line=None))).path
    )
    left, _, right, _ = lap.bounds
    assert left < 11 and right > 62
    # Turning at the crossroads would make a lap that never crosses itself there.
    halves = [shapely.ops.substring(lap, a, a + 0.45, normalized=True) for a in (0.05, 0.5)]
    assert halves[0].crosses(halves[1])


@pytest.mark.parametrize("automatic", [True, False])
def test_gates_follow_a_node_that_is_dragged_far(automatic):
    level = replace(loop(), auto_gates=automatic)
    moved = reshaped(level, road([(30, 22), *LOOP[1:]]))
    assert moved.start_line.middle[1] < level.start_line.middle[1] - 8
    assert all(spans_track(surface_of(moved), gate) for gate in course_of(moved).gates)
    assert check(moved) == ()


def test_gates_far_from_an_edit_stay_exactly_where_they_are():
    level = replace(loop(), auto_gates=False)
    moved = reshaped(level, road([*LOOP[:4], (30, 12), *LOOP[5:]]))
    assert moved.start_line == level.start_line
    assert moved.checkpoints != level.checkpoints


def test_gates_grow_with_the_track_and_move_with_all_of_it():
    wider = reshaped(ring(), box(2, 2, 38, 28), ring().shapes[1])
    assert len(course_of(wider).starts) == 9 and check(wider) == ()
    shifted = reshaped(ring(), box(7, 6, 39, 28), box(13, 12, 33, 22, cut=True))
    assert shifted.start_line.middle == (23, 9)


def test_a_gate_that_was_made_short_is_left_alone():
    level = ring(checkpoints=(Gate((34, 15), (30, 15)),))
    assert reshaped(level, box(3, 3, 37, 27), level.shapes[1]).checkpoints == level.checkpoints


def test_a_sprint_gets_its_ends_from_its_road():
    level = with_gates(
        RacetrackLevel(kind="sprint", shapes=(road([(5, 10), (30, 10), (55, 10)], 4.0, False),))
    )
    assert level.starts == tuple((5, y) for y in range(8, 13))
    assert (55, 10) in level.finishes and check(level) == ()


def test_automatic_gates_span_even_a_tangle():
    rng, placed = Rng(5), 0
    for _ in range(250):
        spots = [(30 * rng.fraction(), 24 * rng.fraction()) for _ in range(rng.choice(range(4, 8)))]
        level = with_gates(
            RacetrackLevel(width=30, height=24, shapes=(road(spots, rng.choice([1.0, 3.0])),))
        )
        assert all(spans_track(surface_of(level), gate) for gate in course_of(level).gates)
        placed += len(level.checkpoints)
    assert placed > 400
