"""Fits a road with few nodes to a line of many points."""

import numpy as np

from model.games.racetrack.level import MAX_WIDTH, MIN_WIDTH, Node, Road
from model.geometry.fitting import fit_nodes
from model.geometry.splines import FloatArray


def fit_road(points: FloatArray, widths: FloatArray, closed: bool, tolerance: float) -> Road:
    """Return a road whose line and borders are within about `tolerance` squares of those given."""
    rows = np.column_stack([points, np.clip(widths, MIN_WIDTH, MAX_WIDTH)])
    return Road(tuple(Node(*row) for row in fit_nodes(rows, closed, tolerance).tolist()), closed)
