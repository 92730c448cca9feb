"""Driving without a search of the whole track: how far it is, and whether one could still stop."""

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

_FAR = 1e6  # longer than any way, yet still ordered by what is added to it
_MOST_REMEMBERED = 300_000
_MOST_BYTES = 100_000_000  # of distances; one stretch of the largest sheet takes 4 MB at most
_REPORT_EVERY = 500  # positions, which take a few hundredths of a second


class _Approach:
    """Distances along the track to one gate or the finish, worked out only as far as asked."""

    def __init__(self, course: Course, passed: int) -> None:
        self._course = course
        self._passed = passed
        self.known = PointTable()
        self._queue = [(0.0, point) for point in sorted(course.finishes)]
        self._walls = course.gates and (course.next_gate(passed), course.gates[passed])
        if self._walls:
            self._queue = [(1.0, point) for point in self._just_before()]

    def distance(self, point: Point, count_position: Callable[[], None]) -> float:
        """`count_position` may raise. A later call then goes on from where this one stopped."""
        known = self.known.get
        while (distance := known(point)) == UNKNOWN:
            if not self._queue:
                return _FAR
            far, here = heapq.heappop(self._queue)
            if known(here) != UNKNOWN:
                continue
            self.known.set(here, far)
            for there in self._course.steps(here):
                if known(there) == UNKNOWN and not self._changes_count(there, here):
                    # A diagonal step takes no longer, but costing it more keeps a car straight.
                    step = 1.0 if there[0] == here[0] or there[1] == here[1] else 1.25
                    heapq.heappush(self._queue, (far + step, there))
            count_position()
        return distance

    def _changes_count(self, start: Point, end: Point) -> bool:
        if not self._walls:
            return False
        ahead, behind = self._walls
        back = crossing(behind, start, end, False) if self._passed >= 0 else None
        return back is not None or crossing(ahead, start, end, True) is not None

    def _just_before(self) -> list[Point]:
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
            if any(crossing(gate, point, to, True) is not None for to in course.steps(point))
        ]


class Instinct:
    """What a driver knows of one course. Remembers, but answers the same whatever came before."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._approaches: dict[int, _Approach] = {}
        self._stops: dict[tuple[Point, Point, int], float] = {}
        self._lock = threading.Lock()
        self._progress: Progress = unwatched  # of whoever holds the lock
        self._positions = 0

    def ranked(
        self, car: Car, points: list[Point], progress: Progress = unwatched
    ) -> list[tuple[float, Point]]:
        """The options from best to worst, each with its cost. `is_safe` tells what a cost means."""
        with self._lock:
            if len(self._stops) > _MOST_REMEMBERED:
                self._stops.clear()
            self._progress, self._positions = progress, 0
            try:
                return sorted((self._cost(car, to), to) for to in points)
            finally:
                self._progress = unwatched

    def headway(self, car: Car) -> float:
        """More for a car that is further on. One that is off the track counts where it left."""
        at = car.excursion.left_at if car.excursion else car.at
        if car.finished is not None or at is None:
            return -_FAR if at is None else 100 * _FAR - 10 * (car.turns + (car.finished or 0))
        with self._lock:
            return -self._to_go(at, car.passed)

    @staticmethod
    def is_safe(cost: float) -> bool:
        """After such a move the car can still stop, or finish, without leaving the track."""
        return cost < 3 * _FAR

    def _count_position(self) -> None:
        self._positions += 1
        if self._positions % _REPORT_EVERY == 0:
            self._progress(self._positions)

    def _cost(self, car: Car, to: Point) -> float:
        after = drive(self._course, car, to, frozenset())
        if after.finished is not None:
            return -_FAR * 100 + after.finished
        if after.excursion:  # slow down, and turn towards the stretch that was left
            rest = [p + v * abs(v) // 2 for p, v in zip(to, after.velocity, strict=True)]
            driven = car.excursion.driven if car.excursion else 0
            stretch = _stretch(self._course, after.excursion.left_at, min(driven, 30))
            home = float(lengths(stretch - rest).min())
            return 9 * _FAR + home + reach((0, 0), after.velocity) / 4
        assert after.at is not None
        stop = self._stop(after.at, after.velocity, after.passed)
        if stop == math.inf:
            return 6 * _FAR + abs(after.velocity[0]) + abs(after.velocity[1])
        return stop + self._to_go(after.at, after.passed) + (3 if after.waits else 0)

    def _to_go(self, at: Point, passed: int) -> float:
        """The distance to the next gate, less a bonus for each gate passed that outweighs it."""
        sector = passed % len(self._course.gates) if passed > 0 else passed
        if sector not in self._approaches:
            kept = self._approaches
            while sum(each.known.size_in_bytes for each in kept.values()) > _MOST_BYTES:
                del kept[next(iter(kept))]  # the oldest
            kept[sector] = _Approach(self._course, sector)
        return self._approaches[sector].distance(at, self._count_position) - 5000 * passed

    def _stop(self, at: Point, velocity: Point, passed: int) -> float:
        """`_to_go` where the car is best off after braking hard; infinite if it cannot stop."""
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
    """The track points within so many steps, on which a car may rejoin without a short cut."""
    rings = islice(rings_around(course, [centre]), steps + 1)
    return np.array([point for ring in rings for point in ring], float)


@lru_cache(maxsize=4)
def instinct_for(course: Course) -> Instinct:
    return Instinct(course)
