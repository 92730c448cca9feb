"""What a driver is told before they choose: what each option leads to, and how the race stands."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from model.core.progress import Progress, no_progress
from model.games.racetrack import rules
from model.games.racetrack.course import Course, course_of, move_length
from model.games.racetrack.distances import FAR, points_before
from model.games.racetrack.driving import crosses_finish_line, drive
from model.games.racetrack.heuristic import heuristic_for
from model.games.racetrack.level import GridPoint
from model.games.racetrack.solver.search import CarState
from model.games.racetrack.state import Car, RacetrackState

Outlook = Literal["finish", "crash ahead", "lost turn", "sent back"]
Mistake = Literal["wrong way", "missed gate"]

_MAX_STATES = 20_000  # for one option; past that, a crash is not known to be certain
_REPORT_EVERY = 200
_MIN_GROUND_LOST = 2  # squares in two moves; less is only a wide line through a bend
_LATER_GATES = 3  # how far past a missed gate a car is still recognised to have missed it


@dataclass(frozen=True)
class Standings:
    """How a race stands, by seat. It is empty until it has been worked out."""

    places: tuple[int, ...] = ()  # from 1; also empty until the cars have set off
    mistakes: tuple[Mistake | None, ...] = ()


def standings_of(race: RacetrackState, progress: Progress = no_progress) -> Standings:
    """Return the places and mistakes. On a large track this is too slow for the window's thread."""
    mistakes = (mistake_of(course_of(race.level), car, progress) for car in race.cars)
    return Standings(running_places(race, progress), tuple(mistakes))


def option_outlooks(
    race: RacetrackState, seat: int, progress: Progress = no_progress
) -> dict[GridPoint, Outlook]:
    """Return what each of a car's legal moves leads to, where that is more than driving on."""
    course, car = course_of(race.level), race.cars[seat]
    outlooks: dict[GridPoint, Outlook] = {}
    doomed: set[CarState] = set()
    for to in rules.legal_points(race, seat) if car.at else ():
        after = drive(course, car, to, rules.occupied_points(race, seat))
        if after.finished is not None:
            outlooks[to] = "finish"
        elif after.trail[-1].kind == "sent back":
            outlooks[to] = "sent back"
        elif after.waits:
            outlooks[to] = "lost turn"
        elif _must_crash(course, CarState(to, after.velocity, after.passed), doomed, progress):
            outlooks[to] = "crash ahead"
    return outlooks


def _must_crash(course: Course, car: CarState, doomed: set[CarState], progress: Progress) -> bool:
    """Return whether no clean moves at all let a lone car stop or finish.

    It searches depth first, slowest move first. `doomed` has the states already shown to crash.
    """
    seen, stack = {car}, [car]
    while stack:
        at, velocity, passed = stack.pop()
        can_stop = velocity == (0, 0) or (
            move_length((0, 0), velocity) == 1 and course.surface_at(at) != "oil"
        )
        if can_stop or course.is_finish(passed, at) or len(seen) > _MAX_STATES:
            return False
        options = course.option_points(at, velocity)
        clean = [to for to in options if course.is_clean(at, to)]
        if not clean and any(
            crosses_finish_line(course, Car(at, passed=passed), to) for to in options
        ):
            return False
        for to in sorted(clean, key=lambda to: -abs(to[0] - at[0]) - abs(to[1] - at[1])):
            after = course.gates_after_move(passed, at, to)[0]
            following = CarState(to, (to[0] - at[0], to[1] - at[1]), after)
            if following not in seen and following not in doomed:
                seen.add(following)
                stack.append(following)
                if len(seen) % _REPORT_EVERY == 0:
                    progress(len(seen))
    doomed |= seen
    return True


def running_places(race: RacetrackState, progress: Progress = no_progress) -> tuple[int, ...]:
    """Return each seat's place by the distance that its car has left. Level cars share a place."""
    if race.turn is None:
        return rules.finishing_places(race)
    if not all(car.turns for car in race.cars):
        return ()
    standing_of = heuristic_for(course_of(race.level)).standing_of
    standings = [standing_of(car, progress) for car in race.cars]
    return tuple(1 + sum(other > standing for other in standings) for standing in standings)


def mistake_of(course: Course, car: Car, progress: Progress = no_progress) -> Mistake | None:
    """Return why a car's last two moves have both led away from its next gate, if it is a mistake.

    It is none on the long way round a fork, which may begin by leading away from the gate.
    """
    # One move is no evidence: it may be a turn on the spot, or a step out of another car's way.
    if not car.is_racing or [step.kind for step in car.trail[-2:]] != ["move", "move"]:
        return None
    points, heuristic = [step.to for step in car.trail[-3:]], heuristic_for(course)
    moves_undone = (course.gates_after_move(car.passed, to, at) for at, to in pairwise(points))
    if any(passed < car.passed for passed, _ in moves_undone):  # it has only just passed a gate
        return None
    ahead = [heuristic.distance_ahead(point, car.passed, progress) for point in points]
    if not ahead[0] < ahead[1] < ahead[2] < FAR or ahead[2] - ahead[0] < _MIN_GROUND_LOST:
        return None
    if car.passed < 0:
        return "wrong way"
    behind = [heuristic.distance_behind(point, car.passed, progress) for point in points]
    if behind[0] > behind[1] > behind[2]:
        return "wrong way"
    if not _heads_for_later_gate(course, points, car.passed, progress):
        return None
    # No gate comes after the finish, so this is a wrong turn into the lap's beginning.
    return "wrong way" if car.passed + 1 == course.gates_to_finish else "missed gate"


def _heads_for_later_gate(
    course: Course, points: list[GridPoint], passed: int, progress: Progress
) -> bool:
    """Return whether the points lead to a gate after the next, and closer to it than that is."""
    before = points_before(course, course.next_gate(passed)) if course.is_circuit else []
    distance = heuristic_for(course).distance_ahead
    return bool(before) and any(
        distance(points[-1], later, progress)
        < min(distance(point, later, progress) for point in (points[0], *before))
        for later in range(passed + 1, passed + min(len(course.gates), 1 + _LATER_GATES))
    )
