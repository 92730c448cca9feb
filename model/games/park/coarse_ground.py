"""A simpler ground for estimates, since exact routes round hundreds of obstacles take seconds."""

from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from model.games.park.pathfinding import Pathfinder
from model.games.park.routing import Router

_MAX_HOLE_CORNERS = 600


@lru_cache(maxsize=3)
def coarse_router(router: Router) -> Router:
    """Return the router, or in a cluttered park one that ignores the smallest obstacles.

    Those lengthen a walk least. Every place on the real ground is on the simpler one too.
    """
    ground, around = _without_small_holes(router.ground), router.surroundings
    paths = _without_small_holes(around.paths) if router.keeps_to_paths else around.paths
    if ground is router.ground and paths is around.paths:
        return router
    (piece,) = shapely.get_parts(ground)
    return Router(Pathfinder(piece), around._replace(paths=paths), router.keeps_to_paths)


def _without_small_holes(area: BaseGeometry) -> BaseGeometry:
    parts = shapely.get_parts(area)
    holes = [hole for part in parts for hole in part.interiors]
    if shapely.get_num_coordinates(holes).sum() <= _MAX_HOLE_CORNERS:
        return area
    holes.sort(key=lambda hole: -hole.length)
    kept = np.searchsorted(shapely.get_num_coordinates(holes).cumsum(), _MAX_HOLE_CORNERS) + 1
    large = set(holes[:kept])
    return shapely.union_all(
        [
            shapely.Polygon(part.exterior, [h for h in part.interiors if h in large])
            for part in parts
        ]
    )
