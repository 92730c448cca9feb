"""Park, as the shared parts see it. Its one seat is whoever may edit it."""

from collections.abc import Sequence

from msgspec.structs import astuple

from model.core.game import CLOCK, Analysis, Clock, Game, Outcome, Progress, no_progress
from model.games.park import check, live_edits, rules
from model.games.park.bots import CasualBot, RandomBot, StrongBot, open_positions
from model.games.park.level import ParkLevel
from model.games.park.metrics import ParkMetrics
from model.games.park.state import (
    TICK_SECONDS,
    Action,
    AddNode,
    CloseGates,
    MoveNode,
    ParkState,
    ParkView,
    RemoveNode,
)


class ParkGame(Game[ParkLevel, ParkState, Action, ParkView]):
    rules_version = 1
    level_type = ParkLevel
    action_type = Action
    seat_counts = range(1, 2)
    has_seat_choice = False
    score_unit = "seconds"
    metrics = ParkMetrics
    lower_is_better = True
    clock = Clock(TICK_SECONDS, 1, batches_ticks=True)

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}

    def analyse(self, level: ParkLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

    def default_seat_count(self, level: ParkLevel) -> int:
        return 1

    def start(self, level: ParkLevel, seats: int, seed: int) -> ParkState:
        return rules.start(level, seed)

    def to_act(self, state: ParkState) -> tuple[int, ...]:
        return () if state.outcome else (0, CLOCK)

    def apply(self, state: ParkState, seat: int, action: Action) -> ParkState:
        return rules.apply(state, seat, action)

    def view(self, state: ParkState, seat: int | None) -> ParkView:
        return ParkView(state, seat)

    def legal_actions(self, view: ParkView) -> Sequence[Action]:
        """Some of them: a node may go anywhere."""
        run = view.run
        if view.seat != 0 or run.outcome:
            return ()
        spots = [(x, y) for x, y in open_positions(run)[::7].tolist()]
        added = [number for number, node in run.nodes.items() if node.origin == "added"]
        choices: list[Action] = [MoveNode(number, spot) for number in added[:8] for spot in spots]
        if not run.level.goal or run.budget_left > 0:
            choices += [AddNode("free", spot) for spot in spots]
        if not run.level.goal:
            choices += [*map(RemoveNode, added), *([] if run.closed else [CloseGates()])]
        return choices

    def outcome(self, state: ParkState) -> Outcome | None:
        return state.outcome

    def checksum_facts(self, state: ParkState) -> object:
        visitors = [(v.number, v.doing, v.node, v.until) for v in state.visitors.values()]
        return state.tick, state.rng_state, astuple(state.totals), visitors

    def edited_level(self, state: ParkState) -> ParkLevel | None:
        """The nodes placed to reach a goal are the level's solution, and not an edit of it."""
        return None if state.level.goal else live_edits.edited_level(state)

    def personal_best(self, state: ParkState, seat: int) -> int | None:
        won = state.level.goal and state.outcome and state.outcome.winners
        return state.outcome.scores[0] if won and state.outcome else None
