"""Where another node would fit (P10): the points of a grid, half the spacing apart."""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from model.figures import Spot
from model.park.level import SIGHT_SIZE
from model.park.ways import Floats, Ways

# For each point: how many nodes are too near, and off the ground one more; and above those bits,
# how many sights it lies in. People stand in a sight only when there is no other room.
Crowding = NDArray[np.uint32]
_IN_A_SIGHT = 1 << 16
_MOST_POINTS = 120_000


class Room:
    def __init__(self, ways: Ways, spacing: float) -> None:
        left, top, right, bottom = ways.ground.bounds
        self._spacing, self._step = spacing, spacing / 2
        while (right - left) * (bottom - top) > _MOST_POINTS * self._step**2:
            self._step *= 2
        self._xs, self._ys = (
            np.arange(low + self._step / 2, high, self._step).round(3)
            for low, high in ((left, right), (top, bottom))
        )
        points = np.stack(np.meshgrid(self._xs, self._ys), axis=-1)
        self._bare = (~ways.holds(points)).astype(np.uint32).tobytes()

    def crowded_by(self, spots: list[Spot]) -> bytearray:
        kept = bytearray(self._bare)
        for spot in spots:
            self.mark(kept, spot, True)
        return kept

    def mark(self, kept: bytearray, spot: Spot, come: bool, sight: bool = False) -> None:
        """A node, or a target's sight, has come there or gone."""
        reach = 0.72 * SIGHT_SIZE if sight else self._spacing
        window, squares = self._round(kept, spot, reach)
        near = (squares < reach**2 - 1e-6) * np.uint32(_IN_A_SIGHT if sight else 1)
        (np.add if come else np.subtract)(window, near, out=window)

    def nearest(self, kept: bytearray, spot: Spot) -> Spot | None:
        reach = 4 * self._spacing
        while True:
            window, squares = self._round(kept, spot, reach)
            squares[window > 0] += 1e9
            squares[window % _IN_A_SIGHT > 0] = math.inf
            whole = window.nbytes == len(kept)
            if (least := squares.min(initial=math.inf)) <= reach**2 or (whole and least < math.inf):
                row, column = divmod(int(squares.argmin()), squares.shape[1])
                rows, columns = self._spans(spot, reach)
                return float(self._xs[columns][column]), float(self._ys[rows][row])
            if whole:
                return None
            reach *= 2

    def open_spots(self, kept: bytearray) -> Floats:
        """As many as would fit together, near enough: those of every other row and column."""
        by = math.ceil(self._spacing / self._step)
        rows, columns = np.nonzero(self._grid(kept)[::by, ::by] == 0)
        return np.column_stack([self._xs[columns * by], self._ys[rows * by]])

    def _grid(self, kept: bytearray) -> Crowding:
        return np.frombuffer(kept, np.uint32).reshape(len(self._ys), len(self._xs))

    def _spans(self, spot: Spot, reach: float) -> tuple[slice, slice]:
        columns, rows = (
            slice(*axis.searchsorted((at - reach, at + reach)))
            for axis, at in ((self._xs, spot[0]), (self._ys, spot[1]))
        )
        return rows, columns

    def _round(self, kept: bytearray, spot: Spot, reach: float) -> tuple[Crowding, Floats]:
        rows, columns = self._spans(spot, reach)
        squares = (self._ys[rows, None] - spot[1]) ** 2 + (self._xs[columns] - spot[0]) ** 2
        return self._grid(kept)[rows, columns], squares


@lru_cache(maxsize=3)
def room_of(ways: Ways, spacing: float) -> Room:
    return Room(ways, spacing)
