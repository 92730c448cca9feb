"""Plans a bot's fastest clean line with the solver, and follows it while the way is free."""

import threading

from model.core.bots import Hurried
from model.core.errors import SearchAbandoned
from model.core.progress import Progress
from model.games.racetrack.course import Course
from model.games.racetrack.heuristic import Barriers, heuristic_for
from model.games.racetrack.level import GridPoint
from model.games.racetrack.solver.search import CarState, find_fastest_path
from model.games.racetrack.state import Car

_MAX_CACHED_PATHS = 256
_path_cache: dict[tuple[Course, tuple[CarState, ...], Barriers], tuple[GridPoint, ...] | None] = {}
_path_cache_lock = threading.Lock()


class Planner:
    """One car's plan. It searches again whenever the next point of the plan is not free."""

    def __init__(self) -> None:
        self._plan: dict[CarState, GridPoint] = {}
        self._search_gave_up = False

    def next_point(
        self,
        course: Course,
        car: Car,
        points: list[GridPoint],
        progress: Progress,
        barriers: Barriers = (),
    ) -> GridPoint | None:
        """Return the one of `points` that begins the fastest line; None if no line is found."""
        if car.excursion:
            return None
        if car.at is None:
            passed = 0 if points[0] in course.starts else course.least_passed
            cars = tuple(CarState(to, passed=passed) for to in points)
        else:
            here = CarState(car.at, car.velocity, car.passed)
            if (planned := self._plan.get(here)) in points:
                return planned
            cars = tuple(
                _after_move(course, here, to) for to in points if course.is_clean(car.at, to)
            )
            if finishing := [each.at for each in cars if course.is_finish(each.passed, each.at)]:
                return heuristic_for(course).rank_moves(car, finishing, progress)[0][1]
        try:
            path = () if self._search_gave_up else _fastest_path(course, cars, barriers, progress)
        except Hurried:  # a caller with no time for this search has none for the next
            path = None
        self._search_gave_up |= path is None
        if not path:
            return None
        # The last move is left out: by then it is worth looking for the earliest way over the line.
        now, self._plan = next(each for each in cars if each.at == path[0]), {}
        for to in path[1:-1]:
            self._plan[now] = to
            now = _after_move(course, now, to)
        return path[0]


def _fastest_path(
    course: Course, cars: tuple[CarState, ...], barriers: Barriers, progress: Progress
) -> tuple[GridPoint, ...] | None:
    """Return the fastest path for any of the cars, from a cache; None if the search gives up.

    The cache is a dict, not an `lru_cache`, because `progress` must not be part of the key.
    """
    key = course, cars, barriers
    with _path_cache_lock:
        if key in _path_cache:
            _path_cache[key] = path = _path_cache.pop(key)  # now the newest
            return path
    try:
        path = find_fastest_path(course, cars, progress, barriers).path
    except Hurried:
        raise
    except SearchAbandoned:
        path = None
    with _path_cache_lock:
        _path_cache[key] = path
        if len(_path_cache) > _MAX_CACHED_PATHS:
            del _path_cache[next(iter(_path_cache))]
    return path


def _after_move(course: Course, car: CarState, to: GridPoint) -> CarState:
    velocity = (to[0] - car.at[0], to[1] - car.at[1])
    return CarState(to, velocity, course.gates_after_move(car.passed, car.at, to)[0])
