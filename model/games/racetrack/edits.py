"""The edits of a track. Its markers are its labels, and a sprint's "start" and "finish" points.

It also has parts of the kind "gate", which `gate_edits` describes.
"""

from collections.abc import Callable, Sequence, Set
from typing import Annotated, Any, ClassVar

import numpy as np
import shapely
from msgspec import Meta
from msgspec.structs import replace

from model.core.edits import Transform
from model.core.errors import Refused
from model.core.level import Value
from model.games.racetrack.gate_edits import (
    gates_of,
    replace_gate,
    with_gates_reshaped,
    with_manual_gates,
    with_race_of,
)
from model.games.racetrack.gates import (
    preview_gates,
    update_gates,
    with_finish_line_placed,
)
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.chords import nearest_grid_point
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.patches import patches_of
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import (
    MAX_LABELS,
    MAX_POINTS,
    MAX_SHAPES,
    MAX_WIDTH,
    MIN_WIDTH,
    Cut,
    Ellipse,
    Gate,
    GridPoint,
    Label,
    Node,
    Polygon,
    RacetrackLevel,
    Road,
    Shape,
    ShapeSurface,
    Width,
    XCoordinate,
    YCoordinate,
    control_points_of,
    count_points,
    track_shapes,
)
from model.games.racetrack.reshaping import (
    covered_corners,
    reshaped_label,
    reshaped_points,
    scaled_width,
)
from model.geometry.corners import Corners, handle_positions, nearest_edge, with_handles
from model.geometry.polygons import Position, round_and_clamp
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
from model.geometry.splines import distances_along

_MIN_HALF_THICKNESS = 0.1  # squares: half the thickness below which a shape is a sliver


class _CornerProperties(Value, frozen=True):
    """The property form's fields for a corner of a polygon, or of an ellipse's box."""

    x: XCoordinate
    y: YCoordinate


class _RoadProperties(Value, frozen=True):
    """The property form's fields for a road, with one of its widths."""

    width: Width
    closed: Annotated[bool, Meta(title="Closed loop")]
    cut: Cut
    surface: ShapeSurface
    name: ShapeName


class RacetrackEdits(ShapeEdits[RacetrackLevel, Shape]):
    """Edits a track's shapes, gates and sprint points. `normalise` keeps gates on the track."""

    fields: ClassVar = {
        "shape": "shapes",
        "start": "starts",
        "finish": "finishes",
        "label": "labels",
    }
    unit: ClassVar = "squares"
    has_widths: ClassVar = True

    # What `ShapeEdits` needs to know of a track.

    def with_fields(self, level: RacetrackLevel, **fields: Any) -> RacetrackLevel:
        shapes = fields.get("shapes", ())
        if len(shapes) > MAX_SHAPES or count_points(shapes) > MAX_POINTS:
            raise Refused(
                f"A track can have {MAX_SHAPES:,} shapes and {MAX_POINTS:,} points at the most."
            )
        if len(fields.get("labels", ())) > MAX_LABELS:
            raise Refused(f"A track can have {MAX_LABELS} labels at the most.")
        return replace(level, **fields)

    def handles_of(self, shape: Shape) -> Corners:
        return handle_positions(control_points_of(shape), isinstance(shape, Ellipse))

    def with_handles(self, shape: Shape, positions: Sequence[Position | None]) -> Shape:
        if isinstance(shape, Road):
            pairs = zip(positions, shape.nodes, strict=True)
            nodes = (Node(*to, node.width) if to else node for to, node in pairs)
            return replace(shape, nodes=tuple(nodes))
        corners = with_handles(shape.corners, isinstance(shape, Ellipse), positions)
        return replace(shape, corners=corners)

    def with_fewer_handles(self, shape: Shape, kept: Sequence[int]) -> Shape | None:
        if isinstance(shape, Road) and len(kept) >= 2:
            nodes = tuple(shape.nodes[n] for n in kept)
            return replace(shape, nodes=nodes, closed=shape.closed and len(nodes) > 2)
        if isinstance(shape, Polygon) and len(kept) >= 3:
            return replace(shape, corners=tuple(shape.corners[n] for n in kept))
        return None

    def oval_box(self, shape: Shape) -> Corners | None:
        return shape.corners if isinstance(shape, Ellipse) else None

    def with_corners(self, shape: Shape, corners: Corners) -> Shape:
        if len(corners) == 2:
            return replace(shape, corners=corners)
        return Polygon(corners, shape.cut, shape.surface, shape.name, shape.hidden, shape.locked)

    def is_polygon(self, shape: Shape) -> bool:
        return isinstance(shape, Polygon)

    def describe(self, shape: Shape) -> str:
        is_patch = shape.surface != "track"
        noun = (
            "stroke"
            if isinstance(shape, Road) and (shape.cut or is_patch)
            else type(shape).__name__
        )
        words = ("cut-out" if shape.cut else "", shape.surface if is_patch else "", noun)
        return " ".join(filter(None, words)).capitalize()

    def properties_of(
        self, level: RacetrackLevel, part: Part
    ) -> tuple[str, Sequence[Value]] | None:
        if part.kind == "label":
            return "label", [level.labels[part.number]]
        if part.kind not in ("shape", "point"):
            return None
        match level.shapes[part.number], part.kind:
            case Road() as road, "point":
                return "control point", [road.nodes[part.point]]
            case Road() as road, _:
                widths = dict.fromkeys(node.width for node in road.nodes)
                rest = road.closed, road.cut, road.surface, road.name
                return "road", [_RoadProperties(width, *rest) for width in widths]
            case shape, "point":
                return "corner", [_CornerProperties(*self.handles_of(shape)[part.point])]
        return type(level.shapes[part.number]).__name__.lower(), [level.shapes[part.number]]

    def marker_position(self, marker: GridPoint | Label) -> Position:
        return (marker.x, marker.y) if isinstance(marker, Label) else marker

    def moved_marker(self, marker: GridPoint | Label, position: Position) -> GridPoint | Label:
        if isinstance(marker, Label):
            return replace(marker, x=position[0], y=position[1])
        return nearest_grid_point(position)

    def reshaped_marker(self, marker: Label, reshape: Reshape) -> Label:
        return reshaped_label(marker, reshape)

    # Where a track differs: it has gates, and its gates and sprint points keep to the grid.

    def marker_parts(self, level: RacetrackLevel) -> dict[Part, Position]:
        kinds = {"label"}
        if level.kind == "sprint":
            kinds |= {"start"} if level.finish_line else {"start", "finish"}
        return {part: at for part, at in super().marker_parts(level).items() if part.kind in kinds}

    def all_parts(self, level: RacetrackLevel) -> Parts:
        return super().all_parts(level) | {Part("gate", number) for number in gates_of(level)}

    def positions_of(self, level: RacetrackLevel, parts: Set[Part]) -> list[Position]:
        gates = [gate.middle for n, gate in gates_of(level).items() if Part("gate", n) in parts]
        return super().positions_of(level, parts) + gates

    def extent_of(self, level: RacetrackLevel, parts: Set[Part]) -> Box:
        whole = self.whole_shapes(level, parts)
        rest = {p for p in parts if p.kind not in ("shape", "point") or p.number not in whole}
        items = [
            *(level.shapes[number] for number in whole),
            *(level.labels[number] for number in part_numbers(parts, "label")),
        ]
        corners = [corner for item in items for corner in covered_corners(item)]
        if not corners:
            return self.bounds_of(level, parts)
        return Box.around([*corners, *self.positions_of(level, rest)])

    def centre_of(self, level: RacetrackLevel, parts: Set[Part]) -> GridPoint:
        return nearest_grid_point(super().centre_of(level, parts))

    def map_positions(
        self, level: RacetrackLevel, parts: Set[Part], new_position: PositionMap
    ) -> RacetrackLevel:
        level = super().map_positions(with_manual_gates(level, parts), parts, new_position)
        for number in part_numbers(parts, "gate"):
            part, old = Part("gate", number), gates_of(level)[number]
            new = Gate(new_position(part, old.left), new_position(part, old.right))
            level = replace_gate(level, number, new)
        return level

    def move(
        self, level: RacetrackLevel, selection: Parts, dx: float, dy: float
    ) -> tuple[RacetrackLevel, Parts]:
        if any(part.kind not in ("shape", "point", "label") for part in selection):
            dx, dy = round(dx), round(dy)
        followers = self._followers(level, selection)
        if followers is None:
            return super().move(level, selection, dx, dy)
        # `normalise` moves the gates, and places automatic sprint points anew.
        markers = () if level.auto_gates else self.marker_parts(level)
        return super().move(level, selection.union(followers, markers), dx, dy)[0], selection

    def reshape(
        self, level: RacetrackLevel, parts: Parts, reshape: Reshape
    ) -> tuple[RacetrackLevel, Parts]:
        """Scale, turn and shift the parts. If they are the whole track, what is on it follows."""
        followers = self._followers(level, parts)
        is_whole, extra = followers is not None, (followers or frozenset()) - parts
        drawn = frozenset(part for part in parts if part.kind in ("shape", "point", "label"))
        level, moved = super().reshape(with_manual_gates(level, parts), drawn | extra, reshape)
        if reshape.scales_widths and reshape.mean_scale != 1:
            level = self.change_widths(
                level, moved, lambda old: scaled_width(old, reshape.mean_scale)
            )
        gates = part_numbers(parts, "gate")
        level = with_gates_reshaped(level, None if is_whole else gates, reshape)
        selection = (moved - extra) | {Part("gate", number) for number in gates}
        for kind in ("start", "finish"):
            level, points = self._reshape_points(level, kind, parts, is_whole, reshape)
            selection |= points
        return level, selection

    def turn(
        self, level: RacetrackLevel, parts: Parts, degrees: float, origin: Position
    ) -> tuple[RacetrackLevel, Parts]:
        """Turn the parts. A quarter turn of the whole track turns the sheet and all on it."""
        if degrees % 180 != 90 or self._followers(level, parts) is None:
            return super().turn(level, parts, degrees, origin)
        shift = (level.height, 0) if degrees % 360 == 90 else (0, level.width)
        turned, _ = self.reshape(
            level, self.all_parts(level), Reshape(degrees=degrees, shift=shift)
        )
        return replace(turned, width=level.height, height=level.width), parts

    def transform(
        self, level: RacetrackLevel, selection: Parts, transform: Transform
    ) -> tuple[RacetrackLevel, Parts]:
        """Flip or turn the selection. A flip of the whole track flips the sheet and all on it."""
        everything = self.all_parts(level)
        if not transform.is_flip or self._followers(level, selection or everything) is None:
            return super().transform(level, selection, transform)
        self.refuse_locked(level, selection)
        flip = Reshape.of(transform, (level.width / 2, level.height / 2))
        return self.reshape(level, everything, flip)[0], selection

    def delete(self, level: RacetrackLevel, selection: Parts) -> RacetrackLevel:
        gates = part_numbers(selection, "gate")
        level = super().delete(with_manual_gates(level, selection, start_line_too=True), selection)
        if level.kind == "sprint":
            return replace(level, finish_line=None) if gates else level
        return replace(
            level,
            start_line=None if 0 in gates else level.start_line,
            checkpoints=tuple(g for n, g in enumerate(level.checkpoints, 1) if n not in gates),
        )

    def copy(self, level: RacetrackLevel, selection: Parts) -> RacetrackLevel | None:
        """Return the selected shapes and markers as a sprint. The whole track brings its gates."""
        sprint = RacetrackLevel(
            kind="sprint",
            shapes=level.shapes,
            starts=level.starts,
            finishes=level.finishes,
            labels=level.labels,
        )
        fragment = super().copy(sprint, selection)
        if fragment and self._followers(level, selection) is not None:
            return with_race_of(level, fragment)
        return fragment

    def paste(
        self, level: RacetrackLevel, selection: Parts, fragment: RacetrackLevel, at: Position | None
    ) -> tuple[RacetrackLevel, Parts]:
        """Add the fragment. Its gates come along only onto a sheet that has no track."""
        at = at and nearest_grid_point(at)
        if gates_of(fragment) and not track_shapes(level):
            fragment = self.placed_for_paste(level, fragment, at)
            return self.add_all(with_race_of(fragment, level), fragment)
        fragment = with_race_of(RacetrackLevel(kind="sprint"), fragment)
        if level.kind == "circuit":
            fragment = replace(fragment, starts=(), finishes=())
        if fragment.starts or fragment.finishes:
            level = replace(level, auto_gates=False)
        elif not (fragment.shapes or fragment.labels):
            raise Refused("Start and finish points can be pasted into a sprint only.")
        return super().paste(level, selection, fragment, at)

    def normalise(self, before: RacetrackLevel, after: RacetrackLevel) -> RacetrackLevel:
        return update_gates(before, with_finish_line_placed(after))

    def preview(
        self, before: RacetrackLevel, after: RacetrackLevel, last_normalised: RacetrackLevel
    ) -> RacetrackLevel:
        return preview_gates(before, after, last_normalised)

    def set_property(
        self, level: RacetrackLevel, selection: Parts, name: str, value: Any
    ) -> RacetrackLevel:
        if name == "width":
            self.refuse_locked(level, selection)
            return self.change_widths(level, selection, lambda old: value)
        if name == "text" and not value.strip():
            raise Refused("A label needs some text. To remove it, delete it on the sheet.")
        handles = (self.handles_of(level.shapes[n]) for n in selected_shapes(selection))
        if name == "closed" and value and min(map(len, handles)) < 3:
            raise Refused("A loop needs at least three control points.")
        return super().set_property(level, selection, name, value)

    def _reshape_points(
        self, level: RacetrackLevel, kind: str, parts: Parts, every: bool, reshape: Reshape
    ) -> tuple[RacetrackLevel, Parts]:
        """Reshape the sprint points of one kind among the parts, or else `every` one of that kind.

        Their number may change, so return with the level the parts that replace the selected ones.
        """
        old, selected = self._items(level, kind), part_numbers(parts, kind)
        if not (chosen := [at for n, at in enumerate(old) if every or n in selected]):
            return level, frozenset()
        kept = [] if every else [at for n, at in enumerate(old) if n not in selected]
        new = reshaped_points(chosen, reshape, solid=kind == "finish")
        points, picked = tuple(dict.fromkeys([*kept, *new])), set(new if selected else ())
        replacements = frozenset(Part(kind, n) for n, at in enumerate(points) if at in picked)
        return self.with_fields(level, **{self.fields[kind]: points}), replacements

    def _followers(self, level: RacetrackLevel, parts: Parts) -> Parts | None:
        """Return the labels and unlocked patches if the parts are the whole track; else None."""
        whole, shapes = self.whole_shapes(level, parts), list(enumerate(level.shapes))
        track = {number for number, shape in shapes if shape.surface == "track"}
        if not track or not track <= whole:
            return None
        patches = (Part("shape", n) for n, shape in shapes if n not in track and not shape.locked)
        return frozenset([*patches, *(Part("label", n) for n in range(len(level.labels)))])

    # The edits of a track's own tools and commands.

    def draw_shape(self, level: RacetrackLevel, shape: Shape, noun: str) -> RacetrackLevel:
        """Add a shape, called `noun` in refusals. Refuses a sliver, or one that has no effect."""
        if outline(shape).buffer(-_MIN_HALF_THICKNESS).is_empty:
            raise Refused(f"That {noun} is a sliver, too thin to drive on, so it was left out.")
        changed, _ = self.add(level, "shape", [shape])
        under: list[shapely.Geometry] = [surface_of(level).area]
        if shape.cut and shape.surface != "track":
            under = [patch.area for patch in patches_of(level) if patch.surface == shape.surface]
        touches = any(outline(shape).intersects(area) for area in under)
        if shape.cut and not touches:
            raise Refused(f"There is no {shape.surface} there to cut out.")
        if shape.surface != "track" and not touches:
            raise Refused(f"There is no track there to put {shape.surface} on.")
        if not outline(shape).intersects(shapely.box(0, 0, level.width, level.height)):
            raise Refused(f"That {noun} lies off the sheet, so it was left out.")
        return changed

    def add_point(
        self, level: RacetrackLevel, position: Position, reach: float
    ) -> tuple[RacetrackLevel, Part] | None:
        """Insert a control point into the nearest road or polygon within `reach` squares.

        Return the new level and the new point, or None if nothing is within reach.
        """
        found: list[tuple[float, Part, Shape]] = []
        here = shapely.Point(position)
        for number, shape in self.pickable_shapes(level).items():
            if isinstance(shape, Polygon):
                distance, index = nearest_edge(shape.corners, position)
                if distance <= reach:
                    corners = (
                        *shape.corners[:index],
                        round_and_clamp(position),
                        *shape.corners[index:],
                    )
                    found.append(
                        (distance, Part("point", number, index), replace(shape, corners=corners))
                    )
            elif isinstance(shape, Road):
                line = centre_line(shape)
                curve, along = shapely.LineString(line.points), distances_along(line.points)
                offset = curve.project(here)
                width = float(np.interp(offset, along, line.widths))
                if (distance := curve.distance(here)) <= max(reach, width / 2):
                    index = min(int(np.interp(offset, along, line.params)) + 1, len(shape.nodes))
                    node = Node(*round_and_clamp(position), round(width, 2))
                    nodes = (*shape.nodes[:index], node, *shape.nodes[index:])
                    found.append(
                        (distance, Part("point", number, index), replace(shape, nodes=nodes))
                    )
        if not found:
            return None
        _, part, changed = min(found, key=lambda each: each[0])
        return self.replace_shape(level, part.number, changed), part

    def change_widths(
        self, level: RacetrackLevel, parts: Parts, width: Callable[[float], float]
    ) -> RacetrackLevel:
        """Apply `width` to the width of each selected node, and each node of a selected road."""
        for number in selected_shapes(parts):
            if isinstance(road := level.shapes[number], Road):
                whole = Part("shape", number) in parts
                nodes = tuple(
                    replace(node, width=width(node.width))
                    if whole or ("point", number, n) in parts
                    else node
                    for n, node in enumerate(road.nodes)
                )
                level = self.replace_shape(level, number, replace(road, nodes=nodes))
        return level


def adjusted_width(width: float, gain: float) -> float:
    """Return a road's width changed by `gain`, rounded and kept within the limits."""
    return round(min(max(width + gain, MIN_WIDTH), MAX_WIDTH), 2)
