"""The edits of a park. Its shapes are areas. Its markers are nodes, with roles as their kinds."""

import math
from collections.abc import Callable, Sequence, Set
from typing import Any, ClassVar

import numpy as np
import shapely
from msgspec.structs import replace

from model.core.errors import Refused, as_sentence
from model.core.level import Value
from model.games.park import target_edits
from model.games.park.level import (
    MAX_AREAS,
    MAX_SCENERY,
    MAX_TARGETS,
    MAX_WIDTH,
    MIN_WIDTH,
    ROLE_NAMES,
    Area,
    AreaSurface,
    Closed,
    ParkLevel,
    Scenery,
    Smooth,
    Target,
    TargetKind,
    Width,
    XCoordinate,
    YCoordinate,
)
from model.games.park.outlines import area_shape, nearest_span
from model.games.park.slipped_nodes import slipped_nodes
from model.games.park.targets import new_target, unique_name, with_own_footprint
from model.geometry.corners import Corners, handle_positions, with_handles
from model.geometry.polygons import Position
from model.geometry.reshaping import Box, Reshape
from model.geometry.shape_edits import (
    Part,
    Parts,
    PositionMap,
    ShapeEdits,
    part_numbers,
    selected_shapes,
)
from model.geometry.shape_fields import ShapeName

_MIN_HALF_THICKNESS = 0.05  # metres: half the thickness below which an area is a sliver
_MOST_PREVIEWED_TARGETS = 3  # whose spots follow a drag at once; others follow at its end
_UNDER_PATHS = ("lawn", "pond", "flowers", "trees")
# The order in which `distribute` spreads out parts that have the same centre.
_TIE_ORDER = ("shape", "point", "entrance", "exit", "free", "target", "spot", "corner", "scenery")
Marker = Target | Scenery | Position


class _PositionProperties(Value, frozen=True):
    """The property form's fields for a free node, an entrance, an exit, a spot or a corner."""

    x: XCoordinate
    y: YCoordinate


class _OvalProperties(Value, frozen=True):
    surface: AreaSurface
    name: ShapeName


class _PolygonProperties(_OvalProperties, frozen=True):
    smooth: Smooth


class _BandProperties(_PolygonProperties, frozen=True):
    """The property form's fields for a path or a fence, with one of its widths."""

    width: Width
    closed: Closed


class _BandPointProperties(_PositionProperties, frozen=True):
    width: Width


class ParkEdits(ShapeEdits[ParkLevel, Area]):
    """Edits a park before it opens. `live_edits` changes a running park.

    Besides the kinds in `fields`, a part may be a "spot" or a footprint's "corner". Its `number` is
    then its target's index, and its `point` its own.
    """

    fields: ClassVar = {
        "shape": "areas",
        "target": "targets",
        "free": "free_nodes",
        "entrance": "entrances",
        "exit": "exits",
        "scenery": "scenery",
    }
    unit: ClassVar = "m"
    has_widths: ClassVar = True

    # What `ShapeEdits` needs to know of a park.

    def with_fields(self, level: ParkLevel, **fields: Any) -> ParkLevel:
        if len(fields.get("areas", ())) > MAX_AREAS or len(fields.get("targets", ())) > MAX_TARGETS:
            raise Refused(f"A park can have {MAX_AREAS} areas and {MAX_TARGETS:,} targets at most.")
        if len(fields.get("scenery", ())) > MAX_SCENERY:
            raise Refused(f"A park can have {MAX_SCENERY:,} pieces of scenery at most.")
        try:
            return replace(level, **fields)
        except ValueError as error:
            raise Refused(f"That goes beyond a park's limits: {error}.") from None

    def handles_of(self, shape: Area) -> Corners:
        return handle_positions(shape.corners, shape.oval)

    def with_handles(self, shape: Area, positions: Sequence[Position | None]) -> Area:
        return replace(shape, corners=with_handles(shape.corners, shape.oval, positions))

    def with_fewer_handles(self, shape: Area, kept: Sequence[int]) -> Area | None:
        if shape.oval or len(kept) < (2 if shape.widths else 3):
            return None
        widths = shape.widths and tuple(shape.widths[n] for n in kept)
        return replace(shape, corners=tuple(shape.corners[n] for n in kept), widths=widths)

    def is_polygon(self, shape: Area) -> bool:
        return not (shape.oval or shape.smooth or shape.widths)

    def oval_box(self, shape: Area) -> Corners | None:
        return shape.corners if shape.oval else None

    def with_corners(self, shape: Area, corners: Corners) -> Area:
        return replace(shape, corners=corners, oval=len(corners) == 2)

    def describe(self, shape: Area) -> str:
        if shape.widths and shape.surface in ("paving", "pond"):
            return "Path" if shape.is_path else "Stream"
        return shape.surface.capitalize()

    def properties_of(self, level: ParkLevel, part: Part) -> tuple[str, Sequence[Value]]:
        if part.kind == "target":
            return "target", [target_edits.properties_of(level.targets[part.number])]
        if part.kind == "scenery":
            return "object", [level.scenery[part.number]]
        if part.kind == "shape":
            area = level.areas[part.number]
            shared = area.surface, area.name, area.smooth
            if area.widths:
                widths = dict.fromkeys(area.widths)
                values = [_BandProperties(*shared, width, area.closed) for width in widths]
                return "path" if area.is_path else "band", values
            return "area", [
                _OvalProperties(*shared[:2]) if area.oval else _PolygonProperties(*shared)
            ]
        (position,) = self.positions_of(level, {part})
        if part.kind == "point" and (own := level.areas[part.number].widths):
            return "point", [_BandPointProperties(*position, own[part.point])]
        return ROLE_NAMES.get(part.kind, "Corner").lower(), [_PositionProperties(*position)]

    def marker_position(self, marker: Marker) -> Position:
        if isinstance(marker, Target):
            return target_edits.anchor_of(marker)
        return marker.at if isinstance(marker, Scenery) else marker

    def moved_marker(self, marker: Marker, position: Position) -> Marker:
        x, y = position
        if isinstance(marker, Target):
            return target_edits.with_anchor_at(marker, position)
        return replace(marker, x=x, y=y) if isinstance(marker, Scenery) else position

    def reshaped_marker(self, marker: Marker, reshape: Reshape) -> Marker:
        if isinstance(marker, Scenery):
            facing = math.radians(marker.angle + 90)  # a bench at angle 0 faces down the page
            dx, dy = reshape.direction((math.cos(facing), math.sin(facing)))
            return replace(marker, angle=round(math.degrees(math.atan2(dy, dx)) - 90, 1) % 360)
        return target_edits.reshaped(marker, reshape) if isinstance(marker, Target) else marker

    # Spots and the corners of footprints, which `ShapeEdits` does not know.

    def point_markers(self, level: ParkLevel) -> dict[Part, Position]:
        """Return the position of every node and piece of scenery that is picked as a point.

        A target whose attraction is only a picture beside its one spot is picked by that spot.
        """
        markers = self.marker_parts(level)
        for number, target in enumerate(level.targets):
            if target.footprint or target.more_spots:
                del markers[Part("target", number)]
                markers |= {Part("spot", number, n): at for n, at in enumerate(target.spots)}
        return markers

    def point_parts(self, level: ParkLevel) -> dict[Part, Position]:
        return super().point_parts(level) | {
            Part("corner", number, n): corner
            for number, target in enumerate(level.targets)
            for n, corner in enumerate(target.footprint)
        }

    def positions_of(self, level: ParkLevel, parts: Set[Part]) -> list[Position]:
        """Return the parts' positions. A target with a footprint has those of its corners."""
        positions = []
        for part in (outlined := {p for p in parts if p.kind in ("spot", "corner", "target")}):
            positions += target_edits.positions_of(level.targets[part.number], part)
        return positions + super().positions_of(level, parts - outlined)

    def extent_of(self, level: ParkLevel, parts: Set[Part]) -> Box:
        corners = self.positions_of(level, parts)
        for number in part_numbers(parts, "shape"):
            area = level.areas[number]
            if (area.smooth or area.widths) and not (shape := area_shape(area)).is_empty:
                corners += [shape.bounds[:2], shape.bounds[2:]]
        for number in part_numbers(parts, "target"):
            if level.targets[number].footprint:
                corners += target_edits.box_corners(level.targets[number])
            elif len(parts) == 1:
                corners = list(level.targets[number].corners)
        return Box.around(corners) if corners else self.bounds_of(level, parts)

    def map_positions(
        self, level: ParkLevel, parts: Set[Part], new_position: PositionMap
    ) -> ParkLevel:
        whole = part_numbers(parts, "target")
        for part in parts:
            if part.kind in ("spot", "corner") and part.number not in whole:
                target = target_edits.with_part_moved(
                    level.targets[part.number], part, new_position
                )
                level = self.replace_target(level, part.number, target)
        return super().map_positions(level, parts, new_position)

    def reshape(self, level: ParkLevel, parts: Parts, reshape: Reshape) -> tuple[ParkLevel, Parts]:
        match list(parts):
            case [Part("target", number)] if not reshape.keeps_grid:
                level = self.replace_target(
                    level, number, with_own_footprint(level.targets[number])
                )
        level, parts = super().reshape(level, parts, reshape)
        if reshape.scales_widths and reshape.mean_scale != 1:
            bands = frozenset(Part("shape", n) for n in self.whole_shapes(level, parts))
            level = self.change_widths(level, bands, lambda width: width * reshape.mean_scale)
        return level, parts

    def existing(self, level: ParkLevel, selection: Parts) -> Parts:
        own = {part for part in selection if part.kind in ("spot", "corner")}
        return super().existing(level, selection - own) | {
            part
            for part in own
            if part.number < len(level.targets)
            and target_edits.positions_of(level.targets[part.number], part)
        }

    def cut(self, level: ParkLevel, selection: Parts) -> ParkLevel:
        if part_numbers(selection, "spot", "corner") - part_numbers(selection, "target"):
            raise Refused("Only whole targets can be cut. Delete removes spots and corners.")
        return super().cut(level, selection)

    def delete(self, level: ParkLevel, selection: Parts) -> ParkLevel:
        """Delete the parts. A target that would have no spot left goes as a whole."""
        for number in part_numbers(selection, "spot", "corner") - part_numbers(selection, "target"):
            gone = {part for part in selection if part.number == number}
            if target := target_edits.without_parts(level.targets[number], gone):
                level = self.replace_target(level, number, target)
            else:
                selection |= {Part("target", number)}
        return super().delete(level, selection)

    def set_property(self, level: ParkLevel, selection: Parts, name: str, value: Any) -> ParkLevel:
        if name == "width":
            self.refuse_locked(level, selection)
            return self.change_widths(level, selection, lambda old: value)
        if name in target_edits.DERIVED_PROPERTIES:
            for number in part_numbers(selection, "target"):
                target = target_edits.with_property(level, number, name, value)
                level = self.replace_target(level, number, target)
            return level
        return super().set_property(level, selection, name, value)

    def with_field(self, level: ParkLevel, parts: Set[Part], name: str, value: Any) -> ParkLevel:
        try:
            return super().with_field(level, parts, name, value)
        except ValueError as error:
            raise Refused(as_sentence(str(error))) from None

    def replace_target(self, level: ParkLevel, number: int, target: Target) -> ParkLevel:
        targets = level.targets
        return self.with_fields(level, targets=(*targets[:number], target, *targets[number + 1 :]))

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
        if slipped := slipped_nodes(before, after):
            after = self.map_positions(after, slipped.keys(), lambda part, _: slipped[part])
        return target_edits.with_spots_by_paths(before, after)

    def preview(self, before: ParkLevel, after: ParkLevel, last_normalised: ParkLevel) -> ParkLevel:
        return target_edits.with_spots_by_paths(before, after, _MOST_PREVIEWED_TARGETS)

    def analyse_while_dragging(self, level: ParkLevel) -> bool:
        """Routing over paths anew for each frame would take the interpreter from the drag."""
        return level.walking != "paths"

    def properties(self, level: ParkLevel, selection: Parts) -> tuple[str, Value] | None:
        match list(selection):
            case [Part("target", number)]:
                return f"Target {number + 1} of the tour", target_edits.properties_of(
                    level.targets[number]
                )
            case [Part("spot", number)]:
                heading = f"A viewing spot of {level.targets[number].name}"
                return heading, _PositionProperties(*self.positions_of(level, selection)[0])
            case [Part("scenery", number)]:
                return "Scenery", level.scenery[number]
        return super().properties(level, selection)

    # The edits of a park's own tools and commands.

    def with_area(self, level: ParkLevel, area: Area) -> ParkLevel:
        """Add an area on top of the others, but lawn, water and plants under the paths they meet.

        So a path bridges a pond, whichever of the two is drawn first.
        """
        areas, index = level.areas, len(level.areas)
        if area.surface in _UNDER_PATHS:
            meets = shapely.intersects(list(map(area_shape, areas)), area_shape(area))
            for number in reversed(np.flatnonzero(meets).tolist()):
                if areas[number].is_path:
                    index = number
                elif not (areas[number].widths or areas[number].surface == "building"):
                    break  # it must still cover that
        return self.with_fields(level, areas=(*areas[:index], area, *areas[index:]))

    def draw_area(self, level: ParkLevel, area: Area, noun: str) -> ParkLevel:
        """Add an area as `with_area` does. Refuses a sliver, and calls it `noun`."""
        level = self.with_area(level, area)
        if area_shape(area).buffer(-_MIN_HALF_THICKNESS).is_empty:
            raise Refused(f"That {noun} is a sliver, so it was left out.")
        return level

    def draw_target(
        self, level: ParkLevel, corners: Corners, smooth: bool, kind: TargetKind
    ) -> tuple[ParkLevel, Parts]:
        """Add a target with this footprint. Its spot is placed when the edit is normalised."""
        target = new_target(level.targets, target_edits.checked_footprint(corners), smooth, kind)
        return self.add(level, "target", [target])

    def change_widths(
        self, level: ParkLevel, parts: Parts, width: Callable[[float], float]
    ) -> ParkLevel:
        """Apply `width` to each selected point of a band, and to each point of a selected band."""
        for number in selected_shapes(parts):
            area, is_whole = level.areas[number], Part("shape", number) in parts
            widths = tuple(
                round(min(max(width(old), MIN_WIDTH), MAX_WIDTH), 2)
                if is_whole or Part("point", number, point) in parts
                else old
                for point, old in enumerate(area.widths)
            )
            level = self.replace_shape(level, number, replace(area, widths=widths))
        return level

    def add_corner(
        self, level: ParkLevel, near: Position, reach: float, corner: Position
    ) -> tuple[ParkLevel, Part] | None:
        """Insert `corner` where an outline, or a band's middle, is within `reach` of `near`.

        Return the new level and the new corner, or None if nothing is within reach.
        """
        outlines = {
            Part("point", n): a for n, a in self.pickable_shapes(level).items() if not a.oval
        }
        for number, target in enumerate(level.targets):
            if target.footprint:
                outlines[Part("corner", number)] = Area(
                    "lawn", target.footprint, smooth=target.smooth
                )
        found = [
            (gap, part, index)
            for part, area in outlines.items()
            for gap, index in [nearest_span(area, near)]
            if gap <= max([reach, *(width / 2 for width in area.widths[index - 1 : index])])
        ]
        if not found:
            return None
        _, part, index = min(found)
        area, part = outlines[part], part._replace(point=index)
        corners = (*area.corners[:index], corner, *area.corners[index:])
        if part.kind == "corner":
            target = replace(
                level.targets[part.number], footprint=target_edits.checked_footprint(corners)
            )
            return self.replace_target(level, part.number, target), part
        widths = (*area.widths[:index], *area.widths[index - 1 :])
        return self.replace_shape(
            level, part.number, replace(area, corners=corners, widths=widths)
        ), part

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

    def _move_along(self, level: ParkLevel, axis: int, offsets: dict[Part, float]) -> ParkLevel:
        def moved(part: Part, at: Position) -> Position:
            return (at[0], at[1] + offsets[part]) if axis else (at[0] + offsets[part], at[1])

        self.refuse_locked(level, offsets.keys())
        return self.map_positions(level, offsets.keys(), moved)
