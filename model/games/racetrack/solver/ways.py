"""The best lap by each way of each fork."""

from collections.abc import Iterator
from typing import NamedTuple

from model.core.errors import SearchAbandoned
from model.core.progress import Progress
from model.games.racetrack.course import Course
from model.games.racetrack.forks import Fork, Way, forks_of
from model.games.racetrack.solver.search import BestLap, solve

_MAX_STATES = 30_000_000  # for all the ways together, since par waits for them


class WayLap(NamedTuple):
    """The best lap that takes one way of a fork every time. It is empty if there is none."""

    way: Way
    lap: BestLap
    turns_lost: int | None  # against par


def best_laps_by_way(course: Course, par: BestLap, progress: Progress) -> Iterator[list[WayLap]]:
    """Yield the laps of each fork that a lap has to pass, as far as the limit of states allows."""
    states_left = _MAX_STATES
    for fork in forks_of(course):
        states_left -= par.states * (len(fork.ways) - 1)
        if states_left < 0:
            return
        try:
            laps = [_best_lap_by(course, par, fork, n, progress) for n in range(len(fork.ways))]
        except SearchAbandoned:
            return
        # With cutting allowed, a lap may jump past the whole fork.
        if all(not lap.path or fork.way_taken(lap.path) == n for n, lap in enumerate(laps)):
            yield [
                WayLap(way, lap, len(lap.path) - len(par.path) if lap.path else None)
                for way, lap in zip(fork.ways, laps, strict=True)
            ]


def _best_lap_by(course: Course, par: BestLap, fork: Fork, way: int, progress: Progress) -> BestLap:
    passes = fork.count_passes(par.path)
    if not any(count for n, count in enumerate(passes) if n != way):
        return par
    return solve(course.level, progress, fork.barriers_for(way))
