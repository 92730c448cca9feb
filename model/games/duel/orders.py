"""The legal orders (D9, D10, D13).

They are judged on the player's view, so that a refusal gives away no secret.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.core.errors import Refused
from model.games.duel.field_bits import bits_inside, bits_without
from model.games.duel.hexes import DIRECTIONS, AxialBox, Field, Mask, distance, hexagon
from model.games.duel.lines import is_clear
from model.games.duel.sight import clear_from
from model.games.duel.state import ROCK, DuelView, Order

Steps = tuple[Field, ...]


class Reach(NamedTuple):
    """Where a player can go in one round."""

    moves: tuple[Steps, ...]
    indices: tuple[tuple[int, int], ...]  # of each move's first field, and its last
    lowest: int  # no such index is below this
    ends: int  # the set of them all, as in `field_bits`, counted from `lowest`


class LegalOrders(Sequence[Order]):
    """A view's legal orders. A large map has millions, so each is made only when asked for."""

    def __init__(self, view: DuelView) -> None:
        self.view, self.box, self.position = view, view.box, view.me.at

    @cached_property
    def obstacles(self) -> bytes:
        """1 for each index that is known to be an obstacle, or is outside the box."""
        return (self.view.flag_mask(ROCK) | ~_inside(self.box)).tobytes()

    @cached_property
    def open_bits(self) -> int:
        """The set of the other indices, as in `field_bits`."""
        return bits_without(self.view.chart, ROCK) & bits_inside(self.box)

    def is_open(self, field: Field) -> bool:
        """Return whether a field is in the box and not known to be an obstacle."""
        return self.box.contains(field) and not self.view.chart[self.box.index(field)] & ROCK

    @cached_property
    def reach(self) -> Reach:
        box = self.box
        first = box.index(self.position) - 2 * box.stride
        return _reach(box, self.position, self.open_bits >> first & _two_steps_round(box.stride))

    @property
    def moves(self) -> Sequence[Steps]:
        """Every legal sequence of no, one or two steps."""
        return self.reach.moves

    def end_of(self, steps: Steps) -> Field:
        """Return the field on which these steps end."""
        return steps[-1] if steps else self.position

    def can_shoot_after(self, steps: Steps) -> bool:
        return len(steps) <= self.view.options.steps_with_shot

    def targets_from(self, field: Field) -> Mask:
        """Return a flat mask of the fields that may be shot at from `field`."""
        return clear_from(self.box, self.obstacles, field) & _inside(self.box)

    def validate(self, order: Order) -> None:
        """Raise `Refused`, with the reason, unless the order is legal."""
        if len(order.steps) > 2:
            raise Refused("an order has two steps at most")
        for before, step in zip((self.position, *order.steps), order.steps, strict=False):
            if distance(before, step) != 1:
                raise Refused("a step must go to a neighbouring field")
            if not self.is_open(step):
                raise Refused("a step cannot go into a known obstacle")
        if order.shot is None:
            return
        if not self.can_shoot_after(order.steps):
            raise Refused("there is no shot after two steps")
        if not self.box.contains(order.shot):
            raise Refused("a shot must stay within the map's bounds")
        if not is_clear(self.box, self.obstacles, self.end_of(order.steps), order.shot):
            raise Refused("a known obstacle hides that field")

    @cached_property
    def _shots(self) -> list[tuple[Steps, NDArray[np.intp]]]:
        """Each move that allows a shot, with the indices of its targets."""
        moves = list(filter(self.can_shoot_after, self.moves))
        ends = set(map(self.end_of, moves))
        targets = {end: np.flatnonzero(self.targets_from(end)) for end in ends}
        return [(steps, targets[self.end_of(steps)]) for steps in moves]

    @cached_property
    def _first_shot_numbers(self) -> list[int]:
        """The number of each move's first shot, and then the count of all orders."""
        return list(accumulate((len(each) for _, each in self._shots), initial=len(self.moves)))

    def __contains__(self, order: Any) -> bool:
        """Validate the one order, where a `Sequence` would search through them all."""
        try:
            self.validate(order)
        except Refused:
            return False
        return True

    def __len__(self) -> int:
        return self._first_shot_numbers[-1]

    def __getitem__(self, number: Any) -> Any:
        chosen = range(len(self))[number]
        if isinstance(chosen, range):
            return [self[each] for each in chosen]
        if chosen < len(self.moves):
            return Order(self.moves[chosen])
        move = bisect_right(self._first_shot_numbers, chosen) - 1
        steps, targets = self._shots[move]
        return Order(steps, self.box.field(int(targets[chosen - self._first_shot_numbers[move]])))


@lru_cache(maxsize=4)
def _inside(box: AxialBox) -> Mask:
    return box.inside_mask().ravel()


@lru_cache(maxsize=4)
def _two_steps_round(stride: int) -> int:
    """Return the set of the indices within two steps of the index `2 * stride`."""
    return sum(1 << (r + 2) * stride + q for q, r in hexagon(2).tolist())


@lru_cache(maxsize=2048)
def _reach(box: AxialBox, position: Field, open_nearby: int) -> Reach:
    """Work out the moves. `open_nearby` has the open fields, placed as in `_two_steps_round`."""
    here = box.index(position)
    first = here - 2 * box.stride
    directions = list(zip(DIRECTIONS, box.neighbour_offsets, strict=True))

    def steps_from(field: Field, index: int) -> list[tuple[Field, int]]:
        return [
            ((field[0] + dq, field[1] + dr), index + offset)
            for (dq, dr), offset in directions
            if open_nearby >> index + offset - first & 1
        ]

    firsts = steps_from(position, here)
    moves: dict[Steps, tuple[int, int]] = {(): (here, here)}
    moves |= {(a,): (at, at) for a, at in firsts}
    moves |= {(a, b): (at, end) for a, at in firsts for b, end in steps_from(a, at)}
    ends = sum({1 << end - first for _, end in moves.values()})
    return Reach(tuple(moves), tuple(moves.values()), first, ends)
