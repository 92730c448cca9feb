"""Holds the searches that work on whole rings at once to a plain search, field by field."""

import random

import pytest

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.games.duel.field_bits import ring_numbers, rings_from
from model.games.duel.hexes import neighbours
from model.games.duel.navigation import steps_gained
from model.games.duel.orders import LegalOrders
from model.games.duel.views import ground_view
from tests.support.duel_levels import shipped_maps


def plain_steps(orders, start):
    steps, queue = {start: 0}, [start]
    for field in queue:
        for near in filter(orders.is_open, neighbours(field)):
            if near not in steps:
                steps[near] = steps[field] + 1
                queue.append(near)
    return steps


@pytest.mark.parametrize("number", [0, 1, 5])
def test_moves_rings_and_gains_are_those_of_a_plain_search(number):
    level, rng = shipped_maps()[number], random.Random(number)
    match = Match(game_of(level), level, [default_seat(n, "casual") for n in (0, 1)], 3)
    for _ in zip(range(24), match.play_steps(), strict=False):
        orders = LegalOrders(match.view(0))
        box, here = orders.box, orders.position
        firsts = list(filter(orders.is_open, neighbours(here)))
        pairs = [(a, b) for a in firsts for b in filter(orders.is_open, neighbours(a))]
        assert list(orders.moves) == [(), *((a,) for a in firsts), *pairs]

        checked = LegalOrders(ground_view(match.state, 0))  # what the rules check an order by
        assert (checked.position, checked.obstacles) == (here, orders.obstacles)

        rings = rings_from(box.index(here), orders.open_bits, box.stride)
        indices, steps = ring_numbers([*rings], len(orders.view.chart))
        expected = plain_steps(orders, here)
        assert dict(zip(map(box.field, indices.tolist()), steps.tolist(), strict=True)) == expected

        goal = rng.choice([*expected, *firsts * 20])
        away = plain_steps(orders, goal)
        assert steps_gained(orders, box.index(goal)) == [
            away[here] - (0 if goal in move else away[orders.end_of(move)]) for move in orders.moves
        ]
