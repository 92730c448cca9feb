"""The `Game` of Park, through which shared code reaches its rules."""

from collections.abc import Sequence
from itertools import islice

from msgspec.structs import astuple

from model.core.analysis import Analysis
from model.core.bots import three_bots
from model.core.game import CLOCK, Clock, Game, Outcome
from model.core.progress import Progress, no_progress
from model.games.park import check, live_edits, rules
from model.games.park.bots import (
    CasualBot,
    RandomBot,
    StrongBot,
    affordable_targets,
    open_positions,
    spot_choices,
)
from model.games.park.level import Area, ParkLevel
from model.games.park.state import (
    TICK_SECONDS,
    Action,
    AddNode,
    CloseGates,
    MoveNode,
    MoveSpot,
    ParkState,
    ParkView,
    RemoveNode,
)
from model.games.park.wishes import members

_MOST_CORNERS_FOR_QUICK_STEPS = 900  # with more, finding the first routes holds a window up
_CHECKED_TOTALS = 9  # those that the first release had, since its matches keep their digest


class ParkGame(Game[ParkLevel, ParkState, Action, ParkView]):
    """A park has one seat, whose player may edit it while it runs."""

    rules_version = 1
    level_type = ParkLevel
    action_type = Action
    seat_counts = range(1, 2)
    has_seat_choice = False
    score_unit = "seconds"
    bots = three_bots(RandomBot, CasualBot, StrongBot)
    lower_is_better = True
    clock = Clock(TICK_SECONDS, 1, batches_ticks=True)

    def analyse(self, level: ParkLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level, progress)

    def new_level(self) -> ParkLevel:
        lawn = Area("lawn", ((0.0, 0.0), (72.0, 0.0), (72.0, 44.0), (0.0, 44.0)))
        return ParkLevel(
            areas=(lawn,), walking="paths", solid=True, strolling=True, serving="first come"
        )

    def start(self, level: ParkLevel, seats: int, seed: int) -> ParkState:
        return rules.start(level, seed)

    def to_act(self, state: ParkState) -> tuple[int, ...]:
        return () if state.outcome else (0, CLOCK)

    def apply(self, state: ParkState, seat: int, action: Action) -> ParkState:
        return rules.apply(state, seat, action)

    def view(self, state: ParkState, seat: int | None) -> ParkView:
        return ParkView(state, seat)

    def legal_actions(self, view: ParkView) -> Sequence[Action]:
        """Return a sample of the actions, since a node may go anywhere."""
        run = view.run
        if view.seat != 0 or run.outcome:
            return ()
        positions = [(x, y) for x, y in open_positions(run)[::7].tolist()]
        added = [number for number, node in run.nodes.items() if node.origin == "added"]
        free = [number for number in added if run.nodes[number].looks_at is None]
        choices: list[Action] = [MoveNode(number, at) for number in free[:8] for at in positions]
        if not run.level.goal or run.budget_left > 0:
            choices += [AddNode("free", at) for at in positions]
        choices += [
            MoveSpot(number, run.nodes[number].at)
            for number in added
            if run.nodes[number].role == "spot"
        ]
        choices += affordable_targets(run)
        for target in islice(members(run.reachable_targets), 8):
            choices += spot_choices(run, target)[::7]
        if not run.level.goal:
            choices += [*map(RemoveNode, added), *([] if run.closed else [CloseGates()])]
        return choices

    def outcome(self, state: ParkState) -> Outcome | None:
        return state.outcome

    def checksum_facts(self, state: ParkState) -> object:
        visitors = [(v.number, v.doing, v.node, v.until) for v in state.visitors.values()]
        return state.tick, state.rng_state, astuple(state.totals)[:_CHECKED_TOTALS], visitors

    def fixed_seed(self, level: ParkLevel) -> int | None:
        """Everyone who plays a goal gets the same visitors, so that their times can be compared."""
        return 1 if level.goal else None

    def has_slow_steps(self, level: ParkLevel) -> bool:
        corners = sum(area.corner_cost for area in level.areas)
        corners += 6 * len(level.targets) + (4 * len(level.scenery) if level.solid else 0)
        return corners + len(level.free_nodes) // 4 > _MOST_CORNERS_FOR_QUICK_STEPS

    def edited_level(self, state: ParkState) -> ParkLevel | None:
        """The nodes placed to reach a goal are the level's solution, and not an edit of it."""
        return None if state.level.goal else live_edits.edited_level(state)

    def personal_best(self, state: ParkState, seat: int) -> int | None:
        won = state.level.goal and state.outcome and state.outcome.winners
        return state.outcome.scores[0] if won and state.outcome else None
