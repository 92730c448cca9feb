"""Paths filled with one colour, of which a park's ground is painted, and how to make them."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry

from model.geometry.polygons import unit_circle
from play.graphics.array_paths import Floats, boxes_in_view, path_through, rect_edges
from play.graphics.drawing import is_raster

_MAX_DETAILS = 1500  # in one area
_STRIPE_LIGHTNESS = 105  # how light a stripe is, in percent of the lawn


@dataclass(frozen=True)
class Fill:
    """A path filled with one colour. Terrain is painted as a stack of these."""

    path: QPainterPath
    colour: str
    striped_shape: BaseGeometry | None = None  # set for a lawn, which has mowing stripes

    @cached_property
    def _subpaths(self) -> tuple[list[QPolygonF], Floats]:
        """The path's subpaths, and the bounding box of each."""
        pieces = self.path.toSubpathPolygons()
        return pieces, np.reshape([rect_edges(piece.boundingRect()) for piece in pieces], (-1, 4))

    def path_in(self, view: QRectF) -> QPainterPath:
        """Return the path without the subpaths that lie outside the view."""
        if view.contains(self.path.controlPointRect()):
            return self.path
        (pieces, boxes), path = self._subpaths, QPainterPath()
        path.setFillRule(self.path.fillRule())
        for number in np.flatnonzero(boxes_in_view(boxes[:, :2], boxes[:, 2:], view)):
            path.addPolygon(pieces[number])
        return path


def themed_colour(colour: QColor | str, dark: bool) -> QColor:
    """Return the colour unchanged, or dimmed to dusk for the dark theme."""
    day = QColor(colour)
    if not dark:
        return day
    return QColor(
        int(day.red() * 0.44), int(day.green() * 0.5), int(day.blue() * 0.62), day.alpha()
    )


def paint_fills(painter: QPainter, fills: Iterable[Fill], exposed: QRectF, dark: bool) -> None:
    for fill in fills:
        if not exposed.intersects(fill.path.controlPointRect()):
            continue
        # A page of a PDF, or a strip of a picture, should cost only what shows on it.
        path = fill.path_in(exposed) if painter.hasClipping() else fill.path
        colour = themed_colour(fill.colour, dark)
        if fill.striped_shape is None:
            painter.fillPath(path, colour)
        elif is_raster(painter):  # a gradient is many times quicker than the stripes' outlines
            painter.fillPath(path, _stripe_gradient(colour))
        else:  # but Qt's SVG does not repeat one
            painter.fillPath(path, colour)
            painter.fillPath(
                shape_path(_stripe_shapes(fill.striped_shape, exposed)),
                colour.lighter(_STRIPE_LIGHTNESS),
            )


def _stripe_gradient(colour: QColor) -> QLinearGradient:
    stripes = QLinearGradient(0, 0, 4, 2)
    stripes.setSpread(QLinearGradient.Spread.RepeatSpread)
    for at, lighter in (
        (0, 100),
        (0.47, 100),
        (0.5, _STRIPE_LIGHTNESS),
        (0.97, _STRIPE_LIGHTNESS),
        (1, 100),
    ):
        stripes.setColorAt(at, colour.lighter(lighter))
    return stripes


def _stripe_shapes(lawn: BaseGeometry, view: QRectF) -> BaseGeometry:
    """Return the parts of a lawn in view that `_stripe_gradient` makes lighter."""
    left, top, right, bottom = rect_edges(view)
    # A stripe crosses the row y = 0 every five metres, and leans by half a metre in one.
    starts = 5 * np.arange((left + top / 2) // 5, (right + bottom / 2) // 5 + 1) - 0.075
    band = np.array([(x - y / 2, y) for x, y in ((2.5, top), (5, top), (5, bottom), (2.5, bottom))])
    bands = shapely.polygons(band + starts[:, None, None] * (1, 0))
    return lawn.intersection(shapely.MultiPolygon(list(np.asarray(bands))))


def shape_path(shape: BaseGeometry) -> QPainterPath:
    return path_through(map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(shape))))


def discs_path(centres: Floats, radii: Floats | float, sides: int = 14) -> QPainterPath:
    """Return one path with a disc, drawn as a polygon, round each centre."""
    path = path_through([centres[:, None] + np.reshape(radii, (-1, 1, 1)) * unit_circle(sides)])
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def inset_fill(shape: BaseGeometry, by: float, colour: str) -> Fill:
    """Return a fill of the shape, less a border of this width."""
    return Fill(shape_path(shape.buffer(-by, quad_segs=3) if by else shape), colour)


def points_along(lines: BaseGeometry, spacing: float) -> Floats:
    """Return evenly spaced points along each line, about `spacing` apart, with its ends."""
    points = [np.zeros((0, 2))]
    for line in shapely.get_parts(lines):
        shares = np.linspace(0, 1, min(round(line.length / spacing), _MAX_DETAILS) + 2)
        points.append(
            shapely.get_coordinates(shapely.line_interpolate_point(line, shares, normalized=True))
        )
    return np.concatenate(points)


def scatter_points(shape: BaseGeometry, spacing: float, margin: float) -> Floats:
    """Return points about `spacing` apart, at least `margin` inside the shape.

    They lie on one jittered grid, so they stay put while the shape is being edited.
    """
    if len(parts := shapely.get_parts(shape)) > 1:
        return np.concatenate([scatter_points(part, spacing, margin) for part in parts])
    left, top, right, bottom = shape.bounds
    spacing *= max(
        1, math.ceil(math.sqrt((right - left) * (bottom - top) / _MAX_DETAILS) / spacing)
    )
    spans = (np.arange(a // spacing, b // spacing + 2) for a, b in ((left, right), (top, bottom)))
    cells = np.stack(np.meshgrid(*spans), axis=-1).reshape(-1, 2)
    # The sine is a cheap hash of each cell.
    jitter = np.sin(cells @ np.array([[12.99, 39.35], [78.23, 11.14]])) * 437.5 % 1
    points = ((cells + 0.55 * jitter) * spacing)[np.argsort(jitter[:, 0] * 97 % 1)]
    return np.asarray(points[shapely.contains_xy(shape.buffer(-margin, quad_segs=2), points)])
