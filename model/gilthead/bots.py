"""The three bots. They play under the clock, and no quicker than a person's hand."""

import math

from model.dice import Dice
from model.game import Progress, unwatched
from model.gilthead.blocks import Block, is_ordinary, size_of, strength_of, value_of
from model.gilthead.patterns import leg_match, row_match
from model.gilthead.river import PLACE, PLACES
from model.gilthead.rules import moves
from model.gilthead.state import SECOND, WARNINGS, Build, Deed, Keep, Shop, View

_WORTH = (0.0, 0.8, 1.0)  # of no match, a half and a whole. A half keeps the table's own bonus
_LATEST = PLACES * PLACE - PLACE // 3


def _block(shop: Shop, move: Build | Keep) -> Block:
    raft = shop.raft(move.number) if move.source == "river" else None
    return raft.blocks[0] if raft else shop.bench[move.number] or ""


def harm(shop: Shop, block: Block, leg: int) -> float:
    """Roughly the doublings that it would throw away there, less a little for its own merits."""
    stack, blueprint = shop.legs[leg], shop.blueprint
    row = [other[len(stack)] for other in shop.legs if len(other) > len(stack)]
    lost = _WORTH[leg_match(stack)] - _WORTH[leg_match((*stack, block))]
    lost += (_WORTH[row_match(row)] - _WORTH[row_match((*row, block))]) * 4 / blueprint.height
    left = blueprint.blocks - len(shop.placed) - 1
    short = blueprint.passing - shop.strength - strength_of(block) - 3.2 * left
    aimed = (blueprint.height - 1 - len(stack), leg, size_of(block) if is_ordinary(block) else 0)
    lost += 0.25 * max(0, short) * (strength_of(block) < 5) - 0.2 * (aimed in blueprint.targets)
    return lost - 0.008 * strength_of(block) - 0.004 * value_of(block)


class RandomBot:
    pause = 1.6  # seconds between two moves, at the least

    def __init__(self, seed: int) -> None:
        self._dice, self._ready = Dice(seed), SECOND

    def choose(self, view: View, progress: Progress = unwatched) -> Deed | None:
        shop = view.shop
        if shop.tick < self._ready or shop.shown_since is not None:
            return None
        # Not a raft that is still coming in, or will be gone before the hand gets there.
        near = {raft.number for edge, raft in shop.river if -PLACE // 2 < edge < _LATEST}
        choices = [m for m in moves(shop) if m.source == "bench" or m.number in near]
        if move := choices and self._pick(shop, choices):
            self._ready = shop.tick + round(self.pause * SECOND * (1 + self._dice.fraction() / 2))
        return move or None

    def _pick(self, shop: Shop, choices: list[Build | Keep]) -> Deed | None:
        return self._dice.choice(choices)


class CasualBot(RandomBot):
    """Builds with the best that is at hand, waits a little for better, and keeps only boxes."""

    patience = 2.0  # seconds that it waits before it will spoil a match

    def _pick(self, shop: Shop, choices: list[Build | Keep]) -> Deed | None:
        harms = {m: harm(shop, _block(shop, m), m.leg) for m in choices if isinstance(m, Build)}
        best = min(harms, key=harms.__getitem__, default=None)
        idle = (shop.tick - shop.idle_since) / SECOND
        if best and harms[best] <= self._bearable(idle):
            return best
        return self._keep(shop, [m for m in choices if isinstance(m, Keep)], idle, not harms)

    def _bearable(self, idle: float) -> float:
        return 0.3 if idle < self.pause + self.patience else math.inf

    def _keep(self, shop: Shop, keeps: list[Keep], idle: float, stuck: bool) -> Keep | None:
        return keeps[0] if keeps and stuck and idle > self.patience else None


class StrongBot(CasualBot):
    """Waits for blocks that keep every leg and row matched, and calms the piRat with the bench."""

    pause = 1.0

    def _bearable(self, idle: float) -> float:
        return 0.05 if idle < 2 else 0.42 if idle < 22 else math.inf

    def _keep(self, shop: Shop, keeps: list[Keep], idle: float, stuck: bool) -> Keep | None:
        def promise(keep: Keep) -> tuple[int, int]:
            block = _block(shop, keep)
            open_legs = (leg for leg in shop.legs if len(leg) < shop.blueprint.height)
            return sum(bool(leg_match((*leg, block))) for leg in open_legs), strength_of(block)

        due = idle * SECOND > WARNINGS[0] or (stuck and idle > self.patience)
        return max(keeps, key=promise) if keeps and due else None
