"""Scaling and turning by any amount: the map of the plane, and what it makes of an oval."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from model.core.edits import Transform
from model.geometry.corners import Corners
from model.geometry.polygons import Position, round_and_clamp, unit_circle

# A place in a box, as shares of its width and height: (0, 0) is its top left corner.
Anchor = tuple[float, float]
CENTRE: Anchor = (0.5, 0.5)
_OVAL_TOLERANCE = 0.02  # the most distance between a slanted oval and the polygon that replaces it
_FEWEST_SIDES, _MOST_SIDES = 24, 96


class Box(NamedTuple):
    """An upright rectangle. x runs right and y down."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, positions: Iterable[Position]) -> "Box":
        xs, ys = zip(*positions, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def size(self) -> tuple[float, float]:
        return self.right - self.left, self.bottom - self.top

    def at(self, anchor: Anchor) -> Position:
        width, height = self.size
        return self.left + anchor[0] * width, self.top + anchor[1] * height

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


@dataclass(frozen=True)
class Reshape:
    """Scales about `origin`, then turns clockwise about it, then shifts. A negative scale flips."""

    origin: Position = (0, 0)
    scale: tuple[float, float] = (1, 1)
    degrees: float = 0
    shift: tuple[float, float] = (0, 0)
    scales_widths: bool = True  # whether roads grow and shrink in width too

    @classmethod
    def of(cls, transform: Transform, origin: Position) -> "Reshape":
        """Return a flip or a quarter turn about `origin`."""
        xx, _, yx, yy = transform.value
        return cls(origin, scale=(xx, yy)) if transform.is_flip else cls(origin, degrees=90 * yx)

    @cached_property
    def matrix(self) -> tuple[float, float, float, float]:
        """The scale and the turn as a matrix, row by row."""
        # Rounded, so that a quarter turn is exact.
        cos, sin = (round(f(math.radians(self.degrees)), 12) for f in (math.cos, math.sin))
        x, y = self.scale
        return cos * x, -sin * y, sin * x, cos * y

    @property
    def is_flip(self) -> bool:
        return self.scale[0] * self.scale[1] < 0

    @property
    def keeps_axes(self) -> bool:
        """Whether an upright box stays upright."""
        return self.degrees % 90 == 0

    @property
    def keeps_grid(self) -> bool:
        """Whether it only shifts, flips or turns by quarters, which rounding does not distort."""
        return self.keeps_axes and set(map(abs, self.scale)) == {1}

    @property
    def mean_scale(self) -> float:
        """The factor for a length that has no direction, such as a road's width."""
        return math.sqrt(abs(self.scale[0] * self.scale[1]))

    def direction(self, vector: tuple[float, float]) -> tuple[float, float]:
        """Return a vector scaled and turned."""
        xx, xy, yx, yy = self.matrix
        return xx * vector[0] + xy * vector[1], yx * vector[0] + yy * vector[1]

    def position(self, position: Position) -> Position:
        """Return where a position goes."""
        x, y = self.origin
        dx, dy = self.direction((position[0] - x, position[1] - y))
        return x + dx + self.shift[0], y + dy + self.shift[1]


def reshaped_oval(box: Corners, reshape: Reshape) -> Corners:
    """Return what becomes of the oval in a box, which is given by two opposite corners.

    If the oval is still upright, as a circle always is, the result is two corners of its new box.
    A level cannot store a slanted oval, so for one of those it is the corners of a polygon.
    """
    (x0, y0), (x1, y1) = box
    centre = reshape.position(((x0 + x1) / 2, (y0 + y1) / 2))
    axes = np.array([reshape.direction(((x1 - x0) / 2, 0)), reshape.direction((0, (y1 - y0) / 2))])
    radii = np.hypot(*axes)  # half the width and the height of the box round it
    if abs(axes[:, 0] @ axes[:, 1]) <= _OVAL_TOLERANCE * radii.min():
        points = centre + np.array([-radii, radii])
    else:
        sides = math.pi * math.sqrt(np.hypot(*axes.T).max() / (2 * _OVAL_TOLERANCE))
        sides = min(max(4 * math.ceil(sides / 4), _FEWEST_SIDES), _MOST_SIDES)
        points = centre + unit_circle(sides) @ axes
    return tuple(round_and_clamp((x, y)) for x, y in points.tolist())


def with_seams_pinned(polygons: Mapping[int, Corners], reshape: Reshape) -> dict[int, Corners]:
    """Give an edge that will be slanted a corner wherever another polygon's corner lies on it.

    Rounding would otherwise open a hairline gap between polygons that only touch. Return the
    polygons that gain corners.
    """
    if len(polygons) < 2 or reshape.keeps_grid:
        return {}
    edges = [
        (number, index, start, end)
        for number, corners in polygons.items()
        for index, (start, end) in enumerate(zip(corners, (*corners[1:], corners[0]), strict=True))
        if all(reshape.direction((end[0] - start[0], end[1] - start[1])))
    ]
    if not edges:
        return {}
    points = list({corner for corners in polygons.values() for corner in corners})
    lines = shapely.linestrings([edge[2:] for edge in edges])
    touching = shapely.STRtree(shapely.points(points)).query(lines, "dwithin", 1e-6)
    # Each corner is sorted by the index of its edge, and then by how far along that it is.
    added: dict[int, list[tuple[int, float, Position]]] = {}
    for edge, point in touching.T.tolist():
        number, index, start, end = edges[edge]
        if (corner := points[point]) not in (start, end):
            added.setdefault(number, []).append((index, math.dist(start, corner), corner))
    for number, corners in added.items():
        corners += [(index, 0, corner) for index, corner in enumerate(polygons[number])]
    return {number: tuple(each[2] for each in sorted(corners)) for number, corners in added.items()}
