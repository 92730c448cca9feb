"""Estimating how many visitors a layout can hold and serve, without running it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from model.core.progress import Progress, no_progress
from model.games.park.coarse_ground import coarse_router
from model.games.park.level import MAX_NODES, ParkLevel, Target
from model.games.park.pathfinding import Floats, lengths
from model.games.park.placement_grid import placement_grid_for
from model.games.park.routing import Router
from model.geometry.polygons import Position

_MAX_SAMPLED_ORIGINS = 16  # if walks can start at more places, a sample stands for them
_MAX_SAMPLED_WALKS = 1200  # with many targets, each gets fewer origins
_LANE_DETOUR = 1.03  # a walker's lane on a path is this much longer than the shortest route
_LOOSE_PACKING = 0.8  # strolling leaves gaps, so the growing mode finds room for fewer


@dataclass(frozen=True)
class CapacityEstimate:
    """What a park can hold and serve. Flows are in visitors a minute."""

    capacity: int  # visitors inside at once
    # By tour index, for each open target: the flow through the park that the target can keep up
    # with. That is more than it serves itself, if only some visitors want to see it.
    target_flows: dict[int, float]
    visit_minutes: float  # the minutes of a visit with no waiting
    patience_minutes: float = 0
    appeals: dict[int, float] = field(default_factory=dict)  # the share who want each target
    look_minutes: dict[int, float] = field(default_factory=dict)  # each with the walk to it

    @property
    def bottleneck(self) -> int | None:
        """The tour index of the target with the lowest flow, or None if none is reachable."""
        return min(self.target_flows, key=self.target_flows.__getitem__, default=None)

    @property
    def capacity_flow(self) -> float:
        """The flow that the capacity allows, since each visitor takes a place for a whole visit."""
        return self.capacity / self.visit_minutes

    @property
    def full_flow(self) -> float:
        """The flow at which everybody sees all that they want: the lowest of all the limits."""
        return min([self.capacity_flow, *self.target_flows.values()])

    @property
    def flow(self) -> float:
        """The flow of the whole park when it is crowded, with those who give targets up."""
        if not (self.patience_minutes and self.target_flows and self.capacity):
            return self.full_flow
        low, high = 0.0, 10 * self.capacity_flow
        for _ in range(40):
            flow = (low + high) / 2
            fits = flow * self._impatient_minutes(flow) < self.capacity
            low, high = (flow, high) if fits else (low, flow)
        return low

    def _impatient_minutes(self, flow: float) -> float:
        """Return the length of a visit at a flow, for visitors whose patience runs out."""
        minutes = self.visit_minutes
        for index, limit in self.target_flows.items():
            served = min(1.0, limit / flow)
            # At a target that cannot keep up, even those who are served have waited for long.
            waited = (1 - served) + _SERVED_WAIT * served * min(1.0, flow / limit) ** 8
            skipped = (1 - served) * self.look_minutes[index]
            minutes += self.appeals[index] * (waited * self.patience_minutes - skipped)
        return minutes


_SERVED_WAIT = 0.5  # as a share of the patience


class _WalkTimer:
    """Measures mean walking times in seconds, from samples of places."""

    def __init__(self, level: ParkLevel, router: Router) -> None:
        self._router = coarse_router(router)
        # Seconds a metre, averaged over nine speeds from the slowest to the fastest.
        speeds = np.linspace(level.slowest, level.fastest, 9)
        self._pace = fmean(1 / speeds) * (_LANE_DETOUR if router.keeps_to_paths else 1)
        self._most = min(
            max(_MAX_SAMPLED_WALKS // (2 * len(level.targets) + 1), 2), _MAX_SAMPLED_ORIGINS
        )

    def sample(self, places: Sequence[Position]) -> Sequence[Position]:
        return places[:: -(-len(places) // self._most) or 1]

    def seconds(self, hubs: Sequence[Position], ends: Sequence[Position]) -> float:
        route = self._router.shortest_route
        walks = [route(hub, end)[0] for hub in self.sample(hubs) for end in ends]
        return self._pace * fmean(walks or [0])


def estimate_capacity(
    level: ParkLevel, router: Router, progress: Progress = no_progress
) -> CapacityEstimate:
    """Estimate the level's capacity and flows.

    A spot is taken from when someone sets out for it, so the walk there counts as its time.
    """

    def reachable(positions: Sequence[Position]) -> list[Position]:
        return [
            at for at, is_on in zip(positions, router.contains(positions), strict=True) if is_on
        ]

    spots = {
        index: found
        for index, target in enumerate(level.targets)
        if not level.is_on_offer(target) and (found := reachable(target.spots))
    }
    free, entrances, exits = map(reachable, (level.free_nodes, level.entrances, level.exits))
    timer, is_tour = _WalkTimer(level, router), level.mode == "tour"
    appeals = dict(zip(spots, _wanted_shares([level.targets[n] for n in spots]), strict=True))
    firsts = [each[0] for each in spots.values()]

    capacity = sum(map(len, spots.values())) if is_tour else len(free)
    if level.mode == "growing":
        room = _room_to_grow(level, router, firsts)
        capacity += min(
            round(len(room) * (_LOOSE_PACKING if level.strolling else 1)),
            MAX_NODES - len(level.node_positions),
        )
        # A crowd of about this size gathers, if the park is overloaded at all.
        crowd = max(math.ceil(level.arrivals * level.closing / 2) - len(free), len(firsts))
        free = [*free, *((x, y) for x, y in room[:crowd].tolist())]

    flows, looks, stay = {}, {}, 0.1
    # In a tour: each place that visitors may have come from, with the share who do.
    previous: list[tuple[float, list[Position]]] = [(1.0, entrances)]
    for index, places in spots.items():
        progress(index)
        ends, appeal = places[:3], appeals[index]
        if is_tour:
            direct = crowded = _weighted_seconds(timer, previous, ends)
            previous = [(share * (1 - appeal), at) for share, at in previous[-5:] if appeal < 1]
            previous.append((appeal, ends))
        else:
            # In a quiet park a visitor comes from another target; in a crowd, from a free node.
            direct = timer.seconds(firsts, ends)
            crowded = timer.seconds(free, ends) if free else direct
        look = level.targets[index].mean_look
        flows[index] = 60 * len(places) / (look + crowded) / appeal
        looks[index] = (look + direct) / 60
        stay += appeal * (look + direct)
    last = firsts[-1:] if is_tour else timer.sample(firsts)
    if last and exits:
        stay += fmean(
            min(timer.seconds([gate], [end]) for gate in timer.sample(exits)) for end in last
        )
    if not is_tour and firsts:
        stay += timer.seconds(entrances, last)
    return CapacityEstimate(capacity, flows, stay / 60, level.patience / 60, appeals, looks)


def _wanted_shares(targets: Sequence[Target]) -> list[float]:
    """Return the share of visitors who want each target. Who would want none takes one (P18)."""
    appeals = [target.appeal / 100 for target in targets]
    wanting_none, total = math.prod(1 - appeal for appeal in appeals), sum(appeals)
    return [appeal + wanting_none * appeal / total for appeal in appeals]


def _weighted_seconds(
    timer: _WalkTimer, origins: Sequence[tuple[float, list[Position]]], ends: Sequence[Position]
) -> float:
    return fmean(
        [timer.seconds(hubs, ends) for _, hubs in origins], [share for share, _ in origins]
    )


def _room_to_grow(level: ParkLevel, router: Router, targets: Sequence[Position]) -> Floats:
    """Return places for about as many nodes as the growing mode can make, the likeliest first."""
    grid = placement_grid_for(router, level.spacing)
    places = grid.open_positions(grid.crowding_for(level.node_positions), second_best=True)
    nearest = np.full(len(places), 1e4)
    for target in targets[:_MAX_SAMPLED_ORIGINS]:
        nearest = np.minimum(nearest, lengths(places - target))
    if router.keeps_to_paths:
        nearest += 1e5 * ~router.on_walkway(places)
    return places[nearest.argsort(kind="stable")]
