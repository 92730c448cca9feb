"""Racetrack's three bots. Like a player, each gets a view and returns a point to move to."""

from model.core.bots import Hurried
from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.racetrack.casual_driving import CasualDriver, chosen_barriers
from model.games.racetrack.course import Course, course_of
from model.games.racetrack.heuristic import heuristic_for
from model.games.racetrack.level import GridPoint
from model.games.racetrack.planner import Planner
from model.games.racetrack.rules import legal_points
from model.games.racetrack.state import Car, RacetrackView
from model.games.racetrack.walks import squared_distance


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
        self._driver = CasualDriver()

    def _choose_point(
        self, course: Course, car: Car, points: list[GridPoint], rng: Rng, progress: Progress
    ) -> GridPoint:
        if car.at is None:
            return rng.choice(points)
        barriers = chosen_barriers(course, car, self._seed, progress)
        return self._driver.choose(course, car, points, rng, barriers, progress)


class StrongBot(RandomBot):
    """Follows the fastest clean line, and finds the next best when a car is in its way."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._planner = Planner()

    def _choose_point(
        self, course: Course, car: Car, points: list[GridPoint], rng: Rng, progress: Progress
    ) -> GridPoint:
        if planned := self._planner.next_point(course, car, points, progress):
            return planned
        if car.at is None:
            return rng.choice(points)
        return heuristic_for(course).rank_moves(car, points, progress)[0][1]


def _slowest_straight_move(car: Car, points: list[GridPoint]) -> GridPoint:
    """Return the point nearest to a single step in the direction that the car is going."""
    (x, y), (vx, vy) = car.at or points[0], car.velocity
    ahead = x + (vx > 0) - (vx < 0), y + (vy > 0) - (vy < 0)
    return min(points, key=lambda to: squared_distance(to, ahead))
