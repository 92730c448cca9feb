"""What is wrong with a park."""

from collections.abc import Iterator

from model.figures import Spot
from model.game import Analysis, Progress
from model.level import Problem
from model.park.estimate import Estimate, estimate
from model.park.ground import area_at, main_piece, pieces_of
from model.park.level import GROUND, ROLES, Park
from model.park.ways import Ways

_MOST_LISTED = 6
_NOUNS = {"free": "A free node", "entrance": "An entrance", "exit": "An exit"}
_IN = {
    "pond": "in a pond",
    "building": "in a building",
    "flowers": "in a flower bed",
    "trees": "among the trees",
}


def analyse(level: Park, progress: Progress) -> Analysis:
    if (piece := main_piece(level)) is None:
        return Analysis((Problem("error", "no-ground", "There is no lawn or paving to walk on."),))
    ways = pieces_of(level.areas)[piece]
    found = estimate(level, ways, progress)
    problems = [*_missing(level, ways), *_astray(level, ways)]
    if level.mode == "growing" and not found.holds:
        problems.append(Problem("error", "no-room", "At this spacing there is no room for a node."))
    if all(each.severity != "error" for each in problems):
        problems += _goal(level, found) if level.goal else _overload(level, found)
    return Analysis(tuple(problems), findings=found)


def _missing(level: Park, ways: Ways) -> Iterator[Problem]:
    lacking = {role for role in ROLES if not ways.holds(level.spots(role)).any()}
    for role in ("entrance", "exit", "target"):
        if role in lacking:
            why = "can be reached" if level.spots(role) else "has been placed"
            yield Problem("error", f"no-{role}", f"No {role} {why}.")
    if "free" in lacking and level.mode == "free" and not (level.goal and level.budget):
        message = "This mode admits one visitor for each free node, and none can be reached."
        yield Problem("error", "no-free-node", message)


def _astray(level: Park, ways: Ways) -> Iterator[Problem]:
    lost = [
        (_NOUNS.get(role) or f"“{level.targets[number].name}”", spots[number])
        for role in ROLES
        for spots in [level.spots(role)]
        for number, held in enumerate(ways.holds(spots).tolist())
        if not held
    ]
    for number, (noun, spot) in enumerate(lost[:_MOST_LISTED], 1):
        code, why = _why(level, spot)
        more = len(lost) - number if number == _MOST_LISTED else 0
        also = f" {more:,} more nodes are out of use." if more else ""
        yield Problem("warning", code, f"{noun} {why}, so it is not used.{also}", spot)


def _why(level: Park, spot: Spot) -> tuple[str, str]:
    if (number := area_at(level, spot)) is None:
        return "off-ground", "is outside the park"
    if (surface := level.areas[number].surface) in GROUND:
        return "unreachable", "cannot be reached"
    return "in-obstacle", f"is {_IN[surface]}"


def _overload(level: Park, found: Estimate) -> Iterator[Problem]:
    """A short rush is no fault if there is room inside to take it up."""
    spare = found.holds - found.flow * found.stay
    if (level.arrivals - found.flow) * level.closing <= max(spare, 0):
        return
    assert found.bottleneck is not None
    target, by_room = level.targets[found.bottleneck], found.flow == found.room_flow
    cause = f"it holds only {found.holds:,}" if by_room else f"“{target.name}” takes no more"
    message = (
        f"{level.arrivals:g} arrive a minute, but the park serves about {found.flow:.1f}: {cause}. "
        "The queue will grow."
    )
    yield Problem("warning", "overloaded", message, None if by_room else target.at)


def _goal(level: Park, found: Estimate) -> Iterator[Problem]:
    if level.mode != "free" or not level.budget:
        message = "The player can do little: a goal needs the free mode, and a budget."
        yield Problem("warning", "idle-goal", message)
    longest = max((level.targets[n].shortest + level.targets[n].longest) / 2 for n in found.flows)
    coming = level.arrivals * min(level.closing, level.goal_minutes) + 1
    most = int(min(coming, 60 * level.goal_minutes / longest))
    if level.goal > most:
        why = "arrive" if most == int(coming) else "can look at the slowest target"
        message = f"The goal is {level.goal:,}, but only about {most:,} {why} in the time."
        yield Problem("warning", "hopeless-goal", message)
