"""A racetrack as it is drawn and stored. x runs right and y down, in squares."""

from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from model.core.level import Level, Value
from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE, Position

MAX_SHEET_SIZE = 1000
MIN_SHEET_SIZE = 8
MAX_CARS = 8
MAX_CHECKPOINTS = 64
MAX_SHAPES = 1000
MAX_POINTS = 10_000  # of all shapes together
MIN_WIDTH, MAX_WIDTH = 0.5, 100.0

GridCoordinate = Annotated[int, Meta(ge=int(MIN_COORDINATE), le=int(MAX_COORDINATE))]
GridPoint = tuple[GridCoordinate, GridCoordinate]  # also used for a velocity
Width = Annotated[float, Meta(title="Width", ge=MIN_WIDTH, le=MAX_WIDTH)]
Cut = Annotated[bool, Meta(title="Cut out", description="Take it from the shapes drawn before it")]


# The names and docstrings of the classes below are published in the level's JSON Schema.
class Node(Value, frozen=True, array_like=True):
    """A control point of a road."""

    x: Annotated[float, Meta(title="x", ge=MIN_COORDINATE, le=MAX_COORDINATE)]
    y: Annotated[float, Meta(title="y", ge=MIN_COORDINATE, le=MAX_COORDINATE)]
    width: Width


class Road(Value, frozen=True, tag_field="shape", tag="road"):
    """A smooth band through its nodes."""

    nodes: Annotated[tuple[Node, ...], Meta(min_length=2)]
    closed: Annotated[bool, Meta(title="Closed loop")] = False
    cut: Cut = False


class Polygon(Value, frozen=True, tag_field="shape", tag="polygon"):
    """An area with straight edges, which is added to the track or cut from it."""

    corners: Annotated[tuple[Position, ...], Meta(min_length=3)]
    cut: Cut = False


class Ellipse(Value, frozen=True, tag_field="shape", tag="ellipse"):
    """An oval, given by two opposite corners of its box. It is added to the track or cut out."""

    corners: tuple[Position, Position]  # opposite corners of its box
    cut: Cut = False


Shape = Road | Polygon | Ellipse


class Gate(Value, frozen=True):
    """A line across the track. Its direction follows from its ends, as the driver sees them."""

    left: Position
    right: Position

    @property
    def forward(self) -> Position:
        """The direction through the gate: a vector at right angles to it, and as long as it."""
        return self.right[1] - self.left[1], self.left[0] - self.right[0]

    @property
    def middle(self) -> Position:
        return (self.left[0] + self.right[0]) / 2, (self.left[1] + self.right[1]) / 2

    def reversed(self) -> "Gate":
        """Return the same gate facing the other way."""
        return Gate(self.right, self.left)


class RacetrackLevel(Level, frozen=True, kw_only=True):
    """A track's shapes, gates and start points, with the options of the rules."""

    # A circuit uses `start_line` and `checkpoints`; a sprint uses `starts` and `finishes`.
    game: ClassVar[str] = "racetrack"
    schema_name: ClassVar[str] = "Track"

    kind: Annotated[
        Literal["circuit", "sprint"],
        Meta(title="Race", description="Laps of a circuit, or a sprint from start to finish"),
    ] = "circuit"
    width: Annotated[
        int,
        Meta(title="Sheet width", description="In squares", ge=MIN_SHEET_SIZE, le=MAX_SHEET_SIZE),
    ] = 80
    height: Annotated[
        int,
        Meta(title="Sheet height", description="In squares", ge=MIN_SHEET_SIZE, le=MAX_SHEET_SIZE),
    ] = 56
    seats: Annotated[
        int, Meta(title="Cars", description="How many cars race by default", ge=1, le=MAX_CARS)
    ] = 2
    laps: Annotated[int, Meta(title="Laps", description="Of a circuit", ge=1, le=20)] = 1
    cutting: Annotated[
        Literal["forbidden", "allowed"],
        Meta(title="Cutting", description="If allowed, a move need only land on the track"),
    ] = "forbidden"
    order: Annotated[
        Literal["fixed", "rotating"],
        Meta(title="Turn order", description="If rotating, the next seat opens each round"),
    ] = "fixed"
    round_limit: Annotated[
        int, Meta(title="Round limit", description="The race ends there", ge=1, le=10_000)
    ] = 1000
    auto_gates: Annotated[
        bool,
        Meta(title="Automatic gates", description="Place start, checkpoints and finish for me"),
    ] = True
    shapes: Annotated[tuple[Shape, ...], Meta(max_length=MAX_SHAPES)] = ()
    start_line: Gate | None = None
    checkpoints: Annotated[tuple[Gate, ...], Meta(max_length=MAX_CHECKPOINTS)] = ()
    starts: Annotated[tuple[GridPoint, ...], Meta(max_length=MAX_POINTS)] = ()
    finishes: Annotated[tuple[GridPoint, ...], Meta(max_length=MAX_POINTS)] = ()

    def __post_init__(self) -> None:
        if count_points(self.shapes) > MAX_POINTS:
            raise ValueError(f"its shapes have more than the limit of {MAX_POINTS:,} points")


def control_points_of(shape: Shape) -> tuple[Position, ...]:
    """Return the positions that define a shape: a road's nodes, or the corners of any other."""
    if isinstance(shape, Road):
        return tuple(map(attrgetter("x", "y"), shape.nodes))
    return shape.corners


def count_points(shapes: tuple[Shape, ...]) -> int:
    """Return the number of control points in all the shapes together."""
    return sum(len(shape.nodes if isinstance(shape, Road) else shape.corners) for shape in shapes)
