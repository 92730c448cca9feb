"""Park, as the shared parts see it. Its one seat is whoever may edit it."""

from collections.abc import Sequence

from msgspec.structs import astuple

from model.game import CLOCK, Analysis, Clock, Game, Outcome, Progress, unwatched
from model.park import check, editing, rules
from model.park.bots import CasualBot, RandomBot, StrongBot, open_spots
from model.park.gauge import ParkGauge
from model.park.level import Park
from model.park.state import TICK, Action, AddNode, Close, Move, Remove, Run, View


class ParkGame(Game[Park, Run, Action, View]):
    rules_version = 1
    level_type = Park
    action_type = Action
    seat_counts = range(1, 2)
    seated = False
    score_unit = "seconds"
    gauge = ParkGauge
    lower_is_better = True
    clock = Clock(TICK, 1, batches=True)

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}

    def analyse(self, level: Park, progress: Progress = unwatched) -> Analysis:
        return check.analyse(level, progress)

    def seats(self, level: Park) -> int:
        return 1

    def start(self, level: Park, seats: int, seed: int) -> Run:
        return rules.start(level, seed)

    def to_act(self, state: Run) -> tuple[int, ...]:
        return () if state.outcome else (0, CLOCK)

    def apply(self, state: Run, seat: int, action: Action) -> Run:
        return rules.apply(state, seat, action)

    def view(self, state: Run, seat: int | None) -> View:
        return View(state, seat)

    def actions(self, view: View) -> Sequence[Action]:
        """Some of them: a node may go anywhere."""
        run = view.run
        if view.seat != 0 or run.outcome:
            return ()
        spots = [(x, y) for x, y in open_spots(run)[::7].tolist()]
        added = [number for number, node in run.nodes.items() if node.origin == "added"]
        choices: list[Action] = [Move(number, spot) for number in added[:8] for spot in spots]
        if not run.level.goal or run.budget_left > 0:
            choices += [AddNode("free", spot) for spot in spots]
        if not run.level.goal:
            choices += [*map(Remove, added), *([] if run.closed else [Close()])]
        return choices

    def outcome(self, state: Run) -> Outcome | None:
        return state.outcome

    def summary(self, state: Run) -> object:
        visitors = [(v.number, v.doing, v.node, v.until) for v in state.visitors.values()]
        return state.tick, state.dice, astuple(state.totals), visitors

    def edited_level(self, state: Run) -> Park | None:
        """The nodes placed to reach a goal are the level's solution, and not an edit of it."""
        return None if state.level.goal else editing.edited_level(state)

    def personal_best(self, state: Run, seat: int) -> int | None:
        won = state.level.goal and state.outcome and state.outcome.winners
        return state.outcome.scores[0] if won and state.outcome else None
