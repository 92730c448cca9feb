"""The edits of a track. Its markers are its labels, and a sprint's "start" and "finish" points.

It also has parts of the kind "gate". In a circuit, gate 0 is the start line and the checkpoints
follow. A sprint has only gate 1, its finish line.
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
from model.core.options import with_option
from model.games.racetrack.gates import (
    count_checkpoints_before,
    preview_gates,
    update_gates,
    with_finish_line_placed,
    with_sprint_ends_swapped,
)
from model.games.racetrack.geometry.centre_line import centre_line
from model.games.racetrack.geometry.chords import nearest_grid_point
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.geometry.patches import patches_of
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import (
    MAX_CHECKPOINTS,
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
    control_points_of,
    count_points,
)
from model.geometry.corners import Corners, handle_positions, nearest_edge, with_handles
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.shape_edits import (
    Part,
    Parts,
    PositionMap,
    ShapeEdits,
    part_numbers,
    selected_shapes,
)
from model.geometry.splines import distances_along

_MIN_HALF_THICKNESS = 0.1  # squares: half the thickness below which a shape is a sliver


class _NodeProperties(Value, frozen=True):
    """The property form's fields for several selected control points."""

    width: Width


class _RoadProperties(_NodeProperties, frozen=True):
    """The property form's fields for a selected road."""

    closed: Annotated[bool, Meta(title="Closed loop")]
    cut: Cut
    surface: ShapeSurface


class RacetrackEdits(ShapeEdits[RacetrackLevel, Shape]):
    """Edits a track's shapes, gates and sprint points. `normalise` keeps gates on the track."""

    fields: ClassVar = {
        "shape": "shapes",
        "start": "starts",
        "finish": "finishes",
        "label": "labels",
    }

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

    def marker_position(self, marker: GridPoint | Label) -> Position:
        return (marker.x, marker.y) if isinstance(marker, Label) else marker

    def moved_marker(self, marker: GridPoint | Label, position: Position) -> GridPoint | Label:
        if isinstance(marker, Label):
            return replace(marker, x=position[0], y=position[1])
        return nearest_grid_point(position)

    # Where a track differs: it has gates, and its gates and sprint points keep to the grid.

    def marker_parts(self, level: RacetrackLevel) -> dict[Part, Position]:
        kinds = {"label"}
        if level.kind == "sprint":
            kinds |= {"start"} if level.finish_line else {"start", "finish"}
        return {part: at for part, at in super().marker_parts(level).items() if part.kind in kinds}

    def select_all(self, level: RacetrackLevel) -> Parts:
        return super().select_all(level) | {Part("gate", number) for number in gates_of(level)}

    def positions_of(self, level: RacetrackLevel, parts: Set[Part]) -> list[Position]:
        gates = [gate.middle for n, gate in gates_of(level).items() if Part("gate", n) in parts]
        return super().positions_of(level, parts) + gates

    def centre_of(self, level: RacetrackLevel, parts: Set[Part]) -> GridPoint:
        return nearest_grid_point(super().centre_of(level, parts))

    def map_positions(
        self, level: RacetrackLevel, parts: Set[Part], new_position: PositionMap
    ) -> RacetrackLevel:
        level = super().map_positions(_with_manual_gates(level, parts), parts, new_position)
        for number in part_numbers(parts, "gate"):
            part, old = Part("gate", number), gates_of(level)[number]
            new = Gate(new_position(part, old.left), new_position(part, old.right))
            level = _replace_gate(level, number, new)
        return level

    def move(
        self, level: RacetrackLevel, selection: Parts, dx: float, dy: float
    ) -> tuple[RacetrackLevel, Parts]:
        if any(part.kind not in ("shape", "point", "label") for part in selection):
            dx, dy = round(dx), round(dy)
        return super().move(level, selection, dx, dy)

    def transform(
        self, level: RacetrackLevel, selection: Parts, transform: Transform
    ) -> tuple[RacetrackLevel, Parts]:
        level, _ = super().transform(level, selection, transform)
        if transform.is_flip:  # a mirror swaps the driver's left and right
            for number in part_numbers(selection, "gate"):
                level = _replace_gate(level, number, gates_of(level)[number].reversed())
        return level, selection

    def delete(self, level: RacetrackLevel, selection: Parts) -> RacetrackLevel:
        gates = part_numbers(selection, "gate")
        level = super().delete(_with_manual_gates(level, selection, start_line_too=True), selection)
        if level.kind == "sprint":
            return replace(level, finish_line=None) if gates else level
        return replace(
            level,
            start_line=None if 0 in gates else level.start_line,
            checkpoints=tuple(g for n, g in enumerate(level.checkpoints, 1) if n not in gates),
        )

    def copy(self, level: RacetrackLevel, selection: Parts) -> RacetrackLevel | None:
        """Return the selected shapes and markers as a sprint. Gates are not copied."""
        sprint = RacetrackLevel(
            kind="sprint",
            shapes=level.shapes,
            starts=level.starts,
            finishes=level.finishes,
            labels=level.labels,
        )
        return super().copy(sprint, selection)

    def paste(
        self, level: RacetrackLevel, selection: Parts, fragment: RacetrackLevel, at: Position | None
    ) -> tuple[RacetrackLevel, Parts]:
        if level.kind == "circuit":
            fragment = replace(fragment, starts=(), finishes=())
        if fragment.starts or fragment.finishes:
            level = replace(level, auto_gates=False)
        elif not (fragment.shapes or fragment.labels):
            raise Refused("Start and finish points can be pasted into a sprint only.")
        return super().paste(level, selection, fragment, at and nearest_grid_point(at))

    def normalise(self, before: RacetrackLevel, after: RacetrackLevel) -> RacetrackLevel:
        return update_gates(before, with_finish_line_placed(after))

    def preview(
        self, before: RacetrackLevel, after: RacetrackLevel, last_normalised: RacetrackLevel
    ) -> RacetrackLevel:
        return preview_gates(before, after, last_normalised)

    # The properties of the selection.

    def properties(self, level: RacetrackLevel, selection: Parts) -> tuple[str, Value] | None:
        if len(selection) == 1 and (labels := part_numbers(selection, "label")):
            return "Label", level.labels[labels.pop()]
        nodes = [
            road.nodes[point]
            for kind, number, point in sorted(selection)
            if kind == "point" and isinstance(road := level.shapes[number], Road)
        ]
        if len(selection) == len(nodes) == 1:
            return "Control point", nodes[0]
        if nodes:
            return f"{len(nodes)} control points", _NodeProperties(_mean_width(nodes))
        if len(chosen := selected_shapes(selection)) != 1:
            return None
        shape = level.shapes[chosen.pop()]
        if isinstance(shape, Road):
            return "Road", _RoadProperties(
                _mean_width(shape.nodes), shape.closed, shape.cut, shape.surface
            )
        return type(shape).__name__, shape

    def set_property(
        self, level: RacetrackLevel, selection: Parts, name: str, value: Any
    ) -> RacetrackLevel:
        if name == "width":
            return self.change_widths(level, selection, lambda old: value)
        if name in ("x", "y"):
            return self.set_coordinate(level, selection, name, value)
        if chosen := part_numbers(selection, "label"):
            labels = (
                with_option(label, name, value) if n in chosen else label
                for n, label in enumerate(level.labels)
            )
            return replace(level, labels=tuple(labels))
        number = min(selected_shapes(selection))
        if name == "closed" and value and len(self.handles_of(level.shapes[number])) < 3:
            raise Refused("A loop needs at least three control points.")
        return self.replace_shape(level, number, with_option(level.shapes[number], name, value))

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
        for number, shape in enumerate(level.shapes):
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


def gates_of(level: RacetrackLevel) -> dict[int, Gate]:
    """Return the gates by number. A circuit's start line is 0, and a sprint's finish line 1."""
    is_circuit = level.kind == "circuit"
    gates = (level.start_line, *level.checkpoints) if is_circuit else (None, level.finish_line)
    return {number: gate for number, gate in enumerate(gates) if gate}


def with_checkpoint(level: RacetrackLevel, gate: Gate) -> tuple[RacetrackLevel, Part]:
    """Insert a checkpoint at its place in the lap's order. Return the level and the new part."""
    if len(level.checkpoints) == MAX_CHECKPOINTS:
        raise Refused(f"A circuit can have {MAX_CHECKPOINTS} checkpoints at the most.")
    index = count_checkpoints_before(level, gate.middle)
    checkpoints = (*level.checkpoints[:index], gate, *level.checkpoints[index:])
    return replace(level, checkpoints=checkpoints, auto_gates=False), Part("gate", index + 1)


def with_gate(level: RacetrackLevel, number: int, gate: Gate) -> RacetrackLevel:
    """Return the level with a gate replaced. Replacing a checkpoint turns off `auto_gates`."""
    return _replace_gate(_with_manual_gates(level, {Part("gate", number)}), number, gate)


def with_gate_end(level: RacetrackLevel, number: int, end: int, to: Position) -> RacetrackLevel:
    """Return the level with one end of a gate moved: 0 is its left end, and 1 its right.

    The start line stays on its row, column or diagonal, and its end goes as near to `to` as it can.
    """
    gate = gates_of(level)[number]
    ends = [gate.left, gate.right]
    if number == 0:
        (x, y), fixed = ends[end], ends[1 - end]
        dx, dy = ((a > b) - (a < b) for a, b in zip(ends[end], fixed, strict=True))
        along = ((to[0] - x) * dx + (to[1] - y) * dy) / (dx * dx + dy * dy or 1)
        along = round(4 * max(along, 0.5 - max(abs(x - fixed[0]), abs(y - fixed[1])))) / 4
        to = (x + dx * along, y + dy * along)
    ends[end] = to
    return with_gate(level, number, Gate(*ends))


def with_start_line(level: RacetrackLevel, gate: Gate) -> RacetrackLevel:
    """Return the level with a new start line, and its checkpoints renumbered from there."""
    passed = count_checkpoints_before(level, gate.middle) if level.start_line else 0
    checkpoints = level.checkpoints[passed:] + level.checkpoints[:passed]
    return replace(level, start_line=gate, checkpoints=checkpoints)


def with_finish_line(level: RacetrackLevel, gate: Gate) -> tuple[RacetrackLevel, Part]:
    """Make a sprint end at this gate, in place of any finish points. Return it and the new part."""
    return replace(level, finish_line=gate, finishes=(), auto_gates=False), Part("gate", 1)


def with_direction_reversed(level: RacetrackLevel, parts: Parts) -> RacetrackLevel:
    """Reverse the selected gates; with the start line or no gate selected, the whole race.

    A sprint's roads are reversed, and its start and its finish change places.
    """
    chosen, gates = part_numbers(parts, "gate"), gates_of(level)
    if chosen and 0 not in chosen:
        for number in chosen:
            level = with_gate(level, number, gates[number].reversed())
        return level
    if level.kind == "sprint":
        shapes = (
            replace(s, nodes=s.nodes[::-1]) if isinstance(s, Road) else s for s in level.shapes
        )
        return with_sprint_ends_swapped(replace(level, shapes=tuple(shapes)))
    checkpoints = tuple(gate.reversed() for gate in level.checkpoints[::-1])
    return replace(
        level, start_line=level.start_line and level.start_line.reversed(), checkpoints=checkpoints
    )


def _with_manual_gates(
    level: RacetrackLevel, parts: Set[Part], start_line_too: bool = False
) -> RacetrackLevel:
    """Turn off `auto_gates` if the parts include gates or sprint points but none of the track.

    The start line alone does so only with `start_line_too`.
    """
    placed = any(
        part.kind != "label" and (part != Part("gate", 0) or start_line_too) for part in parts
    )
    with_track = any(part.kind in ("shape", "point") for part in parts)
    return replace(level, auto_gates=False) if placed and not with_track else level


def _replace_gate(level: RacetrackLevel, number: int, gate: Gate) -> RacetrackLevel:
    if level.kind == "sprint":
        return replace(level, finish_line=gate)
    if number == 0:
        return replace(level, start_line=gate)
    checkpoints = (*level.checkpoints[: number - 1], gate, *level.checkpoints[number:])
    return replace(level, checkpoints=checkpoints)


def _mean_width(nodes: Sequence[Node]) -> float:
    return round(sum(node.width for node in nodes) / len(nodes), 2)
