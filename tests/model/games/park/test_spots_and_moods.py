"""P17 to P20."""

import math
from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from model.games.park import rules, wishes
from model.games.park.live_edits import edited_level
from model.games.park.state import TICKS_PER_MINUTE, AddSpot, MoveNode, RemoveNode
from model.games.park.stats import run_summary, target_stats
from tests.support.park_levels import NEW_RULES, park_of, pen, shipped_parks, small_park
from tests.support.park_runs import edit, opened, ticks, until

TWO_SPOTS = pen("Lions", 15, 1, 25, 4, (18, 5), (22, 5), look=30)
ROW = [(x, 15) for x in range(4, 40, 4)]


def lookers(run):
    return [run.nodes[each.node].at for each in run.visitors.values() if each.doing == "looking"]


def test_p17_each_spot_has_an_owner_and_a_look_from_any_counts():
    run = until(opened(park_of(TWO_SPOTS)), lambda run: len(lookers(run)) == 2)
    assert sorted(lookers(run)) == [(18, 5), (22, 5)]
    run = rules.run_until_empty(run)
    (lions,) = target_stats(run)
    assert lions.looks == run.totals.left == run.totals.admitted
    assert 0.8 < lions.owned_share <= 1


def test_p17_a_visitor_takes_the_nearest_spot():
    run = opened(park_of(TWO_SPOTS, mode="tour", entrances=((40, 2),)))
    assert run.nodes[run.visitors[0].node].at == (22, 5)


def test_p17_a_tour_holds_one_visitor_for_each_spot():
    run = rules.advance(
        opened(park_of(TWO_SPOTS, pen("B", 30, 1, 34, 4, (32, 5)), mode="tour")), 900
    )
    assert run.totals.most_inside == 3


def test_p17_spots_are_added_and_removed_in_a_run_and_go_with_their_target():
    run = edit(opened(park_of(TWO_SPOTS)), AddSpot(0, (26, 3)))
    assert edited_level(run).targets[0].spots == ((18, 5), (22, 5), (26, 3))
    run = edit(run, RemoveNode(run.spots[0][1]), MoveNode(0, (18, 8)))
    (target,) = edited_level(run).targets
    assert (target.spots, target.footprint[0]) == (((18, 8), (26, 6)), (15, 4))
    assert all(node.looks_at is None for node in edit(run, RemoveNode(0)).nodes.values())


def test_p18_appeal_is_the_chance_that_a_target_is_wanted_and_everyone_wants_one():
    targets = [pen(str(n), x, 1, x + 2, 3, (x, 5), appeal=n) for x, n in ((10, 20), (20, 60))]
    run = rules.start(park_of(*targets), 1)
    ignored = Counter(wishes.ignored_targets(run, visitor) for visitor in range(4000))
    # 32% would want neither, and take one in proportion to the appeal.
    shares = [ignored[bits] / 4000 for bits in (0b00, 0b01, 0b10, 0b11)]
    assert shares == pytest.approx([0.12, 0.48 + 0.24, 0.08 + 0.08, 0], abs=0.02)
    run = rules.run_until_empty(run)
    few, many = (each.looks for each in target_stats(run))
    assert few < many < run.totals.left <= few + many and run_summary(run)["satisfaction"] == 1


@pytest.mark.parametrize("mode", ["tour", "free", "growing"])
def test_p18_a_visitor_who_has_waited_too_long_gives_one_target_up(mode):
    slow, quick = pen("Slow", 8, 1, 12, 4, (10, 5), look=600), pen("Quick", 28, 1, 32, 4, (30, 5))
    start = opened(
        park_of(slow, quick, mode=mode, patience=40, free=[(2, 10), (4, 10)], spacing=30)
    )
    run = until(start, lambda run: run.totals.give_ups)
    (visitor,) = (each for each in run.visitors.values() if each.given_up)
    assert (visitor.given_up, run.tick - visitor.since) == (0b01, 400)
    run = until(run, lambda run: run.totals.left)
    assert run.totals.mean_satisfaction == 0.5 and target_stats(run)[0].give_ups >= 1


def test_p18_the_least_appealing_target_is_given_up_first_and_of_equals_the_slowest():
    targets = [
        pen("", x, 1, x + 2, 3, (x, 5), look=look, appeal=appeal)
        for x, look, appeal in ((10, 5, 90), (20, 9, 90), (30, 2, 40))
    ]
    run = rules.start(park_of(*targets), 1)
    assert [wishes.target_to_give_up(run, wanted) for wanted in (0b111, 0b011)] == [2, 1]


def strollers(run):
    return [each for each in run.visitors.values() if each.doing == "strolling"]


def test_p19_a_waiting_visitor_strolls_to_a_node_nearby_and_only_with_the_option():
    level = small_park([(20, 5)], ROW, look=200, arrivals=4, closing=1, strolling=True)
    legs = {each.route for run in ticks(opened(level), 1500) for each in strollers(run)}
    assert len(legs) > 4 and all(a != b and math.dist(a, b) <= 12 and b in ROW for a, b in legs)
    still = small_park([(20, 5)], ROW, look=200, arrivals=4, closing=1)
    assert not any(map(strollers, ticks(opened(still), 1500)))


def test_p19_a_stroller_keeps_their_turn_and_claims_a_target_on_the_way():
    level = small_park([(20, 5)], ROW, look=25, arrivals=2.5, strolling=True)
    claims = 0
    for before, run in pairwise(ticks(opened(level), 9000)):
        if 0 in run.owners and before.owners.get(0) != run.owners[0] and before.waiting:
            first = min(
                (each for each in before.visitors.values() if each.is_waiting),
                key=lambda each: (each.since, each.number),
            )
            assert run.owners[0] == first.number
            claims += first.doing == "strolling"
    assert claims >= 2


def test_p19_a_growing_crowd_keeps_moving_and_keeps_its_spacing():
    level = small_park(free=(), mode="growing", look=60, closing=1, strolling=True)
    run = rules.advance(opened(level), 2 * TICKS_PER_MINUTE)
    places = [node.at for node in run.nodes.values()]
    assert len(strollers(run)) > run.totals.inside / 6 and run.free_count == run.totals.inside
    assert all(math.dist(a, b) >= 2 - 1e-6 for a in places for b in places if a is not b)


@pytest.mark.parametrize("serving", ["longest wait", "first come"])
def test_p20_a_target_goes_to_the_first_admitted_of_those_who_want_it(serving):
    was_first = []
    for before, run in pairwise(ticks(opened(small_park(free=ROW, look=9, serving=serving)), 4000)):
        for target in range(3):
            if (owner := run.owners.get(target)) not in (None, before.owners.get(target)):
                rivals = [number for _, number, wants in run.waiting if wants >> target & 1]
                was_first += [owner < min(rivals)] if rivals else []
    assert len(was_first) > 20 and all(was_first) == (serving == "first come")


def test_p20_first_come_lets_a_large_crowd_leave_steadily():
    def left(serving):
        level = small_park(free=(), mode="growing", closing=1, look=5, serving=serving)
        return rules.advance(rules.start(level, 1), 8 * TICKS_PER_MINUTE).totals.left

    assert left("first come") >= 15 and left("longest wait") <= 3


@pytest.mark.parametrize("mode", ["tour", "free", "growing"])
def test_p14_the_new_rules_give_the_same_run_however_the_ticks_are_batched(mode):
    start = rules.start(replace(shipped_parks()[1], mode=mode, arrivals=30, **NEW_RULES), 3)
    run = start
    for _ in range(1800 // 7):
        run = rules.advance(run, 7)
    assert run == rules.advance(start, run.tick) and run.totals.give_ups + run.totals.left
