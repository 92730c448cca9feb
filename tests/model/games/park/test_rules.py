"""P1 to P14. In `small_park`, a metre takes ten ticks and a look twenty."""

import math
from itertools import combinations

import pytest

from model.core.errors import Refused
from model.core.game import CLOCK
from model.files.levels import level_from_json
from model.games.park import rules
from model.games.park.level import Area, ParkLevel, Target
from model.games.park.live_edits import edited_level
from model.games.park.state import (
    TICKS_PER_MINUTE,
    AddNode,
    AddTarget,
    CloseGates,
    MoveNode,
    RemoveNode,
)
from tests.support.park_levels import box, small_park
from tests.support.park_runs import doing, edit, looked_at, opened, ticks, until

A, B, C, FREE = 0, 1, 2, 3  # the numbers of the garden's targets, and of its first free node
ALONE = {"arrivals": 0.1, "closing": 1}


def new_target(at, place):
    return AddTarget(Target("New", *at, shortest=2, longest=2), place)


def test_p1_a_park_needs_ground_an_entrance_and_an_exit_within_reach():
    river = box("pond", 35, -1, 37, 21)
    for level in (
        ParkLevel(areas=()),
        small_park(entrances=()),
        small_park(exits=()),
        small_park(more=[river]),
    ):
        with pytest.raises(Refused, match="needs"):
            rules.start(level, 0)
    assert opened(small_park(more=[river, box("paving", 34, 9, 38, 11)])).visitors


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"free_nodes": [[0, 0]] * 10_001}, "10,000 nodes"),
        ({"areas": [{"surface": "pond", "corners": [[0, 0], [1, 1]]}]}, "three corners"),
        (
            {"areas": [{"surface": "pond", "corners": [[0, 0], [1, 1]], "oval": True}] * 126},
            "4,000",
        ),
    ],
)
def test_p1_limits(fields, cause):
    with pytest.raises(Refused, match=cause):
        level_from_json({"format": 1, "game": "park", **fields})


def test_p2_arrivals_speeds_looks_and_closing_time_are_the_levels():
    slow = Target("A", 10, 5, shortest=1, longest=3)
    level = small_park((), mode="growing", arrivals=30, closing=10, slowest=1, fastest=2, spacing=1)
    level = edited_level(edit(opened(level), AddTarget(slow, 0)))
    speeds, looks = set(), set()
    for run in ticks(opened(level), 11 * TICKS_PER_MINUTE):
        if (owner := run.owners.get(A)) is not None and (
            v := run.visitors[owner]
        ).doing == "looking":
            speeds.add(v.speed), looks.add(v.until - v.start)
        if run.tick == 10 * TICKS_PER_MINUTE - 1:
            admitted = run.totals.admitted
    assert 270 < admitted == run.totals.admitted < 330
    assert 0.1 <= min(speeds) < 0.11 and 0.19 < max(speeds) <= 0.2
    assert 10 <= min(looks) < 13 and 27 < max(looks) <= 30


def test_p3_a_visitor_claims_on_setting_out_and_gives_up_the_last_at_that_moment():
    run = opened(small_park(mode="tour", **ALONE))
    assert run.owners == {A: 0} and run.visitors[0].route == ((0, 10), (10, 5))
    assert until(run, doing("walking", B)).owners == {B: 0}
    assert until(run, doing("leaving", None)).owners == {}


def test_p4_a_visitor_takes_the_shortest_way_round_and_is_never_blocked():
    level = small_park([(30, 10)], mode="tour", more=[box("building", 10, 4, 20, 13)], **ALONE)
    visitor = opened(level).visitors[0]
    assert visitor.route == ((0, 10), (10, 13), (20, 13), (30, 10))
    assert visitor.until - visitor.start == math.ceil(10 * (10 + 2 * math.hypot(10, 3)))
    abreast = rules.advance(rules.start(small_park(free=[(30, 15)] * 3, arrivals=6000), 1), 5)
    assert len({each.route for each in abreast.visitors.values()}) == 1 < len(abreast.visitors)


def test_p5_after_every_target_a_visitor_leaves_by_the_exit_nearest_on_foot():
    wall = box("building", 28, 1, 33, 2.5)
    fenced = [box("building", 26, -1, 27, 2), wall, box("building", 27, 1, 39, 2)]
    run = opened(small_park(mode="tour", exits=((30, 0), (30, 16)), more=fenced, **ALONE))
    leaving = until(run, doing("leaving", None)).visitors[0]
    assert (leaving.seen, leaving.route[-1]) == (0b111, (30, 16))


def test_p6_those_who_cannot_come_in_queue_in_order_and_are_counted():
    run = rules.advance(rules.start(small_park(closing=5), 1), TICKS_PER_MINUTE)
    assert run.totals.inside == 3 and run.totals.queueing == run.totals.arrived - 3 > 40
    later = rules.advance(run, 3 * TICKS_PER_MINUTE)
    came = [visitor.admitted - visitor.queued for visitor in later.visitors.values()]
    assert came == sorted(came) and 0 < max(came) < TICKS_PER_MINUTE
    closed = rules.advance(later, TICKS_PER_MINUTE).totals
    assert closed.queueing == 0 and closed.turned_away == closed.arrived - closed.admitted


@pytest.mark.parametrize("mode", ["free", "growing"])
def test_p7_a_target_goes_to_whoever_has_waited_longest(mode):
    level = small_park(free=[(x, 15) for x in range(4, 36, 4)], mode=mode, closing=1, arrivals=12)
    before, contests = opened(level), 0
    for run in ticks(before):
        for target in run.tour:
            if (owner := run.owners.get(target)) not in (None, before.owners.get(target)):
                passed_over = [
                    (each.since, each.number)
                    for each in run.visitors.values()
                    if each.doing == "waiting" and not each.seen >> target & 1
                ]
                assert all((run.visitors[owner].since, owner) < each for each in passed_over)
                contests += bool(passed_over)
        before = run
    assert contests > 10 and run.totals.left == run.totals.admitted and not run.totals.freezes


def test_p8_a_tour_keeps_its_order_and_holds_one_visitor_for_each_target():
    level = small_park(mode="tour", closing=3)
    assert [looked_at(opened(level), number) for number in (0, 4)] == [[A, B, C]] * 2
    assert max(run.totals.inside for run in ticks(opened(level))) == 3
    slow = edit(opened(level), AddTarget(Target("Slow", 35, 5, shortest=60, longest=60), 3))
    assert until(slow, doing("waiting", C, 1)).visitors[1].route == ((30, 5),)


def test_p9_first_the_nearest_free_node_then_any_order_and_never_more_than_free_nodes():
    behind = box("building", 3, 7, 4, 19)
    level = small_park(
        free=[(5, 13), (7, 5), (39, 19), (20, 18)], more=[behind, box("pond", 18, 17, 22, 19)]
    )
    assert opened(level).visitors[0].node == FREE + 1, "nearest on foot, not as the crow flies"
    assert max(run.totals.inside for run in ticks(opened(level), 2000)) == 3
    orders = {tuple(looked_at(opened(small_park(**ALONE), seed))) for seed in range(12)}
    assert len(orders) >= 4 and all(sorted(order) == [A, B, C] for order in orders)


def test_p9_with_no_target_to_be_had_a_visitor_leaves_theirs_for_a_free_node():
    run = edit(
        opened(small_park([(10, 5)])), AddTarget(Target("Slow", 20, 5, shortest=90, longest=90), 1)
    )
    for each in ticks(run, 3000):
        assert all(
            each.nodes[v.node].role == "free"
            for v in each.visitors.values()
            if v.doing == "waiting"
        )
    assert each.waiting


def test_p10_nodes_grow_at_the_spacing_until_there_is_no_room_and_go_again():
    pond = Area("pond", ((12, 8), (30, 19)), oval=True)
    level = small_park(
        free=[(5, 15)], mode="growing", spacing=4, arrivals=600, closing=1, more=[pond]
    )
    full = rules.advance(rules.start(level, 1), 400)
    made = [node.at for node in full.nodes.values() if node.origin == "made"]
    assert full.totals.queueing > 0 and len(made) + 1 == full.totals.inside > 15
    assert full.router.contains(made).all()
    spots = [node.at for node in full.nodes.values()]
    assert min(math.dist(a, b) for a, b in combinations(spots, 2)) >= 4 - 1e-6
    grid = [
        (x, y)
        for x in range(1, 40, 2)
        for y in range(1, 20, 2)
        if full.router.contains([(x, y)])[0]
    ]
    assert all(min(math.dist(spot, other) for other in spots) < 4 for spot in grid)
    for run in ticks(full, 40_000):
        assert not run.vacant_made_nodes or run.free_count <= run.totals.inside
    assert run.outcome and edited_level(run) == level and len(run.nodes) == 6


def test_p11_a_new_target_is_for_everyone_not_yet_on_the_way_out():
    run = opened(small_park(**ALONE))
    assert sorted(looked_at(edit(rules.advance(run, 200), new_target((20, 10), 0))))[-1] == 8
    leaving = edit(
        until(run, doing("leaving", None)), new_target((35, 10), 0), AddNode("exit", (39, 1))
    )
    assert looked_at(leaving) == []


@pytest.mark.parametrize(
    ("place", "rest"), [(0, [B, C]), (1, [B, C]), (2, [B, 8, C]), (3, [B, C, 8])]
)
def test_p11_in_a_tour_it_is_for_those_not_yet_past_its_place(place, rest):
    run = until(opened(small_park(mode="tour", **ALONE)), doing("walking", B))
    assert looked_at(edit(run, new_target((20, 10), place))) == rest


def test_p12_the_owner_of_a_moved_node_walks_to_its_new_place():
    run = rules.advance(opened(small_park([(20, 10)], mode="tour", **ALONE)), 50)
    visitor = edit(run, MoveNode(A, (5, 2))).visitors[0]
    assert (visitor.node, visitor.route) == (A, ((5, 10), (5, 2)))
    looking = edit(until(run, doing("looking", A)), MoveNode(A, (25, 10)))
    assert looked_at(looking) == [A]


def test_p12_the_owner_of_a_removed_node_chooses_again():
    assert edit(opened(small_park(mode="tour", **ALONE)), RemoveNode(A)).visitors[0].node == B
    assert edit(opened(small_park(**ALONE)), RemoveNode(FREE)).visitors[0].node in (A, B, C)


def test_p12_with_too_many_inside_they_wait_on_the_spot_and_nobody_is_admitted():
    run = until(opened(small_park([(10, 5)], look=20)), lambda run: len(run.waiting) == 2)
    run = edit(run, *(RemoveNode(number) for number in (1, 2, 3)))
    assert [run.visitors[number].node for _, number, _ in run.waiting] == [None, None]
    emptied = until(run, lambda run: not run.visitors)
    assert (emptied.totals.admitted, emptied.totals.left, emptied.totals.freezes) == (3, 3, 0)


@pytest.mark.parametrize("mode", ["tour", "free"])
def test_p12_a_target_that_cannot_be_reached_is_skipped(mode):
    run = opened(small_park(mode=mode, more=[box("pond", 18, 8, 22, 12)], **ALONE))
    run = edit(run, MoveNode(B, (20, 10)))
    assert not run.nodes[B].reachable and sorted(looked_at(run)) == [A, C]


def test_without_an_exit_they_wait_until_there_is_one():
    run = edit(opened(small_park(**ALONE)), RemoveNode(7))
    stuck = rules.advance(run, 10 * TICKS_PER_MINUTE)
    assert stuck.frozen and stuck.totals.freezes == 1 and not (stuck.outcome or stuck.owners)
    assert rules.advance(
        edit(stuck, AddNode("exit", (1, 1))), TICKS_PER_MINUTE
    ).outcome.winners == (0,)


def test_p13_for_a_goal_only_ones_own_free_nodes_within_the_budget():
    run = opened(small_park(goal=5, budget=2, more=[box("pond", 18, 8, 22, 12)]))
    run = edit(run, AddNode("free", (5, 5)), MoveNode(8, (6, 5)))
    for refused, why in (
        (MoveNode(FREE, (1, 1)), "only add"),
        (RemoveNode(8), "only add"),
        (new_target((1, 1), 0), "only add"),
        (AddNode("exit", (1, 1)), "only add"),
        (CloseGates(), "only add"),
        (AddNode("free", (20, 10)), "nobody can walk"),
        (AddNode("free", (7, 5)), "2 m from"),
        (MoveNode(99, (1, 1)), "no such node"),
    ):
        with pytest.raises(Refused, match=why):
            edit(run, refused)
    with pytest.raises(Refused, match="budget"):
        edit(run, AddNode("free", (1, 1)), AddNode("free", (1, 18)))


def test_p13_the_goal_ends_the_run_when_it_is_reached_or_the_time_is_up():
    won = rules.advance(rules.start(small_park(goal=2), 1), 99 * TICKS_PER_MINUTE)
    assert won.totals.left == 2 and won.outcome.scores == (won.tick // 10,)
    lost = rules.advance(rules.start(small_park(goal=50, goal_minutes=2), 1), 99 * TICKS_PER_MINUTE)
    assert (won.outcome.winners, lost.outcome.winners, lost.tick) == (
        (0,),
        (),
        2 * TICKS_PER_MINUTE,
    )
    with pytest.raises(Refused, match="over"):
        rules.apply(won, CLOCK, 1)


@pytest.mark.parametrize("mode", ["tour", "free", "growing"])
def test_p14_the_run_is_the_same_at_any_speed(mode):
    def after(stride, seed=3):
        run = rules.start(small_park(mode=mode, arrivals=20, fastest=2, closing=9), seed)
        for change in (
            new_target((20, 10), 1),
            MoveNode(A, (3, 3)),
            RemoveNode(FREE),
            RemoveNode(B),
        ):
            for _ in range(900 // stride):
                run = rules.advance(run, stride)
            run = edit(run, change)
        return run

    assert after(1) == after(9) == after(900) != after(900, seed=4)
