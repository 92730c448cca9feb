import pytest

from model.core.rng import Rng
from model.games.duel.bots import CasualBot, StrongBot
from model.games.duel.game import DuelGame
from model.games.duel.hexes import distance
from model.games.duel.lines import is_clear, touched_fields
from model.games.duel.navigation import Navigator, surely_in_sight
from model.games.duel.orders import LegalOrders
from model.games.duel.state import VISIBLE_LIGHT, Order
from model.games.duel.tracking import OpponentTracker
from model.lab.study import playtest
from tests.support.duel_levels import arena, map_of, random_map, shipped_maps

GAME = DuelGame()


def alone(level, bot, rounds):
    """The bot in seat 0, against someone who waits."""
    duel = GAME.start(level, 2, 0)
    while not duel.outcome and duel.round < rounds:
        duel = GAME.apply(GAME.apply(duel, 0, bot.choose(GAME.view(duel, 0))), 1, Order())
        yield duel


@pytest.mark.parametrize(
    ("better", "worse", "wins"),
    [("strong", "random", 180), ("strong", "casual", 130), ("casual", "random", 150)],
)
def test_skill_pays_with_the_seats_swapped(better, worse, wins):
    level = shipped_maps()[0]
    first = playtest(level, [better, worse], 25, 1).seats[0].wins
    assert first + playtest(level, [worse, better], 25, 2).seats[1].wins >= wins / 4  # of 200


@pytest.mark.parametrize("bot", [CasualBot, StrongBot])
def test_a_bot_explores_and_finds_what_is_hidden(bot):
    wall = [(0, r) for r in range(-6, 5)]
    *_, last = alone(arena((-4, 0), (4, -4), rocks=wall), bot(1), 40)
    assert last.outcome.winners == (0,)
    assert distance(last.players[0].at, (-4, 0)) > 3, "the only gap is far from its start"


def test_a_bot_remembers_a_light_until_it_sees_that_it_is_gone():
    level = arena((-5, 0), (0, 6), rocks=[(-4, 1), (-3, 1)], lights=[(5, 0)])
    duel = GAME.start(level, 2, 0)
    scout, light = Navigator(GAME.view(duel, 0), Rng(1)), level.grid.box.index((5, 0))
    for order in (Order(((-5, 1),)), Order()):
        view = GAME.view(duel, 0)
        scout.observe(view, surely_in_sight(view))
        duel = GAME.apply(GAME.apply(duel, 0, order), 1, Order())
    assert not view.flag_mask(VISIBLE_LIGHT).any()
    assert scout.choose_goal(LegalOrders(view), lambda light, steps: -steps) == light
    beside = GAME.view(GAME.start(arena((4, 0), (0, 6)), 2, 0), 0)
    scout.observe(beside, surely_in_sight(beside))
    assert not scout.lights


def test_the_glow_tells_where_the_opponent_must_be():
    view = GAME.view(GAME.start(arena((-4, 0), (2, 0), rocks=[(1, 0)]), 2, 0), 0)
    assert view.figures[1] is None
    tracker = OpponentTracker(view)
    tracker.observe(LegalOrders(view), surely_in_sight(view))
    assert view.box.field(int(tracker.chances.argmax())) == (2, 0)
    assert tracker.chances.max() > 0.5


def test_the_tracker_expects_the_range_that_the_opponent_starts_with():
    duel = GAME.start(arena(rocks=[(0, 0)], head_start_2=3), 2, 0)
    assert [OpponentTracker(GAME.view(duel, seat)).estimated_range for seat in (0, 1)] == [3, 1]


def test_strong_leads_its_shots_and_casual_does_not():
    view = GAME.view(GAME.start(arena(starting_points=4), 2, 0), 0)

    def covered(order):
        stand = order.steps[-1] if order.steps else (-3, 0)
        return sum(distance(field, (3, 0)) <= 1 for field in touched_fields(stand, order.shot))

    assert all(covered(StrongBot(seed).choose(view)) >= 4 for seed in range(10))
    assert {CasualBot(seed).choose(view).shot for seed in range(10)} - {None} == {(3, 0)}


def test_strong_leaves_the_line_of_fire_when_a_hit_would_end_it():
    lane = {(q, 0): "." for q in range(9)} | {(0, 0): "1", (8, 0): "2", (0, 1): ".", (0, 2): "."}
    level = map_of(lane | {(8, 1): "#"})
    for seed in range(5):
        order = StrongBot(seed).choose(GAME.view(GAME.start(level, 2, 0), 0))
        assert not is_clear(level.grid.box, level.grid.obstacles, order.steps[-1], (8, 0))


@pytest.mark.parametrize(
    "level",
    [
        map_of({(0, 0): "1", (1, 0): "2"}, round_limit=6),
        map_of({(0, 0): "1", (5, 5): "2", (2, 2): "*"}, round_limit=6),
        arena(sight_limit=1, steps_with_shot=2, damage="half", starting_points=50, round_limit=12),
        arena(range_growth="linear", starting_points=10_000, rocks=[(0, 0)], round_limit=6),
        random_map(90, rocks=0.3),
    ],
    ids=["two fields", "walled in", "every option", "far light", "large"],
)
@pytest.mark.parametrize("bot", ["random", "casual", "strong"])
def test_bots_give_legal_orders_on_odd_maps(level, bot):
    player, duel = GAME.bots[bot](3), GAME.start(level, 2, 0)
    while not duel.outcome and duel.round < 12:
        order = player.choose(view := GAME.view(duel, 0))
        assert order in LegalOrders(view)
        duel = GAME.apply(GAME.apply(duel, 0, order), 1, Order())
