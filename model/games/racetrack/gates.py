"""Places a track's start, checkpoints and finish, and keeps them on it while it is edited."""

from functools import partial
from itertools import groupby

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray

from model.games.racetrack.course import grid_points_on, is_along_grid
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.chords import (
    cast_chords,
    nearest_grid_point,
    shortest_gate,
    spans_track,
)
from model.games.racetrack.geometry.lap_guide import LapGuide, lap_guide_of, longest_road
from model.games.racetrack.geometry.surface import TrackSurface, surface_key, surface_of
from model.games.racetrack.level import (
    MAX_CHECKPOINTS,
    MAX_SHEET_SIZE,
    Gate,
    GridPoint,
    RacetrackLevel,
    Road,
)
from model.geometry.polygons import Position
from model.geometry.splines import FloatArray, distances_along, interpolate, vector_lengths

_CANDIDATE_COUNT = 120  # places round the lap that are tried for a gate
_CHECKPOINT_SPACING = 70  # squares between checkpoints, on a lap of middling length
_RUN_OFF = 8  # squares of road left beyond a sprint's finish line, to land on


def update_gates(before: RacetrackLevel, after: RacetrackLevel) -> RacetrackLevel:
    """Return `after`, the result of editing `before`, with its gates moved to fit its track.

    With `auto_gates`, the checkpoints, or a sprint's start and finish, are placed anew.
    """
    reshaped = surface_key(before) != surface_key(after)
    reset = (before.kind, before.auto_gates) != (after.kind, after.auto_gates)
    if after.kind == "sprint":
        if after.auto_gates and (reshaped or reset):
            return _with_sprint_ends(after)
        if not reshaped:
            return after
        line = after.finish_line and _refit_gate(
            before, after, before.finish_line, after.finish_line
        )
        return _without_new_strays(before, replace(after, finish_line=line))
    if after.auto_gates and after.finish_line:  # or the circuit would need a newer file format
        after = replace(after, finish_line=None)
    line = after.start_line
    if reshaped or (line and line != before.start_line and not is_along_grid(line)):
        start = after.start_line and _refit_gate(
            before, after, before.start_line, after.start_line, along_grid=True
        )
        after = replace(after, start_line=start)
        if not after.auto_gates:
            olds, gates = before.checkpoints, after.checkpoints
            counterparts = (
                olds if len(olds) == len(gates) else [g if g in olds else None for g in gates]
            )
            followed = map(partial(_refit_gate, before, after), counterparts, gates)
            after = replace(after, checkpoints=tuple(followed))
    if after.auto_gates and (reshaped or reset or before.start_line != after.start_line):
        return _with_automatic_gates(before, after)
    return after


def preview_gates(
    before: RacetrackLevel, after: RacetrackLevel, latest: RacetrackLevel
) -> RacetrackLevel:
    """A quick stand-in for `update_gates`, for one frame of a drag.

    If the shapes have changed, the gates that the drag has not touched are copied from `latest`,
    the most recent result of `update_gates`.
    """
    if surface_key(after) == surface_key(before):
        return update_gates(before, after)
    fields = ("start_line", "checkpoints", "starts", "finishes", "finish_line")
    untouched = (name for name in fields if getattr(after, name) == getattr(before, name))
    return replace(after, **{name: getattr(latest, name) for name in untouched})


def with_gates(level: RacetrackLevel) -> RacetrackLevel:
    """Return a level that was made in one go, as by an importer, with its gates placed."""
    return update_gates(RacetrackLevel(), level)


def with_finish_line_placed(level: RacetrackLevel) -> RacetrackLevel:
    """Give a finish line to a sprint with automatic gates whose road has no finish yet.

    A line settles close finishes, which points leave as ties.
    """
    if level.kind != "sprint" or not level.auto_gates or level.finishes or level.finish_line:
        return level
    road = longest_road(level, closed=False)
    return replace(level, finish_line=_place_finish_line(level, road)) if road else level


def with_sprint_ends_swapped(level: RacetrackLevel) -> RacetrackLevel:
    """Return a sprint that starts where this one finishes, and finishes where it starts."""
    if not level.finish_line:
        return replace(level, starts=level.finishes, finishes=level.starts)
    surface, old = surface_of(level), level.finish_line
    start = shortest_gate(surface, old.middle, old.forward, along_grid=True)
    starts = filter(surface.contains, grid_points_on(start)) if start else ()
    swapped = replace(level, starts=tuple(starts))
    line = gate_at(swapped, level.starts[len(level.starts) // 2], False) if level.starts else None
    return replace(swapped, finish_line=line)


def gate_at(
    level: RacetrackLevel, position: Position, along_grid: bool, like: Gate | None = None
) -> Gate | None:
    """Return a gate across the track through a position, or None if that is off the track.

    It faces the way of the race, or against the race if the gate `like` does.
    """
    if level.kind == "sprint":
        heading = _sprint_heading(level, position)
        if like and np.dot(_sprint_heading(level, like.middle), like.forward) < 0:
            heading = -heading[0], -heading[1]
        return shortest_gate(surface_of(level), position, heading, along_grid)
    guide = lap_guide_of(level)
    heading = like.forward if like else (1.0, 0.0)
    if guide:
        reference = like or level.start_line
        direction, (x, y) = (
            guide.direction_of(reference) if reference else 1,
            guide.heading_near(position),
        )
        heading = (direction * x, direction * y)
    return shortest_gate(surface_of(level), position, heading, along_grid)


def _sprint_heading(level: RacetrackLevel, position: Position) -> Position:
    """Return the way away from a sprint's start: along its road if the position is on that."""
    start = level.starts[len(level.starts) // 2] if level.starts else None
    if road := longest_road(level, closed=False):
        line = centre_line(road)
        offsets = vector_lengths(line.points - position)
        row = int(offsets.argmin())
        if offsets[row] <= line.widths[row] or start is None:
            first = 0 if start is None else vector_lengths(line.points - start).argmin()
            x, y = line.headings[row] * (1 if row >= first else -1)
            return float(x), float(y)
    return (position[0] - start[0], position[1] - start[1]) if start else (1.0, 0.0)


def nearest_track_point(surface: TrackSurface, position: Position) -> GridPoint | None:
    """Return the grid point on the track that is nearest to a position, or None if it has none."""
    if not surface.parts:
        return None
    landing = shapely.shortest_line(surface.area, shapely.Point(position)).coords[0]
    x, y = nearest_grid_point((landing[0], landing[1]))
    for reach in (3, 30, MAX_SHEET_SIZE):  # a very thin piece of track may hold no grid point
        left, top, right, bottom = map(int, surface.area.bounds)
        xs = slice(max(x - reach, left), min(x + reach, right) + 1)
        ys = slice(max(y - reach, top), min(y + reach, bottom) + 1)
        points = np.mgrid[xs, ys].reshape(2, -1).T.astype(float)
        if len(on_track := points[surface.contains_each(points)]):
            return nearest_grid_point(
                on_track[vector_lengths(on_track - position).argmin()].tolist()
            )
    return None


def count_checkpoints_before(level: RacetrackLevel, position: Position) -> int:
    """Return how many checkpoints a lap passes before it reaches this position."""
    guide = lap_guide_of(level)
    if not guide or not level.start_line:
        return len(level.checkpoints)
    direction, origin = (
        guide.direction_of(level.start_line),
        guide.distance_along(level.start_line.middle),
    )

    def into_lap(other: Position) -> float:
        return (guide.distance_along(other) - origin) * direction % guide.length

    limit = into_lap(position)
    return sum(into_lap(gate.middle) <= limit for gate in level.checkpoints)


def _with_automatic_gates(before: RacetrackLevel, level: RacetrackLevel) -> RacetrackLevel:
    """Return a circuit with new checkpoints, and a new start line unless its own still fits."""
    guide = lap_guide_of(level)
    if guide is None:
        still_spans = level.start_line and spans_track(surface_of(level), level.start_line)
        # Off the sheet it waits for the loop to return, so that the race keeps its direction.
        waits = level.start_line and not level.is_on_sheet(level.start_line.middle)
        kept = level.start_line if still_spans or waits else None
        return replace(level, start_line=kept, checkpoints=())
    start, old_guide = level.start_line, lap_guide_of(before)
    # A start line moves if a new fork bypasses it, but stays if the designer put it on a branch.
    was_unavoidable = (
        old_guide
        and old_guide is not guide
        and before.start_line
        and old_guide.is_unavoidable(before.start_line)
    )
    if (
        start is None
        or not spans_track(guide.surface, start)
        or (was_unavoidable and not guide.is_unavoidable(start))
    ):
        start = _place_start_line(guide, near=start)
    return replace(
        level, start_line=start, checkpoints=_place_checkpoints(guide, start) if start else ()
    )


def _place_start_line(guide: LapGuide, near: Gate | None) -> Gate | None:
    """Return a start line that no lap can avoid, square to a straight if possible.

    It is placed close to the gate `near`, or else to the beginning of the guide.
    """
    direction, origin = (
        (guide.direction_of(near), guide.distance_along(near.middle)) if near else (1, 0.0)
    )
    offsets = np.linspace(-0.5, 0.5, _CANDIDATE_COUNT, endpoint=False)
    distances = origin + offsets * guide.length
    points, headings, widths = guide.sample(distances)
    ahead = guide.sample(distances + direction * 2 * widths)[1]
    eighths = np.arctan2(headings[:, 1], headings[:, 0]) / (np.pi / 4)
    askew = np.abs(eighths - eighths.round()) + 0.3 * (eighths.round() % 2)
    costs = 8 * np.abs(offsets) + askew + 3 * (1 - (headings * ahead).sum(axis=1))
    chords = cast_chords(guide.surface, points, headings)
    costs += chords.to_border.sum(axis=1) / widths
    for row in np.argsort(costs, kind="stable"):
        if chords.is_valid[row]:
            gate = shortest_gate(
                guide.surface, points[row], direction * headings[row], along_grid=True
            )
            if (
                gate
                and spans_track(guide.surface, gate)
                and guide.is_unavoidable(gate)
                and grid_points_on(gate)
            ):
                return gate
    return None


def _place_checkpoints(guide: LapGuide, start: Gate) -> tuple[Gate, ...]:
    """Return checkpoints spaced evenly round the lap, where no lap can avoid them."""
    direction, origin = guide.direction_of(start), guide.distance_along(start.middle)
    shares = np.arange(1, _CANDIDATE_COUNT) / _CANDIDATE_COUNT
    points, headings, widths = guide.sample(origin + direction * shares * guide.length)
    chords = cast_chords(guide.surface, points, direction * headings)
    # Beside a very thin strip of grass, a gate's end would land on the next stretch.
    unavoidable = guide.are_unavoidable(chords) & (chords.grass_widths.min(axis=1) > 0.2)
    unavoidable[[0, -1]] = False  # too near the start line to be sure which side of it they are on
    # A chord much longer than the road is wide runs into a junction or along a crossing road.
    snug = unavoidable & (chords.to_border.max(axis=1) <= 0.6 * widths + 0.5)
    clear = snug & np.roll(snug, 3) & np.roll(snug, -3)  # and not in a junction's very mouth
    usable = np.flatnonzero(next((good for good in (clear, snug) if good.sum() >= 3), unavoidable))
    if not len(usable):
        return ()

    chosen: set[int] = set()

    def choose(rows: NDArray[np.intp], share: float, apart: float) -> None:
        """Add the usable row nearest to `share` of the lap, unless a chosen one is too near."""
        nearest_first = rows[np.argsort(np.abs(shares[rows] - share), kind="stable")].tolist()
        # Where a chord meets the border at a slant, rounding can leave its end on the track.
        row = next(
            (row for row in nearest_first if spans_track(guide.surface, chords.gate(row))), None
        )
        if row is not None and all(abs(shares[row] - shares[other]) > apart for other in chosen):
            chosen.add(row)

    count = int(np.clip(guide.length / _CHECKPOINT_SPACING, 4, 16))
    for n in range(1, count):
        choose(usable, n / count, apart=0.3 / count)
    # Each loop of a figure of eight lies between other rings, and needs a gate of its own.
    rows = np.flatnonzero(snug).tolist()
    loops = [list(group) for _, group in groupby(rows, lambda row: chords.rings[row].tolist())]
    for loop in loops[1:-1]:  # the first and the last have the start line
        if chosen.isdisjoint(loop):
            choose(np.array(loop), shares[loop[len(loop) // 2]], apart=0)
    return tuple(chords.gate(row) for row in sorted(chosen)[:MAX_CHECKPOINTS])


def _refit_gate(
    before: RacetrackLevel,
    after: RacetrackLevel,
    old: Gate | None,
    gate: Gate,
    along_grid: bool = False,
) -> Gate:
    """Return a gate, which was `old` before the edit, fitted to the changed track.

    One that the edit left behind moves with its piece of track. One that the edit scaled or turned
    is set across the track again if it must be. One that did not fit before is left alone, unless
    that was for lying off the sheet.
    """
    new = surface_of(after)
    if old is None:
        return gate
    was_off_sheet = not (before.is_on_sheet(old.left) and before.is_on_sheet(old.right))
    if not (was_off_sheet or spans_track(surface_of(before), old)):
        return gate
    if gate == old:
        position, heading = _move_with_track(before, after, gate)
        fits = np.abs(position - gate.middle).max() < 0.5 and _fits_closely(after, gate)
    else:
        position, heading = np.array(gate.middle), np.array(gate.forward)
        was_close = was_off_sheet or _fits_closely(before, old)
        fits = _fits_closely(after, gate) if was_close else spans_track(new, gate)
    if fits and (not along_grid or any(map(new.contains, grid_points_on(gate)))):
        return gate
    # A start line must be along the grid even if its end sticks out beyond the sheet.
    needed = [gate.middle] if along_grid else [gate.left, gate.right]
    if gate != old and not all(map(after.is_on_sheet, needed)):
        return gate  # it is fitted once its piece of track is back on the sheet
    if not new.contains(nearest_grid_point((position[0], position[1]))) and (
        guide := lap_guide_of(after)
    ):
        position = guide.sample(np.array([guide.distance_along((position[0], position[1]))]))[0][0]
    # Where a chord meets the border at a slant, rounding can leave its end on the track.
    onward = heading / (np.hypot(*heading) or 1)
    places = (position + onward * step for step in (0, 0.5, -0.5, 1, -1))
    tried = (shortest_gate(new, (x, y), (heading[0], heading[1]), along_grid) for x, y in places)
    return next((each for each in tried if each and spans_track(new, each)), gate)


def _without_new_strays(before: RacetrackLevel, after: RacetrackLevel) -> RacetrackLevel:
    """Drop the sprint points that were scaled or turned with the track, and ended up beside it.

    A finish point that ended up on a start point goes too. The last of either kind stays.
    """

    def strays(level: RacetrackLevel, points: tuple[GridPoint, ...]) -> set[GridPoint]:
        surface = surface_of(level)
        return {at for at in points if level.is_on_sheet(at) and not surface.contains(at)}

    for field in ("starts", "finishes"):
        olds, points = getattr(before, field), getattr(after, field)
        if olds and points != olds and not strays(before, olds):
            dropped = strays(after, points).union(after.starts if field == "finishes" else ())
            usable = tuple(point for point in points if point not in dropped)
            after = replace(after, **{field: usable or points})
    return after


def _fits_closely(level: RacetrackLevel, gate: Gate) -> bool:
    """Return whether the gate spans the track and sticks out by a square at most."""
    ends = shapely.points([gate.left, gate.right])
    surface = surface_of(level)
    return spans_track(surface, gate) and bool(shapely.dwithin(surface.area, ends, 1.0).all())


def _move_with_track(
    before: RacetrackLevel, after: RacetrackLevel, gate: Gate
) -> tuple[FloatArray, FloatArray]:
    """Return the gate's middle and heading, moved as the track under it was."""
    middle, heading = np.array(gate.middle), np.array(gate.forward)
    old, new = (longest_road(each, closed=each.kind == "circuit") for each in (before, after))
    if old and new and len(old.nodes) == len(new.nodes):
        old_line, new_line = centre_line(old), centre_line(new)
        distance = shapely.LineString(old_line.points).project(shapely.Point(middle))
        param = np.interp([distance], distances_along(old_line.points), old_line.params)
        first, second = (
            interpolate(param, line.params, np.hstack([line.points, line.headings]))[0]
            for line in (old_line, new_line)
        )
        if np.hypot(*(first[:2] - middle)) <= np.hypot(*heading) / 2:  # the gate is on this road
            moved = np.abs(second - first).max() > 0.01
            return second[:2] if moved else middle, second[2:] * np.sign(first[2:] @ heading)
    shift = np.subtract(surface_of(after).area.bounds, surface_of(before).area.bounds)
    return middle + (shift[:2] if np.allclose(shift[:2], shift[2:], atol=0.02) else 0), heading


def _with_sprint_ends(level: RacetrackLevel) -> RacetrackLevel:
    """Put start points across the longest open road's beginning, and the finish at its end."""
    road, surface = longest_road(level, closed=False), surface_of(level)
    if road is None:
        return level
    line = centre_line(road)
    gate = shortest_gate(surface, line.points[0], line.headings[0], along_grid=True)
    starts = [point for point in grid_points_on(gate) if surface.contains(point)] if gate else []
    if level.finish_line:
        finish = _place_finish_line(level, road) or level.finish_line
        return replace(level, starts=tuple(starts), finish_line=finish)
    (x, y), radius = nearest_grid_point(line.points[-1]), max(1.0, line.widths[-1] / 2)
    near = range(-int(radius), int(radius) + 1)
    disc: list[GridPoint] = [
        (x + dx, y + dy) for dy in near for dx in near if dx * dx + dy * dy <= radius * radius
    ]
    finishes = [point for point in disc if surface.contains(point) and point not in starts]
    # While the road's end is off the sheet the old points stay, or a line would take their place.
    return replace(level, starts=tuple(starts), finishes=tuple(finishes) or level.finishes)


def _place_finish_line(level: RacetrackLevel, road: Road) -> Gate | None:
    """Return a gate across the road near its end, or as near as the road is track."""
    line, surface = centre_line(road), surface_of(level)
    along = distances_along(line.points)
    last = along[-1] - min(_RUN_OFF, along[-1] / 6)
    table = np.hstack([line.points, line.headings])
    rows = interpolate(np.linspace(last, last / 2, _CANDIDATE_COUNT), along, table)
    on_track = rows[surface.contains_each(rows[:, :2], border=False)].tolist()
    gates = (shortest_gate(surface, (x, y), (dx, dy), False) for x, y, dx, dy in on_track)
    return next((gate for gate in gates if gate and spans_track(surface, gate)), None)
