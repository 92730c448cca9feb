"""Racetrack's three bots. Like a player, each gets a view and returns a point to move to."""

import threading

from model.core.bots import Hurried
from model.core.errors import SearchAbandoned
from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.racetrack.casual_driving import casual_move, chosen_barriers
from model.games.racetrack.course import Course, course_of, move_length
from model.games.racetrack.heuristic import heuristic_for
from model.games.racetrack.level import GridPoint
from model.games.racetrack.rules import legal_points
from model.games.racetrack.solver.search import CarState, find_fastest_path
from model.games.racetrack.state import Car, RacetrackView
from model.games.racetrack.walks import squared_distance

_STUCK_TURNS, _PLANNED_TURNS = 6, 16  # after being stuck so long, the casual bot plans for so long
_MAX_CACHED_PATHS = 256
_path_cache: dict[tuple[Course, tuple[CarState, ...]], tuple[GridPoint, ...] | None] = {}
_path_cache_lock = threading.Lock()


class RandomBot:
    """Picks any legal move. The other bots subclass it and override `_choose_point`."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: RacetrackView, progress: Progress = no_progress) -> GridPoint:
        race, seat = view.race, view.seat
        assert seat is not None
        # A generator for this turn alone, so that a resumed race goes on as it would have.
        rng = Rng(self._seed, race.round)
        car, points = race.cars[seat], legal_points(race, seat)
        try:
            return self._choose_point(course_of(race.level), car, points, rng, progress)
        except Hurried:  # with no time to look ahead, it is safest to crawl straight on
            return _slowest_straight_move(car, points)

    def _choose_point(
        self, course: Course, car: Car, points: list[GridPoint], rng: Rng, progress: Progress
    ) -> GridPoint:
        """Return one of the legal `points` for the car. The default picks at random.

        Called once a turn; `car.at` is None while a start point is being chosen. Long work must
        call `progress`, which raises when time is up.
        """
        return rng.choice(points)


class CasualBot(RandomBot):
    """Drives by sight, no faster than it can brake, and does not always pick the best line."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._planner = StrongBot(seed)

    def _choose_point(
        self, course: Course, car: Car, points: list[GridPoint], rng: Rng, progress: Progress
    ) -> GridPoint:
        if car.at is None:
            return rng.choice(points)
        # Some oil can be passed only with a run-up, which no driver finds by sight.
        if any(patch.surface == "oil" for patch in course.patches) and _was_stuck_lately(car):
            return self._planner._choose_point(course, car, points, rng, progress)
        barriers = chosen_barriers(course, car, self._seed, progress)
        return casual_move(course, car, points, rng, barriers, progress)


class StrongBot(RandomBot):
    """Follows the fastest clean line, and finds the next best when a car is in its way."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._plan: dict[CarState, GridPoint] = {}
        self._search_gave_up = False

    def _choose_point(
        self, course: Course, car: Car, points: list[GridPoint], rng: Rng, progress: Progress
    ) -> GridPoint:
        if car.at and not car.excursion:
            planned = self._plan.get(CarState(car.at, car.velocity, car.passed))
            if planned in points:
                return planned
        if not car.excursion and (best := self._replan(course, car, points, progress)):
            return best
        if car.at is None:
            return rng.choice(points)
        return heuristic_for(course).rank_moves(car, points, progress)[0][1]

    def _replan(
        self, course: Course, car: Car, points: list[GridPoint], progress: Progress
    ) -> GridPoint | None:
        """Search from each of `points`, store the plan, and return its first move, if any."""
        if car.at is None:
            passed = 0 if points[0] in course.starts else course.least_passed
            cars = tuple(CarState(to, passed=passed) for to in points)
        else:
            here = CarState(car.at, car.velocity, car.passed)
            cars = tuple(
                _after_move(course, here, to) for to in points if course.is_clean(car.at, to)
            )
            if finishing := [each.at for each in cars if course.is_finish(each.passed, each.at)]:
                return heuristic_for(course).rank_moves(car, finishing, progress)[0][1]
        try:
            path = () if self._search_gave_up else _cached_fastest_path(course, cars, progress)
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


def _cached_fastest_path(
    course: Course, cars: tuple[CarState, ...], progress: Progress
) -> tuple[GridPoint, ...] | None:
    """Return the fastest path for any of the cars, or None if the search gives up.

    The cache is a dict, not an `lru_cache`, because `progress` must not be part of the key.
    """
    with _path_cache_lock:
        if (course, cars) in _path_cache:
            _path_cache[course, cars] = path = _path_cache.pop((course, cars))  # now the newest
            return path
    try:
        path = find_fastest_path(course, cars, progress).path
    except Hurried:
        raise
    except SearchAbandoned:
        path = None
    with _path_cache_lock:
        _path_cache[course, cars] = path
        if len(_path_cache) > _MAX_CACHED_PATHS:
            del _path_cache[next(iter(_path_cache))]
    return path


def _slowest_straight_move(car: Car, points: list[GridPoint]) -> GridPoint:
    """Return the point nearest to a single step in the direction that the car is going."""
    (x, y), (vx, vy) = car.at or points[0], car.velocity
    ahead = x + (vx > 0) - (vx < 0), y + (vy > 0) - (vy < 0)
    return min(points, key=lambda to: squared_distance(to, ahead))


def _after_move(course: Course, car: CarState, to: GridPoint) -> CarState:
    velocity = (to[0] - car.at[0], to[1] - car.at[1])
    return CarState(to, velocity, course.gates_after_move(car.passed, car.at, to)[0])


def _was_stuck_lately(car: Car) -> bool:
    """Return whether the car has lately made several clean moves in a row that led nowhere."""
    recent = car.trail[-_PLANNED_TURNS - _STUCK_TURNS :]
    return any(
        move_length(recent[first].to, recent[first + _STUCK_TURNS].to) <= 2
        and all(step.kind == "move" for step in recent[first : first + _STUCK_TURNS + 1])
        for first in range(len(recent) - _STUCK_TURNS)
    )
