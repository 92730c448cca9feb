"""Racetrack, as the shared parts see it."""

from collections.abc import Sequence

from model.game import Analysis, Game, Outcome, Par, Progress, unwatched
from model.racetrack import check, rules, solver
from model.racetrack.bots import CasualBot, RandomBot, StrongBot
from model.racetrack.course import course_of
from model.racetrack.formats.geojson import to_geojson
from model.racetrack.formats.importers import IMPORTERS
from model.racetrack.gauge import RaceGauge
from model.racetrack.level import MAX_CARS, Track
from model.racetrack.race import Action, Race, View


class Racetrack(Game[Track, Race, Action, View]):
    rules_version = 1
    level_type = Track
    action_type = Action
    view_type = View
    uses_seed = False
    seat_counts = range(1, MAX_CARS + 1)
    score_unit = "turns"
    gauge = RaceGauge
    lower_is_better = True
    importers = IMPORTERS

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}
        self.exporters = {".geojson": to_geojson}

    def analyse(self, level: Track, progress: Progress = unwatched) -> Analysis:
        return check.analyse(level, progress)

    def solve(self, level: Track, progress: Progress = unwatched) -> Par:
        return solver.solve(level, progress)

    def seats(self, level: Track) -> int:
        return level.seats

    def start(self, level: Track, seats: int, seed: int) -> Race:
        return rules.start(level, seats)

    def to_act(self, state: Race) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def apply(self, state: Race, seat: int, action: Action) -> Race:
        return rules.apply(state, seat, action)

    def view(self, state: Race, seat: int | None) -> View:
        return View(state, seat)

    def actions(self, view: View) -> Sequence[Action]:
        return rules.actions(view)

    def outcome(self, state: Race) -> Outcome | None:
        return rules.outcome(state)

    def summary(self, state: Race) -> object:
        cars = [
            (car.at, car.velocity, car.passed, car.turns, car.waits, car.racing)
            for car in state.cars
        ]
        return state.round, state.turn, cars, rules.places(state)

    def is_sound(self, view: View, level: Track, seats: int) -> bool:
        race, course = view.race, course_of(level)
        named = [race.turn or 0, *(seat for seat, _ in race.events)]
        return (
            (race.level, len(race.cars)) == (level, seats)
            and all(0 <= seat < seats for seat in named)
            and all(-1 <= car.passed <= course.goal for car in race.cars)
            and all(bool(car.at) == bool(car.trail) for car in race.cars)
        )

    def personal_best(self, state: Race, seat: int) -> int | None:
        car = state.cars[seat]
        counts = car.finished is not None and car.spotless and not state.practice
        return car.turns if counts else None
