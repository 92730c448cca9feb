"""Holds the quick judgements of a move to the plain ones."""

import random

import pytest

from model.files.levels import load_level
from model.files.shipped import shipped_levels
from model.games.racetrack import driving
from model.games.racetrack.course import Course, gate_crossing
from model.games.racetrack.state import Car

TRACKS = [path for path in shipped_levels() if path.parent.name == "racetrack"][::3]


@pytest.mark.parametrize("path", TRACKS, ids=lambda path: path.stem)
def test_a_move_is_judged_as_by_the_whole_surface_and_the_whole_rules(path):
    course, rng, plain_moves = Course(level := load_level(path)), random.Random(1), 0
    points = [(x, y) for x in range(level.width) for y in range(level.height)]
    for start in rng.choices([*filter(course.is_on_track, points)] * 5 + points, k=1500):
        end = start[0] + rng.randint(-5, 5), start[1] + rng.randint(-5, 5)
        is_clean = course.is_on_track(end) and (
            level.cutting == "allowed" or course.surface.covers_line(start, end)
        )
        assert course.is_clean(start, end) == is_clean
        car = Car(start, passed=rng.randrange(max(1, course.gates_to_finish)))
        if course.gates and gate_crossing(course.next_gate(car.passed), start, end, True):
            assert course.gates_after_move(car.passed, start, end)[0] != car.passed
        if quick := driving.plain_move(course, car, end):
            assert quick == driving.drive(course, car, end, frozenset())
            plain_moves += 1
    assert plain_moves > 100
