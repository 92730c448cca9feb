"""Estimating how many visitors a layout can hold and serve, without running it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from model.core.progress import Progress, no_progress
from model.games.park.level import MAX_NODES, ROLES, ParkLevel
from model.games.park.pathfinding import Pathfinder
from model.games.park.placement_grid import placement_grid_for
from model.geometry.polygons import Position

_MAX_SAMPLED_ORIGINS = (
    16  # positions to measure walks from; if there are more, a sample stands for them
)


@dataclass(frozen=True)
class CapacityEstimate:
    """What a park can hold and serve. Flows are in visitors a minute."""

    capacity: int  # visitors inside at once
    target_flows: dict[int, float]  # by tour index: the flow that each reachable target can take
    visit_minutes: float  # the minutes of a visit with no waiting

    @property
    def bottleneck(self) -> int | None:
        """The tour index of the target with the lowest flow, or None if none is reachable."""
        return min(self.target_flows, key=self.target_flows.__getitem__, default=None)

    @property
    def capacity_flow(self) -> float:
        """The flow that the capacity allows, since each visitor takes a place for a whole visit."""
        return self.capacity / self.visit_minutes

    @property
    def flow(self) -> float:
        """The flow of the whole park: the lowest of all its limits."""
        return min([self.capacity_flow, *self.target_flows.values()])


def estimate_capacity(
    level: ParkLevel, pathfinder: Pathfinder, progress: Progress = no_progress
) -> CapacityEstimate:
    """Estimate the level's capacity and flows.

    A target is taken from when someone sets out for it, so the walk there counts as its time.
    """
    reachable = {role: pathfinder.contains(level.positions(role)).tolist() for role in ROLES}
    targets, free, entrances, exits = (
        [
            position
            for position, is_reachable in zip(level.positions(role), reachable[role], strict=True)
            if is_reachable
        ]
        for role in ROLES
    )
    # Seconds a metre, averaged over nine speeds from the slowest to the fastest.
    pace = fmean(1 / (level.slowest + (level.fastest - level.slowest) * n / 8) for n in range(9))

    def seconds(hubs: Sequence[Position], to: Position) -> float:
        sample = hubs[:: -(-len(hubs) // _MAX_SAMPLED_ORIGINS) or 1]
        return pace * fmean([pathfinder.shortest_route(hub, to)[0] for hub in sample] or [0])

    capacity = len(targets) if level.mode == "tour" else len(free)
    if level.mode == "growing":
        grid, positions = (
            placement_grid_for(pathfinder, level.spacing),
            [s for r in ROLES for s in level.positions(r)],
        )
        capacity += min(
            len(grid.open_positions(grid.crowding_for(positions))), MAX_NODES - len(positions)
        )

    flows, stay, previous = {}, 0.1, entrances
    for index, target in enumerate(level.targets):
        progress(index)
        if reachable["target"][index]:
            look = (target.shortest + target.longest) / 2
            # In a quiet park a visitor comes from another target; in a crowd, from a free node.
            direct = seconds(previous if level.mode == "tour" else targets, target.at)
            crowded = seconds(free, target.at) if level.mode == "free" and free else direct
            flows[index], previous = 60 / (look + crowded), [target.at]
            stay += look + direct
    ends = targets[-1:] if level.mode == "tour" else targets[:_MAX_SAMPLED_ORIGINS]
    if ends and exits:
        stay += fmean(
            min(seconds([gate], end) for gate in exits[:_MAX_SAMPLED_ORIGINS]) for end in ends
        )
    if level.mode != "tour" and targets:
        stay += fmean(seconds(entrances, target) for target in ends)
    return CapacityEstimate(capacity, flows, stay / 60)
