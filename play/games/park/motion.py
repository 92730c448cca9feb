"""Every visitor's position at any moment, kept in arrays for fast drawing."""

import math
from itertools import pairwise

import numpy as np

from model.games.park.level import SIDE_DIRECTIONS
from model.games.park.pathfinding import distance
from model.games.park.state import ParkState, Visitor
from play.graphics.array_paths import Floats

# The columns of a visitor's row: where the current straight leg starts, the movement in one tick,
# the ticks between which the leg is valid, the heading, and the owned node's position and kind.
X, Y, DX, DY, FROM, UNTIL, HEADING, NODE_X, NODE_Y, OWNS = range(10)
OWNS_NOTHING, OWNS_PLACED_NODE, OWNS_MADE_NODE = range(3)  # the values of the OWNS column


class VisitorMotion:
    """A row for each visitor, which is recomputed only when they turn or change activity."""

    def __init__(self) -> None:
        self.numbers = np.zeros(0, np.int64)
        self.rows: Floats = np.zeros((0, OWNS + 1))
        self.positions: Floats = np.zeros((0, 2))
        self._run: ParkState | None = None
        self._visitors: list[Visitor] = []  # kept alive, so that their ids are not reused
        self._ids = np.zeros(0, np.int64)

    def move_to(self, run: ParkState, tick: float) -> None:
        """Update `positions` for `tick`, which may be a little past the state's own."""
        if run is not self._run:
            self._load_run(run)
        rows = self.rows
        for row in np.flatnonzero((rows[:, UNTIL] <= tick) | (rows[:, FROM] > tick)).tolist():
            rows[row] = _current_leg(run, self._visitors[row], tick)
        self.positions = rows[:, X : Y + 1] + rows[:, DX : DY + 1] * (tick - rows[:, FROM, None])

    def _load_run(self, run: ParkState) -> None:
        """Switch to another state, keeping the rows of the visitors who have not changed."""
        visitors, count = list(run.visitors.values()), len(run.visitors)
        numbers = np.fromiter(run.visitors, np.int64, count)  # rising, as they were admitted
        ids = np.fromiter(map(id, visitors), np.int64, count)
        if len(self.numbers):
            old = self.numbers.searchsorted(numbers).clip(0, len(self.numbers) - 1)
            self.rows = self.rows[old]
            self.rows[self._ids[old] != ids, UNTIL] = -1
        else:
            self.rows = np.full((count, OWNS + 1), -1.0)
        self._run, self._visitors, self.numbers, self._ids = run, visitors, numbers, ids


def _current_leg(run: ParkState, visitor: Visitor, tick: float) -> tuple[float, ...]:
    """Return the visitor's row at `tick`."""
    node = None if visitor.node is None else run.nodes[visitor.node]
    owned = (
        (*node.at, OWNS_MADE_NODE if node.origin == "made" else OWNS_PLACED_NODE)
        if node
        else (0, 0, OWNS_NOTHING)
    )
    # Steps of the golden angle make standing visitors face all ways.
    start, heading = float(visitor.start), visitor.number * 2.4
    for a, b in pairwise(visitor.route):
        ticks = distance(a, b) / visitor.speed
        if ticks:
            heading = math.atan2(b[1] - a[1], b[0] - a[0])
            if tick < start + ticks:
                step = (b[0] - a[0]) / ticks, (b[1] - a[1]) / ticks
                return (*a, *step, start, start + ticks, heading, *owned)
            start += ticks
    if node and node.target and visitor.doing == "looking":
        heading = math.atan2(*SIDE_DIRECTIONS[node.target.side][::-1])
    return (*visitor.route[-1], 0, 0, start, math.inf, heading, *owned)
