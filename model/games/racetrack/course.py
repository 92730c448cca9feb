"""A level as the rules see it: start points (R2), clean moves (R6), gates (R11), patches (R16)."""

import math
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
import shapely

from model.games.racetrack.geometry.patches import patches_of
from model.games.racetrack.geometry.point_map import UNKNOWN, PointMap
from model.games.racetrack.geometry.surface import PRECISION, surface_of
from model.games.racetrack.level import Gate, GridPoint, RacetrackLevel, Surface
from model.geometry.polygons import Position

# A car's nine possible changes of velocity, row by row from the top left.
NINE_OFFSETS = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
_NEIGHBOUR_OFFSETS = tuple(step for step in NINE_OFFSETS if step != (0, 0))
_OFFSETS_BY_MASK = [  # indexed by a mask with one bit for each of the eight neighbours
    tuple(step for bit, step in enumerate(_NEIGHBOUR_OFFSETS) if mask >> bit & 1)
    for mask in range(256)
]
_MAX_CACHED_POINTS = 10_000
_MAX_CACHED_MOVES = 300_000

BEHIND_THE_LINE = -1
"""The value of `passed` before the start line. It is 0 on a start point, and 1 more per gate."""


class Course:
    """A level prepared for the rules: its surface, patches, gates, start and finish points.

    A circuit's `gates` begin with the start line. A sprint has its finish line there, or else
    `finishes`. Those and `starts` hold only points that are on the track. Get a course from
    `course_of`, which shares its caches.
    """

    def __init__(self, level: RacetrackLevel) -> None:
        self.level = level
        self.surface = surface_of(level)
        self._contains = lru_cache(_MAX_CACHED_POINTS)(self.surface.contains)
        self.gates: tuple[Gate, ...] = ()
        self.starts: tuple[GridPoint, ...] = ()
        self.finishes: frozenset[GridPoint] = frozenset()
        self.is_circuit = level.kind == "circuit"
        if not self.is_circuit:
            self.starts = tuple(filter(self.is_on_track, dict.fromkeys(level.starts)))
            if level.finish_line:
                self.gates = (_round_gate(level.finish_line),)
            else:
                self.finishes = frozenset(filter(self.is_on_track, level.finishes))
        elif level.start_line:
            self.gates = tuple(_round_gate(gate) for gate in (level.start_line, *level.checkpoints))
            self.starts = tuple(filter(self.is_on_track, grid_points_on(self.gates[0])))
        self.gates_to_finish = len(self.gates) * (level.laps if self.is_circuit else 1)
        # A sprint has no start line, so there is no gate to drive back through.
        self.least_passed = BEHIND_THE_LINE if self.is_circuit else 0
        self.patches = patches_of(level)
        self.has_oil = any(patch.surface == "oil" for patch in self.patches)
        self._patch_tree = shapely.STRtree([patch.area for patch in self.patches])
        self._patch_numbers = PointMap()  # the topmost patch at each point, from 1; 0 for none
        self._clean_cache: dict[tuple[GridPoint, GridPoint], bool] = {}
        self.gates_after_plain_move = lru_cache(_MAX_CACHED_MOVES // 6)(self._judge_plain_move)
        self._clearance = lru_cache(_MAX_CACHED_POINTS)(self.surface.distance_to_border)
        self._sides_at = lru_cache(_MAX_CACHED_POINTS)(self._find_sides)
        self._neighbour_masks = PointMap()  # each point's index into `_OFFSETS_BY_MASK`

    def is_on_track(self, point: GridPoint) -> bool:
        return self._contains(point)

    def surface_at(self, point: GridPoint) -> Surface:
        """Return "oil" or "sand" at a point of the track that a patch covers, and else "track"."""
        if not self.patches:
            return "track"
        if (number := self._patch_numbers.get(point)) == UNKNOWN:
            covering = self._patch_tree.query(shapely.Point(point), predicate="intersects")
            number = int(covering.max()) + 1 if len(covering) and self.is_on_track(point) else 0
            self._patch_numbers.set(point, number)
        return self.patches[int(number) - 1].surface if number else "track"

    def next_velocities(self, at: GridPoint, velocity: GridPoint) -> list[GridPoint]:
        """Return the velocities that a car may take next: nine (R4), or fewer on a patch (R16)."""
        return velocities_on(self.surface_at(at), velocity)

    def option_points(self, at: GridPoint, velocity: GridPoint) -> list[GridPoint]:
        """Return the points to which the `next_velocities` lead."""
        return [(at[0] + vx, at[1] + vy) for vx, vy in self.next_velocities(at, velocity)]

    def is_clean(self, start: GridPoint, end: GridPoint) -> bool:
        """Return whether a move stays on the track or, if cutting is allowed, lands on it."""
        result = self._clean_cache.get((start, end))
        if result is None:
            result = self._contains(end) and (
                self.level.cutting == "allowed"
                # Two discs that have no border in them, and overlap, cover the move.
                or math.dist(start, end) + 1e-6 < self._clearance(start) + self._clearance(end)
                or self.surface.covers_line(start, end)
            )
            if len(self._clean_cache) > _MAX_CACHED_MOVES:
                self._clean_cache.clear()
            self._clean_cache[start, end] = result
        return result

    def clean_neighbours(self, point: GridPoint) -> list[GridPoint]:
        """Return those of a point's eight neighbours that a clean move reaches."""
        (x, y), mask = point, self._neighbour_masks.get(point)
        if mask == UNKNOWN:
            near = [(x + dx, y + dy) for dx, dy in _NEIGHBOUR_OFFSETS]
            if self.level.cutting == "allowed":
                clean = self.surface.contains_each(np.array(near, float))
            else:
                clean = self.surface.covers_lines(np.array([(point, end) for end in near], float))
            mask = sum(ok << bit for bit, ok in enumerate(clean.tolist()))
            self._neighbour_masks.set(point, mask)
        return [(x + dx, y + dy) for dx, dy in _OFFSETS_BY_MASK[int(mask)]]

    def next_gate(self, passed: int) -> Gate:
        """Return the gate that a car must cross next, when it has passed that many."""
        return self.gates[(passed + 1) % len(self.gates)]

    def gates_after_move(self, passed: int, start: GridPoint, end: GridPoint) -> tuple[int, float]:
        """Return the count of gates passed after a move, which falls if it crosses backwards.

        The second result is the fraction of the move at which the count last changed.
        """
        count = len(self.gates)
        if not count:
            return passed, 1.0
        # Most moves stay on one side of the gate ahead, and of the one behind.
        if self._sides_at(passed, start) == self._sides_at(passed, end):
            return passed, 0.0
        ahead = gate_crossing(self.next_gate(passed), start, end, forwards=True)
        back = (
            gate_crossing(self.gates[passed % count], start, end, forwards=False)
            if passed > self.least_passed
            else None
        )
        forwards = ahead is not None and (back is None or ahead <= back)
        at, when = (ahead if forwards else back), 0.0
        for _ in range(count):  # a straight move meets each gate once at the most
            if at is None or at < when:
                break
            passed, when = passed + (1 if forwards else -1), at
            if passed in (self.gates_to_finish, BEHIND_THE_LINE):
                break
            gate = self.next_gate(passed) if forwards else self.gates[passed % count]
            at = gate_crossing(gate, start, end, forwards)
        return passed, when

    def _judge_plain_move(self, passed: int, start: GridPoint, end: GridPoint) -> int | None:
        """Return the count of gates after a clean move that does not finish, or else None."""
        if not self.is_clean(start, end):
            return None
        passed = self.gates_after_move(passed, start, end)[0]
        return None if self.is_finish(passed, end) else passed

    def _find_sides(self, passed: int, point: GridPoint) -> tuple[bool, bool]:
        """Return whether a point is before the next gate, and before the one last passed."""
        behind = self.gates[passed % len(self.gates)]
        return side_of_gate(self.next_gate(passed), point) < 0, side_of_gate(behind, point) < 0

    def is_finish(self, passed: int, point: GridPoint) -> bool:
        """Return whether a car at this point, with that many gates passed, has finished."""
        return passed == self.gates_to_finish if self.gates else point in self.finishes


@lru_cache(maxsize=8)
def course_of(level: RacetrackLevel) -> Course:
    """Return the level's course, from a cache."""
    return Course(level)


def velocities_on(surface: Surface, velocity: GridPoint) -> list[GridPoint]:
    """Return the velocities that a car on this surface may take next."""
    vx, vy = velocity
    if surface == "oil" and velocity != (0, 0):
        return [velocity]
    if surface == "sand":
        return [(wx, wy) for wy in _speeds_on_sand(vy) for wx in _speeds_on_sand(vx)]
    return [(vx + dx, vy + dy) for dx, dy in NINE_OFFSETS]


def _speeds_on_sand(speed: int) -> list[int]:
    """Return what one component of the velocity may become on sand."""
    if abs(speed) > 1:
        return [speed - 1 if speed > 0 else speed + 1]
    return [each for each in (-1, 0, 1) if abs(each - speed) <= 1]


def side_of_gate(gate: Gate, position: Position) -> float:
    """Return a number that is negative before the gate. Zero is on it, which counts as beyond."""
    (x, y), (right_x, right_y) = gate.left, gate.right
    return (position[0] - x) * (right_y - y) - (position[1] - y) * (right_x - x)


def gate_crossing(gate: Gate, start: Position, end: Position, forwards: bool) -> float | None:
    """Return the fraction of a move at which it crosses the gate in that direction, or None."""
    before, after = side_of_gate(gate, start), side_of_gate(gate, end)
    if not (before < 0 <= after if forwards else after < 0 <= before):
        return None
    move = Gate(start, end)
    if side_of_gate(move, gate.left) * side_of_gate(move, gate.right) > 0:
        return None
    return before / (before - after)


def crosses_any(gates: Iterable[Gate], start: Position, end: Position) -> bool:
    """Return whether a move crosses one of the gates, in either direction."""
    return any(
        gate_crossing(gate, start, end, forwards) is not None
        for gate in gates
        for forwards in (True, False)
    )


def is_along_grid(gate: Gate) -> bool:
    """Return whether the gate lies along a row, a column or a diagonal."""
    dx, dy = (abs(component) for component in gate.forward)
    return dx + dy > 0 and (dx == 0 or dy == 0 or dx == dy)


def grid_points_on(gate: Gate) -> list[GridPoint]:
    """Return the grid points on a gate from left to right; none unless it is along the grid."""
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


def move_length(start: GridPoint, end: GridPoint) -> int:
    """Return a move's length as the rules count it: the larger of its two components."""
    return max(abs(end[0] - start[0]), abs(end[1] - start[1]))


def _round_gate(gate: Gate) -> Gate:
    """Round the gate's ends to multiples of `PRECISION`."""
    left, right = (
        (round(x / PRECISION) * PRECISION, round(y / PRECISION) * PRECISION)
        for x, y in (gate.left, gate.right)
    )
    return Gate(left, right)
