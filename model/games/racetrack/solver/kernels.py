"""The solver's inner loops, compiled by numba. Import this late: it is slow to load.

They restate `is_clean`, `gates_after_move` and `next_velocities` of `Course`, and R7, on arrays. A
property test checks that the two versions agree. All coordinates are multiples of `PRECISION`, so
each product here is exact. The kernels share one file because numba's cache notices changes only in
a function's own file.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from model.games.racetrack.solver.kernel_cache import cache_if_possible

F = TypeVar("F", bound=Callable[..., Any])
Array = NDArray[Any]

PAUSED, FOUND, EXHAUSTED, FULL = range(4)  # the results of `explore`
# The slots of `SearchArrays.cursor`: the next state to expand, the end of the states, the blocks
# in use, the turn of the state at HEAD, the finishing point, and two that `explore` explains.
CURSOR_SIZE = 8
HEAD, TAIL, BLOCK_COUNT, TURN, LAST_X, LAST_Y, RUN_UP_LIMIT, ASSUMED_END = range(CURSOR_SIZE)
X, Y, PASSED, NEXT = range(4)  # the columns of `SearchArrays.blocks`
PLAIN, OIL, SAND = range(3)  # the values of `CourseArrays.patches`


class CourseArrays(NamedTuple):
    """The course as arrays. Those by grid point are indexed [y, x]."""

    edges: Array  # x, y of its start and end, and of the next corner round the same grass
    on_track: Array
    clearance: Array  # steps to the nearest point that has an edge within one square
    first_edge: Array  # where each point's edges start in `edge_lists`
    edge_lists: Array
    finish: Array
    gates: Array  # left x, y; right x, y
    gates_to_finish: int
    least_passed: int
    allows_cutting: bool
    patches: Array
    barriers: Array  # lines that no move may cross, in the form of `gates`


class SearchArrays(NamedTuple):
    """The memory of one breadth-first search, made beforehand as kernels cannot allocate."""

    # A state is a block (a point and a count of gates) and a velocity, packed into 32 bits.
    states: Array  # in the order found, so each turn's states lie together
    velocity_bits: int
    turn_starts: Array  # the index in `states` of each turn's first state
    newest_block: Array  # by grid point; 0 for none. Older ones are chained by NEXT
    blocks: Array
    tried: Array  # by block, a bit for each move out of it
    cursor: Array  # the search's counters; see the slots above
    vx_limit: int  # no velocity component reaches these
    vy_limit: int


def _compiled(**flags: object) -> Callable[[F], F]:
    """Return a decorator that compiles a function with these numba flags, and caches it."""

    def compile_(function: F) -> F:
        cache_if_possible(kernel := numba.njit(function, nogil=True, **flags))
        return cast(F, kernel)

    return compile_


# Without numba's runtime a function cannot allocate, and stops counting references to every
# array at every call, which would otherwise be most of the search's time.
_kernel = _compiled(_nrt=False, error_model="numpy")
_inlined = _compiled(_nrt=False, error_model="numpy", forceinline=True)


@_kernel
def mark_track(edges: Array, on_track: Array) -> None:
    """Set `on_track` to 1 at each grid point of the track.

    It fills by the parity of crossings along each row, then adds the points on the border.
    """
    height, width = on_track.shape
    for border in range(2):
        for edge in range(len(edges)):
            ax, ay, bx, by = edges[edge, 0], edges[edge, 1], edges[edge, 2], edges[edge, 3]
            for y in range(math.ceil(min(ay, by)), math.floor(max(ay, by)) + 1):
                if ay == by:
                    if border:
                        for x in range(math.ceil(min(ax, bx)), math.floor(max(ax, bx)) + 1):
                            on_track[y, x] = 1
                    continue
                crossing = ax + (y - ay) * (bx - ax) / (by - ay)
                x = math.ceil(crossing)
                if border and x == crossing:
                    on_track[y, x] = 1
                elif not border and y < max(ay, by) and x < width:
                    on_track[y, x] ^= 1
        if not border:
            for y in range(height):
                for x in range(1, width):
                    on_track[y, x] ^= on_track[y, x - 1]


@_kernel
def list_edges(edges: Array, latest: Array, slots: Array, edge_lists: Array) -> None:
    """List each edge at the grid points within one square of it.

    `slots` has each point's next free index in `edge_lists`; if that is empty, it only counts.
    `latest` is scratch space, filled with -1, for the last edge listed at each point.
    """
    height, width = latest.shape
    for edge in range(len(edges)):
        ax, ay = edges[edge, 0], edges[edge, 1]
        dx, dy = edges[edge, 2] - ax, edges[edge, 3] - ay
        pieces = math.ceil(max(abs(dx), abs(dy)))
        margin_x, margin_y = 1.001 + abs(dx) / pieces / 2, 1.001 + abs(dy) / pieces / 2
        for piece in range(pieces):
            mx, my = ax + dx * (piece + 0.5) / pieces, ay + dy * (piece + 0.5) / pieces
            for y in range(max(0, math.ceil(my - margin_y)), min(height, int(my + margin_y) + 1)):
                for x in range(
                    max(0, math.ceil(mx - margin_x)), min(width, int(mx + margin_x) + 1)
                ):
                    if latest[y, x] != edge:
                        latest[y, x] = edge
                        if len(edge_lists):
                            edge_lists[slots[y * width + x]] = edge
                        slots[y * width + x] += 1


@_kernel
def fill_clearance(clearance: Array) -> None:
    """Replace each non-zero number by its distance from a zero, in one sweep down and one up."""
    height, width = clearance.shape
    for direction in (1, -1):
        for row in range(height):
            y = row if direction == 1 else height - 1 - row
            for column in range(width):
                x = column if direction == 1 else width - 1 - column
                least = clearance[y, x]
                if column:
                    least = min(least, clearance[y, x - direction] + 1)
                if row:
                    for near in range(max(0, x - 1), min(width, x + 2)):
                        least = min(least, clearance[y - direction, near] + 1)
                clearance[y, x] = least


@_inlined
def _leaves_track_at(edges: Array, edge: int, x: int, y: int, vx: int, vy: int) -> bool:
    """Return whether the move goes onto the grass through this edge or the corner at its end."""
    ax, ay = edges[edge, 0] - x, edges[edge, 1] - y
    bx, by = edges[edge, 2] - x, edges[edge, 3] - y
    side_a, side_b = vx * ay - vy * ax, vx * by - vy * bx
    if side_a * side_b < 0:
        inside_before = ax * by - ay * bx
        return bool(inside_before >= 0 > inside_before + (bx - ax) * vy - (by - ay) * vx)
    if side_b != 0 or not 0 <= bx * vx + by * vy < vx * vx + vy * vy:
        return False
    cx, cy = edges[edge, 4] - x - bx, edges[edge, 5] - y - by
    right_of_first = (bx - ax) * vy - (by - ay) * vx < 0
    right_of_second = cx * vy - cy * vx < 0
    if (bx - ax) * cy - (by - ay) * cx > 0:  # the grass wraps round this corner
        return bool(right_of_first or right_of_second)
    return bool(right_of_first and right_of_second)


@_inlined
def is_clean(course: CourseArrays, x: int, y: int, vx: int, vy: int) -> bool:
    """Return whether a move that starts on the track is clean.

    It strides over open road by the clearance, and tests edges only where they are near.
    """
    height, width = course.on_track.shape
    if not (0 <= x + vx < width and 0 <= y + vy < height and course.on_track[y + vy, x + vx]):
        return False
    length = max(abs(vx), abs(vy))
    if course.allows_cutting or length == 0:
        return True
    step, last = course.clearance[y, x] + 0, length - course.clearance[y + vy, x + vx]
    per_x, per_y = vx / length, vy / length
    while step <= last:
        near_x, near_y = int(x + 0.5 + per_x * step), int(y + 0.5 + per_y * step)
        clearance = course.clearance[near_y, near_x]
        if clearance == 0:
            point = near_y * width + near_x
            for slot in range(course.first_edge[point], course.first_edge[point + 1]):
                if _leaves_track_at(course.edges, course.edge_lists[slot], x, y, vx, vy):
                    return False
        step += max(clearance, 1)
    return True


@_inlined
def _gate_crossing(
    gates: Array, gate: int, x: int, y: int, vx: int, vy: int, forwards: bool
) -> float:
    """Return the fraction of a move at which it crosses the gate in that direction, or else 2."""
    lx, ly = gates[gate, 0] - x, gates[gate, 1] - y
    rx, ry = gates[gate, 2] - x, gates[gate, 3] - y
    before = ly * rx - lx * ry
    after = before + vx * (ry - ly) - vy * (rx - lx)
    if (before < 0) != forwards or (after < 0) == forwards:
        return 2.0
    if (lx * vy - ly * vx) * (rx * vy - ry * vx) > 0:
        return 2.0
    return float(before / (before - after))


@_inlined
def _gates_after_move(course: CourseArrays, passed: int, x: int, y: int, vx: int, vy: int) -> int:
    """Return the count of gates passed after the move."""
    gates, count = course.gates, len(course.gates)
    if count == 0:
        return passed
    following = np.int64(np.uint32(passed + 1) % np.uint32(count))
    ahead = _gate_crossing(gates, int(following), x, y, vx, vy, True)
    back = 2.0
    if passed > course.least_passed:
        back = _gate_crossing(gates, int(following) - 1, x, y, vx, vy, False)
    forwards, at, when = ahead <= back, min(ahead, back), 0.0
    for _ in range(count):
        if at > 1 or at < when:
            break
        passed, when = passed + (1 if forwards else -1), at
        if passed == course.gates_to_finish or passed < 0:
            break
        at = _gate_crossing(gates, (passed + int(forwards)) % count, x, y, vx, vy, forwards)
    return passed


@_inlined
def _crosses_barrier(course: CourseArrays, x: int, y: int, vx: int, vy: int) -> bool:
    for barrier in range(len(course.barriers)):
        forwards = _gate_crossing(course.barriers, barrier, x, y, vx, vy, True)
        if min(forwards, _gate_crossing(course.barriers, barrier, x, y, vx, vy, False)) <= 1:
            return True
    return False


@_inlined
def next_velocities(
    course: CourseArrays, x: int, y: int, vx: int, vy: int
) -> tuple[int, int, int, int]:
    """Return the least and the greatest vx, and then vy, that a car may take next."""
    patch = course.patches[y, x]
    if patch == OIL and (vx or vy):
        return vx, vx, vy, vy
    if patch == SAND:
        low_x, high_x = _speeds_on_sand(vx)
        low_y, high_y = _speeds_on_sand(vy)
        return low_x, high_x, low_y, high_y
    return vx - 1, vx + 1, vy - 1, vy + 1


@_inlined
def _speeds_on_sand(speed: int) -> tuple[int, int]:
    if abs(speed) > 1:
        slower = speed - 1 if speed > 0 else speed + 1
        return slower, slower
    return max(speed - 1, -1), min(speed + 1, 1)


@_kernel
def _may_go_back(course: CourseArrays, x: int, y: int, vx: int, vy: int) -> bool:
    """Return whether R7 lets a car go back over the start line: no clean option stays beyond it."""
    low_x, high_x, low_y, high_y = next_velocities(course, x, y, vx, vy)
    for wy in range(low_y, high_y + 1):
        for wx in range(low_x, high_x + 1):
            if _gates_after_move(course, 0, x, y, wx, wy) >= 0 and is_clean(course, x, y, wx, wy):
                return False
    return True


@_inlined
def _unpack_state(search: SearchArrays, index: int) -> tuple[int, int, int]:
    """Return the block, vx and vy of the state at this index."""
    state = search.states[index]
    velocity, row = (
        np.uint32(state & (1 << search.velocity_bits) - 1),
        np.uint32(2 * search.vx_limit + 1),
    )
    vx, vy = np.int64(velocity % row) - search.vx_limit, np.int64(velocity // row) - search.vy_limit
    return int(np.int64(state >> search.velocity_bits)), int(vx), int(vy)


@_inlined
def add_state(search: SearchArrays, x: int, y: int, vx: int, vy: int, passed: int) -> None:
    """Append a state to the queue, with a new block if its point and gate count have none yet."""
    blocks, cursor = search.blocks, search.cursor
    block = search.newest_block[y, x] + 0
    while block and blocks[block, PASSED] != passed:
        block = blocks[block, NEXT]
    if not block:
        block = cursor[BLOCK_COUNT]
        cursor[BLOCK_COUNT] += 1
        blocks[block, X], blocks[block, Y], blocks[block, PASSED] = x, y, passed
        blocks[block, NEXT] = search.newest_block[y, x]
        search.newest_block[y, x] = block
    velocity = (vy + search.vy_limit) * (2 * search.vx_limit + 1) + vx + search.vx_limit
    search.states[cursor[TAIL]] = block << search.velocity_bits | velocity
    cursor[TAIL] += 1


@_kernel
def _assume_flying_starts(course: CourseArrays, search: SearchArrays) -> bool:
    """Add a state for each clean move forwards over the start line. Return False when full."""
    height, width = course.on_track.shape
    lx, ly, rx, ry = course.gates[0, 0], course.gates[0, 1], course.gates[0, 2], course.gates[0, 3]
    top_x, top_y = search.vx_limit, search.vy_limit
    for y in range(max(0, int(min(ly, ry)) - top_y), min(height, int(max(ly, ry)) + top_y + 1)):
        for x in range(max(0, int(min(lx, rx)) - top_x), min(width, int(max(lx, rx)) + top_x + 1)):
            if not course.on_track[y, x] or (x - lx) * (ry - ly) >= (y - ly) * (rx - lx):
                continue
            for vy in range(1 - top_y, top_y):
                for vx in range(1 - top_x, top_x):
                    crosses = _gate_crossing(course.gates, 0, x, y, vx, vy, True) <= 1
                    if not (crosses and is_clean(course, x, y, vx, vy)):
                        continue
                    if _is_full(search):
                        return False
                    add_state(
                        search, x + vx, y + vy, vx, vy, _gates_after_move(course, -1, x, y, vx, vy)
                    )
    _end_assumed_states(search)
    return True


@_inlined
def _end_assumed_states(search: SearchArrays) -> None:
    """Mark the states queued so far for the next turn as the assumed ones."""
    cursor = search.cursor
    cursor[ASSUMED_END] = cursor[TAIL] if cursor[TAIL] > search.turn_starts[cursor[TURN] + 1] else 0


@_kernel
def _restart_with_every_run_up(search: SearchArrays) -> None:
    """Reset the search to its starting states, with no limit on run-ups."""
    cursor = search.cursor
    for block in range(cursor[BLOCK_COUNT]):
        for byte in range(search.tried.shape[1]):
            search.tried[block, byte] = 0
    cursor[HEAD] = cursor[TURN] = cursor[RUN_UP_LIMIT] = cursor[ASSUMED_END] = 0
    cursor[TAIL] = search.turn_starts[1]


@_inlined
def _is_full(search: SearchArrays) -> bool:
    """Return whether the nine states that may follow from one more would not fit."""
    cursor = search.cursor
    return bool(
        cursor[TAIL] + 10 > len(search.states) or cursor[BLOCK_COUNT] + 10 > len(search.blocks)
    )


@_kernel
def explore(course: CourseArrays, search: SearchArrays, batch: int) -> int:
    """Search breadth first for up to `batch` states. Return PAUSED, FOUND, EXHAUSTED or FULL.

    It marks moves as tried, not the states that they lead to: nine states share each move, and this
    way the move is tested once.

    Half of all states on a circuit would be cars that drive it backwards, for ever longer run-ups.
    So with a RUN_UP_LIMIT, cars behind the line are followed for that many turns only. Then every
    flying start is assumed to be possible at once, which no longer run-up could beat. The states
    that follow from those come first in each turn, and end at ASSUMED_END. If a real car still
    finishes before them, its lap is the best. If not, the search begins again without the limit.
    """
    cursor, blocks, tried = search.cursor, search.blocks, search.tried
    row = 2 * search.vx_limit + 1
    for _ in range(batch):
        head = cursor[HEAD]
        if head == cursor[TAIL]:
            return EXHAUSTED
        if head and head == cursor[ASSUMED_END]:
            _end_assumed_states(search)
        if head == search.turn_starts[cursor[TURN] + 1]:
            cursor[TURN] += 1
            if cursor[TURN] + 1 == len(search.turn_starts):
                return FULL
            search.turn_starts[cursor[TURN] + 1] = cursor[TAIL]
            if cursor[TURN] == cursor[RUN_UP_LIMIT] and not _assume_flying_starts(course, search):
                return FULL
        if _is_full(search):
            return FULL
        block, vx, vy = _unpack_state(search, head)
        x, y, passed = blocks[block, X] + 0, blocks[block, Y] + 0, blocks[block, PASSED] + 0
        if passed < 0 and 0 < cursor[RUN_UP_LIMIT] <= cursor[TURN]:
            cursor[HEAD] += 1
            continue
        # No real car reaches the speed limits, so assumed cars may be held below them too.
        low_x, high_x, low_y, high_y = next_velocities(course, x, y, vx, vy)
        for wy in range(max(low_y, 1 - search.vy_limit), min(high_y + 1, search.vy_limit)):
            for wx in range(max(low_x, 1 - search.vx_limit), min(high_x + 1, search.vx_limit)):
                move = (wy + search.vy_limit) * row + wx + search.vx_limit
                bit = 1 << (move & 7)
                if tried[block, move >> 3] & bit:
                    continue
                if is_clean(course, x, y, wx, wy) and not _crosses_barrier(course, x, y, wx, wy):
                    after = _gates_after_move(course, passed, x, y, wx, wy)
                    if passed == 0 and after < 0 and not _may_go_back(course, x, y, vx, vy):
                        continue  # not marked as tried: a faster car may have no other choice
                    if after == course.gates_to_finish or course.finish[y + wy, x + wx]:
                        if head < cursor[ASSUMED_END] <= search.turn_starts[cursor[TURN] + 1]:
                            _restart_with_every_run_up(search)
                            return PAUSED
                        cursor[LAST_X], cursor[LAST_Y] = x + wx, y + wy
                        return FOUND
                    add_state(search, x + wx, y + wy, wx, wy, after)
                tried[block, move >> 3] |= bit
        cursor[HEAD] += 1
    return PAUSED


@_kernel
def trace_back(course: CourseArrays, search: SearchArrays, path: Array) -> None:
    """Fill `path` with the point of each turn, up to the state at HEAD.

    No parents are stored, which halves the memory: each turn's states are scanned for one that
    leads on. The one that needs the least steering is taken, so that the line looks natural.
    """
    blocks, index = search.blocks, search.cursor[HEAD]
    for turn in range(search.cursor[TURN], -1, -1):
        block, vx, vy = _unpack_state(search, index)
        path[turn, 0], path[turn, 1] = blocks[block, X], blocks[block, Y]
        if turn == 0:
            return
        x, y, least = blocks[block, X] - vx, blocks[block, Y] - vy, 3
        for earlier in range(search.turn_starts[turn - 1], search.turn_starts[turn]):
            parent = search.states[earlier] >> search.velocity_bits
            if blocks[parent, X] != x or blocks[parent, Y] != y:
                continue
            _, ux, uy = _unpack_state(search, earlier)
            passed, steering = blocks[parent, PASSED] + 0, abs(vx - ux) + abs(vy - uy)
            low_x, high_x, low_y, high_y = next_velocities(course, x, y, ux, uy)
            if not (low_x <= vx <= high_x and low_y <= vy <= high_y) or steering >= least:
                continue
            after = _gates_after_move(course, passed, x, y, vx, vy)
            barred = passed == 0 and after < 0 and not _may_go_back(course, x, y, ux, uy)
            if after == blocks[block, PASSED] and not barred:
                index, least = earlier, steering
