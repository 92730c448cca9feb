"""Placing the start line and the checkpoints, and keeping them on a track that is being edited."""

from itertools import groupby

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from model.figures import Spot
from model.racetrack.chords import cast, nearest_point, shortest_gate, spans
from model.racetrack.course import grid_points_on
from model.racetrack.ground import drawing_of, ground_of
from model.racetrack.guide import Guide, guide_of, longest_road
from model.racetrack.level import MAX_CHECKPOINTS, Gate, Point, Track
from model.racetrack.spline import Floats, centre_line, distances_along, interpolate

_CANDIDATES = 120  # places round the lap that are tried for a gate
_SPACING = 70  # squares between checkpoints, on a lap of middling length


def settle(before: Track, after: Track) -> Track:
    """An edit's result with its gates brought into line. `before` is the level that was edited."""
    reshaped = drawing_of(before) != drawing_of(after)
    reset = (before.kind, before.auto_gates) != (after.kind, after.auto_gates)
    if after.kind == "sprint":
        return _with_sprint_ends(after) if after.auto_gates and (reshaped or reset) else after
    if reshaped:
        start = after.start_line and _follow(before, after, after.start_line, along_grid=True)
        after = replace(after, start_line=start)
        if not after.auto_gates:
            followed = (_follow(before, after, gate, False) for gate in after.checkpoints)
            after = replace(after, checkpoints=tuple(followed))
    if after.auto_gates and (reshaped or reset or before.start_line != after.start_line):
        return _with_automatic_gates(before, after)
    return after


def sketch(before: Track, after: Track, lately: Track) -> Track:
    """`settle` for one frame of a drag. Where the shapes change, `lately` lends its gates."""
    if after.shapes == before.shapes:
        return settle(before, after)
    placed = ("start_line", "checkpoints", "starts", "finishes")
    untouched = (name for name in placed if getattr(after, name) == getattr(before, name))
    return replace(after, **{name: getattr(lately, name) for name in untouched})


def with_gates(level: Track) -> Track:
    """A level that was made in one go, with its gates placed."""
    return settle(Track(), level)


def gate_at(level: Track, spot: Spot, along_grid: bool, like: Gate | None = None) -> Gate | None:
    """A gate across the track through a spot, facing with the race; or against it, if `like` is."""
    guide = guide_of(level)
    heading = like.forward if like else (1.0, 0.0)
    if guide:
        model = like or level.start_line
        way, (x, y) = guide.way_of(model) if model else 1, guide.heading_near(spot)
        heading = (way * x, way * y)
    return shortest_gate(ground_of(level), spot, heading, along_grid)


def gates_before(level: Track, spot: Spot) -> int:
    """How many checkpoints a lap passes before it comes by this spot."""
    guide = guide_of(level)
    if not guide or not level.start_line:
        return len(level.checkpoints)
    way, zero = guide.way_of(level.start_line), guide.place_of(level.start_line.middle)

    def into_lap(where: Spot) -> float:
        return (guide.place_of(where) - zero) * way % guide.length

    limit = into_lap(spot)
    return sum(into_lap(gate.middle) <= limit for gate in level.checkpoints)


def _with_automatic_gates(before: Track, level: Track) -> Track:
    guide = guide_of(level)
    if guide is None:
        kept = level.start_line and spans(ground_of(level), level.start_line)
        return replace(level, start_line=level.start_line if kept else None, checkpoints=())
    start, old = level.start_line, guide_of(before)
    # One that a fork has grown round moves on. One that the designer put on a branch stays.
    was_single = old and old is not guide and before.start_line and old.must_pass(before.start_line)
    if (
        start is None
        or not spans(guide.ground, start)
        or (was_single and not guide.must_pass(start))
    ):
        start = _start_line(guide, near=start)
    return replace(level, start_line=start, checkpoints=_checkpoints(guide, start) if start else ())


def _start_line(guide: Guide, near: Gate | None) -> Gate | None:
    """On a single branch, soon after the guide's beginning, and square to a straight if it can."""
    way, zero = (guide.way_of(near), guide.place_of(near.middle)) if near else (1, 0.0)
    offsets = np.linspace(-0.5, 0.5, _CANDIDATES, endpoint=False)
    places = zero + offsets * guide.length
    points, headings, widths = guide.at(places)
    ahead = guide.at(places + way * 2 * widths)[1]
    eighths = np.arctan2(headings[:, 1], headings[:, 0]) / (np.pi / 4)
    askew = np.abs(eighths - eighths.round()) + 0.3 * (eighths.round() % 2)
    costs = 8 * np.abs(offsets) + askew + 3 * (1 - (headings * ahead).sum(axis=1))
    chords = cast(guide.ground, points, headings)
    costs += chords.reaches.sum(axis=1) / widths
    for row in np.argsort(costs, kind="stable"):
        if chords.valid[row]:
            gate = shortest_gate(guide.ground, points[row], way * headings[row], along_grid=True)
            if (
                gate
                and spans(guide.ground, gate)
                and guide.must_pass(gate)
                and grid_points_on(gate)
            ):
                return gate
    return None


def _checkpoints(guide: Guide, start: Gate) -> tuple[Gate, ...]:
    way, zero = guide.way_of(start), guide.place_of(start.middle)
    shares = np.arange(1, _CANDIDATES) / _CANDIDATES
    points, headings, widths = guide.at(zero + way * shares * guide.length)
    chords = cast(guide.ground, points, way * headings)
    # Over a hair of grass, a gate's end would land on the next stretch.
    single = guide.single_branch(chords) & (chords.grass.min(axis=1) > 0.2)
    single[[0, -1]] = False  # too near the start line to be sure which side of it they are on
    # A chord much longer than the road is wide runs into a junction or along a crossing road.
    snug = single & (chords.reaches.max(axis=1) <= 0.6 * widths + 0.5)
    clear = snug & np.roll(snug, 3) & np.roll(snug, -3)  # and not in a junction's very mouth
    usable = np.flatnonzero(next((good for good in (clear, snug) if good.sum() >= 3), single))
    if not len(usable):
        return ()

    chosen: set[int] = set()

    def choose(rows: NDArray[np.intp], share: float, apart: float) -> None:
        nearest_first = rows[np.argsort(np.abs(shares[rows] - share), kind="stable")].tolist()
        # Where a chord meets the border at a slant, rounding can leave its end on the track.
        row = next((row for row in nearest_first if spans(guide.ground, chords.gate(row))), None)
        if row is not None and all(abs(shares[row] - shares[other]) > apart for other in chosen):
            chosen.add(row)

    count = int(np.clip(guide.length / _SPACING, 4, 16))
    for n in range(1, count):
        choose(usable, n / count, apart=0.3 / count)
    # Each loop of a figure of eight lies between other rings, and needs a gate of its own.
    rows = np.flatnonzero(snug).tolist()
    loops = [list(group) for _, group in groupby(rows, lambda row: chords.rings[row].tolist())]
    for loop in loops[1:-1]:  # the first and the last have the start line
        if chosen.isdisjoint(loop):
            choose(np.array(loop), shares[loop[len(loop) // 2]], apart=0)
    return tuple(chords.gate(row) for row in sorted(chosen)[:MAX_CHECKPOINTS])


def _follow(before: Track, after: Track, gate: Gate, along_grid: bool) -> Gate:
    """The gate where its piece of track has gone. One that did not fit before is left alone."""
    old, new = ground_of(before), ground_of(after)
    if gate not in (before.start_line, *before.checkpoints) or not spans(old, gate):
        return gate
    spot, heading = _carried(before, after, gate)
    if np.abs(spot - gate.middle).max() < 0.5 and _fits(after, gate):
        return gate
    if not new.holds(nearest_point((spot[0], spot[1]))) and (guide := guide_of(after)):
        spot = guide.at(np.array([guide.place_of((spot[0], spot[1]))]))[0][0]
    return shortest_gate(new, (spot[0], spot[1]), (heading[0], heading[1]), along_grid) or gate


def _fits(level: Track, gate: Gate) -> bool:
    """It spans the track and does not stick out far."""
    ends = shapely.points([gate.left, gate.right])
    ground = ground_of(level)
    return spans(ground, gate) and bool(shapely.dwithin(ground.area, ends, 1.0).all())


def _carried(before: Track, after: Track, gate: Gate) -> tuple[Floats, Floats]:
    """The gate's middle and heading, moved as the track under it was."""
    middle, heading = np.array(gate.middle), np.array(gate.forward)
    old, new = longest_road(before, closed=True), longest_road(after, closed=True)
    if old and new and len(old.nodes) == len(new.nodes):
        was, now = centre_line(old), centre_line(new)
        place = shapely.LineString(was.points).project(shapely.Point(middle))
        param = np.interp([place], distances_along(was.points), was.params)
        first, second = (
            interpolate(param, line.params, np.hstack([line.points, line.headings]))[0]
            for line in (was, now)
        )
        if np.hypot(*(first[:2] - middle)) <= np.hypot(*heading) / 2:  # it is on this road
            moved = np.abs(second - first).max() > 0.01
            return second[:2] if moved else middle, second[2:] * np.sign(first[2:] @ heading)
    shift = np.subtract(ground_of(after).area.bounds, ground_of(before).area.bounds)
    return middle + (shift[:2] if np.allclose(shift[:2], shift[2:], atol=0.02) else 0), heading


def _with_sprint_ends(level: Track) -> Track:
    """Start points across the longest open road's beginning, and a finish over its end."""
    road, ground = longest_road(level, closed=False), ground_of(level)
    if road is None:
        return level
    line = centre_line(road)
    gate = shortest_gate(ground, line.points[0], line.headings[0], along_grid=True)
    starts = [point for point in grid_points_on(gate) if ground.holds(point)] if gate else []
    (x, y), radius = nearest_point(line.points[-1]), max(1.0, line.widths[-1] / 2)
    near = range(-int(radius), int(radius) + 1)
    disc: list[Point] = [
        (x + dx, y + dy) for dy in near for dx in near if dx * dx + dy * dy <= radius * radius
    ]
    finishes = [point for point in disc if ground.holds(point) and point not in starts]
    return replace(level, starts=tuple(starts), finishes=tuple(finishes))
