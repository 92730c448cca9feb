import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import GAME_MASTER
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.games.duel.hexes import neighbours
from model.games.duel.memory import Memories, Memory
from model.games.duel.orders import LegalOrders
from model.games.duel.state import FLOOR, ROCK, Order
from model.games.duel.walking import way_to
from tests.support.duel_levels import arena, random_map, shipped_maps


def match_on(level, bot=None):
    return Match(game_named("duel"), level, [default_seat(0, bot), default_seat(1, bot)], 3)


def play(match, first=(), second=()):
    match.act(0, Order(tuple(first)))
    match.act(1, Order(tuple(second)))
    return match.view(0)


def orders_knowing(floor, rocks=()):
    """Return the orders of a player at (-3, 0) who knows exactly these fields."""
    view = match_on(arena()).view(0)
    chart = bytearray(len(view.chart))
    for fields, flag in ((floor, FLOOR), (rocks, ROCK)):
        for field in fields:
            chart[view.box.index(field)] = flag
    return LegalOrders(replace(view, chart=bytes(chart)))


def test_a_way_keeps_to_known_ground_if_there_is_one():
    detour = ((-3, 1), (-3, 2), (-2, 2), (-1, 2), (0, 1), (0, 0))
    assert way_to(orders_knowing(detour), (0, 0)) == detour
    assert way_to(orders_knowing(detour[3:]), (0, 0)) == ((-2, 0), (-1, 0), (0, 0))


def test_a_way_picks_up_a_light_that_costs_no_step():
    for light in ((-1, 0), (-3, 2)):
        orders = LegalOrders(match_on(arena(lights=[light], starting_points=16)).view(0))
        way = way_to(orders, (-1, 2))
        assert light in way and len(way) == 4


def test_there_is_no_way_onto_a_rock_or_into_a_ring_of_them():
    orders = orders_knowing([(2, 0)], neighbours((2, 0)))
    with pytest.raises(Refused, match="rock"):
        way_to(orders, (1, 0))
    with pytest.raises(Refused, match="no way"):
        way_to(orders, (2, 0))


def test_a_way_is_found_across_a_large_dark_map():
    level = random_map(200, rocks=0)
    assert len(way_to(LegalOrders(match_on(level).view(0)), level.grid.starts[1])) > 100


def test_a_light_taken_out_of_sight_is_remembered_until_its_field_is_seen_empty():
    match = match_on(arena((-3, 0), (1, 0), [(-2, -1)], [(0, 0), (5, -5)], starting_points=4))
    memories = Memories(match)
    assert (0, 0) in memories.at(match.view(0)).lights
    assert (0, 0) in memories.at(play(match, [(-3, -1)], [(0, 0)])).lights
    assert (0, 0) not in memories.at(play(match, [(-3, 0)], [(1, 0)])).lights


def test_memory_is_the_same_after_any_jump_as_when_every_round_was_watched():
    match = match_on(shipped_maps()[0], "casual")
    match.play_out()
    views = [match.views(range(0, len(match.log) + 1, 2), seat) for seat in (0, 1)]
    watching, jumping = Memories(match), Memories(match)
    watched = [[watching.at(view) for view in each] for each in views]
    assert any(memory.opponent for memory in watched[0]) and len(views[0]) > 8
    for seat, number in ((0, -1), (1, 5), (0, 2), (1, -1), (0, 7)):
        assert jumping.at(views[seat][number]) == watched[seat][number]
    assert jumping.at(match.view(GAME_MASTER)) == Memory()
