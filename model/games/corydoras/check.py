"""Finds a Corydoras level's problems, and a puzzle's par or else how good each seat's opening is.

A problem's `place` is (column, row).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from statistics import fmean, median

from model.core.analysis import Analysis
from model.core.errors import as_sentence
from model.core.level import Problem
from model.core.progress import Progress
from model.core.rng import Rng
from model.core.text import pluralise
from model.games.corydoras.bots import first_wave_points, simulate_swap
from model.games.corydoras.clears import clearing_swaps, find_runs, has_clearing_swap
from model.games.corydoras.dealing import deal, gold_fits
from model.games.corydoras.level import (
    BOARD_SIZE,
    CELL_OWNERS,
    DEALT,
    GOLD,
    KIND_NAMES,
    KINDS,
    CorydorasLevel,
)
from model.games.corydoras.rules import points_needed, redeal
from model.games.corydoras.solver import PuzzlePar, SearchLimitReached, solve, turns_of
from model.games.corydoras.state import PublicState, Turn
from model.games.corydoras.tracking import marks_after
from model.games.corydoras.waves import MAX_WAVES

SAMPLE_DEALS, FORESEEABLE_WAVES = 24, 3
_QUARTER_CENTRES = ((2, 2), (7, 2), (7, 7), (2, 7))


@dataclass(frozen=True)
class OpeningStats:
    """How good one seat's first move is over the sample deals, supposing that it moves first."""

    clearing_swaps: float  # the mean number of swaps that make a clear
    best_first_wave: float  # the mean points of the best swap's first wave
    median_chain: float  # the median points of that swap's whole chain


@dataclass(frozen=True)
class CorydorasAnalysis(Analysis):
    """A board's problems, with a puzzle's par or the figures of each seat's opening."""

    par: PuzzlePar | None = None
    openings: Sequence[OpeningStats] = ()  # by seat


def analyse(level: CorydorasLevel, progress: Progress) -> CorydorasAnalysis:
    """Return the level's problems and, if it can be dealt, an `OpeningStats` for each seat."""
    layout = level.layout(level.seats)
    problems = [*_unused_piece_warnings(level), *_unused_goal_warnings(level)]
    if runs := find_runs(layout):
        message = "These fixed pieces are a clear already."
        errors = [
            Problem("error", "fixed-clear", message, _column_and_row(run[len(run) // 2]))
            for run in runs
        ]
        return CorydorasAnalysis((*errors, *problems))
    if level.is_puzzle:
        return _analyse_puzzle(level, problems, progress)
    boards = []
    for seed in range(SAMPLE_DEALS):
        progress(seed)
        if (board := deal(level, layout, seed, level.locks)) is None:
            message = "No deal fits between the fixed pieces without making a clear."
            crowded_golds = (
                n for n, piece in enumerate(layout) if piece == GOLD and not gold_fits(layout, n)
            )
            if (gold := next(crowded_golds, None)) is not None:
                message = "Two golds within three cells make a clear of whatever joins them."
            place = None if gold is None else _column_and_row(gold)
            return CorydorasAnalysis((Problem("error", "no-deal", message, place), *problems))
        boards.append(board)
    for seat in range(level.seats):
        progress(seat)
        stuck = (not (has_clearing_swap(b, seat) or redeal(level, b, seat, 0)) for b in boards[:4])
        if all(stuck):
            message = f"Seat {seat + 1} can never move: its locks leave no swap that could clear."
            problems.insert(0, Problem("error", "cannot-move", message, _QUARTER_CENTRES[seat]))
    openings = [_measure_opening(level, boards, seat, progress) for seat in range(level.seats)]
    return CorydorasAnalysis(tuple(problems), openings=openings)


def _analyse_puzzle(
    level: CorydorasLevel, warnings: list[Problem], progress: Progress
) -> CorydorasAnalysis:
    def with_problem(problem: Problem, par: PuzzlePar | None = None) -> CorydorasAnalysis:
        return CorydorasAnalysis((problem, *warnings), par)

    if not has_clearing_swap(level.layout(1), 0):
        message = "No swap makes a clear, so the puzzle is lost at once."
        return with_problem(Problem("error", "cannot-move", message, _QUARTER_CENTRES[0]))
    if not level.has_goal:
        message = "The puzzle has no goal. Mark some pieces, or set the points to reach."
        return with_problem(Problem("warning", "no-goal", message))
    try:
        par = solve(level, progress)
    except SearchLimitReached as error:
        return with_problem(Problem("warning", "par-unknown", as_sentence(str(error))))
    if par.turns is None:
        message = f"The goal cannot be reached in {pluralise(level.turns, 'swap')}."
        return with_problem(Problem("error", "no-solution", message), par)
    if all(_needs_long_chain(level, turns_of(level, each)) for each in par.solutions):
        message = f"Few will foresee the solution: a chain has over {FORESEEABLE_WAVES} waves."
        return with_problem(Problem("warning", "long-chain", message), par)
    return CorydorasAnalysis(tuple(warnings), par)


def _needs_long_chain(level: CorydorasLevel, turns: Sequence[Turn]) -> bool:
    """What a solution's last chain does after the goal is met does not count."""
    *earlier, last = turns
    waves = last.waves[:FORESEEABLE_WAVES]
    points = sum(wave.points for wave in chain(waves, *(turn.waves for turn in earlier)))
    is_met = points >= points_needed(level) and not marks_after(last.marks, last.swap, waves)
    return not is_met or any(len(turn.waves) > FORESEEABLE_WAVES for turn in earlier)


def _column_and_row(cell: int) -> tuple[int, int]:
    return cell % BOARD_SIZE, cell // BOARD_SIZE


def _unused_piece_warnings(level: CorydorasLevel) -> Iterator[Problem]:
    """Warn of cells painted in a quarter with no seat, and of fixed kinds that are never dealt."""
    fixed = {cell: piece for cell, piece in enumerate(level.layout()) if piece != DEALT}
    used = level.quarters(level.seats)
    if unseated := [cell for cell in fixed if CELL_OWNERS[cell] not in used]:
        message = "What is painted in this quarter is not used, since the quarter is left empty."
        yield Problem("warning", "empty-quarter", message, _column_and_row(unseated[0]))
    for kind in "" if level.entering else KINDS[level.kinds :]:
        if cells := [cell for cell, piece in fixed.items() if piece.lower() == kind]:
            message = f"With {level.kinds} kinds, no more {KIND_NAMES[kind]} comes to match this."
            yield Problem("warning", "odd-kind", message, _column_and_row(cells[0]))


def _unused_goal_warnings(level: CorydorasLevel) -> Iterator[Problem]:
    if level.seats > 1 and (level.marks or level.goal_points):
        message = "The goal is not used: only a level with one seat has a goal."
        yield Problem("warning", "unused-goal", message)
    elif off := [(c, r) for r, c in level.marks if r * BOARD_SIZE + c not in level.marked_cells]:
        message = "This mark is not used, since its quarter is left empty."
        yield Problem("warning", "unused-goal", message, off[0])


def _measure_opening(
    level: CorydorasLevel, boards: list[str], seat: int, progress: Progress
) -> OpeningStats:
    swap_counts, first_waves, chains = [], [], []
    for number, board in enumerate(boards):
        progress(number)
        points = {
            swap: first_wave_points(board, seat, swap) for swap in clearing_swaps(board, seat)
        }
        best = max(points, key=points.__getitem__, default=None)
        swap_counts.append(len(points))
        first_waves.append(points[best] if best else 0)
        public = PublicState(level, board, ())
        waves = simulate_swap(public, seat, best, Rng(number), MAX_WAVES) if best else []
        chains.append(sum(wave.points for wave in waves))
    return OpeningStats(fmean(swap_counts), fmean(first_waves), median(chains))
