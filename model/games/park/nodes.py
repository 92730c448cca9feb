"""A running park's nodes and their owners (P3), and the free nodes that grow (P10)."""

import math
import struct
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from model.games.park.level import MAX_NODES, Target
from model.games.park.pathfinding import Floats, distance, lengths
from model.games.park.placement_grid import placement_grid_for
from model.games.park.routing import Router
from model.games.park.state import Node, ParkState, TargetUsage
from model.geometry.polygons import Position


class NodeManager:
    """Adds, removes, claims and releases a state's nodes in place, and updates its indexes."""

    def __init__(self, run: ParkState) -> None:
        self._run = run
        self._choose_grid()

    def _choose_grid(self) -> None:
        run = self._run
        self.grid = (
            placement_grid_for(run.router, run.level.spacing)
            if run.level.mode == "growing"
            else None
        )
        if self.grid and not run.crowding:
            run.crowding = self.grid.crowding_for([])
            for node in run.nodes.values():
                self._mark_on_grid(node, added=True)

    def use_router(self, router: Router) -> None:
        """Put the run on other ground. The caller must then update which nodes are reachable."""
        self._run.router, self._run.crowding = router, bytearray()
        self._choose_grid()

    def add(self, node: Node, number: int | None = None) -> int:
        """Add an unowned node, under a new number unless one is given, and return the number."""
        run = self._run
        if number is None:
            number = len(run.vacant)
            run.vacant.append(0)
            run.node_positions.extend(bytes(16))  # two doubles
        run.nodes[number] = node
        struct.pack_into("=2d", run.node_positions, 16 * number, *node.at)
        self._update_indexes(number, node, added=True)
        return number

    def add_target(self, target: Target, origin: Literal["level", "added"]) -> int:
        """Add a target's own node, without its further spots, and return its number."""
        run = self._run
        number = len(run.vacant)
        run.target_usage[number] = TargetUsage()
        if run.level.is_on_offer(target):
            run.on_offer |= 1 << number
        return self.add(
            Node("target", target.at, self.can_reach(target.at), origin, target, number)
        )

    def add_spot(self, target: int, at: Position, origin: Literal["level", "added"]) -> None:
        self.add(Node("spot", at, self.can_reach(at), origin, looks_at=target))

    def can_reach(self, position: Position) -> bool:
        return bool(self._run.router.contains([position])[0])

    def set_on_offer(self, target: int, on_offer: bool) -> None:
        """Shut or open a target, none of whose spots may have an owner."""
        spots = {number: self.remove(number) for number in self._run.spots_of(target)}
        self._run.on_offer = self._run.on_offer & ~(1 << target) | on_offer << target
        for number, node in spots.items():
            self.add(node, number)

    def remove(self, number: int) -> Node:
        """Remove a node, which must be unowned, and return it."""
        node = self._run.nodes.pop(number)
        self._update_indexes(number, node, added=False)
        return node

    def claim(self, number: int, visitor: int) -> None:
        self._run.owners[number] = visitor
        self._set_unowned(number, unowned=False)

    def release(self, number: int | None) -> None:
        if number is not None:
            del self._run.owners[number]
            self._set_unowned(number, unowned=True)

    def vacant_nodes(self) -> tuple[NDArray[np.intp], Floats]:
        """Return the numbers and the positions of the free nodes that have no owner."""
        numbers = np.flatnonzero(np.frombuffer(self._run.vacant, bool))
        return numbers, np.frombuffer(self._run.node_positions).reshape(-1, 2)[numbers]

    def nearest_spot(self, target: int, position: Position) -> int:
        """Return the target's nearest unowned spot, as the crow flies. It must have one."""
        run = self._run
        unowned = (number for number in run.spots[target] if number not in run.owners)
        return min(unowned, key=lambda number: distance(run.nodes[number].at, position))

    def nearest_vacant(self, position: Position) -> int | None:
        """Return the number of the vacant free node that is nearest on foot, if there is one.

        No route is shorter than the straight line, so few nodes need to be tried.
        """
        run, (numbers, positions) = self._run, self.vacant_nodes()
        straight = lengths(positions - position)
        best, shortest = None, math.inf
        while straight.size and straight[index := straight.argmin()] < shortest:
            number, straight[index] = int(numbers[index]), math.inf
            if (length := run.router.shortest_route(position, run.nodes[number].at)[0]) < shortest:
                best, shortest = number, length
        return best

    def grow_to(self, count: int) -> bool:
        """In the growing mode, make free nodes up to `count`. Return whether there are so many."""
        run = self._run
        while self.grid and run.free_count < count and len(run.nodes) < MAX_NODES:
            # Beside each target in turn, so that the crowd gathers where it is wanted.
            hubs = run.tour or run.entrances or run.exits
            hub = run.nodes[hubs[run.free_count % len(hubs)]].at if hubs else (0.0, 0.0)
            if (position := self.grid.nearest_open(run.crowding, hub)) is None:
                break
            self.make_node(position)
        return run.free_count >= count

    def make_node(self, position: Position) -> int:
        """Add a free node that the park itself makes, and return its number."""
        reusable = self._run.reusable_numbers
        node = Node("free", position, reachable=True, origin="made")
        return self.add(node, reusable.pop() if reusable else None)

    def shrink_to(self, count: int) -> None:
        """Remove vacant made nodes while there are more than `count` free nodes."""
        run = self._run
        while run.vacant_made_nodes and run.free_count > count:
            run.reusable_numbers.append(run.vacant_made_nodes[0])
            self.remove(run.vacant_made_nodes[0])

    def _mark_on_grid(self, node: Node, added: bool) -> None:
        if self.grid:
            self.grid.mark(self._run.crowding, node.at, added)
            if node.target and not self._run.level.solid:
                self.grid.mark_attraction(self._run.crowding, node.target, added)

    def _update_indexes(self, number: int, node: Node, added: bool) -> None:
        run = self._run
        self._mark_on_grid(node, added)
        if node.target and node.target.appeal < 100:
            run.niche_targets ^= 1 << number
        if not node.reachable:
            return
        if (target := node.looks_at) is not None:
            if not run.on_offer >> target & 1:
                run.spots[target] = tuple(sorted({*run.spots.get(target, ())} ^ {number}))
                run.spot_count += 1 if added else -1
                use = run.target_usage[target]
                ticks = use.available + (-run.tick if added else run.tick)
                run.target_usage[target] = replace(use, available=ticks)
                self._update_target_sets(target)
        elif node.role == "free":
            run.free_count += 1 if added else -1
            self._set_vacant(number, node, added)
        elif node.role == "entrance":
            run.entrances = tuple(sorted(set(run.entrances) ^ {number}))
        else:
            run.exits = tuple(sorted(set(run.exits) ^ {number}))

    def _set_unowned(self, number: int, unowned: bool) -> None:
        run = self._run
        if (target := run.nodes[number].looks_at) is None:
            self._set_vacant(number, run.nodes[number], unowned)
            return
        self._update_target_sets(target)
        use = run.target_usage[target]
        run.target_usage[target] = replace(
            use, held=use.held + (run.tick if unowned else -run.tick)
        )

    def _update_target_sets(self, target: int) -> None:
        run, others = self._run, ~(1 << target)
        spots = run.spots[target]
        has_unowned = any(number not in run.owners for number in spots)
        run.reachable_targets = run.reachable_targets & others | bool(spots) << target
        run.unowned_targets = run.unowned_targets & others | has_unowned << target
        run.unwanted_targets &= others

    def _set_vacant(self, number: int, node: Node, vacant: bool) -> None:
        self._run.vacant[number] = vacant
        if node.origin == "made":
            (self._run.vacant_made_nodes.append if vacant else self._run.vacant_made_nodes.remove)(
                number
            )
