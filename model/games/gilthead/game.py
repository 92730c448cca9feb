"""The `Game` of Gilthead, through which shared code reaches its rules."""

from collections.abc import Sequence

from model.core.analysis import Analysis
from model.core.bots import three_bots
from model.core.game import CLOCK, Clock, Game, Outcome
from model.core.progress import Progress, no_progress
from model.games.gilthead import check, rules
from model.games.gilthead.bots import CasualBot, RandomBot, StrongBot
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.river import TICK_SECONDS
from model.games.gilthead.scoring import game_rating
from model.games.gilthead.state import (
    TICKS_PER_SECOND,
    Action,
    GiltheadState,
    GiltheadView,
    Next,
    Rush,
)

_MAX_TICKS_PER_BLOCK = 300 * TICKS_PER_SECOND  # several times what any bot needs


class GiltheadGame(Game[GiltheadLevel, GiltheadState, Action, GiltheadView]):
    rules_version = 1
    level_type = GiltheadLevel
    action_type = Action
    seat_counts = range(1, 2)
    score_unit = "points"
    bots = three_bots(RandomBot, CasualBot, StrongBot)
    allows_take_back = False
    reseeds_on_restart = True
    clock = Clock(TICK_SECONDS, 1, batches_ticks=True, ticks_between_bot_turns=8)

    def analyse(self, level: GiltheadLevel, progress: Progress = no_progress) -> Analysis:
        return check.analyse(level)

    def start(self, level: GiltheadLevel, seats: int, seed: int) -> GiltheadState:
        return rules.start(level, seed)

    def to_act(self, state: GiltheadState) -> tuple[int, ...]:
        return () if state.shop.is_over else (0, CLOCK)

    def apply(self, state: GiltheadState, seat: int, action: Action) -> GiltheadState:
        return rules.apply(state, seat, action)

    def view(self, state: GiltheadState, seat: int | None) -> GiltheadView:
        return GiltheadView(state.shop, seat)

    def legal_actions(self, view: GiltheadView) -> Sequence[Action]:
        shop = view.shop
        if view.seat != 0 or shop.is_over:
            return ()
        return [
            *rules.legal_moves(shop),
            Rush(not shop.rushing),
            *([] if shop.shown_since is None else [Next()]),
        ]

    def outcome(self, state: GiltheadState) -> Outcome | None:
        shop = state.shop
        if not shop.is_over:
            return None
        winners = () if game_rating(shop.verdicts) == "Booched" else (0,)
        return Outcome(winners, (1,), (shop.score,))

    def checksum_facts(self, state: GiltheadState) -> object:
        shop = state.shop
        return (
            shop.tick,
            state.rng_state,
            shop.legs,
            shop.bench,
            [each.score for each in shop.verdicts],
        )

    def tick_limit(self, level: GiltheadLevel) -> int:
        return _MAX_TICKS_PER_BLOCK * sum(blueprint.block_count for blueprint in level.blueprints)

    def personal_best(self, state: GiltheadState, seat: int) -> int | None:
        return state.shop.score if state.shop.is_over and not state.shop.changed else None
