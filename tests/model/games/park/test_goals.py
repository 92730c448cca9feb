"""P21, and the goals that are shipped."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.level import fingerprint
from model.core.match import Match
from model.core.registry import game_named
from model.core.seats import default_seat
from model.files.matches import load_match, match_to_json
from model.games.park import goals, rules
from model.games.park.bots import spot_choices
from model.games.park.level import MODES
from model.games.park.live_edits import edited_level
from model.games.park.medals import ParkMedals
from model.games.park.state import (
    TICKS_PER_MINUTE,
    AddNode,
    AddSpot,
    AddTarget,
    BuyTarget,
    CloseGates,
    MoveNode,
    MoveSpot,
    RemoveNode,
    SellNode,
)
from model.games.park.stats import target_stats
from model.lab.study import playtest
from tests.support.park_levels import park_of, pen, shipped_parks, small_park
from tests.support.park_runs import edit

GAME = game_named("park")
GOALS = [level for level in shipped_parks() if level.goal]
SANDBOXES = [level for level in shipped_parks() if not level.goal]
BUILT, PLOT = pen("Built", 8, 1, 12, 4, (10, 5)), pen("Plot", 28, 1, 32, 4, (30, 5), price=4)
SHOP = park_of(BUILT, PLOT, goal=3, budget=7, spot_price=2, solid=True)


def finished(run):
    return rules.advance(run, 99 * TICKS_PER_MINUTE)


def test_p21_a_target_on_offer_is_missed_until_it_is_bought():
    start = rules.start(replace(SHOP, goal_satisfaction=60), 1)
    without, bought = finished(start), finished(edit(start, BuyTarget(1)))
    assert (without.totals.mean_satisfaction, without.outcome.winners) == (0.5, ())
    assert without.totals.left > 3 and target_stats(without)[1].looks == 0
    assert (bought.totals.mean_satisfaction, bought.outcome.winners) == (1, (0,))
    assert finished(rules.start(replace(SHOP, goal_satisfaction=50), 1)).outcome.winners


def test_p21_a_sandbox_has_everything_built():
    assert rules.start(replace(SHOP, goal=0), 1).reachable_targets == 0b11


def test_p21_the_budget_buys_nodes_spots_and_targets_and_gets_them_back_before_the_start():
    run = edit(rules.start(SHOP, 1), BuyTarget(1), AddSpot(1, (33, 4)), AddNode("free", (5, 15)))
    assert (run.budget_left, run.spot_count, run.free_count) == (0, 3, 4)
    sold = edit(run, SellNode(1))
    assert (sold.budget_left, sold.spot_count, sold.on_offer) == (6, 1, 0b10)
    with pytest.raises(Refused, match="clock has started"):
        edit(rules.advance(run, 1), SellNode(1))


@pytest.mark.parametrize(
    ("edits", "reason"),
    [
        ([AddSpot(1, (33, 4))], "buy the attraction first"),
        ([AddSpot(0, (10, 9))], "within 2.5 m of its attraction"),
        ([AddSpot(0, (11, 5))], "2 m from any other"),
        ([AddSpot(0, (10, 2))], "nobody can walk"),
        ([AddSpot(2, (13, 4))], "not a target"),
        ([BuyTarget(0)], "not on offer"),
        ([AddSpot(0, (13, 4)), AddSpot(0, (7, 4)), BuyTarget(1)], "costs 4 coins, and you have 3"),
        ([AddSpot(0, (13, 4)), MoveNode(7, (20, 10))], "within 2.5 m"),
        ([MoveSpot(0, (13, 4))], "only buy what is for sale"),
        ([SellNode(2)], "only buy what is for sale"),
        ([AddTarget(BUILT, 0)], "only buy what is for sale"),
    ],
)
def test_p21_what_a_goal_refuses(edits, reason):
    run = edit(rules.start(SHOP, 1), *edits[:-1])
    with pytest.raises(Refused, match=reason):
        edit(run, edits[-1])


def test_p21_the_purchases_give_a_new_run_the_same_layout():
    run = edit(rules.start(SHOP, 1), AddNode("free", (5, 15)), BuyTarget(1), AddSpot(1, (33, 4)))
    run = edit(rules.advance(run, 50), MoveNode(7, (6, 12)), MoveSpot(8, (27, 4)))
    again = edit(rules.start(SHOP, 1), *goals.purchases(run))
    assert edited_level(again) == edited_level(run) != SHOP


def medal_of(run):
    match = Match(GAME, run.level, [default_seat(0)], run.seed)
    match.state = run
    return ParkMedals().medal_earned(match, 0, ())


def test_a_medal_goes_by_the_time_and_its_thresholds_keep_personal_bests():
    level = small_park(goal=1)
    (seconds,) = finished(rules.start(level, 1)).outcome.scores
    levels = [replace(level, gold=seconds - n, silver=seconds + 1 - n) for n in range(3)]
    medals = [medal_of(finished(rules.start(each, 1))) for each in levels]
    assert medals == ["gold", "silver", "bronze"]
    assert fingerprint(levels[0]) == fingerprint(level)


def test_a_goal_without_times_takes_them_from_its_own():
    assert ParkMedals().requirements(small_park(goal=1, goal_minutes=10), ()) == {
        "bronze": "The goal in 10:00",
        "silver": "The goal in 9:00",
        "gold": "The goal in 8:00",
    }
    assert medal_of(finished(rules.start(small_park(goal=500, goal_minutes=1), 1))) is None


def day_at(run, minutes=15):
    run = rules.advance(run, 600 * minutes)
    return finished(run if run.closed else edit(run, CloseGates()))


@pytest.mark.parametrize("level", SANDBOXES, ids=lambda level: level.title)
def test_a_sandbox_gives_no_medal_untouched_and_gold_with_enough_spots(level):
    run = rules.start(level, 1)
    assert medal_of(day_at(run)) is None
    for target in list(run.tour):
        choices = spot_choices(run, target)
        run = edit(run, *choices[:: max(1, len(choices) // 5)][:5])
    assert medal_of(day_at(run)) == "gold"
    assert medal_of(day_at(run, minutes=1)) is None, "too few have come"
    assert medal_of(day_at(edit(run, RemoveNode(run.tour[0])))) is None


def test_a_match_says_format_2_only_if_its_level_or_an_action_needs_it():
    match = Match(GAME, small_park(), [default_seat(0)], 1)
    match.act(0, AddTarget(small_park().targets[0], 0))
    match.act(CLOCK, 5)
    saved = match_to_json(match)
    assert saved["format"] == 1 and "appeal" not in saved["actions"][0][1]["target"]
    match.act(0, AddSpot(0, (13, 5)))
    assert (match_to_json(match)["format"], match_to_json(match)["level"]["format"]) == (2, 1)


def test_there_is_a_sandbox_for_each_mode_and_at_least_six_goals():
    assert {level.mode for level in shipped_parks() if not level.goal} == set(MODES)
    assert len(GOALS) >= 6 and all(level.gold and level.silver for level in GOALS)


@pytest.mark.parametrize("level", GOALS, ids=lambda level: level.title)
def test_the_recorded_solution_wins_gold_and_doing_nothing_does_not(level):
    name = level.title.lower().replace(" ", "-")
    solution = load_match(Path(__file__).parent / "solutions" / f"{name}.gwmatch")
    assert solution.level == level and medal_of(solution.state) == "gold"
    edits = [action for seat, action in solution.log if seat == 0]
    starts = [rules.start(level, seed) for seed in range(8)]
    medals = [medal_of(finished(edit(start, *edits))) for start in starts]
    assert medals.count("gold") >= 5, "it must not depend on a lucky seed"
    assert not any(finished(start).outcome.winners for start in starts)


@pytest.mark.parametrize("level", GOALS, ids=lambda level: level.title)
def test_random_play_seldom_wins_gold(level):
    quick = replace(level, closing=-(-level.gold // 60), goal_minutes=-(-level.gold // 60))
    assert playtest(quick, ["random"], 12, 1).summary["mean_gold_reached"] < 0.1


@pytest.mark.parametrize("bot", GAME.bots)
def test_every_bot_buys_only_what_it_may(bot):
    match = Match(GAME, replace(SHOP, goal_satisfaction=90), [replace(default_seat(0), bot=bot)], 2)
    match.play_out()
    assert match.state.budget_left == 0
    assert bot != "strong" or match.outcome.winners
