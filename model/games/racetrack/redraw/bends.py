"""Decides which bends of a line a small drawing keeps, and how much it enlarges them.

The line is treated as a heading and a length for each step. Flattening the headings removes bends,
and lengthening steps enlarges a bend without changing its angle.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model.geometry.fitting import smoothed
from model.geometry.splines import FloatArray, interpolate, vector_lengths

_MIN_RADIUS = 0.62  # in road widths; just over a half leaves a rounded inner border
# In road widths: how far a chicane goes sideways, on a line of each of these lengths.
_CHICANE_DEPTHS, _ROOMY_LENGTHS = (0.8, 2.2), (28, 68)
_CHICANE_ANGLES = (0.35, 0.85)  # radians: a swerve is enlarged from the first, fully at the second
_MIN_WEIGHT = 0.05  # in road widths times radians; a lesser swerve would not show
_MAX_GROWTH = 0.42  # the share by which enlarged bends may lengthen the line
_MAX_POINTS = 260


@dataclass(frozen=True)
class Sketch:
    """A line as it should look. The steps need not add up to a line that closes or fits."""

    shares: FloatArray  # how far along the source each point lies, from 0 to 1
    anchors: FloatArray  # where that is, at the drawing's scale
    steps: FloatArray  # the wanted vector from each point to the next
    closed: bool  # the last anchor then repeats the first


class _Swerve(NamedTuple):
    """A bend one way and then the other: a peak in the headings."""

    steps: NDArray[np.intp]
    excess: FloatArray  # by how much each step's heading passes the heading beside the peak

    @property
    def angle(self) -> float:
        return float(np.abs(self.excess).max())

    def core(self) -> "_Swerve":
        """Return the swerve without the gentle curves that may lead far into it and out of it."""
        steep = np.abs(self.excess) > 0.3 * self.angle
        return _Swerve(self.steps[steep], self.excess[steep])

    def offset(self, lengths: FloatArray) -> float:
        """Return how far the swerve carries the line sideways."""
        return float(np.sin(np.minimum(np.abs(self.excess), np.pi / 2)) @ lengths[self.steps])


def sketch_line(points: FloatArray, closed: bool, width: float) -> Sketch:
    """Return the sketch of a line of many even steps, in squares, for a road of this width."""
    steps = np.diff(points, axis=0)
    lengths, headings = vector_lengths(steps), np.unwrap(np.arctan2(steps[:, 1], steps[:, 0]))
    # What a lap's heading gains in one round: a full turn, or nothing on a figure of eight.
    winding = round((headings[-1] - headings[0]) / (2 * np.pi)) * 2 * np.pi if closed else None
    while True:
        swerves = _find_swerves(headings, winding)
        weights = np.array([each.offset(lengths) * each.angle / width for each in swerves])
        if weights.min(initial=np.inf) >= _MIN_WEIGHT:
            enlarged = _enlarged_lengths(headings, lengths, winding, swerves, width)
            if len(swerves) <= 2 or enlarged.sum() <= (1 + _MAX_GROWTH) * lengths.sum():
                break
        _flatten_least(headings, swerves, weights)
    _steepen_chicanes(headings, lengths, swerves, width)
    enlarged = _enlarged_lengths(
        headings, lengths, winding, _find_swerves(headings, winding), width
    )
    return _resampled(points, headings, enlarged, winding, width)


def _turns(headings: FloatArray, winding: float | None) -> FloatArray:
    """Return the turn from each step to the next."""
    return np.diff(headings, append=headings[-1] if winding is None else headings[0] + winding)


def _find_swerves(headings: FloatArray, winding: float | None) -> list[_Swerve]:
    count = len(headings)
    if winding is not None:  # with a lap before and a lap after, since one may span the start
        headings = np.concatenate([headings - winding, headings, headings + winding])
    turns = np.diff(headings)
    turning = np.flatnonzero(np.abs(turns) > 1e-9)
    peaks = turning[1:][np.diff(np.sign(turns[turning])) != 0]
    bounds = [0, *peaks.tolist(), len(headings) - 1]
    swerves = []
    for before, peak, after in zip(bounds, bounds[1:], bounds[2:], strict=False):
        if winding is None or count <= peak < 2 * count:
            side = np.sign(headings[peak] - headings[after])
            heights = side * headings[before : after + 1]
            above = heights - max(heights[0], heights[-1])
            if len(steps := np.flatnonzero(above > 0)):
                swerves.append(_Swerve((before + steps) % count, side * above[steps]))
    return swerves


def _flatten_least(headings: FloatArray, swerves: list[_Swerve], weights: FloatArray) -> None:
    """Remove the least swerve, and with it any others that are too small to show."""
    done = np.zeros(len(headings), bool)
    limit = min(max(10 * weights.min(), 1e-4), _MIN_WEIGHT)
    for rank, number in enumerate(np.argsort(weights, kind="stable")):
        steps, excess = swerves[number]
        if rank and weights[number] >= limit:
            break
        if not done[steps].any():
            headings[steps] -= excess
            done[steps] = True


def _steepen_chicanes(
    headings: FloatArray, lengths: FloatArray, swerves: list[_Swerve], width: float
) -> None:
    """Sharpen each short swerve, which a road so much too wide would otherwise swallow."""
    for swerve in swerves:
        shortness = np.interp(lengths[swerve.core().steps].sum() / width, (2, 5), (1, 0))
        gain = np.interp(swerve.angle, (0.25, 0.7, 1.4), (0, 0.45, 0))
        headings[swerve.steps] += shortness * gain * swerve.excess


def _enlarged_lengths(
    headings: FloatArray,
    lengths: FloatArray,
    winding: float | None,
    swerves: list[_Swerve],
    width: float,
) -> FloatArray:
    """Return the steps' lengths once every bend is round enough and every chicane deep enough."""
    depth = width * np.interp(lengths.sum() / width, _ROOMY_LENGTHS, _CHICANE_DEPTHS)
    lengths = np.maximum(lengths, _MIN_RADIUS * width * np.abs(_turns(headings, winding)))
    for swerve in map(_Swerve.core, swerves):
        wanted = depth * np.interp(swerve.angle, _CHICANE_ANGLES, (0, 1))
        if (missing := wanted - swerve.offset(lengths)) > 0:
            shares = np.zeros(len(lengths))
            shares[swerve.steps] = (np.abs(swerve.excess) / swerve.angle) ** 4
            lengths += shares * missing / swerve.offset(shares)
    return lengths


def _resampled(
    points: FloatArray,
    headings: FloatArray,
    lengths: FloatArray,
    winding: float | None,
    width: float,
) -> Sketch:
    """Return a sketch of few points, which lie closer together in the bends."""
    steps = lengths[:, None] * np.column_stack([np.cos(headings), np.sin(headings)])
    drawn = np.vstack([[0, 0], np.cumsum(steps, axis=0)])
    turns = smoothed(np.abs(_turns(headings, winding))[:, None], 2, winding is not None)[:, 0]
    effort = np.append(0, np.cumsum(lengths / width + 2 * np.maximum(turns, 0)))
    count = int(np.clip(effort[-1], 24, _MAX_POINTS))
    table = np.column_stack([np.linspace(0, 1, len(points)), points, drawn])
    rows = interpolate(np.linspace(0, effort[-1], count + 1), effort, table)
    return Sketch(rows[:, 0], rows[:, 1:3], np.diff(rows[:, 3:], axis=0), winding is not None)
