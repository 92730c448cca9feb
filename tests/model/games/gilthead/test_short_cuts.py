"""Holds the river's leaps, and the bots' tables of costs, to plain versions."""

import random

import pytest

from model.core.game import CLOCK
from model.games.gilthead.blocks import is_ordinary, size_of, strength_of, value_of
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.patterns import leg_match, row_match
from model.games.gilthead.placement import PlacementCosts
from model.games.gilthead.river import RAFT_WIDTH, VISIBLE_RAFTS, advance_rafts
from model.games.gilthead.rules import apply, legal_moves, start
from model.games.gilthead.state import Rush


def one_tick(edges, pace):
    moved, limit = [], max(edges[0] + pace, (VISIBLE_RAFTS - 1) * RAFT_WIDTH)
    for edge in edges:
        moved.append(min(edge + 6 * pace, limit))
        limit = moved[-1] - RAFT_WIDTH
    return moved


def test_a_leap_is_so_many_single_ticks_and_passes_no_raft_leaving_or_entering():
    rng, longest = random.Random(1), 0
    for _ in range(2000):
        pace, edges = rng.choice((300, 2000, 7001, 30_000)), [rng.randrange(5 * RAFT_WIDTH)]
        while edges[-1] > 0:
            edges.append(edges[-1] - RAFT_WIDTH - rng.choice((0, 0, 0, rng.randrange(RAFT_WIDTH))))
        plain = edges.copy()
        ticks = advance_rafts(edges, pace, rng.randint(1, 60))
        for _ in range(ticks):
            assert plain[0] < VISIBLE_RAFTS * RAFT_WIDTH and plain[-1] <= 0
            plain = one_tick(plain, pace)
        assert edges == plain
        longest = max(longest, ticks)
    assert longest > 30


def plain_cost(shop, block, leg):
    worth, stack, blueprint = (0.0, 0.8, 1.0), shop.legs[leg], shop.blueprint
    row = [other[len(stack)] for other in shop.legs if len(other) > len(stack)]
    cost = worth[leg_match(stack)] - worth[leg_match((*stack, block))]
    cost += (worth[row_match(row)] - worth[row_match((*row, block))]) * 4 / blueprint.height
    left, strength = blueprint.block_count - len(shop.placed) - 1, strength_of(block)
    cost += (
        0.25
        * max(0, blueprint.pass_strength - shop.strength - strength - 3.2 * left)
        * (strength < 5)
    )
    size = size_of(block) if is_ordinary(block) else 0
    cost -= 0.2 * ((blueprint.height - 1 - len(stack), leg, size) in blueprint.targets)
    return cost - 0.008 * strength - 0.004 * value_of(block)


def test_the_best_leg_for_a_block_is_that_of_a_plain_sum():
    blueprint = Blueprint(4, "thick", ((0, 0, 1), (2, 1, 5), (3, 3, 9)))
    level = GiltheadLevel(knots=30, cedar=15, fish=10, blueprints=(blueprint,))
    rng, compared = random.Random(2), 0
    for seed in range(12):
        state = apply(apply(start(level, seed), 0, Rush(True)), CLOCK, 40)
        while state.shop.shown_since is None:
            shop = state.shop
            legs = [leg for leg in range(4) if len(shop.legs[leg]) < blueprint.height]
            for block in [raft.blocks[0] for _, raft in shop.river]:
                cost, leg = PlacementCosts(shop).best_leg(block)
                assert cost == pytest.approx(plain_cost(shop, block, leg))
                assert cost == pytest.approx(min(plain_cost(shop, block, n) for n in legs))
                compared += 1
            state = apply(apply(state, 0, rng.choice(legal_moves(shop))), CLOCK, 10)
    assert compared > 500
