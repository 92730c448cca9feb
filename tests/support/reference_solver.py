"""Finds par the obvious way: breadth first over shapely's `covers`, with fractions at the gates.

It reads only the exported GeoJSON, so it shares no code with the rules or the fast solver. All
the cars of a turn are moved at once, as rows of x, y, the velocity and the number of gates passed.
"""

import json
from fractions import Fraction
from functools import cache

import numpy as np
import shapely
from shapely.geometry import shape

from model.games.racetrack.formats.geojson import to_geojson

ACCELERATIONS = np.array([(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)])


def reference_par(level):
    """Return the fewest turns in which the track can be finished, or None if it cannot."""
    features = json.loads(to_geojson(level))["features"]

    def coordinates(role):
        found = [f["geometry"]["coordinates"] for f in features if f["properties"]["role"] == role]
        return [[tuple(point) for point in points] for points in found]

    track = shape(features[0]["geometry"])
    shapely.prepare(track)
    gates = coordinates("gate")
    finishes = {point for points in coordinates("finish") for point in points}
    is_sprint = level.kind == "sprint"
    goal = (1 if is_sprint else len(gates) * level.laps) if gates else None
    patches = [
        (role, shape(feature["geometry"]))
        for feature in features[::-1]
        if (role := feature["properties"]["role"]) in ("oil", "sand")
    ]
    any_gate = shapely.MultiLineString(gates)
    shapely.prepare([any_gate, *(area for _, area in patches)])

    def may_take(at, velocity, change):
        """Return for each row whether the topmost patch under the car allows that change."""
        allowed, is_covered = np.ones(len(at), bool), np.zeros(len(at), bool)
        for role, area in patches:
            here = shapely.intersects_xy(area, *at.T) & ~is_covered
            is_covered |= here
            if role == "oil":
                allowed &= ~(here & velocity.any(axis=1) & change.any(axis=1))
            else:
                allowed &= ~here | _suits_sand(velocity, change).all(axis=1)
        return allowed

    known = {}  # by move: 1 if it is clean, plus 2 if it touches a gate

    def judge(moves):
        """Return which moves that end on the track are clean, and which touch a gate."""
        keys = _keys(moves)
        new = {key: row for row, key in enumerate(keys) if key not in known}
        ends = moves[list(new.values())].reshape(-1, 2, 2)
        lines, stands = shapely.linestrings(ends), (ends[:, 0] == ends[:, 1]).all(axis=1)
        clean = stands | (level.cutting == "allowed" or shapely.covers(track, lines))
        touching = ~stands & shapely.intersects(any_gate, lines)
        known.update(zip(new, (clean + 2 * touching).tolist(), strict=True))
        flags = np.array([known[key] for key in keys], int)
        return flags & 1 > 0, flags & 2 > 0

    @cache
    def passed_after(x, y, to_x, to_y, passed):
        if is_sprint:
            return int(_crossing_time(gates[0], (x, y), (to_x, to_y), 1) is not None)
        return _gates_after(gates, goal, passed, (x, y), (to_x, to_y))

    def options_of(cars):
        """Return the cars that these can become by one clean move."""
        car = np.arange(len(cars)).repeat(len(ACCELERATIONS))
        at, velocity, passed = cars[car, :2], cars[car, 2:4], cars[car, 4]
        change = np.tile(ACCELERATIONS, (len(cars), 1))
        end = at + velocity + change
        keep = may_take(at, velocity, change) & shapely.intersects_xy(track, *end.T)
        car, at, end, passed = car[keep], at[keep], end[keep], passed[keep]
        moves, after = np.hstack([at, end]), passed.copy()
        keep, touches_a_gate = judge(moves)
        crossing = np.column_stack([moves, passed])[keep & touches_a_gate]
        after[keep & touches_a_gate] = [passed_after(*row) for row in crossing.tolist()]
        # A car backs over the start line only if it has no other choice.
        backs_over = (passed == 0) & (after < 0)
        keep &= ~(backs_over & np.isin(car, car[keep & ~backs_over]))
        return np.column_stack([end, end - at, after])[keep]

    cars = np.array([(*point, 0, 0, 0) for point in coordinates("starts")[0]], int).reshape(-1, 5)
    seen, turns = set(_keys(cars)), 0
    while len(cars):
        turns += 1
        options = options_of(cars)
        new = {key: row for row, key in enumerate(_keys(options)) if key not in seen}
        if any((options[:, :2] == point).all(axis=1).any() for point in finishes):
            return turns
        if goal is not None and goal in options[:, 4]:
            return turns
        seen.update(new)
        cars = options[list(new.values())]
    return None


def _keys(rows):
    """Return one whole number for each row of small ones, which is far quicker to look up."""
    return np.ravel_multi_index((rows + 2048).T, (4096,) * rows.shape[1]).tolist()


def _suits_sand(speed, change):
    after = abs(speed + change)
    return np.where(abs(speed) > 1, after == abs(speed) - 1, after <= 1)


def _gates_after(gates, goal, passed, start, end):
    """Return the number of gates passed after a move. Crossing one backwards takes one off."""
    now, count, used = 0, len(gates), set()
    while passed != goal:
        events = []
        for change, gate in ((1, (passed + 1) % count), (-1, passed % count)):
            if gate not in used and passed + change >= -1:
                when = _crossing_time(gates[gate], start, end, change)
                if when is not None and when >= now:
                    events.append((when, -change, gate))
        if not events:
            break
        now, against, gate = min(events)
        used.add(gate)
        passed -= against
    return passed


def _crossing_time(gate, start, end, direction):
    """Return the fraction of the move at which it crosses the gate, or None if it does not.

    `direction` is 1 for a crossing forwards, and -1 for one backwards.
    """
    (ax, ay), (bx, by) = gate
    before = (start[0] - ax) * (by - ay) - (start[1] - ay) * (bx - ax)
    after = (end[0] - ax) * (by - ay) - (end[1] - ay) * (bx - ax)
    if not (before < 0 <= after if direction == 1 else after < 0 <= before):
        return None
    if not shapely.intersects(*shapely.linestrings([gate, (start, end)])):
        return None
    return Fraction(before) / Fraction(before - after)
