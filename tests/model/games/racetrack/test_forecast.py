"""What an option leads to, the running order, and driving the wrong way."""

from functools import cache

import pytest

from model.core.rng import Rng
from model.files.levels import load_level
from model.games.racetrack import rules
from model.games.racetrack.course import course_of
from model.games.racetrack.forecast import option_outlooks, running_places, standings_of
from model.games.racetrack.forks import forks_of
from model.games.racetrack.level import Gate
from model.games.racetrack.solver.search import solve
from model.games.racetrack.state import Excursion
from tests.support.paths import FAULTS
from tests.support.racetrack_levels import (
    apply_actions,
    box,
    car,
    lane,
    patch,
    race,
    ring,
    ring_with_short_cut,
    shipped_level,
    with_shapes,
)


def mistakes_along(level, path, state=None):
    state, found = state or rules.start(level, 1), []
    for point in path:
        state = apply_actions(state, point)
        found += standings_of(state).mistakes
    return found


def test_a_crash_is_foreseen_exactly_when_no_clean_moves_avoid_it():
    level = with_shapes(ring(), patch("oil", 28, 4, 32, 10), patch("sand", 30, 12, 36, 14))
    course, rng, verdicts = course_of(level), Rng(4), []

    @cache
    def survives(at, velocity, turns):
        return not turns or any(
            survives(to, (to[0] - at[0], to[1] - at[1]), turns - 1)
            for to in course.option_points(at, velocity)
            if course.is_clean(at, to)
        )

    for _ in range(60):
        at = rng.choice(range(21, 34)), rng.choice(range(4, 11))
        state = race(level, car(at, (rng.choice(range(1, 6)), rng.choice(range(-1, 3)))))
        outlooks = option_outlooks(state, 0)
        for to in filter(lambda to: course.is_clean(at, to), rules.legal_points(state, 0)):
            verdicts.append(outlooks.get(to) == "crash ahead")
            assert verdicts[-1] != survives(to, (to[0] - at[0], to[1] - at[1]), 25)
    assert 40 < sum(verdicts) < len(verdicts) - 40


def test_a_crash_beyond_the_finish_line_is_no_crash():
    level = lane(finish_line=Gate((27, 2), (27, 8)))
    assert option_outlooks(race(level, car((16, 5), (7, 0))), 0) == {}
    assert option_outlooks(race(level, car((23, 5), (3, 0))), 0) == {
        (27, y): "finish" for y in (4, 5, 6)
    }


def test_a_car_on_the_grass_is_told_which_options_lose_a_turn_or_send_it_back():
    stray = car((22, 18), (0, 1), excursion=Excursion((22, 10), 8))
    outlooks = option_outlooks(race(ring(), stray), 0)
    assert (outlooks[22, 19], outlooks[22, 20]) == ("lost turn", "sent back")
    returning = car((22, 11), excursion=Excursion((22, 10), 1))
    assert (22, 10) not in option_outlooks(race(ring(), returning), 0)


def test_places_go_by_the_distance_left():
    points = ((24, 7), 0), ((33, 20), 1), ((28, 7), 0), ((24, 7), 0)
    cars = (car(at, passed=passed, turns=3) for at, passed in points)
    assert running_places(race(ring(), *cars)) == (3, 1, 2, 3)
    assert running_places(rules.start(ring(), 2)) == ()


@pytest.mark.parametrize("level", [ring(), lane(finishes=((28, 5),))], ids=["circuit", "sprint"])
def test_two_moves_backwards_are_the_wrong_way(level):
    path = (25, 6), (24, 6), (24, 6), (25, 6)
    found = mistakes_along(level, path, race(level, car((26, 6))))
    assert found == [None, "wrong way", None, None]


def test_a_car_that_took_the_branch_without_the_gate_has_missed_it():
    level = with_shapes(ring(), *ring_with_short_cut().shapes[2:])
    path = (22, 20), (21, 22), (19, 23), (16, 23), (13, 23)
    found = mistakes_along(level, path, race(level, car((22, 18), (0, 2))))
    assert found[-2:] == ["missed gate"] * 2 and "wrong way" not in found


@pytest.mark.parametrize("name", ["figure-of-eight", "hairpins", "hill-climb"])
def test_the_best_lap_makes_no_mistake(name):
    level = shipped_level(name)
    assert not any(mistakes_along(level, solve(level).path))


def test_the_long_way_round_a_fork_is_no_mistake():
    level = load_level(FAULTS / "levels" / "short-cut.gwlevel")
    (fork,) = forks_of(course_of(level))
    assert not any(mistakes_along(level, solve(level, barriers=fork.barriers_for(0)).path))


def test_a_turn_into_the_laps_beginning_just_before_the_finish_is_the_wrong_way():
    level = with_shapes(ring(), box(21, 8, 24, 22))
    path = (23, 8), (25, 7), (28, 7), (31, 8), (33, 10)
    found = mistakes_along(level, path, race(level, car((22, 10), (0, -2), passed=3)))
    assert found[-2:] == ["wrong way"] * 2 and "missed gate" not in found
