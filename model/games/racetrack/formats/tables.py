"""Importing a track from a table: a centre line, two borders or cones, with y pointing up."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
import shapely

from model.core.errors import Refused
from model.core.text import pluralise
from model.files.csv_table import CsvTable, read_csv
from model.files.disk import read_bytes
from model.files.importing import ImportResult
from model.games.racetrack.formats.ascii import refuse_digits
from model.games.racetrack.formats.borders import road_between, split_into_rings
from model.games.racetrack.formats.columns import (
    LEFT_CONE,
    RIGHT_CONE,
    ColumnRoles,
    cone_kinds,
    describe_roles,
    find_roles,
)
from model.games.racetrack.formats.options import FitOptions, TableOptions
from model.games.racetrack.formats.projection import projection_for
from model.games.racetrack.formats.report import ImportReport
from model.games.racetrack.formats.sheet_fitting import (
    MAX_COORDINATE,
    check_numbers,
    track_from_clean_line,
    track_from_samples,
)
from model.geometry.splines import FloatArray, vector_lengths


def read_table_of_points(path: Path, options: TableOptions) -> ImportResult:
    table, report = read_csv(read_bytes(path)), ImportReport.for_file(path)
    if not table.header and not options.columns:
        refuse_digits([cells for _, cells in table.rows])
    roles, guessed = find_roles(table, options.columns)
    if guessed:
        report.notes.append(
            f"The import took {describe_roles(roles, table)}. The Columns option changes that."
        )
    points = _read_points(table, roles, report)
    if kinds := cone_kinds(table, roles):
        return _track_from_cones(points, kinds, table, options, report)
    if "x2" in roles:
        other = _read_points(table, {"x": roles["x2"], "y": roles["y2"]}, report)
        return _track_from_borders(points, other, options, report)
    if len(roles) == 2 and (rings := split_into_rings(points)):
        report.notes.append("Its points form two rings, which were taken as the two borders.")
        return _track_from_borders(*rings, options, report)
    return track_from_samples(
        np.column_stack([points, *_side_widths(table, roles)]), options, report
    )


def _read_points(table: CsvTable, roles: ColumnRoles, report: ImportReport) -> FloatArray:
    axes = ("lon", "lat") if "lon" in roles else ("x", "y")
    check_numbers(points := np.column_stack([table.number_column(roles[axis]) for axis in axes]))
    if "lon" in roles:
        report.in_metres = True
        return projection_for(points)(points)
    size, far = np.ptp(points, axis=0).max(), np.abs(points).max()
    if size < 0.2 and 10 * size < far <= 180:
        report.notes.append(
            "Its numbers look like degrees, but were taken as lengths. "
            "If they are degrees, name the columns lat and lon."
        )
    return np.asarray(points * (1, -1))


def _side_widths(table: CsvTable, roles: ColumnRoles) -> tuple[FloatArray, FloatArray]:
    """The widths to the right and to the left of each point."""
    sides = [
        np.array(table.number_column(roles[role])) for role in ("right", "left") if role in roles
    ]
    if len(sides) < 2 and "width" in roles:
        sides = [np.array(table.number_column(roles["width"])) / 2]
    right, left = (sides[0], sides[-1]) if sides else (np.ones(len(table.rows)),) * 2
    bad = (np.minimum(right, left) < 0) | (np.maximum(right, left) < 1 / MAX_COORDINATE)
    if bad.any():
        raise Refused(
            f"line {table.rows[int(bad.argmax())][0]} has a width that is not positive, taking "
            f"{describe_roles(roles, table)}; the Columns option changes that"
        )
    return right, left


def _track_from_cones(
    points: FloatArray, kinds: list[str], table: CsvTable, options: FitOptions, report: ImportReport
) -> ImportResult:
    def having(test: Callable[[str], object]) -> FloatArray:
        return np.asarray(points[[bool(test(kind)) for kind in kinds]])

    names = [{kind for kind in kinds if side.search(kind)} for side in (LEFT_CONE, RIGHT_CONE)]
    if not all(names):
        names = [{kind} for kind, _ in Counter(kinds).most_common(2)]
    if len(names) < 2:
        raise Refused("its cones are all of one kind, so the two sides cannot be told apart")
    left, right = (having(side.__contains__) for side in names)
    others = having(lambda kind: kind not in names[0] | names[1])
    rows, closed = road_between(left, right)

    car = having(lambda kind: re.search("car|start", kind))
    big = having(lambda kind: "big" in kind or "large" in kind)
    start = next(each for each in (car, big, others, points[:1]) if len(each)).mean(axis=0)
    nearest = int(vector_lengths(rows[:, :2] - start).argmin())
    direction = f"with the “{min(names[0]):.20}” cones on the left"
    if len(car) == 1 and (angle := _car_heading(table, kinds)) is not None:
        ahead = np.gradient(rows[:, :2], axis=0)[nearest]
        if ahead @ (np.cos(angle), -np.sin(angle)) < 0:
            rows, nearest, direction = (
                rows[::-1],
                len(rows) - 1 - nearest,
                "the way that the car faces",
            )
    report.notes.append(
        f"The road lies between {pluralise(len(left), 'cone')} “{min(names[0]):.20}” and "
        f"{len(right):,} “{min(names[1]):.20}”, and is driven {direction}."
    )
    if len(others):
        report.notes.append(
            f"The import took {pluralise(len(others), 'other row')} only to place the start."
        )
    cones = np.vstack([left, right])
    away = shapely.distance(shapely.LineString(rows[:, :2]), shapely.points(cones))
    if (stray := away > 1.5 * rows[:, 2].max()).any():
        report.notes.append(
            f"The import left out {pluralise(int(stray.sum()), 'cone')} far from that road."
        )
    report.mark(cones[~stray], dots=True)
    report.mark(cones[stray], used=False, dots=True)
    report.mark(others, used=False, dots=True)
    return _track_to_scale(np.roll(rows, -nearest * closed, axis=0), closed, options, report)


def _car_heading(table: CsvTable, kinds: list[str]) -> float | None:
    """Return the heading in the table's row for the car, in radians from the x axis, if any."""
    line, cells = next(
        row for row, kind in zip(table.rows, kinds, strict=True) if re.search("car|start", kind)
    )
    for number, name in enumerate(table.header[: len(cells)]):
        car = CsvTable(table.header, [(line, cells)], table.decimal_mark)
        if name in ("direction", "yaw") and car.is_numeric(number):
            return car.number_column(number)[0]
    return None


def _track_from_borders(
    one: FloatArray, other: FloatArray, options: FitOptions, report: ImportReport
) -> ImportResult:
    """Import the road between two borders, driven in the order of the first border's points."""
    stride = 1 + len(one) // 5000
    rows, closed = road_between(_densify(one[::stride]), _densify(other[::stride]))
    places = [int(vector_lengths(rows[:, :2] - one[n * len(one) // 4]).argmin()) for n in range(3)]
    if closed:
        rows, places = np.roll(rows, -places[0], axis=0), (np.array(places) - places[0]) % len(rows)
    if places[2] < places[1]:
        rows = rows[::-1]
    report.mark(one)
    report.mark(other)
    return _track_to_scale(rows, closed, options, report)


def _densify(border: FloatArray) -> FloatArray:
    """Add points along a border's long steps, so that it can be read like a row of cones."""
    line = shapely.LineString(border if len(border) > 1 else [border[0]] * 2)
    closes = (
        vector_lengths(border[-1] - border[0])
        <= 1.5 * vector_lengths(np.diff(line.coords, axis=0)).max()
    )
    line = shapely.LineString([*line.coords, border[0]]) if closes and len(border) > 4 else line
    return shapely.get_coordinates(shapely.segmentize(line, max(line.length / 1500, 1e-9)))


def _track_to_scale(
    rows: FloatArray, closed: bool, options: FitOptions, report: ImportReport
) -> ImportResult:
    if not closed:
        report.notes.append("Its two sides do not close into a loop, so it is a sprint.")
    halves = np.column_stack([rows[:, :2], rows[:, 2] / 2, rows[:, 2] / 2])
    return track_from_clean_line(halves, closed, options, report, to_scale=True)
