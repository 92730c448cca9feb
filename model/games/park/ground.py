"""The ground and the paving that a park's areas leave, and which piece the park runs on."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby

import shapely
from shapely.geometry.base import BaseGeometry

from model.games.park.level import ROLES, WALKABLE_SURFACES, Area, ParkLevel
from model.games.park.outlines import area_shape, footprint_shape, scenery_shape
from model.games.park.pathfinding import Pathfinder
from model.games.park.routing import Router, Surroundings
from model.games.park.walkways import bypasses
from model.geometry.polygons import Position, polygons_only

# Corners where areas cross are rounded to this, so that they are the same on every system.
_PRECISION = 1 / 1024
_MIN_PIECE_AREA = 0.01  # square metres


def resolve_areas(
    areas: Iterable[Area],
    surfaces: Sequence[str],
    shape_of: Callable[[Area], BaseGeometry] = area_shape,
) -> BaseGeometry:
    """Return where one of these surfaces shows, since each area covers those before it."""
    shown: BaseGeometry = shapely.Polygon()
    for is_wanted, group in groupby(areas, key=lambda area: area.surface in surfaces):
        if is_wanted or not shown.is_empty:
            drawn = _union(map(shape_of, group))
            shown = polygons_only(
                (shown.union if is_wanted else shown.difference)(drawn, grid_size=_PRECISION)
            )
    return shown


def _union(shapes: Iterable[BaseGeometry]) -> BaseGeometry:
    return polygons_only(shapely.union_all(list(shapes), grid_size=_PRECISION))


_resolved = lru_cache(maxsize=6)(resolve_areas)


def solid_shapes(level: ParkLevel) -> list[BaseGeometry]:
    """Return the footprints and the scenery, which are obstacles if attractions are solid (P16)."""
    return [*map(footprint_shape, level.targets), *map(scenery_shape, level.scenery)]


def without(shape: BaseGeometry, others: Sequence[BaseGeometry]) -> BaseGeometry:
    """Return a shape less the others."""
    if not others or shape.is_empty:
        return shape
    return polygons_only(shape.difference(_union(others), grid_size=_PRECISION))


def ground_pieces(level: ParkLevel) -> tuple[Router, ...]:
    """Return a router for each connected piece of walkable ground, the largest first."""
    keeps_to_paths = level.walking == "paths"
    solids = tuple(solid_shapes(level)) if level.solid or keeps_to_paths else ()
    return cached_pieces(level.areas, solids, level.solid, keeps_to_paths)


@lru_cache(maxsize=3)
def cached_pieces(
    areas: tuple[Area, ...], solids: tuple[BaseGeometry, ...], solid: bool, keeps_to_paths: bool
) -> tuple[Router, ...]:
    whole, paving = _resolved(areas, WALKABLE_SURFACES), _resolved(areas, ("paving",))
    ground, paths = without(whole, solids if solid else ()), paving
    # Someone who keeps to the paths goes round an attraction on one, even if it is not solid.
    if collars := bypasses(paving, solids) if keeps_to_paths else []:
        paths = without(_union([paving, *collars]), solids)
    paving = without(paving, solids)
    surroundings = Surroundings(
        paving, paths if collars else paving, whole.bounds if solid else None
    )
    parts = sorted(shapely.get_parts(ground), key=lambda part: (-part.area, part.bounds))
    return tuple(
        Router(Pathfinder(part.normalize()), surroundings, keeps_to_paths)
        for part in parts
        if part.area > _MIN_PIECE_AREA
    )


def main_router(level: ParkLevel, overlapping: BaseGeometry | None = None) -> Router | None:
    """Return the router of the piece that the park runs on, or None if there is no ground.

    A piece ranks by having an entrance, then by having an exit, then by its number of nodes.
    Only pieces that share some ground with `overlapping` count, if it is given.
    """
    positions = {role: level.positions(role) for role in ROLES}

    def score(router: Router) -> tuple[bool, bool, int]:
        counts = {role: int(router.contains(positions[role]).sum()) for role in ROLES}
        return counts["entrance"] > 0, counts["exit"] > 0, sum(counts.values())

    pieces = [
        each
        for each in ground_pieces(level)
        if overlapping is None or (each.ground & overlapping).area > _MIN_PIECE_AREA
    ]
    return pieces[0] if len(pieces) == 1 else max(pieces, key=score, default=None)


def area_index_at(level: ParkLevel, position: Position) -> int | None:
    """Return the index of the topmost area at the position, if there is one."""
    hits = shapely.intersects_xy(list(map(area_shape, level.areas)), *position).tolist()
    return max((number for number, hit in enumerate(hits) if hit), default=None)
