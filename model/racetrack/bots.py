"""Racetrack's three bots. Like a player, each gets a view and returns a point to move to."""

import threading

from model.bots import Hurried
from model.dice import Dice
from model.errors import GaveUp
from model.game import Progress, unwatched
from model.racetrack.course import BEHIND_THE_LINE, Course, course_of
from model.racetrack.instinct import instinct_for
from model.racetrack.level import Point
from model.racetrack.race import Car, View
from model.racetrack.rules import open_points
from model.racetrack.solver import Moving, fastest
from model.racetrack.walks import squared_distance

_MOST_PATHS = 256
_paths: dict[tuple[Course, tuple[Moving, ...]], tuple[Point, ...] | None] = {}
_paths_lock = threading.Lock()


class RandomBot:
    """Picks any legal move. The other bots subclass it and override `_choose_point`."""

    def __init__(self, seed: int) -> None:
        self._seed = seed

    def choose(self, view: View, progress: Progress = unwatched) -> Point:
        race, seat = view.race, view.seat
        assert seat is not None
        # A generator for this turn alone, so that a resumed race goes on as it would have.
        rng = Dice(self._seed, race.round)
        car, points = race.cars[seat], open_points(race, seat)
        try:
            return self._pick(course_of(race.level), car, points, rng, progress)
        except Hurried:  # with no time to look ahead, it is safest to crawl straight on
            return _crawl(car, points)

    def _pick(
        self, course: Course, car: Car, points: list[Point], rng: Dice, progress: Progress
    ) -> Point:
        """Return one of the legal `points` for the car. The default picks at random.

        Called once a turn; `car.at` is None while a start point is being chosen. Long work must
        call `progress`, which raises when time is up.
        """
        return rng.choice(points)


class CasualBot(RandomBot):
    """Drives by sight, no faster than it can brake, and does not always pick the best line."""

    _SECOND_BEST = 0.3
    _OVERCONFIDENT = 0.01

    def _pick(
        self, course: Course, car: Car, points: list[Point], rng: Dice, progress: Progress
    ) -> Point:
        if car.at is None:
            return rng.choice(points)
        instinct = instinct_for(course)
        ranked = instinct.ranked(car, points, progress)
        safe = [to for cost, to in ranked if instinct.is_safe(cost)]
        roll = rng.fraction()
        if roll < self._OVERCONFIDENT and 0 < len(safe) < len(ranked):
            return ranked[len(safe)][1]
        if roll < self._SECOND_BEST and len(safe) > 1 and not _finishes(course, car, safe[0]):
            return safe[1]
        return ranked[0][1]


class StrongBot(RandomBot):
    """Follows the fastest clean line, and finds the next best when a car is in its way."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._plan: dict[Moving, Point] = {}
        self._too_large = False

    def _pick(
        self, course: Course, car: Car, points: list[Point], rng: Dice, progress: Progress
    ) -> Point:
        if car.at and not car.excursion:
            planned = self._plan.get(Moving(car.at, car.velocity, car.passed))
            if planned in points:
                return planned
        if not car.excursion and (best := self._replan(course, car, points, progress)):
            return best
        if car.at is None:
            return rng.choice(points)
        return instinct_for(course).ranked(car, points, progress)[0][1]

    def _replan(
        self, course: Course, car: Car, points: list[Point], progress: Progress
    ) -> Point | None:
        """Search from each of `points`, store the plan, and return its first move, if any."""
        if car.at is None:
            on_line = not course.gates or points[0] in course.starts
            cars = tuple(Moving(to, passed=0 if on_line else BEHIND_THE_LINE) for to in points)
        else:
            here = Moving(car.at, car.velocity, car.passed)
            cars = tuple(_moved(course, here, to) for to in points if course.clean(car.at, to))
            if finishing := [each.at for each in cars if course.is_finish(each.passed, each.at)]:
                return instinct_for(course).ranked(car, finishing, progress)[0][1]
        try:
            path = () if self._too_large else _fastest_path(course, cars, progress)
        except Hurried:  # a caller with no time for this search has none for the next
            path = None
        self._too_large |= path is None
        if not path:
            return None
        # The last move is left out: by then it is worth looking for the earliest way over the line.
        now, self._plan = next(each for each in cars if each.at == path[0]), {}
        for to in path[1:-1]:
            self._plan[now] = to
            now = _moved(course, now, to)
        return path[0]


def _fastest_path(
    course: Course, cars: tuple[Moving, ...], progress: Progress
) -> tuple[Point, ...] | None:
    """Return the fastest path for any of the cars, or None if the search gives up.

    The cache is a dict, not an `lru_cache`, because `progress` must not be part of the key.
    """
    with _paths_lock:
        if (course, cars) in _paths:
            _paths[course, cars] = path = _paths.pop((course, cars))  # now the newest
            return path
    try:
        path = fastest(course, cars, progress).path
    except Hurried:
        raise
    except GaveUp:
        path = None
    with _paths_lock:
        _paths[course, cars] = path
        if len(_paths) > _MOST_PATHS:
            del _paths[next(iter(_paths))]
    return path


def _crawl(car: Car, points: list[Point]) -> Point:
    """Return the point nearest to a single step in the direction that the car is going."""
    (x, y), (vx, vy) = car.at or points[0], car.velocity
    ahead = x + (vx > 0) - (vx < 0), y + (vy > 0) - (vy < 0)
    return min(points, key=lambda to: squared_distance(to, ahead))


def _moved(course: Course, car: Moving, to: Point) -> Moving:
    velocity = (to[0] - car.at[0], to[1] - car.at[1])
    return Moving(to, velocity, course.advance(car.passed, car.at, to)[0])


def _finishes(course: Course, car: Car, to: Point) -> bool:
    assert car.at is not None
    return course.is_finish(course.advance(car.passed, car.at, to)[0], to)
