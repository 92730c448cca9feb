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
    def is_clean(start, end):
        checked = level.cutting == "forbidden" and start != end
        return on_track(end) and (not checked or track.covers(shapely.linestrings([start, end])))

    @cache
    def velocities(patch, vx, vy):
        """Return the velocities that a car may take next."""
        if patch == "oil" and (vx or vy):
            return [(vx, vy)]
        return [
            (vx + dx, vy + dy)
            for dx, dy in ACCELERATIONS
            if patch != "sand" or (_suits_sand(vx, dx) and _suits_sand(vy, dy))
        ]

    @cache
    def moves_from(start, passed):
        @cache
        def move(velocity):
            """Return the car after a clean move, or None after any other."""
            end = (start[0] + velocity[0], start[1] + velocity[1])
            if not is_clean(start, end):
                return None
            if is_sprint and gates:
                return end, velocity, int(_crossing_time(gates[0], start, end, 1) is not None)
            return end, velocity, _gates_after(gates, goal, passed, start, end) if gates else 0

        return move

    frontier = {(point, (0, 0), 0) for point in coordinates("starts")[0]}
    seen, turns = set(frontier), 0
    while frontier:
        turns += 1
        following = set()
        for start, velocity, passed in frontier:
            moves = map(moves_from(start, passed), velocities(patch_at(start), *velocity))
            options = list(filter(None, moves))
            if passed == 0:
                options = [option for option in options if option[2] >= 0] or options
            following.update(options)
        if any(passed == goal or end in finishes for end, _, passed in following):
            return turns
        frontier = following - seen
        seen |= frontier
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
    if not shapely.intersects(*shapely.linestrings([gate, (start, end)])):
        return None
    return Fraction(before) / Fraction(before - after)
