"""Making a drawn park ready for its crowd: the tour, the spots, the free nodes and the arrivals."""

import math
from collections.abc import Sequence
from itertools import takewhile

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from model.core.progress import Progress
from model.design.generator import LevelOrder
from model.games.park.estimate import CapacityEstimate, estimate_capacity
from model.games.park.generator.site import Site
from model.games.park.generator.sketching import snapped, stations
from model.games.park.generator.themes import Attraction
from model.games.park.generator.wishes import ParkWishes
from model.games.park.ground import main_router, resolve_areas, solid_shapes, without
from model.games.park.level import ParkLevel, Target
from model.games.park.outlines import area_line, footprint_shape
from model.games.park.spots import SpotFinder
from model.games.park.targets import with_spots, with_target
from model.geometry.polygons import Position

_LOAD = 0.8  # the share of the estimated flow that arrives, which keeps the waits short
_SIGHTS_OF_A_VISIT = 9  # in a larger park, each visitor wants only about so many
_SIDE_APPEAL = 0.6  # of a stall or a cafe, beside that of a main attraction
_SPOT_REACH = 2.5  # metres from the paving
# Ordered arrivals may need more spots at each target, and then visitors who want to see less.
_EFFORTS = ((0, 1.0), (2, 1.0), (3, 0.6), (3, 0.3))
_GOAL_SLACK = 1.25  # the time for a goal, over the estimate


def in_tour_order(site: Site) -> list[Target]:
    """Return the targets as someone meets them who keeps to one side of the paths."""
    if site.plan.is_one_way:
        way: shapely.LineString = shapely.LineString(area_line(site.plan.walks[0]))
    else:
        way = max(shapely.get_parts(site.paving), key=lambda part: part.area).exterior
    start = 0 if site.plan.is_one_way else way.project(shapely.Point(site.drives[0].corners[0]))
    return sorted(
        site.targets,
        key=lambda each: (way.project(footprint_shape(each).centroid) - start) % (way.length + 1),
    )


def opened(
    level: ParkLevel,
    attractions: Sequence[Attraction],
    order: LevelOrder[ParkWishes],
    progress: Progress,
) -> ParkLevel | None:
    """Return the park with its nodes and a crowd to suit them, or None if a spot has no room."""
    by_name = {each.name: each for each in attractions}
    toured = [by_name[each.name] for each in level.targets]
    level = order.with_options(level)
    for more_spots, appeal in _EFFORTS:
        if not (park := _with_nodes(level, toured, more_spots, appeal)):
            return None
        router = main_router(park)
        assert router
        estimate = estimate_capacity(park, router, progress)
        if "arrivals" not in order.options or park.goal or park.arrivals <= estimate.flow:
            break
    assert park
    # With so few targets, a visitor has no other to go to while one is busy.
    load = _LOAD * (0.75 if len(toured) < 3 else 1)
    arrivals = max(0.1, round(load * estimate.full_flow, 1))
    park = order.with_options(replace(park, arrivals=arrivals))
    return order.with_options(_as_puzzle(park, estimate)) if park.goal else park


def _with_nodes(
    level: ParkLevel, toured: Sequence[Attraction], more_spots: int, appeal: float
) -> ParkLevel | None:
    """Return the park with its spots, appeals and free nodes, or None if a target gets no spot."""
    count = len(toured)
    paving = without(resolve_areas(level.areas, ("paving",)), solid_shapes(level))
    appeal *= min(1, _SIGHTS_OF_A_VISIT / count)
    for number, attraction in enumerate(toured):
        wanted = more_spots + (3 if attraction.is_main and attraction.width > 5 else 2)
        places = SpotFinder(level).places(number, wanted)
        places = list(takewhile(lambda at: paving.dwithin(shapely.Point(at), _SPOT_REACH), places))
        if not places:
            return None
        percent = 5 * max(1, round(20 * appeal * (1 if attraction.is_main else _SIDE_APPEAL)))
        target = replace(with_spots(level.targets[number], places), appeal=percent)
        level = with_target(level, number, target)
    if level.mode != "free":
        return level
    wanted = round((6 + 2.5 * min(count, 12) + count / 2) * (1 + more_spots / 2))
    return replace(level, free_nodes=_free_nodes(level, paving, wanted))


def _free_nodes(level: ParkLevel, paving: BaseGeometry, count: int) -> tuple[Position, ...]:
    """Return up to `count` places that are spread over the paving, each clear of other nodes."""
    lanes = shapely.get_rings(shapely.get_parts(paving.buffer(-1.2)))
    points = np.concatenate([stations(lane, 1)[0] for lane in lanes])
    points = np.round(2 * points) / 2
    gates = np.array([complex(*each) for each in (*level.entrances, *level.exits)])
    points = points[abs(points[:, None] - gates).min(axis=1) > 5]
    spots = np.array([complex(*spot) for each in level.targets for spot in each.spots])
    gaps = abs(points[:, None] - spots).min(axis=1)
    # A wait near the attractions makes for a short walk when one comes free.
    remoteness = 0.12 * gaps
    found: list[Position] = []
    while len(found) < count and gaps.max() >= 2:
        best = points[np.where(gaps >= 2, gaps - remoteness, -np.inf).argmax()]
        found.append(snapped(complex(best)))
        gaps = np.minimum(gaps, abs(points - best))
    return tuple(sorted(found))


def _as_puzzle(level: ParkLevel, estimate: CapacityEstimate) -> ParkLevel:
    """Return a park whose goal needs the budget: the player buys its free nodes, or more spots."""
    flow = min(level.arrivals, _LOAD * estimate.full_flow)
    minutes = math.ceil(_GOAL_SLACK * (level.goal / flow + estimate.visit_minutes))
    minutes = min(minutes, 1440)
    level = replace(level, goal_minutes=minutes, closing=max(level.closing, minutes))
    if level.mode == "free":
        return replace(level, free_nodes=(), budget=math.ceil(flow * estimate.visit_minutes) + 2)
    return replace(level, spot_price=1)
