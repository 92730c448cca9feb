"""G18, the two versions of the rules, and the bots at work on patterns."""

import json

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_named, medals_for
from model.core.seats import default_seat
from model.files import result_line
from model.files.bests import PersonalBest, PersonalBests, former_key, level_key
from model.files.levels import level_from_json
from model.files.matches import decode_match, encode_match, load_match, match_to_json
from model.files.proof import as_proof, replay_proof
from model.games.gilthead import rules
from model.games.gilthead.goal import goal_parts_lacking, matches_given_up
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.odds import chance_to_stand
from model.games.gilthead.patterns import PATTERN_MARKS
from model.games.gilthead.samples import with_river_for_goal
from model.games.gilthead.scoring import game_rating
from model.games.gilthead.state import TICKS_PER_SECOND, Build, Next
from model.lab.study import playtest
from tests.support.gilthead_levels import (
    legs_of,
    played_match,
    shipped_commissions,
    shipped_gilthead_levels,
)
from tests.support.paths import SAMPLES

GAME = game_named("gilthead")
NEARLY_FIRE = Blueprint(3, blocks=legs_of("4r 5o 6y -", "5o 6y 4r 5r", "6y 4r 5o 6o"))


def finished(block, game=GAME, **options):
    """Return a match in which this block has finished a table that lacked one."""
    level = GiltheadLevel(**{"blueprints": (NEARLY_FIRE,), "bench": (block,)} | options)
    match = Match(game, level, [default_seat(0)], 0)
    for seat, action in ((CLOCK, 100), (0, Build("bench", 0, 3)), (0, Next())):
        match.act(seat, action)
    return match


def test_a_flag_s_legs_are_not_counted_as_spoilt_even_when_it_is_finished():
    rows = ("5r 5r 5r -", "5o 5o 5o 5o", "5y 5y 5y 5y", "5g 5g 5g 5g", "5c 5c 5c 5c", "5b 5b 5b 5b")
    flag = (Blueprint(6, blocks=legs_of(*rows)),)
    shop = finished("5r", blueprints=flag, goal_patterns=("Rainbow Flag",)).state.shop
    assert not goal_parts_lacking(shop) and matches_given_up(shop) == (True, False)


def test_g18_a_listed_river_brings_its_blocks_in_order_over_and_over_whatever_the_mix():
    level = GiltheadLevel(river_list=("1r", "C", "9bk"), shapes=(0,) * 9, boxes=100, knots=100)
    river = rules.apply(rules.start(level, 1), CLOCK, 200).shop.river
    assert [raft.blocks for _, raft in river] == [
        (level.river_list[r.number % 3],) for _, r in river
    ]
    assert river[0][1].number > 3


def test_g18_each_blueprint_begins_with_its_own_blocks_and_the_bench_with_the_level_s():
    second = Blueprint(4, blocks=legs_of("- F - -", "C 2g - -"))
    shop = finished("5r", blueprints=(NEARLY_FIRE, second), bench=("5r", "9m")).state.shop
    assert shop.legs == (("C",), ("2g", "F"), (), ()) and shop.placed == (0, 1, 1)
    assert shop.bench == (None, "9m", None, None, None, None)


def test_g18_only_the_blocks_that_the_player_places_count_for_quick_work():
    assert "Quick Work" not in [b.cry for b in finished("5r").state.shop.verdicts[0].bonuses]


@pytest.mark.parametrize(("block", "factor"), [("4r", 0), ("5r", 1), ("9r", 64 / 62)])
def test_g18_a_blueprint_may_set_its_own_pass_and_par(block, factor):
    match = finished(block, blueprints=(replace(NEARLY_FIRE, pass_at=61, par_at=62),))
    (table,) = match.state.shop.verdicts
    assert (table.rating == "Booched") == (factor == 0)
    assert table.score == round(table.base * 2 ** float(table.doublings) * factor)


def test_g18_the_pirat_keeps_the_level_s_three_delays():
    level = GiltheadLevel(blueprints=(NEARLY_FIRE,), rat_warning=2, rat_threat=3, rat_gnaw=1)
    shops = [
        rules.apply(rules.start(level, 0), CLOCK, n * TICKS_PER_SECOND).shop for n in range(1, 7)
    ]
    assert [shop.rat_warnings for shop in shops] == [0, 1, 1, 1, 2, 0]
    assert [shop.gnaws for shop in shops] == [0, 0, 0, 0, 0, 1]


@pytest.mark.parametrize(
    ("block", "goal", "lacking"),
    [
        ("5r", {"goal_patterns": ("Fire",)}, []),
        ("5b", {"goal_patterns": ("Fire",)}, ["Fire"]),
        ("5r", {"goal_patterns": ("Fire", "Water")}, ["Water"]),
        ("5b", {"goal_score": 20}, []),
        ("5r", {"goal_score": 9999, "goal_rating": "Good"}, ["a rating of Good", "9,999 points"]),
        (
            "5r",
            {"goal_patterns": ("Fire",), "blueprints": (replace(NEARLY_FIRE, pass_at=99),)},
            ["Fire"],
        ),
    ],
)
def test_g18_every_part_of_a_goal_must_be_met_for_a_win_a_medal_or_a_best(block, goal, lacking):
    match = finished(block, **goal)
    medals = medals_for(match.level)
    assert goal_parts_lacking(match.state.shop) == lacking
    for earned in (
        match.outcome.winners,
        medals.medal_earned(match, 0, ()),
        medals.merit(match, 0),
        GAME.personal_best(match.state, 0),
    ):
        assert bool(earned) == (not lacking)


def test_g18_without_a_goal_a_game_is_won_from_fine_but_by_the_first_rules_from_poor():
    level = GiltheadLevel(blueprints=(Blueprint(),))
    new = played_match(level, 1, "random")
    old = Match(GAME.with_rules(1), level, new.seats, 1)
    old.play_out()
    assert game_rating(new.state.shop.verdicts) == "Poor" and old.log == new.log
    assert (new.outcome.winners, old.outcome.winners) == ((), (0,))
    assert played_match(level, 1, "casual").outcome.winners == (0,)
    assert decode_match(encode_match(old)).outcome == old.outcome
    assert result_line.result_of(old).replay(level).outcome == old.outcome


def test_a_match_of_the_first_rules_stays_one_and_a_commission_cannot_claim_them():
    old = load_match(SAMPLES / "gilthead.gwmatch")
    assert old.state.shop.rules == 1 and match_to_json(old)["rules"] == 1
    content = match_to_json(finished("5r"))
    assert content["rules"] == 2
    for version, why in ((1, "newer than the rules"), (3, "a newer version")):
        with pytest.raises(Refused, match=why):
            decode_match(json.dumps(content | {"rules": version}).encode())


@pytest.mark.parametrize(
    "fields",
    [
        {"blueprints": [{"height": 3, "blocks": [["5r"] * 3] * 4}]},
        {"blueprints": [{"height": 3, "blocks": [["5r"] * 4, [], [], []]}]},
        {"blueprints": [{"blocks": [["5r"]]}]},
        {"river_list": ["5x"]},
        {"bench": ["C"] * 7},
        {"goal_patterns": ["Fire!!"]},
    ],
)
def test_a_commission_that_makes_no_sense_is_refused(fields):
    with pytest.raises(Refused):
        level_from_json({"format": 2, "game": "gilthead", **fields})


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ({"goal_patterns": ("Fire",)}, []),
        ({"goal_patterns": ("Water",)}, ["goal-impossible"]),
        ({"goal_patterns": ("Fire",), "river_list": ("9b",)}, ["goal-impossible"]),
        ({"goal_patterns": ("Fire",), "river_list": ("9b",), "bench": ("C",)}, []),
        ({"goal_patterns": ("Rainbow Flag",), "blueprints": (Blueprint(5),)}, ["goal-impossible"]),
        ({"blueprints": (replace(NEARLY_FIRE, pass_at=65),)}, ["cannot-pass"]),
        ({"blueprints": (replace(NEARLY_FIRE, pass_at=65),), "bench": ("F",)}, ["rarely-stands"]),
        ({"goal_patterns": ("Fire", "Water"), "blueprints": (Blueprint(3),)}, ["goal-unproven"]),
        ({"goal_patterns": ("Fire",), "river_list": ("1rk", "9b")}, []),
        ({"goal_score": 10**6}, ["goal-unproven"]),
        ({"blueprints": (replace(NEARLY_FIRE, par_at=5),)}, ["par-below-pass"]),
    ],
)
def test_problems(options, codes):
    level = GiltheadLevel(**{"blueprints": (NEARLY_FIRE,)} | options)
    assert [problem.code for problem in GAME.check(level)] == codes


@pytest.mark.parametrize("level", shipped_commissions(), ids=lambda level: level.title)
def test_a_shipped_commission_s_recorded_win_earns_gold_and_blind_play_fails(level):
    assert as_proof(replay_proof(level), ()).medal == "gold"
    assert level.river_list and not played_match(level, 0, "random").outcome.winners


def test_twelve_commissions_lead_through_the_whole_pattern_book():
    asked = [name for level in shipped_commissions() for name in level.goal_patterns]
    assert len(shipped_commissions()) == 12 and sorted(asked) == sorted(PATTERN_MARKS)


@pytest.mark.parametrize("name", PATTERN_MARKS)
def test_strong_wins_any_pattern_on_a_river_that_was_written_for_it(name):
    level = with_river_for_goal(GiltheadLevel(blueprints=(Blueprint(),), goal_patterns=(name,)), 1)
    assert not GAME.check(level) and played_match(level, 0).outcome.winners == (0,)


def test_no_river_is_written_for_a_goal_that_the_blueprints_cannot_meet():
    with pytest.raises(Refused, match=r"No river was found for (Fire|Water)"):
        with_river_for_goal(
            GiltheadLevel(blueprints=(Blueprint(),), goal_patterns=("Fire", "Water")), 1
        )


def test_strength_matters_on_every_shipped_level_and_strong_makes_patterns_on_normal():
    tiers = shipped_gilthead_levels()[:5]
    assert all(0.6 < chance_to_stand(v, each) < 0.92 for v in tiers for each in v.blueprints)
    tables = [
        table for seed in range(3) for table in played_match(tiers[2], seed).state.shop.verdicts
    ]
    assert "Incredible" in [table.rating for table in tables]
    assert len({name for table in tables for name in table.patterns}) >= 3


def test_the_lab_counts_how_often_the_goal_is_reached():
    report = playtest(shipped_commissions()[0], ["casual"], 5, 0)
    assert any(each.code == "goal" and "100%" in each.text for each in report.findings)


@pytest.mark.parametrize("bot", ["casual", "strong"])
@pytest.mark.parametrize("delay", [1, 120])
def test_bots_finish_whatever_the_pirat_s_delays(bot, delay):
    delays = dict.fromkeys(("rat_warning", "rat_threat", "rat_gnaw"), delay)
    level = GiltheadLevel(
        boxes=100, fish=10, goal_patterns=("Surreal",), blueprints=(Blueprint(3),) * 2
    )
    assert len(played_match(replace(level, **delays), 0, bot).state.shop.verdicts) == 2


def test_a_retuned_level_inherits_the_best_of_the_level_that_it_was(tmp_path):
    normal, bests = shipped_gilthead_levels()[2], PersonalBests(tmp_path / "bests.json")
    blueprints = tuple(replace(each, pass_at=0, par_at=0) for each in normal.blueprints)
    bests.save_if_better(
        replace(normal, shapes=(5,) * 9, blueprints=blueprints), PersonalBest(900, "A")
    )
    assert bests.get(normal).score == 900 and not bests.save_if_better(
        normal, PersonalBest(800, "B")
    )
    assert bests.save_if_better(normal, PersonalBest(950, "B")) and bests.get(normal).score == 950
    assert all(former_key(each) != level_key(each) for each in shipped_gilthead_levels()[:4])
