"""How a bot judges where a block is best placed."""

from collections.abc import Callable, Sequence
from functools import cache

from model.games.gilthead.blocks import (
    CEDAR,
    COLOURS,
    FISH,
    SIZES,
    Block,
    is_ordinary,
    size_of,
    strength_of,
    value_of,
)
from model.games.gilthead.patterns import leg_match, row_match
from model.games.gilthead.state import ShopState

# What no match, a half match and a full match are worth. A half is worth nearly as much as a full
# one, because it keeps the bonus for matching all legs or all rows.
_MATCH_WORTH = (0.0, 0.8, 1.0)


class PlacementCosts:
    """The table that is being built, with what each block would cost on each of its open legs.

    A cost estimates how many doublings are lost, and lower is better. Spoilt matches cost most, and
    a weak block costs more if the table may not pass. Meeting a target lowers the cost, and so,
    slightly, do the block's strength and value.
    """

    def __init__(self, shop: ShopState) -> None:
        self.legs, blueprint = shop.legs, shop.blueprint
        self._height, self._best = blueprint.height, dict[Block, tuple[float, int]]()
        self._strength_lacking = blueprint.pass_strength - shop.strength
        # The blocks still to come are assumed to be a little stronger than a heavy top needs.
        per_block = max(3, blueprint.pass_strength / blueprint.block_count) + 0.2
        self._strength_to_come = per_block * (blueprint.block_count - len(shop.placed) - 1)
        wanted_sizes = {(row, leg): size for row, leg, size in blueprint.targets}
        self._open_legs = [
            (
                leg,
                _leg_losses(frozenset(map(_colour_sample, stack))),
                _row_losses(frozenset([_size_sample(s[up]) for s in shop.legs if len(s) > up])),
                wanted_sizes.get((blueprint.height - 1 - up, leg)),
            )
            for leg, stack in enumerate(shop.legs)
            if (up := len(stack)) < blueprint.height
        ]

    def best_leg(self, block: Block) -> tuple[float, int]:
        """Return the least that the block can cost, and the first leg on which it does."""
        if block not in self._best:
            self._best[block] = min(self.by_leg(block))
        return self._best[block]

    def on_leg(self, block: Block, leg: int) -> float:
        return next(cost for cost, each in self.by_leg(block) if each == leg)

    def by_leg(self, block: Block) -> list[tuple[float, int]]:
        """Return what the block costs on each open leg, with that leg."""
        strength, value = strength_of(block), value_of(block)
        colour, shape = _colour_sample(block), _size_sample(block)
        size = size_of(block) if is_ordinary(block) else 0
        shortfall = self._strength_lacking - strength - self._strength_to_come
        weakness = 0.25 * shortfall if shortfall > 0 and strength < 5 else 0
        costs = []
        for leg, leg_losses, row_losses, wanted_size in self._open_legs:
            cost = leg_losses[colour] + row_losses[shape] * 4 / self._height
            cost += weakness - 0.2 if size == wanted_size else weakness
            costs.append((cost - 0.008 * strength - 0.004 * value, leg))
        return costs


# A leg's match depends only on which colours it has, and a row's on which sizes. So one block
# stands for all of its colour or its size, and the losses are worked out once for each such set.


@cache
def _colour_sample(block: Block) -> Block:
    return f"1{block[1]}" if is_ordinary(block) else block


@cache
def _size_sample(block: Block) -> Block:
    return f"{block[0]}r" if is_ordinary(block) else block


@cache
def _leg_losses(leg: frozenset[Block]) -> dict[Block, float]:
    return _losses(leg_match, leg, [f"1{colour}" for colour in COLOURS])


@cache
def _row_losses(row: frozenset[Block]) -> dict[Block, float]:
    return _losses(row_match, row, [f"{size}r" for size in SIZES])


def _losses(
    match: Callable[[Sequence[Block]], int], line: frozenset[Block], samples: list[Block]
) -> dict[Block, float]:
    """Return how much of a line's match each of the samples, cedar and a fish would spoil."""
    worth = _MATCH_WORTH[match([*line])]
    return {new: worth - _MATCH_WORTH[match([*line, new])] for new in (*samples, CEDAR, FISH)}
