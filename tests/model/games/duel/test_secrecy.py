"""D8. Two duels that differ only in hidden facts must look the same, byte for byte.

What a player may learn is worked out here from the rules' own words, line by line, and without the
code that makes views.
"""

from collections import Counter

import msgspec

from model.core.errors import Refused
from model.core.rng import Rng
from model.games.duel.bots import CasualBot
from model.games.duel.game import DuelGame
from model.games.duel.hexes import as_field, distance, field_block, hexagon, neighbours
from model.games.duel.lines import is_clear, touched_fields
from model.games.duel.state import Order
from tests.support.duel_levels import arena, map_of

GAME = DuelGame()
ROUNDS = 4
AROUND = [as_field(each) for each in field_block(range(-7, 8), range(-7, 8)).reshape(-1, 2)]


def learnt(duel, seat):
    """D8's list, for the round that has just been played."""
    level, grid, me, other = duel.level, duel.level.grid, duel.players[seat], duel.players[1 - seat]

    def clear(start, field):
        return is_clear(grid.box, grid.obstacles, start, field)

    def shows(field):
        return distance(me.at, field) <= (level.sight_limit or 99) and clear(me.at, field)

    def lights(player, field):
        return distance(player.at, field) <= level.range_at(player.points) and clear(
            player.at, field
        )

    seen = {
        field: (grid.obstacles[grid.box.index(field)], lights(me, field), lights(other, field))
        for field in AROUND
        if (lights(me, field) or lights(other, field)) and shows(field)
    }
    lamps = [
        f for f in AROUND if grid.box.contains(f) and duel.lights[grid.box.index(f)] and shows(f)
    ]
    report = me.report and (me.report.bounce, me.report.hit, me.report.was_hit)
    own = me.at, me.points, me.report and me.report.collected, report
    return seen, lamps, shows(other.at) and other.at, own, duel.total, duel.outcome, grid.box


def told(duel, seat):
    """All that can reach a player: their view, their choices and the answer to any order."""
    view = GAME.view(duel, seat)
    answers = []
    at = duel.players[seat].at
    walks = [(a, b) for a in neighbours(at) for b in neighbours(a)]
    probes = [
        *map(Order, walks),
        *(Order(neighbours(at)[n % 6 :][:1], f) for n, f in enumerate(AROUND[::4])),
    ]
    for order in probes:
        try:
            GAME.apply(duel, seat, order)
            answers.append("taken")
        except Refused as error:
            answers.append(str(error))
    return msgspec.json.encode([view, list(GAME.legal_actions(view)), answers])


def some_map(rng):
    fields = {as_field(f): rng.choice("......##* ") for f in hexagon(5)}
    fields |= dict.fromkeys([(5, 0), (-5, 0), (0, 5), (0, -5)], "#")
    fields |= {(-3, 0): "1", (3, 0): "2"}
    options = {
        "starting_points": rng.choice([1, 2, 4]),
        "sight_limit": rng.choice([0, 0, 1, 3]),
        "damage": rng.choice(["one", "half"]),
        "head_start_2": rng.choice([0, 0, 1]),
    }
    return {field: kind for field, kind in fields.items() if kind != " "}, options


def changed(rng, fields, seat, shot_at):
    """Another map, and what was changed. Most such changes show; those that do not are the test."""
    fields, anywhere = dict(fields), [as_field(each) for each in hexagon(5)]
    kind = rng.choice(["ground", "line of fire", "outline", "light", "other start", "other orders"])
    a, b = (rng.choice([f for f in anywhere if fields.get(f, " ") not in "12"]) for _ in "ab")
    if kind == "ground":
        fields[a] = "." if fields.get(a, "#") == "#" else "#"
    elif kind == "line of fire":
        fields |= {
            f: "#" if fields[f] == "." else "." for f in shot_at if fields.get(f, "1") in ".#"
        }
    elif kind == "outline":
        fields = {f: k for f, k in fields.items() if k != "#" or 5 in map(abs, f)}
    elif kind == "light":
        fields |= dict.fromkeys([f for f, k in fields.items() if k == "*"][-1:], ".") | {b: "*"}
    elif kind == "other start":
        a = rng.choice(neighbours((3 - 6 * seat, 0)))
        fields = {f: "." if k == "21"[seat] else k for f, k in fields.items()} | {a: "21"[seat]}
    return fields, kind


def history(level, seat, own_orders, opponent_seed):
    """The states in which the seat is to order: before the other has, and after."""
    duel, opponent = GAME.start(level, 2, 0), CasualBot(opponent_seed)
    states, me = [], CasualBot(7)
    for number in range(ROUNDS):
        if duel.outcome:
            break
        waiting = GAME.apply(duel, 1 - seat, opponent.choose(GAME.view(duel, 1 - seat)))
        states.append((duel, waiting))
        if number == len(own_orders):
            shooter = GAME.legal_actions(GAME.view(duel, seat))
            pick = Rng(opponent_seed, number).choice(shooter)
            own_orders.append(pick if number % 2 else me.choose(GAME.view(duel, seat)))
        try:
            duel = GAME.apply(waiting, seat, own_orders[number])
        except Refused:  # the seat has learnt something else by now
            return states
    return [*states, (duel, duel)]


def test_hidden_facts_change_nothing_that_a_player_is_told():
    compared = Counter()
    for seed in range(40):
        rng, seat, orders = Rng(seed), seed % 2, []
        fields, options = some_map(rng)
        real = history(map_of(fields, **options), seat, orders, 1)
        facts = [learnt(duel, seat) for duel, _ in real]
        tales = [told(duel, seat) for duel, _ in real]
        reports = [duel.players[seat].report for duel, _ in real[1:]]
        lines = [f for r in reports if r.shot for f in touched_fields(r.path[-1], r.shot)]
        unseen = [f for f in lines if not any(f in seen for seen, *_ in facts)]
        for _ in range(12):
            other_fields, kind = changed(rng, fields, seat, unseen[:1])
            level = map_of(other_fields, title=kind, notes="the light is behind you", **options)
            twin = history(
                level, seat, list(orders), rng.next_int() if kind == "other orders" else 1
            )
            alike = twin[: _agreeing(twin, facts, seat)]
            if alike and (other_fields != fields or alike[-1][1] != real[len(alike) - 1][1]):
                for (duel, waiting), tale in zip(alike, tales, strict=False):
                    assert told(duel, seat) == tale, (seed, kind)
                    assert GAME.view(waiting, seat) == GAME.view(duel, seat)
                compared[kind] += len(alike) > 1
    assert len(compared) == 6 and min(compared.values()) >= 5, compared


def _agreeing(twin, facts, seat):
    """For how many rounds from the start the seat has learnt the same."""
    pairs = list(zip(twin, facts, strict=False))
    return next(
        (n for n, ((duel, _), fact) in enumerate(pairs) if learnt(duel, seat) != fact), len(pairs)
    )


def test_his_own_shot_is_drawn_to_its_target_and_the_others_not_at_all():
    views = []
    for rock, his_shot in (((0, 0), (3, 3)), ((1, 0), (6, -3))):
        duel = GAME.start(arena(rocks=[rock], sight_limit=2), 2, 0)
        duel = GAME.apply(GAME.apply(duel, 0, Order(shot=(3, 0))), 1, Order(shot=his_shot))
        views.append(GAME.view(duel, 0))
    assert views[0] == views[1]
    assert (views[0].me.report.shot, views[0].me.report.flew) == ((3, 0), 1)


def test_a_player_in_sight_shows_only_their_place():
    duel = GAME.start(arena(), 2, 0)
    duel = GAME.apply(GAME.apply(duel, 0, Order()), 1, Order(((2, 0),), (2, 3)))
    other = GAME.view(duel, 0).figures[1]
    assert (other.at, other.points, other.report) == ((2, 0), None, None)


def test_an_onlooker_sees_nothing_until_it_is_over():
    duel = GAME.start(arena(), 2, 0)
    assert not any(GAME.view(duel, None).chart) and GAME.view(duel, None).figures == (None, None)
    over = GAME.apply(GAME.apply(duel, 0, Order(shot=(3, 0))), 1, Order())
    assert all(GAME.view(over, None).figures)
