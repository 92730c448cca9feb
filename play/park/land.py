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

from model.figures import enclosed, unit_circle
from model.park.level import GROUND, Area
from play.strokes import Floats, edges, in_view, paints_pixels, path_through

SWATCHES = {
    "lawn": "#8cc463",
    "paving": "#e9dcbb",
    "pond": "#62b6e2",
    "building": "#c5644a",
    "flowers": "#e884a8",
    "trees": "#35783f",
}
_PETALS = ("#f0668f", "#ffd94d", "#ffffff", "#b184e8")
_MOST_DETAILS = 1500  # in one area
_MOWN = 105  # how light a stripe is, in percent of the lawn


@dataclass(frozen=True)
class Coat:
    """A path filled with one colour. Terrain is painted as a stack of these."""

    path: QPainterPath
    colour: str
    mown: BaseGeometry | None = None  # set for a lawn, which has mowing stripes

    @cached_property
    def _pieces(self) -> tuple[list[QPolygonF], Floats]:
        """The path's subpaths, and the bounding box of each."""
        pieces = self.path.toSubpathPolygons()
        return pieces, np.reshape([edges(piece.boundingRect()) for piece in pieces], (-1, 4))

    def path_in(self, view: QRectF) -> QPainterPath:
        """Return the path without the subpaths that lie outside the view."""
        if view.contains(self.path.controlPointRect()):
            return self.path
        (pieces, boxes), path = self._pieces, QPainterPath()
        path.setFillRule(self.path.fillRule())
        for number in np.flatnonzero(in_view(boxes[:, :2], boxes[:, 2:], view)):
            path.addPolygon(pieces[number])
        return path


def at_dusk(colour: QColor | str, dark: bool) -> QColor:
    """Return the colour unchanged, or dimmed to dusk for the dark theme."""
    day = QColor(colour)
    if not dark:
        return day
    return QColor(
        int(day.red() * 0.44), int(day.green() * 0.5), int(day.blue() * 0.62), day.alpha()
    )


def paint_land(painter: QPainter, areas: tuple[Area, ...], exposed: QRectF, dark: bool) -> None:
    groups = (tuple(group) for _, group in groupby(areas, key=lambda area: area.surface))
    for fill in (
        *_hedge(tuple(a for a in areas if a.surface in GROUND)),
        *(c for group in groups for c in _coats(group)),
    ):
        if not exposed.intersects(fill.path.controlPointRect()):
            continue
        # A page of a PDF, or a strip of a picture, should cost only what shows on it.
        path = fill.path_in(exposed) if painter.hasClipping() else fill.path
        colour = at_dusk(fill.colour, dark)
        if fill.mown is None:
            painter.fillPath(path, colour)
        elif paints_pixels(painter):  # a gradient is many times quicker than the stripes' outlines
            painter.fillPath(path, _striped(colour))
        else:  # but Qt's SVG does not repeat one
            painter.fillPath(path, colour)
            painter.fillPath(path_of(_stripes(fill.mown, exposed)), colour.lighter(_MOWN))


def _striped(colour: QColor) -> QLinearGradient:
    stripes = QLinearGradient(0, 0, 4, 2)
    stripes.setSpread(QLinearGradient.Spread.RepeatSpread)
    for at, lighter in ((0, 100), (0.47, 100), (0.5, _MOWN), (0.97, _MOWN), (1, 100)):
        stripes.setColorAt(at, colour.lighter(lighter))
    return stripes


def _stripes(lawn: BaseGeometry, view: QRectF) -> BaseGeometry:
    """Return the parts of a lawn in view that `_stripe_gradient` makes lighter."""
    left, top, right, bottom = edges(view)
    # A stripe crosses the row y = 0 every five metres, and leans by half a metre in one.
    starts = 5 * np.arange((left + top / 2) // 5, (right + bottom / 2) // 5 + 1) - 0.075
    band = np.array([(x - y / 2, y) for x, y in ((2.5, top), (5, top), (5, bottom), (2.5, bottom))])
    bands = shapely.polygons(band + starts[:, None, None] * (1, 0))
    return lawn.intersection(shapely.MultiPolygon(list(np.asarray(bands))))


def path_of(shape: BaseGeometry) -> QPainterPath:
    return path_through(map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(shape))))


def discs(centres: Floats, radii: Floats | float, sides: int = 14) -> QPainterPath:
    """Return one path with a disc, drawn as a polygon, round each centre."""
    path = path_through([centres[:, None] + np.reshape(radii, (-1, 1, 1)) * unit_circle(sides)])
    path.setFillRule(Qt.FillRule.WindingFill)
    return path


def _together(areas: tuple[Area, ...]) -> BaseGeometry:
    return shapely.union_all([enclosed(area.corners, 96 if area.oval else 0) for area in areas])


@lru_cache(maxsize=4)
def _hedge(ground: tuple[Area, ...]) -> list[Coat]:
    """Return the hedge round the walkable ground, with its shadow."""
    rim = _together(ground).buffer(0.55, quad_segs=3)
    shadow = path_of(rim).translated(0.25, 0.35)
    return [Coat(shadow, "#26000000"), Coat(path_of(rim), "#4a8a45")]


@lru_cache(maxsize=512)
def _coats(group: tuple[Area, ...]) -> list[Coat]:
    """Return the fills for consecutive areas of one surface, which merge into one shape."""
    surface, shape = group[0].surface, _together(group)
    if surface == "building":
        return [fill for area in group for fill in _roof(_together((area,)))]
    if shape.is_empty:
        return []

    def inset(by: float, colour: str) -> Coat:
        return Coat(path_of(shape.buffer(-by, quad_segs=3) if by else shape), colour)

    if surface == "lawn":
        return [Coat(path_of(shape), SWATCHES["lawn"], mown=shape)]
    if surface == "paving":
        grit = _strewn(shape, 1.3, 0.4)
        return [
            inset(0, "#cdbd94"),
            inset(0.18, SWATCHES[surface]),
            Coat(discs(grit, 0.07, 5), "#d3c49d"),
        ]
    if surface == "pond":
        points = _strewn(shape, 3.2, 1.4)
        wave = np.array([(-0.7, 0), (-0.35, -0.16), (0, 0), (0.35, -0.16), (0.7, 0)])
        ripples = points[1::2, None] + np.vstack([wave, np.add(wave[::-1], (0, 0.1))])
        return [
            *(inset(0, "#d9cc9c"), inset(0.35, "#84cbea"), inset(0.9, SWATCHES[surface])),
            inset(2.2, "#54a9da"),
            Coat(path_through([ripples]), "#b8e4f7"),
            Coat(discs(points[::4], 0.42), "#4f9e52"),
            Coat(discs(points[::8] + 0.1, 0.17), "#ffd3e4"),
        ]
    if surface == "flowers":
        points = _strewn(shape, 0.62, 0.45)
        blooms = [Coat(discs(points[n::4], 0.2, 8), colour) for n, colour in enumerate(_PETALS)]
        leaves = Coat(discs(points + 0.1, 0.3, 8), "#4f8f45")
        return [inset(0, "#b9ae96"), inset(0.2, "#7a5638"), leaves, *blooms]
    points = _strewn(shape, 1.9, 0.6)
    radii = 1.25 + 0.4 * np.sin(points @ (12.9, 7.3)) ** 2
    return [
        inset(0, "#2c6538"),
        Coat(discs(np.add(points, (0.3, 0.4)), radii), "#38000000"),
        *(
            Coat(discs(points[n::2] - shift, radii[n::2] * size), colour)
            for n in (0, 1)
            for shift, size, colour in (
                (0, 1, "#2f7340"),
                (0.14, 0.8, "#3f8c49"),
                (0.36, 0.42, "#5aa558"),
            )
        ),
    ]


def _strewn(shape: BaseGeometry, spacing: float, margin: float) -> Floats:
    """Return points about `spacing` apart, at least `margin` inside the shape.

    They lie on one jittered grid, so they stay put while the shape is being edited.
    """
    if len(parts := shapely.get_parts(shape)) > 1:
        return np.concatenate([_strewn(part, spacing, margin) for part in parts])
    left, top, right, bottom = shape.bounds
    spacing *= max(
        1, math.ceil(math.sqrt((right - left) * (bottom - top) / _MOST_DETAILS) / spacing)
    )
    spans = (np.arange(a // spacing, b // spacing + 2) for a, b in ((left, right), (top, bottom)))
    cells = np.stack(np.meshgrid(*spans), axis=-1).reshape(-1, 2)
    # The sine is a cheap hash of each cell.
    jitter = np.sin(cells @ np.array([[12.99, 39.35], [78.23, 11.14]])) * 437.5 % 1
    points = ((cells + 0.55 * jitter) * spacing)[np.argsort(jitter[:, 0] * 97 % 1)]
    return np.asarray(points[shapely.contains_xy(shape.buffer(-margin, quad_segs=2), points)])


def _roof(shape: BaseGeometry) -> list[Coat]:
    """Return a building's roof: a slope from each wall to the ridge, lit from the upper left."""
    base = QColor(SWATCHES["building"])
    fills = [
        Coat(path_of(shape).translated(0.45, 0.6), "#38000000"),
        Coat(path_of(shape), base.name()),
    ]
    for part in shapely.get_parts(shapely.orient_polygons(shape)):
        if part.area <= 0:
            continue
        ridge = part.buffer(-0.9 * shapely.maximum_inscribed_circle(part, 0.05).length)
        for a, b in pairwise(part.exterior.coords) if not ridge.is_empty else ():
            tops = [nearest_points(ridge, shapely.Point(each))[0].coords[0] for each in (b, a)]
            face = shapely.make_valid(shapely.Polygon([a, b, *tops]), method="structure") & part
            facing = math.sin(math.atan2(b[1] - a[1], b[0] - a[0]) + 2.2)
            fills.append(Coat(path_of(face), base.lighter(round(100 + 20 * facing)).name()))
        fills.append(Coat(path_of(ridge), base.darker(130).name()))
    return fills
