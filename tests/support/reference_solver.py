"""Finds par the obvious way: breadth first over shapely's `covers`, with fractions at the gates.

It reads only the exported GeoJSON, so it shares no code with the rules or the fast solver.
"""

import json
from fractions import Fraction
from functools import cache

import shapely
from shapely.geometry import shape

from model.games.racetrack.formats.geojson import to_geojson

ACCELERATIONS = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]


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

    @cache
    def patch_at(point):
        return next((role for role, area in patches if area.covers(shapely.Point(point))), None)

    @cache
    def on_track(point):
        return shapely.intersects_xy(track, *point)

    @cache
    def move(passed, start, end):
        """Return the number of gates passed after a clean move, or None after any other."""
        if not on_track(end):
            return None
        checked = level.cutting == "forbidden" and start != end
        if checked and not track.covers(shapely.LineString([start, end])):
            return None
        if is_sprint and gates:
            return int(_crossing_time(gates[0], start, end, 1) is not None)
        return _gates_after(gates, goal, passed, start, end) if gates else 0

    frontier = [(point, 0, 0, 0) for point in coordinates("starts")[0]]
    seen, turns = set(frontier), 0
    while frontier:
        turns += 1
        following = []
        for start, vx, vy, passed in frontier:
            options, patch = [], patch_at(start)
            for dx, dy in ACCELERATIONS:
                if patch == "oil" and (vx or vy) and (dx or dy):
                    continue
                if patch == "sand" and not (_suits_sand(vx, dx) and _suits_sand(vy, dy)):
                    continue
                end = (start[0] + vx + dx, start[1] + vy + dy)
                after = move(passed, start, end)
                if after is not None:
                    options.append((end, vx + dx, vy + dy, after))
            if passed == 0:
                options = [option for option in options if option[3] >= 0] or options
            for option in options:
                if option[3] == goal or option[0] in finishes:
                    return turns
                if option not in seen:
                    seen.add(option)
                    following.append(option)
        frontier = following
    return None


def _suits_sand(speed, change):
    return abs(speed + change) == abs(speed) - 1 if abs(speed) > 1 else abs(speed + change) <= 1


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
    if not shapely.LineString(gate).intersects(shapely.LineString([start, end])):
        return None
    return Fraction(before) / Fraction(before - after)
