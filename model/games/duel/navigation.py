"""What a bot remembers of the map, and where it wants to go."""

from collections.abc import Callable, Iterator

import numpy as np

from model.core.rng import Rng
from model.games.duel.hexes import Field, Mask, distance
from model.games.duel.orders import LegalOrders, Steps
from model.games.duel.sight import clear_from
from model.games.duel.state import FLOOR, ROCK, SEEN, VISIBLE_LIGHT, DuelView

_SEARCH_LIMIT = 600  # fields: on a large map the nearest goals will do


def breadth_first(view: DuelView, obstacles: bytes, start: int) -> Iterator[tuple[int, int]]:
    """Yield each reachable index with its steps from `start`, nearest first.

    Fields that are not known count as free.
    """
    offsets, visited, front, steps = view.box.neighbour_offsets, bytearray(obstacles), [start], 0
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


class Navigator:
    """Chooses a bot's goal. Remembers lights that are out of sight, and when fields were seen."""

    def __init__(self, view: DuelView, rng: Rng) -> None:
        self.lights: set[int] = set()
        self._rng, self._preference_seed = rng, rng.next_int()
        self._last_seen = np.zeros(len(view.chart), np.int32)
        self._exploring_to: int | None = None

    def observe(self, view: DuelView, surely_in_sight: Mask) -> None:
        """Remember what a view shows, and forget the lights that are certainly gone."""
        self._last_seen[view.flag_mask(SEEN)] = view.round
        self.lights = {index for index in self.lights if not surely_in_sight[index]}
        self.lights.update(np.flatnonzero(view.flag_mask(VISIBLE_LIGHT)).tolist())

    def preference_for(self, light: int) -> float:
        """Return this bot's fixed, random liking for a light, from 0 to 1.

        It breaks ties. Breaking them by direction would favour one side of a symmetric map.
        """
        return Rng(self._preference_seed, light).fraction()

    def choose_goal(self, orders: LegalOrders, worth_of_light: Callable[[int, int], float]) -> int:
        """Return the index of the best known light, or else of an unknown or long unseen field.

        `worth_of_light` scores a light from its index and the number of steps to it.
        """
        view, box = orders.view, orders.box
        here, nearest = box.index(orders.position), dict[int, int]()
        wants_a_light, unreached = bool(self.lights), len(self.lights)
        for index, steps in breadth_first(view, orders.obstacles, here):
            nearest[index] = steps
            if index in self.lights:
                wants_a_light, unreached = False, unreached - 1
                if not unreached:
                    break
            if len(nearest) >= _SEARCH_LIMIT * (20 if wants_a_light else 1):
                break
        if lights := sorted(self.lights & nearest.keys()):
            self._exploring_to = None
            return max(
                lights, key=lambda n: (worth_of_light(n, nearest[n]), self.preference_for(n))
            )
        goal = self._exploring_to
        if goal not in nearest or view.chart[goal] & SEEN:
            goal = self._exploring_to = self._choose_field_to_explore(view, nearest)
        assert goal is not None
        return goal

    def _choose_field_to_explore(self, view: DuelView, nearest: dict[int, int]) -> int:
        box = view.box
        twice_the_middle = (2 * box.q + box.width - 1, 2 * box.r + box.height - 1)

        def appeal(index: int) -> float:
            unknown = not view.chart[index] & (FLOOR | ROCK)
            stale = 12 if unknown else min(view.round - self._last_seen[index], 24) / 2
            # The corners of a bounding box are seldom on the map.
            q, r = box.field(index)
            remote = distance((2 * q, 2 * r), twice_the_middle) * (0.4 if unknown else 0.15)
            return float(stale - 0.4 * abs(nearest[index] - 4) - remote + 3 * self._rng.fraction())

        return max(nearest, key=appeal)


def steps_to_goal(orders: LegalOrders, goal: int) -> dict[Field, int]:
    """Return the steps to the goal from each field on which a move may end."""
    box, steps_away = orders.box, dict[Field, int]()
    ends = {box.index(end): end for end in map(orders.end_of, orders.moves)}
    for index, steps in breadth_first(orders.view, orders.obstacles, goal):
        if index in ends:
            steps_away[ends[index]] = steps
            if len(steps_away) == len(ends):
                break
    return {end: steps_away.get(end, 0) for end in ends.values()}


def steps_gained(orders: LegalOrders, steps_away: dict[Field, int], steps: Steps) -> int:
    """Return how many steps nearer a move leads. Passing through the goal counts as arriving."""
    arrives = any(steps_away[step] == 0 for step in steps)
    return steps_away[orders.position] - (0 if arrives else steps_away[orders.end_of(steps)])


def surely_in_sight(view: DuelView) -> Mask:
    """Return the fields whose lines from the viewer cross only ground that is known to be free."""
    unsure = (~view.flag_mask(FLOOR)).tobytes()
    return clear_from(view.box, unsure, view.me.at, view.options.sight_limit)
