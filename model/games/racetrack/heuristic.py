"""Rates moves without a full search: by the distance left, and whether the car could stop."""

import math
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

import numpy as np

from model.core.progress import Progress, no_progress
from model.games.racetrack.course import Course, crosses_any, move_length, velocities_on
from model.games.racetrack.distances import FAR, DistanceField, field_ahead, field_behind
from model.games.racetrack.driving import drive
from model.games.racetrack.level import Gate, GridPoint, Surface
from model.games.racetrack.state import Car
from model.games.racetrack.walks import rings_around
from model.geometry.splines import FloatArray, vector_lengths

_GATE_BONUS = 5000  # outweighs the distance between two gates
T = TypeVar("T")
_MAX_CACHED_STOPS, _MAX_CACHED_ANSWERS = 300_000, 20_000
_MAX_DISTANCE_BYTES = 100_000_000  # one distance field of the largest sheet takes 4 MB at most
_REPORT_EVERY = 500  # positions, which take a few hundredths of a second

Barriers = tuple[Gate, ...]  # across the ways that a driver has chosen not to take
_Stops = dict[tuple[GridPoint, GridPoint, int], float]  # by point, velocity and gates passed
Ranking = tuple[tuple[float, GridPoint], ...]  # each move's cost and point, the best first


class DrivingHeuristic:
    """Rates moves and cars on one course. It caches, but earlier calls never change an answer.

    Multiples of `FAR` separate the classes of a move's cost.
    """

    def __init__(self, course: Course) -> None:
        self._course = course
        # By sector and barriers. With None for those, it is the distance back.
        self._distance_fields: dict[tuple[int, Barriers | None], DistanceField] = {}
        self._stop_caches: dict[Barriers, _Stops] = {}
        # Answers, which are read without the lock: races come to the same positions often.
        self._rankings: dict[Hashable, Ranking] = {}
        self._distances: dict[Hashable, float] = {}
        self._lock = threading.Lock()
        # These belong to the call which holds the lock.
        self._progress: Progress = no_progress
        self._barriers: Barriers = ()
        self._stops: _Stops = {}
        self._positions_visited = 0

    def rank_moves(
        self,
        car: Car,
        points: list[GridPoint],
        progress: Progress = no_progress,
        barriers: Barriers = (),
    ) -> Ranking:
        """Return (cost, point) for each move, best first. `is_safe` tells what a cost means."""
        key = (car.at, car.passed, car.excursion, car.waits, barriers, *points)
        if (ranked := self._rankings.get(key)) is None:
            with self._call(progress, barriers):
                ranked = tuple(sorted([(self._move_cost(car, to), to) for to in points]))
            _remember(self._rankings, key, ranked)
        return ranked

    def standing_of(self, car: Car, progress: Progress = no_progress) -> float:
        """Return a score that is higher the further on a car is.

        A car that is off the track counts as being where it left.
        """
        at = car.excursion.left_at if car.excursion else car.at
        if car.finished is not None or at is None:
            return -FAR if at is None else 100 * FAR - 10 * (car.turns + (car.finished or 0))
        return _GATE_BONUS * car.passed - self.distance_ahead(at, car.passed, progress)

    def distance_ahead(self, at: GridPoint, passed: int, progress: Progress) -> float:
        """Return how far it is to the next gate or the finish, after that many gates."""
        if (distance := self._distances.get((at, passed))) is None:
            with self._call(progress):
                distance = self._distance(at, passed, ())
            _remember(self._distances, (at, passed), distance)
        return distance

    def distance_behind(self, at: GridPoint, passed: int, progress: Progress) -> float:
        """Return how far it is back to the gate last passed, or to a sprint's start."""
        with self._call(progress):
            return self._distance(at, passed, None)

    @staticmethod
    def is_safe(cost: float) -> bool:
        """Return whether a move of this cost lets the car stop, or finish, on the track."""
        return cost < 3 * FAR

    @contextmanager
    def _call(self, progress: Progress, barriers: Barriers = ()) -> Iterator[None]:
        with self._lock:
            self._progress, self._barriers, self._positions_visited = progress, barriers, 0
            if sum(map(len, self._stop_caches.values())) > _MAX_CACHED_STOPS:
                self._stop_caches.clear()
            self._stops = self._stop_caches.setdefault(barriers, {})
            try:
                yield
            finally:
                self._progress = no_progress

    def _count_position(self) -> None:
        self._positions_visited += 1
        if self._positions_visited % _REPORT_EVERY == 0:
            self._progress(self._positions_visited)

    def _move_cost(self, car: Car, to: GridPoint) -> float:
        """Return a move's cost. From low to high: finishing, safe, too fast, off the track."""
        course, at = self._course, car.at
        assert at is not None
        passed = None if car.excursion else course.gates_after_plain_move(car.passed, at, to)
        if passed is not None:  # the usual move, which is judged without making a car
            return self._cost_on_track(to, (to[0] - at[0], to[1] - at[1]), passed, car.waits)
        after = drive(course, car, to, frozenset())
        if after.finished is not None:
            return -FAR * 100 + after.finished
        if after.excursion:  # slow down, and turn towards the stretch that was left
            stops_at = [p + v * abs(v) // 2 for p, v in zip(to, after.velocity, strict=True)]
            driven = car.excursion.driven if car.excursion else 0
            rejoin = _rejoin_points(self._course, after.excursion.left_at, min(driven, 30))
            to_track = float(vector_lengths(rejoin - stops_at).min())
            return 9 * FAR + to_track + move_length((0, 0), after.velocity) / 4
        assert after.at is not None
        if (
            car.excursion
            and course.surface_at(after.at) == "oil"
            and self._cost_after_braking(after.at, after.velocity, after.passed) == math.inf
        ):
            return 12 * FAR  # it would slide off again, and could do so from side to side for ever
        return self._cost_on_track(after.at, after.velocity, after.passed, after.waits)

    def _cost_on_track(self, at: GridPoint, velocity: GridPoint, passed: int, waits: bool) -> float:
        """Return the cost of a move that leaves a car on the track, and still racing."""
        if (stop := self._cost_after_braking(at, velocity, passed)) == math.inf:
            return 6 * FAR + abs(velocity[0]) + abs(velocity[1])
        # A car at rest needs no braking, so this is the `_cost_to_go`, from the cache.
        return stop + self._cost_after_braking(at, (0, 0), passed) + (3 if waits else 0)

    def _cost_to_go(self, at: GridPoint, passed: int) -> float:
        """Return the distance to the next gate, less a larger bonus for each gate passed."""
        return self._distance(at, passed, self._barriers) - _GATE_BONUS * passed

    def _distance(self, at: GridPoint, passed: int, barriers: Barriers | None) -> float:
        course, fields = self._course, self._distance_fields
        sector = passed % len(course.gates) if passed > 0 else passed
        if (field := fields.get((sector, barriers))) is None:
            while (
                sum(each.distances.size_in_bytes for each in fields.values()) > _MAX_DISTANCE_BYTES
            ):
                del fields[next(iter(fields))]  # the oldest
            field = fields[sector, barriers] = (
                field_behind(course, sector)
                if barriers is None
                else field_ahead(course, sector, barriers)
            )
        return field.distance(at, self._count_position)

    def _cost_after_braking(self, at: GridPoint, velocity: GridPoint, passed: int) -> float:
        """Return the least `_cost_to_go` after braking hard; infinite if the car cannot stop."""
        if (cost := self._stops.get(key := (at, velocity, passed))) is None:
            cost = self._stops[key] = self._brake(at, velocity, passed)
        return cost

    def _brake(self, at: GridPoint, velocity: GridPoint, passed: int) -> float:
        course, speed = self._course, max(abs(velocity[0]), abs(velocity[1]))
        while course.has_oil and speed and course.surface_at(at) == "oil":
            if course.is_finish(passed, at):
                break
            to = (at[0] + velocity[0], at[1] + velocity[1])
            if not course.is_clean(at, to):
                return math.inf
            at, passed = to, course.gates_after_move(passed, at, to)[0]
        if course.is_finish(passed, at):
            return -FAR
        if speed <= 1:
            return self._cost_to_go(at, passed)
        self._count_position()
        best = math.inf
        for slower in _slower_velocities(course.surface_at(at), velocity):
            to = (at[0] + slower[0], at[1] + slower[1])
            if self._barriers and crosses_any(self._barriers, at, to):
                continue
            if (after := course.gates_after_plain_move(passed, at, to)) is not None:
                best = min(best, self._cost_after_braking(to, slower, after))
            elif course.is_clean(at, to):
                return -FAR  # it finishes
        return best


@lru_cache(maxsize=4096)
def _slower_velocities(surface: Surface, velocity: GridPoint) -> list[GridPoint]:
    speed = move_length((0, 0), velocity)
    return [v for v in velocities_on(surface, velocity) if move_length((0, 0), v) < speed]


def _remember(answers: dict[Hashable, T], key: Hashable, answer: T) -> None:
    if len(answers) > _MAX_CACHED_ANSWERS:
        answers.clear()
    answers[key] = answer


@lru_cache(maxsize=512)
def _rejoin_points(course: Course, centre: GridPoint, steps: int) -> FloatArray:
    """Return the track points within that many steps, where a car may rejoin with no short cut.

    Points on oil are left out. If that leaves none, the nearest beyond the oil serve.
    """
    points: list[GridPoint] = []
    for step, ring in enumerate(rings_around(course, [centre])):
        if step > steps and points:
            break
        points += (point for point in ring if course.surface_at(point) != "oil")
    return np.array(points or [centre], float)


@lru_cache(maxsize=4)
def heuristic_for(course: Course) -> DrivingHeuristic:
    """Return the course's heuristic, from a cache, so that all bots share its distances."""
    return DrivingHeuristic(course)
