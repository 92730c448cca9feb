"""Corydoras, as the shared parts see it."""

from collections.abc import Sequence
from itertools import chain

from model.core.game import Analysis, Game, Outcome, Progress, no_progress
from model.games.corydoras import check, rules
from model.games.corydoras.bots import CasualBot, RandomBot, StrongBot
from model.games.corydoras.clears import legal_swaps
from model.games.corydoras.level import BOARD_SIZE, CorydorasLevel
from model.games.corydoras.metrics import CorydorasMetrics
from model.games.corydoras.rules import Action, CorydorasState, CorydorasView
from model.games.corydoras.waves import MAX_WAVES


class CorydorasGame(Game[CorydorasLevel, CorydorasState, Action, CorydorasView]):
    rules_version = 1
    level_type = CorydorasLevel
    action_type = Action
    view_type = CorydorasView
    seat_counts = range(1, 5)
    score_unit = "points"
    metrics = CorydorasMetrics
    lower_is_better = False

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}

    def analyse(self, level: CorydorasLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

    def default_seat_count(self, level: CorydorasLevel) -> int:
        return level.seats

    def start(self, level: CorydorasLevel, seats: int, seed: int) -> CorydorasState:
        return rules.start(level, seats, seed)

    def to_act(self, state: CorydorasState) -> tuple[int, ...]:
        return () if (mover := state.round.mover) is None else (mover,)

    def apply(self, state: CorydorasState, seat: int, action: Action) -> CorydorasState:
        return rules.apply(state, seat, action)

    def view(self, state: CorydorasState, seat: int | None) -> CorydorasView:
        return CorydorasView(state.round, seat)

    def legal_actions(self, view: CorydorasView) -> Sequence[Action]:
        if view.seat is None or view.seat != view.round.mover:
            return ()
        return list(map(rules.swap_to_action, legal_swaps(view.round.board, view.seat)))

    def outcome(self, state: CorydorasState) -> Outcome | None:
        return rules.outcome(state.round)

    def checksum_facts(self, state: CorydorasState) -> object:
        now = state.round
        return now.board, list(map(str, now.points)), now.taken, state.dice

    def validate_view(self, view: CorydorasView, level: CorydorasLevel, seats: int) -> bool:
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
            and len(waves) <= MAX_WAVES
            and all(clears)
            and all(len(board) == BOARD_SIZE * BOARD_SIZE for board in boards)
            and all(0 <= cell < BOARD_SIZE * BOARD_SIZE for cell in cells)
            and all(0 <= n < seats for n in (*now.redealt, *now.passed, turn.seat if turn else 0))
        )

    def personal_best(self, state: CorydorasState, seat: int) -> int | None:
        """More quarters give more points, so only the level's own number of seats counts."""
        now = state.round
        counts = now.mover is None and len(now.points) == now.level.seats
        return now.points[seat] if counts else None
