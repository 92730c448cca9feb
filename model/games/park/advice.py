"""Finding the change of layout that would ease a park's bottleneck."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from msgspec.structs import replace

from model.core.errors import one_line
from model.core.progress import Progress
from model.core.text import list_in_words, pluralise
from model.games.park.estimate import CapacityEstimate, estimate_capacity
from model.games.park.level import MAX_NODES, MAX_SPOTS, ParkLevel
from model.games.park.placement_grid import placement_grid_for
from model.games.park.routing import Router
from model.games.park.spots import SpotFinder
from model.games.park.targets import with_spots, with_target

_MAX_STEPS = 10
_WORTHWHILE_GAIN = 1.1
_MOST_TARGETS = 100  # among more, no few spots make a difference
_MOST_NEW_NODES = 12  # in one step
_ORDINALS = ("second", "third", "fourth", "fifth", "sixth")


@dataclass(frozen=True)
class Advice:
    """A change of layout, and the flow of fully served visitors without it and with it."""

    change: str  # such as "a second spot at Lions"
    level: ParkLevel  # with the change made
    before: float
    after: float

    def __str__(self) -> str:
        return f"{self.change}: {self.before:.1f} → {self.after:.1f} a minute"


def advise(
    level: ParkLevel, router: Router, estimate: CapacityEstimate, progress: Progress
) -> Advice | None:
    """Return the fewest additions that raise the flow by a tenth, or None if no few do.

    Each step eases whatever is then the limit, since several targets may be equally slow.
    """
    changed, now, spots = level, estimate, Counter[int]()
    if len(level.targets) > _MOST_TARGETS or len(level.node_positions) > MAX_NODES - 100:
        return None
    for _ in range(_MAX_STEPS):
        if (index := now.bottleneck) is None:
            return None
        if level.mode == "free" and now.capacity_flow < now.target_flows[index]:
            better = _with_more_free_nodes(changed, router, now)
        else:
            better = _with_another_spot(changed, router, index)
            spots[index] += 1
        if better is None:
            return None
        changed, now = better, estimate_capacity(better, router, progress)
        if now.full_flow > _WORTHWHILE_GAIN * estimate.full_flow:
            return Advice(
                _describe(level, changed, router, spots), changed, estimate.full_flow, now.full_flow
            )
    return None


def _with_another_spot(level: ParkLevel, router: Router, index: int) -> ParkLevel | None:
    target = level.targets[index]
    places = SpotFinder(level).places(index, 1, target.spots)
    if len(target.spots) >= MAX_SPOTS or not router.contains(places).any():
        return None
    return with_target(level, index, with_spots(target, [*target.spots, *places]))


def _with_more_free_nodes(
    level: ParkLevel, router: Router, estimate: CapacityEstimate
) -> ParkLevel | None:
    """Add enough free nodes to keep the slowest target busy, beside the slowest ones in turn."""
    slowest = sorted(estimate.target_flows, key=estimate.target_flows.__getitem__)
    needed = estimate.target_flows[slowest[0]] * estimate.visit_minutes - estimate.capacity
    grid = placement_grid_for(router, max(level.spacing, 2.5))
    crowding, added = grid.crowding_for(level.node_positions), []
    for number in range(min(int(needed) + 1, _MOST_NEW_NODES)):
        if place := grid.nearest_open(crowding, level.targets[slowest[number % len(slowest)]].at):
            grid.mark(crowding, place, added=True)
            added.append(place)
    return replace(level, free_nodes=(*level.free_nodes, *added)) if added else None


def _describe(before: ParkLevel, after: ParkLevel, router: Router, spots: Counter[int]) -> str:
    names: defaultdict[str, list[str]] = defaultdict(list)  # of the targets that get the same
    for index, count in spots.items():
        had = int(router.contains(before.targets[index].spots).sum())
        ordinal = f"a {_ORDINALS[had - 1]}" if had <= len(_ORDINALS) else "another"
        what = f"{ordinal} spot" if count == 1 else f"{count} more spots"
        names[what].append(one_line(before.targets[index].name))
    parts = [f"{what} at {list_in_words(each)}" for what, each in names.items()]
    if nodes := len(after.free_nodes) - len(before.free_nodes):
        parts.append(pluralise(nodes, "more free node" if before.free_nodes else "free node"))
    return ", and ".join(parts)
