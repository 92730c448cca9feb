"""The smooth line along the middle of a road."""

import numpy as np

from model.games.racetrack.geometry.shape_cache import ShapeCache
from model.games.racetrack.level import Road
from model.geometry.splines import Spline, spline_through


@ShapeCache
def centre_line(road: Road) -> Spline:
    """Return samples of the spline through the road's nodes, from a cache."""
    nodes = np.array([(node.x, node.y, node.width) for node in road.nodes], float)
    return spline_through(nodes, road.closed)
