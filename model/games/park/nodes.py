"""A running park's nodes and their owners (P3), and the free nodes that grow (P10)."""

import math
import struct

import numpy as np
from msgspec.structs import replace

from model.games.park.level import MAX_NODES
from model.games.park.pathfinding import lengths
from model.games.park.placement_grid import placement_grid_for
from model.games.park.state import Node, ParkState
from model.geometry.polygons import Position


class NodeManager:
    """Adds, removes, claims and releases a state's nodes in place, and updates its indexes."""

    def __init__(self, run: ParkState) -> None:
        self._run, self._pathfinder = run, run.pathfinder
        self._grid = (
            placement_grid_for(self._pathfinder, run.level.spacing)
            if run.level.mode == "growing"
            else None
        )
        if self._grid and not run.crowding:
            run.crowding = self._grid.crowding_for([])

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

    def nearest_vacant(self, position: Position) -> int | None:
        """Return the number of the vacant free node that is nearest on foot, if there is one.

        No route is shorter than the straight line, so few nodes need to be tried.
        """
        run = self._run
        numbers = np.flatnonzero(np.frombuffer(run.vacant, bool))
        straight = lengths(np.frombuffer(run.node_positions).reshape(-1, 2)[numbers] - position)
        best, shortest = None, math.inf
        while straight.size and straight[index := straight.argmin()] < shortest:
            number, straight[index] = int(numbers[index]), math.inf
            if (
                length := self._pathfinder.shortest_route(position, run.nodes[number].at)[0]
            ) < shortest:
                best, shortest = number, length
        return best

    def grow_to(self, count: int) -> bool:
        """In the growing mode, make free nodes up to `count`. Return whether there are so many."""
        run = self._run
        while self._grid and run.free_count < count and len(run.nodes) < MAX_NODES:
            # Beside each target in turn, so that the crowd gathers where it is wanted.
            hubs = run.tour or run.entrances or run.exits
            hub = run.nodes[hubs[run.free_count % len(hubs)]].at if hubs else (0.0, 0.0)
            if (position := self._grid.nearest_open(run.crowding, hub)) is None:
                break
            self.add(
                Node("free", position, reachable=True, origin="made"),
                run.reusable_numbers.pop() if run.reusable_numbers else None,
            )
        return run.free_count >= count

    def shrink_to(self, count: int) -> None:
        """Remove vacant made nodes while there are more than `count` free nodes."""
        run = self._run
        while run.vacant_made_nodes and run.free_count > count:
            run.reusable_numbers.append(run.vacant_made_nodes[0])
            self.remove(run.vacant_made_nodes[0])

    def _update_indexes(self, number: int, node: Node, added: bool) -> None:
        run = self._run
        if self._grid:
            self._grid.mark(run.crowding, node.at, added)
            if node.target:
                self._grid.mark(
                    run.crowding, node.target.attraction_centre, added, is_attraction=True
                )
        if not node.reachable:
            return
        if node.role == "target":
            run.reachable_targets ^= 1 << number
            run.unowned_targets ^= 1 << number
        elif node.role == "free":
            run.free_count += 1 if added else -1
            self._set_vacant(number, node, added)
        elif node.role == "entrance":
            run.entrances = tuple(sorted(set(run.entrances) ^ {number}))
        else:
            run.exits = tuple(sorted(set(run.exits) ^ {number}))

    def _set_unowned(self, number: int, unowned: bool) -> None:
        run = self._run
        if (node := run.nodes[number]).role == "free":
            self._set_vacant(number, node, unowned)
            return
        run.unowned_targets ^= 1 << number
        run.unwanted_targets &= ~(1 << number)
        use = run.target_usage[number]
        run.target_usage[number] = replace(
            use, held=use.held + (run.tick if unowned else -run.tick)
        )

    def _set_vacant(self, number: int, node: Node, vacant: bool) -> None:
        self._run.vacant[number] = vacant
        if node.origin == "made":
            (self._run.vacant_made_nodes.append if vacant else self._run.vacant_made_nodes.remove)(
                number
            )
