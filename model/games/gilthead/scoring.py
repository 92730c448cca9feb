"""Scoring and rating a finished table, and rating a whole game (G12 to G14, G16, G17)."""

from collections.abc import Sequence
from fractions import Fraction
from statistics import fmean

from model.core.level import Value
from model.games.gilthead.blocks import CEDAR, is_ordinary, size_of, strength_of, value_of
from model.games.gilthead.level import LEGS, Blueprint
from model.games.gilthead.patterns import PATTERN_MARKS, Rows, find_patterns, leg_match, row_match

RATINGS = ("Booched", "Poor", "Fine", "Good", "Excellent", "Incredible")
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
    base: int = 0  # the sum of the blocks' values
    bonuses: tuple[Bonus, ...] = ()
    patterns: tuple[str, ...] = ()
    score: int = 0
    merit: float = 0.0  # the number that decides the rating (G16)
    rating: str = "Booched"

    @property
    def doublings(self) -> Fraction:
        return Fraction(sum(bonus.parts for bonus in self.bonuses), PARTS_PER_DOUBLING)


def score_table(blueprint: Blueprint, rows: Rows, quick: bool) -> Verdict:
    """Score and rate a finished table. `quick` says that it was built within 2.5 s a block."""
    table, blocks = tuple(map(tuple, rows)), [block for row in rows for block in row]
    strength, fine_from = sum(map(strength_of, blocks)), 2 ** (1 / 2 + 2 / blueprint.height)
    if strength < blueprint.pass_strength:
        return Verdict(table, strength, fine_from)
    base, patterns = sum(map(value_of, blocks)), tuple(find_patterns(rows))
    bonuses = _find_bonuses(blueprint, rows, patterns, quick)
    factor = 2 ** (sum(bonus.parts for bonus in bonuses) / PARTS_PER_DOUBLING)
    score = int(base * factor * max(1, strength / blueprint.par_strength) + 0.5)
    merit = max(factor, score / (4.5 * len(blocks)))
    return Verdict(
        table, strength, fine_from, base, bonuses, patterns, score, merit, _rating(merit, fine_from)
    )


def least_merit(rating: str, fine_from: float) -> float:
    """Return the merit from which a table is rated Fine, Good, Excellent or Incredible (G16)."""
    return (fine_from, 4, 8, 64)[RATINGS.index(rating) - 2]


def _rating(merit: float, fine_from: float) -> str:
    thresholds = (least_merit(rating, fine_from) for rating in RATINGS[2:])
    return RATINGS[1 + sum(merit >= least * _ROUNDING_TOLERANCE for least in thresholds)]


def game_rating(verdicts: Sequence[Verdict]) -> str:
    """Return the rating of the tables' mean merit, in which a booched table counts 0 (G17)."""
    if all(each.rating == "Booched" for each in verdicts):
        return "Booched"
    return _rating(fmean(v.merit for v in verdicts), fmean(v.fine_from for v in verdicts))


def _find_bonuses(
    blueprint: Blueprint, rows: Rows, patterns: Sequence[str], quick: bool
) -> tuple[Bonus, ...]:
    row_numbers = range(blueprint.height)
    everywhere = tuple((row, leg) for row in row_numbers for leg in range(LEGS))
    by_leg, by_row = list(map(leg_match, zip(*rows, strict=True))), list(map(row_match, rows))
    found = []
    for matches, axis, names, parts, all_matched_cry in (
        (by_leg, 1, _LEG_NAMES, PARTS_PER_DOUBLING // 4, "Nice Legs!!"),
        (by_row, 0, _ROW_NAMES, PARTS_PER_DOUBLING // blueprint.height, "Nice Curves!!"),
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
    if cedars := tuple((row, leg) for row, leg in everywhere if rows[row][leg] == CEDAR):
        found.append(Bonus("Cedar", len(cedars) * PARTS_PER_DOUBLING // 12, cedars))
    for row, leg, size in blueprint.targets:
        if by_row[row] and is_ordinary(block := rows[row][leg]) and size_of(block) == size:
            found.append(Bonus("On Target", PARTS_PER_DOUBLING // 4, ((row, leg),)))
    if quick:
        found.append(Bonus("Quick Work", PARTS_PER_DOUBLING // 4, ()))
    return tuple(found)
