"""How visitors behave (P3 to P10).

The simulation is driven by events: a visitor is updated only when a walk or a look ends.
"""

import heapq
import math
from bisect import bisect_left, insort
from typing import Literal

from msgspec.structs import replace

from model.dice import Dice
from model.figures import Spot
from model.park.nodes import Nodes
from model.park.state import MINUTE, TICK, Run, Visitor
from model.park.tally import Traces
from model.park.ways import Route

# Random streams that are seeded by a visitor's number, so that each mode gets the same people at
# the same times.
_GAP, _SPEED, _GATE = range(3)


class Crowd:
    """Moves the visitors of a state, changing that state in place. Call `finish` at the end."""

    def __init__(self, run: Run) -> None:
        self.run, self.nodes, self.traces = run, Nodes(run), Traces()
        self._ways, self._dice, self._touring = run.ways, Dice(run.dice), run.level.mode == "tour"

    def done(self) -> Run:
        """Write the random generator and the heat maps back to the state, and return it."""
        self.run.dice = self._dice.state
        self.traces.add_to(self.run)
        return self.run

    def move_on(self) -> None:
        """End the walks and looks that are due, and add new arrivals to the queue."""
        run = self.run
        while run.due and run.due[0][0] <= run.tick:
            visitor = run.visitors.get(heapq.heappop(run.due)[1])
            if visitor and visitor.until == run.tick:  # otherwise an edit cancelled this event
                self._finish(visitor)
        while not run.closed and run.next_arrival <= run.tick:
            run.totals.arrived += 1
            run.next_arrival += self._gap(run.totals.arrived)

    def settle(self) -> None:
        """Hand out nodes and admit visitors until nobody can claim one, then note any freeze."""
        run = self.run
        while self._give_a_target() or self._give_a_free_node() or self._admit():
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
        route = visitor.trodden(run.tick) if run.tick != visitor.until else visitor.route
        if visitor.doing == "waiting":
            idle, key = run.tick - visitor.start, (visitor.since, visitor.number)
            for queue in (run.waiting, run.homeless):
                if (index := bisect_left(queue, key)) < len(queue) and queue[index][:2] == key:
                    del queue[index]
            self.traces.stood(route[-1], idle)
        elif visitor.doing == "looking":
            self._count_looking(visitor, run.tick)
        else:
            self.traces.walked(route)
        waited = visitor.waited + idle
        return replace(
            visitor, doing="waiting", route=route[-1:], start=run.tick, until=-1, waited=waited
        )

    def choose(self, visitor: Visitor) -> None:
        """Make a standing visitor wait for a target, or leave if they want none."""
        if wants := self._wanted_by(visitor):
            self._wait(visitor, wants)
        else:
            self.leave(visitor)

    def leave(self, visitor: Visitor) -> None:
        """Send the visitor to the nearest exit. If there is none, they wait on the spot."""
        run, here = self.run, visitor.route[-1]
        self.nodes.release(visitor.node)
        visitor = replace(visitor, node=None)
        if run.exits:
            self._walk(
                visitor, *min(self._way(here, run.nodes[n].at) for n in run.exits), "leaving"
            )
        else:
            self._wait(visitor, 0)

    def _wait(self, visitor: Visitor, wants: int) -> None:
        run = self.run
        run.visitors[visitor.number] = visitor
        insort(run.waiting, (visitor.since, visitor.number, wants))
        run.spurned &= ~wants
        has_free_node = visitor.node is not None and run.nodes[visitor.node].role == "free"
        if wants and not (self._touring or has_free_node):
            insort(run.homeless, (visitor.since, visitor.number))

    def send(self, visitor: Visitor, number: int) -> None:
        """Make the visitor give up their node, claim node `number` and walk to it (P3)."""
        node, here = self.run.nodes[number], visitor.route[-1]
        self.nodes.release(visitor.node)
        self.nodes.claim(number, visitor.number)
        length_and_route = (
            self._way(here, node.at) if node.target else self._ways.route(here, node.at)
        )
        self._walk(replace(visitor, node=number), *length_and_route, "walking")

    def _way(self, start: Spot, hub: Spot) -> tuple[float, Route]:
        """Return a length and a route, searched from `hub` because many routes share that end."""
        length, route = self._ways.route(hub, start)
        return length, route[::-1]

    def _walk(
        self, visitor: Visitor, length: float, route: Route, doing: Literal["walking", "leaving"]
    ) -> None:
        self._occupy(replace(visitor, doing=doing, route=route), math.ceil(length / visitor.speed))

    def _occupy(self, visitor: Visitor, ticks: int) -> None:
        """Store the visitor with an activity that starts now and lasts at least one tick."""
        run, until = self.run, self.run.tick + max(1, ticks)
        run.visitors[visitor.number] = replace(visitor, start=run.tick, until=until)
        heapq.heappush(run.due, (until, visitor.number))

    def _finish(self, before: Visitor) -> None:
        run, visitor = self.run, self.interrupt(before)
        if before.doing == "leaving":
            del run.visitors[before.number]
            run.totals.left += 1
            return
        assert before.node is not None
        target, bit = run.nodes[before.node].target, 1 << before.node
        if before.doing == "looking":
            run.uses[before.node] = replace(
                run.uses[before.node], looks=run.uses[before.node].looks + 1
            )
            self.choose(replace(visitor, seen=before.seen | bit, since=run.tick))
        elif target and not before.seen & bit:
            seconds = target.shortest + (target.longest - target.shortest) * self._dice.fraction()
            self._count_looking(visitor, -run.tick)
            self._occupy(replace(visitor, doing="looking"), round(seconds / TICK))
        else:
            self.choose(visitor)

    def _count_looking(self, visitor: Visitor, ticks: int) -> None:
        assert visitor.node is not None
        use = self.run.uses[visitor.node]
        self.run.uses[visitor.node] = replace(use, looked=use.looked + ticks)

    def _wanted_by(self, visitor: Visitor) -> int:
        """Return the set of targets that the visitor would go to next."""
        unseen = self.run.targets & ~visitor.seen
        if not self._touring:
            return unseen
        return next((1 << n for n in self.run.tour[visitor.passed :] if unseen >> n & 1), 0)

    def _give_a_target(self) -> bool:
        """Give an unowned target to the longest-waiting visitor who wants one (P7).

        Return whether a target was given.
        """
        run = self.run
        if not (offered := run.unowned & ~run.spurned):
            return False
        first = next((each for each in run.waiting if each[2] & offered), None)
        if first is None:
            run.spurned = run.unowned
            return False
        choices = first[2] & offered
        # Choose at random: clear some of the lowest set bits, and take the lowest that is left.
        for _ in range(self._dice.choice(range(choices.bit_count()))):
            choices &= choices - 1
        number, visitor = (
            (choices & -choices).bit_length() - 1,
            self.interrupt(run.visitors[first[1]]),
        )
        run.totals.waits += 1
        run.totals.waited += run.tick - visitor.since
        passed = run.tour.index(number) + 1 if self._touring else 0
        self.send(replace(visitor, passed=passed), number)
        return True

    def _give_a_free_node(self) -> bool:
        """Find a free node for the first visitor who needs one. Return whether anything changed."""
        run = self.run
        if not run.homeless:
            return False
        self.nodes.grow_to(len(run.visitors))
        visitor = run.visitors[run.homeless[0][1]]
        if (number := self.nodes.nearest_vacant(visitor.route[-1])) is not None:
            self.send(self.interrupt(visitor), number)
            return True
        # Free nodes run short only after removals. A waiting visitor must then let go of their
        # target, which would otherwise block everyone else (P12).
        for _, number in run.homeless:
            if (visitor := run.visitors[number]).node is not None:
                self.nodes.release(visitor.node)
                run.visitors[number] = replace(visitor, node=None)
                return True
        return False

    def _admit(self) -> bool:
        """Admit the first in the queue if there is room. Return whether somebody was admitted."""
        run, totals, level = self.run, self.run.totals, self.run.level
        if not (totals.queueing and run.entrances):
            return False
        count, number = len(run.visitors) + 1, totals.admitted
        if not (count <= run.targets.bit_count() if self._touring else self.nodes.grow_to(count)):
            return False
        gate = run.nodes[Dice(run.seed, _GATE, number).choice(run.entrances)].at
        share = Dice(run.seed, _SPEED, number).fraction()
        speed = (level.slowest + (level.fastest - level.slowest) * share) * TICK
        queued = run.tick - max(1, math.ceil(run.first_in_queue))
        visitor = Visitor(number, speed, run.tick, queued, run.tick, (gate,), run.tick)
        totals.admitted += 1
        totals.queued += queued
        totals.most_inside = max(totals.most_inside, count)
        run.first_in_queue += self._gap(totals.admitted)
        if (free := None if self._touring else self.nodes.nearest_vacant(gate)) is None:
            self.choose(visitor)
        else:
            self.send(visitor, free)
        return True

    def _gap(self, number: int) -> float:
        """Return the ticks before arrival `number`: anything up to twice the mean."""
        return 2 * MINUTE / self.run.level.arrivals * Dice(self.run.seed, _GAP, number).fraction()
