"""The editor's changes to a target: its size, its spots and the corners of its footprint."""

from collections.abc import Set
from typing import Annotated, Any

import numpy as np
import shapely
from msgspec import Meta
from msgspec.structs import replace

from model.core.errors import Refused
from model.core.level import Value
from model.games.park import level as stored
from model.games.park.level import (
    MAX_FOOTPRINT_CORNERS,
    MAX_SPOTS,
    SIDE_DIRECTIONS,
    ParkLevel,
    Target,
)
from model.games.park.outlines import area_shape, drawn_footprint, footprint_shape, scenery_shape
from model.games.park.spots import PATH_REACH, SpotFinder
from model.games.park.targets import moved_target, shifted, with_own_footprint, with_spots
from model.geometry.corners import Corners
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.reshaping import Box, Reshape
from model.geometry.shape_edits import Part, PositionMap

DERIVED_PROPERTIES = ("across", "down", "spot_count")  # in the form, but not fields of a target
_Length = Annotated[float, Meta(ge=0.5, le=500, extra={"unit": " m"})]


class _TargetProperties(Value, frozen=True):
    """The property form's fields for any target."""

    name: stored.TargetName
    kind: stored.Kind
    shortest: stored.ShortestLook
    longest: stored.LongestLook
    appeal: stored.Appeal
    spot_count: Annotated[int, Meta(title="Viewing spots", ge=1, le=MAX_SPOTS)]
    auto_spots: stored.AutoSpots
    x: stored.XCoordinate
    y: stored.YCoordinate
    across: Annotated[_Length, Meta(title="Across")]
    down: Annotated[_Length, Meta(title="Down")]
    price: stored.Price


class _SidedProperties(_TargetProperties, frozen=True):
    side: stored.Side


class _FootprintProperties(_TargetProperties, frozen=True):
    smooth: stored.Smooth


def properties_of(target: Target) -> Value:
    across, down = (round(side, 2) for side in Box.around(box_corners(target)).size)
    shared = (
        *(target.name, target.kind, target.shortest, target.longest, target.appeal),
        *(len(target.spots), target.auto_spots, *anchor_of(target)),
        *(across, down, target.price),
    )
    if target.footprint:
        return _FootprintProperties(*shared, target.smooth)
    return _SidedProperties(*shared, target.side)


def with_property(level: ParkLevel, number: int, name: str, value: Any) -> Target:
    """Return a target with one of the `DERIVED_PROPERTIES` set."""
    target = level.targets[number]
    if name == "spot_count":
        _check_spot_count(value)
        kept = target.spots[:value]
        spots = [*kept, *SpotFinder(level).places(number, value - len(kept), kept)]
        if len(spots) < value:
            raise Refused(f"There is room for only {len(spots)} spots round “{target.name}”.")
        return with_spots(target, spots)
    width, depth = Box.around(box_corners(target)).size
    if value == round(width if name == "across" else depth, 2):
        return target
    scale = (value / max(width, 0.01), 1) if name == "across" else (1, value / max(depth, 0.01))
    return reshaped(with_own_footprint(target), Reshape(scale=scale))


def box_corners(target: Target) -> list[Position]:
    """Return two opposite corners of the box round a footprint, with any bulges of its curve."""
    if not target.smooth or (shape := drawn_footprint(target)).is_empty:
        return list(target.corners)
    left, top, right, bottom = shape.bounds
    return [(left, top), (right, bottom)]


def anchor_of(target: Target) -> Position:
    """Return the position by which a whole target is moved: the centre of any footprint."""
    if not target.footprint:
        return target.at
    # In whole centimetres, and rounded the same way wherever the target is, so that moves add up.
    x, y = (round(200 * value) // 2 / 100 for value in target.attraction_centre)
    return x, y


def with_anchor_at(target: Target, position: Position) -> Target:
    if not target.footprint:
        return moved_target(target, position)
    x, y = anchor_of(target)
    return moved_target(target, shifted(target.at, position[0] - x, position[1] - y))


def reshaped(target: Target, reshape: Reshape) -> Target:
    """Return a target scaled and turned about its anchor. Its spots stay as near to its edge.

    Without a footprint of its own, its attraction goes to the side nearest to where it would go.
    """
    about_anchor = Reshape(anchor_of(target), reshape.scale, reshape.degrees)
    dx, dy = reshape.direction(SIDE_DIRECTIONS[target.side])
    nearness = {side: x * dx + y * dy for side, (x, y) in SIDE_DIRECTIONS.items()}
    side = max(nearness, key=nearness.__getitem__)
    footprint = tuple(round_and_clamp(about_anchor.position(at)) for at in target.footprint)
    edge = footprint_shape(target).boundary

    def placed(spot: Position) -> Position:
        if not footprint or reshape.keeps_grid or edge is None or edge.is_empty:
            return round_and_clamp(about_anchor.position(spot))
        nearest = np.array(shapely.shortest_line(edge, shapely.Point(spot)).coords[0])
        gap, outward = spot - nearest, np.array(reshape.direction(tuple(spot - nearest)))
        outward *= np.hypot(*gap) / max(np.hypot(*outward), 1e-9)
        return shifted(about_anchor.position(tuple(nearest)), *outward.tolist())

    (x, y), *more = map(placed, target.spots)
    return replace(target, x=x, y=y, side=side, footprint=footprint, more_spots=tuple(more))


def checked_footprint(corners: Corners) -> Corners:
    if len(corners) > MAX_FOOTPRINT_CORNERS:
        raise Refused(f"A footprint can have {MAX_FOOTPRINT_CORNERS} corners at most.")
    return corners


def with_spot_added(target: Target, position: Position) -> Target:
    """Return a target with one more spot, placed by hand."""
    _check_spot_count(len(target.spots) + 1)
    return replace(with_spots(target, [*target.spots, position]), auto_spots=False)


def _check_spot_count(count: int) -> None:
    if count > MAX_SPOTS:
        raise Refused(f"A target can have {MAX_SPOTS} viewing spots at most.")


def positions_of(target: Target, part: Part) -> list[Position]:
    """Return the positions of a whole target, a spot or a corner; none if it has no such part."""
    if part.kind == "target":
        return list(target.footprint or [target.at])
    positions = target.spots if part.kind == "spot" else target.footprint
    return list(positions[part.point : part.point + 1])


def with_part_moved(target: Target, part: Part, new_position: PositionMap) -> Target:
    positions = list(target.spots if part.kind == "spot" else target.footprint)
    positions[part.point] = round_and_clamp(new_position(part, positions[part.point]))
    if part.kind == "corner":
        return replace(target, footprint=tuple(positions))
    return replace(with_spots(target, positions), auto_spots=False)


def without_parts(target: Target, parts: Set[Part]) -> Target | None:
    """Return a target without the spots and corners among the parts, or None if too few remain."""
    spots, corners = (
        tuple(at for n, at in enumerate(positions) if all(p[::2] != (kind, n) for p in parts))
        for kind, positions in (("spot", target.spots), ("corner", target.footprint))
    )
    if not spots or (target.footprint and len(corners) < 3):
        return None
    return with_spots(replace(target, footprint=corners), spots)


def with_spots_by_paths(before: ParkLevel, after: ParkLevel, most: int | None = None) -> ParkLevel:
    """Place anew the automatic spots that an edit may have disturbed.

    If those of more than `most` targets are affected, nothing is done.
    """
    automatic = [number for number, target in enumerate(after.targets) if target.auto_spots]
    if not automatic:
        return after

    def layouts(level: ParkLevel) -> dict[object, Target]:
        return {(t.corners, t.smooth, len(t.spots), t.auto_spots): t for t in level.targets}

    old, new = layouts(before), layouts(after)
    new_targets = [new[key] for key in new.keys() - old.keys()]
    if new_targets and before.areas != after.areas:
        return after  # ground and targets were reshaped together, and the spots with them
    # Only the order of the areas may have changed.
    areas = set(before.areas) ^ set(after.areas) or {
        area for area, was in zip(after.areas, before.areas, strict=False) if area != was
    }
    nearby = [
        *map(footprint_shape, new_targets),
        *map(scenery_shape, set(after.scenery) - set(before.scenery)),
    ]
    tree = shapely.STRtree([footprint_shape(after.targets[number]) for number in automatic])
    affected = {
        automatic[index]
        for shapes, reach in ((list(map(area_shape, areas)), PATH_REACH), (nearby, 1.5))
        if shapes
        for index in tree.query(shapes, "dwithin", reach)[1].tolist()
    }
    if not affected or (most is not None and len(affected) > most):
        return after
    finder, targets = SpotFinder(after), list(after.targets)
    for number in affected:
        targets[number] = finder.with_spots_placed(number)
    return replace(after, targets=tuple(targets))
