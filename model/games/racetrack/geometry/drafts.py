"""Finds where a drag changed the track, and works out the borders only there.

This is only for showing drafts. In a very tight bend it may be out by a thousandth of a square, so
the rules always use the whole surface.
"""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import borders_of_area, combine_areas
from model.games.racetrack.level import RacetrackLevel, Road, Shape, control_points_of
from model.geometry.bands import Band
from model.geometry.splines import FloatArray

Box = tuple[float, float, float, float]  # left, top, right and bottom


class _Slices:
    """A road's slices, each with a box round it."""

    def __init__(self, road: Road) -> None:
        self._road = road
        self.band = band = Band(centre_line(road), road.closed)
        line = band.line
        low, high = line.points - band.radii, line.points + band.radii
        self._low, self._high = np.minimum(low[:-1], low[1:]), np.maximum(high[:-1], high[1:])
        # The road between two nodes follows from the points, headings and widths at those two.
        self._span_starts = np.flatnonzero(line.params % 1 == 0)
        samples = np.concatenate([line.points, line.headings, band.radii], axis=1)
        self.at_nodes = samples[self._span_starts]

    def corners_of_spans(self, spans: NDArray[np.bool_]) -> FloatArray:
        """Return the corners of the boxes of all slices in these spans between nodes."""
        slices = spans.repeat(self._span_starts[1:] - self._span_starts[:-1])
        return np.concatenate([self._low[slices], self._high[slices]])

    def area_within(self, box: Box) -> BaseGeometry:
        """Return an area that is the same as the road's inside the box."""
        (left, top), (right, bottom) = self._low.T, self._high.T
        near = (right >= box[0]) & (bottom >= box[1]) & (left <= box[2]) & (top <= box[3])
        if 2 * np.count_nonzero(near) > len(near):  # then the analysis may as well share the work
            return outline(self._road)
        return self.band.area(near)


_slices_of = lru_cache(maxsize=32)(_Slices)


def changed_box(pairs: Collection[tuple[Shape, Shape]]) -> Box:
    """Return a box round all that differs between the old and the new shape of each pair.

    That includes the control points that moved. There must be at least one pair.
    """
    corners = np.concatenate([_corners_of_changes(old, new) for old, new in pairs])
    xs, ys = corners.T
    return float(xs.min()), float(ys.min()), float(xs.max()), float(ys.max())


def borders_within(level: RacetrackLevel, box: Box, moving: Collection[int]) -> list[FloatArray]:
    """Return closed borders that are the same as the track's inside the box, but not outside it.

    `moving` has the indices of the shapes that are being dragged. Only a stretch of each such road
    is outlined, while the outlines of the other shapes are in the cache already.
    """
    shapes = {n: shape for n, shape in enumerate(level.shapes) if shape.surface == "track"}
    areas = [
        _slices_of(shape).area_within(box)
        if number in moving and isinstance(shape, Road)
        else outline(shape)
        for number, shape in shapes.items()
    ]
    near = [
        (area, shape.cut)
        for area, shape, (left, top, right, bottom) in zip(
            areas, shapes.values(), shapely.bounds(areas).reshape(-1, 4).tolist(), strict=True
        )
        if right >= box[0] and bottom >= box[1] and left <= box[2] and top <= box[3]
    ]
    return borders_of_area(combine_areas(near, level.width, level.height))


def _corners_of_changes(old: Shape, new: Shape) -> FloatArray:
    if isinstance(old, Road) and isinstance(new, Road) and _differ_only_at_nodes(old, new):
        roads = _slices_of(old), _slices_of(new)
        nodes = (roads[0].at_nodes != roads[1].at_nodes).any(axis=1)
        if nodes.any():
            return np.concatenate([road.corners_of_spans(nodes[:-1] | nodes[1:]) for road in roads])
    return np.concatenate([_corners_round(old), _corners_round(new)])


def _differ_only_at_nodes(old: Road, new: Road) -> bool:
    return (len(old.nodes), old.closed, old.cut) == (len(new.nodes), new.closed, new.cut)


def _corners_round(shape: Shape) -> FloatArray:
    if isinstance(shape, Road):
        return shapely.get_coordinates(outline(shape))
    return np.array(control_points_of(shape), float)
