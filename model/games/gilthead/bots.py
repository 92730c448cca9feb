"""The three Gilthead bots. They play against the clock, and no faster than a person could."""

import math

from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.gilthead.blocks import Block, is_ordinary, size_of, strength_of, value_of
from model.games.gilthead.patterns import leg_match, row_match
from model.games.gilthead.river import RAFT_WIDTH, VISIBLE_RAFTS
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

# What no match, a half match and a full match are worth. A half is worth nearly as much as a full
# one, because it keeps the bonus for matching all legs or all rows.
_MATCH_WORTH = (0.0, 0.8, 1.0)
_LAST_REACHABLE_EDGE = VISIBLE_RAFTS * RAFT_WIDTH - RAFT_WIDTH // 3


def _moved_block(shop: ShopState, move: Build | Keep) -> Block:
    raft = shop.find_raft(move.number) if move.source == "river" else None
    return raft.blocks[0] if raft else shop.bench[move.number] or ""


def placement_cost(shop: ShopState, block: Block, leg: int) -> float:
    """Estimate how many doublings are lost by putting `block` on `leg`. Lower is better.

    Spoilt matches cost most, and a weak block costs more if the table may not pass. Meeting a
    target lowers the cost, and so, slightly, do the block's strength and value.
    """
    stack, blueprint = shop.legs[leg], shop.blueprint
    row = [other[len(stack)] for other in shop.legs if len(other) > len(stack)]
    cost = _MATCH_WORTH[leg_match(stack)] - _MATCH_WORTH[leg_match((*stack, block))]
    cost += (
        (_MATCH_WORTH[row_match(row)] - _MATCH_WORTH[row_match((*row, block))])
        * 4
        / blueprint.height
    )
    blocks_left = blueprint.block_count - len(shop.placed) - 1
    # The blocks still to come are assumed to have a strength of 3.2 each.
    shortfall = blueprint.pass_strength - shop.strength - strength_of(block) - 3.2 * blocks_left
    as_target = (
        blueprint.height - 1 - len(stack),
        leg,
        size_of(block) if is_ordinary(block) else 0,
    )
    cost += 0.25 * max(0, shortfall) * (strength_of(block) < 5) - 0.2 * (
        as_target in blueprint.targets
    )
    return cost - 0.008 * strength_of(block) - 0.004 * value_of(block)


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
        reachable = {
            raft.number
            for edge, raft in shop.river
            if -RAFT_WIDTH // 2 < edge < _LAST_REACHABLE_EDGE
        }
        choices = [m for m in legal_moves(shop) if m.source == "bench" or m.number in reachable]
        if move := choices and self._choose_move(shop, choices):
            self._next_move_tick = shop.tick + round(
                self.move_delay * TICKS_PER_SECOND * (1 + self._rng.fraction() / 2)
            )
        return move or None

    def _choose_move(self, shop: ShopState, choices: list[Build | Keep]) -> PlayerAction | None:
        """Return one of `choices`, or None to wait. The default picks at random."""
        return self._rng.choice(choices)


class CasualBot(RandomBot):
    """Builds with the best block in reach, and waits a little rather than spoil a match.

    It uses the workbench only when there is nothing to build with but boxes.
    """

    patience = 2.0  # seconds that it waits before it will spoil a match

    def _choose_move(self, shop: ShopState, choices: list[Build | Keep]) -> PlayerAction | None:
        costs = {
            m: placement_cost(shop, _moved_block(shop, m), m.leg)
            for m in choices
            if isinstance(m, Build)
        }
        best = min(costs, key=costs.__getitem__, default=None)
        idle = (shop.tick - shop.idle_since) / TICKS_PER_SECOND
        if best and costs[best] <= self._max_cost(idle):
            return best
        return self._choose_keep(
            shop, [m for m in choices if isinstance(m, Keep)], idle, stuck=not costs
        )

    def _max_cost(self, idle: float) -> float:
        """Return the highest `placement_cost` to accept after `idle` seconds without a move."""
        return 0.3 if idle < self.move_delay + self.patience else math.inf

    def _choose_keep(
        self, shop: ShopState, keeps: list[Keep], idle: float, stuck: bool
    ) -> Keep | None:
        """Return a move to the workbench, or None to wait. `stuck` means nothing can be built."""
        return keeps[0] if keeps and stuck and idle > self.patience else None


class StrongBot(CasualBot):
    """Waits for blocks that keep all legs and rows matched; calms the piRat with the workbench."""

    move_delay = 1.0

    def _max_cost(self, idle: float) -> float:
        # After 22 seconds any block will do, because the piRat gnaws at 25.
        return 0.05 if idle < 2 else 0.42 if idle < 22 else math.inf

    def _choose_keep(
        self, shop: ShopState, keeps: list[Keep], idle: float, stuck: bool
    ) -> Keep | None:
        def usefulness(keep: Keep) -> tuple[int, int]:
            block = _moved_block(shop, keep)
            open_legs = (leg for leg in shop.legs if len(leg) < shop.blueprint.height)
            return sum(bool(leg_match((*leg, block))) for leg in open_legs), strength_of(block)

        due = idle * TICKS_PER_SECOND > WARNING_TICKS[0] or (stuck and idle > self.patience)
        return max(keeps, key=usefulness) if keeps and due else None
