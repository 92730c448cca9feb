"""The patches of oil and sand that lie on a track (R16)."""

from functools import lru_cache
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.surface import PRECISION, combine_areas
from model.games.racetrack.level import RacetrackLevel, Shape, Surface, patch_shapes


class Patch(NamedTuple):
    """An area of oil or sand, within the sheet. It counts only where there is track under it."""

    surface: Surface
    area: BaseGeometry


def patches_of(level: RacetrackLevel) -> tuple[Patch, ...]:
    """Return the level's patches in order: a later one covers an earlier one."""
    return _cached_patches(patch_shapes(level), level.width, level.height)


@lru_cache(maxsize=8)
def _cached_patches(shapes: tuple[Shape, ...], width: int, height: int) -> tuple[Patch, ...]:
    patches, cut_out = [], dict[Surface, BaseGeometry]()
    for shape in reversed(shapes):  # a cut-out wipes the earlier patches of its own surface
        area, later_cuts = outline(shape), cut_out.get(shape.surface, shapely.Polygon())
        if shape.cut:
            cut_out[shape.surface] = later_cuts.union(area)
            continue
        area = combine_areas([(area, False), (later_cuts, True)], width, height)
        parts = shapely.get_parts(shapely.get_parts(shapely.set_precision(area, PRECISION)))
        if polygons := [part for part in parts if part.area]:
            patches.append(Patch(shape.surface, shapely.MultiPolygon(polygons)))
    return tuple(reversed(patches))
