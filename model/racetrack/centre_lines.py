"""Importing a centre line from CSV: x, y and perhaps widths, with y pointing up."""

import math
import re
from pathlib import Path
from typing import Annotated

import numpy as np
import shapely
from msgspec import Meta

from model.errors import Refused
from model.files.disk import read_bytes
from model.files.table import Table, read_table
from model.level import Value
from model.racetrack.fitting import evenly, fit_road, smoothed
from model.racetrack.gates import with_gates
from model.racetrack.level import MAX_SHEET, MAX_WIDTH, MIN_SHEET, Road, Track
from model.racetrack.spline import Floats, distances_along, interpolate, lengths

_MARGIN = 3  # squares of paper round the track
_GRASS = 2  # squares kept between neighbouring stretches
_SHORTEST_LAP = 100  # in widths; on less, chicanes shrink to nothing
_LONGEST_COORDINATE = 1e12

_COLUMNS = {
    "x": r"(x|easting)(?![a-z]).*|.*[ _.]x",
    "y": r"(y|northing)(?![a-z]).*|.*[ _.]y",
    "right": r".*right.*",
    "left": r".*left.*",
    "width": r".*width.*|w(?![a-z]).*",
}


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


def read_centre_line(path: Path, fitting: Fitting) -> Track:
    points, right, left = _columns(read_table(read_bytes(path)))
    if np.abs(np.column_stack([points, right, left])).max() > _LONGEST_COORDINATE:
        raise Refused(f"it has a number beyond the limit of {_LONGEST_COORDINATE:g}")
    points = points * (1, -1)  # the sheet's y points down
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
            title=path.stem.encode(errors="replace").decode()[:200],
            kind="circuit" if closed else "sprint",
            width=int(sheet[0]),
            height=int(sheet[1]),
            shapes=(road,),
        )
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


def _columns(table: Table) -> tuple[Floats, Floats, Floats]:
    """The points, and the widths to the right and to the left of each."""
    found: dict[str, int] = {}
    for index, name in enumerate(table.header):
        if re.match(r"(lat|lon|lng)(itude|g|gitude)?(?![a-z])", name):
            raise Refused(
                f"its column {name!r:.40} is in degrees; give x and y in a unit of length"
            )
        role = next((role for role, form in _COLUMNS.items() if re.fullmatch(form, name)), "")
        found.setdefault(role, index)
    if "x" not in found or "y" not in found:
        count = len(table.rows[0][1])
        by_count = {2: ["x", "y"], 3: ["x", "y", "width"], 4: ["x", "y", "right", "left"]}
        if count not in by_count:
            raise Refused(f"it has {count} columns, and no header that says which are x and y")
        found = {role: index for index, role in enumerate(by_count[count])}

    def column(role: str) -> Floats:
        return np.array(table.column(found[role]))

    points = np.column_stack([column("x"), column("y")])
    sides = [column(role) for role in ("right", "left") if role in found]
    if len(sides) < 2 and "width" in found:
        sides = [column("width") / 2]
    right, left = (sides[0], sides[-1]) if sides else (np.ones(len(points)),) * 2
    bad = (np.minimum(right, left) < 0) | (np.maximum(right, left) < 1 / _LONGEST_COORDINATE)
    if bad.any():
        raise Refused(f"line {table.rows[int(bad.argmax())][0]} has a width that is not positive")
    return points, right, left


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
