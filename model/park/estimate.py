"""What a layout can hold and serve, worked out without running it."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from model.figures import Spot
from model.game import Progress, unwatched
from model.park.level import MAX_NODES, ROLES, Park
from model.park.room import room_of
from model.park.ways import Ways

_MOST_TRIED = 16  # places to walk from; a sample stands for more


@dataclass(frozen=True)
class Estimate:
    holds: int
    flows: dict[int, float]  # by place in the tour: the visitors a minute that a target can take
    stay: float  # the minutes of a visit with no waiting

    @property
    def bottleneck(self) -> int | None:
        return min(self.flows, key=self.flows.__getitem__, default=None)

    @property
    def room_flow(self) -> float:
        """What the number of places allows, since each visitor takes one for all his stay."""
        return self.holds / self.stay

    @property
    def flow(self) -> float:
        return min([self.room_flow, *self.flows.values()])


def estimate(level: Park, ways: Ways, progress: Progress = unwatched) -> Estimate:
    """A target is taken from when someone sets out for it, so the walk there counts as its time."""
    reachable = {role: ways.holds(level.spots(role)).tolist() for role in ROLES}
    targets, free, entrances, exits = (
        [spot for spot, on in zip(level.spots(role), reachable[role], strict=True) if on]
        for role in ROLES
    )
    pace = fmean(1 / (level.slowest + (level.fastest - level.slowest) * n / 8) for n in range(9))

    def seconds(hubs: Sequence[Spot], to: Spot) -> float:
        some = hubs[:: -(-len(hubs) // _MOST_TRIED) or 1]
        return pace * fmean([ways.route(hub, to)[0] for hub in some] or [0])

    holds = len(targets) if level.mode == "tour" else len(free)
    if level.mode == "growing":
        room, spots = room_of(ways, level.spacing), [s for r in ROLES for s in level.spots(r)]
        holds += min(len(room.open_spots(room.crowded_by(spots))), MAX_NODES - len(spots))

    flows, stay, before = {}, 0.1, entrances
    for place, target in enumerate(level.targets):
        progress(place)
        if reachable["target"][place]:
            look = (target.shortest + target.longest) / 2
            # With few about, he comes from another target; in a crowd, from a free node.
            direct = seconds(before if level.mode == "tour" else targets, target.at)
            crowded = seconds(free, target.at) if level.mode == "free" and free else direct
            flows[place], before = 60 / (look + crowded), [target.at]
            stay += look + direct
    ends = targets[-1:] if level.mode == "tour" else targets[:_MOST_TRIED]
    if ends and exits:
        stay += fmean(min(seconds([gate], end) for gate in exits[:_MOST_TRIED]) for end in ends)
    if level.mode != "tour" and targets:
        stay += fmean(seconds(entrances, target) for target in ends)
    return Estimate(holds, flows, stay / 60)
