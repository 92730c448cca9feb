"""Painting a park's terrain: lawn, paving, ponds, buildings, flower beds and trees."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import groupby, pairwise

import numpy as np
import shapely
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QPolygonF
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from model.games.park.level import WALKABLE_SURFACES, Area
from model.geometry.polygons import enclosed_area, unit_circle
from play.graphics.array_paths import Floats, boxes_in_view, path_through, rect_edges
from play.graphics.drawing import is_raster

SURFACE_COLOURS = {
    "lawn": "#8cc463",
    "paving": "#e9dcbb",
    "pond": "#62b6e2",
    "building": "#c5644a",
    "flowers": "#e884a8",
    "trees": "#35783f",
    "fence": "#8a5a35",
}
_PETAL_COLOURS = ("#f0668f", "#ffd94d", "#ffffff", "#b184e8")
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


def paint_terrain(painter: QPainter, areas: tuple[Area, ...], exposed: QRectF, dark: bool) -> None:
    groups = (tuple(group) for _, group in groupby(areas, key=lambda area: area.surface))
    for fill in (
        *_hedge_fills(tuple(a for a in areas if a.surface in WALKABLE_SURFACES)),
        *(c for group in groups for c in _surface_fills(group)),
    ):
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


def _union(areas: tuple[Area, ...]) -> BaseGeometry:
    return shapely.union_all(
        [enclosed_area(area.corners, 96 if area.oval else 0) for area in areas]
    )


@lru_cache(maxsize=4)
def _hedge_fills(ground: tuple[Area, ...]) -> list[Fill]:
    """Return the hedge round the walkable ground, with its shadow."""
    rim = _union(ground).buffer(0.55, quad_segs=3)
    shadow = shape_path(rim).translated(0.25, 0.35)
    return [Fill(shadow, "#26000000"), Fill(shape_path(rim), "#4a8a45")]


@lru_cache(maxsize=512)
def _surface_fills(group: tuple[Area, ...]) -> list[Fill]:
    """Return the fills for consecutive areas of one surface, which merge into one shape."""
    surface, shape = group[0].surface, _union(group)
    if surface == "building":
        return [fill for area in group for fill in _roof_fills(_union((area,)))]
    if shape.is_empty:
        return []

    def inset(by: float, colour: str) -> Fill:
        return Fill(shape_path(shape.buffer(-by, quad_segs=3) if by else shape), colour)

    if surface == "lawn":
        return [Fill(shape_path(shape), SURFACE_COLOURS["lawn"], striped_shape=shape)]
    if surface == "paving":
        grit = _scatter_points(shape, 1.3, 0.4)
        return [
            inset(0, "#cdbd94"),
            inset(0.18, SURFACE_COLOURS[surface]),
            Fill(discs_path(grit, 0.07, 5), "#d3c49d"),
        ]
    if surface == "pond":
        points = _scatter_points(shape, 3.2, 1.4)
        wave = np.array([(-0.7, 0), (-0.35, -0.16), (0, 0), (0.35, -0.16), (0.7, 0)])
        ripples = points[1::2, None] + np.vstack([wave, np.add(wave[::-1], (0, 0.1))])
        return [
            *(inset(0, "#d9cc9c"), inset(0.35, "#84cbea"), inset(0.9, SURFACE_COLOURS[surface])),
            inset(2.2, "#54a9da"),
            Fill(path_through([ripples]), "#b8e4f7"),
            Fill(discs_path(points[::4], 0.42), "#4f9e52"),
            Fill(discs_path(points[::8] + 0.1, 0.17), "#ffd3e4"),
        ]
    if surface == "flowers":
        points = _scatter_points(shape, 0.62, 0.45)
        blooms = [
            Fill(discs_path(points[n::4], 0.2, 8), colour)
            for n, colour in enumerate(_PETAL_COLOURS)
        ]
        leaves = Fill(discs_path(points + 0.1, 0.3, 8), "#4f8f45")
        return [inset(0, "#b9ae96"), inset(0.2, "#7a5638"), leaves, *blooms]
    points = _scatter_points(shape, 1.9, 0.6)
    radii = 1.25 + 0.4 * np.sin(points @ (12.9, 7.3)) ** 2
    return [
        inset(0, "#2c6538"),
        Fill(discs_path(np.add(points, (0.3, 0.4)), radii), "#38000000"),
        *(
            Fill(discs_path(points[n::2] - shift, radii[n::2] * size), colour)
            for n in (0, 1)
            for shift, size, colour in (
                (0, 1, "#2f7340"),
                (0.14, 0.8, "#3f8c49"),
                (0.36, 0.42, "#5aa558"),
            )
        ),
    ]


def _scatter_points(shape: BaseGeometry, spacing: float, margin: float) -> Floats:
    """Return points about `spacing` apart, at least `margin` inside the shape.

    They lie on one jittered grid, so they stay put while the shape is being edited.
    """
    if len(parts := shapely.get_parts(shape)) > 1:
        return np.concatenate([_scatter_points(part, spacing, margin) for part in parts])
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


def _roof_fills(shape: BaseGeometry) -> list[Fill]:
    """Return a building's roof: a slope from each wall to the ridge, lit from the upper left."""
    base = QColor(SURFACE_COLOURS["building"])
    fills = [
        Fill(shape_path(shape).translated(0.45, 0.6), "#38000000"),
        Fill(shape_path(shape), base.name()),
    ]
    for part in shapely.get_parts(shapely.orient_polygons(shape)):
        if part.area <= 0:
            continue
        ridge = part.buffer(-0.9 * shapely.maximum_inscribed_circle(part, 0.05).length)
        for a, b in pairwise(part.exterior.coords) if not ridge.is_empty else ():
            tops = [nearest_points(ridge, shapely.Point(each))[0].coords[0] for each in (b, a)]
            face = shapely.make_valid(shapely.Polygon([a, b, *tops]), method="structure") & part
            facing = math.sin(math.atan2(b[1] - a[1], b[0] - a[0]) + 2.2)
            fills.append(Fill(shape_path(face), base.lighter(round(100 + 20 * facing)).name()))
        fills.append(Fill(shape_path(ridge), base.darker(130).name()))
    return fills
