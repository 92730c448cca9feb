"""Bots that stand in for the player. They spend a goal's budget at once, and ignore a sandbox."""

from collections.abc import Iterator

import numpy as np
import shapely

from model.core.errors import Refused
from model.core.progress import Progress, no_progress
from model.core.rng import Rng
from model.games.park import live_edits
from model.games.park.estimate import estimate_capacity
from model.games.park.goals import best_satisfaction, roles_for_sale
from model.games.park.outlines import footprint_shape
from model.games.park.pathfinding import Floats, lengths
from model.games.park.placement_grid import placement_grid_for
from model.games.park.state import AddNode, AddSpot, BuyTarget, LiveEdit, ParkState, ParkView
from model.games.park.wishes import members

_MAX_TRIED_POSITIONS = 400
_SPOT_GAP, _SPOT_STEP = 0.9, 1.0  # metres from the footprint, and between the places tried


def open_positions(run: ParkState) -> Floats:
    """Return some positions that are at least the level's spacing from every node."""
    grid = placement_grid_for(run.router, run.level.spacing)
    crowding = grid.crowding_for([node.at for node in run.nodes.values()])
    best = grid.open_positions(crowding)
    return best if len(best) else grid.open_positions(crowding, second_best=True)


def spot_choices(run: ParkState, target: int) -> list[AddSpot]:
    """Return further spots all round a target, of those that the player may add now."""
    if run.level.goal and not 0 < run.level.spot_price <= run.budget_left:
        return []
    ring = footprint_shape(run.target(target)).buffer(_SPOT_GAP, quad_segs=2).boundary
    places = shapely.get_coordinates(ring.segmentize(max(_SPOT_STEP, ring.length / 60))).round(2)
    spots = (AddSpot(target, (x, y)) for x, y in places[run.router.contains(places)].tolist())
    return [spot for spot in spots if _is_allowed(run, spot)]


def affordable_targets(run: ParkState) -> list[BuyTarget]:
    return [buy for buy in map(BuyTarget, members(run.on_offer)) if _is_allowed(run, buy)]


def _is_allowed(run: ParkState, edit: LiveEdit) -> bool:
    try:
        live_edits.check_edit(run, edit)
    except Refused:
        return False
    return True


def _node_at(position: Floats) -> AddNode:
    x, y = position.tolist()
    return AddNode("free", (x, y))


class RandomBot:
    """Buys free nodes, spots and targets at random, and places them anywhere."""

    def __init__(self, seed: int) -> None:
        self._rng = Rng(seed)

    def choose(self, view: ParkView, progress: Progress = no_progress) -> LiveEdit | None:
        run = view.run
        if not run.level.goal or run.budget_left <= 0:
            return None
        return next(self._purchases(run, progress), None)

    def _purchases(self, run: ParkState, progress: Progress) -> Iterator[LiveEdit]:
        """Yield what the bot would buy, its first choice first."""
        kinds = [
            self._spots if role == "spot" else self._free_nodes
            for role in roles_for_sale(run.level)
        ]
        kinds += [self._targets] if run.on_offer else []
        while kinds:
            kind = self._rng.choice(kinds) if len(kinds) > 1 else kinds[0]
            kinds.remove(kind)
            yield from kind(run, progress)

    def _free_nodes(self, run: ParkState, progress: Progress) -> Iterator[LiveEdit]:
        if len(positions := open_positions(run)):
            yield _node_at(positions[self._choose_position(run, positions, progress)])

    def _spots(self, run: ParkState, progress: Progress) -> Iterator[LiveEdit]:
        targets = list(members(run.reachable_targets))
        while targets:
            targets.remove(target := self._rng.choice(targets))
            if choices := spot_choices(run, target):
                yield self._choose_spot(run, choices)

    def _targets(self, run: ParkState, progress: Progress) -> Iterator[LiveEdit]:
        if choices := affordable_targets(run):
            yield self._rng.choice(choices)

    def _choose_position(self, run: ParkState, positions: Floats, progress: Progress) -> int:
        """Return the index in `positions` at which to place the next node."""
        return self._rng.choice(range(len(positions)))

    def _choose_spot(self, run: ParkState, choices: list[AddSpot]) -> AddSpot:
        return self._rng.choice(choices)


class CasualBot(RandomBot):
    """Buys at random, but puts a free node beside a target, and a spot beside the first one."""

    def _choose_position(self, run: ParkState, positions: Floats, progress: Progress) -> int:
        hub = run.nodes[self._rng.choice(run.tour or run.entrances)].at
        return int(lengths(positions - hub).argmin())

    def _choose_spot(self, run: ParkState, choices: list[AddSpot]) -> AddSpot:
        first = run.nodes[choices[0].node].at
        return min(choices, key=lambda spot: run.router.shortest_route(first, spot.at)[0])


class StrongBot(CasualBot):
    """Buys the targets that satisfaction needs, and then whatever eases the present limit.

    It puts a free node where the slowest target, counting the walk to it, is quickest.
    """

    def _purchases(self, run: ParkState, progress: Progress) -> Iterator[LiveEdit]:
        if 100 * best_satisfaction(live_edits.edited_level(run)) < run.level.goal_satisfaction:
            plots = {buy: run.target(buy.node) for buy in affordable_targets(run)}
            yield from sorted(plots, key=lambda buy: plots[buy].price / plots[buy].appeal)
        level, has_room = run.level, False
        # Once the slowest target is kept busy, more visitors only wait longer, and give up.
        fears_waits = level.patience and level.goal_satisfaction
        if level.spot_price or fears_waits:
            estimate = estimate_capacity(live_edits.edited_level(run), run.router, progress)
            index, has_room = estimate.bottleneck, estimate.capacity_flow > estimate.full_flow
            if index is not None and (has_room or level.mode != "free"):
                choices = spot_choices(run, run.tour[index])
                yield from [self._choose_spot(run, choices)] if choices else []
        if not (has_room and fears_waits):
            yield from self._free_nodes(run, progress)

    def _choose_position(self, run: ParkState, positions: Floats, progress: Progress) -> int:
        speed = (run.level.slowest + run.level.fastest) / 2
        stride = -(-len(positions) // _MAX_TRIED_POSITIONS)

        def seconds(number: int, position: tuple[float, float]) -> float:
            """Return the target's time for each visitor who comes through the park."""
            target, spots = run.target(number), run.spots[number]
            walk = run.router.shortest_route(run.nodes[spots[0]].at, position)[0] / speed
            return (target.mean_look + walk) * (target.appeal / 100) / len(spots)

        worst = []
        for count, (x, y) in enumerate(positions[::stride].tolist()):
            progress(count)
            worst.append(
                max((seconds(n, (x, y)) for n in members(run.reachable_targets)), default=0)
            )
        return stride * int(np.argmin(worst))
