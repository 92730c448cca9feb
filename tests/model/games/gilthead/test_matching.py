import random

import pytest

from model.core.game import CLOCK
from model.games.gilthead.matching import matching_move
from model.games.gilthead.rules import apply, legal_moves, start
from model.lessons.lesson import load_lesson


def finished_table(seed, random_moves):
    """Make some random moves and then only matching ones, and return the table's verdict."""
    state, rng = apply(start(load_lesson("gilthead").level, seed), CLOCK, 35), random.Random(seed)
    for _ in range(random_moves):
        state = apply(apply(state, 0, rng.choice(legal_moves(state.shop))), CLOCK, 20)
    for _ in range(1000):
        if (shop := state.shop).verdicts:
            return shop.verdicts[0]
        sources = [("bench", n) for n in range(6)] + [("river", r.number) for _, r in shop.river]
        move = next(filter(None, (matching_move(shop, *each) for each in sources)), None)
        state = apply(state, 0, move) if move else apply(state, CLOCK, 10)
    return None


@pytest.mark.parametrize("seed", range(8))
def test_matching_moves_build_a_perfect_table_and_finish_a_spoilt_one(seed):
    assert finished_table(seed, random_moves=0).rating == "Incredible"
    assert finished_table(seed, random_moves=10)
