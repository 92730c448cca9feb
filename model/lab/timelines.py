"""How something of each seat, such as its points, changes in the course of a game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from model.lab.estimates import Estimate, estimate_from_sums
from model.lab.metrics import TimelineSpec

_MAX_MOMENTS = 40
_SHOWN_CHANGES = 0.95  # a few very long games would squeeze all the rest into a corner


@dataclass(frozen=True)
class TimelineData:
    """A timeline, ready to draw: for each seat, the mean at each of some moments."""

    spec: TimelineSpec
    times: Sequence[int]
    seats: Sequence[Sequence[Estimate]]


class TimelineSums:
    """Adds up one timeline over many games. A game that has ended keeps its last values."""

    def __init__(self) -> None:
        # By seat and time: how often the value changed, by how much, and by how much its square.
        self._changes = dict[tuple[int, int], list[float]]()

    def add(self, values: Mapping[int, Sequence[tuple[int, float]]]) -> None:
        """Add one game: for each seat, the times at which it got a new value, and that value."""
        for seat, changes in values.items():
            before = 0.0
            for time, value in changes:
                sums = self._changes.setdefault((seat, time), [0, 0, 0])
                sums[0] += 1
                sums[1] += value - before
                sums[2] += value * value - before * before
                before = value

    def data(self, spec: TimelineSpec, seats: int, games: int) -> TimelineData:
        table = np.zeros((seats, 1 + max((time for _, time in self._changes), default=0), 3))
        for place, sums in self._changes.items():
            table[place] = sums
        table = table.cumsum(axis=1)
        counts = table[..., 0].sum(axis=0) - table[:, 0, 0].sum()
        last = int(np.searchsorted(counts, _SHOWN_CHANGES * counts[-1]))
        times = np.unique(np.linspace(0, last, _MAX_MOMENTS).round().astype(int)).tolist()
        means = [[_mean(games, *sums[1:]) for sums in own[times].tolist()] for own in table]
        return TimelineData(spec, times, means)


def _mean(games: int, total: float, squares: float) -> Estimate:
    return estimate_from_sums("mean", games, total, squares).at_least(0)
