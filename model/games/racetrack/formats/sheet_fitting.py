"""Fitting an imported line or area onto a sheet. Both come with y pointing down."""

import math
import re
from collections.abc import Sequence

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.files.importing import ImportResult
from model.games.racetrack.formats import cleanup
from model.games.racetrack.formats.options import FitOptions, ShapeOptions, check_loop
from model.games.racetrack.formats.report import ImportReport
from model.games.racetrack.gates import with_gates
from model.games.racetrack.geometry.fitting import fit_road
from model.games.racetrack.level import (
    MAX_POINTS,
    MAX_SHAPES,
    MAX_SHEET_SIZE,
    MIN_SHEET_SIZE,
    Polygon,
    RacetrackLevel,
    Road,
    Shape,
)
from model.geometry.fitting import resample_evenly, smoothed
from model.geometry.splines import FloatArray, distances_along, interpolate, vector_lengths

_MARGIN = 3  # squares of paper round the track
_MIN_GRASS = 2  # squares kept between neighbouring stretches
_MIN_LAP_WIDTHS = 100  # in widths; on less, chicanes shrink to nothing
_SAMPLES_AT_ONCE = 25
MAX_COORDINATE = 1e12


def check_numbers(numbers: FloatArray) -> None:
    """Raise `Refused` if any number is huge or not finite."""
    if not np.abs(numbers).max(initial=0) <= MAX_COORDINATE:
        raise Refused(f"it has a number beyond the limit of {MAX_COORDINATE:g}")


def track_from_line(points: FloatArray, options: FitOptions, report: ImportReport) -> ImportResult:
    """Import a drawn or mapped line without widths, whose straights may be single long steps."""
    rows = np.column_stack([points, np.ones((len(points), 2))])
    return _track_from_raw_line(rows, options, report, sampled=False)


def track_from_samples(rows: FloatArray, options: FitOptions, report: ImportReport) -> ImportResult:
    """Import a centre line's samples: rows of x, y, and the widths to the right and left."""
    return _track_from_raw_line(rows, options, report, sampled=True)


def _track_from_raw_line(
    rows: FloatArray, options: FitOptions, report: ImportReport, sampled: bool
) -> ImportResult:
    check_numbers(rows)
    rows = cleanup.without_repeats(rows)
    steps = vector_lengths(np.diff(rows[:, :2], axis=0))
    repeats_first = (
        len(rows) > 1 and vector_lengths(rows[-1, :2] - rows[0, :2]) <= 1e-9 * steps.max()
    )
    if len(rows) - repeats_first < (3 if sampled or repeats_first else 2):
        raise Refused("a centre line needs at least three different points")
    rows = cleanup.without_steps_back(rows, report)
    if (lap := cleanup.extract_lap(rows, report)) is not None:
        report.mark(rows, used=False)
        rows, closed = lap, True
    else:
        closed = _should_close(rows[:, :2], sampled, report)
    if closed and shapely.MultiPoint(rows[:, :2]).convex_hull.area == 0:
        raise Refused("its points go to and fro on one straight line")
    if sampled or report.in_metres:
        cleanup.report_dropout(rows, report)
    report.mark(np.vstack([rows, rows[0]]) if closed else rows)
    if closed:
        rows = cleanup.without_overshoot(cleanup.without_repeats(np.vstack([rows, rows[0]]))[:-1])
    return track_from_clean_line(rows, closed, options, report)


def _should_close(points: FloatArray, sampled: bool, report: ImportReport) -> bool:
    """Whether a line's ends are near enough to be joined."""
    steps, gap = (
        vector_lengths(np.diff(points, axis=0)),
        float(vector_lengths(points[-1] - points[0])),
    )
    usual = 3 * steps.max() if sampled else 1.5 * np.median(steps) if len(steps) > 4 else 0
    share = gap / (steps.sum() + gap)
    if gap > usual and share > 0.1:
        report.notes.append("The line's ends are far apart, so it is a sprint.")
        return False
    if share > 0.1 or (gap > 2 * steps.max() and share > 0.01):
        closing = shapely.LineString(points[[-1, 0]])
        # On a spiral, or up a hill in switchbacks, it would meet the line between its two ends.
        if shapely.get_num_geometries(closing & shapely.LineString(points)) > 3:
            report.notes.append("Joining the line's ends would cross it, so it is a sprint.")
            return False
        report.notes.append(f"The line's ends were joined across {share:.0%} of the lap.")
    return True


def track_from_clean_line(
    rows: FloatArray,
    closed: bool,
    options: FitOptions,
    report: ImportReport,
    to_scale: bool = False,
) -> ImportResult:
    """Import a centre line that needs no cleaning, given as for `track_from_samples`.

    A short lap is enlarged, unless it is to keep `to_scale`.
    """
    points, right, left = rows[:, :2], rows[:, 2], rows[:, 3]
    if len(rows) < 2 + closed or not np.mean(right + left) > 0:
        raise Refused("a centre line needs at least three different points")
    to_squares = options.width / np.mean(right + left)
    widths, offsets = (right + left) * to_squares, (left - right) * to_squares / 2
    points = points - (corner := points.min(axis=0))
    extent, border = points.max(axis=0), widths.max() + 2 * np.abs(offsets).max() + 2 * _MARGIN
    if options.size.strip():
        sheet = parse_sheet_size(options.size, border)
    else:
        scale = _min_scale_with_grass(points, widths, closed, to_squares if to_scale else None)
        if scale > (largest := (MAX_SHEET_SIZE - border) / extent.max()):
            scale = largest
            report.notes.append(
                "Two stretches lie so close that even the largest sheet leaves little or no grass "
                "between them. The Sheet option chooses a smaller one."
            )
        sheet = np.clip(
            np.ceil((extent * scale + border) / 10) * 10, MIN_SHEET_SIZE, MAX_SHEET_SIZE
        )
    filling = float(np.min((sheet - border) / np.maximum(extent, 1e-9 * extent.max())))
    scale = min(scale, filling) if to_scale and not options.size.strip() else filling
    points = (points - extent / 2) * scale + sheet / 2

    road = _road_along(np.column_stack([points, widths, offsets]), closed)
    level = _build_level((road,), closed, sheet, report)
    return report.to_result(level, lambda xy: (xy - corner - extent / 2) * scale + sheet / 2)


def track_from_outline(
    area: BaseGeometry, options: ShapeOptions, report: ImportReport
) -> ImportResult:
    """Import a filled outline, scaled to the track width or, if one is given, to the sheet.

    An outline with an infield becomes a circuit.
    """
    check_loop(options.loop, 1)
    if area.area <= 0:
        raise Refused("its outline has no area")
    corner, extent = np.array(area.bounds[:2]), np.subtract(area.bounds[2:], area.bounds[:2])
    scale = min(
        options.width * area.length / (2 * area.area), (MAX_SHEET_SIZE - 2 * _MARGIN) / extent.max()
    )
    sheet = np.clip(np.ceil(extent * scale + 2 * _MARGIN), MIN_SHEET_SIZE, MAX_SHEET_SIZE)
    if options.size.strip():
        sheet = parse_sheet_size(options.size, 2 * _MARGIN)
        scale = float(np.min((sheet - 2 * _MARGIN) / extent))

    def onto_sheet(points: FloatArray) -> FloatArray:
        return np.asarray((points - corner - extent / 2) * scale + sheet / 2)

    placed = shapely.transform(area, onto_sheet)
    shapes = level_shapes(shapely.set_precision(placed.simplify(0.04), 0.01), places=2)
    for ring in shapely.get_rings(shapely.get_parts(area)):
        report.mark(shapely.get_coordinates(ring))
    if not (closed := any(shape.cut for shape in shapes)):
        report.notes.append("The outline has no infield, so it is a sprint.")
    return report.to_result(_build_level(shapes, closed, sheet, report), onto_sheet)


def _build_level(
    shapes: tuple[Shape, ...], closed: bool, sheet: FloatArray, report: ImportReport
) -> RacetrackLevel:
    width, height = map(int, sheet)
    level = RacetrackLevel(title=report.title, width=width, height=height, shapes=shapes)
    return with_gates(replace(level, kind="circuit" if closed else "sprint"))


def has_infield(area: BaseGeometry) -> bool:
    """Whether it has a hole that a lap could go round, and not just a speck or a letter."""
    parts = shapely.get_parts(area)
    holes = (hole for part in parts if isinstance(part, shapely.Polygon) for hole in part.interiors)
    return any(span_of(hole) > span_of(area) / 10 for hole in holes)


def subtract_infields(areas: Sequence[BaseGeometry]) -> BaseGeometry:
    """Return the union of the areas, minus those that lie inside the largest."""
    largest, *others = sorted(areas, key=lambda area: -area.area)
    inside = [area for area in others if largest.contains_properly(area)]
    return shapely.union_all(areas) - shapely.union_all([shapely.Polygon(), *inside])


def span_of(*shapes: BaseGeometry) -> float:
    """The longer side of the box round the shapes."""
    if all(shape.is_empty for shape in shapes):
        return 0
    left, top, right, bottom = shapely.total_bounds(shapes)
    return float(max(right - left, bottom - top))


def level_shapes(area: BaseGeometry, places: int = 8) -> tuple[Polygon, ...]:
    """Return an area's rings as a level's shapes, rounded to `places` decimals.

    Each ring comes after those round it, so that a piece inside a hole is kept.
    """
    rings = [
        (ring, number > 0)
        for part in shapely.get_parts(area)
        for number, ring in enumerate(shapely.get_rings(part))
    ]
    if len(rings) > MAX_SHAPES or shapely.get_num_coordinates(area) - len(rings) > MAX_POINTS:
        limit = f"{MAX_SHAPES:,} shapes with {MAX_POINTS:,} points together"
        raise Refused(f"its outline is beyond the limit of {limit}")
    rings.sort(key=lambda each: -shapely.Polygon(each[0]).area)
    return tuple(
        Polygon(tuple((round(x, places), round(y, places)) for x, y in ring.coords[:-1]), cut)
        for ring, cut in rings
    )


def _road_along(rows: FloatArray, closed: bool) -> Road:
    """Fit a road to rows of x, y, width, and how far the road's middle lies left of the line."""
    rows = resample_evenly(rows, closed)
    points = rows[:, :2]
    if closed:
        headings = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
    else:
        headings = np.gradient(points, axis=0)
    leftwards = headings[:, ::-1] * (1, -1) / np.maximum(vector_lengths(headings), 1e-9)[:, None]
    # Widths are magnified far more than the line is, so their noise has to be smoothed.
    magnified = np.column_stack([leftwards * rows[:, 3:], rows[:, 2]])
    smooth = smoothed(magnified, round(3 * rows[:, 2].mean()), closed)
    return fit_road(points + smooth[:, :2], smooth[:, 2], closed, tolerance=0.35)


def parse_sheet_size(size: str, border: float) -> FloatArray:
    """Return the width and height in a text such as "200x150". Each must exceed `border`."""
    sheet = np.array(re.findall(r"\d+", size), float)
    if sheet.min() < MIN_SHEET_SIZE or sheet.max() > MAX_SHEET_SIZE:
        limit = f"{MIN_SHEET_SIZE}x{MIN_SHEET_SIZE} to {MAX_SHEET_SIZE}x{MAX_SHEET_SIZE}"
        raise Refused(f"a sheet of {size.strip()} is outside the limits of {limit}")
    if sheet.min() <= border:
        least = math.floor(border) + 1
        raise Refused(f"a track this wide needs a sheet of at least {least} squares each way")
    return sheet


def _min_scale_with_grass(
    points: FloatArray, widths: FloatArray, closed: bool, least: float | None
) -> float:
    """The least scale at which there is grass between stretches, except where they cross."""
    table = np.column_stack([points, widths])
    if closed:
        table = np.vstack([table, table[0]])
    along = distances_along(table[:, :2])
    places = np.linspace(0, along[-1], 1000, endpoint=not closed)
    samples = interpolate(places, along, table)
    positions, half_widths = samples[:, :2], samples[:, 2] / 2

    def driven(starts: FloatArray, ends: FloatArray) -> FloatArray:
        apart = np.abs(starts - ends)
        return np.asarray(np.minimum(apart, along[-1] - apart) if closed else apart)

    # Two stretches are closest where they cross, and that closeness is meant.
    lines = np.asarray(shapely.linestrings(np.stack([positions[:-1], positions[1:]], axis=1)))
    meeting = shapely.STRtree(lines).query(lines, predicate="intersects")
    crossing = np.zeros((len(places), len(places)), bool)
    for pair in meeting.T[meeting[1] - meeting[0] > 1][:100]:
        near_first, near_second = driven(places[pair, None], places) < along[-1] / 25
        crossing[np.ix_(near_first, near_second)] = crossing[np.ix_(near_second, near_first)] = True

    scale, (xs, ys) = least or _MIN_LAP_WIDTHS * widths.mean() / along[-1], positions.T.copy()
    # A few samples at a time against the later ones: small arrays are several times faster.
    for first in range(0, len(places), _SAMPLES_AT_ONCE):
        some, later = slice(first, first + _SAMPLES_AT_ONCE), slice(first, None)
        direct = np.sqrt((xs[some, None] - xs[later]) ** 2 + (ys[some, None] - ys[later]) ** 2)
        neighbours = driven(places[some, None], places[later]) > 3 * direct
        neighbours &= ~crossing[some, later]
        grass = half_widths[some, None] + half_widths[later] + _MIN_GRASS
        scale = (grass / np.maximum(direct, 1e-9 * along[-1]))[neighbours].max(initial=scale)
    return float(scale)
