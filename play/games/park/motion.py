"""Every visitor's position, heading and mood at any moment, kept in arrays for fast drawing."""

import math
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from model.games.park import wishes
from model.games.park.pathfinding import distance
from model.games.park.state import TICK_SECONDS, ParkState, Visitor
from play.graphics.array_paths import Floats

# The columns of a visitor's row: where the current straight leg starts, the movement in one tick,
# the ticks between which the leg is valid, the heading, how far they look about them, the owned
# node's position and kind, and the ticks at which they are pleased, give up, and grow fed up.
X, Y, DX, DY, FROM, UNTIL, HEADING, GLANCE, NODE_X, NODE_Y, OWNS = range(11)
PLEASED_AT, GIVES_UP_AT, FED_UP_FROM = range(11, 14)
_COLUMN_COUNT = 14
OWNS_NOTHING, OWNS_PLACED_NODE, OWNS_MADE_NODE = range(3)  # the values of the OWNS column
_TURN_RATE = 0.4  # radians a tick
_MOOD_TICKS = 30  # for which a bubble shows
_GRUMBLE_TICKS = 200  # from one bubble to the next, of someone who is fed up
_LONG_WAIT = 90  # seconds after which a visitor of endless patience is fed up
_NEVER = -1e9


class VisitorMotion:
    """A row for each visitor, which is recomputed only when they turn or change activity."""

    def __init__(self) -> None:
        self.numbers = np.zeros(0, np.int64)
        self.rows: Floats = np.zeros((0, _COLUMN_COUNT))
        self.positions: Floats = np.zeros((0, 2))
        self.headings: Floats = np.zeros(0)  # these turn towards the rows' own, a little at a time
        self._tick = 0.0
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
        wanted = rows[:, HEADING] + rows[:, GLANCE] * np.sin(tick / 23 + self.numbers)
        most = _TURN_RATE * (tick - self._tick) if tick > self._tick - 1 else math.pi
        turns = (wanted - self.headings + math.pi) % math.tau - math.pi
        self.headings = self.headings + turns.clip(-abs(most), abs(most))
        np.copyto(self.headings, wanted, where=np.isnan(turns))  # someone new
        self._tick = tick

    def moods(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Return who shows that they are pleased, and who that they are fed up."""
        pleased, gave_up, grumbling = (self._tick - self.rows[:, PLEASED_AT:]).T
        is_fed_up = (gave_up >= 0) & (gave_up < _MOOD_TICKS)
        # A crowd grumbles by turns, or its bubbles would hide it.
        is_fed_up |= (grumbling >= 0) & (
            (grumbling + 37 * self.numbers) % _GRUMBLE_TICKS < _MOOD_TICKS
        )
        return (pleased >= 0) & (pleased < _MOOD_TICKS) & ~is_fed_up, is_fed_up

    def _load_run(self, run: ParkState) -> None:
        """Switch to another state, keeping the rows of the visitors who have not changed."""
        visitors, count = list(run.visitors.values()), len(run.visitors)
        numbers = np.fromiter(run.visitors, np.int64, count)  # rising, as they were admitted
        ids = np.fromiter(map(id, visitors), np.int64, count)
        if len(self.numbers):
            old = self.numbers.searchsorted(numbers).clip(0, len(self.numbers) - 1)
            self.rows = self.rows[old]
            self.rows[self._ids[old] != ids, UNTIL] = -1
            self.headings = np.where(self.numbers[old] == numbers, self.headings[old], np.nan)
        else:
            self.rows = np.full((count, _COLUMN_COUNT), -1.0)
            self.headings = np.full(count, np.nan)
        self._run, self._visitors, self.numbers, self._ids = run, visitors, numbers, ids


def _current_leg(run: ParkState, visitor: Visitor, tick: float) -> tuple[float, ...]:
    """Return the visitor's row at `tick`."""
    node = None if visitor.node is None else run.nodes[visitor.node]
    owned = (
        (*node.at, OWNS_MADE_NODE if node.origin == "made" else OWNS_PLACED_NODE)
        if node
        else (0, 0, OWNS_NOTHING)
    )
    rest = *owned, *_mood_ticks(run, visitor)
    # Steps of the golden angle make standing visitors face all ways.
    start, heading, glance, pace = float(visitor.start), visitor.number * 2.4, 0.9, visitor.pace
    for a, b in pairwise(visitor.route):
        if ticks := distance(a, b) / pace:
            heading, glance = math.atan2(b[1] - a[1], b[0] - a[0]), 0.0
            if tick < start + ticks:
                step = (b[0] - a[0]) / ticks, (b[1] - a[1]) / ticks
                return (*a, *step, start, start + ticks, heading, glance, *rest)
            start += ticks
    if node and node.looks_at is not None:
        (x, y), (from_x, from_y) = run.target(node.looks_at).attraction_centre, node.at
        heading, glance = math.atan2(y - from_y, x - from_x), 0.2
    return (*visitor.route[-1], 0, 0, start, math.inf, heading, glance, *rest)


def _mood_ticks(run: ParkState, visitor: Visitor) -> tuple[float, float, float]:
    """Return the last three columns of a visitor's row."""
    pleased, fed_up = _NEVER, -_NEVER
    gave_up = visitor.gave_up_at if visitor.gave_up_at >= 0 else _NEVER
    if visitor.doing == "looking":
        pleased = max(visitor.start, visitor.until - _MOOD_TICKS)
    elif visitor.doing == "leaving":  # their verdict, as they near the exit
        verdict = visitor.until - _MOOD_TICKS
        pleased, gave_up = (
            (verdict, gave_up) if wishes.satisfaction(visitor) >= 0.75 else (pleased, verdict)
        )
    elif visitor.is_waiting:
        fed_up = visitor.since + (0.6 * run.level.patience or _LONG_WAIT) / TICK_SECONDS
    return pleased, gave_up, fed_up
