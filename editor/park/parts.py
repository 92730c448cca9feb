"""The parts of a park that can be selected, and hit tests for them."""

import math
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from editor.shapes.corners import Corners, handles
from editor.tool import Pointer
from model.figures import Spot
from model.park.ground import outline
from model.park.level import ROLES, SIGHT_SIZE, Area, Park, Role


class Part(NamedTuple):
    """A selectable node, area or corner.

    `number` is the index among the level's nodes of that role, or among its areas. A corner has its
    area's index there, and its own in `corner`.
    """

    kind: Role | Literal["area", "corner"]
    number: int
    corner: int = 0


def handles_of(area: Area) -> Corners:
    return handles(area.corners, area.oval)


def nodes_of(level: Park) -> dict[Part, Spot]:
    return {
        Part(role, n): position for role in ROLES for n, position in enumerate(level.spots(role))
    }


def corners_of(level: Park) -> dict[Part, Spot]:
    return {
        Part("corner", number, corner): position
        for number, area in enumerate(level.areas)
        for corner, position in enumerate(handles_of(area))
    }


def areas_of(level: Park) -> list[Part]:
    return [Part("area", number) for number in range(len(level.areas))]


def spots_in(level: Park, part: Part) -> Corners:
    if part.kind == "area":
        return handles_of(level.areas[part.number])
    if part.kind == "corner":
        return (handles_of(level.areas[part.number])[part.corner],)
    if part.kind == "target":
        return (level.targets[part.number].at,)
    return (level.spots(part.kind)[part.number],)


def nearest(positions: dict[Part, Spot], pointer: Pointer, reach: float = 0.0) -> Part | None:
    """Return the part nearest to the pointer, if within `reach` metres or 8 pixels."""
    found = min(
        ((math.dist(position, pointer.at), part) for part, position in positions.items()),
        default=None,
    )
    return found[1] if found and found[0] <= max(reach, 8 / pointer.zoom) else None


def node_at(level: Park, pointer: Pointer) -> Part | None:
    """Return the node under the pointer, if any. A target can be hit on its attraction too."""
    attractions = {Part("target", n): each.sight for n, each in enumerate(level.targets)}
    return nearest(nodes_of(level), pointer, 1.0) or nearest(attractions, pointer, SIGHT_SIZE / 2)


def area_under(level: Park, pointer: Pointer) -> Part | None:
    """Return the topmost area under the pointer, if any.

    An area that encloses nothing is hit on its line, so that it can still be deleted.
    """
    for part in reversed(areas_of(level)):
        area = level.areas[part.number]
        body = shapely.LineString(area.corners) if outline(area).is_empty else outline(area)
        if body.dwithin(shapely.Point(pointer.at), 3 / pointer.zoom):
            return part
    return None


def uncovered(level: Park, number: int) -> BaseGeometry:
    """Return the part of an area where its surface shows, as later areas may cover it."""
    area = level.areas[number]
    shown = whole = outline(area)
    for later in level.areas[number + 1 :]:
        if later.surface == area.surface:
            shown = shown.union(outline(later).intersection(whole))
        else:
            shown = shown.difference(outline(later))
    return shapely.MultiPolygon([part for part in shapely.get_parts(shown) if part.area > 0])


def boxed(positions: dict[Part, Spot], box: shapely.Polygon) -> Iterator[Part]:
    left, top, right, bottom = box.bounds
    return (part for part, (x, y) in positions.items() if left <= x <= right and top <= y <= bottom)


def numbers(parts: Iterable[Part], *kinds: str) -> set[int]:
    """Return the `number` of each part that is of one of these kinds."""
    return {part.number for part in parts if part.kind in kinds}


def existing(level: Park, parts: frozenset[Part]) -> frozenset[Part]:
    """Return those of the parts that the level still has."""
    return parts and parts & {*nodes_of(level), *corners_of(level), *areas_of(level)}
