"""Finds a track's problems, each with its position, and works out its par."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.core.analysis import Analysis
from model.core.errors import SearchAbandoned
from model.core.level import Problem
from model.core.progress import Progress
from model.games.racetrack.course import Course, course_of, gate_crossing, is_along_grid
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.chords import spans_track
from model.games.racetrack.geometry.lap_guide import lap_guide_of, longest_road
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import SLIVER_AREA, TrackSurface
from model.games.racetrack.level import Ellipse, RacetrackLevel, Road, control_points_of
from model.games.racetrack.skips import find_skip
from model.games.racetrack.solver.search import BestLap, solve
from model.games.racetrack.solver.ways import WayLap, best_laps_by_way
from model.games.racetrack.walks import rings_around
from model.geometry.polygons import Position
from model.geometry.splines import FloatArray, vector_lengths

_MIN_GAP = 0.95  # squares; a gap of one or more always has a grid point in it
_MAX_PROBLEMS_PER_CODE = 10
_PROBLEM_SPACING = 12  # squares between two reports of a narrow place
# A way can pay if it loses no more on a lap than a crash on the other would: this many turns.
_TURNS_A_CRASH_COSTS = 8


@dataclass(frozen=True)
class RacetrackAnalysis(Analysis):
    """A track's problems, with its best lap, and the best by each way of each fork."""

    par: BestLap | None = None
    forks: tuple[tuple[WayLap, ...], ...] = ()


def analyse(level: RacetrackLevel, progress: Progress) -> RacetrackAnalysis:
    """Return the track's problems, errors first, and its par if the search could be run."""
    course = course_of(level)
    if not course.surface.parts:
        message = "There is no track yet, so no closed loop and no start. Draw one on the sheet."
        return RacetrackAnalysis(
            (_error("no-track", message, (level.width / 2, level.height / 3)),)
        )
    problems = [*(_check_circuit(course) if level.kind == "circuit" else _check_sprint(course))]
    problems += _check_shapes(course)

    par, forks = None, tuple[tuple[WayLap, ...], ...]()
    if (
        course.starts
        and (course.gates or course.finishes)
        and not _has_problem(problems, "no-loop")
    ):
        try:
            par = solve(level, progress)
        except SearchAbandoned as error:
            message = f"Whether this track can be finished is not known: {error}."
            problems.append(_warning("gave-up", message, course.starts[0]))
    impossible = par is not None and par.turns is None
    for neck in _find_narrow_places(course.surface):
        message = "The track is less than one square wide here, too narrow to pass with ease."
        if impossible:
            message = "The track is too narrow to pass here: less than one square."
        problems.append(Problem("error" if impossible else "warning", "too-narrow", message, neck))
    if impossible:
        message = "There is no possible finish: no run of clean moves gets there."
        problems.append(_error("no-way", message, min(course.finishes, default=course.starts[0])))
    elif par:
        forks = tuple(map(tuple, best_laps_by_way(course, par, progress)))
        problems += _check_best_lap(course, par)
        problems += chain.from_iterable(_check_ways(course, ways) for ways in forks)
    problems.sort(key=lambda problem: problem.severity)
    return RacetrackAnalysis(tuple(problems), par, forks)


def _check_circuit(course: Course) -> Iterator[Problem]:
    """Yield the problems of a circuit's loop, start line and checkpoints."""
    level, guide = course.level, lap_guide_of(course.level)
    somewhere = _position_inside(course.surface.parts[0])
    if guide is None:
        yield _no_loop_problem(level, somewhere)
    if not course.gates:
        yield _error("no-start", "There is no start line.", somewhere)
        return
    line = course.gates[0]
    if not is_along_grid(line):
        message = "There is no start point: the start line must follow a row, column or diagonal."
        yield _error("no-start", message, line.middle)
    elif not course.starts:
        message = "There is no start point: no grid point of the start line is on the track."
        yield _error("no-start", message, line.middle)
    direction = guide.direction_of(line) if guide else 0
    for number, gate in enumerate(course.gates):
        name = f"Checkpoint {number}" if number else "The start line"
        if not spans_track(course.surface, gate):
            message = f"{name} does not span the track from border to border."
            yield _error("short-gate", message, gate.middle)
        elif guide and not guide.is_unavoidable(gate):
            message = f"{name} is on one branch only, so a lap by another will not count."
            yield _warning("on-a-branch", message, gate.middle)
        elif guide and guide.direction_of(gate) != direction:
            yield _warning("wrong-way", f"{name} faces against the start line.", gate.middle)


def _no_loop_problem(level: RacetrackLevel, somewhere: Position) -> Problem:
    """Return the "no-loop" error, placed where the road leaves the sheet or ends, if it does."""
    if loop := longest_road(level, closed=True):
        points = centre_line(loop).points
        on_sheet = points.clip((0, 0), (level.width, level.height))
        if (beyond := vector_lengths(points - on_sheet)).any():
            message = (
                "There is no closed loop on the sheet. Move the road in, or enlarge the sheet."
            )
            return _error("no-loop", message, tuple(on_sheet[beyond.argmax()].tolist()))
    road = longest_road(level, closed=False)
    message = "There is no closed loop. Join the track up round an infield, or make it a sprint."
    return _error("no-loop", message, control_points_of(road)[-1] if road else somewhere)


def _check_sprint(course: Course) -> Iterator[Problem]:
    """Yield the problems of a sprint's start and finish."""
    level, somewhere = course.level, _position_inside(course.surface.parts[0])
    ends = [("start", level.starts, set(course.starts))]
    if not level.finish_line:
        ends.append(("finish", level.finishes, set(course.finishes)))
    elif not spans_track(course.surface, line := course.gates[0]):
        message = "The finish line does not span the track from border to border."
        yield _error("short-gate", message, line.middle)
    for name, placed, usable in ends:
        stray = sorted(set(placed) - usable)
        if not usable:
            what = "start point" if name == "start" else "finish line, and no finish point"
            message = f"There is no {what} on the track."
            yield _error(f"no-{name}", message, stray[0] if stray else somewhere)
        elif stray:
            message = f"Some {name} points are off the track and do not count ({len(stray)})."
            yield _warning("stray-points", message, stray[0])
    if both := sorted(course.finishes.intersection(course.starts)):
        yield _error("start-is-finish", "A start point is a finish point too.", both[0])


def _check_shapes(course: Course) -> Iterator[Problem]:
    """Yield warnings of shapes that do nothing, and of pieces of track not joined to the start."""
    flat = [shape for shape in course.level.shapes if outline(shape).area < SLIVER_AREA]
    for shape in flat[:_MAX_PROBLEMS_PER_CODE]:
        name = {Road: "road", Ellipse: "ellipse"}.get(type(shape), "polygon")
        yield _warning(
            "sliver", f"This {name} has no area, and does nothing.", control_points_of(shape)[0]
        )
    patches = [patch for patch in course.patches if not patch.area.intersects(course.surface.area)]
    for surface, area in patches[:_MAX_PROBLEMS_PER_CODE]:
        message = f"This {surface} is not on the track, and does nothing."
        yield _warning("stray-patch", message, _position_inside(area))
    if course.starts and course.level.cutting == "forbidden":
        parts = np.array(course.surface.parts)
        pieces = shapely.get_parts(shapely.union_all(shapely.buffer(parts, 0.01, quad_segs=1)))
        starts = shapely.multipoints(course.starts)
        for piece in pieces[~shapely.intersects(pieces, starts)][:_MAX_PROBLEMS_PER_CODE]:
            yield _warning(
                "loose-piece", "This piece is not joined to the start.", _position_inside(piece)
            )


def _find_narrow_places(surface: TrackSurface) -> list[Position]:
    """Return positions where borders face each other across less than a square of track."""
    lines = np.asarray(shapely.linestrings(surface.edges.reshape(-1, 2, 2)))
    tree = shapely.STRtree(lines)
    # Slower than a query by boxes, but making the boxes would hold the GIL for milliseconds.
    first, second = tree.query(lines, predicate="dwithin", distance=_MIN_GAP)
    # Edges that follow each other along a border are near each other anyway.
    sizes = vector_lengths(surface.edges[:, 2:] - surface.edges[:, :2])
    middles, ring = np.cumsum(sizes) - sizes / 2, surface.ring_of_edge
    between = np.abs(middles[first] - middles[second])
    between = np.minimum(between, np.bincount(ring, sizes)[ring[first]] - between)
    between -= (sizes[first] + sizes[second]) / 2
    apart = (first < second) & ((ring[first] != ring[second]) | (between > 4))
    gaps = np.asarray(shapely.shortest_line(lines[first[apart]], lines[second[apart]]))
    gaps = gaps[np.argsort(shapely.length(gaps), kind="stable")]
    positions = shapely.get_coordinates(gaps).reshape(-1, 2, 2).mean(axis=1)
    return _spread_out(positions[surface.contains_each(positions)])


def _spread_out(positions: FloatArray) -> list[Position]:
    """Keep the first positions that are well apart, so that one long neck is one problem."""
    chosen: list[Position] = []
    while len(positions) and len(chosen) < _MAX_PROBLEMS_PER_CODE:
        chosen.append((float(positions[0, 0]), float(positions[0, 1])))
        positions = positions[np.hypot(*(positions - positions[0]).T) > _PROBLEM_SPACING]
    return chosen


def _check_best_lap(course: Course, par: BestLap) -> Iterator[Problem]:
    """Yield the problems of a track that has a par: round limit, room for the cars, short cuts."""
    level, turns = course.level, len(par.path) - 1
    if turns > level.round_limit:
        message = f"There is no possible finish within {level.round_limit} rounds: par is {turns}."
        yield _error("round-limit", message, par.path[level.round_limit])
    room = 0
    for ring in rings_around(course, course.starts):
        if (room := room + len(ring)) >= level.seats:
            break
    else:
        message = f"The track has room for {room} of its {level.seats} cars."
        yield _error("no-room", message, course.starts[0])

    for line in () if course.is_circuit else course.gates:
        if any(
            gate_crossing(line, *move, forwards=False) is not None for move in pairwise(par.path)
        ):
            message = "The finish line faces the start, so cars must drive past it and turn round."
            yield _warning("wrong-way", message, line.middle)
    if skip := find_skip(course, shapely.LineString(par.path)):
        remedy = ", or add a checkpoint here" if course.is_circuit else ""
        message = f"The best lap skips {skip.share:.0%} of the track. Close the short cut{remedy}."
        yield _warning("skips-track", message, skip.position)


def _check_ways(course: Course, ways: Sequence[WayLap]) -> Iterator[Problem]:
    """Yield a warning for each way of a fork that is never worth taking."""
    oil = [patch.area for patch in course.patches if patch.surface == "oil"]
    fastest = [each.way.area for each in ways if each.turns_lost == 0]
    # Oil hardly slows the best lap, which is aimed perfectly, but it slows everybody else.
    is_oily = all(shapely.intersects(area, oil).any() for area in fastest) if oil else False
    laps = course.level.laps if course.is_circuit else 1
    for way, _, lost in ways:
        if lost is None:
            message = f"The {way.name} is never worth taking: no clean lap goes by it."
            yield _warning("useless-way", message, way.gate.middle)
        elif lost > _TURNS_A_CRASH_COSTS * laps * (2 if is_oily else 1):
            on_it = sorted(
                {each.surface for each in course.patches if each.area.intersects(way.area)}
            )
            remedy = f"Take some {' or '.join(on_it)} off it" if on_it else "Shorten it"
            message = (
                f"The {way.name} is never worth taking: it is {lost} turns slower. "
                f"{remedy}, or slow the best way with a bend, oil or sand."
            )
            yield _warning("useless-way", message, way.gate.middle)


def _has_problem(problems: Iterable[Problem], code: str) -> bool:
    return any(problem.code == code for problem in problems)


def _position_inside(part: BaseGeometry) -> Position:
    point = part.point_on_surface()
    return point.x, point.y


def _error(code: str, message: str, position: Position) -> Problem:
    return Problem("error", code, message, position)


def _warning(code: str, message: str, position: Position) -> Problem:
    return Problem("warning", code, message, position)
