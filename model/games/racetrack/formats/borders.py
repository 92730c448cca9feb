"""The centre line between a road's two borders, such as two rows of cones."""

from collections import defaultdict

import numpy as np
import shapely

from model.core.errors import Refused
from model.geometry.fitting import smoothed
from model.geometry.splines import FloatArray, distances_along, interpolate, vector_lengths

MAX_CONES = 20_000
Rung = tuple[int, int]  # a left cone and a right cone, by their numbers


def road_between(left: FloatArray, right: FloatArray) -> tuple[FloatArray, bool]:
    """Return the road as rows of x, y and width, and whether it is a closed loop.

    Cones may come in any order and number. The road is driven with the `left` cones on the left,
    when y points down. It is the longest ladder of a Delaunay triangulation whose rungs each join a
    left cone to a right one.
    """
    left, right = np.unique(left, axis=0), np.unique(right, axis=0)
    cones = np.vstack([left, right])
    if len(cones) > MAX_CONES:
        raise Refused(f"its borders have more than the limit of {MAX_CONES:,} points")
    matchups, closed = max(
        _find_ladders(cones, len(left)), key=lambda each: len(each[0]), default=([], 0)
    )
    if len(matchups) < 3 or len(np.unique(matchups)) < 0.7 * len(cones):
        raise Refused("its two rows of points do not lie along the two sides of one road")
    sides = cones[np.array(matchups)].swapaxes(0, 1)
    middles, across = sides.mean(axis=0), sides[1] - sides[0]
    ahead = np.diff(middles, axis=0)
    if (ahead[:, 0] * across[1:, 1] - ahead[:, 1] * across[1:, 0]).sum() < 0:
        sides, middles = sides[:, ::-1], middles[::-1]
    if closed:
        sides, middles = np.hstack([sides, sides[:, :1]]), np.vstack([middles, middles[0]])
    along = distances_along(middles)
    places = np.linspace(0, along[-1], min(3 * len(matchups), 3000), endpoint=not closed)
    points = smoothed(interpolate(places, along, middles), 4, bool(closed))
    points = 2 * points - smoothed(points, 6, bool(closed))  # or smoothing would cut every bend
    widths = sum(shapely.distance(shapely.LineString(s), shapely.points(points)) for s in sides)
    return np.column_stack([points, widths]), bool(closed)


def _find_ladders(cones: FloatArray, left_count: int) -> list[tuple[list[Rung], bool]]:
    """Return each chain of adjacent rungs, and whether it is closed. Left cones come first."""
    # GEOS fails on some points that lie exactly in line, so each is moved very slightly.
    jitter = np.sin(np.arange(cones.size) ** 2).reshape(-1, 2) * 1e-5 * np.ptp(cones, axis=0).max()
    points = cones - cones[0] + jitter
    numbers = {point: number for number, point in enumerate(map(tuple, points.tolist()))}
    triangles = shapely.get_coordinates(shapely.delaunay_triangles(shapely.multipoints(points)))
    neighbours: defaultdict[Rung, list[Rung]] = defaultdict(list)
    for corners in triangles.reshape(-1, 4, 2)[:, :3].tolist():
        a, b, c = sorted(numbers[x, y] for x, y in corners)
        if a < left_count <= c:
            one, other = (a, c), (b, c) if b < left_count else (a, b)
            neighbours[one].append(other)
            neighbours[other].append(one)
    ladders, seen = [], set[Rung]()
    for first in sorted(
        neighbours, key=lambda matchup: len(neighbours[matchup])
    ):  # open ones from their ends
        ladder, matchup = [], first if first not in seen else None
        while matchup:
            ladder.append(matchup)
            seen.add(matchup)
            matchup = next((each for each in neighbours[matchup] if each not in seen), None)
        if ladder:
            ladders.append(_trim_ladder(ladder, len(neighbours[first]) == 2, cones))
    return ladders


def _trim_ladder(ladder: list[Rung], closed: bool, cones: FloatArray) -> tuple[list[Rung], bool]:
    """Drop the long rungs that reach across open ground beyond the road's ends."""
    sizes = vector_lengths(np.diff(cones[np.array(ladder)], axis=1)[:, 0])
    if not (usual := np.median(sizes)):  # the two sides are the same points
        return [], False
    sizes = sizes / usual
    if closed and sizes.max() <= 5:  # a few cones may be missing
        return ladder, True
    order = np.roll(np.arange(len(ladder)), -int(sizes.argmax()) * closed)
    piece = max(np.split(order, np.flatnonzero(sizes[order] > 5)), key=len)
    short = np.flatnonzero(sizes[piece] <= 2)
    return [ladder[n] for n in piece[short[0] : short[-1] + 1]] if len(short) else [], False


def split_into_rings(points: FloatArray) -> tuple[FloatArray, FloatArray] | None:
    """Return the two borders if the points are one closed border and then another, or None."""
    if not 12 <= len(points) <= MAX_CONES:
        return None
    gaps = vector_lengths(points[:-1] - points[0]) + vector_lengths(points[1:] - points[-1])
    first = len(points) // 4
    split = first + 1 + int(gaps[first : 3 * first].argmin())
    parts = points[:split], points[split:]
    if any(vector_lengths(part[-1] - part[0]) > 0.1 * distances_along(part)[-1] for part in parts):
        return None
    inner, outer = sorted(map(shapely.Polygon, parts), key=lambda ring: ring.area)
    nested = inner.is_valid and outer.is_valid and outer.contains_properly(inner)
    return parts if nested and inner.area > outer.area / 5 else None
