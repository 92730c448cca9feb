"""The `Game` of Corydoras, through which shared code reaches its rules."""

from collections.abc import Sequence

from model.core.analysis import Analysis
from model.core.bots import three_bots
from model.core.game import Game, Outcome
from model.core.progress import Progress, no_progress
from model.games.corydoras import check, rules
from model.games.corydoras.bots import CasualBot, RandomBot, StrongBot
from model.games.corydoras.clears import legal_swaps
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.network_play import NETWORK_PLAY
from model.games.corydoras.solver import PuzzleSolver
from model.games.corydoras.state import (
    Action,
    CorydorasState,
    CorydorasView,
    SaltedSwap,
    action_to_swap,
    swap_to_action,
)


class CorydorasGame(Game[CorydorasLevel, CorydorasState, Action, CorydorasView]):
    rules_version = 1
    level_type = CorydorasLevel
    action_type = Action
    seat_counts = range(1, 5)
    score_unit = "points"
    bots = three_bots(RandomBot, CasualBot, StrongBot)
    network = NETWORK_PLAY
    solver = PuzzleSolver()
    handicap_options = ("handicap_1", "handicap_2", "handicap_3", "handicap_4")
    reseeds_on_restart = True

    def analyse(self, level: CorydorasLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

    def default_seat_count(self, level: CorydorasLevel) -> int:
        return level.seats

    def seat_counts_for(self, level: CorydorasLevel) -> range:
        return self.seat_counts[:1] if level.is_for_one_only else self.seat_counts

    def has_free_retries(self, level: CorydorasLevel) -> bool:
        return level.is_puzzle

    def with_new_luck(self, level: CorydorasLevel, action: Action, salt: int) -> Action:
        return (
            action if level.is_puzzle else SaltedSwap(swap_to_action(action_to_swap(action)), salt)
        )

    def start(self, level: CorydorasLevel, seats: int, seed: int) -> CorydorasState:
        return rules.start(level, seats, seed)

    def to_act(self, state: CorydorasState) -> tuple[int, ...]:
        return () if (mover := state.public.mover) is None else (mover,)

    def apply(self, state: CorydorasState, seat: int, action: Action) -> CorydorasState:
        return rules.apply(state, seat, action)

    def view(self, state: CorydorasState, seat: int | None) -> CorydorasView:
        return CorydorasView(state.public, seat)

    def legal_actions(self, view: CorydorasView) -> Sequence[Action]:
        if view.seat is None or view.seat != view.public.mover:
            return ()
        return list(map(swap_to_action, legal_swaps(view.public.board, view.seat)))

    def outcome(self, state: CorydorasState) -> Outcome | None:
        return rules.outcome(state.public)

    def checksum_facts(self, state: CorydorasState) -> object:
        now = state.public
        return now.board, list(map(str, now.points)), now.taken, state.rng_state

    def personal_best(self, state: CorydorasState, seat: int) -> int | None:
        """More quarters give more points, so only the level's own number of seats counts.

        On a level with a goal it is the swaps that matter, and the medal tells of those.
        """
        now = state.public
        counts = now.mover is None and len(now.points) == now.level.seats and not now.level.has_goal
        return now.points[seat] if counts else None
