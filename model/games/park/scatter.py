"""Filling a part of the park with free nodes."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.games.park.ground import main_router
from model.games.park.level import MAX_NODES, ParkLevel
from model.games.park.outlines import area_shape
from model.geometry.polygons import Position


def scatter_positions(level: ParkLevel, region: BaseGeometry, spacing: float) -> list[Position]:
    """Return positions for free nodes that fill `region` in staggered rows.

    All are on the visitors' ground, and none is nearer than `spacing` to another node.
    """
    if (router := main_router(level)) is None or region.is_empty:
        return []
    left, top, right, bottom = region.bounds
    step = spacing + 0.02  # so that rounding brings none closer
    row_height = step * math.sqrt(3) / 2
    columns, rows = int((right - left) / step) + 1, int((bottom - top) / row_height) + 1
    if columns * rows > 5 * MAX_NODES:
        raise Refused(f"At that spacing it would be over the limit of {MAX_NODES:,} nodes.")
    column, row = (each.ravel() for each in np.meshgrid(range(columns), range(rows)))
    positions = np.column_stack([column + row % 2 / 2, row]) * (step, row_height)
    positions += (
        (left + right - (columns - 1) * step) / 2,
        (top + bottom - (rows - 1) * row_height) / 2,
    )
    positions = positions.round(2)
    ground = router.ground.buffer(-0.5, quad_segs=2)
    positions = positions[
        shapely.intersects_xy(region, positions) & shapely.contains_xy(ground, positions)
    ]
    taken = shapely.STRtree(list(map(shapely.Point, level.node_positions)))
    crowded = taken.query(shapely.points(positions), "dwithin", spacing - 1e-6)[0]
    return [(x, y) for x, y in np.delete(positions, crowded, axis=0).tolist()]


def visible_shape(level: ParkLevel, number: int) -> BaseGeometry:
    """Return the part of an area where its surface shows, as later areas may cover it."""
    area = level.areas[number]
    shown = whole = area_shape(area)
    for later in level.areas[number + 1 :]:
        if later.surface == area.surface:
            shown = shown.union(area_shape(later).intersection(whole))
        else:
            shown = shown.difference(area_shape(later))
    return shapely.MultiPolygon([part for part in shapely.get_parts(shown) if part.area > 0])
