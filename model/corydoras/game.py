"""Corydoras, as the shared parts see it."""

from collections.abc import Sequence

from model.corydoras import check, rules
from model.corydoras.bots import CasualBot, RandomBot, StrongBot
from model.corydoras.clears import swaps_of
from model.corydoras.gauge import YardGauge
from model.corydoras.level import Yard
from model.corydoras.rules import Action, State, View
from model.game import Analysis, Game, Outcome, Progress, unwatched


class Corydoras(Game[Yard, State, Action, View]):
    rules_version = 1
    level_type = Yard
    action_type = Action
    seat_counts = range(1, 5)
    score_unit = "points"
    gauge = YardGauge
    lower_is_better = False

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}

    def analyse(self, level: Yard, progress: Progress = unwatched) -> Analysis:
        return check.analyse(level, progress)

    def seats(self, level: Yard) -> int:
        return level.seats

    def start(self, level: Yard, seats: int, seed: int) -> State:
        return rules.start(level, seats, seed)

    def to_act(self, state: State) -> tuple[int, ...]:
        return () if (mover := state.round.mover) is None else (mover,)

    def apply(self, state: State, seat: int, action: Action) -> State:
        return rules.apply(state, seat, action)

    def view(self, state: State, seat: int | None) -> View:
        return View(state.round, seat)

    def actions(self, view: View) -> Sequence[Action]:
        if view.seat is None or view.seat != view.round.mover:
            return ()
        return list(map(rules.action_of, swaps_of(view.round.board, view.seat)))

    def outcome(self, state: State) -> Outcome | None:
        return rules.outcome(state.round)

    def summary(self, state: State) -> object:
        now = state.round
        return now.board, list(map(str, now.points)), now.taken, state.dice

    def personal_best(self, state: State, seat: int) -> int | None:
        """More quarters give more points, so only the level's own number of seats counts."""
        now = state.round
        counts = now.mover is None and len(now.points) == now.level.seats
        return now.points[seat] if counts else None
