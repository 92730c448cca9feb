"""Finds a Gilthead level's problems, and what its river makes possible for each blueprint.

A problem's `place` is (blueprint, 0), with blueprints counted from 0.
"""

from dataclasses import dataclass

from model.game import Analysis
from model.gilthead.blocks import shape_name
from model.gilthead.level import Workshop
from model.gilthead.odds import allowed_patterns, chance_to_stand, sizes_of, strengths_of
from model.level import Problem

_RISKY = 0.05


@dataclass(frozen=True)
class Prospect:
    """A blueprint's chance to reach its pass strength, and the patterns that the river allows."""

    stands: float
    patterns: list[str]


def analyse(level: Workshop) -> Analysis:
    """Return the level's problems and, if its river flows, a `BlueprintOdds` for each blueprint."""
    if level.ordinary and not (any(level.shapes) and any(level.colours)):
        return Analysis((Problem("error", "dry-river", "The river needs a shape and a colour."),))
    problems, strongest = [], max(strengths_of(level))
    odds = {
        each: Prospect(chance_to_stand(level, each), allowed_patterns(level, each))
        for each in set(level.blueprints)
    }
    for number, blueprint in enumerate(level.blueprints):
        name, place = f"Table {number + 1}", (number, 0)
        if (most := strongest * blueprint.blocks) < blueprint.passing:
            message = (
                f"{name} cannot pass: it needs {blueprint.passing}, and can get {most} at most."
            )
            problems.append(Problem("error", "cannot-pass", message, place))
        elif odds[blueprint].stands < _RISKY:
            message = f"{name} will nearly always collapse, unless the player is very choosy."
            problems.append(Problem("warning", "rarely-stands", message, place))
        for size in sorted({size for _, _, size in blueprint.targets} - sizes_of(level)):
            message = f"{name} has a target for {shape_name(size)}, a shape that never comes."
            problems.append(Problem("warning", "target-never-comes", message, place))
    if level.cedar + level.fish > 100:
        message = "Cedar and fish are over 100% together, so nothing else comes."
        problems.append(Problem("warning", "only-wild", message))
    return Analysis(tuple(problems), findings=[odds[each] for each in level.blueprints])
