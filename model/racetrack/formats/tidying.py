"""Taking out of a recorded line what nobody would draw: steps back, stray fixes, further laps.

A line is an array of rows that begin with x and y.
"""

from itertools import zip_longest

import numpy as np
import shapely
from numpy.typing import NDArray

from model.racetrack.fitting import smoothed
from model.racetrack.formats.account import Account, counted
from model.racetrack.spline import Floats, distances_along, interpolate, lengths

_CUSP, _REVERSAL = -0.7, -0.94  # cosines of turns of about 135° and 160°
_NOISY = 20  # steps back, from which the whole line is taken to be shaky


def without_repeats(rows: Floats) -> Floats:
    steps = lengths(np.diff(rows[:, :2], axis=0))
    new = steps > max(1e-9 * steps.max(initial=0), 1e-12)
    return np.asarray(rows[np.append(new, True)])


def without_steps_back(rows: Floats, account: Account) -> Floats:
    """The open line without the points at which it doubles back on itself or leaps away."""
    kept, dropped, faults = rows, [], 0
    for _ in range(60):  # taking out one fault may lay bare another
        if not (drop := _faults(kept[:, :2])).any() or np.count_nonzero(~drop) < 3:
            break
        faults += int(np.sum(np.diff(drop.astype(int), prepend=0) > 0))
        dropped.append(kept[drop])
        kept = without_repeats(kept[~drop])
    if dropped:
        points = counted(len(rows) - len(kept), "point")
        account.notes.append(f"Left out {points} where the line steps back or leaps away.")
        account.mark(np.vstack(dropped), used=False, dots=True)
    if faults >= _NOISY:
        account.notes.append("The line is shaky, and was smoothed.")
        along = distances_along(kept[:, :2])
        step = max(np.ptp(kept[:, :2], axis=0).max() / 600, along[-1] / 50_000)
        kept = smoothed(interpolate(np.arange(0, along[-1], step), along, kept), 6, closed=False)
    return kept


def without_overshoot(rows: Floats) -> Floats:
    """The closed line without the last points, if they run past its first."""
    for _ in range(min(len(rows) // 10, 200)):
        last, closing, first = np.diff(rows[[-2, -1, 0, 1], :2], axis=0)
        if last @ closing >= 0 or closing @ first >= 0 or last @ first <= 0:
            break
        rows = rows[:-1]
    return rows


def _faults(points: Floats) -> NDArray[np.bool_]:
    drop = np.zeros(len(points), bool)
    if len(points) < 8:
        return drop
    along, steps = distances_along(points), np.diff(points, axis=0)
    sizes, total = np.diff(along), along[-1]
    size_of_the_rest = np.ptp(points[1:-1], axis=0).max()
    drop[[0, -1]] = sizes[[0, -1]] > 20 * size_of_the_rest  # a receiver's first fix may be anywhere
    if drop.any():
        return drop
    cosines = np.append(1, (steps[:-1] * steps[1:]).sum(axis=1) / (sizes[:-1] * sizes[1:]))
    cusps, usual = np.flatnonzero(cosines < _CUSP).tolist(), np.median(sizes)
    for tip in cusps:
        base = lengths(points[tip + 1] - points[tip - 1])
        drop[tip] = base <= 3 * usual and sizes[tip] > 8 * np.maximum(base, usual)
    if drop.any():  # these leaps would make every other length look small
        return drop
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


def one_lap(rows: Floats, account: Account) -> Floats | None:
    """One closed lap of a line that goes round more than once, or None if it does not."""
    along, step = distances_along(rows[:, :2]), np.ptp(rows[:, :2], axis=0).max() / 200
    places = np.arange(0, min(along[-1], 4000 * step), step)
    spots = interpolate(places, along, rows[:, :2])
    headings = np.gradient(spots, axis=0) / step
    dots = np.asarray(shapely.points(spots))
    early, late = shapely.STRtree(dots).query(dots, predicate="dwithin", distance=3 * step)
    again = (late - early > 200) & ((headings[early] * headings[late]).sum(axis=1) > 0.8)
    if not again.any():
        return None
    early, late = early[again], late[again]
    returns = np.full(len(spots), 2 * len(spots))
    np.minimum.at(returns, early, late)
    starts = np.unique(early)
    lap = np.median(returns[starts] - starts)
    overshoots = starts[0] < 3 and late.max() >= len(spots) - 3 and len(starts) > 6
    if not overshoots and len(starts) < lap / 4:  # two stretches merely run side by side
        return None

    # The lap that the others follow most closely, so not one through the pits.
    sideways = spots[late] - spots[early]
    apart = np.abs(sideways[:, 0] * headings[early, 1] - sideways[:, 1] * headings[early, 0])
    loneliness = np.full(len(spots), 3 * step)
    np.minimum.at(loneliness, np.append(early, late), np.tile(apart, 2))
    totals, usual = np.cumsum(loneliness), np.abs(returns[starts] - starts - lap) <= 0.03 * lap
    starts = starts[usual] if usual.any() else starts
    costs = (totals[returns[starts]] - totals[starts]) / lap
    start = starts[np.argmax(costs <= 1.1 * costs.min() + 0.02 * step)]
    ends = late[(early == start) & (late < returns[start] + 12)]
    end = ends[lengths(spots[ends] - spots[start]).argmin()]

    inside = (along > places[start]) & (along < places[end] - step / 2)
    first = interpolate(places[[start]], along, rows)
    laps = along[-1] / (places[end] - places[start])
    if laps >= 1.1:
        account.notes.append(f"The line goes round about {laps:.1f} times. One lap was taken.")
    return np.vstack([first, rows[inside]])
