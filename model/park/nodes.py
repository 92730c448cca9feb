"""A running park's nodes and their owners (P3), and the free nodes that grow (P10)."""

import math
import struct

import numpy as np
from msgspec.structs import replace

from model.figures import Spot
from model.park.level import MAX_NODES
from model.park.room import room_of
from model.park.state import Node, Run
from model.park.ways import lengths


class Nodes:
    """Adds, removes, claims and releases a state's nodes in place, and updates its indexes."""

    def __init__(self, run: Run) -> None:
        self._run, self._ways = run, run.ways
        self._room = room_of(self._ways, run.level.spacing) if run.level.mode == "growing" else None
        if self._room and not run.crowding:
            run.crowding = self._room.crowded_by([])

    def put(self, node: Node, number: int | None = None) -> int:
        """Add an unowned node, under a new number unless one is given, and return the number."""
        run = self._run
        if number is None:
            number = len(run.vacant)
            run.vacant.append(0)
            run.places.extend(bytes(16))  # two doubles
        run.nodes[number] = node
        struct.pack_into("=2d", run.places, 16 * number, *node.at)
        self._count(number, node, added=True)
        return number

    def take(self, number: int) -> Node:
        """Remove a node, which must be unowned, and return it."""
        node = self._run.nodes.pop(number)
        self._count(number, node, added=False)
        return node

    def claim(self, number: int, visitor: int) -> None:
        self._run.owners[number] = visitor
        self._offer(number, unowned=False)

    def release(self, number: int | None) -> None:
        if number is not None:
            del self._run.owners[number]
            self._offer(number, unowned=True)

    def nearest_vacant(self, position: Spot) -> int | None:
        """Return the number of the vacant free node that is nearest on foot, if there is one.

        No route is shorter than the straight line, so few nodes need to be tried.
        """
        run = self._run
        numbers = np.flatnonzero(np.frombuffer(run.vacant, bool))
        straight = lengths(np.frombuffer(run.places).reshape(-1, 2)[numbers] - position)
        best, shortest = None, math.inf
        while straight.size and straight[index := straight.argmin()] < shortest:
            number, straight[index] = int(numbers[index]), math.inf
            if (length := self._ways.route(position, run.nodes[number].at)[0]) < shortest:
                best, shortest = number, length
        return best

    def grow_to(self, count: int) -> bool:
        """In the growing mode, make free nodes up to `count`. Return whether there are so many."""
        run = self._run
        while self._room and run.free_count < count and len(run.nodes) < MAX_NODES:
            # Beside each target in turn, so that the crowd gathers where it is wanted.
            hubs = run.tour or run.entrances or run.exits
            hub = run.nodes[hubs[run.free_count % len(hubs)]].at if hubs else (0.0, 0.0)
            if (position := self._room.nearest(run.crowding, hub)) is None:
                break
            self.put(
                Node("free", position, reachable=True, origin="made"),
                run.spare.pop() if run.spare else None,
            )
        return run.free_count >= count

    def shrink_to(self, count: int) -> None:
        """Remove vacant made nodes while there are more than `count` free nodes."""
        run = self._run
        while run.made and run.free_count > count:
            run.spare.append(run.made[0])
            self.take(run.made[0])

    def _count(self, number: int, node: Node, added: bool) -> None:
        run = self._run
        if self._room:
            self._room.mark(run.crowding, node.at, added)
            if node.target:
                self._room.mark(run.crowding, node.target.sight, added, is_attraction=True)
        if not node.reachable:
            return
        if node.role == "target":
            run.targets ^= 1 << number
            run.unowned ^= 1 << number
        elif node.role == "free":
            run.free_count += 1 if added else -1
            self._vacate(number, node, added)
        elif node.role == "entrance":
            run.entrances = tuple(sorted(set(run.entrances) ^ {number}))
        else:
            run.exits = tuple(sorted(set(run.exits) ^ {number}))

    def _offer(self, number: int, unowned: bool) -> None:
        run = self._run
        if (node := run.nodes[number]).role == "free":
            self._vacate(number, node, unowned)
            return
        run.unowned ^= 1 << number
        run.spurned &= ~(1 << number)
        use = run.uses[number]
        run.uses[number] = replace(use, held=use.held + (run.tick if unowned else -run.tick))

    def _vacate(self, number: int, node: Node, vacant: bool) -> None:
        self._run.vacant[number] = vacant
        if node.origin == "made":
            (self._run.made.append if vacant else self._run.made.remove)(number)
