"""Finds the nodes, areas and corners of a park that the mouse is on, or that a box encloses."""

import math
from collections.abc import Iterator

import shapely

from editor.tools.shapes.gestures import nearest_part
from editor.tools.tool import Pointer
from model.games.park.edits import ParkEdits
from model.games.park.level import Area, ParkLevel
from model.games.park.outlines import area_shape, nearest_attraction
from model.geometry.polygons import Position
from model.geometry.shape_edits import Part


def node_at(edits: ParkEdits, level: ParkLevel, pointer: Pointer) -> Part | None:
    """Return the node or the scenery under the pointer, or else the attraction, if any."""
    if node := nearest_part(edits.point_markers(level).items(), pointer, 1.0):
        return node
    gap, number = nearest_attraction(level.targets, pointer.position) or (math.inf, 0)
    return Part("target", number) if gap <= 3 / pointer.zoom else None


def area_at(areas: dict[int, Area], pointer: Pointer) -> Part | None:
    """Return the topmost of these areas, given by index, that is under the pointer, if any.

    An area that encloses nothing is hit on its line, so that it can still be deleted.
    """
    for number, area in reversed(areas.items()):
        body = shapely.LineString(area.corners) if area_shape(area).is_empty else area_shape(area)
        if body.dwithin(shapely.Point(pointer.position), 3 / pointer.zoom):
            return Part("shape", number)
    return None


def parts_in_box(positions: dict[Part, Position], box: shapely.Polygon) -> Iterator[Part]:
    left, top, right, bottom = box.bounds
    return (part for part, (x, y) in positions.items() if left <= x <= right and top <= y <= bottom)
