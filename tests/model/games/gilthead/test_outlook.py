"""Which patterns are still open, and what a table is heading for."""

import random

import pytest

from model.games.gilthead.level import Blueprint
from model.games.gilthead.outlook import outlook_of
from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.patterns import PATTERN_MARKS, find_patterns, rows_of
from model.games.gilthead.plans import open_patterns, plans_for
from model.games.gilthead.scoring import score_table
from tests.support.gilthead_levels import legs_of


def legs_from(rows):
    return tuple(zip(*reversed(rows), strict=True))


@pytest.mark.parametrize("name", PATTERN_BOOK)
def test_a_pattern_is_open_all_the_way_to_its_table_with_or_without_cedar(name):
    rng, whole = random.Random(name), legs_from(PATTERN_BOOK[name][1])
    for _ in range(20):
        legs = [list(leg) for leg in whole]
        legs[rng.randrange(4)][rng.randrange(6)] = rng.choice(["C", whole[0][0]])
        begun = tuple(tuple(leg[: rng.randint(0, 5)]) for leg in legs)
        assert set(find_patterns(rows_of(legs))) <= set(open_patterns(begun, 6))
        assert name in open_patterns(
            tuple(leg[: len(b)] for leg, b in zip(whole, begun, strict=True)), 6
        )


@pytest.mark.parametrize("height", [3, 4, 5, 6])
def test_a_table_that_keeps_to_a_plan_earns_its_pattern(height):
    rng, blocks = random.Random(height), [f"{s}{c}" for s in range(1, 10) for c in "roygcbpm"]
    for name in PATTERN_MARKS.keys() - {"DaDa", "Surreal"}:
        plans = list(plans_for(name, ((),) * 4, height))
        for plan in plans[:: len(plans) // 5 + 1]:
            legs = [
                [
                    rng.choice([b for b in blocks if plan.accepts(leg, up, b)])
                    for up in range(height)
                ]
                for leg in range(4)
            ]
            assert name in find_patterns(rows_of(legs))


def test_a_block_out_of_place_closes_patterns():
    assert open_patterns(legs_of("5o 6o - -", "9r 4r 2r 1r"), 6) == ["Rainbow Flag", "Fire"]
    assert open_patterns(legs_of("F 5r - -"), 6) == []


def test_it_tells_each_line_s_match_and_heads_higher_for_care_and_to_a_collapse_for_weakness():
    careful, careless, weak = (
        outlook_of(Blueprint(), legs_of(*rows), 2)
        for rows in (
            ("8r 5b - -", "6r 6c 6g -"),
            ("8g 6b - -", "6r 5m 7g -"),
            ("1r 1b - -", "1r 1b 1g -"),
        )
    )
    assert (careful.legs, careful.rows[:3]) == ((2, 1, 2, None), (2, 1, None))
    assert [each.verdict.rating for each in (careful, careless, weak)] == [
        "Excellent",
        "Poor",
        "Booched",
    ]


@pytest.mark.parametrize("name", PATTERN_BOOK)
def test_a_finished_table_is_heading_for_what_it_gets(name):
    rows = PATTERN_BOOK[name][1]
    expected, real = (
        outlook_of(Blueprint(), legs_from(rows), 2).verdict,
        score_table(Blueprint(), rows, False),
    )
    assert (expected.rating, expected.score) == (real.rating, real.score)
