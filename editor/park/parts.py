"""The parts of a park that can be selected, and finding them by place."""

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
    """A corner has its area's number, and its own."""

    kind: Role | Literal["area", "corner"]
    number: int
    corner: int = 0


def handles_of(area: Area) -> Corners:
    return handles(area.corners, area.oval)


def nodes_of(level: Park) -> dict[Part, Spot]:
    return {Part(role, n): spot for role in ROLES for n, spot in enumerate(level.spots(role))}


def corners_of(level: Park) -> dict[Part, Spot]:
    return {
        Part("corner", number, corner): spot
        for number, area in enumerate(level.areas)
        for corner, spot in enumerate(handles_of(area))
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


def nearest(spots: dict[Part, Spot], pointer: Pointer, reach: float = 0.0) -> Part | None:
    found = min(((math.dist(spot, pointer.at), part) for part, spot in spots.items()), default=None)
    return found[1] if found and found[0] <= max(reach, 8 / pointer.zoom) else None


def node_at(level: Park, pointer: Pointer) -> Part | None:
    """A target is picked by its picture too."""
    pictures = {Part("target", n): each.sight for n, each in enumerate(level.targets)}
    return nearest(nodes_of(level), pointer, 1.0) or nearest(pictures, pointer, SIGHT_SIZE / 2)


def area_under(level: Park, pointer: Pointer) -> Part | None:
    """The topmost. One with no area is picked by its line, so that it can still be deleted."""
    for part in reversed(areas_of(level)):
        area = level.areas[part.number]
        body = shapely.LineString(area.corners) if outline(area).is_empty else outline(area)
        if body.dwithin(shapely.Point(pointer.at), 3 / pointer.zoom):
            return part
    return None


def uncovered(level: Park, number: int) -> BaseGeometry:
    """The part of an area where its surface shows, since later areas may cover it with others."""
    area = level.areas[number]
    shown = whole = outline(area)
    for later in level.areas[number + 1 :]:
        if later.surface == area.surface:
            shown = shown.union(outline(later).intersection(whole))
        else:
            shown = shown.difference(outline(later))
    return shapely.MultiPolygon([part for part in shapely.get_parts(shown) if part.area > 0])


def boxed(spots: dict[Part, Spot], box: shapely.Polygon) -> Iterator[Part]:
    left, top, right, bottom = box.bounds
    return (part for part, (x, y) in spots.items() if left <= x <= right and top <= y <= bottom)


def numbers(parts: Iterable[Part], *kinds: str) -> set[int]:
    return {part.number for part in parts if part.kind in kinds}


def existing(level: Park, parts: frozenset[Part]) -> frozenset[Part]:
    return parts and parts & {*nodes_of(level), *corners_of(level), *areas_of(level)}
