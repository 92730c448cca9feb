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
    patches = []
    cuts: dict[Surface, tuple[Shape, ...]] = {"oil": (), "sand": ()}
    for shape in reversed(shapes):  # a cut-out wipes the earlier patches of its own surface
        if shape.cut:
            cuts[shape.surface] += (shape,)
        elif not (area := _patch_area(shape, cuts[shape.surface], width, height)).is_empty:
            patches.append(Patch(shape.surface, area))
    return tuple(reversed(patches))


@lru_cache(maxsize=256)  # so that a drag works out only the patch that moves
def _patch_area(shape: Shape, cuts: tuple[Shape, ...], width: int, height: int) -> BaseGeometry:
    """Return a polygon or several, which may be empty."""
    areas = [(outline(each), each.cut) for each in (shape, *cuts)]
    exact = combine_areas(areas, width, height)
    # Rounding each corner by itself is several times faster, and seldom spoils a polygon.
    rounded = shapely.set_precision(exact, PRECISION, mode="pointwise")
    if isinstance(rounded, shapely.Polygon) and rounded.is_valid:
        return rounded
    parts = shapely.get_parts(shapely.get_parts(shapely.set_precision(exact, PRECISION)))
    return shapely.MultiPolygon([part for part in parts if part.area])
