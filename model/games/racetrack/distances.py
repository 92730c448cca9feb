"""Distances along the track to a gate or to a set of points, worked out only as far as needed."""

import heapq
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from model.games.racetrack.course import NINE_OFFSETS, Course, gate_crossing
from model.games.racetrack.geometry.point_map import UNKNOWN, PointMap
from model.games.racetrack.level import Gate, GridPoint

FAR = 1e6  # longer than any route
_SAND_FACTOR = 3  # a car crawls over sand at about a third of its usual speed
_OIL_PENALTY = 40  # for turning on oil, which a car cannot do; only a jump may get it through

Crossing = tuple[Gate, bool]  # a gate, and whether it is crossed forwards


class DistanceField:
    """Distances to some goal points, by Dijkstra's search run on demand.

    No route makes any of the `closed` crossings. Sand counts as longer than it is, and a route over
    oil is straight.
    """

    def __init__(
        self,
        course: Course,
        goals: Iterable[GridPoint],
        at_goals: float,
        closed: Sequence[Crossing],
    ) -> None:
        self._course, self._closed, self._at_goals = course, closed, at_goals
        self.distances = PointMap()
        self._queue = [(at_goals, point) for point in sorted(goals)]

    def distance(self, point: GridPoint, count_position: Callable[[], None]) -> float:
        """Return the point's distance, or `FAR` if there is no route from it.

        `count_position` is called for each point visited, and may raise. A later call then goes on
        from where this one stopped.
        """
        known = self.distances.get
        while (distance := known(point)) == UNKNOWN:
            if not self._queue:
                return FAR
            so_far, here = heapq.heappop(self._queue)
            if known(here) != UNKNOWN:
                continue
            self.distances.set(here, so_far)
            if so_far > self._at_goals and self._course.surface_at(here) == "oil":
                so_far += _OIL_PENALTY
            for there in self._course.clean_neighbours(here):
                if self._course.patches or known(there) == UNKNOWN:
                    for length, start in self._runs_to(here, there):
                        heapq.heappush(self._queue, (so_far + length, start))
            count_position()
        return distance

    def _runs_to(self, end: GridPoint, start: GridPoint) -> Iterator[tuple[float, GridPoint]]:
        """Yield a step's length and start, and then those of each slide on oil that ends in it."""
        course, (dx, dy) = self._course, (start[0] - end[0], start[1] - end[1])
        # A diagonal step takes no longer, but costing it more keeps a car straight.
        length, step = 0.0, 1.25 if dx and dy else 1.0
        slides = course.surface_at(end) != "oil" or self.distances.get(end) == self._at_goals
        while all(gate_crossing(gate, start, end, way) is None for gate, way in self._closed):
            surface = course.surface_at(start)
            length += step * _SAND_FACTOR if surface == "sand" else step
            if self.distances.get(start) == UNKNOWN:
                yield length, start
            end, start = start, (start[0] + dx, start[1] + dy)
            if not (slides and surface == "oil" and course.is_clean(start, end)):
                return


def field_ahead(course: Course, passed: int, barriers: Sequence[Gate] = ()) -> DistanceField:
    """Return the distances to the next gate or the finish, for a car that has passed that many."""
    closed = [(gate, forwards) for gate in barriers for forwards in (True, False)]
    if not course.gates:
        return DistanceField(course, course.finishes, 0.0, closed)
    ahead = course.next_gate(passed)
    behind = [(course.gates[passed], False)] if passed > course.least_passed else []
    return DistanceField(
        course, points_before(course, ahead), 1.0, [(ahead, True), *behind, *closed]
    )


def field_behind(course: Course, passed: int) -> DistanceField:
    """Return the distances back to the gate last passed, or to a sprint's start."""
    if not course.is_circuit:
        return DistanceField(course, course.starts, 0.0, ())
    behind = course.gates[passed].reversed()
    closed = [(behind, True), (course.next_gate(passed), True)]
    return DistanceField(course, points_before(course, behind), 1.0, closed)


def points_before(course: Course, gate: Gate) -> list[GridPoint]:
    """Return the track points from which one step crosses the gate."""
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
