"""Importing a centre line from CSV: x, y and perhaps widths, with y pointing up."""

import re
from pathlib import Path

import numpy as np

from model.errors import Refused
from model.files.disk import read_bytes
from model.files.table import Table, read_table
from model.racetrack.formats.placing import LONGEST_COORDINATE, Fitting, title_of, track_along
from model.racetrack.level import Track
from model.racetrack.spline import Floats

_COLUMNS = {
    "x": r"(x|easting)(?![a-z]).*|.*[ _.]x",
    "y": r"(y|northing)(?![a-z]).*|.*[ _.]y",
    "right": r".*right.*",
    "left": r".*left.*",
    "width": r".*width.*|w(?![a-z]).*",
}


def read_centre_line(path: Path, fitting: Fitting) -> Track:
    points, right, left = _columns(read_table(read_bytes(path)))
    return track_along(points * (1, -1), right, left, fitting, title_of(path))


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
    bad = (np.minimum(right, left) < 0) | (np.maximum(right, left) < 1 / LONGEST_COORDINATE)
    if bad.any():
        raise Refused(f"line {table.rows[int(bad.argmax())][0]} has a width that is not positive")
    return points, right, left
