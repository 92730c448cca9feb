"""Estimating how many visitors a layout can hold and serve, without running it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from model.figures import Spot
from model.game import Progress, unwatched
from model.park.level import MAX_NODES, ROLES, Park
from model.park.room import room_of
from model.park.ways import Ways

_MOST_TRIED = 16  # positions to measure walks from; if there are more, a sample stands for them


@dataclass(frozen=True)
class Estimate:
    """What a park can hold and serve. Flows are in visitors a minute."""

    holds: int  # visitors inside at once
    flows: dict[int, float]  # by tour index: the flow that each reachable target can take
    stay: float  # the minutes of a visit with no waiting

    @property
    def bottleneck(self) -> int | None:
        """The tour index of the target with the lowest flow, or None if none is reachable."""
        return min(self.flows, key=self.flows.__getitem__, default=None)

    @property
    def room_flow(self) -> float:
        """The flow that the capacity allows, since each visitor takes a place for a whole visit."""
        return self.holds / self.stay

    @property
    def flow(self) -> float:
        """The flow of the whole park: the lowest of all its limits."""
        return min([self.room_flow, *self.flows.values()])


def estimate(level: Park, pathfinder: Ways, progress: Progress = unwatched) -> Estimate:
    """Estimate the level's capacity and flows.

    A target is taken from when someone sets out for it, so the walk there counts as its time.
    """
    reachable = {role: pathfinder.holds(level.spots(role)).tolist() for role in ROLES}
    targets, free, entrances, exits = (
        [
            position
            for position, is_reachable in zip(level.spots(role), reachable[role], strict=True)
            if is_reachable
        ]
        for role in ROLES
    )
    # Seconds a metre, averaged over nine speeds from the slowest to the fastest.
    pace = fmean(1 / (level.slowest + (level.fastest - level.slowest) * n / 8) for n in range(9))

    def seconds(hubs: Sequence[Spot], to: Spot) -> float:
        sample = hubs[:: -(-len(hubs) // _MOST_TRIED) or 1]
        return pace * fmean([pathfinder.route(hub, to)[0] for hub in sample] or [0])

    capacity = len(targets) if level.mode == "tour" else len(free)
    if level.mode == "growing":
        grid, positions = (
            room_of(pathfinder, level.spacing),
            [s for r in ROLES for s in level.spots(r)],
        )
        capacity += min(
            len(grid.open_spots(grid.crowded_by(positions))), MAX_NODES - len(positions)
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
    ends = targets[-1:] if level.mode == "tour" else targets[:_MOST_TRIED]
    if ends and exits:
        stay += fmean(min(seconds([gate], end) for gate in exits[:_MOST_TRIED]) for end in ends)
    if level.mode != "tour" and targets:
        stay += fmean(seconds(entrances, target) for target in ends)
    return Estimate(capacity, flows, stay / 60)
