"""Finds a Corydoras level's problems, and measures each seat's opening.

A problem's `place` is (column, row).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean, median

from model.core.analysis import Analysis
from model.core.level import Problem
from model.core.progress import Progress
from model.core.rng import Rng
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
from model.games.corydoras.rules import redeal
from model.games.corydoras.waves import MAX_WAVES

SAMPLE_DEALS = 24
_QUARTER_CENTRES = ((2, 2), (7, 2), (7, 7), (2, 7))


@dataclass(frozen=True)
class OpeningStats:
    """How good one seat's first move is over the sample deals, supposing that it moves first."""

    clearing_swaps: float  # the mean number of swaps that make a clear
    best_first_wave: float  # the mean points of the best swap's first wave
    median_chain: float  # the median points of that swap's whole chain


@dataclass(frozen=True)
class CorydorasAnalysis(Analysis):
    """A board's problems, with the figures of each seat's opening."""

    openings: Sequence[OpeningStats] = ()  # by seat


def analyse(level: CorydorasLevel, progress: Progress) -> CorydorasAnalysis:
    """Return the level's problems and, if it can be dealt, an `OpeningStats` for each seat."""
    layout, problems = level.layout(level.seats), list(_unused_piece_warnings(level))
    if runs := find_runs(layout):
        message = "These fixed pieces are a clear already."
        errors = [
            Problem("error", "fixed-clear", message, _column_and_row(run[len(run) // 2]))
            for run in runs
        ]
        return CorydorasAnalysis((*errors, *problems))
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


def _column_and_row(cell: int) -> tuple[int, int]:
    return cell % BOARD_SIZE, cell // BOARD_SIZE


def _unused_piece_warnings(level: CorydorasLevel) -> Iterator[Problem]:
    """Warn of cells painted in a quarter with no seat, and of fixed kinds that are never dealt."""
    fixed = {cell: piece for cell, piece in enumerate(level.layout()) if piece != DEALT}
    if unseated := [cell for cell in fixed if CELL_OWNERS[cell] >= level.seats]:
        message = "What is painted in this quarter is only used if more seats are taken."
        yield Problem("warning", "empty-quarter", message, _column_and_row(unseated[0]))
    for kind in KINDS[level.kinds :]:
        if cells := [cell for cell, piece in fixed.items() if piece.lower() == kind]:
            message = f"With {level.kinds} kinds, no more {KIND_NAMES[kind]} comes to match this."
            yield Problem("warning", "odd-kind", message, _column_and_row(cells[0]))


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
        chains.append(
            simulate_swap(level, board, seat, best, Rng(number), MAX_WAVES) if best else 0
        )
    return OpeningStats(fmean(swap_counts), fmean(first_waves), median(chains))
