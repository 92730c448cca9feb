"""Finds the fewest clean moves to the finish (R14), by an exhaustive search."""

import math
import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from model.core.analysis import Solver
from model.core.errors import SearchAbandoned
from model.core.level import Value
from model.core.progress import Progress, no_progress
from model.games.racetrack.course import Course, course_of
from model.games.racetrack.geometry.surface import TrackSurface
from model.games.racetrack.level import Gate, GridPoint, RacetrackLevel
from model.geometry.splines import FloatArray

if TYPE_CHECKING:
    from model.games.racetrack.solver.kernels import CourseArrays, SearchArrays

# Together about 400 MB, of which only what a search uses is ever touched.
MAX_STATES = 60_000_000
_MAX_TRIED_BYTES = 160_000_000
_MAX_TURNS = 100_000
_BATCH_SIZE = 1_000_000  # states between two reports of progress
# The par, a hint and a bot may all want a search at once. Only one goes past its first batch.
_LARGE_SEARCH_LOCK = threading.Lock()


class CarState(NamedTuple):
    """As much of a car as the search needs: its point, its velocity and the gates it has passed."""

    at: GridPoint
    velocity: GridPoint = (0, 0)
    passed: int = 0


class BestLap(Value, frozen=True):
    """The `Par` of a track. An empty `path` proves that no clean moves lead to the finish."""

    path: tuple[GridPoint, ...]  # the car's point at the start and after each turn
    states: int = 0  # how many the search looked at

    @property
    def turns(self) -> int | None:
        return len(self.path) - 1 if self.path else None


class RacetrackSolver(Solver[RacetrackLevel, BestLap]):
    def solve(self, level: RacetrackLevel, progress: Progress = no_progress) -> BestLap:
        return solve(level, progress)

    def to_json(self, par: BestLap) -> dict[str, Any]:
        return {"turns": par.turns, "path": par.path, "states": par.states}

    def describe(self, par: BestLap) -> list[str]:
        if not par.path:
            return ["impossible: no clean moves lead from a start to the finish"]
        return [f"par {par.turns}", " ".join(f"{x},{y}" for x, y in par.path)]


def solve(
    level: RacetrackLevel, progress: Progress = no_progress, barriers: Sequence[Gate] = ()
) -> BestLap:
    """Return the track's par: the fastest path from any of its start points."""
    course = course_of(level)
    cars = [CarState(point) for point in course.starts]
    return find_fastest_path(course, cars, progress, barriers)


def find_fastest_path(
    course: Course,
    cars: Sequence[CarState],
    progress: Progress = no_progress,
    barriers: Sequence[Gate] = (),
) -> BestLap:
    """Return the fastest clean path to the finish from any of these car states.

    No move crosses any of the `barriers`, either way. The path is empty if there is none. Raises
    `SearchAbandoned` at the search's memory limit.
    """
    if not cars or not (course.gates or course.finishes):
        return BestLap(())
    from model.games.racetrack.solver import kernels

    arrays = course_arrays(course)._replace(barriers=_gate_rows(barriers))
    with ExitStack() as held:
        search = _new_search(course, arrays, cars)
        try:
            status = kernels.explore(arrays, search, _BATCH_SIZE)
            if status == kernels.PAUSED:
                while not _LARGE_SEARCH_LOCK.acquire(timeout=0.05):
                    progress(_BATCH_SIZE)
                held.callback(_LARGE_SEARCH_LOCK.release)
            while status == kernels.PAUSED:
                progress(int(search.cursor[kernels.HEAD]))
                status = kernels.explore(arrays, search, _BATCH_SIZE)
            states = int(search.cursor[kernels.HEAD])
            if status == kernels.FOUND:
                return BestLap(_extract_path(arrays, search), states)
        finally:
            del search  # or an exception's traceback would keep its memory
    if status == kernels.FULL:
        raise SearchAbandoned(
            f"the search for par gave up at its memory limit, after {states:,} states"
        )
    return BestLap((), states)


def _new_search(course: Course, arrays: "CourseArrays", cars: Sequence[CarState]) -> "SearchArrays":
    """Allocate a search within the memory limits, with the cars as its first states."""
    from model.games.racetrack.solver import kernels

    left, top, right, bottom = course.surface.area.bounds
    vx_limit = _speed_limit(int(right - left), max(abs(car.velocity[0]) for car in cars))
    vy_limit = _speed_limit(int(bottom - top), max(abs(car.velocity[1]) for car in cars))
    velocities = (2 * vx_limit + 1) * (2 * vy_limit + 1)
    velocity_bits, block_bytes = velocities.bit_length(), velocities // 8 + 1
    wanted = int(arrays.on_track.sum()) * (course.gates_to_finish + 2) + len(cars) + 16
    blocks = min(wanted, _MAX_TRIED_BYTES // block_bytes, 2 ** (32 - velocity_bits))
    search = kernels.SearchArrays(
        states=np.empty(min(MAX_STATES, blocks * velocities), np.uint32),
        velocity_bits=velocity_bits,
        turn_starts=np.zeros(_MAX_TURNS, np.int64),
        newest_block=np.zeros(arrays.on_track.shape, np.int32),
        blocks=np.empty((blocks, 4), np.int32),
        tried=np.zeros((blocks, block_bytes), np.uint8),
        cursor=np.zeros(kernels.CURSOR_SIZE, np.int64),
        vx_limit=vx_limit,
        vy_limit=vy_limit,
    )
    search.cursor[kernels.BLOCK_COUNT] = 1  # block 0 stands for "none"
    if course.is_circuit and all(car.at in course.starts and not car.passed for car in cars):
        # A flying start at speed v saves about v / 2 turns, so a longer run-up seldom pays.
        search.cursor[kernels.RUN_UP_LIMIT] = max(vx_limit, vy_limit) // 2 + 2
    for car in cars:
        kernels.add_state(search, *car.at, *car.velocity, car.passed)
    search.turn_starts[1] = len(cars)
    return search


def _extract_path(arrays: "CourseArrays", search: "SearchArrays") -> tuple[GridPoint, ...]:
    """Return the points of the path that a search has found, from start to finish."""
    from model.games.racetrack.solver import kernels

    path = np.empty((search.cursor[kernels.TURN] + 2, 2), np.int64)
    path[-1] = search.cursor[[kernels.LAST_X, kernels.LAST_Y]]
    kernels.trace_back(arrays, search, path)
    return tuple((x, y) for x, y in path.tolist())


def _speed_limit(squares: int, initial: int) -> int:
    """Return a speed that no move can reach: speed v takes (initial + 1) + … + v squares."""
    return (math.isqrt(8 * squares + (2 * initial + 1) ** 2) - 1) // 2 + 1


@lru_cache(maxsize=2)
def course_arrays(course: Course) -> "CourseArrays":
    """Return the course as the arrays that the kernels read, from a cache."""
    from model.games.racetrack.solver import kernels

    shape = (course.level.height + 1, course.level.width + 1)
    edges = _edges_with_corners(course.surface)
    on_track = np.zeros(shape, np.uint8)
    kernels.mark_track(edges, on_track)

    counts = np.zeros(on_track.size, np.int32)
    kernels.list_edges(edges, np.full(shape, -1, np.int32), counts, np.empty(0, np.int32))
    first_edge = np.concatenate([[0], np.cumsum(counts)]).astype(np.int32)
    edge_lists = np.empty(first_edge[-1], np.int32)
    kernels.list_edges(edges, np.full(shape, -1, np.int32), first_edge.copy(), edge_lists)
    clearance = np.where(counts.reshape(shape) > 0, 0, 100).astype(np.int8)
    kernels.fill_clearance(clearance)

    finish = np.zeros(shape, np.uint8)
    for x, y in course.finishes:
        finish[y, x] = 1
    return kernels.CourseArrays(
        edges,
        on_track,
        clearance,
        first_edge,
        edge_lists,
        finish,
        gates=_gate_rows(course.gates),
        gates_to_finish=course.gates_to_finish or 1,  # with no gates, no car ever gets there
        least_passed=course.least_passed,
        allows_cutting=course.level.cutting == "allowed",
        patches=_patch_grid(course, shape),
        barriers=_gate_rows(()),
    )


def _gate_rows(gates: Sequence[Gate]) -> FloatArray:
    return np.array([(*gate.left, *gate.right) for gate in gates], float).reshape(-1, 4)


def _patch_grid(course: Course, shape: tuple[int, int]) -> NDArray[np.uint8]:
    """Return the surface of the topmost patch at each grid point, as the kernels number them."""
    from model.games.racetrack.solver import kernels

    grid = np.full(shape, kernels.PLAIN, np.uint8)
    for surface, area in course.patches:
        left, top, right, bottom = map(int, area.bounds)
        part = grid[top : bottom + 1, left : right + 1]
        rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(area)))
        edges = np.vstack([np.hstack([ring[:-1], ring[1:]]) for ring in rings])
        covered = np.zeros(part.shape, np.uint8)
        kernels.mark_track(edges - (left, top, left, top), covered)
        part[covered > 0] = kernels.OIL if surface == "oil" else kernels.SAND
    return grid


def _edges_with_corners(surface: TrackSurface) -> FloatArray:
    """Return each edge, with the far end of the edge that borders the same grass beyond its corner.

    That is the ring's next edge, except where rings touch: there it is the sharpest right turn.
    """
    following = surface.edges[surface.next_edge, 2:]
    edges = np.hstack([surface.edges, following])
    corners = edges[:, 2] + 1j * edges[:, 3]
    _, which, counts = np.unique(corners, return_inverse=True, return_counts=True)
    meeting = defaultdict(list)
    for edge in np.flatnonzero(counts[which] > 1):
        meeting[which[edge]].append(edge)
    for group in meeting.values():
        exits = following[group, 0] + 1j * following[group, 1]
        for edge in group:
            arriving = corners[edge] - complex(*edges[edge, :2])
            edges[edge, 4:] = following[
                group[np.angle((exits - corners[edge]) / arriving).argmin()]
            ]
    return edges
