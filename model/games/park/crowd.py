"""How visitors behave (P3 to P10).

The simulation is driven by events: a visitor is updated only when a walk or a look ends.
"""

import heapq
import math
from bisect import bisect_left, insort
from typing import Literal

from msgspec.structs import replace

from model.core.rng import Rng
from model.games.park.nodes import NodeManager
from model.games.park.pathfinding import Route
from model.games.park.sampling import HeatRecorder
from model.games.park.state import TICK_SECONDS, TICKS_PER_MINUTE, ParkState, Visitor
from model.geometry.polygons import Position

# Random streams that are seeded by a visitor's number, so that each mode gets the same people at
# the same times.
_GAP_STREAM, _SPEED_STREAM, _GATE_STREAM = range(3)


class CrowdSimulator:
    """Moves the visitors of a state, changing that state in place. Call `finish` at the end."""

    def __init__(self, run: ParkState) -> None:
        self.run, self.nodes, self.heat_recorder = run, NodeManager(run), HeatRecorder()
        self._pathfinder, self._rng, self._is_tour_mode = (
            run.pathfinder,
            Rng(run.rng_state),
            run.level.mode == "tour",
        )

    def finish(self) -> ParkState:
        """Write the random generator and the heat maps back to the state, and return it."""
        self.run.rng_state = self._rng.state
        self.heat_recorder.add_to(self.run)
        return self.run

    def process_due_events(self) -> None:
        """End the walks and looks that are due, and add new arrivals to the queue."""
        run = self.run
        while run.due and run.due[0][0] <= run.tick:
            visitor = run.visitors.get(heapq.heappop(run.due)[1])
            if visitor and visitor.until == run.tick:  # otherwise an edit cancelled this event
                self._end_activity(visitor)
        while not run.closed and run.next_arrival <= run.tick:
            run.totals.arrived += 1
            run.next_arrival += self._arrival_gap(run.totals.arrived)

    def assign_nodes(self) -> None:
        """Hand out nodes and admit visitors until nobody can claim one, then note any freeze."""
        run = self.run
        while self._assign_target() or self._assign_free_node() or self._admit_visitor():
            pass
        self.nodes.shrink_to(len(run.visitors))
        frozen = len(run.waiting) == len(run.visitors) > 0
        run.totals.freezes += frozen and not run.frozen
        run.frozen = frozen

    def interrupt(self, visitor: Visitor) -> Visitor:
        """End the visitor's activity, and return them standing where they have got to.

        They still own their node. The caller must store the result in the state.
        """
        run, idle = self.run, 0
        route = visitor.route_walked(run.tick) if run.tick != visitor.until else visitor.route
        if visitor.doing == "waiting":
            idle, key = run.tick - visitor.start, (visitor.since, visitor.number)
            for queue in (run.waiting, run.needing_free_node):
                if (index := bisect_left(queue, key)) < len(queue) and queue[index][:2] == key:
                    del queue[index]
            self.heat_recorder.record_wait(route[-1], idle)
        elif visitor.doing == "looking":
            self._add_looking_time(visitor, run.tick)
        else:
            self.heat_recorder.record_walk(route)
        waited = visitor.waited + idle
        return replace(
            visitor, doing="waiting", route=route[-1:], start=run.tick, until=-1, waited=waited
        )

    def wait_or_leave(self, visitor: Visitor) -> None:
        """Make a standing visitor wait for a target, or leave if they want none."""
        if wants := self._wanted_targets(visitor):
            self._start_waiting(visitor, wants)
        else:
            self.send_to_exit(visitor)

    def send_to_exit(self, visitor: Visitor) -> None:
        """Send the visitor to the nearest exit. If there is none, they wait on the spot."""
        run, here = self.run, visitor.route[-1]
        self.nodes.release(visitor.node)
        visitor = replace(visitor, node=None)
        if run.exits:
            self._start_walking(
                visitor,
                *min(self._route_to_hub(here, run.nodes[n].at) for n in run.exits),
                "leaving",
            )
        else:
            self._start_waiting(visitor, 0)

    def _start_waiting(self, visitor: Visitor, wants: int) -> None:
        run = self.run
        run.visitors[visitor.number] = visitor
        insort(run.waiting, (visitor.since, visitor.number, wants))
        run.unwanted_targets &= ~wants
        has_free_node = visitor.node is not None and run.nodes[visitor.node].role == "free"
        if wants and not (self._is_tour_mode or has_free_node):
            insort(run.needing_free_node, (visitor.since, visitor.number))

    def send_to_node(self, visitor: Visitor, number: int) -> None:
        """Make the visitor give up their node, claim node `number` and walk to it (P3)."""
        node, here = self.run.nodes[number], visitor.route[-1]
        self.nodes.release(visitor.node)
        self.nodes.claim(number, visitor.number)
        length_and_route = (
            self._route_to_hub(here, node.at)
            if node.target
            else self._pathfinder.shortest_route(here, node.at)
        )
        self._start_walking(replace(visitor, node=number), *length_and_route, "walking")

    def _route_to_hub(self, start: Position, hub: Position) -> tuple[float, Route]:
        """Return a length and a route, searched from `hub` because many routes share that end."""
        length, route = self._pathfinder.shortest_route(hub, start)
        return length, route[::-1]

    def _start_walking(
        self, visitor: Visitor, length: float, route: Route, doing: Literal["walking", "leaving"]
    ) -> None:
        self._schedule(
            replace(visitor, doing=doing, route=route), math.ceil(length / visitor.speed)
        )

    def _schedule(self, visitor: Visitor, ticks: int) -> None:
        """Store the visitor with an activity that starts now and lasts at least one tick."""
        run, until = self.run, self.run.tick + max(1, ticks)
        run.visitors[visitor.number] = replace(visitor, start=run.tick, until=until)
        heapq.heappush(run.due, (until, visitor.number))

    def _end_activity(self, before: Visitor) -> None:
        run, visitor = self.run, self.interrupt(before)
        if before.doing == "leaving":
            del run.visitors[before.number]
            run.totals.left += 1
            return
        assert before.node is not None
        target, bit = run.nodes[before.node].target, 1 << before.node
        if before.doing == "looking":
            run.target_usage[before.node] = replace(
                run.target_usage[before.node], looks=run.target_usage[before.node].looks + 1
            )
            self.wait_or_leave(replace(visitor, seen=before.seen | bit, since=run.tick))
        elif target and not before.seen & bit:
            seconds = target.shortest + (target.longest - target.shortest) * self._rng.fraction()
            self._add_looking_time(visitor, -run.tick)  # `interrupt` adds the tick of the end
            self._schedule(replace(visitor, doing="looking"), round(seconds / TICK_SECONDS))
        else:
            self.wait_or_leave(visitor)

    def _add_looking_time(self, visitor: Visitor, ticks: int) -> None:
        assert visitor.node is not None
        use = self.run.target_usage[visitor.node]
        self.run.target_usage[visitor.node] = replace(use, looked=use.looked + ticks)

    def _wanted_targets(self, visitor: Visitor) -> int:
        """Return the set of targets that the visitor would go to next."""
        unseen = self.run.reachable_targets & ~visitor.seen
        if not self._is_tour_mode:
            return unseen
        return next((1 << n for n in self.run.tour[visitor.passed :] if unseen >> n & 1), 0)

    def _assign_target(self) -> bool:
        """Give an unowned target to the longest-waiting visitor who wants one (P7).

        Return whether a target was given.
        """
        run = self.run
        if not (offered := run.unowned_targets & ~run.unwanted_targets):
            return False
        first = next((each for each in run.waiting if each[2] & offered), None)
        if first is None:
            run.unwanted_targets = run.unowned_targets
            return False
        choices = first[2] & offered
        # Choose at random: clear some of the lowest set bits, and take the lowest that is left.
        for _ in range(self._rng.choice(range(choices.bit_count()))):
            choices &= choices - 1
        number, visitor = (
            (choices & -choices).bit_length() - 1,
            self.interrupt(run.visitors[first[1]]),
        )
        run.totals.waits += 1
        run.totals.waited += run.tick - visitor.since
        passed = run.tour.index(number) + 1 if self._is_tour_mode else 0
        self.send_to_node(replace(visitor, passed=passed), number)
        return True

    def _assign_free_node(self) -> bool:
        """Find a free node for the first visitor who needs one. Return whether anything changed."""
        run = self.run
        if not run.needing_free_node:
            return False
        self.nodes.grow_to(len(run.visitors))
        visitor = run.visitors[run.needing_free_node[0][1]]
        if (number := self.nodes.nearest_vacant(visitor.route[-1])) is not None:
            self.send_to_node(self.interrupt(visitor), number)
            return True
        # Free nodes run short only after removals. A waiting visitor must then let go of their
        # target, which would otherwise block everyone else (P12).
        for _, number in run.needing_free_node:
            if (visitor := run.visitors[number]).node is not None:
                self.nodes.release(visitor.node)
                run.visitors[number] = replace(visitor, node=None)
                return True
        return False

    def _admit_visitor(self) -> bool:
        """Admit the first in the queue if there is room. Return whether somebody was admitted."""
        run, totals, level = self.run, self.run.totals, self.run.level
        if not (totals.queueing and run.entrances):
            return False
        count, number = len(run.visitors) + 1, totals.admitted
        if not (
            count <= run.reachable_targets.bit_count()
            if self._is_tour_mode
            else self.nodes.grow_to(count)
        ):
            return False
        gate = run.nodes[Rng(run.seed, _GATE_STREAM, number).choice(run.entrances)].at
        share = Rng(run.seed, _SPEED_STREAM, number).fraction()
        speed = (level.slowest + (level.fastest - level.slowest) * share) * TICK_SECONDS
        queued = run.tick - max(1, math.ceil(run.queue_head_arrival))
        visitor = Visitor(number, speed, run.tick, queued, run.tick, (gate,), run.tick)
        totals.admitted += 1
        totals.queued += queued
        totals.most_inside = max(totals.most_inside, count)
        run.queue_head_arrival += self._arrival_gap(totals.admitted)
        if (free := None if self._is_tour_mode else self.nodes.nearest_vacant(gate)) is None:
            self.wait_or_leave(visitor)
        else:
            self.send_to_node(visitor, free)
        return True

    def _arrival_gap(self, number: int) -> float:
        """Return the ticks before arrival `number`: anything up to twice the mean."""
        return (
            2
            * TICKS_PER_MINUTE
            / self.run.level.arrivals
            * Rng(self.run.seed, _GAP_STREAM, number).fraction()
        )
