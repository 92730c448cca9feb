"""Working out which column of a table holds what: from an option, the header or the values."""

import re
from collections import Counter
from itertools import combinations
from operator import itemgetter

import numpy as np

from model.core.errors import Refused
from model.files.csv_table import CsvTable
from model.games.racetrack.formats.borders import road_between
from model.geometry.splines import FloatArray, distances_along, vector_lengths

ColumnRoles = dict[str, int]
"""The number of the column that has each role, counted from 0."""

_ROLE_DESCRIPTIONS = {
    "x": "x",
    "y": "y",
    "lon": "longitude",
    "lat": "latitude",
    "x2": "the other border's x",
    "y2": "the other border's y",
    "width": "the width",
    "right": "the width to the right",
    "left": "the width to the left",
    "cone": "the kind of cone",
    "onleft": "whether a cone is on the left",
    "onright": "whether it is on the right",
}
LEFT_CONE = re.compile(r"blue|left|^[bl]$|blau|links")
RIGHT_CONE = re.compile(r"yellow|right|^[yr]$|gelb|rechts")
_BORDER = re.compile(r"left|right|inner|outer|inside|outside|(?<![a-z])(in|out|l|r)(?![a-z])|[12]")
_TELEMETRY = re.compile(r"speed|vel|acc|temp|press|t[iy]re|wheel|brake|susp|std|var|force|slip|err")
_DEGREES = r"(gps[ _.]?|pos(ition)?[ _.]?)?({})([ _.]?[(\[]?(deg(rees)?|dd|°|wgs84)[)\]]?)?"


def find_roles(table: CsvTable, given: str) -> tuple[ColumnRoles, bool]:
    """Return the columns' roles, and whether they are a guess that the user should be told of.

    `given` is the text of the Columns option, which may be empty.
    """
    if given.strip():
        return _parse_roles(given, len(table.header or table.rows[0][1])), False
    roles = _roles_from_header(table)
    if (cone := _cone_column(table, roles)) is not None:
        numbers = [n for n in range(len(table.rows[0][1])) if n != cone and table.is_numeric(n)]
        if not roles:
            roles = dict(zip("xy", numbers[_is_row_number(table, numbers[0]) :], strict=False))
        plane = {role: roles[role] for role in ("x", "y", "lon", "lat") if role in roles}
        if len(plane) == 2:
            return plane | {"cone": cone}, True
    if not roles or cone is not None:
        roles = _roles_from_values(table)
        return roles, len(table.rows[0][1]) > 2
    if _has_side_flags(table, roles):
        return {f"on{r}" if r in ("left", "right") else r: n for r, n in roles.items()}, True
    return roles, len(roles) < len(table.header)


def describe_roles(roles: ColumnRoles, table: CsvTable) -> str:
    """Return a phrase such as "column 1 as x and column 3 as y"."""

    def column(number: int) -> str:
        name = table.header[number] if number < len(table.header) else ""
        return f"column {number + 1}{f' (“{name[:30]}”)' if name else ''}"

    parts = [
        f"{column(n)} as {_ROLE_DESCRIPTIONS[role]}"
        for role, n in sorted(roles.items(), key=itemgetter(1))
    ]
    return f"{', '.join(parts[:-1])} and {parts[-1]}"


def _parse_roles(text: str, count: int) -> ColumnRoles:
    words = [word.strip() for word in text.lower().split(",")]
    roles = {word: number for number, word in enumerate(words) if word not in ("", "-")}
    if unknown := [word for word in roles if word not in _ROLE_DESCRIPTIONS]:
        raise Refused(
            f"a column cannot be {unknown[0]!r:.30}; choose from {', '.join(_ROLE_DESCRIPTIONS)}, -"
        )
    if twice := [word for word in roles if words.count(word) > 1]:
        raise Refused(f"only one column can be {twice[0]}")
    plane = roles.keys() & {"x", "y", "lon", "lat"}
    if plane not in ({"x", "y"}, {"lon", "lat"}) or ("x2" in roles) != ("y2" in roles):
        raise Refused("the columns need x and y, or lat and lon; and x2 goes with y2")
    if max(roles.values()) >= count:
        raise Refused(f"it has {count} columns, not {max(roles.values()) + 1}")
    return roles


def _roles_from_header(table: CsvTable) -> ColumnRoles:
    """Return the roles that the header names; none unless it names both coordinates."""
    names = {n: name for n, name in enumerate(table.header) if not _TELEMETRY.search(name)}

    def named(pattern: str) -> list[int]:
        return [number for number, name in names.items() if re.fullmatch(pattern, name)]

    def axis(letter: str, words: str) -> list[int]:
        before = "(pos|position|world|worldposition|coord|cent(er|re)|left|right|inner|outer)"
        return named(
            rf"({letter}|{words})(?![a-z]).*|.*[ _.]{letter}([ _.(\[].*)?|{before}{letter}"
        )

    xs, ys, zs = axis("x", "easting|east"), axis("y", "northing|north"), axis("z", "z")
    borders = [[n for n in each if _BORDER.search(names[n])] for each in (xs, ys)]
    plain = [[n for n in each if not _BORDER.search(names[n])] or each for each in (xs, ys)]
    if all(len(each) == 2 for each in borders) and _are_side_by_side(
        table, *zip(*borders, strict=True)
    ):
        (x, x2), (y, y2) = borders
        return {"x": x, "y": y, "x2": x2, "y2": y2}
    if xs and (ys or zs):
        roles = {"x": plain[0][0], "y": (plain[1] or zs)[0]}
        if ys and zs and table.is_numeric(zs[0]) and _y_is_up(table, roles["x"], roles["y"], zs[0]):
            roles["y"] = zs[0]
    else:
        lons, lats = (named(_DEGREES.format(w)) for w in ("lon|lng|long|longitude", "lat|latitude"))
        if not (lons and lats):
            return {}
        roles = {"lon": lons[0], "lat": lats[0]}
    free = [n for n in names if n not in (*xs, *ys, *zs)]
    sides = {side: next((n for n in free if side in names[n]), None) for side in ("right", "left")}
    found = {side: number for side, number in sides.items() if number is not None}
    widths = [n for n in named(r".*width.*|w(?![a-z]).*") if n not in found.values()]
    return roles | ({"width": widths[0]} if widths and len(found) < 2 else found)


def _cone_column(table: CsvTable, roles: ColumnRoles) -> int | None:
    """Return the index of a column whose values put most rows on one of two sides, if any."""
    for number in range(len(table.rows[0][1])):
        kinds = Counter(table.text_column(number))
        if not 2 <= len(kinds) <= 8:
            continue
        name = table.header[number] if number < len(table.header) else ""
        sides = [
            sum(count for kind, count in kinds.items() if re.search(side, kind))
            for side in (LEFT_CONE, RIGHT_CONE)
        ]
        commonest = [kind for kind, _ in kinds.most_common(2)]
        if min(sides) < 2 and (
            re.search("colou?r|cone|side|border|bound", name)
            or (not table.is_numeric(number) and _are_road_sides(table, roles, number, commonest))
        ):
            sides = [kinds[kind] for kind in commonest]
        if min(sides) >= max(2, len(table.rows) / 5):
            return number
    return None


def _are_road_sides(table: CsvTable, roles: ColumnRoles, number: int, kinds: list[str]) -> bool:
    """Return whether the points with these two labels are the two sides of a lap.

    This recognises cones whatever the language of their labels.
    """
    numeric = [n for n in range(len(table.rows[0][1])) if table.is_numeric(n)]
    plane = [roles[role] for role in ("x", "y", "lon", "lat") if role in roles] or numeric[:2]
    if len(plane) < 2:
        return False
    points, labels = _points(table, *plane), np.array(table.text_column(number))
    try:  # two sectors of a centre line face each other too, but close no ring
        return road_between(*(points[labels == kind] for kind in kinds))[1]
    except Refused:
        return False


def _has_side_flags(table: CsvTable, roles: ColumnRoles) -> bool:
    """Return whether cones are marked by a 1 in the column `left` or `right`, not by kinds."""
    if not {"left", "right"} <= roles.keys():
        return False
    flags = set(
        zip(table.number_column(roles["left"]), table.number_column(roles["right"]), strict=True)
    )
    return flags - {(0, 0)} == {(0, 1), (1, 0)}


def cone_kinds(table: CsvTable, roles: ColumnRoles) -> list[str] | None:
    """The kind of each row's cone, if the table is a list of cones."""
    if "cone" in roles:
        return table.text_column(roles["cone"])
    if not {"onleft", "onright"} <= roles.keys():
        return None
    flags = zip(
        table.number_column(roles["onleft"]), table.number_column(roles["onright"]), strict=True
    )
    return ["left" if left else "right" if right else "" for left, right in flags]


def _roles_from_values(table: CsvTable) -> ColumnRoles:
    count = len(table.rows[0][1])
    numbers = list(range(count))
    if (
        3 <= count <= 7
        and _is_row_number(table, 0)
        and not (count == 3 and _is_width(table, 0, 1, 2))
    ):
        numbers = numbers[1:]
    match numbers:
        case [x, y]:
            return {"x": x, "y": y}
        case [x, y, z, *rest] if len(rest) < 2 and _y_is_up(table, x, y, z):
            if not (rest and _are_side_by_side(table, (x, y), (z, rest[0]))):
                widths = [n for n in rest if _is_width(table, x, z, n)]
                return {"x": x, "y": z} | dict(zip(["width"], widths, strict=False))
        case [x, y, third]:
            return {"x": x, "y": y} | ({"width": third} if _is_width(table, x, y, third) else {})
    if len(numbers) in (4, 6):
        lines = list(zip(numbers[::2], numbers[1::2], strict=True))
        if all(_are_side_by_side(table, lines[0], line) for line in lines[1:]):
            one, other = max(
                combinations(lines, 2), key=lambda two: _distances_between(table, *two).mean()
            )
            return dict(zip(("x", "y", "x2", "y2"), (*one, *other), strict=True))
    if len(numbers) == 4:
        x, y, third, fourth = numbers
        if _is_width(table, x, y, fourth) and not _is_width(table, x, y, third):
            return {"x": x, "y": y, "width": fourth}
        return {"x": x, "y": y, "right": third, "left": fourth}
    raise Refused(
        f"it has {count} columns, and no header that says which are x and y; "
        "give it one, or name them in the Columns option"
    )


def _points(table: CsvTable, *numbers: int) -> FloatArray:
    return np.column_stack([table.number_column(number) for number in numbers])


def _is_row_number(table: CsvTable, number: int) -> bool:
    """Return whether the column just numbers the rows."""
    values = np.array(table.number_column(number))
    return len(values) > 4 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())


def _y_is_up(table: CsvTable, x: int, y: int, z: int) -> bool:
    """Whether the second of three coordinates is the height, as in most 3D programs."""
    across, up, deep = np.ptp(_points(table, x, y, z), axis=0)
    return bool(up < deep / 2 and deep > across / 20)


def _is_width(table: CsvTable, x: int, y: int, number: int) -> bool:
    """Return whether a column could be widths, and not heights.

    A few bad values are tolerated here, so that they are refused later with their line number.
    """
    points, values = _points(table, x, y), np.array(table.number_column(number))
    low, high = np.percentile(values, [10, 90])
    return bool(low > 0 and high < 5 * low and values.mean() < distances_along(points)[-1] / 8)


def _distances_between(table: CsvTable, one: tuple[int, ...], other: tuple[int, ...]) -> FloatArray:
    return vector_lengths(_points(table, *one) - _points(table, *other))


def _are_side_by_side(table: CsvTable, one: tuple[int, ...], other: tuple[int, ...]) -> bool:
    """Whether two pairs of columns are lines that cover about the same ground."""
    first, second = _points(table, *one), _points(table, *other)
    size = np.ptp(first, axis=0).max()
    corners = np.abs([first.min(0) - second.min(0), first.max(0) - second.max(0)])
    paired = np.median(vector_lengths(first - second)) < size / 5
    return bool(corners.max() < size / 4 and (paired or np.ptp(first, axis=0).min() > size / 10))
