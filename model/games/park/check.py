"""Finding the problems of a park's level."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely
from msgspec.structs import replace

from model.core.analysis import Analysis
from model.core.level import Problem
from model.core.progress import Progress
from model.games.park.advice import Advice, advise
from model.games.park.estimate import CapacityEstimate, estimate_capacity
from model.games.park.goals import best_satisfaction
from model.games.park.ground import area_index_at, main_router
from model.games.park.level import MAX_SPOTS, ROLES, WALKABLE_SURFACES, ParkLevel, Target
from model.games.park.medals import designed_times
from model.games.park.outlines import footprint_shape, scenery_shape
from model.games.park.routing import Router
from model.geometry.polygons import Position

_MAX_LAWN_TO_SPOT = 3.0  # metres from the paving, for a spot that a path reaches
_MIN_OVERLAP = 0.05  # square metres
_MAX_LISTED = 6  # of one kind of problem
_ROLE_NOUNS = {"free": "A free node", "entrance": "An entrance", "exit": "An exit"}
_OBSTACLE_PHRASES = {
    "pond": "in a pond",
    "building": "in a building",
    "flowers": "in a flower bed",
    "trees": "among the trees",
    "fence": "on a fence",
}


@dataclass(frozen=True)
class ParkAnalysis(Analysis):
    """A park's problems, with its capacity if that can be estimated."""

    estimate: CapacityEstimate | None = None
    advice: Advice | None = None


def analyse(level: ParkLevel, progress: Progress) -> ParkAnalysis:
    """Return the level's problems, with a `CapacityEstimate` as the findings."""
    if (router := main_router(level)) is None:
        return ParkAnalysis(
            (Problem("error", "no-ground", "There is no lawn or paving to walk on."),)
        )
    estimate = estimate_capacity(level, router, progress)
    problems = [
        *_missing_role_problems(level, router),
        *_first_few(_unused_node_problems(level, router), "nodes are out of use"),
        *_first_few(_attraction_problems(level), "targets have such faults"),
        *_first_few(_overlap_problems(level), "pairs overlap"),
        *_first_few(_path_problems(level, router), "spots have no path"),
    ]
    if level.mode == "growing" and not estimate.capacity:
        problems.append(Problem("error", "no-room", "At this spacing there is no room for a node."))
    errors = {each.code for each in problems if each.severity == "error"}
    if not errors:
        problems += (_goal_problems if level.goal else _overload_problems)(level, estimate)
    # In a goal, mending the bottleneck is left to the player.
    can_advise = errors <= {"no-free-node"} and not level.goal
    advice = advise(level, router, estimate, progress) if can_advise else None
    return ParkAnalysis(tuple(problems), estimate=estimate, advice=advice)


def _first_few(found: Sequence[Callable[[], Problem]], more: str) -> Iterator[Problem]:
    """Make the first few problems of a kind. The last says how many more there are."""
    for number, make in enumerate(found[:_MAX_LISTED], 1):
        problem, rest = make(), len(found) - number if number == _MAX_LISTED else 0
        yield (
            replace(problem, message=f"{problem.message} {rest:,} more {more}.")
            if rest
            else problem
        )


def _missing_role_problems(level: ParkLevel, router: Router) -> Iterator[Problem]:
    positions = {role: level.positions(role) for role in ROLES}
    positions["target"] = tuple(spot for target in level.targets for spot in target.spots)
    lacking = {role for role in ROLES if not router.contains(positions[role]).any()}
    for role in ("entrance", "exit", "target"):
        if role in lacking:
            why = "can be reached" if level.positions(role) else "has been placed"
            yield Problem("error", f"no-{role}", f"No {role} {why}.")
    if "free" in lacking and level.mode == "free" and not (level.goal and level.budget):
        message = "This mode admits one visitor for each free node, and none can be reached."
        yield Problem("error", "no-free-node", message)


def _named_spots(level: ParkLevel) -> list[tuple[str, Position]]:
    return [
        (f"A spot of “{target.name}”" if target.more_spots else f"“{target.name}”", spot)
        for target in level.targets
        for spot in target.spots
    ]


def _unused_node_problems(level: ParkLevel, router: Router) -> list[Callable[[], Problem]]:
    def problem(noun: str, position: Position) -> Problem:
        code, why = _why_unused(level, position)
        return Problem("warning", code, f"{noun} {why}, so it is not used.", position)

    nodes = _named_spots(level)
    nodes += [(_ROLE_NOUNS[role], at) for role in ROLES[1:] for at in level.positions(role)]
    reachable = router.contains([at for _, at in nodes]).tolist()
    return [
        partial(problem, *node) for node, is_on in zip(nodes, reachable, strict=True) if not is_on
    ]


def _attraction_problems(level: ParkLevel) -> list[Callable[[], Problem]]:
    faults = [
        (code, f"“{target.name}” {fault}.", target.attraction_centre)
        for target in level.targets
        for code, fault, applies in (
            ("empty-footprint", "has a footprint with no area", footprint_shape(target).is_empty),
            (
                "damaged-picture",
                "has a damaged picture",
                target.picture[-8:-4] not in (b"", b"IEND"),
            ),
        )
        if applies
    ]
    return [partial(Problem, "warning", *each) for each in faults]


def _overlap_problems(level: ParkLevel) -> list[Callable[[], Problem]]:
    def problem(one: Target, other: Target) -> Problem:
        place = (footprint_shape(one) & footprint_shape(other)).point_on_surface()
        message = f"“{one.name}” and “{other.name}” overlap."
        return Problem("warning", "overlapping-footprints", message, (place.x, place.y))

    # A picture that is only drawn beside its spot may overlap another, as it always could.
    targets = [target for target in level.targets if level.solid or target.footprint]
    shapes = np.array(list(map(footprint_shape, targets)), object)
    pairs = shapely.STRtree(shapes).query(shapes, "intersects").T
    pairs = pairs[pairs[:, 0] < pairs[:, 1]]
    pairs = pairs[shapely.area(shapely.intersection(*shapes[pairs.T])) > _MIN_OVERLAP]
    return [partial(problem, targets[a], targets[b]) for a, b in sorted(pairs.tolist())]


def _path_problems(level: ParkLevel, router: Router) -> list[Callable[[], Problem]]:
    """Warn of each spot that is far from all paving that leads to an entrance."""
    if level.walking != "paths" or not level.targets:
        return []
    if router.paving.is_empty:
        message = "Visitors are to keep to paths, but there is no paving."
        return [partial(Problem, "warning", "no-paving", message)]
    pieces = shapely.get_parts(router.paving)
    joined = pieces[shapely.dwithin(pieces, shapely.MultiPoint(level.entrances), _MAX_LAWN_TO_SPOT)]
    paths = shapely.MultiPolygon(list(joined if len(joined) else pieces))
    shapely.prepare(paths)
    names, spots = zip(*_named_spots(level), strict=True)
    is_far = router.contains(spots) & ~shapely.dwithin(
        paths, shapely.points(spots), _MAX_LAWN_TO_SPOT
    )
    text = "{} has no path from the entrance, so visitors cross the lawn to it."
    return [
        partial(Problem, "warning", "spot-off-path", text.format(names[n]), spots[n])
        for n in np.flatnonzero(is_far)
    ]


def _why_unused(level: ParkLevel, position: Position) -> tuple[str, str]:
    """Return the problem's code and a phrase for why a node at this position is not used."""
    if (number := area_index_at(level, position)) is None:
        return "off-ground", "is outside the park"
    if (surface := level.areas[number].surface) not in WALKABLE_SURFACES:
        return "in-obstacle", f"is {_OBSTACLE_PHRASES[surface]}"
    here = shapely.Point(position)
    for target in level.targets if level.solid else ():
        if footprint_shape(target).intersects(here):
            return "in-footprint", f"is inside “{target.name}”"
    for scenery in level.scenery if level.solid else ():
        if scenery_shape(scenery).intersects(here):
            return "in-obstacle", f"is under a {scenery.kind}"
    return "unreachable", "cannot be reached"


def _overload_problems(level: ParkLevel, estimate: CapacityEstimate) -> Iterator[Problem]:
    """Warn of more arrivals than are served, unless the room inside can take up the excess."""
    spare = estimate.capacity - estimate.flow * estimate.visit_minutes
    if (level.arrivals - round(estimate.flow, 1)) * level.closing <= max(spare, 0):
        return
    assert estimate.bottleneck is not None
    target, is_full = (
        level.targets[estimate.bottleneck],
        estimate.flow > estimate.full_flow or estimate.full_flow == estimate.capacity_flow,
    )
    cause = f"it holds only {estimate.capacity:,}" if is_full else f"“{target.name}” takes no more"
    serves = estimate.flow
    message = (
        f"{level.arrivals:g} arrive a minute, but the park serves about {serves:.1f}: {cause}. "
        "The queue will grow."
    )
    yield Problem("warning", "overloaded", message, None if is_full else target.at)


def _goal_problems(level: ParkLevel, estimate: CapacityEstimate) -> Iterator[Problem]:
    sells_more = level.spot_price or any(map(level.is_on_offer, level.targets))
    if not level.budget or (level.mode != "free" and not sells_more):
        message = (
            "The player can do little: a goal needs a budget, and the free mode or else "
            "spots or targets for sale."
        )
        yield Problem("warning", "idle-goal", message)
    times = list(designed_times(level).values())
    if (with_bronze := [*times, 60 * level.goal_minutes]) != sorted(with_bronze):
        message = "Gold must be quicker than silver, and silver than the goal's time."
        yield Problem("warning", "medal-order", message)
    if times and min(times) < (least := 60 * (level.goal - 1) / level.arrivals) / 2:
        message = (
            f"A medal needs {min(times)} seconds, but its visitors take {least:.0f} to arrive."
        )
        yield Problem("warning", "hopeless-medal", message)
    if all(map(level.is_on_offer, level.targets)) and not level.goal_satisfaction:
        message = "Every target is on offer, so the quickest win is to build nothing."
        yield Problem("warning", "idle-goal", message)
    if 100 * (best := best_satisfaction(level, level.budget)) < level.goal_satisfaction - 3:
        message = f"The goal asks for {level.goal_satisfaction}% satisfaction, but the plots that "
        yield Problem(
            "warning", "hopeless-goal", f"{message}the budget buys give about {best:.0%}."
        )
    # With a patience, those who give everything up are through sooner than a whole visit takes.
    in_time = level.goal_minutes - (0 if level.patience else estimate.visit_minutes)
    most = arrivals = int(level.arrivals * max(0, min(level.closing, in_time)) + 1)
    bought = level.budget // level.spot_price if level.spot_price else 0
    for index, appeal in () if level.patience else estimate.appeals.items():
        target = level.targets[index]
        spots = min(len(target.spots) + bought, MAX_SPOTS)
        most = min(most, int(60 * level.goal_minutes * spots / target.mean_look / appeal))
    if level.goal > most:
        why = "can arrive and walk round" if most == arrivals else "can look at the slowest target"
        message = f"The goal is {level.goal:,}, but only about {most:,} {why} in the time."
        yield Problem("warning", "hopeless-goal", message)
