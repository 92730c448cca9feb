"""Putting an imported line or area on a sheet. Both come with y pointing down."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import shapely
from msgspec import Meta
from shapely.geometry.base import BaseGeometry

from model.errors import Refused
from model.level import Value
from model.racetrack.fitting import evenly, fit_road, smoothed
from model.racetrack.gates import with_gates
from model.racetrack.level import (
    MAX_POINTS,
    MAX_SHAPES,
    MAX_SHEET,
    MAX_WIDTH,
    MIN_SHEET,
    Polygon,
    Road,
    Track,
)
from model.racetrack.spline import Floats, distances_along, interpolate, lengths

_MARGIN = 3  # squares of paper round the track
_GRASS = 2  # squares kept between neighbouring stretches
_SHORTEST_LAP = 100  # in widths; on less, chicanes shrink to nothing
_MOST_PIECES = 2000
LONGEST_COORDINATE = 1e12


class Fitting(Value, frozen=True):
    size: Annotated[
        str,
        Meta(
            title="Sheet",
            description="In squares, such as 200x150. If left out, one on which neighbouring "
            "stretches stay apart",
            pattern=r"^\s*([0-9]{1,9}\s*[xX×]\s*[0-9]{1,9})?\s*$",
            extra={"expects": "WIDTHxHEIGHT, such as 200x150", "metavar": "WxH", "empty": "to fit"},
        ),
    ] = ""
    width: Annotated[
        float,
        Meta(title="Track width", description="The mean width, in squares", ge=1, le=MAX_WIDTH),
    ] = 6.0


def title_of(path: Path) -> str:
    return path.stem.encode(errors="replace").decode()[:200]


def check_numbers(numbers: Floats) -> None:
    if not np.abs(numbers).max(initial=0) <= LONGEST_COORDINATE:
        raise Refused(f"it has a number beyond the limit of {LONGEST_COORDINATE:g}")


def track_along(points: Floats, right: Floats, left: Floats, fitting: Fitting, title: str) -> Track:
    """From a centre line, and the widths to each side of its points."""
    check_numbers(np.column_stack([points, right, left]))
    steps = lengths(np.roll(points, -1, axis=0) - points)
    new = steps > max(1e-9 * steps.max(), 1e-12)  # drops repeats, the first point at the end too
    if new.sum() < 3:
        raise Refused("a centre line needs at least three different points")
    points, right, left, steps = points[new], right[new], left[new], steps[new]
    repeats_first = not new[-1]
    closed = bool(repeats_first or steps[-1] <= max(3 * steps[:-1].max(), 0.1 * steps.sum()))

    to_squares = fitting.width / np.mean(right + left)
    widths, lean = (right + left) * to_squares, (left - right) * to_squares / 2
    points = points - points.min(axis=0)
    extent, border = points.max(axis=0), widths.max() + 2 * np.abs(lean).max() + 2 * _MARGIN
    if fitting.size.strip():
        sheet = _given_sheet(fitting.size, border)
    else:
        scale = _roomy_scale(points, widths, closed)
        scale = min(scale, (MAX_SHEET - border) / extent.max())
        sheet = np.clip(np.ceil((extent * scale + border) / 10) * 10, MIN_SHEET, MAX_SHEET)
    scale = float(np.min((sheet - border) / np.maximum(extent, 1e-9 * extent.max())))
    points = (points - extent / 2) * scale + sheet / 2

    road = _road_along(np.column_stack([points, widths, lean]), closed)
    return with_gates(
        Track(
            title=title,
            kind="circuit" if closed else "sprint",
            width=int(sheet[0]),
            height=int(sheet[1]),
            shapes=(road,),
        )
    )


def track_through(pieces: Sequence[Floats], fitting: Fitting, title: str) -> Track:
    """From lines without widths: the longest, with those that carry it on at either end."""
    if len(pieces) > _MOST_PIECES:
        raise Refused(f"it has more than the limit of {_MOST_PIECES:,} lines")
    check_numbers(np.vstack(pieces))
    rest = sorted(pieces, key=lambda piece: distances_along(piece)[-1])
    line = rest.pop()
    near = 0.01 * float(np.ptp(np.vstack(pieces), axis=0).max())
    for _ in range(2):  # onwards, and then from its other end
        while rest and math.dist(line[0], line[-1]) > near:
            ends = lengths(np.array([(piece[0], piece[-1]) for piece in rest]) - line[-1])
            number, backwards = divmod(int(ends.argmin()), 2)
            if ends.min() > near:
                break
            piece = rest.pop(number)
            line = np.vstack([line[:-1], piece[::-1] if backwards else piece])
        line = line[::-1]
    # In short steps, or a long straight would make the gap between two far ends look small.
    step = max(distances_along(line)[-1] / 500, 1e-9)
    points = shapely.get_coordinates(shapely.segmentize(shapely.LineString(line), step))
    return track_along(points, np.ones(len(points)), np.ones(len(points)), fitting, title)


def track_over(area: BaseGeometry, fitting: Fitting, title: str) -> Track:
    """Scaled to the width or, if one is given, to the sheet. With an infield it is a circuit."""
    if area.area <= 0:
        raise Refused("its outline has no area")
    corner, extent = np.array(area.bounds[:2]), np.subtract(area.bounds[2:], area.bounds[:2])
    scale = min(
        fitting.width * area.length / (2 * area.area), (MAX_SHEET - 2 * _MARGIN) / extent.max()
    )
    sheet = np.clip(np.ceil(extent * scale + 2 * _MARGIN), MIN_SHEET, MAX_SHEET)
    if fitting.size.strip():
        sheet = _given_sheet(fitting.size, 2 * _MARGIN)
        scale = float(np.min((sheet - 2 * _MARGIN) / extent))
    placed = shapely.transform(area, lambda xy: (xy - corner - extent / 2) * scale + sheet / 2)
    shapes = shapes_of(shapely.set_precision(placed.simplify(0.04), 0.01), places=2)
    return with_gates(
        Track(
            title=title,
            kind="circuit" if any(shape.cut for shape in shapes) else "sprint",
            width=int(sheet[0]),
            height=int(sheet[1]),
            shapes=shapes,
        )
    )


def shapes_of(area: BaseGeometry, places: int = 8) -> tuple[Polygon, ...]:
    """Each ring after those round it, so that a piece inside a hole is kept."""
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


def _road_along(rows: Floats, closed: bool) -> Road:
    """From rows of x, y, the width, and how far the road's middle lies to the left of the line."""
    rows = evenly(rows, closed)
    points = rows[:, :2]
    if closed:
        headings = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
    else:
        headings = np.gradient(points, axis=0)
    leftwards = headings[:, ::-1] * (1, -1) / np.maximum(lengths(headings), 1e-9)[:, None]
    # Widths are blown up far more than the line is, and so would their noise be.
    blown_up = np.column_stack([leftwards * rows[:, 3:], rows[:, 2]])
    calm = smoothed(blown_up, round(3 * rows[:, 2].mean()), closed)
    return fit_road(points + calm[:, :2], calm[:, 2], closed, tolerance=0.35)


def _given_sheet(size: str, border: float) -> Floats:
    sheet = np.array(re.findall(r"\d+", size), float)
    if sheet.min() < MIN_SHEET or sheet.max() > MAX_SHEET:
        limit = f"{MIN_SHEET}x{MIN_SHEET} to {MAX_SHEET}x{MAX_SHEET}"
        raise Refused(f"a sheet of {size.strip()} is outside the limits of {limit}")
    if sheet.min() <= border:
        least = math.floor(border) + 1
        raise Refused(f"a track this wide needs a sheet of at least {least} squares each way")
    return sheet


def _roomy_scale(points: Floats, widths: Floats, closed: bool) -> float:
    """The least scale at which there is grass between stretches, except where they cross."""
    table = np.column_stack([points, widths])
    if closed:
        table = np.vstack([table, table[0]])
    along = distances_along(table[:, :2])
    places = np.linspace(0, along[-1], 1000, endpoint=not closed)
    samples = interpolate(places, along, table)
    spots, halves = samples[:, :2], samples[:, 2] / 2

    direct = lengths(spots[:, None] - spots[None])
    driven = np.abs(places[:, None] - places[None])
    if closed:
        driven = np.minimum(driven, along[-1] - driven)
    neighbours = driven > 3 * direct
    # Two stretches are closest where they cross, and that closeness is meant.
    lines = np.asarray(shapely.linestrings(np.stack([spots[:-1], spots[1:]], axis=1)))
    meeting = shapely.STRtree(lines).query(lines, predicate="intersects")
    for first, second in meeting.T[meeting[1] - meeting[0] > 1][:100]:
        near = np.outer(driven[first] < along[-1] / 25, driven[second] < along[-1] / 25)
        neighbours &= ~(near | near.T)
    needed = (halves[:, None] + halves[None] + _GRASS) / np.maximum(direct, 1e-9 * along[-1])
    return float(needed[neighbours].max(initial=_SHORTEST_LAP * widths.mean() / along[-1]))
