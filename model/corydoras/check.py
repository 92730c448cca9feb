"""Finds a Corydoras level's problems, and measures each seat's opening.

A problem's `place` is (column, row).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import fmean, median

from model.corydoras.bots import first_wave, imagined
from model.corydoras.clears import can_clear, clearing_swaps, runs_in
from model.corydoras.dealing import deal, gold_fits
from model.corydoras.level import DEALT, GOLD, KIND_NAMES, KINDS, QUARTERS, SIDE, Yard
from model.corydoras.rules import redeal
from model.corydoras.waves import MOST_WAVES
from model.dice import Dice
from model.game import Analysis, Progress
from model.level import Problem

DEALS = 24
_MIDDLES = ((2, 2), (7, 2), (7, 7), (2, 7))


@dataclass(frozen=True)
class Opening:
    """How good one seat's first move is over the sample deals, supposing that it moves first."""

    swaps: float  # the mean number of swaps that make a clear
    sure: float  # the mean points of the best swap's first wave
    chain: float  # the median points of that swap's whole chain


def analyse(level: Yard, progress: Progress) -> Analysis:
    """Return the level's problems and, if it can be dealt, an `OpeningStats` for each seat."""
    layout, problems = level.plan(level.seats), list(_unused(level))
    if runs := runs_in(layout):
        message = "These fixed pieces are a clear already."
        errors = [
            Problem("error", "fixed-clear", message, _place(run[len(run) // 2])) for run in runs
        ]
        return Analysis((*errors, *problems))
    boards = []
    for seed in range(DEALS):
        progress(seed)
        if (board := deal(level, layout, seed, level.locks)) is None:
            message = "No deal fits between the fixed pieces without making a clear."
            crowded_golds = (
                n for n, piece in enumerate(layout) if piece == GOLD and not gold_fits(layout, n)
            )
            if (gold := next(crowded_golds, None)) is not None:
                message = "Two golds within three cells make a clear of whatever joins them."
            place = None if gold is None else _place(gold)
            return Analysis((Problem("error", "no-deal", message, place), *problems))
        boards.append(board)
    for seat in range(level.seats):
        progress(seat)
        stuck = (not (can_clear(b, seat) or redeal(level, b, seat, 0)) for b in boards[:4])
        if all(stuck):
            message = f"Seat {seat + 1} can never move: its locks leave no swap that could clear."
            problems.insert(0, Problem("error", "cannot-move", message, _MIDDLES[seat]))
    openings = [_opening(level, boards, seat, progress) for seat in range(level.seats)]
    return Analysis(tuple(problems), findings=openings)


def _place(cell: int) -> tuple[int, int]:
    return cell % SIDE, cell // SIDE


def _unused(level: Yard) -> Iterator[Problem]:
    """Warn of cells painted in a quarter with no seat, and of fixed kinds that are never dealt."""
    fixed = {cell: piece for cell, piece in enumerate(level.plan()) if piece != DEALT}
    if unseated := [cell for cell in fixed if QUARTERS[cell] >= level.seats]:
        message = "What is painted in this quarter is only used if more seats are taken."
        yield Problem("warning", "empty-quarter", message, _place(unseated[0]))
    for kind in KINDS[level.kinds :]:
        if cells := [cell for cell, piece in fixed.items() if piece.lower() == kind]:
            message = f"With {level.kinds} kinds, no more {KIND_NAMES[kind]} comes to match this."
            yield Problem("warning", "odd-kind", message, _place(cells[0]))


def _opening(level: Yard, boards: list[str], seat: int, progress: Progress) -> Opening:
    swap_counts, first_waves, chains = [], [], []
    for number, board in enumerate(boards):
        progress(number)
        points = {swap: first_wave(board, seat, swap) for swap in clearing_swaps(board, seat)}
        best = max(points, key=points.__getitem__, default=None)
        swap_counts.append(len(points))
        first_waves.append(points[best] if best else 0)
        chains.append(imagined(level, board, seat, best, Dice(number), MOST_WAVES) if best else 0)
    return Opening(fmean(swap_counts), fmean(first_waves), median(chains))
