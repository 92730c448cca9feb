"""What a river makes likely, and which patterns it makes possible."""

from collections import Counter
from itertools import product

from model.games.gilthead.blocks import (
    CEDAR,
    COLOURS,
    FISH,
    SIZES,
    Block,
    is_ordinary,
    size_of,
    strength_of,
)
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.patterns import (
    PATTERN_MARKS,
    distinct_values,
)
from model.games.gilthead.plans import plans_within_reach
from model.games.gilthead.river import full_bag


def block_shares(level: GiltheadLevel) -> dict[str, float]:
    """Return each block's share of the river, from 0 to 1, ignoring knotholes."""
    if level.river_list or level.river == "set":
        blocks = [block[:2] for block in level.river_list] or full_bag(level)
        weights: dict[str, float] = dict(Counter(blocks))
    else:
        whole = sum(level.shapes) * sum(level.colours) or 1
        pairs = product(
            zip(SIZES, level.shapes, strict=True), zip(COLOURS, level.colours, strict=True)
        )
        weights = {f"{s}{c}": level.ordinary_percent * a * b / whole for (s, a), (c, b) in pairs}
        weights |= {CEDAR: level.cedar, FISH: level.fish}
    total = sum(weights.values())
    return {block: weight / total for block, weight in weights.items() if weight}


def knotted_shares(level: GiltheadLevel) -> dict[Block, float]:
    """Return each block's share of the river, with one that has a knothole as another block."""
    if listed := level.river_list:
        return {block: count / len(listed) for block, count in Counter(listed).items()}
    shares: dict[Block, float] = {}
    for block, share in block_shares(level).items():
        knotted = level.knots / 100 * is_ordinary(block)
        shares |= {block: share * (1 - knotted), block + "k": share * knotted}
    return {block: share for block, share in shares.items() if share}


def strength_shares(level: GiltheadLevel) -> dict[int, float]:
    """Return the chance that a block from the river has each strength."""
    shares: dict[int, float] = {}
    for block, share in knotted_shares(level).items():
        shares[strength_of(block)] = shares.get(strength_of(block), 0) + share
    return shares


def chance_to_stand(level: GiltheadLevel, blueprint: Blueprint) -> float:
    """Return the chance that a table reaches its pass strength.

    This assumes that blocks are taken just as they come, that each is drawn independently, and that
    the piRat keeps away.
    """
    per_block, totals = strength_shares(level), {blueprint.strength: 1.0}
    for _ in range(blueprint.free_count):
        next_totals: dict[int, float] = {}
        for (total, chance), (strength, share) in product(totals.items(), per_block.items()):
            next_totals[total + strength] = next_totals.get(total + strength, 0) + chance * share
        totals = next_totals
    return sum(chance for total, chance in totals.items() if total >= blueprint.pass_strength)


def available_blocks(level: GiltheadLevel) -> list[Block]:
    """Return each block that the river or the workbench has, ignoring knotholes."""
    blocks = {*block_shares(level), *(block[:2] for block in level.bench)}
    return sorted(blocks)


def available_sizes(level: GiltheadLevel) -> set[int]:
    return distinct_values(available_blocks(level), size_of)


def possible_patterns(level: GiltheadLevel, blueprint: Blueprint) -> list[str]:
    """Return the patterns that the level has the blocks for, without cedar standing in."""
    blocks = [block for block in available_blocks(level) if block != CEDAR]
    legs, height = blueprint.legs, blueprint.height
    return [name for name in PATTERN_MARKS if any(plans_within_reach(name, legs, height, blocks))]
