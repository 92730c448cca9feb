"""Finding the nodes that reshaping has left just beside the ground."""

import numpy as np
import shapely
from numpy.typing import NDArray

from model.games.park.ground import ground_pieces
from model.games.park.level import ROLES, ParkLevel
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.shape_edits import Part

_MAX_SLIP = 0.25  # metres by which reshaping may leave a node beside the ground that it stood on


def slipped_nodes(before: ParkLevel, after: ParkLevel) -> dict[Part, Position]:
    """Return a place on the ground for each node that was reshaped with it and slipped off.

    Entrances and exits often lie exactly on an edge, and rounding may leave them outside.
    """
    if before.areas == after.areas:
        return {}
    slipped: dict[Part, Position] = {}
    for role in ROLES:
        old, new = before.positions(role), after.positions(role)
        if len(old) == len(new) and old != new:
            for n in np.flatnonzero(_on_ground(before, old) & ~_on_ground(after, new)).tolist():
                if old[n] != new[n] and (near := _ground_beside(after, new[n])):
                    has_footprint = role == "target" and after.targets[n].footprint
                    slipped[Part("spot" if has_footprint else role, n)] = near
    return slipped


def _on_ground(level: ParkLevel, positions: tuple[Position, ...]) -> NDArray[np.bool_]:
    found = np.zeros(len(positions), bool)
    for piece in ground_pieces(level):
        found |= piece.contains(positions)
    return found


def _ground_beside(level: ParkLevel, position: Position) -> Position | None:
    """Return the nearest position just inside the ground, if that is within `_MAX_SLIP`."""
    here = shapely.Point(position)
    near = [piece.ground & here.buffer(2 * _MAX_SLIP) for piece in ground_pieces(level)]
    inside = shapely.union_all(near).buffer(-0.015)  # so that rounding keeps it there
    if inside.is_empty or not inside.dwithin(here, _MAX_SLIP):
        return None
    x, y = shapely.shortest_line(inside, here).coords[0]
    return round_and_clamp((x, y))
