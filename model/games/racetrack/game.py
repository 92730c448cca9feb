"""The `Game` of Racetrack, through which shared code reaches its rules."""

from collections.abc import Sequence

from model.core.analysis import Analysis
from model.core.bots import three_bots
from model.core.game import Game, Outcome
from model.core.progress import Progress, no_progress
from model.games.racetrack import check, rules
from model.games.racetrack.bots import CasualBot, RandomBot, StrongBot
from model.games.racetrack.level import MAX_CARS, RacetrackLevel
from model.games.racetrack.network_play import NETWORK_PLAY
from model.games.racetrack.solver.search import RacetrackSolver
from model.games.racetrack.state import Action, RacetrackState, RacetrackView


class RacetrackGame(Game[RacetrackLevel, RacetrackState, Action, RacetrackView]):
    rules_version = 1
    level_type = RacetrackLevel
    action_type = Action
    seat_counts = range(1, MAX_CARS + 1)
    score_unit = "turns"
    bots = three_bots(RandomBot, CasualBot, StrongBot)
    solver = RacetrackSolver()
    network = NETWORK_PLAY
    lower_is_better = True

    def analyse(self, level: RacetrackLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

    def new_level(self) -> RacetrackLevel:
        # The sheet fits both A4 and Letter on squares of 4 mm.
        return RacetrackLevel(width=64, height=42, order="rotating")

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

    def personal_best(self, state: RacetrackState, seat: int) -> int | None:
        car = state.cars[seat]
        counts = car.finished is not None and car.has_clean_run and not state.practice
        return car.turns if counts else None
