"""Cleaning a recorded line of what nobody would draw: steps back, stray fixes, further laps.

A line is an array of rows that begin with x and y.
"""

import math
from collections.abc import Callable
from functools import partial
from itertools import zip_longest

import numpy as np
import shapely
from numpy.typing import NDArray

from model.core.text import pluralise
from model.games.racetrack.formats.report import ImportReport
from model.geometry.fitting import smoothed
from model.geometry.splines import FloatArray, distances_along, interpolate, vector_lengths

_CUSP, _REVERSAL = -0.7, -0.94  # cosines of turns of about 135° and 160°
_MIN_JITTER_CUSPS = 20  # cusps, from which a line is taken to jitter
_MAX_LAP_METRES, _MAX_STEP_METRES = (
    6000,
    6,
)  # metres, where a drive to the track hides how large it is


def without_repeats(rows: FloatArray) -> FloatArray:
    """Return the line without the points that repeat their neighbour."""
    steps = vector_lengths(np.diff(rows[:, :2], axis=0))
    new = steps > max(1e-9 * steps.max(initial=0), 1e-12)
    return np.asarray(rows[np.append(new, True)])


def without_steps_back(rows: FloatArray, report: ImportReport) -> FloatArray:
    """The open line without the points at which it leaps away or doubles back on itself."""
    dropped: list[FloatArray] = []

    def without(faults: Callable[[FloatArray], NDArray[np.bool_]], rows: FloatArray) -> FloatArray:
        for _ in range(60):  # taking out one fault may lay bare another
            if len(rows) < 8 or not 0 < (drop := faults(rows[:, :2])).sum() <= len(rows) - 3:
                break
            dropped.append(rows[drop])
            rows = without_repeats(rows[~drop])
        return rows

    rows = without(_find_outliers, rows)
    if (smooth := _smooth_jitter(rows)) is not None:
        report.notes.append("The line is shaky, and was smoothed.")
    rows = rows if smooth is None else smooth
    lap = min(5 * _core_size(rows), _MAX_LAP_METRES if report.in_metres else math.inf)  # roughly
    rows = without(partial(_find_steps_back, lap=lap), rows)
    if dropped:
        points = pluralise(sum(map(len, dropped)), "point")
        report.notes.append(
            f"The import left out {points} where the line steps back or leaps away."
        )
        report.mark(np.vstack(dropped), used=False, dots=True)
    return rows


def without_overshoot(rows: FloatArray) -> FloatArray:
    """The closed line without the last points, if they run past its first."""
    for _ in range(min(len(rows) // 10, 200)):
        last, closing, first = np.diff(rows[[-2, -1, 0, 1], :2], axis=0)
        if last @ closing >= 0 or closing @ first >= 0 or last @ first <= 0:
            break
        rows = rows[:-1]
    return rows


def report_dropout(rows: FloatArray, report: ImportReport) -> None:
    """Add a note if a line of even steps has one very long step."""
    steps = vector_lengths(np.diff(rows[:, :2], axis=0))
    usual, long = np.percentile(steps, [50, 95])
    share = steps.max() / steps.sum()
    if len(steps) >= 50 and long < 4 * usual and steps.max() > 6 * long and share > 0.02:
        report.notes.append(f"Points may be missing: {share:.0%} of the line is a single step.")


def _turn_cosines(points: FloatArray) -> FloatArray:
    """Return the cosine of the turn at each point."""
    steps = np.diff(points, axis=0)
    directions = steps / vector_lengths(steps)[:, None]
    return np.concatenate([[1], (directions[:-1] * directions[1:]).sum(axis=1), [1]])


def _find_outliers(points: FloatArray) -> NDArray[np.bool_]:
    """Flag single points far from the line. A receiver's first fix may be anywhere."""
    sizes = vector_lengths(np.diff(points, axis=0))
    usual, bases = np.median(sizes), vector_lengths(points[2:] - points[:-2])
    inner = sizes[1:] > 8 * np.maximum(bases, 2 * usual)
    first, last = sizes[[0, -1]] > 20 * np.ptp(points[1:-1], axis=0).max()
    return np.concatenate([[first], inner, [last]])


def _smooth_jitter(rows: FloatArray) -> FloatArray | None:
    """Return a jittery line with each cluster of points averaged, or None if it has no jitter."""
    sizes = vector_lengths(np.diff(rows[:, :2], axis=0))
    cusps = np.flatnonzero(_turn_cosines(rows[:, :2]) < _CUSP)
    if len(cusps) < _MIN_JITTER_CUSPS:
        if not _wobbles(rows[:, :2]):
            return None
        reach = np.clip(round(_core_size(rows) / 60 / np.median(sizes)), 1, 3)
        return without_repeats(smoothed(rows, int(reach), closed=False))
    jitter = np.median(np.minimum(sizes[cusps - 1], sizes[cusps]))
    reach, firsts = min(5 * jitter, _core_size(rows) / 60), [0]
    points = rows[:, :2].tolist()
    for number, point in enumerate(points):
        if math.dist(point, points[firsts[-1]]) > reach:
            firsts.append(number)
    means = np.add.reduceat(rows, firsts) / np.diff([*firsts, len(rows)])[:, None]
    if len(means) < 8:
        return None
    close = np.median(vector_lengths(np.diff(means[:, :2], axis=0))) < 2 * reach
    return without_repeats(smoothed(means, 1, closed=False) if close else means)


def _wobbles(points: FloatArray) -> bool:
    """Return whether the line turns left and right alternately, as noise does and roads do not."""
    steps = np.diff(points, axis=0)
    turns = np.angle((steps[1:] @ (1, 1j)) / (steps[:-1] @ (1, 1j)), deg=True)
    if len(turns) < 100 or not 3 < np.median(np.abs(turns)) < 60:
        return False
    return bool(np.mean(turns[1:] * turns[:-1] < 0) > 0.55)


def _core_size(rows: FloatArray) -> float:
    """How far the line reaches, leaving aside a thin tail such as the drive to the track."""
    low, high = np.percentile(rows[:, :2], [15, 85], axis=0)
    whole = np.ptp(rows[:, :2], axis=0).max()
    return float(np.clip(2 * (high - low).max(), whole / 30, whole))


def _find_steps_back(points: FloatArray, lap: float) -> NDArray[np.bool_]:
    """Flag the points at which the line briefly doubles back. `lap` is a lap's rough length."""
    along, steps, cosines = distances_along(points), np.diff(points, axis=0), _turn_cosines(points)
    sizes, total, drop = np.diff(along), min(along[-1], lap), np.zeros(len(points), bool)
    cusps = np.flatnonzero(cosines < _CUSP).tolist()
    done = 0
    for tip, turn in zip_longest(cusps, cusps[1:]):
        if tip <= done:
            continue
        # A hairpin has one sharp corner. A step back has two, close together.
        most = 0.08 if turn and max(cosines[tip], cosines[turn]) < _REVERSAL else 0.02
        if turn and (back := along[turn] - along[tip]) <= most * total:
            done = turn
            while (
                done + 2 < len(points)
                and along[done + 1] - along[turn] < back
                and (points[done + 1] - points[tip]) @ steps[tip - 1] <= 0
            ):
                done += 1
            drop[tip + 1 : done + 1] = True
        elif min(sizes[tip - 1], sizes[tip]) <= 0.003 * total:
            drop[tip], done = True, tip + 1
    return drop


def extract_lap(rows: FloatArray, report: ImportReport) -> FloatArray | None:
    """One closed lap of a line that goes round more than once, or None if it does not."""
    step = min(_core_size(rows) / 200, _MAX_STEP_METRES if report.in_metres else math.inf)
    along = distances_along(rows[:, :2])
    places, samples = _even_samples(rows[:, :2], along, step)
    headings = np.gradient(samples, axis=0) / step
    dots = np.asarray(shapely.points(samples))
    early, late = shapely.STRtree(dots).query(dots, predicate="dwithin", distance=3 * step)
    again = (late - early > 50) & ((headings[early] * headings[late]).sum(axis=1) > 0.8)
    if not again.any():
        return None
    early, late = early[again], late[again]
    returns = np.full(len(samples), 2 * len(samples))
    np.minimum.at(returns, early, late)
    starts = np.unique(early)
    lap = np.median(returns[starts] - starts)
    at_an_end = starts[0] < 3 or late.max() >= len(samples) - 3
    is_open = vector_lengths(samples[-1] - samples[0]) > 3 * step
    if len(starts) < lap / 4 and not (at_an_end and is_open and len(starts) > 6):
        return None  # two stretches merely run side by side

    # The lap that the others follow most closely, so not one through the pits.
    sideways = samples[late] - samples[early]
    apart = np.abs(sideways[:, 0] * headings[early, 1] - sideways[:, 1] * headings[early, 0])
    distance_to_other_laps = np.full(len(samples), 3 * step)
    np.minimum.at(distance_to_other_laps, np.append(early, late), np.tile(apart, 2))
    totals, usual = (
        np.cumsum(distance_to_other_laps),
        np.abs(returns[starts] - starts - lap) <= 0.03 * lap,
    )
    starts = starts[usual] if usual.any() else starts
    costs = (totals[returns[starts]] - totals[starts]) / lap
    start = starts[np.argmax(costs <= 1.1 * costs.min() + 0.02 * step)]
    ends = late[(early == start) & (late < returns[start] + 12)]
    end = ends[vector_lengths(samples[ends] - samples[start]).argmin()]

    inside = (along > places[start]) & (along < places[end] - step / 2)
    first = interpolate(places[[start]], along, rows)
    laps = 1 + (early.max() - early.min()) / lap
    if laps >= 1.1:
        about = "about" if places[0] == 0 else "at least"
        report.notes.append(f"The line goes round {about} {laps:.1f} times. One lap was taken.")
    else:
        report.notes.append("The line runs on past its own beginning. One lap was taken.")
    return np.vstack([first, rows[inside]])


def _even_samples(
    points: FloatArray, along: FloatArray, step: float
) -> tuple[FloatArray, FloatArray]:
    """Return evenly spaced distances along the line, and the points there.

    Of a line with very many laps, only the middle ones are sampled.
    """
    count = 32_000
    while True:
        reach = count * step
        begin = max(0, min(along[len(points) // 2] - reach / 2, along[-1] - reach))
        places = np.arange(begin, min(along[-1], begin + reach), step)
        samples = interpolate(places, along, points)
        crowds = np.unique(samples // (3 * step), axis=0, return_counts=True)[1]
        if (crowds**2).sum() < 1_000_000:  # about a third of the pairs that will be compared
            return places, samples
        count //= 2
