"""What a bot remembers of the map, and where it wants to go."""

from collections.abc import Callable, Iterator

import numpy as np

from model.dice import Dice
from model.duel.hexes import Field, Mask, distance
from model.duel.orders import Orders, Steps
from model.duel.sight import clear_from
from model.duel.state import FLOOR, LIGHT_SHOWS, ROCK, SEEN, View

_LOOKS_AT = 600  # fields: on a large map the nearest goals will do


def walk(view: View, obstacles: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Yield each reachable index with its steps from `start`, nearest first.

    Fields that are not known count as free.
    """
    offsets, visited, front, steps = view.box.steps, bytearray(obstacles), [start], 0
    visited[start] = 1
    while front:
        reached = []
        for index in front:
            yield index, steps
            for offset in offsets:
                if not visited[index + offset]:
                    visited[index + offset] = 1
                    reached.append(index + offset)
        front, steps = reached, steps + 1


class Scout:
    """Chooses a bot's goal. Remembers lights that are out of sight, and when fields were seen."""

    def __init__(self, view: View, rng: Dice) -> None:
        self.lights: set[int] = set()
        self._dice, self._taste = rng, rng.roll()
        self._last_seen = np.zeros(len(view.chart), np.int32)
        self._wandering_to: int | None = None

    def look(self, view: View, surely_in_sight: Mask) -> None:
        """Remember what a view shows, and forget the lights that are certainly gone."""
        self._last_seen[view.marked(SEEN)] = view.round
        self.lights = {index for index in self.lights if not surely_in_sight[index]}
        self.lights.update(np.flatnonzero(view.marked(LIGHT_SHOWS)).tolist())

    def taste_for(self, light: int) -> float:
        """Return this bot's fixed, random liking for a light, from 0 to 1.

        It breaks ties. Breaking them by direction would favour one side of a symmetric map.
        """
        return Dice(self._taste, light).fraction()

    def goal(self, orders: Orders, worth_of_light: Callable[[int, int], float]) -> int:
        """Return the index of the best known light, or else of an unknown or long unseen field.

        `worth_of_light` scores a light from its index and the number of steps to it.
        """
        view, box = orders.view, orders.box
        here, nearest = box.index(orders.at), dict[int, int]()
        wants_a_light = bool(self.lights)
        for index, steps in walk(view, orders.obstacles, here):
            nearest[index] = steps
            wants_a_light &= index not in self.lights
            if len(nearest) >= _LOOKS_AT * (20 if wants_a_light else 1):
                break
        if lights := sorted(self.lights & nearest.keys()):
            self._wandering_to = None
            return max(lights, key=lambda n: (worth_of_light(n, nearest[n]), self.taste_for(n)))
        goal = self._wandering_to
        if goal not in nearest or view.chart[goal] & SEEN:
            goal = self._wandering_to = self._least_known(view, nearest)
        assert goal is not None
        return goal

    def _least_known(self, view: View, nearest: dict[int, int]) -> int:
        box = view.box
        twice_the_middle = (2 * box.q + box.width - 1, 2 * box.r + box.height - 1)

        def appeal(index: int) -> float:
            unknown = not view.chart[index] & (FLOOR | ROCK)
            stale = 12 if unknown else min(view.round - self._last_seen[index], 24) / 2
            # The corners of a bounding box are seldom on the map.
            q, r = box.field(index)
            remote = distance((2 * q, 2 * r), twice_the_middle) * (0.4 if unknown else 0.15)
            return float(stale - 0.4 * abs(nearest[index] - 4) - remote + 3 * self._dice.fraction())

        return max(nearest, key=appeal)


def steps_left(orders: Orders, goal: int) -> dict[Field, int]:
    """Return the steps to the goal from each field on which a move may end."""
    box, steps_away = orders.box, dict[Field, int]()
    ends = {box.index(end): end for end in map(orders.end_of, orders.moves)}
    for index, steps in walk(orders.view, orders.obstacles, goal):
        if index in ends:
            steps_away[ends[index]] = steps
            if len(steps_away) == len(ends):
                break
    return {end: steps_away.get(end, 0) for end in ends.values()}


def progress_of(orders: Orders, steps_away: dict[Field, int], steps: Steps) -> int:
    """Return how many steps nearer a move leads. Passing through the goal counts as arriving."""
    arrives = any(steps_away[step] == 0 for step in steps)
    return steps_away[orders.at] - (0 if arrives else steps_away[orders.end_of(steps)])


def surely_in_sight(view: View) -> Mask:
    """Return the fields whose lines from the viewer cross only ground that is known to be free."""
    unsure = (~view.marked(FLOOR)).tobytes()
    return clear_from(view.box, unsure, view.me.at, view.options.sight_limit)
