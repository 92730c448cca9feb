"""Fits a smooth line with few nodes to a line of many points. Nodes are rows of x, y and width."""

from collections.abc import Iterable, Iterator

import numpy as np
import shapely

from model.geometry.splines import FloatArray, distances_along, interpolate, spline_through

_MAX_NODES = 600
_MAX_SAMPLES = 8000
_SAMPLE_SPACING = 0.5  # units between samples


def nodes_from_stroke(stroke: FloatArray, width: float, closed: bool) -> FloatArray:
    """Return the nodes of a band along a freehand stroke, with the mouse's jitter smoothed away."""
    points = smoothed(resample_evenly(stroke, closed), 6, closed)
    return fit_nodes(np.column_stack([points, np.full(len(points), width)]), closed, tolerance=0.6)


def resample_evenly(rows: FloatArray, closed: bool) -> FloatArray:
    """Resample a line at even steps. Each row begins with x and y; other columns follow along."""
    if closed:
        rows = np.vstack([rows, rows[0]])
    along = distances_along(rows[:, :2])
    count = int(np.clip(along[-1] / _SAMPLE_SPACING, 8, _MAX_SAMPLES))
    return interpolate(np.linspace(0, along[-1], count, endpoint=not closed), along, rows)


def smoothed(rows: FloatArray, reach: int, closed: bool) -> FloatArray:
    """Return each row as a weighted mean of those within `reach`. An open line keeps its ends."""
    reach = min(reach, len(rows) // 8)
    if closed:
        padded = np.pad(rows, ((reach, reach), (0, 0)), mode="wrap")
    else:
        padded = np.pad(rows, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    weights = np.hanning(2 * reach + 3)[1:-1]
    return np.column_stack(
        [np.convolve(each, weights / weights.sum(), "valid") for each in padded.T]
    )


def fit_nodes(rows: FloatArray, closed: bool, tolerance: float) -> FloatArray:
    """Return a few of the rows, whose band is within about `tolerance` of the band through all."""
    if closed:
        rows = np.vstack([rows, rows[0]])
    last, gauge = len(rows) - 1, _ErrorGauge(rows, closed)
    chosen = sorted({0, last // 3, 2 * last // 3, last} if closed else {0, last})
    while len(chosen) < _MAX_NODES:
        worst = list(gauge.span_errors(chosen, range(len(chosen) - 1)))
        # A new node reshapes the spans beside it too, so mend only the worst in each pass.
        threshold = max(tolerance, max(worst, default=(0, 0))[0] / 2)
        if not (more := [row for error, row in worst if error > threshold]):
            break
        chosen = sorted(chosen + more)

    # Early nodes are often made needless by later ones, and each is one more to drag.
    for index in range(len(chosen) - 2, 0, -1):
        fewer = chosen[:index] + chosen[index + 1 :]
        # The span that lost the node is the likeliest to stray, so it is measured first.
        spans = ((index + offset) % (len(fewer) - 1) for offset in (-1, -2, 0, -3, 1))
        enough = len(fewer) > (4 if closed else 1)
        if enough and all(error <= tolerance for error, _ in gauge.span_errors(fewer, spans)):
            chosen = fewer
    return _chosen_nodes(rows, chosen, closed)


def _chosen_nodes(rows: FloatArray, chosen: list[int], closed: bool) -> FloatArray:
    return rows[chosen[:-1] if closed else chosen].round(2)


class _ErrorGauge:
    """Measures how far the band through some of the rows strays from the others."""

    def __init__(self, rows: FloatArray, closed: bool) -> None:
        self._rows, self._closed = rows, closed
        self._points = np.asarray(shapely.points(rows[:, :2]))
        # By a span's ends and curve, since most spans stay as they are from one pass to the next.
        self._known: dict[tuple[int, int, bytes], tuple[float, int]] = {}

    def span_errors(self, chosen: list[int], spans: Iterable[int]) -> Iterator[tuple[float, int]]:
        """Yield (largest error, its row) for each span that has rows between its nodes."""
        line = spline_through(_chosen_nodes(self._rows, chosen, self._closed), self._closed)
        firsts = np.searchsorted(line.params, np.arange(len(chosen)))
        for span in spans:
            start, end = chosen[span], chosen[span + 1]
            if end - start > 1:
                curve = line.points[firsts[span] : firsts[span + 1] + 1]
                if (key := (start, end, curve.tobytes())) not in self._known:
                    self._known[key] = self._measure(start, end, curve)
                yield self._known[key]

    def _measure(self, start: int, end: int, curve: FloatArray) -> tuple[float, int]:
        widths, between = self._rows[:, 2], slice(start + 1, end)
        even_widths = np.linspace(widths[start], widths[end], end - start + 1)[1:-1]
        distances = shapely.distance(shapely.linestrings(curve), self._points[between])
        errors = np.maximum(distances, np.abs(widths[between] - even_widths) / 2)
        return float(errors.max()), start + 1 + int(errors.argmax())
