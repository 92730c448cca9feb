import math

import pytest

from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.gates import with_gates
from model.games.racetrack.level import Gate, Polygon, RacetrackLevel
from model.games.racetrack.solver import search
from tests.support.racetrack_levels import LOOP, box, lane, loop, ring, road

FIRST, SECOND, THIRD = ring().checkpoints


def plus(*shapes, **changes):
    return ring(shapes=(*ring().shapes, *shapes), **changes)


CASES = {
    "nothing drawn": (RacetrackLevel(), "no-track", "error", None),
    "an open road": (
        with_gates(RacetrackLevel(shapes=(road(LOOP, closed=False),))),
        "no-loop",
        "error",
        LOOP[-1],
    ),
    "a loop over the edge": (loop(height=28), "no-loop", "error", (40, 28)),
    "stretches that run together": (
        loop(
            width=110,
            shapes=(road([LOOP[0], (48, 24), (70, 22), (88, 21), (70, 19), (48, 16), *LOOP[4:]]),),
        ),
        "skips-track",
        "warning",
        (88, 21),
    ),
    "a gap": (plus(box(24, 0, 26, 12, cut=True)), "no-loop", "error", None),
    "no start line": (ring(start_line=None), "no-start", "error", None),
    "a slanted start": (ring(start_line=Gate((20, 4), (22, 10))), "no-start", "error", (21, 7)),
    "a start between columns": (
        ring(start_line=Gate((20.5, 4), (20.5, 10))),
        "no-start",
        "error",
        (20, 7),
    ),
    "a short gate": (
        ring(checkpoints=(Gate((34, 15), (30, 15)), SECOND)),
        "short-gate",
        "error",
        (32, 15),
    ),
    "a gate on the grass": (
        ring(checkpoints=(Gate((14, 15), (18, 15)),)),
        "short-gate",
        "error",
        (16, 15),
    ),
    "a gate facing back": (
        ring(checkpoints=(FIRST, SECOND.reversed(), THIRD)),
        "wrong-way",
        "warning",
        (20, 23),
    ),
    "a tight gap": (plus(box(24, 0, 26, 9.5, cut=True)), "too-narrow", "warning", (25, 10)),
    "a crack round a corner": (
        lane(
            shapes=(
                box(2, 2, 6, 8),
                box(6, 6.3, 13.6, 6.6),
                box(13.3, 5, 13.6, 6.6),
                box(11, 2, 16, 5),
            )
        ),
        "too-narrow",
        "error",
        None,
    ),
    "a short cut": (
        plus(box(10, 11, 30, 12.5), box(22, 10, 24, 11), box(16, 10, 18, 11), checkpoints=()),
        "skips-track",
        "warning",
        None,
    ),
    "a gate on a branch": (
        plus(box(32, 13, 34, 17, cut=True), checkpoints=(Gate((36, 15), (34, 15)), SECOND)),
        "on-a-branch",
        "warning",
        (35, 15),
    ),
    "too few rounds": (ring(round_limit=5), "round-limit", "error", None),
    "a loose piece": (plus(box(18, 13, 22, 17)), "loose-piece", "warning", (20, 15)),
    "a flat polygon": (plus(Polygon(((1, 1), (2, 2), (3, 3)))), "sliver", "warning", (1, 1)),
    "a sprint with no start": (lane(starts=()), "no-start", "error", None),
    "a sprint with no finish": (lane(finishes=((0, 0),)), "no-finish", "error", (0, 0)),
    "a stray point": (lane(starts=((3, 4), (0, 9))), "stray-points", "warning", (0, 9)),
    "a start that is a finish": (lane(finishes=((3, 4),)), "start-is-finish", "error", (3, 4)),
    "a wall across a sprint": (
        lane(shapes=(box(2, 2, 8, 8), box(9, 2, 28, 8))),
        "no-way",
        "error",
        (13, 4),
    ),
    "a sprint that ends early": (lane(finishes=((5, 4),)), "skips-track", "warning", (28, 5)),
    "no room": (
        lane(shapes=(box(3, 4, 4, 5),), finishes=((4, 4),), seats=8),
        "no-room",
        "error",
        None,
    ),
}


@pytest.mark.parametrize(("level", "code", "severity", "place"), CASES.values(), ids=CASES)
def test_the_problem_is_found_with_its_place(level, code, severity, place):
    problems = RacetrackGame().check(level)
    found = [problem for problem in problems if problem.code == code]
    assert found, problems
    assert found[0].severity == severity
    assert all(problem.place for problem in problems)
    assert place is None or math.dist(found[0].place, place) < 3.5


def test_sound_tracks_have_none():
    assert RacetrackGame().check(ring()) == ()
    assert RacetrackGame().check(lane(finishes=((27, 4),))) == ()


def test_a_search_that_gave_up_is_a_warning_and_no_verdict(monkeypatch):
    monkeypatch.setattr(search, "MAX_STATES", 500)
    analysis = RacetrackGame().analyse(ring())
    assert [(p.code, p.severity) for p in analysis.problems] == [("gave-up", "warning")]
    assert analysis.par is None
