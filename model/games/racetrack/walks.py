"""Walks: routes along the track in clean steps from a grid point to its neighbour."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from model.games.racetrack.course import Course, move_length
from model.games.racetrack.level import GridPoint


def gates_after_walk(
    course: Course, passed: int, start: GridPoint, end: GridPoint, max_steps: int
) -> int | None:
    """Return the count of gates passed after the shortest walk between two points (R12).

    The result is None if that walk takes more than `max_steps`.
    """
    walk = _shortest_walk(course, start, end, max_steps)
    if walk is None:
        return None
    for here, there in pairwise(walk):
        passed, _ = course.gates_after_move(passed, here, there)
        if course.gates and passed == course.gates_to_finish:
            break
    return passed


def _shortest_walk(
    course: Course, start: GridPoint, end: GridPoint, max_steps: int
) -> list[GridPoint] | None:
    """Return the points of the shortest walk, by A* search; None if it takes over `max_steps`."""
    came_from: dict[GridPoint, GridPoint] = {}
    steps = {start: 0}
    queue = [(move_length(start, end), 0, start)]
    while queue and queue[0][0] <= max_steps:
        here = heapq.heappop(queue)[2]
        if here == end:
            walk = [end]
            while walk[-1] != start:
                walk.append(came_from[walk[-1]])
            return walk[::-1]
        for there in course.clean_neighbours(here):
            if steps[here] + 1 < steps.get(there, max_steps + 1):
                steps[there], came_from[there] = steps[here] + 1, here
                entry = (
                    steps[there] + move_length(there, end),
                    squared_distance(there, end),
                    there,
                )
                heapq.heappush(queue, entry)
    return None


def rings_around(
    course: Course,
    centre: Iterable[GridPoint],
    within: Callable[[GridPoint], bool] = lambda point: True,
) -> Iterator[list[GridPoint]]:
    """Yield the centre, then the points one step from it, then two, each ring in sorted order.

    The walk enters only points for which `within` is true.
    """
    ring = sorted(centre)
    seen = set(ring)
    while ring:
        yield ring
        ring = sorted(
            filter(
                within, {there for here in ring for there in course.clean_neighbours(here)} - seen
            )
        )
        seen.update(ring)


def squared_distance(start: GridPoint, end: GridPoint) -> int:
    return (end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2
