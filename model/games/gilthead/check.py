"""Finds a Gilthead level's problems, and what its river makes possible for each blueprint.

A problem's `place` is (blueprint, 0), with blueprints counted from 0.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from model.core.analysis import Analysis
from model.core.level import Problem
from model.core.progress import Progress, no_progress
from model.games.gilthead.blocks import shape_name, strength_of
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.odds import (
    available_blocks,
    available_sizes,
    chance_to_stand,
    possible_patterns,
    strength_shares,
)
from model.games.gilthead.plans import is_open, plans_within_reach
from model.games.gilthead.state import ShopState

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
    bots_win: ShopState | None = None  # the end of a game in which the strong bot met the goal


def analyse(level: GiltheadLevel, progress: Progress = no_progress) -> GiltheadAnalysis:
    """Return the level's problems and, if its river flows, a `BlueprintOdds` for each blueprint."""
    if level.is_dry:
        return GiltheadAnalysis(
            (Problem("error", "dry-river", "The river needs a shape and a colour."),)
        )
    problems, strongest, odds = list(_goal_problems(level)), max(strength_shares(level)), {}
    for done, each in enumerate(dict.fromkeys(level.blueprints)):
        progress(done)
        odds[each] = BlueprintOdds(chance_to_stand(level, each), possible_patterns(level, each))
    for number, blueprint in enumerate(level.blueprints):
        name, place = f"Table {number + 1}", (number, 0)
        at_hand = [*map(strength_of, level.bench), *[strongest] * blueprint.free_count]
        most = blueprint.strength + sum(sorted(at_hand)[-blueprint.free_count :])
        if most < blueprint.pass_strength:
            needed = blueprint.pass_strength
            message = f"{name} cannot pass: it needs {needed}, and can get {most} at most."
            problems.append(Problem("error", "cannot-pass", message, place))
        elif odds[blueprint].chance_to_stand < _MIN_CHANCE_TO_STAND and not level.has_goal:
            message = f"{name} will nearly always collapse, unless the player is very choosy."
            problems.append(Problem("warning", "rarely-stands", message, place))
        if 0 < blueprint.par_at < blueprint.pass_strength:
            message = f"{name}'s par is below its pass mark, so {blueprint.pass_strength} is used."
            problems.append(Problem("warning", "par-below-pass", message, place))
        for size in sorted({size for _, _, size in blueprint.targets} - available_sizes(level)):
            message = f"{name} has a target for {shape_name(size)}, a shape that never comes."
            problems.append(Problem("warning", "target-never-comes", message, place))
    if level.cedar + level.fish > 100 and not level.river_list:
        message = "Cedar and fish are over 100% together, so nothing else comes."
        problems.append(Problem("warning", "only-wild", message))
    return GiltheadAnalysis(tuple(problems), odds=[odds[each] for each in level.blueprints])


def _goal_problems(level: GiltheadLevel) -> Iterator[Problem]:
    blocks = available_blocks(level)
    for name in dict.fromkeys(level.goal_patterns):
        open_ones = [each for each in level.blueprints if is_open(name, each.legs, each.height)]
        if not open_ones:
            why = "no blueprint has the right height for it, with blocks that fit it"
        elif not any(any(plans_within_reach(name, b.legs, b.height, blocks)) for b in open_ones):
            why = "the river does not bring the blocks for it"
        else:
            continue
        yield Problem("error", "goal-impossible", f"{name} cannot be made: {why}.")
