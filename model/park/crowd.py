"""The visitors (P3 to P10). Nobody is looked at except when his walk or his look ends."""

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

# What is drawn by a visitor's number, so that each mode gets the same people at the same times.
_GAP, _SPEED, _GATE = range(3)


class Crowd:
    """Changes the run that it is given."""

    def __init__(self, run: Run) -> None:
        self.run, self.nodes, self.traces = run, Nodes(run), Traces()
        self._ways, self._dice, self._touring = run.ways, Dice(run.dice), run.level.mode == "tour"

    def done(self) -> Run:
        self.run.dice = self._dice.state
        self.traces.add_to(self.run)
        return self.run

    def move_on(self) -> None:
        """End the walks and looks that are due, and let people come to the gates."""
        run = self.run
        while run.due and run.due[0][0] <= run.tick:
            visitor = run.visitors.get(heapq.heappop(run.due)[1])
            if visitor and visitor.until == run.tick:  # or an edit has changed his plans
                self._finish(visitor)
        while not run.closed and run.next_arrival <= run.tick:
            run.totals.arrived += 1
            run.next_arrival += self._gap(run.totals.arrived)

    def settle(self) -> None:
        """Hand out nodes until nobody can claim one."""
        run = self.run
        while self._give_a_target() or self._give_a_free_node() or self._admit():
            pass
        self.nodes.shrink_to(len(run.visitors))
        frozen = len(run.waiting) == len(run.visitors) > 0
        run.totals.freezes += frozen and not run.frozen
        run.frozen = frozen

    def interrupt(self, visitor: Visitor) -> Visitor:
        """End whatever he is doing. He stands where he has got to, and still owns his node."""
        run, idle = self.run, 0
        route = visitor.trodden(run.tick) if run.tick != visitor.until else visitor.route
        if visitor.doing == "waiting":
            idle, key = run.tick - visitor.start, (visitor.since, visitor.number)
            for line in (run.waiting, run.homeless):
                if (at := bisect_left(line, key)) < len(line) and line[at][:2] == key:
                    del line[at]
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
        """For someone who stands: leave, or join those who wait for a node."""
        if wants := self._wanted_by(visitor):
            self._wait(visitor, wants)
        else:
            self.leave(visitor)

    def leave(self, visitor: Visitor) -> None:
        """By the nearest exit. With none, he waits on the spot."""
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
        housed = visitor.node is not None and run.nodes[visitor.node].role == "free"
        if wants and not (self._touring or housed):
            insort(run.homeless, (visitor.since, visitor.number))

    def send(self, visitor: Visitor, number: int) -> None:
        """He claims a node, gives up the one that he held, and sets out (P3)."""
        node, here = self.run.nodes[number], visitor.route[-1]
        self.nodes.release(visitor.node)
        self.nodes.claim(number, visitor.number)
        way = self._way(here, node.at) if node.target else self._ways.route(here, node.at)
        self._walk(replace(visitor, node=number), *way, "walking")

    def _way(self, start: Spot, hub: Spot) -> tuple[float, Route]:
        length, route = self._ways.route(hub, start)
        return length, route[::-1]

    def _walk(
        self, visitor: Visitor, length: float, route: Route, doing: Literal["walking", "leaving"]
    ) -> None:
        self._occupy(replace(visitor, doing=doing, route=route), math.ceil(length / visitor.speed))

    def _occupy(self, visitor: Visitor, ticks: int) -> None:
        run, until = self.run, self.run.tick + max(1, ticks)
        run.visitors[visitor.number] = replace(visitor, start=run.tick, until=until)
        heapq.heappush(run.due, (until, visitor.number))

    def _finish(self, was: Visitor) -> None:
        run, visitor = self.run, self.interrupt(was)
        if was.doing == "leaving":
            del run.visitors[was.number]
            run.totals.left += 1
            return
        assert was.node is not None
        target, bit = run.nodes[was.node].target, 1 << was.node
        if was.doing == "looking":
            run.uses[was.node] = replace(run.uses[was.node], looks=run.uses[was.node].looks + 1)
            self.choose(replace(visitor, seen=was.seen | bit, since=run.tick))
        elif target and not was.seen & bit:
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
        unseen = self.run.targets & ~visitor.seen
        if not self._touring:
            return unseen
        return next((1 << n for n in self.run.tour[visitor.passed :] if unseen >> n & 1), 0)

    def _give_a_target(self) -> bool:
        """To whoever has waited longest, of those who want one that is unowned (P7)."""
        run = self.run
        if not (offered := run.unowned & ~run.spurned):
            return False
        first = next((each for each in run.waiting if each[2] & offered), None)
        if first is None:
            run.spurned = run.unowned
            return False
        choices = first[2] & offered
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
        run = self.run
        if not run.homeless:
            return False
        self.nodes.grow_to(len(run.visitors))
        visitor = run.visitors[run.homeless[0][1]]
        if (number := self.nodes.nearest_vacant(visitor.route[-1])) is not None:
            self.send(self.interrupt(visitor), number)
            return True
        # Only after removals. Holding on to a target would block everyone else (P12).
        for _, number in run.homeless:
            if (visitor := run.visitors[number]).node is not None:
                self.nodes.release(visitor.node)
                run.visitors[number] = replace(visitor, node=None)
                return True
        return False

    def _admit(self) -> bool:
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
        """Before that arrival: anything up to twice the mean."""
        return 2 * MINUTE / self.run.level.arrivals * Dice(self.run.seed, _GAP, number).fraction()
