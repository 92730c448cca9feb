"""The parts of a track that can be selected, and finding them by position."""

from collections.abc import Iterable, Iterator, Set
from typing import Literal, NamedTuple

import shapely

from editor.tools.shapes.corners import handle_positions
from editor.tools.tool import Pointer
from model.games.racetrack.geometry.outlines import outline
from model.games.racetrack.level import Ellipse, Gate, RacetrackLevel, Shape, control_points_of
from model.geometry.polygons import Position

PartKind = Literal["shape", "point", "gate", "start", "finish"]


class Part(NamedTuple):
    """One selectable thing: its kind, and its index among those of that kind.

    Gate 0 is the start line. A control point has its shape's index as `number`, and its own as
    `point`.
    """

    kind: PartKind
    number: int
    point: int = 0


def handles_of(shape: Shape) -> tuple[Position, ...]:
    """Return a shape's control points; for an ellipse, all four corners of its box."""
    return handle_positions(control_points_of(shape), isinstance(shape, Ellipse))


def gates_of(level: RacetrackLevel) -> dict[int, Gate]:
    """Return a circuit's gates by number, with the start line as 0. A sprint has none."""
    gates = (level.start_line, *level.checkpoints) if level.kind == "circuit" else ()
    return {number: gate for number, gate in enumerate(gates) if gate}


def point_parts(level: RacetrackLevel) -> Iterator[tuple[Part, Position]]:
    """Yield every control point of every shape, as its part and its position."""
    for number, shape in enumerate(level.shapes):
        for point, position in enumerate(handles_of(shape)):
            yield Part("point", number, point), position


def sprint_markers(level: RacetrackLevel) -> Iterator[tuple[Part, Position]]:
    """Yield a sprint's start and finish points, each as its part and its position."""
    if level.kind == "sprint":
        yield from ((Part("start", n), point) for n, point in enumerate(level.starts))
        yield from ((Part("finish", n), point) for n, point in enumerate(level.finishes))


def whole_parts(level: RacetrackLevel) -> dict[Part, shapely.Geometry]:
    """Return each part that the Select tool can pick, with its geometry, from the bottom up."""
    shapes = {Part("shape", n): _hit_geometry(shape) for n, shape in enumerate(level.shapes)}
    markers = {
        part: shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5)
        for part, (x, y) in sprint_markers(level)
    }
    gates = {
        Part("gate", n): shapely.LineString([g.left, g.right]) for n, g in gates_of(level).items()
    }
    return {**shapes, **markers, **gates}


def whole_part_at(level: RacetrackLevel, pointer: Pointer) -> Part | None:
    """Return the topmost shape, sprint point or gate under the mouse, if any."""
    wholes = whole_parts(level)
    near = shapely.dwithin([*wholes.values()], shapely.Point(pointer.position), 5 / pointer.zoom)
    return next((part for part, hit in zip(reversed(wholes), near[::-1], strict=True) if hit), None)


def nearest_part(positions: Iterable[tuple[Part, Position]], pointer: Pointer) -> Part | None:
    """Return the part nearest to the mouse, or None if none is near enough to pick."""
    x, y = pointer.position
    near = [
        ((sx - x) ** 2 + (sy - y) ** 2, part)
        for part, (sx, sy) in positions
        if pointer.is_near((sx, sy))
    ]
    return min(near)[1] if near else None


def existing_parts(level: RacetrackLevel, parts: frozenset[Part]) -> frozenset[Part]:
    """Return those of the parts that the level still has."""
    whole = [Part("shape", n) for n in range(len(level.shapes))]
    whole += [Part("gate", n) for n in gates_of(level)]
    counts = [len(handles_of(shape)) for shape in level.shapes]
    others = {*whole, *dict(sprint_markers(level))}
    return frozenset(
        part
        for part in parts
        if part in others
        or (part.kind == "point" and part.number < len(counts) and part.point < counts[part.number])
    )


def part_numbers(parts: Iterable[Part], kind: PartKind) -> set[int]:
    """Return the numbers of the parts of one kind."""
    return {part.number for part in parts if part.kind == kind}


def selected_shapes(parts: Set[Part]) -> set[int]:
    """Return the indices of the shapes that are selected whole or by some of their points."""
    return part_numbers(parts, "shape") | part_numbers(parts, "point")


def _hit_geometry(shape: Shape) -> shapely.Geometry:
    """Return a shape's area, or its line if it has none, so that it can still be picked."""
    area = outline(shape)
    return shapely.LineString(control_points_of(shape)) if area.is_empty else area
