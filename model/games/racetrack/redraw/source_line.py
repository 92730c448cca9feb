"""The centre line that is to be redrawn: evenly sampled, and crossing itself only where meant."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from model.core.errors import Refused
from model.geometry.fitting import smoothed
from model.geometry.splines import FloatArray, distances_along, interpolate, vector_lengths

MAX_CROSSINGS = 12
_STEPS = 2000
_MAX_CURL = 0.015  # the share of the line up to which a loop is a slip of the pen
_LANE_OFFSETS = (0, 0.0005, -0.0005, 0.0015, -0.0015)  # as shares of the line's length


@dataclass(frozen=True)
class SourceLine:
    """A line in even steps. If it is closed, its last point repeats its first."""

    points: FloatArray
    closed: bool

    @staticmethod
    def along(points: FloatArray, closed: bool) -> "SourceLine":
        """Return the line through these points. Refuses one that crosses itself too often."""
        line = _even_steps(_without_curls(_even_steps(points)))
        # Where a lap goes out and back along one street, its two ways cross by chance. Keeping to
        # one side of the street parts them.
        offsets = _LANE_OFFSETS if len(find_crossings(line)) else (0,)
        line = min(
            (_shifted_sideways(line, offset, closed) for offset in offsets),
            key=lambda each: len(find_crossings(each)),
        )
        if len(find_crossings(line)) > MAX_CROSSINGS:
            raise Refused(
                f"a line that crosses itself more than {MAX_CROSSINGS} times cannot be redrawn; "
                "import it without a par or a page"
            )
        return SourceLine(_even_steps(line), closed)

    @cached_property
    def length(self) -> float:
        return float(distances_along(self.points)[-1])

    @cached_property
    def turning(self) -> float:
        """The angles of all its bends together, in radians."""
        headings = np.unwrap(np.angle(np.diff(as_complex(self.points[::10]))))
        return float(np.abs(np.diff(headings)).sum())

    def points_at(self, shares: FloatArray) -> FloatArray:
        """Return the points that lie at these shares of the line's length."""
        return interpolate(shares, np.linspace(0, 1, len(self.points)), self.points)

    def placed(self, angle: float, length: float) -> FloatArray:
        """Return the points turned clockwise by `angle`, scaled to `length`, and centred on 0."""
        points = as_points(as_complex(self.points) * np.exp(1j * angle) * length / self.length)
        return np.asarray(points - (points.min(axis=0) + points.max(axis=0)) / 2)


def as_complex(points: FloatArray) -> NDArray[np.complex128]:
    """Return each point as x + iy, so that one multiplication turns and scales it."""
    return np.asarray(points[:, 0] + 1j * points[:, 1])


def as_points(numbers: NDArray[np.complex128]) -> FloatArray:
    return np.column_stack([numbers.real, numbers.imag])


def find_crossings(points: FloatArray) -> FloatArray:
    """Return a row of two positions for each crossing. 2.5 is halfway from point 2 to point 3."""
    lines = np.asarray(shapely.linestrings(np.stack([points[:-1], points[1:]], axis=1)))
    first, second = shapely.STRtree(lines).query(lines, predicate="intersects")
    closes = np.allclose(points[0], points[-1], rtol=0, atol=1e-9)
    apart = (second - first > 1) & (second - first < len(lines) - closes)
    first, second = first[apart], second[apart]
    meeting = shapely.centroid(shapely.intersection(lines[first], lines[second]))
    return np.column_stack(
        [
            steps + shapely.line_locate_point(lines[steps], meeting, normalized=True)
            for steps in (first, second)
        ]
    )


def _even_steps(points: FloatArray) -> FloatArray:
    along = distances_along(points)
    return interpolate(np.linspace(0, along[-1], _STEPS + 1), along, points)


def _without_curls(points: FloatArray) -> FloatArray:
    keep = np.ones(len(points), bool)
    for first, second in find_crossings(points).astype(int):
        if second - first < _MAX_CURL * _STEPS:
            keep[first + 1 : second + 1] = False
    return points[keep]


def _shifted_sideways(points: FloatArray, offset: float, closed: bool) -> FloatArray:
    smooth = smoothed(points[:-1] if closed else points, 4, closed)
    if closed:
        ahead = np.roll(smooth, -1, axis=0) - np.roll(smooth, 1, axis=0)
    else:
        ahead = np.gradient(smooth, axis=0)
    sideways = ahead[:, ::-1] * (1, -1) / np.maximum(vector_lengths(ahead), 1e-12)[:, None]
    shifted = smooth + offset * distances_along(points)[-1] * sideways
    return _without_curls(np.vstack([shifted, shifted[0]]) if closed else shifted)
