"""The parts of a track that can be selected, and finding them by place."""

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
    """A gate's number is 0 for the start line. A point has its shape's number, and its own."""

    kind: Kind
    number: int
    point: int = 0


def handles_of(shape: Shape) -> tuple[Spot, ...]:
    """Its points; for an ellipse, all four corners of its box."""
    return handles(spots_of(shape), isinstance(shape, Ellipse))


def gates_of(level: Track) -> dict[int, Gate]:
    gates = (level.start_line, *level.checkpoints) if level.kind == "circuit" else ()
    return {number: gate for number, gate in enumerate(gates) if gate}


def points_of(level: Track) -> Iterator[tuple[Part, Spot]]:
    for number, shape in enumerate(level.shapes):
        for point, spot in enumerate(handles_of(shape)):
            yield Part("point", number, point), spot


def markers_of(level: Track) -> Iterator[tuple[Part, Spot]]:
    """A sprint's start and finish points."""
    if level.kind == "sprint":
        yield from ((Part("start", n), point) for n, point in enumerate(level.starts))
        yield from ((Part("finish", n), point) for n, point in enumerate(level.finishes))


def wholes_of(level: Track) -> dict[Part, shapely.Geometry]:
    """What the Select tool picks, from the bottom up."""
    shapes = {Part("shape", n): _body(shape) for n, shape in enumerate(level.shapes)}
    markers = {
        part: shapely.box(x - 0.5, y - 0.5, x + 0.5, y + 0.5) for part, (x, y) in markers_of(level)
    }
    gates = {
        Part("gate", n): shapely.LineString([g.left, g.right]) for n, g in gates_of(level).items()
    }
    return {**shapes, **markers, **gates}


def whole_at(level: Track, pointer: Pointer) -> Part | None:
    wholes = wholes_of(level)
    near = shapely.dwithin([*wholes.values()], shapely.Point(pointer.at), 5 / pointer.zoom)
    return next((part for part, hit in zip(reversed(wholes), near[::-1], strict=True) if hit), None)


def nearest(spots: Iterable[tuple[Part, Spot]], pointer: Pointer) -> Part | None:
    x, y = pointer.at
    near = [
        ((sx - x) ** 2 + (sy - y) ** 2, part)
        for part, (sx, sy) in spots
        if pointer.is_near((sx, sy))
    ]
    return min(near)[1] if near else None


def existing(level: Track, parts: frozenset[Part]) -> frozenset[Part]:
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
    return {part.number for part in parts if part.kind == kind}


def shapes_among(parts: Set[Part]) -> set[int]:
    """The shapes that are selected whole or by some of their points."""
    return numbers(parts, "shape") | numbers(parts, "point")


def _body(shape: Shape) -> shapely.Geometry:
    """Its area; or if it has none its line, so that it can still be picked and deleted."""
    area = outline(shape)
    return shapely.LineString(spots_of(shape)) if area.is_empty else area
