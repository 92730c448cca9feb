"""Finds what is wrong with a map. A problem's position is a field, as (q, r)."""

from collections.abc import Iterator
from dataclasses import dataclass

from model.core.analysis import Analysis
from model.core.level import Problem
from model.core.progress import Progress
from model.games.duel.grid import LIGHT
from model.games.duel.hexes import as_field
from model.games.duel.level import DuelLevel
from model.games.duel.lines import is_clear
from model.games.duel.state import points_to_win
from model.games.duel.survey import Survey, survey_map

_MAX_LISTED = 5


@dataclass(frozen=True)
class DuelAnalysis(Analysis):
    """A map's problems, with its measurements if it has both starts."""

    survey: Survey | None = None


def analyse(level: DuelLevel, progress: Progress) -> DuelAnalysis:
    """Return the map's problems, errors first, with its `Survey` as the findings."""
    found = survey_map(level, progress)
    problems = [*_missing_parts(level), *_head_start_problems(level)]
    if found:
        problems += _survey_problems(found)
    return DuelAnalysis(tuple(sorted(problems, key=lambda each: each.severity)), survey=found)


def _missing_parts(level: DuelLevel) -> Iterator[Problem]:
    grid = level.grid
    if not grid.free.any():
        yield Problem("error", "no-ground", "There is no ground. Paint some to walk on.")
        return
    for number, start in enumerate(grid.starts, 1):
        if start is None:
            yield Problem("error", "no-start", f"Start {number} is missing. Paint it on a field.")
    if LIGHT not in grid.codes:
        yield Problem(
            "warning", "no-lights", "There are no lights to gather, so only shots can decide."
        )


def _head_start_problems(level: DuelLevel) -> Iterator[Problem]:
    total = sum(level.points_at_start) + int((level.grid.codes == LIGHT).sum())
    for seat, points in enumerate(level.points_at_start):
        if points >= points_to_win(total):
            message = (
                f"Seat {seat + 1} starts with {points:,} of the {total:,} points, which is enough "
                "to win in the first round. Give it a smaller head start, or add lights."
            )
            yield Problem("warning", "head-start-wins", message, level.grid.starts[seat])


def _survey_problems(found: Survey) -> Iterator[Problem]:
    grid, box = found.grid, found.grid.box
    first, second = grid.starts
    assert first and second
    if found.steps_apart is None:
        yield Problem("error", "no-way", "The starts cannot reach each other.", second)
    if is_clear(box, grid.obstacles, first, second):
        message = "The starts are in each other's line of fire. Put an obstacle between them."
        middle = ((first[0] + second[0]) // 2, (first[1] + second[1]) // 2)
        yield Problem("warning", "line-of-fire", message, middle)

    unreached = grid.free & ~found.reachable
    lost = box.fields_where(unreached & (grid.codes == LIGHT))
    for number, light in enumerate(lost[:_MAX_LISTED], 1):
        more = len(lost) - number if number == _MAX_LISTED else 0
        which = f"this light or {more} more" if more else "this light"
        message = f"Nobody can reach {which}, yet it raises the points needed to win."
        yield Problem("warning", "lost-light", message, as_field(light))
    if not len(lost) and len(fields := box.fields_where(unreached)):
        count = "this field" if len(fields) == 1 else f"these {len(fields):,} fields"
        yield Problem("warning", "lost-ground", f"Nobody can reach {count}.", as_field(fields[0]))
