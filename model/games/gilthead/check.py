"""Finds a Gilthead level's problems, and what its river makes possible for each blueprint.

A problem's `place` is (blueprint, 0), with blueprints counted from 0.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from model.core.analysis import Analysis
from model.core.level import Problem
from model.games.gilthead.blocks import shape_name
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.odds import (
    available_sizes,
    chance_to_stand,
    possible_patterns,
    strength_shares,
)

_MIN_CHANCE_TO_STAND = 0.05


@dataclass(frozen=True)
class BlueprintOdds:
    """A blueprint's chance to reach its pass strength, and the patterns that the river allows."""

    chance_to_stand: float
    patterns: list[str]


@dataclass(frozen=True)
class GiltheadAnalysis(Analysis):
    """A game's problems, with what the river makes likely."""

    odds: Sequence[BlueprintOdds] = ()  # by blueprint


def analyse(level: GiltheadLevel) -> GiltheadAnalysis:
    """Return the level's problems and, if its river flows, a `BlueprintOdds` for each blueprint."""
    if level.ordinary_percent and not (any(level.shapes) and any(level.colours)):
        return GiltheadAnalysis(
            (Problem("error", "dry-river", "The river needs a shape and a colour."),)
        )
    problems, strongest = [], max(strength_shares(level))
    odds = {
        each: BlueprintOdds(chance_to_stand(level, each), possible_patterns(level, each))
        for each in set(level.blueprints)
    }
    for number, blueprint in enumerate(level.blueprints):
        name, place = f"Table {number + 1}", (number, 0)
        if (most := strongest * blueprint.block_count) < blueprint.pass_strength:
            needed = blueprint.pass_strength
            message = f"{name} cannot pass: it needs {needed}, and can get {most} at most."
            problems.append(Problem("error", "cannot-pass", message, place))
        elif odds[blueprint].chance_to_stand < _MIN_CHANCE_TO_STAND:
            message = f"{name} will nearly always collapse, unless the player is very choosy."
            problems.append(Problem("warning", "rarely-stands", message, place))
        for size in sorted({size for _, _, size in blueprint.targets} - available_sizes(level)):
            message = f"{name} has a target for {shape_name(size)}, a shape that never comes."
            problems.append(Problem("warning", "target-never-comes", message, place))
    if level.cedar + level.fish > 100:
        message = "Cedar and fish are over 100% together, so nothing else comes."
        problems.append(Problem("warning", "only-wild", message))
    return GiltheadAnalysis(tuple(problems), odds=[odds[each] for each in level.blueprints])
