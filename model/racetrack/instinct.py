"""Rates moves without a full search: by the distance left, and whether the car could stop."""

import heapq
import math
import threading
from collections.abc import Callable
from functools import lru_cache
from itertools import islice

import numpy as np

from model.game import Progress, unwatched
from model.racetrack.course import NINE, Course, crossing, reach
from model.racetrack.driving import drive
from model.racetrack.level import Point
from model.racetrack.point_table import UNKNOWN, PointTable
from model.racetrack.race import Car
from model.racetrack.spline import Floats, lengths
from model.racetrack.walks import rings_around

_FAR = 1e6  # longer than any route; its multiples separate the classes of move cost
_GATE_BONUS = 5000  # outweighs the distance between two gates
_MOST_REMEMBERED = 300_000
_MOST_BYTES = 100_000_000  # one distance field of the largest sheet takes 4 MB at most
_REPORT_EVERY = 500  # positions, which take a few hundredths of a second


class _Approach:
    """Distances along the track to one gate or the finish, by Dijkstra's search run on demand."""

    def __init__(self, course: Course, passed: int) -> None:
        self._course = course
        self._passed = passed
        self.known = PointTable()
        self._queue = [(0.0, point) for point in sorted(course.finishes)]
        self._walls = course.gates and (course.next_gate(passed), course.gates[passed])
        if self._walls:
            self._queue = [(1.0, point) for point in self._just_before()]

    def distance(self, point: Point, count_position: Callable[[], None]) -> float:
        """Return the point's distance, or `_FAR` if there is no route from it.

        `count_position` is called for each point visited, and may raise. A later call then goes on
        from where this one stopped.
        """
        known = self.known.get
        while (distance := known(point)) == UNKNOWN:
            if not self._queue:
                return _FAR
            so_far, here = heapq.heappop(self._queue)
            if known(here) != UNKNOWN:
                continue
            self.known.set(here, so_far)
            for there in self._course.steps(here):
                if known(there) == UNKNOWN and not self._changes_count(there, here):
                    # A diagonal step takes no longer, but costing it more keeps a car straight.
                    step = 1.0 if there[0] == here[0] or there[1] == here[1] else 1.25
                    heapq.heappush(self._queue, (so_far + step, there))
            count_position()
        return distance

    def _changes_count(self, start: Point, end: Point) -> bool:
        """Return whether a step crosses the next gate forwards or the last one backwards."""
        if not self._walls:
            return False
        ahead, behind = self._walls
        back = crossing(behind, start, end, forwards=False) if self._passed >= 0 else None
        return back is not None or crossing(ahead, start, end, forwards=True) is not None

    def _just_before(self) -> list[Point]:
        """Return the track points from which one step crosses the next gate."""
        course, gate = self._course, self._course.next_gate(self._passed)
        (x, y), count = gate.left, math.ceil(math.dist(gate.left, gate.right)) + 1
        dx, dy = (gate.right[0] - x) / count, (gate.right[1] - y) / count
        near = {
            (round(x + dx * n) + across, round(y + dy * n) + down)
            for n in range(count + 1)
            for across, down in NINE
        }
        return [
            point
            for point in sorted(filter(course.on_track, near))
            if any(
                crossing(gate, point, to, forwards=True) is not None for to in course.steps(point)
            )
        ]


class Instinct:
    """Rates moves and cars on one course. It caches, but earlier calls never change an answer."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._approaches: dict[int, _Approach] = {}
        self._stops: dict[tuple[Point, Point, int], float] = {}
        self._lock = threading.Lock()
        self._progress: Progress = unwatched  # that of the call which holds the lock
        self._positions = 0

    def ranked(
        self, car: Car, points: list[Point], progress: Progress = unwatched
    ) -> list[tuple[float, Point]]:
        """Return (cost, point) for each move, best first. `is_safe` tells what a cost means."""
        with self._lock:
            if len(self._stops) > _MOST_REMEMBERED:
                self._stops.clear()
            self._progress, self._positions = progress, 0
            try:
                return sorted((self._cost(car, to), to) for to in points)
            finally:
                self._progress = unwatched

    def headway(self, car: Car) -> float:
        """Return a score that is higher the further on a car is.

        A car that is off the track counts as being where it left.
        """
        at = car.excursion.left_at if car.excursion else car.at
        if car.finished is not None or at is None:
            return -_FAR if at is None else 100 * _FAR - 10 * (car.turns + (car.finished or 0))
        with self._lock:
            return -self._to_go(at, car.passed)

    @staticmethod
    def is_safe(cost: float) -> bool:
        """Return whether a move of this cost lets the car stop, or finish, on the track."""
        return cost < 3 * _FAR

    def _count_position(self) -> None:
        self._positions += 1
        if self._positions % _REPORT_EVERY == 0:
            self._progress(self._positions)

    def _cost(self, car: Car, to: Point) -> float:
        """Return a move's cost. From low to high: finishing, safe, too fast, off the track."""
        after = drive(self._course, car, to, frozenset())
        if after.finished is not None:
            return -_FAR * 100 + after.finished
        if after.excursion:  # slow down, and turn towards the stretch that was left
            stops_at = [p + v * abs(v) // 2 for p, v in zip(to, after.velocity, strict=True)]
            driven = car.excursion.driven if car.excursion else 0
            rejoin = _stretch(self._course, after.excursion.left_at, min(driven, 30))
            to_track = float(lengths(rejoin - stops_at).min())
            return 9 * _FAR + to_track + reach((0, 0), after.velocity) / 4
        assert after.at is not None
        stop = self._stop(after.at, after.velocity, after.passed)
        if stop == math.inf:
            return 6 * _FAR + abs(after.velocity[0]) + abs(after.velocity[1])
        return stop + self._to_go(after.at, after.passed) + (3 if after.waits else 0)

    def _to_go(self, at: Point, passed: int) -> float:
        """Return the distance to the next gate, less a larger bonus for each gate passed."""
        sector = passed % len(self._course.gates) if passed > 0 else passed
        if sector not in self._approaches:
            fields = self._approaches
            while sum(each.known.size_in_bytes for each in fields.values()) > _MOST_BYTES:
                del fields[next(iter(fields))]  # the oldest
            fields[sector] = _Approach(self._course, sector)
        return self._approaches[sector].distance(at, self._count_position) - _GATE_BONUS * passed

    def _stop(self, at: Point, velocity: Point, passed: int) -> float:
        """Return the least `_cost_to_go` after braking hard; infinite if the car cannot stop."""
        course, speed = self._course, reach((0, 0), velocity)
        if course.is_finish(passed, at):
            return -_FAR
        if speed <= 1:
            return self._to_go(at, passed)
        key = (at, velocity, passed)
        if key not in self._stops:
            self._count_position()
            best = math.inf
            for dx, dy in NINE:
                vx, vy = velocity[0] + dx, velocity[1] + dy
                to = (at[0] + vx, at[1] + vy)
                if max(abs(vx), abs(vy)) < speed and course.clean(at, to):
                    best = min(best, self._stop(to, (vx, vy), course.advance(passed, at, to)[0]))
            self._stops[key] = best
        return self._stops[key]


@lru_cache(maxsize=64)
def _stretch(course: Course, centre: Point, steps: int) -> Floats:
    """Return the track points within that many steps, where a car may rejoin with no short cut."""
    rings = islice(rings_around(course, [centre]), steps + 1)
    return np.array([point for ring in rings for point in ring], float)


@lru_cache(maxsize=4)
def instinct_for(course: Course) -> Instinct:
    """Return the course's heuristic, from a cache, so that all bots share its distances."""
    return Instinct(course)
