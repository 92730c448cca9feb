"""The edits of a park. Its shapes are areas. Its markers are nodes, with roles as their kinds."""

import math
from collections.abc import Iterable, Sequence, Set
from itertools import chain, count
from typing import Any, ClassVar

import numpy as np
import shapely
from msgspec.structs import replace
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from model.core.errors import Refused
from model.core.level import Value
from model.games.park.ground import area_shape, ground_pieces, main_piece_index
from model.games.park.level import (
    MAX_AREAS,
    MAX_NODES,
    MAX_TARGETS,
    ROLE_NAMES,
    ROLES,
    SIDE_DIRECTIONS,
    TARGET_KINDS,
    Area,
    ParkLevel,
    Target,
    XCoordinate,
    YCoordinate,
)
from model.games.park.pathfinding import distance
from model.geometry.corners import Corners, handle_positions, nearest_edge, with_handles
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.reshaping import Reshape
from model.geometry.shape_edits import Part, Parts, ShapeEdits

_MIN_HALF_THICKNESS = 0.05  # metres: half the thickness below which an area is a sliver
_MAX_SLIP = 0.25  # metres by which reshaping may leave a node beside the ground that it stood on
# The order in which `distribute` spreads out parts that have the same centre.
_TIE_ORDER = ("shape", "point", "entrance", "exit", "free", "target")


class _PositionProperties(Value, frozen=True):
    """The property form's fields for a free node, an entrance, an exit or a corner."""

    x: XCoordinate
    y: YCoordinate


class ParkEdits(ShapeEdits[ParkLevel, Area]):
    """Edits a park's areas and nodes before it opens. `live_edits` changes a running park."""

    fields: ClassVar = {
        "shape": "areas",
        "target": "targets",
        "free": "free_nodes",
        "entrance": "entrances",
        "exit": "exits",
    }
    unit: ClassVar = "m"

    # What `ShapeEdits` needs to know of a park.

    def with_fields(self, level: ParkLevel, **fields: Any) -> ParkLevel:
        if len(fields.get("areas", ())) > MAX_AREAS or len(fields.get("targets", ())) > MAX_TARGETS:
            raise Refused(f"A park can have {MAX_AREAS} areas and {MAX_TARGETS:,} targets at most.")
        try:
            return replace(level, **fields)
        except ValueError as error:
            raise Refused(f"That goes beyond a park's limits: {error}.") from None

    def handles_of(self, shape: Area) -> Corners:
        return handle_positions(shape.corners, shape.oval)

    def with_handles(self, shape: Area, positions: Sequence[Position | None]) -> Area:
        return replace(shape, corners=with_handles(shape.corners, shape.oval, positions))

    def with_fewer_handles(self, shape: Area, kept: Sequence[int]) -> Area | None:
        if shape.oval or len(kept) < 3:
            return None
        return replace(shape, corners=tuple(shape.corners[n] for n in kept))

    def oval_box(self, shape: Area) -> Corners | None:
        return shape.corners if shape.oval else None

    def with_corners(self, shape: Area, corners: Corners) -> Area:
        return replace(shape, corners=corners, oval=len(corners) == 2)

    def describe(self, shape: Area) -> str:
        return shape.surface.capitalize()

    def properties_of(self, level: ParkLevel, part: Part) -> tuple[str, Sequence[Value]]:
        if part.kind == "target":
            return "target", [level.targets[part.number]]
        if part.kind == "shape":
            return "area", [level.areas[part.number]]
        (position,) = self.positions_of(level, {part})
        return ROLE_NAMES.get(part.kind, "Corner").lower(), [_PositionProperties(*position)]

    def marker_position(self, marker: Target | Position) -> Position:
        return marker.at if isinstance(marker, Target) else marker

    def moved_marker(self, marker: Target | Position, position: Position) -> Target | Position:
        x, y = position
        return replace(marker, x=x, y=y) if isinstance(marker, Target) else position

    def reshaped_marker(self, marker: Target | Position, reshape: Reshape) -> Target | Position:
        """Turn a target's attraction to the side that is nearest to where it would go."""
        if not isinstance(marker, Target):
            return marker
        dx, dy = reshape.direction(SIDE_DIRECTIONS[marker.side])
        nearness = {side: x * dx + y * dy for side, (x, y) in SIDE_DIRECTIONS.items()}
        return replace(marker, side=max(nearness, key=nearness.__getitem__))

    def paste(
        self, level: ParkLevel, selection: Parts, fragment: ParkLevel, at: Position | None
    ) -> tuple[ParkLevel, Parts]:
        """Add the fragment, and rename those of its targets whose names are taken."""
        targets = list(level.targets)
        for target in fragment.targets:
            targets.append(replace(target, name=unique_name(targets, target.name)))
        fragment = replace(fragment, targets=tuple(targets[len(level.targets) :]))
        return super().paste(level, selection, fragment, at)

    def normalise(self, before: ParkLevel, after: ParkLevel) -> ParkLevel:
        """Put back on the ground each node that was reshaped with it and slipped off its edge.

        Entrances and exits often lie exactly on an edge, and rounding may leave them outside.
        """
        if before.areas == after.areas:
            return after
        slipped: dict[Part, Position] = {}
        for role in ROLES:
            old, new = before.positions(role), after.positions(role)
            if len(old) == len(new) and old != new:
                for n in np.flatnonzero(_on_ground(before, old) & ~_on_ground(after, new)).tolist():
                    if old[n] != new[n] and (near := _ground_beside(after, new[n])):
                        slipped[Part(role, n)] = near
        return self.map_positions(after, slipped.keys(), lambda part, _: slipped[part])

    def properties(self, level: ParkLevel, selection: Parts) -> tuple[str, Value] | None:
        match list(selection):
            case [Part("target", number)]:
                return f"Target {number + 1} of the tour", level.targets[number]
        return super().properties(level, selection)

    # The edits of a park's own tools and commands.

    def draw_area(self, level: ParkLevel, area: Area, noun: str) -> ParkLevel:
        """Add an area on top of the others. Refuses a sliver, and calls it `noun`."""
        level, _ = self.add(level, "shape", [area])
        if area_shape(area).buffer(-_MIN_HALF_THICKNESS).is_empty:
            raise Refused(f"That {noun} is a sliver, so it was left out.")
        return level

    def add_corner(
        self, level: ParkLevel, near: Position, reach: float, corner: Position
    ) -> tuple[ParkLevel, Part] | None:
        """Insert `corner` into the polygon's edge that is nearest to `near`, if within `reach`.

        Return the new level and the new corner, or None if no edge is within reach.
        """
        edges = [
            (*nearest_edge(area.corners, near), number)
            for number, area in self.pickable_shapes(level).items()
            if not area.oval
        ]
        if not edges or min(edges)[0] > reach:
            return None
        _, index, number = min(edges)
        area = level.areas[number]
        area = replace(area, corners=(*area.corners[:index], corner, *area.corners[index:]))
        return self.replace_shape(level, number, area), Part("point", number, index)

    def align(self, level: ParkLevel, selection: Parts, axis: int, share: float) -> ParkLevel:
        """Line the parts up along an axis (0 is x, 1 is y).

        A `share` of 0 aligns their left or top edges, 0.5 their centres, and 1 their far edges.
        """
        if len(selection) < 2:
            raise Refused("Select two things or more to align.")

        def edge(parts: Set[Part]) -> float:
            return self.bounds_of(level, parts).at((share, share))[axis]

        line = edge(selection)
        return self._move_along(level, axis, {part: line - edge({part}) for part in selection})

    def distribute(self, level: ParkLevel, selection: Parts, axis: int) -> ParkLevel:
        """Space the parts' centres evenly along an axis. The outermost two stay where they are."""
        if len(selection) < 3:
            raise Refused("Select three things or more to distribute.")
        centres = {part: self.centre_of(level, {part})[axis] for part in selection}
        ranked = sorted(centres, key=lambda p: (centres[p], _TIE_ORDER.index(p.kind), p))
        places = np.linspace(centres[ranked[0]], centres[ranked[-1]], len(ranked)).tolist()
        offsets = {part: to - centres[part] for part, to in zip(ranked, places, strict=True)}
        return self._move_along(level, axis, offsets)

    def reorder_tour(self, level: ParkLevel, first: Sequence[int]) -> ParkLevel:
        """Put the targets with these indices first in the tour. The rest keep their order."""
        order = dict.fromkeys([*first, *range(len(level.targets))])
        return replace(level, targets=tuple(level.targets[number] for number in order))

    def scatter_positions(
        self, level: ParkLevel, region: BaseGeometry, spacing: float
    ) -> list[Position]:
        """Return positions for free nodes that fill `region` in staggered rows.

        All are on the visitors' ground, and none is nearer than `spacing` to another node.
        """
        if (piece := main_piece_index(level)) is None or region.is_empty:
            return []
        left, top, right, bottom = region.bounds
        step = spacing + 0.02  # so that rounding brings none closer
        row_height = step * math.sqrt(3) / 2
        columns, rows = int((right - left) / step) + 1, int((bottom - top) / row_height) + 1
        if columns * rows > 5 * MAX_NODES:
            raise Refused(f"At that spacing it would be over the limit of {MAX_NODES:,} nodes.")
        column, row = (each.ravel() for each in np.meshgrid(range(columns), range(rows)))
        positions = np.column_stack([column + row % 2 / 2, row]) * (step, row_height)
        positions += (
            (left + right - (columns - 1) * step) / 2,
            (top + bottom - (rows - 1) * row_height) / 2,
        )
        positions = positions.round(2)
        ground = ground_pieces(level.areas)[piece].ground.buffer(-0.5, quad_segs=2)
        positions = positions[
            shapely.intersects_xy(region, positions) & shapely.contains_xy(ground, positions)
        ]
        taken = shapely.STRtree(list(map(shapely.Point, self.marker_parts(level).values())))
        crowded = taken.query(shapely.points(positions), "dwithin", spacing - 1e-6)[0]
        return [(x, y) for x, y in np.delete(positions, crowded, axis=0).tolist()]

    def _move_along(self, level: ParkLevel, axis: int, offsets: dict[Part, float]) -> ParkLevel:
        def moved(part: Part, at: Position) -> Position:
            return (at[0], at[1] + offsets[part]) if axis else (at[0] + offsets[part], at[1])

        self.refuse_locked(level, offsets.keys())
        return self.map_positions(level, offsets.keys(), moved)


def _on_ground(level: ParkLevel, positions: tuple[Position, ...]) -> NDArray[np.bool_]:
    found = np.zeros(len(positions), bool)
    for piece in ground_pieces(level.areas):
        found |= piece.contains(positions)
    return found


def _ground_beside(level: ParkLevel, position: Position) -> Position | None:
    """Return the nearest position just inside the ground, if that is within `_MAX_SLIP`."""
    here = shapely.Point(position)
    near = [piece.ground & here.buffer(2 * _MAX_SLIP) for piece in ground_pieces(level.areas)]
    inside = shapely.union_all(near).buffer(-0.015)  # so that rounding keeps it there
    if inside.is_empty or not inside.dwithin(here, _MAX_SLIP):
        return None
    x, y = shapely.shortest_line(inside, here).coords[0]
    return round_and_clamp((x, y))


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


def new_target(targets: tuple[Target, ...], at: Position, kind: str | None = None) -> Target:
    """Return a target with a unique name, of the given kind or else of the next kind in turn."""
    chosen = next(
        (each for each in TARGET_KINDS if each == kind),
        TARGET_KINDS[len(targets) % len(TARGET_KINDS)],
    )
    return Target(unique_name(targets, chosen.title()), *at, chosen)


def unique_name(targets: Iterable[Target], name: str) -> str:
    """Return `name`, or a numbered variant if one of the targets already has it."""
    taken, stem = {target.name for target in targets}, name.rstrip("0123456789 ")[:54]
    return next(
        each for each in chain([name], (f"{stem} {n}" for n in count(2))) if each not in taken
    )


def best_tour_index(targets: tuple[Target, ...], position: Position) -> int:
    """Return the tour index at which a new target makes the smallest detour."""
    stops = [target.at for target in targets]

    def detour(index: int) -> float:
        neighbours = stops[max(0, index - 1) : index + 1]
        return sum(distance(each, position) for each in neighbours) - (
            distance(*neighbours) if len(neighbours) > 1 else 0
        )

    return min(range(len(stops), -1, -1), key=detour)
