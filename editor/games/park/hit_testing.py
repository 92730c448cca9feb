"""The parts of a park that can be selected, and hit tests for them."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from editor.tools.shapes.corners import Corners, handle_positions
from editor.tools.tool import Pointer
from model.games.park.ground import area_shape
from model.games.park.level import ATTRACTION_SIZE, ROLES, Area, NodeRole, ParkLevel
from model.geometry.polygons import Position


class Part(NamedTuple):
    """A selectable node, area or corner.

    `number` is the index among the level's nodes of that role, or among its areas. A corner has its
    area's index there, and its own in `corner`.
    """

    kind: NodeRole | Literal["area", "corner"]
    number: int
    corner: int = 0


def area_handles(area: Area) -> Corners:
    return handle_positions(area.corners, area.oval)


def node_parts(level: ParkLevel) -> dict[Part, Position]:
    return {
        Part(role, n): position
        for role in ROLES
        for n, position in enumerate(level.positions(role))
    }


def corner_parts(level: ParkLevel) -> dict[Part, Position]:
    return {
        Part("corner", number, corner): position
        for number, area in enumerate(level.areas)
        for corner, position in enumerate(area_handles(area))
    }


def area_parts(level: ParkLevel) -> list[Part]:
    return [Part("area", number) for number in range(len(level.areas))]


def part_positions(level: ParkLevel, part: Part) -> Corners:
    if part.kind == "area":
        return area_handles(level.areas[part.number])
    if part.kind == "corner":
        return (area_handles(level.areas[part.number])[part.corner],)
    if part.kind == "target":
        return (level.targets[part.number].at,)
    return (level.positions(part.kind)[part.number],)


def nearest_part(
    positions: dict[Part, Position], pointer: Pointer, reach: float = 0.0
) -> Part | None:
    """Return the part nearest to the pointer, if within `reach` metres or 8 pixels."""
    found = min(
        ((math.dist(position, pointer.position), part) for part, position in positions.items()),
        default=None,
    )
    return found[1] if found and found[0] <= max(reach, 8 / pointer.zoom) else None


def node_at(level: ParkLevel, pointer: Pointer) -> Part | None:
    """Return the node under the pointer, if any. A target can be hit on its attraction too."""
    attractions = {
        Part("target", n): each.attraction_centre for n, each in enumerate(level.targets)
    }
    return nearest_part(node_parts(level), pointer, 1.0) or nearest_part(
        attractions, pointer, ATTRACTION_SIZE / 2
    )


def area_at(level: ParkLevel, pointer: Pointer) -> Part | None:
    """Return the topmost area under the pointer, if any.

    An area that encloses nothing is hit on its line, so that it can still be deleted.
    """
    for part in reversed(area_parts(level)):
        area = level.areas[part.number]
        body = shapely.LineString(area.corners) if area_shape(area).is_empty else area_shape(area)
        if body.dwithin(shapely.Point(pointer.position), 3 / pointer.zoom):
            return part
    return None


def visible_shape(level: ParkLevel, number: int) -> BaseGeometry:
    """Return the part of an area where its surface shows, as later areas may cover it."""
    area = level.areas[number]
    shown = whole = area_shape(area)
    for later in level.areas[number + 1 :]:
        if later.surface == area.surface:
            shown = shown.union(area_shape(later).intersection(whole))
        else:
            shown = shown.difference(area_shape(later))
    return shapely.MultiPolygon([part for part in shapely.get_parts(shown) if part.area > 0])


def parts_in_box(positions: dict[Part, Position], box: shapely.Polygon) -> Iterator[Part]:
    left, top, right, bottom = box.bounds
    return (part for part, (x, y) in positions.items() if left <= x <= right and top <= y <= bottom)


def part_numbers(parts: Iterable[Part], *kinds: str) -> set[int]:
    """Return the `number` of each part that is of one of these kinds."""
    return {part.number for part in parts if part.kind in kinds}


def existing_parts(level: ParkLevel, parts: frozenset[Part]) -> frozenset[Part]:
    """Return those of the parts that the level still has."""
    return parts and parts & {*node_parts(level), *corner_parts(level), *area_parts(level)}
