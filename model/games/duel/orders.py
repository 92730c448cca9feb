"""The legal orders (D9, D10, D13).

They are judged on the player's view, so that a refusal gives away no secret.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from model.core.errors import Refused
from model.games.duel.hexes import Field, Mask, distance, neighbours
from model.games.duel.lines import is_clear
from model.games.duel.sight import clear_from
from model.games.duel.state import ROCK, DuelView, Order

Steps = tuple[Field, ...]


class LegalOrders(Sequence[Order]):
    """A view's legal orders. A large map has millions, so each is made only when asked for."""

    def __init__(self, view: DuelView) -> None:
        self.view, self.box, self.position = view, view.box, view.me.at
        self._inside = self.box.inside_mask().ravel()
        self.obstacles = (view.flag_mask(ROCK) | ~self._inside).tobytes()  # only the known ones

    def is_open(self, field: Field) -> bool:
        """Return whether a field is in the box and not known to be an obstacle."""
        return self.box.contains(field) and not self.obstacles[self.box.index(field)]

    @cached_property
    def moves(self) -> list[Steps]:
        """Every legal sequence of no, one or two steps."""
        firsts = list(filter(self.is_open, neighbours(self.position)))
        pairs = [(a, b) for a in firsts for b in filter(self.is_open, neighbours(a))]
        return [(), *((first,) for first in firsts), *pairs]

    def end_of(self, steps: Steps) -> Field:
        """Return the field on which these steps end."""
        return steps[-1] if steps else self.position

    def can_shoot_after(self, steps: Steps) -> bool:
        return len(steps) <= self.view.options.steps_with_shot

    def targets_from(self, field: Field) -> Mask:
        """Return a flat mask of the fields that may be shot at from `field`."""
        return clear_from(self.box, self.obstacles, field) & self._inside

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
