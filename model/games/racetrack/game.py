"""Racetrack, as the shared parts see it."""

from collections.abc import Sequence

from model.core.game import Analysis, Game, Outcome, Par, Progress, no_progress
from model.games.racetrack import check, rules
from model.games.racetrack.bots import CasualBot, RandomBot, StrongBot
from model.games.racetrack.course import course_of
from model.games.racetrack.formats.geojson import to_geojson
from model.games.racetrack.formats.registry import IMPORTERS
from model.games.racetrack.level import MAX_CARS, RacetrackLevel
from model.games.racetrack.metrics import RacetrackMetrics
from model.games.racetrack.solver import search
from model.games.racetrack.state import Action, RacetrackState, RacetrackView


class RacetrackGame(Game[RacetrackLevel, RacetrackState, Action, RacetrackView]):
    rules_version = 1
    level_type = RacetrackLevel
    action_type = Action
    view_type = RacetrackView
    uses_seed = False
    seat_counts = range(1, MAX_CARS + 1)
    score_unit = "turns"
    metrics = RacetrackMetrics
    lower_is_better = True
    importers = IMPORTERS

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}
        self.exporters = {".geojson": to_geojson}

    def analyse(self, level: RacetrackLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

    def solve(self, level: RacetrackLevel, progress: Progress = no_progress) -> Par:
        return search.solve(level, progress)

    def default_seat_count(self, level: RacetrackLevel) -> int:
        return level.seats

    def start(self, level: RacetrackLevel, seats: int, seed: int) -> RacetrackState:
        return rules.start(level, seats)

    def to_act(self, state: RacetrackState) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def apply(self, state: RacetrackState, seat: int, action: Action) -> RacetrackState:
        return rules.apply(state, seat, action)

    def view(self, state: RacetrackState, seat: int | None) -> RacetrackView:
        return RacetrackView(state, seat)

    def legal_actions(self, view: RacetrackView) -> Sequence[Action]:
        return rules.legal_actions(view)

    def outcome(self, state: RacetrackState) -> Outcome | None:
        return rules.outcome(state)

    def checksum_facts(self, state: RacetrackState) -> object:
        cars = [
            (car.at, car.velocity, car.passed, car.turns, car.waits, car.is_racing)
            for car in state.cars
        ]
        return state.round, state.turn, cars, rules.finishing_places(state)

    def validate_view(self, view: RacetrackView, level: RacetrackLevel, seats: int) -> bool:
        race, course = view.race, course_of(level)
        named = [race.turn or 0, *(seat for seat, _ in race.events)]
        return (
            (race.level, len(race.cars)) == (level, seats)
            and all(0 <= seat < seats for seat in named)
            and all(-1 <= car.passed <= course.gates_to_finish for car in race.cars)
            and all(bool(car.at) == bool(car.trail) for car in race.cars)
        )

    def personal_best(self, state: RacetrackState, seat: int) -> int | None:
        car = state.cars[seat]
        counts = car.finished is not None and car.has_clean_run and not state.practice
        return car.turns if counts else None
