"""The three Gilthead bots. They play against the clock, and no faster than a person could."""

import math

from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.gilthead.blocks import Block, strength_of
from model.games.gilthead.patterns import leg_match
from model.games.gilthead.placement import PlacementCosts
from model.games.gilthead.river import RAFT_WIDTH, VISIBLE_RAFTS, Raft
from model.games.gilthead.rules import legal_moves
from model.games.gilthead.state import (
    TICKS_PER_SECOND,
    WARNING_TICKS,
    Build,
    GiltheadView,
    Keep,
    PlayerAction,
    ShopState,
)

_FIRST_EDGE, _LAST_EDGE = -RAFT_WIDTH // 2, VISIBLE_RAFTS * RAFT_WIDTH - RAFT_WIDTH // 3


def _moved_block(shop: ShopState, move: Build | Keep) -> Block:
    raft = shop.find_raft(move.number) if move.source == "river" else None
    return raft.blocks[0] if raft else shop.bench[move.number] or ""


def _moves_with(shop: ShopState, rafts: list[Raft]) -> list[Build | Keep]:
    """Return the legal moves from the workbench and from these rafts."""
    numbers = {raft.number for raft in rafts}
    return [move for move in legal_moves(shop) if move.source == "bench" or move.number in numbers]


class RandomBot:
    """Makes any legal move, with a pause between moves. The other bots inherit its timing."""

    move_delay = 1.6  # the fewest seconds between two moves

    def __init__(self, seed: int) -> None:
        self._rng, self._next_move_tick = Rng(seed), TICKS_PER_SECOND

    def choose(self, view: GiltheadView, progress: Progress = no_progress) -> PlayerAction | None:
        shop = view.shop
        if shop.tick < self._next_move_tick or shop.shown_since is not None:
            return None
        # Skip rafts that are still coming in, or would be gone before a person could reach them.
        rafts = [raft for edge, raft in shop.river if _FIRST_EDGE < edge < _LAST_EDGE]
        if move := self._choose_move(shop, rafts):
            self._next_move_tick = shop.tick + round(
                self.move_delay * TICKS_PER_SECOND * (1 + self._rng.fraction() / 2)
            )
        return move

    def _choose_move(self, shop: ShopState, rafts: list[Raft]) -> PlayerAction | None:
        """Return a move from the workbench or these rafts, or None to wait. This one is random."""
        choices = _moves_with(shop, rafts)
        return self._rng.choice(choices) if choices else None


class CasualBot(RandomBot):
    """Builds with the best block in reach, and waits a little rather than spoil a match.

    It uses the workbench only when there is nothing to build with but boxes.
    """

    patience = 2.0  # seconds that it waits before it will spoil a match

    _costs: PlacementCosts | None = None

    def _choose_move(self, shop: ShopState, rafts: list[Raft]) -> PlayerAction | None:
        if self._costs is None or self._costs.legs is not shop.legs:
            self._costs = PlacementCosts(shop)
        least, best, best_leg = math.inf, None, self._costs.best_leg
        for place, block in enumerate(shop.bench):
            if block and (found := best_leg(block))[0] < least:
                least, best = found[0], Build("bench", place, found[1])
        for raft in rafts:
            if len(raft.blocks) == 1 and (found := best_leg(raft.blocks[0]))[0] < least:
                least, best = found[0], Build("river", raft.number, found[1])
        idle = (shop.tick - shop.idle_since) / TICKS_PER_SECOND
        if best and least <= self._max_cost(idle):
            return best
        if not self._wants_to_keep(idle, stuck=not best):
            return None
        keeps = [move for move in _moves_with(shop, rafts) if isinstance(move, Keep)]
        return self._choose_keep(shop, keeps) if keeps else None

    def _max_cost(self, idle: float) -> float:
        """Return the highest cost to accept after `idle` seconds without a move."""
        return 0.3 if idle < self.move_delay + self.patience else math.inf

    def _wants_to_keep(self, idle: float, stuck: bool) -> bool:
        """Return whether to use the workbench and not wait. `stuck` means nothing can be built."""
        return stuck and idle > self.patience

    def _choose_keep(self, shop: ShopState, keeps: list[Keep]) -> Keep:
        return keeps[0]


class StrongBot(CasualBot):
    """Waits for blocks that keep all legs and rows matched; calms the piRat with the workbench."""

    move_delay = 1.0

    def _max_cost(self, idle: float) -> float:
        # After 22 seconds any block will do, because the piRat gnaws at 25.
        return 0.05 if idle < 2 else 0.42 if idle < 22 else math.inf

    def _wants_to_keep(self, idle: float, stuck: bool) -> bool:
        return idle * TICKS_PER_SECOND > WARNING_TICKS[0] or super()._wants_to_keep(idle, stuck)

    def _choose_keep(self, shop: ShopState, keeps: list[Keep]) -> Keep:
        def usefulness(keep: Keep) -> tuple[int, int]:
            block = _moved_block(shop, keep)
            open_legs = (leg for leg in shop.legs if len(leg) < shop.blueprint.height)
            return sum(bool(leg_match((*leg, block))) for leg in open_legs), strength_of(block)

        return max(keeps, key=usefulness)
