"""D1 and D4 to D16, and the options. D8 has a file of its own."""

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import GAME_MASTER
from model.files.levels import level_from_json
from model.games.duel.game import DuelGame
from model.games.duel.hexes import as_field, distance, hexagon
from model.games.duel.level import DuelLevel
from model.games.duel.orders import LegalOrders
from model.games.duel.state import FLOOR, GLOWS, ROCK, SEEN, VISIBLE_LIGHT, Order, points_to_win
from tests.support.duel_levels import arena, map_of

GAME = DuelGame()
WAIT = Order()


def begin(*args, **options):
    return GAME.start(arena(*args, **options), 2, 0)


def go(*steps, shot=None):
    return Order(steps, shot)


def play(duel, first=WAIT, second=WAIT):
    return GAME.apply(GAME.apply(duel, 0, first), 1, second)


def marked(duel, flag, seat=0):
    view = GAME.view(duel, seat)
    return {as_field(each) for each in view.box.fields_where(view.flag_mask(flag))}


def places(duel):
    return [player.at for player in duel.players]


def points(duel):
    return [player.points for player in duel.players]


def with_points(duel, *counts):
    players = tuple(replace(p, points=n) for p, n in zip(duel.players, counts, strict=True))
    return replace(duel, players=players, total=sum(counts) + duel.lights.count(1))


def test_d1_the_outside_is_an_obstacle_like_any_other():
    hole = map_of({(0, 0): "1", (2, 0): "2", (0, 1): ".", (1, 1): "."})
    duel = GAME.start(hole, 2, 0)
    assert (1, 0) in marked(duel, ROCK) and GAME.view(duel, 0).figures[1] is None
    with pytest.raises(Refused, match="known obstacle"):
        GAME.apply(duel, 0, go((1, 0)))
    with pytest.raises(Refused, match="both starts"):
        GAME.start(DuelLevel(), 2, 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ([[0, 0, "1.1"]], "more than one field"),
        ([[0, 0, "..."], [2, 0, "#"]], "overlap"),
        ([[0, 0, ".x."]], r"fields\[0\]\[2\]"),
        ([[0, 0, ".\n"]], r"fields\[0\]\[2\]"),
        ([[0, 0, "." * 513]], "512×512"),
        ([[0, 0, "."], [-256, 512, "."]], "512×512"),
        ([[-2000, -2000, "."], [2000, 2000, "."]], "512×512"),
    ],
)
def test_d1_what_is_no_map_is_refused(fields, cause):
    with pytest.raises(Refused, match=cause):
        level_from_json({"format": 1, "game": "duel", "fields": fields})


def test_d4_range_grows_with_each_doubling_and_shrinks_again():
    ranges = [DuelLevel().range_at(count) for count in (1, 2, 3, 4, 7, 8, 15, 16, 31, 32)]
    assert ranges == [1, 2, 2, 3, 3, 4, 4, 5, 5, 6]
    assert [DuelLevel().points_for_next_range(count) for count in (1, 2, 3, 4)] == [2, 4, 4, 8]
    assert points(begin()) == [1, 1]
    duel = begin(starting_points=4)
    assert len(marked(duel, GLOWS[0])) == 37
    assert len(marked(play(duel, WAIT, go(shot=(-3, 0))), GLOWS[0])) == 19


def test_d5_a_player_lights_what_is_in_range_along_clear_lines():
    duel = begin((0, 0), (5, 0), rocks=[(1, 0)], starting_points=2)
    assert marked(duel, GLOWS[0]) == {as_field(each) for each in hexagon(2)} - {(2, 0)}


def test_d6_the_glow_spills_round_a_corner_before_its_player_is_seen():
    duel = begin((-4, 0), (2, 0), rocks=[(1, 0)])
    assert GAME.view(duel, 0).figures[1] is None
    assert {(1, 1), (2, -1)} <= marked(duel, GLOWS[1]) <= marked(duel, SEEN)
    assert (3, 0) not in marked(duel, SEEN)
    assert GAME.view(play(duel, WAIT, go((1, 1))), 0).figures[1].at == (1, 1)


def test_d7_lights_come_and_go_with_the_line_and_ground_stays():
    duel = begin((-5, 0), (0, 5), rocks=[(-4, 1), (-3, 1)], lights=[(5, 0)])
    assert marked(duel, VISIBLE_LIGHT) == {(5, 0)} and (5, 0) not in marked(duel, FLOOR)
    later = play(duel, go((-5, 1), (-5, 2)))
    later = play(later, go((-5, 1)))
    assert marked(later, VISIBLE_LIGHT) == set()
    assert (-4, -1) in marked(later, FLOOR) - marked(later, SEEN)
    assert (-4, 1) in marked(play(later, go((-5, 0), (-4, -1))), ROCK)


def test_d9_the_five_kinds_of_order_and_no_other():
    duel = begin()
    orders = GAME.legal_actions(GAME.view(duel, 0))
    kinds = {(len(order.steps), order.shot is not None) for order in orders}
    assert kinds == {(0, False), (1, False), (2, False), (0, True), (1, True)}
    assert len(set(orders)) == len(orders)
    for order, why in (
        (go((-2, 0), (-1, 0), shot=(3, 0)), "after two steps"),
        (go((-1, 0)), "neighbouring"),
        (go((-3, 0)), "neighbouring"),
        (go((-2, 0), (-1, 0), (0, 0)), "at most"),
    ):
        with pytest.raises(Refused, match=why):
            GAME.apply(duel, 0, order)
    waiting = GAME.apply(duel, 1, go((2, 0)))
    assert places(waiting) == places(duel) and GAME.to_act(waiting) == (0,)


def test_the_listed_orders_are_exactly_those_that_are_taken():
    duel = begin((0, 0), (2, -2), rocks=[(1, 0), (0, 1), (-1, -1)], radius=2)
    orders, near = LegalOrders(GAME.view(duel, 0)), [as_field(each) for each in hexagon(3)]
    moves = [(), *((a,) for a in near), *((a, b) for a in near[10:27] for b in near)]
    shots = [None, *map(as_field, hexagon(5))]
    tried = [
        Order(steps, shot) for steps in moves for shot in shots[: 999 if len(steps) < 2 else 2]
    ]

    def taken(order):
        try:
            orders.validate(order)
        except Refused:
            return False
        return True

    assert set(filter(taken, tried)) == set(orders) == {each for each in tried if each in orders}


def test_d10_a_known_obstacle_is_refused_and_an_unknown_one_bounces():
    duel = begin(rocks=[(-1, 0), (-3, 1)], starting_points=1)
    with pytest.raises(Refused, match="known obstacle"):
        GAME.apply(duel, 0, go((-3, 1)))
    assert (-1, 0) not in marked(duel, ROCK)
    after = play(duel, go((-2, 0), (-1, 0)))
    assert places(after)[0] == (-2, 0) and (-1, 0) in marked(after, ROCK)
    assert GAME.view(after, 0).me.report.bounce == (-1, 0)


@pytest.mark.parametrize(
    ("starts", "first", "second", "ends"),
    [
        (((-1, 0), (1, 0)), go((0, 0), (0, 1)), go((0, 0), (0, -1)), [(-1, 0), (1, 0)]),
        (((-2, 0), (2, 0)), go((-1, 0), (0, 0)), go((1, 0), (0, 0)), [(-1, 0), (1, 0)]),
        (((0, 0), (1, 0)), go((1, 0), (2, 0)), go((0, 0)), [(0, 0), (1, 0)]),
        (((-1, 0), (2, 0)), go((0, 0), (1, 0)), go((1, 0), (0, 0)), [(0, 0), (1, 0)]),
        (((0, 0), (1, 0)), go((1, 0), (2, 0)), WAIT, [(0, 0), (1, 0)]),
        (((0, 0), (1, 0)), go((1, 0), (2, 0)), go((2, 0), (3, 0)), [(2, 0), (3, 0)]),
    ],
    ids=["meet", "meet at the second", "trade", "trade at the second", "one stays", "follow"],
)
def test_d11_steps_happen_together(starts, first, second, ends):
    assert places(play(begin(*starts), first, second)) == ends


def test_d11_a_bounce_is_settled_before_they_meet():
    duel = begin((0, 0), (1, 2), rocks=[(2, 0)])
    assert places(play(duel, go((1, 0), (2, 0)), go((1, 1), (1, 0)))) == [(1, 0), (1, 1)]


def test_d12_lights_are_collected_in_passing_and_only_once():
    duel = begin(lights=[(-2, 0), (-1, 0), (2, 0), (0, 5), (0, -5), (1, 4)])
    after = play(duel, go((-2, 0), (-1, 0)), go((2, 0), (3, 0)))
    assert points(after) == [3, 2] and after.total == duel.total
    assert points(play(after, go((-2, 0)), go((2, 0)))) == [3, 2]
    contested = play(begin((-1, 0), (1, 0), lights=[(0, 0)]), go((0, 0)), go((0, 0)))
    assert points(contested) == [1, 1] and contested.lights.count(1) == 1


def test_d13_shots_fly_after_all_movement():
    duel = begin(starting_points=3)
    assert points(play(duel, go(shot=(3, 0)), go((3, -1), (3, -2)))) == [3, 3]
    assert points(play(duel, go((-2, -1), shot=(5, -1)), go((3, -1)))) == [3, 2]


def test_d13_a_blocked_shooter_fires_from_where_they_were_stopped():
    duel = begin((0, 0), (1, 0), starting_points=3)
    assert points(play(duel, go((1, 0), shot=(3, 0)), WAIT)) == [3, 2]


def test_d13_only_known_obstacles_limit_the_aim_and_real_ones_end_the_shot():
    duel = begin(rocks=[(0, 0), (-3, 1)])
    after = play(duel, go(shot=(3, 0)))
    assert points(after) == [1, 1] and after.players[0].report.flew == 2.5 / 6
    with pytest.raises(Refused, match="hides"):
        GAME.apply(duel, 0, go(shot=(-3, 3)))
    GAME.apply(duel, 0, go((-2, 0), shot=(-2, 3)))
    GAME.apply(duel, 0, go(shot=(-6, -6)))  # in the box, though off the map
    with pytest.raises(Refused, match="bounds"):
        GAME.apply(duel, 0, go(shot=(7, 0)))


@pytest.mark.parametrize(
    ("other", "shot", "rocks", "hit"),
    [
        ((3, 0), (2, 0), [], False),
        ((3, 0), (5, 0), [], True),
        ((2, 1), (3, 3), [], True),
        ((1, 1), (4, 1), [], True),
        ((1, 1), (4, 1), [(2, 0)], True),
        ((2, 1), (4, 1), [(2, 0)], False),
        ((2, 3), (3, 3), [(2, 1), (1, 2)], False),
    ],
    ids=["short", "through", "edge", "corner", "corner as it ends", "after it ends", "seam"],
)
def test_d14_a_shot_hits_what_it_touches_until_it_ends(other, shot, rocks, hit):
    after = play(begin((0, 0), other, rocks, sight_limit=1, starting_points=3), go(shot=shot))
    assert points(after) == [3, 3 - hit] and after.total == 6 - hit
    assert (GAME.view(after, 0).me.report.hit, GAME.view(after, 1).me.report.was_hit) == (hit, hit)


def test_d14_both_shots_count_and_a_light_can_save_a_player():
    duel = begin(lights=[(2, 0)])
    after = play(duel, go(shot=(3, 0)), go((2, 0), shot=(-3, 0)))
    assert points(after) == [0, 1] and after.outcome.winners == (1,)


def test_d15_more_than_two_thirds_rounded_up_wins():
    assert [points_to_win(total) for total in (9, 10, 11, 12)] == [7, 8, 9, 9]
    duel = with_points(begin(lights=[(-2, 0), (-1, 0), (0, 4)]), 6, 1)
    assert duel.total == 10
    seven = play(duel, go((-2, 0)))
    assert seven.outcome is None
    won = play(seven, go((-1, 0))).outcome
    assert (won.winners, won.places, won.scores) == ((0,), (1, 2), (8, 1))


def test_d15_a_hit_lowers_the_total_and_so_can_win():
    duel = with_points(begin(), 7, 3)
    assert play(duel).outcome is None
    assert play(duel, go(shot=(3, 0))).outcome.scores == (7, 2)


def test_d16_the_survivor_wins_and_both_out_or_the_limit_is_a_draw():
    lights = [(0, n) for n in range(1, 6)]
    assert play(begin(lights=lights), go(shot=(3, 0))).outcome.winners == (0,)
    both = play(begin(), go(shot=(3, 0)), go(shot=(-3, 0)))
    assert (both.outcome.winners, both.outcome.places, GAME.to_act(both)) == ((), (1, 1), ())
    last = play(begin(round_limit=2))
    assert last.outcome is None and play(last).outcome.winners == ()
    assert play(last, go(shot=(3, 0))).outcome.winners == (0,)
    with pytest.raises(Refused, match="over"):
        GAME.apply(both, 0, WAIT)


def test_linear_range():
    duel = begin((0, 0), (6, 0), starting_points=4, range_growth="linear")
    assert max(distance(field, (0, 0)) for field in marked(duel, GLOWS[0])) == 4


def test_half_damage_goes_by_the_points_before_either_hit():
    duel = with_points(begin(damage="half", lights=[(0, n) for n in range(1, 6)]), 5, 8)
    assert points(play(duel, go(shot=(3, 0)), go(shot=(-3, 0)))) == [1, 5]
    after = play(with_points(duel, 9, 2), go(shot=(3, 0)))
    assert points(after) == [9, 0] and after.total == 14


def test_two_steps_with_a_shot():
    duel = begin(steps_with_shot=2)
    assert play(duel, go((-2, 0), (-1, 0), shot=(3, 0))).outcome.winners == (0,)


def test_a_sight_limit_hides_lights_glow_and_the_other_but_stops_no_shot():
    duel = begin(lights=[(0, 0), (1, 0)], sight_limit=3, starting_points=8)
    assert marked(duel, VISIBLE_LIGHT) == {(0, 0)} and GAME.view(duel, 0).figures[1] is None
    assert max(distance(field, (-3, 0)) for field in marked(duel, SEEN)) == 3
    assert points(play(duel, go(shot=(3, 0)))) == [8, 7]


def test_the_game_master_sees_everything():
    duel = begin(rocks=[(0, 0)], lights=[(2, 0)])
    assert [(f.at, f.points) for f in GAME.view(duel, GAME_MASTER).figures] == [
        ((-3, 0), 1),
        ((3, 0), 1),
    ]
    assert (
        marked(duel, VISIBLE_LIGHT, GAME_MASTER) == {(2, 0)}
        and len(marked(duel, FLOOR, GAME_MASTER)) == 126
    )
