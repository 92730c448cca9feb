"""The ground that a park's areas leave, and which piece of it the visitors are on."""

from functools import lru_cache
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from model.figures import Spot, enclosed
from model.park.level import GROUND, OVAL_SIDES, ROLES, Area, Park
from model.park.ways import Ways

_GRID = 1 / 1024  # of corners where areas cross, so that they are the same on every system
_SLIVER = 0.01


@lru_cache(maxsize=1024)
def outline(area: Area) -> BaseGeometry:
    return enclosed(area.corners, OVAL_SIDES * area.oval)


@lru_cache(maxsize=3)
def pieces_of(areas: tuple[Area, ...]) -> tuple[Ways, ...]:
    """The largest first."""
    ground: BaseGeometry = shapely.Polygon()
    for walkable, run in groupby(areas, key=lambda area: area.surface in GROUND):
        drawn = _areas_only(shapely.union_all(list(map(outline, run)), grid_size=_GRID))
        ground = _areas_only(
            (ground.union if walkable else ground.difference)(drawn, grid_size=_GRID)
        )
    parts = sorted(shapely.get_parts(ground), key=lambda part: (-part.area, part.bounds))
    return tuple(Ways(part.normalize()) for part in parts if part.area > _SLIVER)


def _areas_only(geometry: BaseGeometry) -> shapely.MultiPolygon:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if part.area > 0])


def main_piece(level: Park) -> int | None:
    """The one that the park is run on: with an entrance and an exit, and then the most nodes."""

    def merits(ways: Ways) -> tuple[bool, bool, int]:
        counts = {role: int(ways.holds(level.spots(role)).sum()) for role in ROLES}
        return counts["entrance"] > 0, counts["exit"] > 0, sum(counts.values())

    scores = list(map(merits, pieces_of(level.areas)))
    return scores.index(max(scores)) if scores else None


def area_at(level: Park, spot: Spot) -> int | None:
    """The number of the topmost one there."""
    hits = shapely.intersects_xy(list(map(outline, level.areas)), *spot).tolist()
    return max((number for number, hit in enumerate(hits) if hit), default=None)
