"""Every visitor's position, heading and mood at any moment, kept in arrays for fast drawing."""

import math
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from model.games.park import wishes
from model.games.park.pathfinding import lengths
from model.games.park.state import TICK_SECONDS, ParkState, Visitor
from play.graphics.array_paths import Floats

# The columns of a straight leg of a route: where it starts, the movement in one tick, the ticks
# between which it is walked, the heading, and how far the visitor looks about them meanwhile.
_LEG_COLUMNS, _COLUMN_COUNT = 8, 14
X, Y, DX, DY, FROM, UNTIL, HEADING, GLANCE = range(_LEG_COLUMNS)
# A visitor's row has their present leg. Then come the owned node's position and kind, and the
# ticks at which they are pleased, give a target up, and grow fed up.
NODE_X, NODE_Y, OWNS, PLEASED_AT, GIVES_UP_AT, FED_UP_FROM = range(_LEG_COLUMNS, _COLUMN_COUNT)
OWNS_NOTHING, OWNS_PLACED_NODE, OWNS_MADE_NODE = range(3)  # the values of the OWNS column
_TURN_RATE = 0.4  # radians a tick
_MOOD_TICKS = 30  # for which a bubble shows
_GRUMBLE_TICKS = 200  # from one bubble to the next, of someone who is fed up
_LONG_WAIT = 90  # seconds after which a visitor of endless patience is fed up
_NEVER = -1e9


class VisitorMotion:
    """A row for each visitor. Their route is cut into legs once, when their activity changes."""

    def __init__(self) -> None:
        self.numbers = np.zeros(0, np.int64)
        self.rows: Floats = np.zeros((0, _COLUMN_COUNT))
        self.positions: Floats = np.zeros((0, 2))
        self.headings: Floats = np.zeros(0)  # these turn towards the rows' own, a little at a time
        self._tick = 0.0
        self._run: ParkState | None = None
        self._visitors: list[Visitor] = []  # kept alive, so that their ids are not reused
        self._ids = np.zeros(0, np.int64)
        self._legs: Floats = np.zeros((0, _LEG_COLUMNS))  # of all routes, with room for more
        self._leg_count = 0  # how many of them are filled in
        self._spans = np.zeros((0, 3), np.int64)  # each visitor's first, present and last leg

    def move_to(self, run: ParkState, tick: float) -> None:
        """Update `positions` for `tick`, which may be a little past the state's own."""
        if run is not self._run:
            self._load_run(run)
        rows, (first, present, _) = self.rows, self._spans.T
        late = np.flatnonzero((rows[:, UNTIL] <= tick) | (rows[:, FROM] > tick))
        present[late] = np.where(rows[late, FROM] > tick, first[late], present[late])
        behind = late
        while len(behind := behind[self._legs[present[behind], UNTIL] <= tick]):
            present[behind] += 1  # the last leg never ends
        rows[late, :_LEG_COLUMNS] = self._legs[present[late]]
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
            self.rows, self._spans = self.rows[old], self._spans[old]
            self.headings = np.where(self.numbers[old] == numbers, self.headings[old], np.nan)
            changed = np.flatnonzero(self._ids[old] != ids)
        else:
            self.rows, self._spans = (
                np.zeros((count, _COLUMN_COUNT)),
                np.zeros((count, 3), np.int64),
            )
            self.headings, changed = np.full(count, np.nan), np.arange(count)
        self._run, self._visitors, self.numbers, self._ids = run, visitors, numbers, ids
        if len(changed):
            self._replace_routes(run, changed)

    def _replace_routes(self, run: ParkState, changed: NDArray[np.intp]) -> None:
        visitors = [self._visitors[row] for row in changed.tolist()]
        legs, counts = _legs_of(run, visitors)
        self._spans[changed] = 0, 0, -1
        if self._leg_count + len(legs) > len(self._legs):
            self._make_room(len(legs))
        firsts = self._leg_count + counts.cumsum() - counts
        self._legs[self._leg_count : self._leg_count + len(legs)] = legs
        self._leg_count += len(legs)
        self._spans[changed] = np.column_stack([firsts, firsts, firsts + counts - 1])
        self.rows[changed, :_LEG_COLUMNS] = self._legs[firsts]
        self.rows[changed, _LEG_COLUMNS:] = [
            (*_owned(run, v), *_mood_ticks(run, v)) for v in visitors
        ]

    def _make_room(self, wanted: int) -> None:
        """Move the legs that are still in use to an array with room for many more."""
        first, _, last = self._spans.T
        counts = last + 1 - first
        shifts = first - (counts.cumsum() - counts)
        kept = self._legs[np.arange(counts.sum()) + shifts.repeat(counts)]
        self._legs = np.empty((2 * (len(kept) + wanted), _LEG_COLUMNS))
        self._legs[: len(kept)], self._leg_count = kept, len(kept)
        self._spans -= shifts[:, None]


def _legs_of(run: ParkState, visitors: list[Visitor]) -> tuple[Floats, NDArray[np.int64]]:
    """Return the legs of all these visitors, and how many each has. Each ends by standing still."""
    counts = np.array([len(each.route) for each in visitors])
    lasts = counts.cumsum() - 1
    numbers = chain.from_iterable(chain.from_iterable(each.route for each in visitors))
    points = np.fromiter(numbers, float).reshape(-1, 2)
    steps = np.roll(points, -1, axis=0) - points
    steps[lasts] = 0
    ticks = lengths(steps) / np.repeat([each.pace for each in visitors], counts)
    before = ticks.cumsum() - ticks
    starts = before + (np.array([v.start for v in visitors]) - before[lasts + 1 - counts]).repeat(
        counts
    )
    legs = np.zeros((len(points), _LEG_COLUMNS))
    legs[:, X : Y + 1], legs[:, DX : DY + 1] = points, steps / np.maximum(ticks, 1e-9)[:, None]
    legs[:, FROM], legs[:, UNTIL] = starts, np.roll(starts, -1)
    legs[:, HEADING] = np.arctan2(steps[:, 1], steps[:, 0])
    legs[lasts, UNTIL] = np.inf
    legs[lasts, HEADING:] = [_stance(run, each) for each in visitors]
    return legs, counts


def _stance(run: ParkState, visitor: Visitor) -> tuple[float, float]:
    """Return the heading and the glance of a visitor at the end of their route."""
    x, y = visitor.route[-1]
    if visitor.node is not None and run.nodes[visitor.node].looks_at is not None:
        to_x, to_y = run.target(visitor.node).attraction_centre
        return math.atan2(to_y - y, to_x - x), 0.2
    if len(visitor.route) > 1:
        return math.atan2(y - visitor.route[-2][1], x - visitor.route[-2][0]), 0.0
    return visitor.number * 2.4, 0.9  # steps of the golden angle make people face all ways


def _owned(run: ParkState, visitor: Visitor) -> tuple[float, float, int]:
    if visitor.node is None:
        return 0, 0, OWNS_NOTHING
    node = run.nodes[visitor.node]
    return *node.at, OWNS_MADE_NODE if node.origin == "made" else OWNS_PLACED_NODE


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
