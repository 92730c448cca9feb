"""Gilthead, as the shared parts see it."""

from collections.abc import Sequence

from model.game import CLOCK, Analysis, Clock, Game, Outcome, Progress, unwatched
from model.gilthead import check, rules
from model.gilthead.bots import CasualBot, RandomBot, StrongBot
from model.gilthead.gauge import ShopGauge
from model.gilthead.level import Workshop
from model.gilthead.river import TICK
from model.gilthead.scoring import game_rating
from model.gilthead.state import SECOND, Action, Next, Rush, State, View

_PATIENCE = 300 * SECOND  # for each block, which is several times what any bot needs


class Gilthead(Game[Workshop, State, Action, View]):
    rules_version = 1
    level_type = Workshop
    action_type = Action
    seat_counts = range(1, 2)
    score_unit = "points"
    gauge = ShopGauge
    lower_is_better = False
    takes_back = False
    clock = Clock(TICK, 1, batches=True, glance=8)

    def __init__(self) -> None:
        self.bots = {"random": RandomBot, "casual": CasualBot, "strong": StrongBot}

    def analyse(self, level: Workshop, progress: Progress = unwatched) -> Analysis:
        return check.analyse(level)

    def seats(self, level: Workshop) -> int:
        return 1

    def start(self, level: Workshop, seats: int, seed: int) -> State:
        return rules.start(level, seed)

    def to_act(self, state: State) -> tuple[int, ...]:
        return () if state.shop.over else (0, CLOCK)

    def apply(self, state: State, seat: int, action: Action) -> State:
        return rules.apply(state, seat, action)

    def view(self, state: State, seat: int | None) -> View:
        return View(state.shop, seat)

    def actions(self, view: View) -> Sequence[Action]:
        shop = view.shop
        if view.seat != 0 or shop.over:
            return ()
        return [
            *rules.moves(shop),
            Rush(not shop.rushing),
            *[Next()] * (shop.shown_since is not None),
        ]

    def outcome(self, state: State) -> Outcome | None:
        shop = state.shop
        if not shop.over:
            return None
        return Outcome((0,) * (game_rating(shop.verdicts) != "Booched"), (1,), (shop.score,))

    def summary(self, state: State) -> object:
        shop = state.shop
        return shop.tick, state.dice, shop.legs, shop.bench, [each.score for each in shop.verdicts]

    def most_ticks(self, level: Workshop) -> int:
        return _PATIENCE * sum(blueprint.blocks for blueprint in level.blueprints)

    def personal_best(self, state: State, seat: int) -> int | None:
        return state.shop.score if state.shop.over and not state.shop.changed else None
