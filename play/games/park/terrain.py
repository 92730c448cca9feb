"""Painting a park's terrain: lawn, ponds, flower beds, paving, buildings, woods and fences."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np
import shapely
from PySide6.QtGui import QColor
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from model.games.park.level import Area
from model.games.park.outlines import area_line, drawn_shape
from model.geometry.polygons import largest_disc, polygons_only
from play.games.park.fences import fence_fills
from play.games.park.fills import Fill, discs_path, inset_fill, scatter_points, shape_path
from play.games.park.paving import PAVING_COLOUR, paving_fills
from play.graphics.array_paths import path_through

SURFACE_COLOURS = {
    "lawn": "#8cc463",
    "paving": PAVING_COLOUR,
    "pond": "#62b6e2",
    "building": "#c5644a",
    "flowers": "#e884a8",
    "trees": "#35783f",
    "fence": "#8a5a35",
}
_PETAL_COLOURS = ("#f0668f", "#ffd94d", "#ffffff", "#b184e8")
_FLAT_SURFACES = ("lawn", "pond", "flowers")


@lru_cache(maxsize=4)
def terrain_fills(areas: tuple[Area, ...]) -> list[Fill]:
    """Return the fills of the whole terrain, the lowest first.

    All the paving that shows is one shape, so paths join without seams in whatever order they were
    drawn. What stands tall comes after it, and so may hang over a path.
    """
    lawns = tuple(area for area in areas if area.surface == "lawn")
    fills = list(_hedge_fills(lawns))
    flat = (area for area in areas if area.surface in _FLAT_SURFACES)
    for _, group in groupby(flat, key=lambda area: area.surface):
        fills += _flat_fills(tuple(group))
    shown = _shown_shapes(areas)
    paving = shapely.union_all([shape for area, shape in shown if area.surface == "paving"])
    water = shapely.union_all([s for a, s in _shown_shapes(areas, "paving") if a.surface == "pond"])
    fills += paving_fills(paving, water)
    for area, shape in shown:
        if area.surface == "building":
            fills += _roof_fills(shape)
        elif area.surface == "fence":
            line = shapely.LineString(area_line(area))
            fills += fence_fills(line & shape.buffer(0.01) if shape != drawn_shape(area) else line)
    for is_wood, run in groupby(shown, key=lambda each: each[0].surface == "trees"):
        fills += _wood_fills(shapely.union_all([shape for _, shape in run])) if is_wood else ()
    return fills


def _shown_shapes(areas: tuple[Area, ...], under: str = "") -> list[tuple[Area, BaseGeometry]]:
    """Return areas with the part of each that later ones of other surfaces leave uncovered.

    With `under`, it is the ponds, as if there were none of that surface. Otherwise it is all that
    is not flat. A fence is too thin to hide anything.
    """
    shapes = np.array(list(map(drawn_shape, areas)), object)
    tree, shown = shapely.STRtree(shapes), []
    for number, area in enumerate(areas):
        if area.surface == "pond" if under else area.surface not in _FLAT_SURFACES:
            passed_over = (area.surface, "fence", under)
            later = [
                n
                for n in tree.query(shapes[number])
                if n > number and areas[n].surface not in passed_over
            ]
            shape = shapes[number]
            shown.append(
                (area, polygons_only(shape - shapely.union_all(shapes[later])) if later else shape)
            )
    return shown


@lru_cache(maxsize=4)
def _hedge_fills(lawns: tuple[Area, ...]) -> list[Fill]:
    """Return the hedge round the lawns, with its shadow."""
    rim = shapely.union_all(list(map(drawn_shape, lawns))).buffer(0.55, quad_segs=3)
    shadow = shape_path(rim).translated(0.25, 0.35)
    return [Fill(shadow, "#26000000"), Fill(shape_path(rim), "#4a8a45")]


@lru_cache(maxsize=512)
def _flat_fills(group: tuple[Area, ...]) -> list[Fill]:
    """Return the fills for consecutive areas of one surface, which merge into one shape."""
    surface, shape = group[0].surface, shapely.union_all(list(map(drawn_shape, group)))
    if shape.is_empty:
        return []
    if surface == "lawn":
        return [Fill(shape_path(shape), SURFACE_COLOURS["lawn"], striped_shape=shape)]
    return pond_fills(shape) if surface == "pond" else list(_flower_fills(shape))


def pond_fills(shape: BaseGeometry) -> list[Fill]:
    points = scatter_points(shape, 3.2, 1.4)
    wave = np.array([(-0.7, 0), (-0.35, -0.16), (0, 0), (0.35, -0.16), (0.7, 0)])
    ripples = points[1::2, None] + np.vstack([wave, np.add(wave[::-1], (0, 0.1))])
    shores = (0, "#d9cc9c"), (0.35, "#84cbea"), (0.9, SURFACE_COLOURS["pond"]), (2.2, "#54a9da")
    return [
        *(inset_fill(shape, by, colour) for by, colour in shores),
        Fill(path_through([ripples]), "#b8e4f7"),
        Fill(discs_path(points[::4], 0.42), "#4f9e52"),
        Fill(discs_path(points[::8] + 0.1, 0.17), "#ffd3e4"),
    ]


def _flower_fills(shape: BaseGeometry) -> Iterator[Fill]:
    points = scatter_points(shape, 0.62, 0.45)
    yield inset_fill(shape, 0, "#b9ae96")
    yield inset_fill(shape, 0.2, "#7a5638")
    yield Fill(discs_path(points + 0.1, 0.3, 8), "#4f8f45")
    for number, colour in enumerate(_PETAL_COLOURS):
        yield Fill(discs_path(points[number::4], 0.2, 8), colour)


@lru_cache(maxsize=512)
def _wood_fills(shape: BaseGeometry) -> list[Fill]:
    if shape.is_empty:
        return []
    points = scatter_points(shape, 1.9, 0.6)
    radii = 1.25 + 0.4 * np.sin(points @ (12.9, 7.3)) ** 2
    return [
        inset_fill(shape, 0, "#2c6538"),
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


@lru_cache(maxsize=512)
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
        ridge = part.buffer(-0.9 * largest_disc(part)[1])
        for a, b in pairwise(part.exterior.coords) if not ridge.is_empty else ():
            tops = [nearest_points(ridge, shapely.Point(each))[0].coords[0] for each in (b, a)]
            face = shapely.make_valid(shapely.Polygon([a, b, *tops]), method="structure") & part
            facing = math.sin(math.atan2(b[1] - a[1], b[0] - a[0]) + 2.2)
            fills.append(Fill(shape_path(face), base.lighter(round(100 + 20 * facing)).name()))
        fills.append(Fill(shape_path(ridge), base.darker(130).name()))
    return fills
