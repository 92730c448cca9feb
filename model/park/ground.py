"""The walkable ground that a park's areas leave, and which piece of it the park runs on."""

from functools import lru_cache
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from model.figures import Spot, enclosed
from model.park.level import GROUND, OVAL_SIDES, ROLES, Area, Park
from model.park.ways import Ways

# Corners where areas cross are rounded to this, so that they are the same on every system.
_GRID = 1 / 1024
_SLIVER = 0.01  # square metres


@lru_cache(maxsize=1024)
def outline(area: Area) -> BaseGeometry:
    return enclosed(area.corners, OVAL_SIDES if area.oval else 0)


@lru_cache(maxsize=3)
def pieces_of(areas: tuple[Area, ...]) -> tuple[Ways, ...]:
    """Return a pathfinder for each connected piece of walkable ground, the largest first."""
    ground: BaseGeometry = shapely.Polygon()
    for walkable, group in groupby(areas, key=lambda area: area.surface in GROUND):
        drawn = _areas_only(shapely.union_all(list(map(outline, group)), grid_size=_GRID))
        ground = _areas_only(
            (ground.union if walkable else ground.difference)(drawn, grid_size=_GRID)
        )
    parts = sorted(shapely.get_parts(ground), key=lambda part: (-part.area, part.bounds))
    return tuple(Ways(part.normalize()) for part in parts if part.area > _SLIVER)


def _areas_only(geometry: BaseGeometry) -> shapely.MultiPolygon:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if part.area > 0])


def main_piece(level: Park) -> int | None:
    """Return the index of the piece that the park runs on, or None if there is no ground.

    A piece ranks by having an entrance, then by having an exit, then by its number of nodes.
    """

    def score(pathfinder: Ways) -> tuple[bool, bool, int]:
        counts = {role: int(pathfinder.holds(level.spots(role)).sum()) for role in ROLES}
        return counts["entrance"] > 0, counts["exit"] > 0, sum(counts.values())

    scores = list(map(score, pieces_of(level.areas)))
    return scores.index(max(scores)) if scores else None


def area_at(level: Park, position: Spot) -> int | None:
    """Return the index of the topmost area at the position, if there is one."""
    hits = shapely.intersects_xy(list(map(outline, level.areas)), *position).tolist()
    return max((number for number, hit in enumerate(hits) if hit), default=None)
