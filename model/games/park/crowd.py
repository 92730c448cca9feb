"""How visitors behave (P3 to P10, and P15 to P20).

The simulation is driven by events: a visitor is updated only when a walk, a look or a pause
ends, or their patience does.
"""

import heapq
import math
from bisect import bisect_left, insort
from typing import Literal

from msgspec.structs import replace

from model.core.rng import Rng
from model.games.park import strolling, wishes
from model.games.park.lanes import LANE_COUNT
from model.games.park.nodes import NodeManager
from model.games.park.routing import Walk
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
        self._rng, self._is_tour_mode = Rng(run.rng_state), run.level.mode == "tour"

    def finish(self) -> ParkState:
        """Write the random generator and the heat maps back to the state, and return it."""
        self.run.rng_state = self._rng.state
        self.heat_recorder.add_to(self.run)
        return self.run

    def process_due_events(self) -> None:
        """End the walks, looks and pauses that are due, and add new arrivals to the queue."""
        run = self.run
        while run.due and run.due[0][0] <= run.tick:
            visitor = run.visitors.get(heapq.heappop(run.due)[1])
            if visitor and visitor.until == run.tick:  # otherwise an edit cancelled this event
                self._end_activity(visitor)
        while run.reminders and run.reminders[0][0] <= run.tick:
            if not (visitor := run.visitors.get(heapq.heappop(run.reminders)[1])):
                continue
            if visitor.patient_until == run.tick:
                self._give_up_a_target(visitor)
            elif visitor.strolls_at == run.tick:
                self._stroll(visitor)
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
        run = self.run
        route = visitor.route_walked(run.tick) if run.tick != visitor.until else visitor.route
        idle = run.tick - visitor.start if visitor.is_waiting else 0
        if visitor.is_waiting:
            self._stop_waiting(visitor)
            self.heat_recorder.record_wait(route[-1], idle)
        if visitor.doing == "looking":
            self._add_looking_time(visitor, run.tick)
        else:
            self.heat_recorder.record_walk(route)
        return replace(
            visitor,
            doing="waiting",
            route=route[-1:],
            start=run.tick,
            until=-1,
            waited=visitor.waited + idle,
            strolls_at=-1,
        )

    def wait_or_leave(self, visitor: Visitor) -> None:
        """Make a standing or strolling visitor wait for a target, or leave if they want none.

        They must not be among the waiting yet.
        """
        if wants := wishes.next_targets(self.run, visitor):
            self._start_waiting(self._with_patience(visitor), wants)
        else:
            self.send_to_exit(self.interrupt(visitor) if visitor.doing == "strolling" else visitor)

    def send_to_exit(self, visitor: Visitor) -> None:
        """Send the visitor to the nearest exit. If there is none, they wait on the spot."""
        run, here = self.run, visitor.route[-1]
        self.nodes.release(visitor.node)
        missed = visitor.given_up | run.on_offer & ~visitor.ignored
        visitor = replace(visitor, node=None, given_up=missed, patient_until=-1, strolls_at=-1)
        if run.exits:
            walk = min(self._route_to_hub(here, run.nodes[n].at) for n in run.exits)
            self._start_walking(visitor, walk, "leaving")
        else:
            self._start_waiting(visitor, 0)

    def _start_waiting(self, visitor: Visitor, wants: int) -> None:
        run, turn = self.run, self.run.turn_of(visitor)
        insort(run.waiting, (*turn, wants))
        run.unwanted_targets &= ~wants
        has_free_node = visitor.node is not None and run.nodes[visitor.node].role == "free"
        if wants and not (self._is_tour_mode or has_free_node):
            insort(run.needing_free_node, turn)
        is_resting = has_free_node and visitor.doing == "waiting" and visitor.strolls_at < 0
        run.visitors[visitor.number] = (
            self._with_pause(visitor) if is_resting and run.level.strolling else visitor
        )

    def _stop_waiting(self, visitor: Visitor) -> None:
        turn = self.run.turn_of(visitor)
        for queue in (self.run.waiting, self.run.needing_free_node):
            if (index := bisect_left(queue, turn)) < len(queue) and queue[index][:2] == turn:
                del queue[index]

    def _with_patience(self, visitor: Visitor) -> Visitor:
        """Return the visitor with their patience running, if it is not already (P18)."""
        run = self.run
        if not run.level.patience or visitor.patient_until >= 0:
            return visitor
        until = run.tick + round(run.level.patience / TICK_SECONDS)
        heapq.heappush(run.reminders, (until, visitor.number))
        return replace(visitor, patient_until=until)

    def _with_pause(self, visitor: Visitor) -> Visitor:
        """Return the visitor with a time set for their next stroll (P19)."""
        tick = self.run.tick + strolling.pause_ticks(self.run, self._rng)
        heapq.heappush(self.run.reminders, (tick, visitor.number))
        return replace(visitor, strolls_at=tick)

    def _give_up_a_target(self, visitor: Visitor) -> None:
        run, visitor = self.run, replace(visitor, patient_until=-1)
        if wants := wishes.next_targets(run, visitor):
            target = wishes.target_to_give_up(run, wants)
            use = run.target_usage[target]
            run.target_usage[target] = replace(use, give_ups=use.give_ups + 1)
            run.totals.give_ups += 1
            visitor = replace(visitor, given_up=visitor.given_up | 1 << target, gave_up_at=run.tick)
        if not wishes.next_targets(run, visitor):
            self.send_to_exit(self.interrupt(visitor))
        elif visitor.is_waiting:
            self._stop_waiting(visitor)
            self.wait_or_leave(visitor)
        else:  # on the way to a free node
            run.visitors[visitor.number] = self._with_patience(visitor)

    def _stroll(self, visitor: Visitor) -> None:
        run, here, wants = self.run, visitor.route[-1], wishes.next_targets(self.run, visitor)
        if (number := strolling.choose_node(run, self.nodes, self._rng, here, wants)) is None:
            run.visitors[visitor.number] = self._with_pause(visitor)
            return
        visitor = self._with_node(self.interrupt(visitor), number)
        walk = run.router.shortest_route(here, run.nodes[number].at)
        self._start_walking(visitor, walk, "strolling")
        self._start_waiting(run.visitors[visitor.number], wants)

    def send_to_node(self, visitor: Visitor, number: int) -> None:
        """Make the visitor give up their node, claim node `number` and walk to it (P3)."""
        node, here = self.run.nodes[number], visitor.route[-1]
        if node.role == "free":
            visitor, walk = (
                self._with_patience(visitor),
                self.run.router.shortest_route(here, node.at),
            )
        else:
            visitor, walk = replace(visitor, patient_until=-1), self._route_to_hub(here, node.at)
        self._start_walking(self._with_node(visitor, number), walk, "walking")

    def _with_node(self, visitor: Visitor, number: int) -> Visitor:
        self.nodes.release(visitor.node)
        self.nodes.claim(number, visitor.number)
        return replace(visitor, node=number)

    def _route_to_hub(self, start: Position, hub: Position) -> Walk:
        """Return a length and a route, searched from `hub` because many routes share that end."""
        length, route = self.run.router.shortest_route(hub, start)
        return length, route[::-1]

    def _start_walking(
        self, visitor: Visitor, walk: Walk, doing: Literal["walking", "strolling", "leaving"]
    ) -> None:
        router = self.run.router
        if router.keeps_to_paths and doing != "strolling":
            # Those who come in one after another get lanes that are well apart.
            walk = router.in_lane(walk, (3 * visitor.number % LANE_COUNT + 0.5) / LANE_COUNT)
        visitor = replace(visitor, doing=doing, route=walk[1])
        self._schedule(visitor, math.ceil(walk[0] / visitor.pace))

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
            run.totals.satisfaction += round(1e6 * wishes.satisfaction(before))
            return
        assert before.node is not None
        number = run.nodes[before.node].looks_at
        if number is not None and before.doing == "looking":
            use = run.target_usage[number]
            run.target_usage[number] = replace(use, looks=use.looks + 1)
            self.wait_or_leave(replace(visitor, seen=before.seen | 1 << number, since=run.tick))
        elif number is not None and not before.seen >> number & 1:
            target = run.target(number)
            seconds = target.shortest + (target.longest - target.shortest) * self._rng.fraction()
            self._add_looking_time(visitor, -run.tick)  # `interrupt` adds the tick of the end
            self._schedule(replace(visitor, doing="looking"), round(seconds / TICK_SECONDS))
        else:
            self.wait_or_leave(visitor)

    def _add_looking_time(self, visitor: Visitor, ticks: int) -> None:
        assert visitor.node is not None
        number = self.run.nodes[visitor.node].looks_at
        assert number is not None
        use = self.run.target_usage[number]
        self.run.target_usage[number] = replace(use, looked=use.looked + ticks)

    def _assign_target(self) -> bool:
        """Give an unowned target to the first in turn who wants one (P7, P20).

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
        spot = self.nodes.nearest_spot(number, visitor.route[-1])
        self.send_to_node(replace(visitor, passed=passed), spot)
        return True

    def _assign_free_node(self) -> bool:
        """Find a free node for the first visitor who needs one. Return whether anything changed."""
        run = self.run
        if not run.needing_free_node:
            return False
        self.nodes.grow_to(len(run.visitors))
        visitor = run.visitors[run.needing_free_node[0][1]]
        near = visitor.route[-1]
        if self.nodes.grid and run.level.serving == "first come":
            # The front of a large crowd is served next, so it waits beside what it waits for.
            near = run.nodes[wishes.slowest_target(run, wishes.next_targets(run, visitor))].at
        if (number := self.nodes.nearest_vacant(near)) is not None:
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
        if not (count <= run.spot_count if self._is_tour_mode else self.nodes.grow_to(count)):
            return False
        gate = run.nodes[Rng(run.seed, _GATE_STREAM, number).choice(run.entrances)].at
        share = Rng(run.seed, _SPEED_STREAM, number).fraction()
        speed = (level.slowest + (level.fastest - level.slowest) * share) * TICK_SECONDS
        queued = run.tick - max(1, math.ceil(run.queue_head_arrival))
        visitor = Visitor(number, speed, run.tick, queued, run.tick, (gate,), run.tick)
        if run.niche_targets:
            visitor = replace(visitor, ignored=wishes.ignored_targets(run, number))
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
