"""Forks: their ways, the best lap by each, and which the casual bot takes."""

import pytest
from msgspec.structs import replace

from model.files.levels import load_level
from model.games.racetrack.course import course_of
from model.games.racetrack.forks import forks_of
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.gate_edits import with_direction_reversed
from model.games.racetrack.level import Gate
from model.lab.study import Study, playtest
from model.lab.trials import RunPlan
from tests.support.paths import FAULTS
from tests.support.racetrack_levels import (
    box,
    lane,
    patch,
    ring,
    ring_with_short_cut,
    shipped_level,
    with_shapes,
)
from tests.support.reference_solver import reference_par

analyse = RacetrackGame().analyse


def turns_lost(level):
    return [{each.way.name: each.turns_lost for each in fork} for fork in analyse(level).forks]


def strip(*islands, **changes):
    """Return a wide sprint from left to right, with these rectangles of grass in it."""
    shapes = box(1, 1, 59, 19), *(box(*island, cut=True) for island in islands)
    ends = {"starts": ((3, 4),), "finish_line": Gate((52, 0), (52, 20))}
    return lane(width=60, height=20, shapes=shapes, **ends | changes)


def test_a_way_that_is_far_slower_is_measured_and_warned_of():
    level = load_level(FAULTS / "levels" / "short-cut.gwlevel")
    assert turns_lost(level) == [{"long way": 13, "short way": 0}]
    (problem,) = analyse(level).problems
    assert (problem.severity, problem.code) == ("warning", "useless-way")
    assert problem.message.startswith("The long way is never worth taking: it is 13 turns slower")


def test_a_slow_way_is_worth_taking_if_the_fast_one_is_oily():
    level = load_level(FAULTS / "levels" / "short-cut.gwlevel")
    assert analyse(with_shapes(level, patch("oil", 38, 4, 42, 10))).problems == ()
    assert analyse(with_shapes(level, patch("oil", 38, 28, 42, 36))).problems != ()


def test_a_way_that_sand_has_spoilt_is_to_be_cleared_and_not_shortened():
    level = load_level(FAULTS / "levels" / "short-cut.gwlevel")
    (problem,) = analyse(with_shapes(level, patch("sand", 38, 28, 42, 36))).problems
    assert "Take some sand off it" in problem.message
    assert "Shorten it" in analyse(level).problems[0].message


def test_each_ways_lap_is_the_par_of_the_track_without_the_other():
    level = ring_with_short_cut(patch("sand", 21, 12, 24, 17))
    (ways,) = analyse(level).forks
    without = {
        "long way": box(20, 13, 25, 18, cut=True),
        "short way": box(29, 12, 37, 18, cut=True),
    }
    pars = {name: reference_par(with_shapes(level, cut)) for name, cut in without.items()}
    assert {each.way.name: each.lap.turns for each in ways} == pars


@pytest.mark.parametrize("name", ["oval", "figure-of-eight", "hill-climb"])
def test_infields_are_no_forks(name):
    assert forks_of(course_of(shipped_level(name))) == ()


def test_an_obstacle_is_no_fork():
    assert forks_of(course_of(with_shapes(ring(), box(25, 6, 28, 8, cut=True)))) == ()


def test_left_and_right_are_the_drivers():
    level = with_shapes(ring(), box(14, 22, 26, 24, cut=True), checkpoints=ring().checkpoints[::2])
    for each, left_is_outside in (
        (level, True),
        (with_direction_reversed(level, frozenset()), False),
    ):
        (fork,) = forks_of(course_of(each))
        assert [way.name for way in fork.ways] == ["left-hand way", "right-hand way"]
        assert (fork.ways[0].gate.middle[1] > 24) == left_is_outside
        assert (fork.ways[0].gate.forward[0] < 0) == left_is_outside


def test_islands_side_by_side_are_one_fork_and_islands_in_a_row_are_two():
    (three,) = turns_lost(strip((15, 6, 40, 7), (15, 12, 40, 13)))
    assert (
        list(three) == ["left-hand way", "middle way", "right-hand way"]
        and three["left-hand way"] == 0
    )
    first, second = turns_lost(strip((8, 9, 22, 11), (30, 9, 44, 11)))
    assert [*first, *second] == [
        f"{side}-hand way at fork {n}" for n in "12" for side in ("left", "right")
    ]


def test_a_branch_that_a_checkpoint_rules_out_is_no_way():
    assert turns_lost(with_shapes(ring(), *ring_with_short_cut().shapes[2:])) == []


def test_a_way_that_is_too_narrow_has_no_lap():
    level = ring_with_short_cut()
    level = replace(level, shapes=(*level.shapes[:2], box(21.3, 8, 21.7, 22)))
    assert turns_lost(level) == [{"long way": 0, "short way": None}]
    assert "useless-way" in [problem.code for problem in analyse(level).problems]


def way_shares(level, share="cars"):
    charts = playtest(level, ["casual"] * 2, games=20, seed=1).charts
    chart = next(chart for chart in charts if chart.name == f"way_{share}")
    return {bar.label: bar.estimate.value for bar in chart.bars}


def test_sand_turns_casual_cars_from_a_short_cut_and_the_lab_counts_them():
    plain, sandy = ring_with_short_cut(), ring_with_short_cut(patch("sand", 20, 8, 25, 23))
    assert way_shares(plain)["Short way"] > 0.7 > 0.4 > way_shares(sandy)["Short way"]
    for share in ("cars", "wins"):
        assert sum(way_shares(plain, share).values()) == pytest.approx(1)


def test_a_baseline_is_compared_in_its_cars_by_each_way():
    plain, sandy = ring_with_short_cut(), ring_with_short_cut(patch("sand", 20, 8, 25, 23))
    study = Study(RunPlan(sandy, ("casual",) * 2, 20, 1))
    study.compare_with_level(plain)
    list(study.play(None))
    row = study.report().rows["cars_by_short_way"]
    assert row.change.is_significant and row.change.difference.value < -0.2
