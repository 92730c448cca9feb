"""Ways along the track in clean steps of one point."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from model.racetrack.course import Course, reach
from model.racetrack.level import Point


def gates_by_the_track(
    course: Course, passed: int, start: Point, end: Point, most_steps: int
) -> int | None:
    """The gates passed after the shortest way between two points; None if it is too long (R12)."""
    way = _shortest_way(course, start, end, most_steps)
    if way is None:
        return None
    for here, there in pairwise(way):
        passed, _ = course.advance(passed, here, there)
        if course.gates and passed == course.goal:
            break
    return passed


def _shortest_way(course: Course, start: Point, end: Point, most_steps: int) -> list[Point] | None:
    came_from: dict[Point, Point] = {}
    steps = {start: 0}
    queue = [(reach(start, end), 0, start)]
    while queue and queue[0][0] <= most_steps:
        here = heapq.heappop(queue)[2]
        if here == end:
            way = [end]
            while way[-1] != start:
                way.append(came_from[way[-1]])
            return way[::-1]
        for there in course.steps(here):
            if steps[here] + 1 < steps.get(there, most_steps + 1):
                steps[there], came_from[there] = steps[here] + 1, here
                entry = (steps[there] + reach(there, end), squared_distance(there, end), there)
                heapq.heappush(queue, entry)
    return None


def rings_around(
    course: Course, centre: Iterable[Point], within: Callable[[Point], bool] = lambda point: True
) -> Iterator[list[Point]]:
    """The centre, then the points one step from it, then two, each ring in sorted order."""
    ring = sorted(centre)
    seen = set(ring)
    while ring:
        yield ring
        ring = sorted(
            filter(within, {there for here in ring for there in course.steps(here)} - seen)
        )
        seen.update(ring)


def squared_distance(start: Point, end: Point) -> int:
    return (end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2
