"""What a river's mix of blocks makes likely, and which patterns it makes possible."""

from collections import Counter
from itertools import product

from model.games.gilthead.blocks import (
    CEDAR,
    COLOURS,
    FISH,
    SIZES,
    is_ordinary,
    profile_of,
    strength_of,
)
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.patterns import COLOUR_PATTERNS, PATTERN_MARKS, PROFILE_PATTERNS
from model.games.gilthead.river import full_bag


def block_shares(level: GiltheadLevel) -> dict[str, float]:
    """Return each block's share of the river, from 0 to 1, ignoring knotholes."""
    if level.river == "set":
        weights: dict[str, float] = dict(Counter(full_bag(level)))
    else:
        whole = sum(level.shapes) * sum(level.colours) or 1
        pairs = product(
            zip(SIZES, level.shapes, strict=True), zip(COLOURS, level.colours, strict=True)
        )
        weights = {f"{s}{c}": level.ordinary_percent * a * b / whole for (s, a), (c, b) in pairs}
        weights |= {CEDAR: level.cedar, FISH: level.fish}
    total = sum(weights.values())
    return {block: weight / total for block, weight in weights.items() if weight}


def strength_shares(level: GiltheadLevel) -> dict[int, float]:
    """Return the chance that a block from the river has each strength, counting knotholes."""
    shares: dict[int, float] = {}
    for block, share in block_shares(level).items():
        knotted = level.knots / 100 * is_ordinary(block)
        for strength, part in ((strength_of(block), 1 - knotted), (-strength_of(block), knotted)):
            if part:
                shares[strength] = shares.get(strength, 0) + share * part
    return shares


def chance_to_stand(level: GiltheadLevel, blueprint: Blueprint) -> float:
    """Return the chance that a table reaches its pass strength.

    This assumes that blocks are taken just as they come, that each is drawn independently, and that
    the piRat keeps away.
    """
    per_block, totals = strength_shares(level), {0: 1.0}
    for _ in range(blueprint.block_count):
        next_totals: dict[int, float] = {}
        for (total, chance), (strength, share) in product(totals.items(), per_block.items()):
            next_totals[total + strength] = next_totals.get(total + strength, 0) + chance * share
        totals = next_totals
    return sum(chance for total, chance in totals.items() if total >= blueprint.pass_strength)


def available_sizes(level: GiltheadLevel) -> set[int]:
    return {int(block[0]) for block in block_shares(level) if is_ordinary(block)}


def possible_patterns(level: GiltheadLevel, blueprint: Blueprint) -> list[str]:
    """Return the patterns that the river has the blocks for, without cedar standing in."""
    mix, sizes, height = block_shares(level), available_sizes(level), blueprint.height
    colours = {COLOURS.index(block[1]) for block in mix if is_ordinary(block)}

    def has_colour_run(count: int) -> bool:
        return any(all((first + n) % 8 in colours for n in range(count)) for first in range(8))

    curved = height in (4, 6) and len(sizes) >= 2
    is_possible = {
        **{name: len(colours & palette) > 1 for name, palette in COLOUR_PATTERNS.items()},
        **{
            name: sum(profile_of(s) == style for s in sizes) > 1
            for name, style in PROFILE_PATTERNS.items()
        },
        "Simple Rainbow": has_colour_run(4),
        "Rainbow Flag": height == 6 and has_colour_run(6),
        "Royal Rainbow": height >= 5 and has_colour_run(8),
        **dict.fromkeys(("Brilliant Color", "Pure Form"), bool(sizes)),
        "Simple Taper": height >= 5 and len(sizes) >= 4,
        **dict.fromkeys(("Corinthian", "Egyptian"), 4 <= height <= len(sizes)),
        **dict.fromkeys(("Simple Hourglass", "Simple Billow"), curved),
        **dict.fromkeys(("Gibsonesque", "Rubenesque"), height == 6 and len(sizes) >= 3),
        "DaDa": min(len(sizes), len(colours)) >= max(4, height),
        "Surreal": FISH in mix,
    }
    return [name for name in PATTERN_MARKS if is_possible[name]]
