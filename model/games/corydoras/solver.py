"""A puzzle's par: the fewest swaps that reach its goal, by a breadth-first search (C19).

A swap that clears nothing changes nothing, so only those that clear are tried.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from model.core.analysis import Solver
from model.core.errors import Refused, SearchAbandoned
from model.core.progress import Progress, no_progress
from model.core.text import pluralise
from model.games.corydoras.clears import Swap, clearing_swaps
from model.games.corydoras.level import CorydorasLevel
from model.games.corydoras.quick_chain import Position, QuickChains
from model.games.corydoras.rules import apply, points_needed, start
from model.games.corydoras.state import PublicState, Turn, swap_to_action

MAX_SEARCH_WAVES = 200_000  # counted in work and not in time, so that every machine agrees
MAX_KEPT_SOLUTIONS = 20
Solution = tuple[Swap, ...]


@dataclass(frozen=True)
class PuzzlePar:
    """A puzzle's shortest solutions. The same swaps in another order count as another solution."""

    solutions: tuple[Solution, ...]  # the first few; none if the goal cannot be reached in time
    count: int = 0  # of them all

    @property
    def turns(self) -> int | None:
        return len(self.solutions[0]) if self.solutions else None


class PuzzleSolver(Solver[CorydorasLevel, PuzzlePar]):
    def solve(self, level: CorydorasLevel, progress: Progress = no_progress) -> PuzzlePar:
        if why := why_no_par(level):
            raise Refused(f"only a puzzle with a goal has a par, and {why}")
        return solve(level, progress)

    def to_json(self, par: PuzzlePar) -> dict[str, Any]:
        swaps = list(map(swap_to_action, par.solutions[0])) if par.solutions else []
        return {"turns": par.turns, "swaps": swaps, "solutions": par.count}

    def describe(self, par: PuzzlePar) -> list[str]:
        if not par.solutions:
            return ["impossible: no swaps reach the goal within the level's turns"]
        lines = [f"par {par.turns}; {pluralise(par.count, 'solution')}"]
        return lines + [f"{n}. {describe_swap(s)}" for n, s in enumerate(par.solutions[0], 1)]


def describe_swap(swap: Swap) -> str:
    """Return a swap in words, with rows and columns counted from 1."""
    (row, column), (other_row, _) = swap_to_action(swap)
    partner = "to its right" if row == other_row else "below it"
    return f"row {row + 1}, column {column + 1}, with the piece {partner}"


def why_no_par(level: CorydorasLevel) -> str:
    """Return what keeps a level from being a puzzle with a goal, or "" if it is one."""
    if level.seats > 1:
        return f"this level has {level.seats} seats"
    if not level.is_puzzle:
        return "some cells are dealt" if level.entering else "the entering pieces are not listed"
    return "" if level.has_goal else "this one has no goal"


def turns_of(level: CorydorasLevel, swaps: Solution) -> list[Turn]:
    """Return the turns that these swaps make, from the start of a puzzle."""
    state, turns = start(level, 1, 0), []
    for swap in swaps:
        state = apply(state, 0, swap_to_action(swap))
        assert state.public.last
        turns.append(state.public.last)
    return turns


def position_of(public: PublicState) -> Position:
    lacking = max(0, points_needed(public.level) - public.points[0])
    return Position.of(public.board, public.marks, public.entered, lacking)


def solve(level: CorydorasLevel, progress: Progress = no_progress) -> PuzzlePar:
    """Return a puzzle's par. Raises `SearchAbandoned` at the search's limit."""
    return solve_from(start(level, 1, 0).public, progress)


def solve_from(public: PublicState, progress: Progress = no_progress) -> PuzzlePar:
    """Return the shortest ways to finish a puzzle that is under way, within its turns."""
    level, position = public.level, position_of(public)
    answers, key = _answers_for(level), (position, public.taken)
    if key not in answers:
        try:
            answers[key] = search(level, position, level.turns - public.taken, progress)
        except SearchLimitReached as error:
            answers[key] = str(error)
    if isinstance(answer := answers[key], str):
        raise SearchLimitReached(answer)
    return answer


@lru_cache(maxsize=32)  # medals, hints and each of a bot's games ask the same questions
def _answers_for(level: CorydorasLevel) -> dict[tuple[Position, int], PuzzlePar | str]:
    return {}


class SearchLimitReached(SearchAbandoned):
    """Raised by the search itself, and never by its `progress`, so it can be remembered."""


def search(
    level: CorydorasLevel,
    first: Position,
    most_swaps: int,
    progress: Progress = no_progress,
) -> PuzzlePar:
    """Return the shortest solutions of up to `most_swaps` from a position."""
    # Each position of a layer has the number of ways to it, and the first few of them.
    layer: dict[Position, tuple[int, list[Solution]]] = {first: (1, [()])}
    seen, chains = {first}, QuickChains(level)
    for depth in range(most_swaps):
        following: dict[Position, tuple[int, list[Solution]]] = {}
        count, solutions = 0, list[Solution]()
        for position, (ways, paths) in layer.items():
            progress(len(seen) + len(following))
            if chains.waves_played > MAX_SEARCH_WAVES:
                swaps = pluralise(depth + bool(count), "swap")
                found = f"too many ways of {swaps}" if count else f"no solution of {swaps} or fewer"
                raise SearchLimitReached(f"the search gave up, having found {found}")
            for swap in clearing_swaps(position.board, 0):
                if (after := chains.after(position, swap)).is_solved:
                    count += ways
                    solutions += [(*path, swap) for path in paths]
                    del solutions[MAX_KEPT_SOLUTIONS:]
                elif not count and after not in seen:
                    earlier, known = following.get(after, (0, []))
                    longer = known + [(*path, swap) for path in paths]
                    following[after] = earlier + ways, longer[:MAX_KEPT_SOLUTIONS]
        if count or not following:
            return PuzzlePar(tuple(solutions), count)
        seen.update(layer := following)
    return PuzzlePar(())
