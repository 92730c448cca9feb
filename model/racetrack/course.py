"""A level as the rules see it: clean moves (R6), start points (R2) and gates (R11)."""

import math
from functools import lru_cache

import numpy as np

from model.figures import Spot
from model.racetrack.ground import GRAIN, ground_of
from model.racetrack.level import Gate, Point, Track
from model.racetrack.point_table import UNKNOWN, PointTable

NINE = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
_EIGHT = tuple(step for step in NINE if step != (0, 0))
_STEP_SETS = [  # by a mask with one bit for each of the eight
    tuple(step for bit, step in enumerate(_EIGHT) if mask >> bit & 1) for mask in range(256)
]
_MOST_REMEMBERED = 300_000

BEHIND_THE_LINE = -1
"""`passed` counts the gates since the start line, so it is 0 on a start point and this before."""


class Course:
    def __init__(self, level: Track) -> None:
        self.level = level
        self.ground = ground_of(level)
        self.gates: tuple[Gate, ...] = ()
        self.starts: tuple[Point, ...] = ()
        self.finishes: frozenset[Point] = frozenset()
        if level.kind == "sprint":
            self.starts = tuple(filter(self.on_track, dict.fromkeys(level.starts)))
            self.finishes = frozenset(filter(self.on_track, level.finishes))
        elif level.start_line:
            self.gates = tuple(_to_grain(gate) for gate in (level.start_line, *level.checkpoints))
            self.starts = tuple(filter(self.on_track, grid_points_on(self.gates[0])))
        self.goal = len(self.gates) * level.laps
        self._clean: dict[tuple[Point, Point], bool] = {}
        self._steps = PointTable()  # of indices into `_STEP_SETS`

    def on_sheet(self, point: Point) -> bool:
        return 0 <= point[0] <= self.level.width and 0 <= point[1] <= self.level.height

    def on_track(self, point: Point) -> bool:
        return self.ground.holds(point)

    def clean(self, start: Point, end: Point) -> bool:
        known = self._clean.get((start, end))
        if known is None:
            known = self.on_track(end) and (
                self.level.cutting == "allowed" or self.ground.covers(start, end)
            )
            if len(self._clean) > _MOST_REMEMBERED:
                self._clean.clear()
            self._clean[start, end] = known
        return known

    def steps(self, point: Point) -> list[Point]:
        """The neighbours that a clean step of one point reaches."""
        (x, y), mask = point, self._steps.get(point)
        if mask == UNKNOWN:
            near = [(x + dx, y + dy) for dx, dy in _EIGHT]
            if self.level.cutting == "allowed":
                clean = self.ground.holds_each(np.array(near, float))
            else:
                clean = self.ground.covers_each(np.array([(point, end) for end in near], float))
            mask = sum(ok << bit for bit, ok in enumerate(clean.tolist()))
            self._steps.set(point, mask)
        return [(x + dx, y + dy) for dx, dy in _STEP_SETS[int(mask)]]

    def next_gate(self, passed: int) -> Gate:
        return self.gates[(passed + 1) % len(self.gates)]

    def advance(self, passed: int, start: Point, end: Point) -> tuple[int, float]:
        """The gates passed after a move, and the share of the move at which that last changed."""
        count = len(self.gates)
        if not count:
            return passed, 1.0
        ahead = crossing(self.next_gate(passed), start, end, forwards=True)
        back = crossing(self.gates[passed % count], start, end, False) if passed >= 0 else None
        forwards = ahead is not None and (back is None or ahead <= back)
        at, when = (ahead if forwards else back), 0.0
        for _ in range(count):  # a straight move meets each gate once at the most
            if at is None or at < when:
                break
            passed, when = passed + (1 if forwards else -1), at
            if passed in (self.goal, BEHIND_THE_LINE):
                break
            gate = self.next_gate(passed) if forwards else self.gates[passed % count]
            at = crossing(gate, start, end, forwards)
        return passed, when

    def is_finish(self, passed: int, point: Point) -> bool:
        return passed == self.goal if self.gates else point in self.finishes


@lru_cache(maxsize=8)
def course_of(level: Track) -> Course:
    return Course(level)


def side(gate: Gate, spot: Spot) -> float:
    """Negative before the gate. Zero is on it, which counts as beyond."""
    (x, y), (right_x, right_y) = gate.left, gate.right
    return (spot[0] - x) * (right_y - y) - (spot[1] - y) * (right_x - x)


def crossing(gate: Gate, start: Spot, end: Spot, forwards: bool) -> float | None:
    """The share of the move at which it goes through the gate that way, if it does."""
    before, after = side(gate, start), side(gate, end)
    if not (before < 0 <= after if forwards else after < 0 <= before):
        return None
    move = Gate(start, end)
    if side(move, gate.left) * side(move, gate.right) > 0:
        return None
    return before / (before - after)


def is_along_grid(gate: Gate) -> bool:
    dx, dy = (abs(component) for component in gate.forward)
    return dx + dy > 0 and (dx == 0 or dy == 0 or dx == dy)


def grid_points_on(gate: Gate) -> list[Point]:
    """From left to right, for a gate along a row, column or diagonal."""
    if not is_along_grid(gate):
        return []
    axis = int(gate.left[0] == gate.right[0])
    first, last = gate.left[axis], gate.right[axis]
    slope = (gate.right[1 - axis] - gate.left[1 - axis]) / (last - first)
    points = []
    for along in range(math.ceil(min(first, last)), math.floor(max(first, last)) + 1):
        across = gate.left[1 - axis] + (along - first) * slope
        if across == int(across):
            points.append((int(across), along) if axis else (along, int(across)))
    return points if first < last else points[::-1]


def reach(start: Point, end: Point) -> int:
    """A move's length is its larger component."""
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


def _to_grain(gate: Gate) -> Gate:
    left, right = (
        (round(x / GRAIN) * GRAIN, round(y / GRAIN) * GRAIN) for x, y in (gate.left, gate.right)
    )
    return Gate(left, right)
