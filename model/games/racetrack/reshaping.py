"""What scaling and turning do to a track's widths, labels, gates and sprint points."""

import math
import unicodedata
from collections.abc import Sequence

import numpy as np
import shapely
from msgspec.structs import replace

from model.core.errors import Refused
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.level import (
    MAX_LABEL_SIZE,
    MAX_POINTS,
    MAX_WIDTH,
    MIN_LABEL_SIZE,
    Gate,
    GridPoint,
    Label,
    Road,
    Shape,
)
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.reshaping import Reshape

MIN_RACING_WIDTH = 2.0  # squares: scaling makes no road narrower, or cars could hardly pass
_LINE_HEIGHT = 1.2  # of a label, as a share of its size


def scaled_width(width: float, factor: float) -> float:
    return round(min(max(width * factor, min(width, MIN_RACING_WIDTH)), MAX_WIDTH), 2)


def reshaped_label(label: Label, reshape: Reshape) -> Label:
    """Return the label with its size and angle reshaped. A flip does not mirror its letters."""
    radians = math.radians(label.angle)
    dx, dy = reshape.direction((math.cos(radians), math.sin(radians)))
    if reshape.scale[0] < 0:
        dx, dy = -dx, -dy
    size = min(max(label.size * reshape.mean_scale, MIN_LABEL_SIZE), MAX_LABEL_SIZE)
    angle = round(math.degrees(math.atan2(dy, dx)), 2) + 0.0  # which turns -0.0 into 0.0
    return replace(label, size=round(size, 2), angle=angle)


def reshaped_gate(gate: Gate, reshape: Reshape) -> Gate:
    """Return the gate with its ends reshaped. `update_gates` then fits it to the track."""
    ends = map(reshape.position, (gate.left, gate.right))
    # The rules take sixty-fourths as they are. Ends that were only moved keep their digits.
    steps = 10**6 if reshape.keeps_grid else 64
    left, right = ((round(x * steps) / steps, round(y * steps) / steps) for x, y in ends)
    return Gate(right, left) if reshape.is_flip else Gate(left, right)  # as the driver sees them


def reshaped_points(points: Sequence[GridPoint], reshape: Reshape, solid: bool) -> list[GridPoint]:
    """Return the grid points that take the place of a sprint's start or finish points.

    Shrunk, some merge. Enlarged or slanted, they are filled in so as to have no gaps: as an area if
    they are `solid`, and else as a line, so that a row of start points stays one row.
    """
    found = [_nearest(reshape.position(point)) for point in points]
    if not (reshape.keeps_axes and max(map(abs, reshape.scale)) <= 1):
        found += _area_filled(points, reshape) if solid else _lines_filled(points, reshape)
    if len(unique := list(dict.fromkeys(found))) > MAX_POINTS:
        raise _too_many_points()
    return unique


def covered_corners(item: Shape | Label) -> list[Position]:
    """Return positions whose box is the box round a shape or a label."""
    if isinstance(item, Road):
        line = centre_line(item)
        radii = line.widths[:, None] / 2
        low, high = (line.points - radii).min(axis=0), (line.points + radii).max(axis=0)
        return [(float(x), float(y)) for x, y in (low, high)]
    if isinstance(item, Label):
        dx, dy = sum(map(_letter_width, item.text)) * item.size / 2, _LINE_HEIGHT * item.size / 2
        turn = Reshape((item.x, item.y), degrees=item.angle)
        return [turn.position((item.x + x, item.y + y)) for x in (-dx, dx) for y in (-dy, dy)]
    return list(item.corners)


def _letter_width(letter: str) -> float:
    """Return about how wide a letter of size 1 is in a broad, bold font. The model has no fonts."""
    if letter in "MWmw@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1.1
    return 0.4 if letter in " .,:;!'Iijl" else 0.8 if letter.isupper() else 0.68


def _nearest(position: Position) -> GridPoint:
    # Not `round`, which takes halves to even numbers and so would pull a row apart.
    x, y = round_and_clamp(position)
    return math.floor(x + 0.5), math.floor(y + 0.5)


def _lines_filled(points: Sequence[GridPoint], reshape: Reshape) -> list[GridPoint]:
    """Return the grid points along the line between each two points that were neighbours."""
    known, filled = set(points), list[GridPoint]()
    for x, y in points:
        for neighbour in known & {(x + 1, y - 1), (x + 1, y), (x + 1, y + 1), (x, y + 1)}:
            start, end = (_nearest(reshape.position(each)) for each in ((x, y), neighbour))
            steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
            if steps > 1:
                filled += [_nearest((a, b)) for a, b in np.linspace(start, end, steps + 1).tolist()]
        if len(filled) > 10 * MAX_POINTS:
            raise _too_many_points()
    return filled


def _area_filled(points: Sequence[GridPoint], reshape: Reshape) -> list[GridPoint]:
    """Return the grid points within the reshaped squares round these points."""
    if len(points) * reshape.mean_scale**2 > MAX_POINTS:
        raise _too_many_points()
    xs, ys = np.array(points, float).T
    squares = shapely.union_all(shapely.box(xs - 0.5, ys - 0.5, xs + 0.5, ys + 0.5))
    area = shapely.transform(squares, lambda rows: np.array(list(map(reshape.position, rows))))
    filled: list[GridPoint] = []
    for piece in shapely.get_parts(area):
        left, top, right, bottom = piece.bounds
        (x0, y0), (x1, y1) = _nearest((left, top)), _nearest((right, bottom))
        grid = np.mgrid[x0 : x1 + 1, y0 : y1 + 1].reshape(2, -1).T
        filled += [(x, y) for x, y in grid[shapely.contains_xy(piece, grid)].tolist()]
    return filled


def _too_many_points() -> Refused:
    return Refused(f"That would make more than {MAX_POINTS:,} start or finish points.")
