"""Rates moves without a full search: by the distance left, and whether the car could stop."""

import heapq
import math
import threading
from collections.abc import Callable
from functools import lru_cache
from itertools import islice

import numpy as np

from model.core.progress import Progress, no_progress
from model.games.racetrack.course import NINE_OFFSETS, Course, gate_crossing, move_length
from model.games.racetrack.driving import drive
from model.games.racetrack.geometry.point_map import UNKNOWN, PointMap
from model.games.racetrack.level import GridPoint
from model.games.racetrack.state import Car
from model.games.racetrack.walks import rings_around
from model.geometry.splines import FloatArray, vector_lengths

_FAR = 1e6  # longer than any route; its multiples separate the classes of move cost
_GATE_BONUS = 5000  # outweighs the distance between two gates
_MAX_CACHED_STOPS = 300_000
_MAX_DISTANCE_BYTES = 100_000_000  # one distance field of the largest sheet takes 4 MB at most
_REPORT_EVERY = 500  # positions, which take a few hundredths of a second


class _DistanceField:
    """Distances along the track to one gate or the finish, by Dijkstra's search run on demand."""

    def __init__(self, course: Course, passed: int) -> None:
        self._course = course
        self._passed = passed
        self.distances = PointMap()
        self._queue = [(0.0, point) for point in sorted(course.finishes)]
        self._bounding_gates = course.gates and (course.next_gate(passed), course.gates[passed])
        if self._bounding_gates:
            self._queue = [(1.0, point) for point in self._points_before_gate()]

    def distance(self, point: GridPoint, count_position: Callable[[], None]) -> float:
        """Return the point's distance, or `_FAR` if there is no route from it.

        `count_position` is called for each point visited, and may raise. A later call then goes on
        from where this one stopped.
        """
        known = self.distances.get
        while (distance := known(point)) == UNKNOWN:
            if not self._queue:
                return _FAR
            so_far, here = heapq.heappop(self._queue)
            if known(here) != UNKNOWN:
                continue
            self.distances.set(here, so_far)
            for there in self._course.clean_neighbours(here):
                if known(there) == UNKNOWN and not self._crosses_gate(there, here):
                    # A diagonal step takes no longer, but costing it more keeps a car straight.
                    step = 1.0 if there[0] == here[0] or there[1] == here[1] else 1.25
                    heapq.heappush(self._queue, (so_far + step, there))
            count_position()
        return distance

    def _crosses_gate(self, start: GridPoint, end: GridPoint) -> bool:
        """Return whether a step crosses the next gate forwards or the last one backwards."""
        if not self._bounding_gates:
            return False
        ahead, behind = self._bounding_gates
        back = gate_crossing(behind, start, end, forwards=False) if self._passed >= 0 else None
        return back is not None or gate_crossing(ahead, start, end, forwards=True) is not None

    def _points_before_gate(self) -> list[GridPoint]:
        """Return the track points from which one step crosses the next gate."""
        course, gate = self._course, self._course.next_gate(self._passed)
        (x, y), count = gate.left, math.ceil(math.dist(gate.left, gate.right)) + 1
        dx, dy = (gate.right[0] - x) / count, (gate.right[1] - y) / count
        near = {
            (round(x + dx * n) + across, round(y + dy * n) + down)
            for n in range(count + 1)
            for across, down in NINE_OFFSETS
        }
        return [
            point
            for point in sorted(filter(course.is_on_track, near))
            if any(
                gate_crossing(gate, point, to, forwards=True) is not None
                for to in course.clean_neighbours(point)
            )
        ]


class DrivingHeuristic:
    """Rates moves and cars on one course. It caches, but earlier calls never change an answer."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._distance_fields: dict[int, _DistanceField] = {}
        self._stop_cache: dict[tuple[GridPoint, GridPoint, int], float] = {}
        self._lock = threading.Lock()
        self._progress: Progress = no_progress  # that of the call which holds the lock
        self._positions_visited = 0

    def rank_moves(
        self, car: Car, points: list[GridPoint], progress: Progress = no_progress
    ) -> list[tuple[float, GridPoint]]:
        """Return (cost, point) for each move, best first. `is_safe` tells what a cost means."""
        with self._lock:
            if len(self._stop_cache) > _MAX_CACHED_STOPS:
                self._stop_cache.clear()
            self._progress, self._positions_visited = progress, 0
            try:
                return sorted((self._move_cost(car, to), to) for to in points)
            finally:
                self._progress = no_progress

    def standing_of(self, car: Car) -> float:
        """Return a score that is higher the further on a car is.

        A car that is off the track counts as being where it left.
        """
        at = car.excursion.left_at if car.excursion else car.at
        if car.finished is not None or at is None:
            return -_FAR if at is None else 100 * _FAR - 10 * (car.turns + (car.finished or 0))
        with self._lock:
            return -self._cost_to_go(at, car.passed)

    @staticmethod
    def is_safe(cost: float) -> bool:
        """Return whether a move of this cost lets the car stop, or finish, on the track."""
        return cost < 3 * _FAR

    def _count_position(self) -> None:
        self._positions_visited += 1
        if self._positions_visited % _REPORT_EVERY == 0:
            self._progress(self._positions_visited)

    def _move_cost(self, car: Car, to: GridPoint) -> float:
        """Return a move's cost. From low to high: finishing, safe, too fast, off the track."""
        after = drive(self._course, car, to, frozenset())
        if after.finished is not None:
            return -_FAR * 100 + after.finished
        if after.excursion:  # slow down, and turn towards the stretch that was left
            stops_at = [p + v * abs(v) // 2 for p, v in zip(to, after.velocity, strict=True)]
            driven = car.excursion.driven if car.excursion else 0
            rejoin = _rejoin_points(self._course, after.excursion.left_at, min(driven, 30))
            to_track = float(vector_lengths(rejoin - stops_at).min())
            return 9 * _FAR + to_track + move_length((0, 0), after.velocity) / 4
        assert after.at is not None
        stop = self._cost_after_braking(after.at, after.velocity, after.passed)
        if stop == math.inf:
            return 6 * _FAR + abs(after.velocity[0]) + abs(after.velocity[1])
        return stop + self._cost_to_go(after.at, after.passed) + (3 if after.waits else 0)

    def _cost_to_go(self, at: GridPoint, passed: int) -> float:
        """Return the distance to the next gate, less a larger bonus for each gate passed."""
        sector = passed % len(self._course.gates) if passed > 0 else passed
        if sector not in self._distance_fields:
            fields = self._distance_fields
            while (
                sum(each.distances.size_in_bytes for each in fields.values()) > _MAX_DISTANCE_BYTES
            ):
                del fields[next(iter(fields))]  # the oldest
            fields[sector] = _DistanceField(self._course, sector)
        return (
            self._distance_fields[sector].distance(at, self._count_position) - _GATE_BONUS * passed
        )

    def _cost_after_braking(self, at: GridPoint, velocity: GridPoint, passed: int) -> float:
        """Return the least `_cost_to_go` after braking hard; infinite if the car cannot stop."""
        course, speed = self._course, move_length((0, 0), velocity)
        if course.is_finish(passed, at):
            return -_FAR
        if speed <= 1:
            return self._cost_to_go(at, passed)
        key = (at, velocity, passed)
        if key not in self._stop_cache:
            self._count_position()
            best = math.inf
            for dx, dy in NINE_OFFSETS:
                vx, vy = velocity[0] + dx, velocity[1] + dy
                to = (at[0] + vx, at[1] + vy)
                if max(abs(vx), abs(vy)) < speed and course.is_clean(at, to):
                    best = min(
                        best,
                        self._cost_after_braking(
                            to, (vx, vy), course.gates_after_move(passed, at, to)[0]
                        ),
                    )
            self._stop_cache[key] = best
        return self._stop_cache[key]


@lru_cache(maxsize=64)
def _rejoin_points(course: Course, centre: GridPoint, steps: int) -> FloatArray:
    """Return the track points within that many steps, where a car may rejoin with no short cut."""
    rings = islice(rings_around(course, [centre]), steps + 1)
    return np.array([point for ring in rings for point in ring], float)


@lru_cache(maxsize=4)
def heuristic_for(course: Course) -> DrivingHeuristic:
    """Return the course's heuristic, from a cache, so that all bots share its distances."""
    return DrivingHeuristic(course)
