"""Finished tables that a level could give: for its picture, and for a river that meets its goal."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.rng import Rng
from model.core.text import list_in_words
from model.games.gilthead.blocks import (
    COLOURS,
    FISH,
    SIZES,
    Block,
    has_knothole,
    is_ordinary,
)
from model.games.gilthead.level import MAX_RIVER_LIST, Blueprint, GiltheadLevel
from model.games.gilthead.odds import knotted_shares
from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.patterns import (
    Legs,
    Rows,
    find_patterns,
    leg_match,
    row_match,
    row_of,
    rows_of,
    with_block,
)
from model.games.gilthead.planning import Project, Shares, project_for_goal
from model.games.gilthead.plans import Plan, free_places, plans_for

_ORDINARY_BLOCKS = [f"{size}{colour}" for size in SIZES for colour in COLOURS]
_SHUFFLE_REACH = 6  # places by which a block may come too early or too late


@lru_cache(maxsize=32)
def sample_tables(level: GiltheadLevel, seed: int = 0) -> list[Legs]:
    """Return a well matched table of the river's blocks for each blueprint, if the river flows."""
    return [] if level.is_dry else _tables(level, knotted_shares(level), Rng(seed))


def pattern_example(name: str, legs: Legs, height: int, shares: Shares) -> Rows:
    """Return the legs finished to an open pattern, in the way that the river favours.

    The added blocks show only what the pattern is about: their colours, or else their shapes.
    """
    by_colour = [sum(n for b, n in shares.items() if b[1:2] == colour) for colour in COLOURS]
    by_size = {size: sum(n for b, n in shares.items() if b[0] == str(size)) for size in SIZES}
    free = free_places(legs, height)

    def wait(plan: Plan) -> float:
        rule, supply = (plan.colours, by_colour) if plan.colours else (plan.sizes, by_size)
        return sum(1 / (sum(supply[n] for n in rule(*at)) + 1e-3) for at in free) if rule else 0

    sizes = [size for size in SIZES if by_size[size]]
    plan = min(islice(plans_for(name, legs, height, sizes), 60), key=wait, default=Plan())
    for leg, up in free:
        if plan.colours:
            allowed = sorted(plan.colours(leg, up))
            legs = with_block(legs, leg, f"8{COLOURS[allowed[leg % len(allowed)]]}")
        elif plan.sizes:
            allowed = sorted(plan.sizes(leg, up))
            legs = with_block(legs, leg, f"{allowed[up % len(allowed)]}o")
    return PATTERN_BOOK[name][1] if free_places(legs, height) else rows_of(legs)


def with_river_for_goal(level: GiltheadLevel, seed: int) -> GiltheadLevel:
    """Return the level with a listed river that has its goal's blocks, and a third of others.

    The blocks come roughly in the order in which they are needed.
    """
    rng, blocks = (
        Rng(seed),
        [*_ORDINARY_BLOCKS, *([FISH] if "Surreal" in level.goal_patterns else [])],
    )
    tables = _tables(level, dict.fromkeys(blocks, 1 / len(blocks)), rng)
    made = {name for legs in tables for name in find_patterns(rows_of(legs))}
    if lacking := [name for name in level.goal_patterns if name not in made]:
        raise Refused(
            f"No river was found for {list_in_words(lacking)}. Try taller legs, another "
            "blueprint, or fewer blocks placed beforehand."
        )
    needed = [
        legs[leg][up]
        for legs, blueprint in zip(tables, level.blueprints, strict=True)
        for leg, up in free_places(blueprint.legs, blueprint.height)
    ]
    if len(needed) > MAX_RIVER_LIST:
        needed = list(dict.fromkeys(needed))
    others = min(len(needed) // 2, MAX_RIVER_LIST - len(needed))
    placed = [(n + _SHUFFLE_REACH * rng.fraction(), block) for n, block in enumerate(needed)]
    placed += [
        ((len(needed) + 2) * rng.fraction(), rng.choice(_ORDINARY_BLOCKS)) for _ in range(others)
    ]
    return replace(level, river_list=tuple(block for _, block in sorted(placed)))


def _tables(level: GiltheadLevel, shares: Shares, rng: Rng) -> list[Legs]:
    tables, lacking = [], list(level.goal_patterns)
    for number, blueprint in enumerate(level.blueprints):
        project = project_for_goal(lacking, level.blueprints[number:], shares, rng)
        tables.append(
            _build(project or Project(Plan(), blueprint, shares), blueprint, list(shares), rng)
        )
        lacking = [name for name in lacking if name not in find_patterns(rows_of(tables[-1]))]
    return tables


def _build(project: Project, blueprint: Blueprint, blocks: Sequence[Block], rng: Rng) -> Legs:
    """Fill the blueprint row by row, with the most appealing blocks that the project allows."""
    legs = blueprint.legs
    for leg, _ in free_places(legs, blueprint.height):
        ranked = _ranked(legs, leg, blocks, rng)
        legs = with_block(
            legs, leg, next((b for b in ranked if project.allows(legs, leg, b)), ranked[0])
        )
    return legs


def _ranked(legs: Legs, leg: int, blocks: Sequence[Block], rng: Rng) -> list[Block]:
    """Put sound blocks that match first. A new leg or row should be unlike the others."""
    own, row = legs[leg], row_of(legs, len(legs[leg]))
    colours = set() if own else {each[0][1:2] for each in legs if each}
    sizes = set() if row else {block[0] for block in own[-2:]}
    by_colour = {c: leg_match((*own, f"1{c}")) + (c not in colours) / 4 for c in COLOURS}
    by_size = {s: row_match((*row, f"{s}r")) + (s not in sizes) / 4 for s in map(str, SIZES)}

    def appeal(block: Block) -> float:
        is_sound = is_ordinary(block) and not has_knothole(block)
        return (by_size[block[0]] + by_colour[block[1]] if is_sound else -1) + rng.fraction() / 5

    return sorted(blocks, key=appeal, reverse=True)
