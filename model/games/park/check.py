"""Finding the problems of a park's level."""

from collections.abc import Iterator
from dataclasses import dataclass

from model.core.analysis import Analysis
from model.core.level import Problem
from model.core.progress import Progress
from model.games.park.estimate import CapacityEstimate, estimate_capacity
from model.games.park.ground import area_index_at, ground_pieces, main_piece_index
from model.games.park.level import ROLES, WALKABLE_SURFACES, ParkLevel
from model.games.park.pathfinding import Pathfinder
from model.geometry.polygons import Position

_MAX_UNUSED_NODES_LISTED = 6
_ROLE_NOUNS = {"free": "A free node", "entrance": "An entrance", "exit": "An exit"}
_OBSTACLE_PHRASES = {
    "pond": "in a pond",
    "building": "in a building",
    "flowers": "in a flower bed",
    "trees": "among the trees",
}


@dataclass(frozen=True)
class ParkAnalysis(Analysis):
    """A park's problems, with its capacity if that can be estimated."""

    estimate: CapacityEstimate | None = None


def analyse(level: ParkLevel, progress: Progress) -> ParkAnalysis:
    """Return the level's problems, with a `CapacityEstimate` as the findings."""
    if (piece := main_piece_index(level)) is None:
        return ParkAnalysis(
            (Problem("error", "no-ground", "There is no lawn or paving to walk on."),)
        )
    pathfinder = ground_pieces(level.areas)[piece]
    findings = estimate_capacity(level, pathfinder, progress)
    problems = [
        *_missing_role_problems(level, pathfinder),
        *_unused_node_problems(level, pathfinder),
    ]
    if level.mode == "growing" and not findings.capacity:
        problems.append(Problem("error", "no-room", "At this spacing there is no room for a node."))
    if all(each.severity != "error" for each in problems):
        problems += (
            _goal_problems(level, findings) if level.goal else _overload_problems(level, findings)
        )
    return ParkAnalysis(tuple(problems), estimate=findings)


def _missing_role_problems(level: ParkLevel, pathfinder: Pathfinder) -> Iterator[Problem]:
    lacking = {role for role in ROLES if not pathfinder.contains(level.positions(role)).any()}
    for role in ("entrance", "exit", "target"):
        if role in lacking:
            why = "can be reached" if level.positions(role) else "has been placed"
            yield Problem("error", f"no-{role}", f"No {role} {why}.")
    if "free" in lacking and level.mode == "free" and not (level.goal and level.budget):
        message = "This mode admits one visitor for each free node, and none can be reached."
        yield Problem("error", "no-free-node", message)


def _unused_node_problems(level: ParkLevel, pathfinder: Pathfinder) -> Iterator[Problem]:
    unused = [
        (_ROLE_NOUNS.get(role) or f"“{level.targets[number].name}”", positions[number])
        for role in ROLES
        for positions in [level.positions(role)]
        for number, reachable in enumerate(pathfinder.contains(positions).tolist())
        if not reachable
    ]
    for number, (noun, position) in enumerate(unused[:_MAX_UNUSED_NODES_LISTED], 1):
        code, why = _why_unused(level, position)
        more = len(unused) - number if number == _MAX_UNUSED_NODES_LISTED else 0
        also = f" {more:,} more nodes are out of use." if more else ""
        yield Problem("warning", code, f"{noun} {why}, so it is not used.{also}", position)


def _why_unused(level: ParkLevel, position: Position) -> tuple[str, str]:
    """Return the problem's code and a phrase for why a node at this position is not used."""
    if (number := area_index_at(level, position)) is None:
        return "off-ground", "is outside the park"
    if (surface := level.areas[number].surface) in WALKABLE_SURFACES:
        return "unreachable", "cannot be reached"
    return "in-obstacle", f"is {_OBSTACLE_PHRASES[surface]}"


def _overload_problems(level: ParkLevel, estimate: CapacityEstimate) -> Iterator[Problem]:
    """Warn of more arrivals than are served, unless the room inside can take up the excess."""
    spare = estimate.capacity - estimate.flow * estimate.visit_minutes
    if (level.arrivals - estimate.flow) * level.closing <= max(spare, 0):
        return
    assert estimate.bottleneck is not None
    target, is_full = (
        level.targets[estimate.bottleneck],
        estimate.flow == estimate.capacity_flow,
    )
    cause = f"it holds only {estimate.capacity:,}" if is_full else f"“{target.name}” takes no more"
    serves = estimate.flow
    message = (
        f"{level.arrivals:g} arrive a minute, but the park serves about {serves:.1f}: {cause}. "
        "The queue will grow."
    )
    yield Problem("warning", "overloaded", message, None if is_full else target.at)


def _goal_problems(level: ParkLevel, estimate: CapacityEstimate) -> Iterator[Problem]:
    if level.mode != "free" or not level.budget:
        message = "The player can do little: a goal needs the free mode, and a budget."
        yield Problem("warning", "idle-goal", message)
    longest = max(
        (level.targets[n].shortest + level.targets[n].longest) / 2 for n in estimate.target_flows
    )
    arrivals = level.arrivals * min(level.closing, level.goal_minutes) + 1
    most = int(min(arrivals, 60 * level.goal_minutes / longest))
    if level.goal > most:
        why = "arrive" if most == int(arrivals) else "can look at the slowest target"
        message = f"The goal is {level.goal:,}, but only about {most:,} {why} in the time."
        yield Problem("warning", "hopeless-goal", message)
