"""Rates moves without a full search: by the distance left, and whether the car could stop."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

import numpy as np

from model.core.progress import Progress, no_progress
from model.games.racetrack.course import Course, crosses_any, move_length
from model.games.racetrack.distances import FAR, DistanceField, field_ahead, field_behind
from model.games.racetrack.driving import drive
from model.games.racetrack.level import Gate, GridPoint
from model.games.racetrack.state import Car
from model.games.racetrack.walks import rings_around
from model.geometry.splines import FloatArray, vector_lengths

_GATE_BONUS = 5000  # outweighs the distance between two gates
_MAX_CACHED_STOPS = 300_000
_MAX_DISTANCE_BYTES = 100_000_000  # one distance field of the largest sheet takes 4 MB at most
_REPORT_EVERY = 500  # positions, which take a few hundredths of a second

Barriers = tuple[Gate, ...]  # across the ways that a driver has chosen not to take


class DrivingHeuristic:
    """Rates moves and cars on one course. It caches, but earlier calls never change an answer.

    Multiples of `FAR` separate the classes of a move's cost.
    """

    def __init__(self, course: Course) -> None:
        self._course = course
        # By sector and barriers. With None for those, it is the distance back.
        self._distance_fields: dict[tuple[int, Barriers | None], DistanceField] = {}
        self._stop_caches: dict[Barriers, dict[tuple[GridPoint, GridPoint, int], float]] = {}
        self._lock = threading.Lock()
        # These belong to the call which holds the lock.
        self._progress: Progress = no_progress
        self._barriers: Barriers = ()
        self._positions_visited = 0

    def rank_moves(
        self,
        car: Car,
        points: list[GridPoint],
        progress: Progress = no_progress,
        barriers: Barriers = (),
    ) -> list[tuple[float, GridPoint]]:
        """Return (cost, point) for each move, best first. `is_safe` tells what a cost means."""
        with self._call(progress, barriers):
            if sum(map(len, self._stop_caches.values())) > _MAX_CACHED_STOPS:
                self._stop_caches.clear()
            return sorted((self._move_cost(car, to), to) for to in points)

    def standing_of(self, car: Car, progress: Progress = no_progress) -> float:
        """Return a score that is higher the further on a car is.

        A car that is off the track counts as being where it left.
        """
        at = car.excursion.left_at if car.excursion else car.at
        if car.finished is not None or at is None:
            return -FAR if at is None else 100 * FAR - 10 * (car.turns + (car.finished or 0))
        with self._call(progress):
            return -self._cost_to_go(at, car.passed)

    def distance_ahead(self, at: GridPoint, passed: int, progress: Progress) -> float:
        """Return how far it is to the next gate or the finish, after that many gates."""
        with self._call(progress):
            return self._distance(at, passed, ())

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
        after = drive(self._course, car, to, frozenset())
        if after.finished is not None:
            return -FAR * 100 + after.finished
        if after.excursion:  # slow down, and turn towards the stretch that was left
            stops_at = [p + v * abs(v) // 2 for p, v in zip(to, after.velocity, strict=True)]
            driven = car.excursion.driven if car.excursion else 0
            rejoin = _rejoin_points(self._course, after.excursion.left_at, min(driven, 30))
            to_track = float(vector_lengths(rejoin - stops_at).min())
            return 9 * FAR + to_track + move_length((0, 0), after.velocity) / 4
        assert after.at is not None
        stop = self._cost_after_braking(after.at, after.velocity, after.passed)
        if stop == math.inf and car.excursion and self._course.surface_at(after.at) == "oil":
            return 12 * FAR  # it would slide off again, and could do so from side to side for ever
        if stop == math.inf:
            return 6 * FAR + abs(after.velocity[0]) + abs(after.velocity[1])
        return stop + self._cost_to_go(after.at, after.passed) + (3 if after.waits else 0)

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
        course, speed = self._course, move_length((0, 0), velocity)
        while speed and course.surface_at(at) == "oil" and not course.is_finish(passed, at):
            to = (at[0] + velocity[0], at[1] + velocity[1])
            if not course.is_clean(at, to):
                return math.inf
            at, passed = to, course.gates_after_move(passed, at, to)[0]
        if course.is_finish(passed, at):
            return -FAR
        if speed <= 1:
            return self._cost_to_go(at, passed)
        key, cache = (at, velocity, passed), self._stop_caches.setdefault(self._barriers, {})
        if key not in cache:
            self._count_position()
            best = math.inf
            for vx, vy in course.next_velocities(at, velocity):
                to = (at[0] + vx, at[1] + vy)
                if (
                    max(abs(vx), abs(vy)) < speed
                    and course.is_clean(at, to)
                    and not (self._barriers and crosses_any(self._barriers, at, to))
                ):
                    after = course.gates_after_move(passed, at, to)[0]
                    best = min(best, self._cost_after_braking(to, (vx, vy), after))
            cache[key] = best
        return cache[key]


@lru_cache(maxsize=64)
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
