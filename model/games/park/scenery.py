"""Placing a new piece of scenery."""

import math

import shapely

from model.games.park.level import ParkLevel, Scenery, SceneryKind
from model.games.park.outlines import area_shape
from model.geometry.polygons import Position

_FACING_REACH = 4.0  # metres within which a bench faces a path


def new_scenery(level: ParkLevel, kind: SceneryKind, at: Position) -> Scenery:
    """Return scenery for a place. A bench has its back to the lawn; plants vary a little."""
    if kind == "bench":
        return Scenery(kind, *at, angle=_facing_paving(level, at))
    if kind in ("lamp", "parasol"):
        return Scenery(kind, *at)
    variety = round(at[0] * 73 + at[1] * 131)
    return Scenery(kind, *at, size=90 + variety % 6 * 5)


def _facing_paving(level: ParkLevel, at: Position) -> float:
    here = shapely.Point(at)
    paved = [area_shape(area) for area in level.areas if area.surface == "paving"]
    near = shapely.union_all([shape for shape in paved if shape.dwithin(here, _FACING_REACH)])
    if near.is_empty:
        return 0.0
    x, y = shapely.shortest_line(near.boundary, here).coords[0]
    towards = math.degrees(math.atan2(y - at[1], x - at[0]))
    return float(round(towards + (90 if near.contains(here) else -90)) % 360)
