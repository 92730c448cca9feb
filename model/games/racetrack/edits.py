"""Edits of a track. Each takes a level and returns a new one; gates are updated afterwards."""

from collections.abc import Callable, Iterable, Set

import numpy as np
import shapely
from msgspec.structs import replace

from editor.games.racetrack.parts import (
    Part,
    gates_of,
    handles_of,
    part_numbers,
    selected_shapes,
    sprint_markers,
)
from editor.tools.shapes.corners import nearest_edge, with_handles
from model.core.errors import Refused
from model.games.racetrack.gates import count_checkpoints_before
from model.games.racetrack.geometry.chords import nearest_grid_point
from model.games.racetrack.level import (
    MAX_CHECKPOINTS,
    MAX_POINTS,
    MAX_SHAPES,
    MAX_WIDTH,
    MIN_WIDTH,
    Ellipse,
    Gate,
    GridPoint,
    Node,
    Polygon,
    RacetrackLevel,
    Road,
    Shape,
    count_points,
)
from model.geometry.polygons import Position, round_and_clamp
from model.geometry.splines import centre_line, distances_along

Parts = Set[Part]
Transform = Callable[[Position], Position]


def adjusted_width(width: float, gain: float) -> float:
    """Return a road's width changed by `gain`, rounded and kept within the limits."""
    return round(min(max(width + gain, MIN_WIDTH), MAX_WIDTH), 2)


def with_shapes(level: RacetrackLevel, shapes: Iterable[Shape]) -> RacetrackLevel:
    """Return the level with these shapes in place of its own. Refuses too many shapes or points."""
    shapes = tuple(shapes)
    if len(shapes) > MAX_SHAPES or count_points(shapes) > MAX_POINTS:
        raise Refused(
            f"A track can have {MAX_SHAPES:,} shapes and {MAX_POINTS:,} points at the most."
        )
    return replace(level, shapes=shapes)


def with_shape(level: RacetrackLevel, number: int, shape: Shape) -> RacetrackLevel:
    """Return the level with the shape at index `number` replaced."""
    return with_shapes(level, (*level.shapes[:number], shape, *level.shapes[number + 1 :]))


def transformed(
    level: RacetrackLevel, parts: Parts, transform: Transform, mirrors: bool = False
) -> RacetrackLevel:
    """Return the level with the parts moved, rotated or mirrored by `transform`.

    Set `mirrors` if it is a reflection, so that each gate's left and right ends are swapped.
    """
    shapes = list(level.shapes)
    for number in selected_shapes(parts):
        whole = Part("shape", number) in parts
        positions = [
            round_and_clamp(transform(position))
            if whole or Part("point", number, point) in parts
            else None
            for point, position in enumerate(handles_of(shapes[number]))
        ]
        shapes[number] = _with_handles(shapes[number], positions)

    def gate(number: int, old: Gate) -> Gate:
        if Part("gate", number) not in parts:
            return old
        new = Gate(transform(old.left), transform(old.right))
        return new.reversed() if mirrors else new

    def markers(kind: str, points: tuple[GridPoint, ...]) -> tuple[GridPoint, ...]:
        return tuple(
            nearest_grid_point(round_and_clamp(transform(point)))
            if (kind, n, 0) in parts
            else point
            for n, point in enumerate(points)
        )

    return replace(
        _with_manual_gates(level, parts),
        shapes=tuple(shapes),
        start_line=level.start_line and gate(0, level.start_line),
        checkpoints=tuple(gate(n, old) for n, old in enumerate(level.checkpoints, 1)),
        starts=markers("start", level.starts),
        finishes=markers("finish", level.finishes),
    )


def shifted(level: RacetrackLevel, parts: Parts, dx: float, dy: float) -> RacetrackLevel:
    """Return the level with the parts moved; by whole squares if any is a gate or sprint point."""
    if any(part.kind not in ("shape", "point") for part in parts):
        dx, dy = round(dx), round(dy)  # start lines and sprint points must stay on the grid
    return transformed(level, parts, lambda position: (position[0] + dx, position[1] + dy))


def centre_of(level: RacetrackLevel, parts: Parts) -> GridPoint:
    """Return the grid point nearest the middle of the parts' bounding box. Refuses no parts."""
    positions = [position for part, position in sprint_markers(level) if part in parts]
    positions += [gate.middle for n, gate in gates_of(level).items() if Part("gate", n) in parts]
    for number, shape in enumerate(level.shapes):
        whole = Part("shape", number) in parts
        positions += [
            s for n, s in enumerate(handles_of(shape)) if whole or ("point", number, n) in parts
        ]
    if not positions:
        raise Refused("Select something first.")
    x, y = (np.min(positions, axis=0) + np.max(positions, axis=0)) / 2
    return nearest_grid_point((x, y))


def without_parts(level: RacetrackLevel, parts: Parts) -> RacetrackLevel:
    """Return the level with the parts deleted. A shape left with too few points goes as a whole."""
    shapes: list[Shape] = []
    for number, shape in enumerate(level.shapes):
        remaining = [
            n for n in range(len(handles_of(shape))) if Part("point", number, n) not in parts
        ]
        if Part("shape", number) in parts:
            continue
        if len(remaining) == len(handles_of(shape)):
            shapes.append(shape)
        elif isinstance(shape, Road) and len(remaining) >= 2:
            nodes = tuple(shape.nodes[n] for n in remaining)
            shapes.append(replace(shape, nodes=nodes, closed=shape.closed and len(nodes) > 2))
        elif isinstance(shape, Polygon) and len(remaining) >= 3:
            shapes.append(replace(shape, corners=tuple(shape.corners[n] for n in remaining)))
    deletes_start_line = Part("gate", 0) in parts
    return replace(
        _with_manual_gates(level, parts, start_line_too=True),
        shapes=tuple(shapes),
        start_line=None if deletes_start_line else level.start_line,
        checkpoints=tuple(
            g for n, g in enumerate(level.checkpoints, 1) if Part("gate", n) not in parts
        ),
        starts=tuple(p for n, p in enumerate(level.starts) if Part("start", n) not in parts),
        finishes=tuple(p for n, p in enumerate(level.finishes) if Part("finish", n) not in parts),
    )


def with_point_at(
    level: RacetrackLevel, position: Position, reach: float
) -> tuple[RacetrackLevel, Part] | None:
    """Insert a control point into the nearest road, or polygon's edge, within `reach` squares.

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
                found.append((distance, Part("point", number, index), replace(shape, nodes=nodes)))
    if not found:
        return None
    _, part, changed = min(found, key=lambda each: each[0])
    return with_shape(level, part.number, changed), part


def with_widths(
    level: RacetrackLevel, parts: Parts, width: Callable[[float], float]
) -> RacetrackLevel:
    """Apply `width` to the widths of the selected nodes, and of all nodes of selected roads."""
    for number in selected_shapes(parts):
        if isinstance(road := level.shapes[number], Road):
            whole = Part("shape", number) in parts
            nodes = tuple(
                replace(node, width=width(node.width))
                if whole or ("point", number, n) in parts
                else node
                for n, node in enumerate(road.nodes)
            )
            level = with_shape(level, number, replace(road, nodes=nodes))
    return level


def with_checkpoint(level: RacetrackLevel, gate: Gate) -> tuple[RacetrackLevel, Part]:
    """Insert a checkpoint at its place in the lap's order. Return the level and the new part."""
    if len(level.checkpoints) == MAX_CHECKPOINTS:
        raise Refused(f"A circuit can have {MAX_CHECKPOINTS} checkpoints at the most.")
    index = count_checkpoints_before(level, gate.middle)
    checkpoints = (*level.checkpoints[:index], gate, *level.checkpoints[index:])
    return replace(level, checkpoints=checkpoints, auto_gates=False), Part("gate", index + 1)


def with_gate(level: RacetrackLevel, number: int, gate: Gate) -> RacetrackLevel:
    """Return the level with a gate replaced. Gate 0 is the start line; others end `auto_gates`."""
    if number == 0:
        return replace(level, start_line=gate)
    checkpoints = (*level.checkpoints[: number - 1], gate, *level.checkpoints[number:])
    return replace(level, checkpoints=checkpoints, auto_gates=False)


def with_start_line(level: RacetrackLevel, gate: Gate) -> RacetrackLevel:
    """Return the level with a new start line, and its checkpoints renumbered from there."""
    passed = count_checkpoints_before(level, gate.middle) if level.start_line else 0
    checkpoints = level.checkpoints[passed:] + level.checkpoints[:passed]
    return replace(level, start_line=gate, checkpoints=checkpoints)


def with_direction_reversed(level: RacetrackLevel, parts: Parts) -> RacetrackLevel:
    """Reverse the selected checkpoints; with the start line or no gate selected, the whole race.

    A sprint's roads are reversed, and its start and finish points swapped.
    """
    if level.kind == "sprint":
        shapes = (
            replace(s, nodes=s.nodes[::-1]) if isinstance(s, Road) else s for s in level.shapes
        )
        return replace(level, shapes=tuple(shapes), starts=level.finishes, finishes=level.starts)
    chosen, gates = part_numbers(parts, "gate"), gates_of(level)
    if chosen and 0 not in chosen:
        for number in chosen:
            level = with_gate(level, number, gates[number].reversed())
        return level
    checkpoints = tuple(gate.reversed() for gate in level.checkpoints[::-1])
    return replace(
        level, start_line=level.start_line and level.start_line.reversed(), checkpoints=checkpoints
    )


def fragment_of(level: RacetrackLevel, parts: Parts) -> RacetrackLevel | None:
    """Return the selection as a level for the clipboard, or None if nothing in it can be copied.

    It holds whole shapes, even where only a point is selected, and a sprint's points.
    """
    chosen = sorted(selected_shapes(parts))
    fragment = RacetrackLevel(
        kind="sprint",
        shapes=tuple(level.shapes[number] for number in chosen),
        starts=tuple(level.starts[number] for number in sorted(part_numbers(parts, "start"))),
        finishes=tuple(level.finishes[number] for number in sorted(part_numbers(parts, "finish"))),
    )
    return fragment if fragment.shapes or fragment.starts or fragment.finishes else None


def pasted(
    level: RacetrackLevel, fragment: RacetrackLevel, at: Position | None
) -> tuple[RacetrackLevel, frozenset[Part]]:
    """Return the level with a fragment added, and the new parts.

    The fragment is centred on `at`, or else put two squares right of and below where it was.
    """
    if level.kind == "circuit":
        fragment = replace(fragment, starts=(), finishes=())
    parts = {Part("shape", n) for n in range(len(fragment.shapes))}
    parts |= {part for part, _ in sprint_markers(fragment)}
    if not parts:
        raise Refused("Start and finish points can be pasted into a sprint only.")
    x, y = centre_of(fragment, parts)
    dx, dy = (round(at[0]) - x, round(at[1]) - y) if at else (2, 2)
    fragment = shifted(fragment, parts, dx, dy)
    firsts = {"shape": len(level.shapes), "start": len(level.starts), "finish": len(level.finishes)}
    level = replace(
        with_shapes(level, level.shapes + fragment.shapes),
        starts=level.starts + fragment.starts,
        finishes=level.finishes + fragment.finishes,
        auto_gates=level.auto_gates and not (fragment.starts or fragment.finishes),
    )
    return level, frozenset(Part(part.kind, firsts[part.kind] + part.number) for part in parts)


def _with_manual_gates(
    level: RacetrackLevel, parts: Parts, start_line_too: bool = False
) -> RacetrackLevel:
    """Turn off `auto_gates` if the parts include gates or sprint points but none of the track.

    The start line alone does so only with `start_line_too`.
    """
    placed = any(part != Part("gate", 0) or start_line_too for part in parts)
    with_track = any(part.kind in ("shape", "point") for part in parts)
    return replace(level, auto_gates=False) if placed and not with_track else level


def _with_handles(shape: Shape, positions: list[Position | None]) -> Shape:
    """Return the shape with its handles at new positions. None leaves a handle where it is."""
    if isinstance(shape, Road):
        nodes = (Node(*s, n.width) if s else n for s, n in zip(positions, shape.nodes, strict=True))
        return replace(shape, nodes=tuple(nodes))
    return replace(
        shape, corners=with_handles(shape.corners, isinstance(shape, Ellipse), positions)
    )
