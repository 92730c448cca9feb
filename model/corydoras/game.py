"""Corydoras, as the shared parts see it."""

from collections.abc import Sequence
from itertools import chain

from model.corydoras import check, rules
from model.corydoras.bots import CasualBot, RandomBot, StrongBot
from model.corydoras.clears import swaps_of
from model.corydoras.gauge import YardGauge
from model.corydoras.level import SIDE, Yard
from model.corydoras.rules import Action, State, View
from model.corydoras.waves import MOST_WAVES
from model.game import Analysis, Game, Outcome, Progress, unwatched


class Corydoras(Game[Yard, State, Action, View]):
    rules_version = 1
    level_type = Yard
    action_type = Action
    view_type = View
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

    def is_sound(self, view: View, level: Yard, seats: int) -> bool:
        now, turn = view.round, view.round.last
        waves = turn.waves if turn else ()
        slides = [slide for wave in waves for slide in (wave.rows, wave.columns)]
        clears = [clear.cells for wave in waves for clear in wave.clears]
        boards = [
            now.board,
            (turn or now).board,
            *(w.board for w in waves),
            *(s.board for s in slides),
        ]
        cells = [
            *chain(*clears, turn.swap if turn else ()),
            *(c for s in slides for c, _ in s.travels),
        ]
        return (
            (now.level, len(now.points)) == (level, seats)
            and now.taken >= 0
            and len(waves) <= MOST_WAVES
            and all(clears)
            and all(len(board) == SIDE * SIDE for board in boards)
            and all(0 <= cell < SIDE * SIDE for cell in cells)
            and all(0 <= n < seats for n in (*now.redealt, *now.passed, turn.seat if turn else 0))
        )

    def personal_best(self, state: State, seat: int) -> int | None:
        """More quarters give more points, so only the level's own number of seats counts."""
        now = state.round
        counts = now.mover is None and len(now.points) == now.level.seats
        return now.points[seat] if counts else None
