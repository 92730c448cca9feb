"""The few nodes that make a road follow a line of many points."""

from collections.abc import Iterable

import numpy as np
import shapely

from model.racetrack.level import MAX_WIDTH, MIN_WIDTH, Node, Road
from model.racetrack.spline import Floats, centre_line, distances_along, interpolate

_MOST_NODES = 600
_MOST_SAMPLES = 8000
_SPACING = 0.5  # squares between samples


def road_from_stroke(stroke: Floats, width: float, closed: bool) -> Road:
    """A road along a freehand stroke, with the hand's tremor taken out."""
    points = smoothed(evenly(stroke, closed), 6, closed)
    return fit_road(points, np.full(len(points), width), closed, tolerance=0.6)


def evenly(rows: Floats, closed: bool) -> Floats:
    """Rows that begin with x and y, sampled anew at even steps along their line."""
    if closed:
        rows = np.vstack([rows, rows[0]])
    along = distances_along(rows[:, :2])
    count = int(np.clip(along[-1] / _SPACING, 8, _MOST_SAMPLES))
    return interpolate(np.linspace(0, along[-1], count, endpoint=not closed), along, rows)


def smoothed(rows: Floats, reach: int, closed: bool) -> Floats:
    """Each row as a mean of those within `reach` of it. An open line keeps its ends."""
    reach = min(reach, len(rows) // 8)
    if closed:
        padded = np.pad(rows, ((reach, reach), (0, 0)), mode="wrap")
    else:
        padded = np.pad(rows, ((reach, reach), (0, 0)), mode="reflect", reflect_type="odd")
    weights = np.hanning(2 * reach + 3)[1:-1]
    return np.column_stack(
        [np.convolve(each, weights / weights.sum(), "valid") for each in padded.T]
    )


def fit_road(points: Floats, widths: Floats, closed: bool, tolerance: float) -> Road:
    """Its line and its borders keep within about `tolerance` squares of those wanted."""
    rows = np.column_stack([points, np.clip(widths, MIN_WIDTH, MAX_WIDTH)])
    if closed:
        rows = np.vstack([rows, rows[0]])
    last = len(rows) - 1
    chosen = sorted({0, last // 3, 2 * last // 3, last} if closed else {0, last})
    while len(chosen) < _MOST_NODES:
        worst = _worst_rows(rows, chosen, closed, range(len(chosen) - 1))
        # A new node reshapes the spans beside it too, so mend only the worst in each pass.
        bar = max(tolerance, max(worst, default=(0, 0))[0] / 2)
        if not (more := [row for off, row in worst if off > bar]):
            break
        chosen = sorted(chosen + more)

    # Early nodes are often made needless by later ones, and each is one more to drag.
    for index in range(len(chosen) - 2, 0, -1):
        fewer = chosen[:index] + chosen[index + 1 :]
        spans = {span % (len(fewer) - 1) for span in range(index - 3, index + 2)}
        enough = len(fewer) > (4 if closed else 1)
        if enough and all(off <= tolerance for off, _ in _worst_rows(rows, fewer, closed, spans)):
            chosen = fewer
    return _road(rows, chosen, closed)


def _road(rows: Floats, chosen: list[int], closed: bool) -> Road:
    kept = rows[chosen[:-1] if closed else chosen]
    return Road(tuple(Node(*row) for row in kept.round(2).tolist()), closed)


def _worst_rows(
    rows: Floats, chosen: list[int], closed: bool, spans: Iterable[int]
) -> list[tuple[float, int]]:
    """For each span that passes over any rows: how far off it is at the worst, and at which."""
    line = centre_line(_road(rows, chosen, closed))
    firsts = np.searchsorted(line.params, np.arange(len(chosen)))
    worst = []
    for span in spans:
        start, end = chosen[span], chosen[span + 1]
        if end - start > 1:
            between = rows[start + 1 : end]
            curve = shapely.LineString(line.points[firsts[span] : firsts[span + 1] + 1])
            even = np.linspace(rows[start, 2], rows[end, 2], end - start + 1)[1:-1]
            away = shapely.distance(curve, shapely.points(between[:, :2]))
            off = np.maximum(away, np.abs(between[:, 2] - even) / 2)
            worst.append((float(off.max()), start + 1 + int(off.argmax())))
    return worst
