"""Finished tables that a level could give: for its picture, and for a river that meets its goal."""

from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from model.core.errors import Refused
from model.core.rng import Rng
from model.core.text import list_in_words
from model.games.gilthead.blocks import COLOURS, FISH, SIZES, Block, is_ordinary, strength_of
from model.games.gilthead.level import MAX_RIVER_LIST, Blueprint, GiltheadLevel
from model.games.gilthead.odds import knotted_shares
from model.games.gilthead.outlook import matches_with
from model.games.gilthead.patterns import Legs, find_patterns, row_of, rows_of, with_block
from model.games.gilthead.planning import Project, Shares, project_for_goal
from model.games.gilthead.plans import Plan, free_places

_ORDINARY_BLOCKS = [f"{size}{colour}" for size in SIZES for colour in COLOURS]
_SHUFFLE_REACH = 6  # places by which a block may come too early or too late


@lru_cache(maxsize=32)
def sample_tables(level: GiltheadLevel, seed: int = 0) -> list[Legs]:
    """Return a well matched table of the river's blocks for each blueprint, if the river flows."""
    return [] if level.is_dry else _tables(level, knotted_shares(level), Rng(seed))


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
    for blueprint in level.blueprints:
        project = project_for_goal(lacking, blueprint, shares, rng)
        tables.append(
            _build(project or Project(Plan(), blueprint, shares), blueprint, list(shares), rng)
        )
        lacking = [name for name in lacking if name not in find_patterns(rows_of(tables[-1]))]
    return tables


def _build(project: Project, blueprint: Blueprint, blocks: Sequence[Block], rng: Rng) -> Legs:
    """Fill the blueprint row by row, with the most appealing blocks that the project allows."""
    legs = blueprint.legs
    for leg, _ in free_places(legs, blueprint.height):
        ranked = sorted(blocks, key=partial(_appeal, legs, leg, rng), reverse=True)
        legs = with_block(
            legs, leg, next((b for b in ranked if project.allows(legs, leg, b)), ranked[0])
        )
    return legs


def _appeal(legs: Legs, leg: int, rng: Rng, block: Block) -> tuple[float, ...]:
    """Prefer sound blocks that match, and begin each leg and row unlike the others."""
    up = len(legs[leg])
    is_new_colour = up > 0 or all(each[0][1:2] != block[1:2] for each in legs if each)
    is_new_size = bool(row_of(legs, up)) or all(b[0] != block[0] for b in legs[leg][-2:])
    matches = sum(after for _, after in matches_with(legs, leg, block))
    is_sound = is_ordinary(block) and strength_of(block) > 0
    return is_sound, matches, is_new_colour + is_new_size, rng.fraction()
