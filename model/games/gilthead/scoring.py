"""Scoring and rating a finished table, and rating a whole game (G12 to G14, G16, G17)."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import chain, product
from statistics import fmean
from typing import NamedTuple

from msgspec.structs import replace

from model.core.level import Value
from model.games.gilthead.blocks import CEDAR, is_ordinary, size_of, strength_of, value_of
from model.games.gilthead.level import LEGS, Blueprint
from model.games.gilthead.patterns import PATTERN_MARKS, Rows, find_patterns, leg_match, row_match

RATINGS = ("Booched", "Poor", "Fine", "Good", "Excellent", "Incredible")
RULES_VERSION = 2
PARTS_PER_DOUBLING = 120  # chosen so that every bonus is a whole number of parts
_LEG_NAMES = ("Chic", "Jaunty", "Posh", "Swanky")
_ROW_NAMES = ("Fancy", "Ornate", "Chippendale", "Victorian", "Baroque", "Rococo")
_ROUNDING_TOLERANCE = (
    1 - 1e-12
)  # a merit that is exactly a threshold reaches it, whatever the rounding
Slot = tuple[int, int]  # a row counted from the top, and a leg


class Bonus(Value, frozen=True):
    """One bonus that a finished table earns."""

    cry: str  # the words that announce it
    parts: int  # its doublings, times PARTS_PER_DOUBLING
    places: tuple[Slot, ...]  # of the blocks that earned it


class Verdict(Value, frozen=True):
    """A finished table's score and rating. The defaults are those of a table that collapsed."""

    rows: tuple[tuple[str, ...], ...]  # from the top
    strength: int
    fine_from: float  # the lowest merit that is rated Fine: that of one matched leg and one row
    excellent_from: float  # which depends on the version of the rules
    base: int = 0  # the sum of the blocks' values
    bonuses: tuple[Bonus, ...] = ()
    patterns: tuple[str, ...] = ()
    score: int = 0
    merit: float = 0.0  # the number that decides the rating (G16)
    rating: str = "Booched"

    @property
    def doublings(self) -> Fraction:
        return Fraction(sum(bonus.parts for bonus in self.bonuses), PARTS_PER_DOUBLING)


class TableFigures(NamedTuple):
    """All that a table is judged by."""

    strength: int
    base: int
    bonuses: tuple[Bonus, ...]
    patterns: tuple[str, ...]
    is_all_matched: bool  # every leg and row is half matched or better


def score_table(
    blueprint: Blueprint, rows: Rows, quick: bool, rules: int = RULES_VERSION
) -> Verdict:
    """Score and rate a finished table. `quick` says that it was built within 2.5 s a block."""
    patterns = tuple(find_patterns(rows))
    blocks, matches = (
        list(chain(*rows)),
        [*map(leg_match, zip(*rows, strict=True)), *map(row_match, rows)],
    )
    figures = TableFigures(
        sum(map(strength_of, blocks)),
        sum(map(value_of, blocks)),
        _find_bonuses(blueprint, rows, patterns, quick),
        patterns,
        all(matches),
    )
    return judge_table(blueprint, rows, figures, rules)


def judge_table(blueprint: Blueprint, rows: Rows, figures: TableFigures, rules: int) -> Verdict:
    strength, base, bonuses, patterns, is_all_matched = figures
    fine_from, excellent_from = 2 ** (1 / 2 + 2 / blueprint.height), 8 if rules == 1 else 16
    booched = Verdict(tuple(map(tuple, rows)), strength, fine_from, excellent_from)
    if strength < blueprint.pass_strength:
        return booched
    factor = 2 ** (sum(bonus.parts for bonus in bonuses) / PARTS_PER_DOUBLING)
    score = int(base * factor * max(1, strength / blueprint.par_strength) + 0.5)
    floor = excellent_from if is_all_matched and rules > 1 else 0
    merit = max(factor, score / (4.5 * blueprint.block_count), floor)
    table = replace(
        booched, base=base, bonuses=bonuses, patterns=patterns, score=score, merit=merit
    )
    return replace(table, rating=_rating([table]))


def least_merit(rating: str, verdicts: Sequence[Verdict]) -> float:
    """Return the mean merit from which these tables are rated Fine, or any better (G16, G17)."""
    fine_from = fmean(each.fine_from for each in verdicts)
    return (fine_from, 4, verdicts[0].excellent_from, 64)[RATINGS.index(rating) - 2]


def _rating(verdicts: Sequence[Verdict]) -> str:
    merit = fmean(each.merit for each in verdicts)
    thresholds = (least_merit(rating, verdicts) for rating in RATINGS[2:])
    return RATINGS[1 + sum(merit >= least * _ROUNDING_TOLERANCE for least in thresholds)]


def game_rating(verdicts: Sequence[Verdict]) -> str:
    """Return the rating of the tables' mean merit, in which a booched table counts 0 (G17)."""
    return "Booched" if all(each.rating == "Booched" for each in verdicts) else _rating(verdicts)


def is_rated(verdicts: Sequence[Verdict], rating: str) -> bool:
    """Return whether a game of these tables has this rating or a better one."""
    return RATINGS.index(game_rating(verdicts)) >= RATINGS.index(rating)


def match_bonuses(
    by_leg: Sequence[int], by_row: Sequence[int], patterns: Sequence[str]
) -> list[Bonus]:
    """Return the bonuses for legs and rows that match as well as this, and for these patterns."""
    everywhere = tuple(product(range(len(by_row)), range(LEGS)))
    found = []
    for matches, axis, names, parts, all_matched_cry in (
        (by_leg, 1, _LEG_NAMES, PARTS_PER_DOUBLING // 4, "Nice Legs!!"),
        (by_row, 0, _ROW_NAMES, PARTS_PER_DOUBLING // len(by_row), "Nice Curves!!"),
    ):
        matched = [number for number, match in enumerate(matches) if match]
        for name, number in zip(names, matched, strict=False):
            places = tuple(place for place in everywhere if place[axis] == number)
            found.append(Bonus(f"{name}!", parts * matches[number], places))
        if all(matches):
            found.append(Bonus(all_matched_cry, PARTS_PER_DOUBLING * min(matches) // 2, everywhere))
    if not (found or patterns):
        found.append(Bonus("A Fair Job", 0, ()))
    found += [
        Bonus(n + "!" * PATTERN_MARKS[n], PARTS_PER_DOUBLING * (PATTERN_MARKS[n] - 1), everywhere)
        for n in patterns
    ]
    if {"Brilliant Color", "Pure Form"} <= set(patterns):
        found.append(Bonus("Well Stacked!!!!", 0, everywhere))
    return found


def cedar_bonus(places: Sequence[Slot]) -> list[Bonus]:
    return [Bonus("Cedar", len(places) * PARTS_PER_DOUBLING // 12, tuple(places))] if places else []


def _find_bonuses(
    blueprint: Blueprint, rows: Rows, patterns: Sequence[str], quick: bool
) -> tuple[Bonus, ...]:
    by_leg, by_row = list(map(leg_match, zip(*rows, strict=True))), list(map(row_match, rows))
    everywhere = product(range(blueprint.height), range(LEGS))
    found = match_bonuses(by_leg, by_row, patterns)
    found += cedar_bonus([(row, leg) for row, leg in everywhere if rows[row][leg] == CEDAR])
    for row, leg, size in blueprint.targets:
        if by_row[row] and is_ordinary(block := rows[row][leg]) and size_of(block) == size:
            found.append(Bonus("On Target", PARTS_PER_DOUBLING // 4, ((row, leg),)))
    if quick:
        found.append(Bonus("Quick Work", PARTS_PER_DOUBLING // 4, ()))
    return tuple(found)
