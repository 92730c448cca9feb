"""What an unfinished table is heading for, if the rest of it goes as it has so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from model.games.gilthead.blocks import CEDAR, Block, strength_of, value_of
from model.games.gilthead.level import Blueprint
from model.games.gilthead.patterns import SHAPE_PATTERNS, Legs, leg_match, row_match, row_of
from model.games.gilthead.plans import open_patterns
from model.games.gilthead.scoring import (
    TableFigures,
    Verdict,
    cedar_bonus,
    judge_table,
    match_bonuses,
)

_STEADYING_BLOCKS = 3  # imagined at pass strength, so that one weak block does not spell doom


@dataclass(frozen=True)
class Outlook:
    """A match is 2 if it is full, 1 if half and 0 if spoilt; a line with no block has None."""

    legs: tuple[int | None, ...]
    rows: tuple[int | None, ...]  # from the bottom
    verdict: Verdict  # of the table that this one is heading for; it has no rows


@lru_cache(maxsize=8)
def outlook_of(blueprint: Blueprint, legs: Legs, rules: int) -> Outlook:
    """Patterns count once half the table is built, since until then most are open by accident."""
    blocks, rows = list(chain(*legs)), [row_of(legs, up) for up in range(blueprint.height)]
    by_leg, by_row = (
        _expected(legs, list(map(leg_match, legs))),
        _expected(rows, list(map(row_match, rows))),
    )
    is_half_built = 2 * len(blocks) >= blueprint.block_count
    patterns = _likeliest(open_patterns(legs, blueprint.height)) if is_half_built else ()
    cedars = [(0, 0)] * blocks.count(CEDAR)
    figures = TableFigures(
        expected_strength(blueprint, blocks),
        round(sum(map(value_of, blocks)) * blueprint.block_count / max(1, len(blocks))),
        (*match_bonuses(by_leg, by_row, patterns), *cedar_bonus(cedars)),
        patterns,
        all(by_leg + by_row),
    )
    return Outlook(
        tuple(leg_match(leg) if leg else None for leg in legs),
        tuple(row_match(row) if row else None for row in rows),
        judge_table(blueprint, (), figures, rules),
    )


def expected_strength(blueprint: Blueprint, blocks: Sequence[Block]) -> int:
    """Return the strength that the finished table would have at the rate so far (G9)."""
    strength, per_block = (
        sum(map(strength_of, blocks)),
        blueprint.pass_strength / blueprint.block_count,
    )
    rate = (strength + _STEADYING_BLOCKS * per_block) / (len(blocks) + _STEADYING_BLOCKS)
    return round(strength + rate * (blueprint.block_count - len(blocks)))


def matches_with(legs: Legs, leg: int, block: Block) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return the match of a leg before and after it gets a block, and then those of its row."""
    row = row_of(legs, len(legs[leg]))
    return (
        (leg_match(legs[leg]), leg_match((*legs[leg], block))),
        (row_match(row), row_match([*row, block])),
    )


def _expected(lines: Sequence[Sequence[Block]], matches: list[int]) -> list[int]:
    """Return the matches. A line of fewer than two blocks is taken to go as the others do."""
    known = [match for line, match in zip(lines, matches, strict=True) if len(line) > 1]
    usual = sum(known) // len(known) if known else 0
    return [m if len(line) > 1 else min(m, usual) for line, m in zip(lines, matches, strict=True)]


def _likeliest(patterns: Sequence[str]) -> tuple[str, ...]:
    """Return the best open pattern of colours, and the best of shapes. Others exclude these."""
    best = {name in SHAPE_PATTERNS: name for name in reversed(patterns)}
    return ("DaDa",) if "DaDa" in patterns else tuple(best.values())
