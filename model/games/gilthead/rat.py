"""Which block the piRat gnaws (G8)."""

from collections.abc import Callable

from model.core.rng import Rng
from model.games.gilthead.blocks import CEDAR, has_knothole, is_ordinary, strength_of, value_of
from model.games.gilthead.level import RatRule
from model.games.gilthead.state import ShopState


def choose_block_to_gnaw(shop: ShopState, rng: Rng) -> tuple[int, int] | None:
    """Return the leg and the height in it of the block to gnaw, or None if there is none.

    Only an ordinary block without a knothole can be gnawed. The level's three rules rank them, and
    chance breaks the remaining ties.
    """
    legs, level = shop.legs, shop.level
    order = [(leg, shop.placed[:number].count(leg)) for number, leg in enumerate(shop.placed)]
    appeal: dict[RatRule, Callable[[int, int], int]] = {
        "random": lambda leg, up: 0,
        "last placed": lambda leg, up: order.index((leg, up)),
        "tallest leg": lambda leg, up: len(legs[leg]),
        "strongest leg": lambda leg, up: sum(map(strength_of, legs[leg])),
        "most valuable leg": lambda leg, up: sum(map(value_of, legs[leg])),
        "leg without cedar": lambda leg, up: CEDAR not in legs[leg],
        "strongest block": lambda leg, up: strength_of(legs[leg][up]),
    }
    ranks = {
        (leg, up): [appeal[rule](leg, up) for rule in (level.rat, level.rat_then, level.rat_last)]
        for leg, up in order
        if is_ordinary(legs[leg][up]) and not has_knothole(legs[leg][up])
    }
    best = max(ranks.values(), default=None)
    return rng.choice([place for place, rank in ranks.items() if rank == best]) if ranks else None
