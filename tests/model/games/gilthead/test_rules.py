"""G4 to G11, the bots, and the checks."""

from collections import Counter
from itertools import pairwise

import pytest
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.game import CLOCK
from model.core.match import Match
from model.core.options import with_option
from model.core.rng import Rng
from model.core.seats import default_seat
from model.files.levels import level_from_json
from model.games.gilthead import rules
from model.games.gilthead.blocks import strength_of
from model.games.gilthead.game import GiltheadGame
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.odds import block_shares, chance_to_stand, possible_patterns
from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.rat import choose_block_to_gnaw
from model.games.gilthead.river import RAFT_WIDTH, RaftGenerator, full_bag
from model.games.gilthead.state import (
    TICKS_PER_SECOND,
    Build,
    Change,
    Hold,
    Keep,
    Next,
    Rush,
    ShopState,
)
from model.lab.study import playtest
from tests.support.gilthead_levels import shipped_gilthead_levels

GAME = GiltheadGame()


def wait(state, seconds):
    return rules.apply(state, CLOCK, round(seconds * TICKS_PER_SECOND))


def do(state, *deeds):
    for deed in deeds:
        state = rules.apply(state, 0, deed)
    return state


def flowing(**options):
    return wait(rules.start(GiltheadLevel(**options), 1), 3)


def newest(state):
    return state.shop.river[-2][1].number


def built(state, *legs, block="8r", seconds=0.5):
    for leg in legs:
        state = wait(state, seconds)
        state = do(state, Change(newest(state), block), Build("river", newest(state), leg))
    return state


def drawn(count, bench=(), **options):
    source = RaftGenerator(GiltheadLevel(**options), Rng(1), [], bench)
    return [source.make_raft(number).blocks for number in range(count)]


def test_g4_legs_fill_from_the_bottom_in_any_order_until_they_are_full():
    state = built(built(flowing(blueprints=(Blueprint(3),)), 2, 2, block="1b"), 2, 0)
    assert state.shop.legs == (("8r",), (), ("1b", "1b", "8r"), ())
    with pytest.raises(Refused, match="full"):
        built(state, 2)
    for blueprint, why in (
        ({"height": 7}, "<= 6"),
        ({"height": 3, "targets": [[3, 0, 1]]}, "place"),
    ):
        with pytest.raises(Refused, match=why):
            level_from_json({"format": 1, "game": "gilthead", "blueprints": [blueprint]})
    with pytest.raises(Refused, match=r"from 0\.3 to 10"):
        with_option(GiltheadLevel(), "seconds", 0)


def test_g5_five_or_six_show_and_one_comes_in_a_second_and_a_half():
    state, counts = flowing(), set()
    assert wait(rules.start(GiltheadLevel(), 1), 1.2).shop.river[0][0] >= 3 * RAFT_WIDTH, (
        "it runs until full"
    )
    for _ in range(15 * TICKS_PER_SECOND):
        counts.add(len((state := rules.apply(state, CLOCK, 1)).shop.river))
    assert counts <= {5, 6} and 6 in counts and state.rafts - flowing().rafts == 10
    assert wait(do(flowing(), Rush(True)), 15).rafts - flowing().rafts == 30
    with pytest.raises(Refused, match="gone by"):
        do(state, Build("river", 0, 0))


def test_g5_those_behind_a_gap_hurry_and_those_ahead_do_not():
    state = flowing()
    after = wait(do(state, Build("river", state.shop.river[2][1].number, 0)), 0.4).shop.river
    edges = [edge for edge, _ in after]
    assert {a - b for a, b in pairwise(edges)} == {RAFT_WIDTH}
    assert (
        dict(map(reversed, after))[state.shop.river[1][1]]
        == state.shop.river[1][0] + 8 * RAFT_WIDTH // 30
    )


def test_g6_by_percentages_the_river_follows_the_mix():
    options = {
        "shapes": (9, 3, *[0] * 7),
        "colours": (1, *[0] * 6, 1),
        "cedar": 10,
        "fish": 5,
        "knots": 20,
    }
    blocks = [block for (block,) in drawn(8000, **options)]
    shares = {block: count / 8000 for block, count in Counter(b[:2] for b in blocks).items()}
    assert shares == pytest.approx(block_shares(GiltheadLevel(**options)), abs=0.015)
    assert sum(map(str.endswith, blocks, "k" * 8000)) / 8000 == pytest.approx(0.17, abs=0.015)


def test_g6_by_set_each_block_comes_once_less_those_on_the_bench():
    everything = full_bag(GiltheadLevel())
    assert sorted(block for (block,) in drawn(72, river="set")) == sorted(everything)
    assert {block for (block,) in drawn(70, ["1r", "9mk"], river="set")} == set(everything) - {
        "1r",
        "9m",
    }


@pytest.mark.parametrize(("kind", "at"), [("one shape", 0), ("one colour", 1)])
def test_g6_a_box_goes_to_the_bench_whole_if_it_fits(kind, at):
    boxes = drawn(50, boxes=100, box_kind=kind)
    assert {len(box) for box in boxes} == {2, 3} and all(
        len({b[at] for b in box}) == 1 for box in boxes
    )
    state = flowing(boxes=100)
    raft = state.shop.find_raft(newest(state))
    kept = do(state, Keep("river", raft.number, 5)).shop.bench
    assert sorted(filter(None, kept)) == sorted(raft.blocks)
    crowded = replace(state, shop=replace(state.shop, bench=(None, *"CCCCC")))
    for start, deed, why in (
        (state, Build("river", raft.number, 0), "box"),
        (crowded, Keep("river", raft.number, 0), "no room"),
    ):
        with pytest.raises(Refused, match=why):
            do(start, deed)


def test_g7_the_bench_is_rearranged_freely_and_lasts_to_the_next_blueprint():
    state = flowing(blueprints=(Blueprint(3),) * 2)
    state = do(
        state, Change(newest(state), "C"), Keep("river", newest(state), 0), Keep("bench", 0, 4)
    )
    with pytest.raises(Refused, match="taken"):
        do(state, Keep("river", newest(state), 4))
    state = do(built(state, *[0, 1, 2, 3] * 3), Next())
    assert state.shop.bench == (None, None, None, None, "C", None)
    assert do(state, Build("bench", 4, 1)).shop.legs == ((), ("C",), (), ())


def test_g8_two_warnings_then_a_knothole_and_only_a_move_puts_it_off():
    state = built(built(flowing(), 0, 0), 1, block="C")
    state = do(state, Keep("river", newest(state), 0))
    assert [wait(state, s).shop.rat_warnings for s in (12.95, 13, 19.95, 20, 24.95, 25)] == [
        0,
        1,
        1,
        2,
        2,
        0,
    ]
    fidgeting = wait(state, 20)
    fidgeting = wait(do(fidgeting, Keep("bench", 0, 1), Hold(held := newest(fidgeting))), 15)
    assert (fidgeting.shop.strength, do(fidgeting, Build("river", held, 3)).shop.idle_since) == (
        1,
        fidgeting.shop.tick,
    )
    assert wait(wait(wait(wait(state, 25), 25), 25), 25).shop.legs[:2] == (("8rk", "8rk"), ("C",))


@pytest.mark.parametrize(
    ("policies", "places"),
    [
        (["random"], {(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (3, 0)}),
        (["last placed"], {(3, 0)}),
        (["tallest leg"], {(0, 0), (0, 1)}),
        (["strongest leg"], {(2, 0)}),
        (["most valuable leg"], {(1, 0), (1, 1)}),
        (["leg without cedar"], {(1, 0), (1, 1), (2, 0), (3, 0)}),
        (["strongest block"], {(3, 0)}),
        (["tallest leg", "strongest block"], {(0, 1)}),
        (["leg without cedar", "tallest leg", "last placed"], {(2, 0)}),
    ],
)
def test_g8_policies(policies, places):
    level = GiltheadLevel(**dict(zip(("rat", "rat_then", "rat_last"), policies, strict=False)))
    legs = (("1r", "2r", "C"), ("3m", "3m"), ("5r", "F"), ("9r",))
    shop = ShopState(level, legs=legs, placed=(0, 0, 0, 1, 1, 2, 2, 3))
    assert {choose_block_to_gnaw(shop, Rng(seed)) for seed in range(60)} == places


@pytest.mark.parametrize(("seconds", "quick"), [(2.25, True), (2.3, False)])
def test_g10_a_full_blueprint_is_scored_and_put_away_booched_or_not(seconds, quick):
    state = built(flowing(blueprints=(Blueprint(3),) * 2), *[0, 1, 2, 3] * 3, seconds=seconds)
    assert ("Quick Work" in [bonus.cry for bonus in state.shop.verdicts[0].bonuses]) == quick
    assert wait(state, 1).shop.river == state.shop.river, "the river waits"
    state = built(wait(state, 20), *[0, 1, 2, 3] * 3, block="1r")
    assert GAME.outcome(state) is None and state.shop.verdicts[1].rating == "Booched"
    over = wait(state, 20)
    assert GAME.outcome(over).scores == (state.shop.verdicts[0].score,)
    assert GAME.personal_best(over, 0) is None, "its blocks were changed"


def test_g11_the_three_tiers():
    greenie, middle, normal = tiers = shipped_gilthead_levels()[:3]
    assert [(level.title, level.tier) for level in tiers] == [
        ("Greenie", 1),
        ("Middle", 2),
        ("Normal", 3),
    ]
    assert set(block_shares(greenie)) == {
        f"{size}{colour}" for size in range(1, 7) for colour in "rybm"
    }
    assert set(block_shares(middle)) == {
        f"{size}{colour}" for size in range(1, 10) for colour in "rybmoc"
    }
    assert (len(block_shares(normal)), normal.knots, normal.cedar, normal.fish) == (74, 5, 4, 2)
    assert {each.top for each in greenie.blueprints} == {"medium"}


def test_time_is_the_same_in_any_strides():
    def after(stride):
        state = built(flowing(river="set", boxes=0), 0, 1)
        for _ in range(600 // stride):
            state = rules.apply(state, CLOCK, stride)
        return state

    assert after(1) == after(8) == after(600) and after(1).shop.gnaws == 1


def test_strong_scores_three_times_what_random_does_at_a_human_pace():
    normal = shipped_gilthead_levels()[2]
    strong, random = (
        playtest(normal, [bot], 6, 1).seats[0].mean_score for bot in ("strong", "random")
    )
    assert strong >= 3 * random > 0
    match = Match(GAME, normal, [default_seat(0, "strong")], 1)
    match.play_out()
    states = zip(match.log, match.states(0, len(match.log)), strict=False)
    moves = [state.shop.tick for (_, action), state in states if isinstance(action, Build | Keep)]
    assert min(later - tick for tick, later in pairwise(moves)) >= TICKS_PER_SECOND


@pytest.mark.parametrize(
    "options",
    [
        {"boxes": 100},
        {"fish": 100},
        {"cedar": 80, "fish": 80},
        {"knots": 100},
        {"seconds": 0.3},
        {"seconds": 10},
    ],
)
@pytest.mark.parametrize("bot", ["random", "casual", "strong"])
def test_bots_finish_odd_games(bot, options):
    level = GiltheadLevel(blueprints=(Blueprint(3),), **options)
    report = playtest(level, [bot], 1, 1)
    assert not report.failures and 0 < report.summary["mean_seconds"] < 600


@pytest.mark.parametrize(
    ("options", "codes"),
    [
        ({"colours": (0,) * 8}, ["dry-river"]),
        ({"shapes": (5, *[0] * 8)}, ["cannot-pass"]),
        ({"knots": 45}, ["rarely-stands"]),
        ({"shapes": (*[5] * 8, 0)}, ["target-never-comes"]),
    ],
)
def test_problems(options, codes):
    level = GiltheadLevel(
        blueprints=(
            Blueprint(
                targets=((0, 0, 1 if "knots" in options or codes == ["cannot-pass"] else 9),)
            ),
        ),
        **options,
    )
    assert [problem.code for problem in GAME.check(level)] == codes


def test_the_chance_to_stand_is_that_of_blocks_as_they_come():
    options = {"knots": 20, "cedar": 5, "fish": 3}
    strengths = [strength_of(block) for (block,) in drawn(12 * 3000, **options)]
    stood = sum(sum(strengths[n : n + 12]) >= 36 for n in range(0, len(strengths), 12)) / 3000
    assert chance_to_stand(GiltheadLevel(**options), Blueprint(3)) == pytest.approx(stood, abs=0.03)


def test_the_patterns_that_a_mix_allows():
    assert possible_patterns(GiltheadLevel(fish=1), Blueprint()) == list(PATTERN_BOOK)
    narrow = GiltheadLevel(shapes=(0, 5, 0, 0, 5, 0, 0, 0, 0), colours=(5, 5, 0, 0, 0, 0, 0, 0))
    always = ["Fire", "Brilliant Color", "Pure Form", "Mondrian"]
    assert possible_patterns(narrow, Blueprint(3)) == always
    assert possible_patterns(narrow, Blueprint(4)) == [*always, "Simple Hourglass", "Simple Billow"]
