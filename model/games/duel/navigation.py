"""What a bot remembers of the map, and where it wants to go."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from model.core.rng import Rng
from model.games.duel.field_bits import indices_in, offsets_in, ring_numbers, rings_from
from model.games.duel.hexes import AxialBox, Mask, field_block, lengths
from model.games.duel.orders import LegalOrders
from model.games.duel.sight import clear_from
from model.games.duel.state import FLOOR, ROCK, SEEN, VISIBLE_LIGHT, DuelView

_SEARCH_LIMIT = 600  # fields: on a large map the nearest goals will do
_NOISE = np.array([Rng(number).fraction() for number in range(2003)])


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
        gone = surely_in_sight.data  # quicker to index than the array
        self.lights = {index for index in self.lights if not gone[index]}
        self.lights.update(view.indices_with(VISIBLE_LIGHT))

    def preference_for(self, light: int) -> float:
        """Return this bot's fixed, random liking for a light, from 0 to 1.

        It breaks ties. Breaking them by direction would favour one side of a symmetric map.
        """
        return Rng(self._preference_seed, light).fraction()

    def choose_goal(self, orders: LegalOrders, worth_of_light: Callable[[int, int], float]) -> int:
        """Return the index of the best known light, or else of an unknown or long unseen field.

        `worth_of_light` scores a light from its index and the number of steps to it.
        """
        if self.lights and (steps := _steps_to(orders, self.lights, 20 * _SEARCH_LIMIT)):
            self._exploring_to = None
            worths = {light: worth_of_light(light, away) for light, away in steps.items()}
            most = max(worths.values())
            best = [light for light, worth in worths.items() if worth == most]
            return best[0] if len(best) == 1 else max(best, key=self.preference_for)
        goal = self._exploring_to
        if (
            goal is None
            or orders.view.chart[goal] & SEEN
            or not _steps_to(orders, [goal], _SEARCH_LIMIT)
        ):
            goal = self._exploring_to = self._choose_field_to_explore(orders)
        return goal

    def _choose_field_to_explore(self, orders: LegalOrders) -> int:
        view = orders.view
        indices, steps = ring_numbers(_nearest_rings(orders), len(view.chart))
        unknown = view.flags[indices] & (FLOOR | ROCK) == 0
        # The corners of a bounding box are seldom on the map.
        remote = _remoteness(view.box)[indices]
        stale = np.minimum(view.round - self._last_seen[indices], 24) / 2
        appeal = np.where(unknown, 12 - 0.4 * remote, stale - 0.15 * remote) - 0.4 * abs(steps - 4)
        # Any stretch of one long list of random numbers is as good as a new list, and far quicker.
        noise = _NOISE.take(
            np.arange(len(indices)) + self._rng.next_int() % len(_NOISE), mode="wrap"
        )
        return int(indices[(appeal + 3 * noise).argmax()])


def _rings_round(orders: LegalOrders) -> Iterator[int]:
    """Yield the rings of fields round the player. Fields that are not known count as free."""
    return rings_from(orders.box.index(orders.position), orders.open_bits, orders.box.stride)


def _nearest_rings(orders: LegalOrders) -> list[int]:
    """Return the rings round the player, until they hold `_SEARCH_LIMIT` fields."""
    rings, searched = [], 0
    for ring in _rings_round(orders):
        rings.append(ring)
        if (searched := searched + ring.bit_count()) >= _SEARCH_LIMIT:
            break
    return rings


def _steps_to(orders: LegalOrders, goals: Iterable[int], limit: int) -> dict[int, int]:
    """Return the steps to each goal that is found within `limit` fields.

    Once one is found, the others must be within `_SEARCH_LIMIT`.
    """
    found, searched, wanted = {}, 0, sum([1 << goal for goal in goals])
    for steps, ring in enumerate(_rings_round(orders)):
        if reached := ring & wanted:
            for index in indices_in(reached):
                found[index] = steps
            wanted, limit = wanted ^ reached, _SEARCH_LIMIT
        if not wanted or (searched := searched + ring.bit_count()) >= limit:
            break
    return found


@lru_cache(maxsize=2)
def _remoteness(box: AxialBox) -> NDArray[np.int16]:
    """Return, for each index, twice its distance from the middle of the box."""
    (height, width), (q, r) = box.shape, box.origin
    fields = field_block(range(q, q + width), range(r, r + height))
    twice_the_middle = (2 * box.q + box.width - 1, 2 * box.r + box.height - 1)
    return lengths(2 * fields - twice_the_middle).ravel().astype(np.int16)


def steps_gained(orders: LegalOrders, goal: int) -> list[int]:
    """Return how many steps nearer to the goal each of the moves leads.

    Passing through the goal counts as arriving.
    """
    _, indices, lowest, ends = orders.reach
    steps_away = {}
    for steps, ring in enumerate(rings_from(goal, orders.open_bits, orders.box.stride)):
        if reached := ring >> lowest & ends:
            ends ^= reached
            for offset in offsets_in(reached):
                steps_away[lowest + offset] = steps
            if not ends:
                break
    now = steps_away[indices[0][0]]  # the first move is to stay
    return [now if first == goal else now - steps_away[end] for first, end in indices]


def surely_in_sight(view: DuelView) -> Mask:
    """Return the fields whose lines from the viewer cross only ground that is known to be free."""
    unsure = (~view.flag_mask(FLOOR)).tobytes()
    return clear_from(view.box, unsure, view.me.at, view.options.sight_limit)
