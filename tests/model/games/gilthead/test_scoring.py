"""G1 to G3, and G12 to G17."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from model.games.gilthead.blocks import COLOURS, SIZES, strength_of, value_of
from model.games.gilthead.level import Blueprint
from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.patterns import PATTERN_MARKS, find_patterns, leg_match, row_match
from model.games.gilthead.scoring import game_rating, score_table

CASES = json.loads((Path(__file__).parent / "cases.json").read_text())


def table(*rows):
    return [row.split() for row in rows]


def matched(legs, rows, half=False):
    """A table of six rows with so many legs and rows matched, and nothing else of note."""
    sizes = ((5, 7, 4, 9, 5, 6), (8, 4, 7, 6, 2, 9))
    return [
        [
            f"{sizes[half and leg == 0][row] if row < rows else (8, 9, 7, 9)[leg]}"
            + (
                ("rycp", "ogbm")[half and row == 0][leg]
                if leg < legs
                else "rpcybm"[(row + leg) % 6]
            )
            for leg in range(4)
        ]
        for row in range(6)
    ]


@pytest.mark.parametrize("case", CASES)
def test_the_worked_cases(case):
    blueprint = Blueprint(len(case["rows"]), case["top"], tuple(map(tuple, case["targets"])))
    verdict = score_table(blueprint, table(*case["rows"]), case["quick"])
    assert (verdict.strength, verdict.score, verdict.rating) == (
        case["strength"],
        case["score"],
        case["rating"],
    )
    if case["rating"] != "Booched":
        assert (verdict.base, verdict.doublings) == (case["base"], Fraction(case["doublings"]))
        assert sorted(verdict.patterns) == sorted(case["patterns"])


def test_g1_to_g3_strengths_and_values():
    assert [strength_of(f"{size}r") for size in SIZES] == [2, 3, 4, 4, 5, 6, 6, 7, 8]
    assert [value_of(f"1{colour}") for colour in COLOURS] == list(range(1, 9))
    assert [(strength_of(b), value_of(b)) for b in ("C", "F", "9mk")] == [(1, 10), (10, 1), (-8, 8)]
    assert [leg_match(leg) for leg in table("1r C 5rk", "1r 1o C", "1o 1y 1y", "1r F 1r")] == [
        2,
        1,
        0,
        0,
    ]
    assert [row_match(row) for row in table("4r C 4bk", "1r 7r C", "1r 2r 1r", "1r F 1r")] == [
        2,
        1,
        0,
        0,
    ]


def test_g12_below_pass_it_collapses():
    needs = [
        (b.pass_strength, b.par_strength)
        for b in (Blueprint(6, top) for top in ("thin", "medium", "thick"))
    ]
    assert needs == [(48, 72), (60, 96), (72, 120)]
    rows = [["2r"] * 4] * 6
    assert score_table(Blueprint(), rows, False).score > 0
    assert (
        score_table(Blueprint(), [["1r", "2r", "2r", "2r"], *rows[1:]], False).rating == "Booched"
    )


def test_g13_and_g14_each_bonus_is_told_with_its_blocks():
    rows = table("5r 5b C 5m", "4r 7y 1b 4c", "9r 8g 7o 9p")
    verdict = score_table(Blueprint(3, "thin", ((0, 1, 5), (0, 2, 5), (2, 0, 9))), rows, quick=True)
    told = [(bonus.cry, Fraction(bonus.parts, 120), len(bonus.places)) for bonus in verdict.bonuses]
    assert told == [
        ("Chic!", Fraction(1, 2), 3),
        ("Fancy!", Fraction(2, 3), 4),
        ("Ornate!", Fraction(1, 3), 4),
        ("Cedar", Fraction(1, 12), 1),
        ("On Target", Fraction(1, 4), 1),
        ("Quick Work", Fraction(1, 4), 0),
    ]
    assert verdict.score == round(54 * 2 ** (25 / 12) * 61 / 36)
    plain = score_table(
        Blueprint(3, "thin"), table("5r 6b 5y 5m", "4b 8y 1b 4c", "9y 8g 7o 9p"), False
    )
    assert [bonus.cry for bonus in plain.bonuses] == ["A Fair Job"]


@pytest.mark.parametrize("name", PATTERN_MARKS)
def test_g15_every_pattern_has_a_table_that_earns_it_and_a_near_miss(name):
    rows = [list(row) for row in PATTERN_BOOK[name][1]]
    assert score_table(Blueprint(6, "thin"), rows, False).patterns == (name,)
    # One block unlike its place in both shape and colour; for DaDa, one too like its neighbour.
    size = rows[2][1][0]
    rows[2][1] = rows[2][0] if name == "DaDa" else f"{int(size) % 9 + 1 if size.isdigit() else 5}m"
    assert name not in find_patterns(rows)


def test_g15_cedar_stands_in_but_is_not_a_colour_used():
    fire = [list(row) for row in PATTERN_BOOK["Fire"][1]]
    fire[0][0] = "C"
    assert find_patterns(fire) == ["Fire"]
    assert find_patterns(table("C 5r 6r 4r", "4r 5r 6r 7r", "9r 9r 1r 2r")) == ["Brilliant Color"]
    royal = [list(row) for row in PATTERN_BOOK["Royal Rainbow"][1]]
    royal[0][0] = "C"
    assert find_patterns(royal) == []


@pytest.mark.parametrize(
    ("legs", "rows", "half", "doublings"),
    [
        (1, 1, False, "5/6"),
        (2, 3, False, "2"),
        (4, 0, False, "3"),
        (4, 6, True, "3"),
        (4, 3, False, "4"),
        (2, 6, False, "4"),
        (4, 6, False, "6"),
    ],
)
def test_g16_the_originals_ladder(legs, rows, half, doublings):
    verdict = score_table(Blueprint(), matched(legs, rows, half), False)
    assert verdict.doublings == Fraction(doublings)
    ratings = {"5/6": "Fine", "2": "Good", "3": "Excellent" if half else "Good", "6": "Incredible"}
    assert verdict.rating == ratings.get(doublings, "Excellent")


def test_g16_in_the_first_rules_four_legs_alone_were_excellent_and_there_was_no_floor():
    legs_alone, halves = (
        score_table(Blueprint(), rows, False, rules=1)
        for rows in (matched(4, 0, False), matched(4, 6, True))
    )
    assert legs_alone.rating == "Excellent" and halves.merit < 16


def test_g17_two_booches_and_a_well_stacked_table_are_incredible():
    booch, best = (score_table(Blueprint(), [[block] * 4] * 6, False) for block in ("C", "5r"))
    assert "Well Stacked!!!!" in [bonus.cry for bonus in best.bonuses]
    assert (game_rating([booch, booch, best]), game_rating([booch] * 3)) == (
        "Incredible",
        "Booched",
    )
