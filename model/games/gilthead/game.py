"""The `Game` of Gilthead, through which shared code reaches its rules."""

from collections.abc import Sequence

from model.core.analysis import Analysis
from model.core.bots import three_bots
from model.core.errors import Refused
from model.core.file_format import to_plain
from model.core.game import CLOCK, Clock, Game, Outcome
from model.core.progress import Progress, no_progress
from model.games.gilthead import check, rules
from model.games.gilthead.bots import CasualBot, RandomBot, StrongBot
from model.games.gilthead.goal import is_won
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.river import TICK_SECONDS
from model.games.gilthead.scoring import RULES_VERSION
from model.games.gilthead.state import (
    TICKS_PER_SECOND,
    Action,
    GiltheadState,
    GiltheadView,
    Next,
    Rush,
)
from model.games.gilthead.trial import with_trial

_MAX_TICKS_PER_BLOCK = 300 * TICKS_PER_SECOND  # several times what any bot needs


class GiltheadGame(Game[GiltheadLevel, GiltheadState, Action, GiltheadView]):
    rules_version = RULES_VERSION
    level_type = GiltheadLevel
    action_type = Action
    seat_counts = range(1, 2)
    score_unit = "points"
    bots = three_bots(RandomBot, CasualBot, StrongBot)
    allows_take_back = False
    reseeds_on_restart = True
    clock = Clock(TICK_SECONDS, 1, batches_ticks=True, ticks_between_bot_turns=8)

    def analyse(self, level: GiltheadLevel, progress: Progress = no_progress) -> Analysis:
        return with_trial(check.analyse(level, progress), self, level, progress)

    def with_rules(self, version: int) -> "GiltheadGame | None":
        return {1: _FirstRules(), RULES_VERSION: GiltheadGame()}.get(version)

    def start(self, level: GiltheadLevel, seats: int, seed: int) -> GiltheadState:
        return rules.start(level, seed, self.rules_version)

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
        return Outcome((0,) if is_won(shop) else (), (1,), (shop.score,))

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
        shop = state.shop
        counts = shop.is_over and not shop.changed and (is_won(shop) or not shop.level.has_goal)
        return shop.score if counts else None


class _FirstRules(GiltheadGame):
    """Version 1 of the rules, by which its matches replay. It rated tables more kindly (G16)."""

    rules_version = 1

    def start(self, level: GiltheadLevel, seats: int, seed: int) -> GiltheadState:
        if to_plain(level, cosmetics=False)[1] > 1:
            raise Refused("its level is newer than the rules that it was played by")
        return super().start(level, seats, seed)
