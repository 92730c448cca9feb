"""The parts of a track that can be selected, and finding them by position."""

from collections.abc import Iterable, Iterator, Set
from typing import Literal, NamedTuple

import shapely

from editor.shapes.corners import handles
from editor.tool import Pointer
from model.figures import Spot
from model.racetrack.level import Ellipse, Gate, Shape, Track, spots_of
from model.racetrack.outlines import outline

Kind = Literal["shape", "point", "gate", "start", "finish"]


class Part(NamedTuple):
    """One selectable thing: its kind, and its index among those of that kind.

    Gate 0 is the start line. A control point has its shape's index as `number`, and its own as
    `point`.
    """

    kind: Kind
    number: int
    point: int = 0


def handles_of(shape: Shape) -> tuple[Spot, ...]:
    """Return a shape's control points; for an ellipse, all four corners of its box."""
    return handles(spots_of(shape), isinstance(shape, Ellipse))


def gates_of(level: Track) -> dict[int, Gate]:
    """Return a circuit's gates by number, with the start line as 0. A sprint has none."""
    gates = (level.start_line, *level.checkpoints) if level.kind == "circuit" else ()
    return {number: gate for number, gate in enumerate(gates) if gate}


def points_of(level: Track) -> Iterator[tuple[Part, Spot]]:
    """Yield every control point of every shape, as its part and its position."""
    for number, shape in enumerate(level.shapes):
        for point, position in enumerate(handles_of(shape)):
            yield Part("point", number, point), position


def markers_of(level: Track) -> Iterator[tuple[Part, Spot]]:
    """Yield a sprint's start and finish points, each as its part and its position."""
    if level.kind == "sprint":
        yield from ((Part("start", n), point) for n, point in enumerate(level.starts))
        yield from ((Part("finish", n), point) for n, point in enumerate(level.finishes))


def wholes_of(level: Track) -> dict[Part, shapely.Geometry]:
    """Return each part that the Select tool can pick, with its geometry, from the bottom up."""
    shapes = {Part("shape", n): _body(shape) for n, shape in enumerate(level.shapes)}
    markers = {
        part: shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for part, (x, y) in markers_of(level)
    }
    gates = {
        Part("gate", n): shapely.LineString([g.left, g.right]) for n, g in gates_of(level).items()
    }
    return {**shapes, **markers, **gates}


def whole_at(level: Track, pointer: Pointer) -> Part | None:
    """Return the topmost shape, sprint point or gate under the mouse, if any."""
    wholes = wholes_of(level)
    near = shapely.dwithin([*wholes.values()], shapely.Point(pointer.at), 5 / pointer.zoom)
    return next((part for part, hit in zip(reversed(wholes), near[::-1], strict=True) if hit), None)


def nearest(positions: Iterable[tuple[Part, Spot]], pointer: Pointer) -> Part | None:
    """Return the part nearest to the mouse, or None if none is near enough to pick."""
    x, y = pointer.at
    near = [
        ((sx - x) ** 2 + (sy - y) ** 2, part)
        for part, (sx, sy) in positions
        if pointer.is_near((sx, sy))
    ]
    return min(near)[1] if near else None


def existing(level: Track, parts: frozenset[Part]) -> frozenset[Part]:
    """Return those of the parts that the level still has."""
    whole = [Part("shape", n) for n in range(len(level.shapes))]
    whole += [Part("gate", n) for n in gates_of(level)]
    counts = [len(handles_of(shape)) for shape in level.shapes]
    others = {*whole, *dict(markers_of(level))}
    return frozenset(
        part
        for part in parts
        if part in others
        or (part.kind == "point" and part.number < len(counts) and part.point < counts[part.number])
    )


def numbers(parts: Iterable[Part], kind: Kind) -> set[int]:
    """Return the numbers of the parts of one kind."""
    return {part.number for part in parts if part.kind == kind}


def shapes_among(parts: Set[Part]) -> set[int]:
    """Return the indices of the shapes that are selected whole or by some of their points."""
    return numbers(parts, "shape") | numbers(parts, "point")


def _body(shape: Shape) -> shapely.Geometry:
    """Return a shape's area, or its line if it has none, so that it can still be picked."""
    area = outline(shape)
    return shapely.LineString(spots_of(shape)) if area.is_empty else area
