"""What a player remembers of lights and of the opponent. It comes from their views alone (D8)."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from model.core.match import VisibleMatch
from model.games.duel.hexes import Field
from model.games.duel.navigation import surely_in_sight
from model.games.duel.state import SEEN, VISIBLE_LIGHT, DuelView

# After a jump, earlier rounds are replayed. A large map is slow to replay, so it gets fewer.
_MIN_ROUNDS_REPLAYED, _FIELDS_REPLAYED = 16, 60_000


class Sighting(NamedTuple):
    """Where the opponent was seen, and after which round."""

    at: Field
    round: int


@dataclass(frozen=True)
class Memory:
    """The lights that a player has seen and does not know to be gone, and the last sighting."""

    lights: frozenset[Field] = frozenset()
    opponent: Sighting | None = None

    def after(self, view: DuelView) -> "Memory":
        """Return the memory with a seat's next view added to it."""
        assert view.seat in (0, 1)
        box, report, other = view.box, view.me.report, view.figures[1 - view.seat]
        kept = self.lights - set(report.path if report else ())
        if kept:
            in_sight = surely_in_sight(view) | view.flag_mask(SEEN)
            kept = frozenset(light for light in kept if not in_sight[box.index(light)])
        visible = map(box.field, np.flatnonzero(view.flag_mask(VISIBLE_LIGHT)).tolist())
        return Memory(
            kept.union(visible), Sighting(other.at, view.round) if other else self.opponent
        )


class Memories:
    """Keeps each seat's memory of a match, through take-backs, replays and changes of viewer."""

    def __init__(self, match: VisibleMatch) -> None:
        self._match = match
        self._by_round: Mapping[int, dict[int, Memory]] = {0: {}, 1: {}}  # for each seat

    def at(self, view: DuelView) -> Memory:
        """Return what the viewer remembers at this view. Only a seat remembers anything."""
        for memories in self._by_round.values():  # later rounds may be played differently now
            for later in [number for number in memories if number > view.round]:
                del memories[later]
        if view.seat not in (0, 1):
            return Memory()
        memories = self._by_round[view.seat]
        last = max(memories, default=-1)
        most = max(_MIN_ROUNDS_REPLAYED, _FIELDS_REPLAYED // len(view.chart))
        missed = range(2 * max(last + 1, view.round - most), 2 * view.round, 2)
        memory = memories.get(last, Memory())
        for each in [*(self._match.views(missed, view.seat) if missed else ()), view]:
            memory = memories[each.round] = memory.after(each)
        return memory
