"""The walkable ground that a park's areas leave, and which piece of it the park runs on."""

from functools import lru_cache
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from model.games.park.level import OVAL_SIDES, ROLES, WALKABLE_SURFACES, Area, ParkLevel
from model.games.park.pathfinding import Pathfinder
from model.geometry.polygons import Position, enclosed_area

# Corners where areas cross are rounded to this, so that they are the same on every system.
_PRECISION = 1 / 1024
_MIN_PIECE_AREA = 0.01  # square metres


@lru_cache(maxsize=1024)
def area_shape(area: Area) -> BaseGeometry:
    return enclosed_area(area.corners, OVAL_SIDES if area.oval else 0)


@lru_cache(maxsize=3)
def ground_pieces(areas: tuple[Area, ...]) -> tuple[Pathfinder, ...]:
    """Return a pathfinder for each connected piece of walkable ground, the largest first."""
    ground: BaseGeometry = shapely.Polygon()
    for walkable, group in groupby(areas, key=lambda area: area.surface in WALKABLE_SURFACES):
        drawn = _polygons_only(
            shapely.union_all(list(map(area_shape, group)), grid_size=_PRECISION)
        )
        ground = _polygons_only(
            (ground.union if walkable else ground.difference)(drawn, grid_size=_PRECISION)
        )
    parts = sorted(shapely.get_parts(ground), key=lambda part: (-part.area, part.bounds))
    return tuple(Pathfinder(part.normalize()) for part in parts if part.area > _MIN_PIECE_AREA)


def _polygons_only(geometry: BaseGeometry) -> shapely.MultiPolygon:
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if part.area > 0])


def main_piece_index(level: ParkLevel) -> int | None:
    """Return the index of the piece that the park runs on, or None if there is no ground.

    A piece ranks by having an entrance, then by having an exit, then by its number of nodes.
    """

    def score(pathfinder: Pathfinder) -> tuple[bool, bool, int]:
        counts = {role: int(pathfinder.contains(level.positions(role)).sum()) for role in ROLES}
        return counts["entrance"] > 0, counts["exit"] > 0, sum(counts.values())

    scores = list(map(score, ground_pieces(level.areas)))
    return scores.index(max(scores)) if scores else None


def area_index_at(level: ParkLevel, position: Position) -> int | None:
    """Return the index of the topmost area at the position, if there is one."""
    hits = shapely.intersects_xy(list(map(area_shape, level.areas)), *position).tolist()
    return max((number for number, hit in enumerate(hits) if hit), default=None)
