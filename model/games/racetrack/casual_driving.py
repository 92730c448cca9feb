"""How the casual bot picks a move, and which way it takes where the track forks.

Like a club driver, it has tried each way a few times. It prefers the one that went faster, and the
closer their times were, the more often it takes the other.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from statistics import fmean

import shapely

from model.core.progress import Progress
from model.core.rng import Rng
from model.games.racetrack import rules
from model.games.racetrack.course import Course, move_length
from model.games.racetrack.distances import FAR
from model.games.racetrack.forks import Fork, forks_of
from model.games.racetrack.heuristic import Barriers, heuristic_for
from model.games.racetrack.level import GridPoint
from model.games.racetrack.planner import Planner
from model.games.racetrack.state import Car

_SECOND_BEST_CHANCE, _UNSAFE_MOVE_CHANCE, _PLAN_SLIP_CHANCE = 0.3, 0.01, 0.1
_STUCK_TURNS, _PLANNED_TURNS = 4, 12  # after being stuck so long, it follows a plan for so long
_PRACTICE_LAPS, _MAX_PRACTICE_TURNS = 12, 700  # for each way
_INDIFFERENCE = 3.0  # turns: a way that is this much slower is taken e times less often
_WAY_STREAM = -1  # keeps the choice of a way apart from the rolls of each round


class CasualDriver:
    """Drives one car by sight."""

    def __init__(self) -> None:
        self._planner = Planner()

    def choose(
        self,
        course: Course,
        car: Car,
        points: list[GridPoint],
        rng: Rng,
        barriers: Barriers,
        progress: Progress,
    ) -> GridPoint:
        """Return the best move by sight, often the second best, and now and then one too fast."""
        heuristic, roll = heuristic_for(course), rng.fraction()
        # A gap or some oil can be passed only with a run-up, which no driver finds by sight.
        needs_plan = (roll >= _PLAN_SLIP_CHANCE and _faces_a_jump(course, car, progress)) or (
            course.has_oil and _was_stuck(car)
        )
        if needs_plan and (to := self._planner.next_point(course, car, points, progress, barriers)):
            return to
        ranked = heuristic.rank_moves(car, points, progress, barriers)
        if roll < _UNSAFE_MOVE_CHANCE:
            safe = sum(heuristic.is_safe(cost) for cost, _ in ranked)
            if 0 < safe < len(ranked):
                return ranked[safe][1]
        has_second = roll < _SECOND_BEST_CHANCE and ranked[1:] and heuristic.is_safe(ranked[1][0])
        return ranked[1 if has_second and not _finishes(course, car, ranked[0][1]) else 0][1]


def chosen_barriers(course: Course, car: Car, seed: int, progress: Progress) -> Barriers:
    """Return the lines across the ways that the driver with this seed leaves out on this lap."""
    barriers: Barriers = ()
    for number, fork in enumerate(forks_of(course)):
        if chances := way_chances(course, fork, progress):
            lap = max(car.passed, 0) // len(course.gates) if course.is_circuit else 0
            roll, way = Rng(seed, _WAY_STREAM, lap, number).fraction(), 0
            while (roll := roll - chances[way]) >= 0 and way + 1 < len(chances):
                way += 1
            barriers += _barriers_unless_committed(fork, way, car, chances)
    return barriers


def way_chances(course: Course, fork: Fork, progress: Progress) -> list[float]:
    """Return how often the casual bot takes each way; empty if it got round by none of them."""
    known = _practice_times(course)
    for way in range(len(fork.ways)):
        if fork.ways[way].name not in known:
            laps = list(_practice_laps(course, fork, way, progress))
            known[fork.ways[way].name] = fmean(laps) if laps else math.inf
    times = [known[way.name] for way in fork.ways]
    if min(times) == math.inf:
        return []
    weights = [math.exp((min(times) - time) / _INDIFFERENCE) for time in times]
    return [weight / sum(weights) for weight in weights]


@lru_cache(maxsize=8)
def _practice_times(course: Course) -> dict[str, float]:
    """Return the course's cache of mean lap times by way. `progress` cannot be part of a key."""
    return {}


def _practice_laps(course: Course, fork: Fork, way: int, progress: Progress) -> Iterator[int]:
    """Yield the turns of each of a lone car's laps by this way."""
    turns_left, one_lap = _MAX_PRACTICE_TURNS, len(course.gates)
    for number in range(_PRACTICE_LAPS):
        driver, rng, barriers = CasualDriver(), Rng(number), fork.barriers_for(way)
        race = rules.apply(rules.start(course.level, 1), 0, rng.choice(course.starts))
        while race.turn is not None and not 0 < one_lap <= race.cars[0].passed:
            if race.round > max(turns_left, 0 if number else 3 * _MAX_PRACTICE_TURNS):
                return
            points = rules.legal_points(race, 0)
            move = driver.choose(course, race.cars[0], points, rng, barriers, progress)
            race = rules.apply(race, 0, move)
        car = race.cars[0]
        turns_left -= car.turns
        is_round = car.finished is not None or race.turn is not None
        if is_round and fork.way_taken([step.to for step in car.trail]) == way:
            yield car.turns


def _barriers_unless_committed(fork: Fork, way: int, car: Car, chances: list[float]) -> Barriers:
    """Return the barriers for a way, or for another that traffic has pushed the car into."""
    assert car.at is not None
    for number, other in enumerate(fork.ways):
        if chances[number] and shapely.intersects_xy(other.area, *car.at):
            return fork.barriers_for(number)
    return fork.barriers_for(way)


def _finishes(course: Course, car: Car, to: GridPoint) -> bool:
    assert car.at is not None
    return course.is_finish(course.gates_after_move(car.passed, car.at, to)[0], to)


def _faces_a_jump(course: Course, car: Car, progress: Progress) -> bool:
    """Return whether no single steps lead from the car to its next gate or the finish."""
    if car.at is None or car.excursion:
        return False
    return heuristic_for(course).distance_ahead(car.at, car.passed, progress) >= FAR


def _was_stuck(car: Car) -> bool:
    """Return whether the car has lately made several clean moves in a row that led nowhere."""
    recent = car.trail[-_PLANNED_TURNS - _STUCK_TURNS :]
    return any(
        move_length(recent[first].to, recent[first + _STUCK_TURNS].to) <= 1
        and all(step.kind == "move" for step in recent[first : first + _STUCK_TURNS + 1])
        for first in range(len(recent) - _STUCK_TURNS)
    )
