"""The warning that the best lap leaves out a part of the track."""

import pytest
from msgspec.structs import replace

from model.files.import_registry import import_file, importer_for
from model.files.levels import load_level
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.gates import with_gates
from model.games.racetrack.level import Gate, RacetrackLevel
from tests.support.paths import FAULTS
from tests.support.racetrack_levels import box, lane, ring, road, shipped_level

HAIRPINS = FAULTS / "levels/hairpins-cutting-no-checkpoints.gwlevel"
OVAL = ((50, 66), (90, 66), (112, 58), (112, 42), (90, 34), (30, 34), (8, 42), (8, 58), (20, 66))
# The oval's top straight makes a loop, and crosses itself.
CURL = (*OVAL[:5], (62, 33), (50, 22), (50, 8), (68, 8), (68, 22), (56, 33), *OVAL[5:])
# A ring with an arm at the top, whose two sides have two squares of grass between them.
ARM = (
    *(box(4, 30, 86, 60), box(38, 4, 52, 30)),
    *(box(10, 36, 80, 54, cut=True), box(44, 10, 46, 36, cut=True)),
)
SWITCHBACK = (box(2, 26, 120, 31), box(50, 2, 62, 26), box(55, 7, 57, 31, cut=True))


def circuit(*shapes, **changes):
    level = with_gates(RacetrackLevel(width=120, height=72, shapes=shapes))
    return replace(level, **{"auto_gates": False, "checkpoints": ()} | changes)


def sprint(*shapes, **changes):
    return lane(width=124, height=50, shapes=shapes, **changes)


def skips(level):
    return [problem for problem in RacetrackGame().check(level) if problem.code == "skips-track"]


SKIPPING = {  # with the box in which the place must lie
    "hairpins jumped": (load_level(HAIRPINS), (35, 0, 70, 23)),
    "hairpins jumped in each of two laps": (replace(load_level(HAIRPINS), laps=2), (35, 0, 70, 23)),
    "an arm of polygons jumped": (circuit(*ARM, cutting="allowed"), (38, 4, 52, 20)),
    "a road's loop left out": (circuit(road(CURL, 5)), (45, 0, 75, 15)),
    "a sprint's switchback jumped": (
        sprint(*SWITCHBACK, starts=((3, 28),), finishes=((119, 28),), cutting="allowed"),
        (50, 2, 62, 15),
    ),
    "a sprint's loop left out": (
        sprint(
            road(((120, 40), *CURL[4:-3], (4, 40)), 5, closed=False),
            starts=((120, 40),),
            finishes=((4, 40),),
        ),
        (45, 0, 75, 15),
    ),
}
SOUND = {
    "the arm with no cutting": circuit(*ARM),
    "the arm with a checkpoint": circuit(
        *ARM, cutting="allowed", checkpoints=(Gate((45, 3.75), (45, 10.25)),)
    ),
    "the loop with its checkpoints": with_gates(
        RacetrackLevel(width=120, height=72, shapes=(road(CURL, 5),))
    ),
    "cut corners": ring(cutting="allowed", checkpoints=()),
    "a fork, with cutting": replace(shipped_level("the-fork"), cutting="allowed", checkpoints=()),
    "a fork with a long branch": circuit(
        road((*OVAL[:5], (76, 14), (44, 14), *OVAL[5:]), 5), road(OVAL[4:6], 5, closed=False)
    ),
    "a fork round a large island": circuit(
        box(4, 4, 116, 66),
        box(10, 10, 110, 40, cut=True),
        box(10, 46, 110, 60, cut=True),
        start_line=Gate((60, 3.75), (60, 10.25)),
    ),
    "a sprint that runs on past its finish": sprint(
        road(((4, 20), (120, 20)), 5, closed=False), starts=((4, 20),), finishes=((95, 20),)
    ),
    "a sprint's fork": sprint(
        road(((4, 40), (40, 38), (60, 18), (80, 38), (120, 40)), 5, closed=False),
        road(((40, 38), (80, 38)), 5, closed=False),
        starts=((4, 40),),
        finishes=((120, 40),),
    ),
}


@pytest.mark.parametrize(("level", "where"), SKIPPING.values(), ids=SKIPPING)
def test_a_stretch_that_is_left_out_is_found(level, where):
    (problem,), (left, top, right, bottom) = skips(level), where
    assert problem.severity == "warning"
    assert left <= problem.place[0] <= right and top <= problem.place[1] <= bottom


@pytest.mark.parametrize("level", SOUND.values(), ids=SOUND)
def test_forks_and_cut_corners_are_no_skips(level):
    analysis = RacetrackGame().analyse(level)
    assert analysis.par.turns and "skips-track" not in [each.code for each in analysis.problems]


@pytest.mark.parametrize("name", ["Norisring", "Spa", "Silverstone"])
def test_a_real_circuit_may_allow_cutting_if_it_keeps_its_checkpoints(real_data, name):
    path = real_data / "tracks" / "centre-lines" / f"{name}.csv"
    level = import_file(path, importer_for(path).options()).level
    assert not skips(replace(level, cutting="allowed"))
