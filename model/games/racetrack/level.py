"""A racetrack as it is drawn and stored. x runs right and y down, in squares."""

from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from msgspec import Meta
from msgspec.structs import replace

from model.core.file_format import since_format
from model.core.level import Level, Value
from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE, Position
from model.geometry.shape_fields import Hidden, Locked, ShapeName

MAX_SHEET_SIZE = 1000
MIN_SHEET_SIZE = 8
MAX_CARS = 8
MAX_CHECKPOINTS = 64
MAX_SHAPES = 1000
MAX_POINTS = 10_000  # of all shapes together
MAX_LABELS, MAX_LABEL_LENGTH = 200, 100
MIN_WIDTH, MAX_WIDTH = 0.5, 100.0
MIN_LABEL_SIZE, MAX_LABEL_SIZE = 0.5, 100.0

Ground = Literal["grass", "desert", "snow", "town", "paper"]
Surface = Literal["track", "oil", "sand"]
_SQUARES = Meta(extra={"unit": " squares"})

GridCoordinate = Annotated[int, Meta(ge=int(MIN_COORDINATE), le=int(MAX_COORDINATE))]
GridPoint = tuple[GridCoordinate, GridCoordinate]  # also used for a velocity
Width = Annotated[float, Meta(title="Width", ge=MIN_WIDTH, le=MAX_WIDTH), _SQUARES]
XCoordinate = Annotated[float, Meta(title="x", ge=MIN_COORDINATE, le=MAX_COORDINATE), _SQUARES]
YCoordinate = Annotated[float, Meta(title="y", ge=MIN_COORDINATE, le=MAX_COORDINATE), _SQUARES]
ShapeSurface = Annotated[
    Surface,
    Meta(title="Surface", description="Oil and sand are patches that lie on the track"),
    since_format(2),
]
Cut = Annotated[bool, Meta(title="Cut out", description="Take it from the shapes drawn before it")]


# The names and docstrings of the classes below are published in the level's JSON Schema.
class Node(Value, frozen=True, array_like=True):
    """A control point of a road."""

    x: XCoordinate
    y: YCoordinate
    width: Width


class Road(Value, frozen=True, tag_field="shape", tag="road"):
    """A smooth band through its nodes."""

    nodes: Annotated[tuple[Node, ...], Meta(min_length=2)]
    closed: Annotated[bool, Meta(title="Closed loop")] = False
    cut: Cut = False
    surface: ShapeSurface = "track"
    name: ShapeName = ""
    hidden: Hidden = False
    locked: Locked = False


class Polygon(Value, frozen=True, tag_field="shape", tag="polygon"):
    """An area with straight edges, which is added to the track or cut from it."""

    corners: Annotated[tuple[Position, ...], Meta(min_length=3)]
    cut: Cut = False
    surface: ShapeSurface = "track"
    name: ShapeName = ""
    hidden: Hidden = False
    locked: Locked = False


class Ellipse(Value, frozen=True, tag_field="shape", tag="ellipse"):
    """An oval, given by two opposite corners of its box. It is added to the track or cut out."""

    corners: tuple[Position, Position]  # opposite corners of its box
    cut: Cut = False
    surface: ShapeSurface = "track"
    name: ShapeName = ""
    hidden: Hidden = False
    locked: Locked = False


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


class Label(Value, frozen=True):
    """A line of text on the sheet, centred on x and y. It has no effect on a race."""

    text: Annotated[str, Meta(title="Text", min_length=1, max_length=MAX_LABEL_LENGTH)]
    x: XCoordinate
    y: YCoordinate
    size: Annotated[
        float,
        Meta(title="Size", description="The letters' height", ge=MIN_LABEL_SIZE, le=MAX_LABEL_SIZE),
        _SQUARES,
    ] = 2.0
    angle: Annotated[
        float, Meta(title="Angle", description="Clockwise", ge=-180, le=180, extra={"unit": "°"})
    ] = 0.0


class RacetrackLevel(Level, frozen=True, kw_only=True):
    """A track's shapes, gates and start points, with the options of the rules."""

    # A circuit uses `start_line` and `checkpoints`; a sprint uses `starts`, and `finish_line` or
    # else `finishes`.
    game: ClassVar[str] = "racetrack"
    schema_name: ClassVar[str] = "Track"

    kind: Annotated[
        Literal["circuit", "sprint"],
        Meta(title="Race", description="Laps of a circuit, or a sprint from start to finish"),
    ] = "circuit"
    width: Annotated[
        int,
        Meta(title="Sheet width", ge=MIN_SHEET_SIZE, le=MAX_SHEET_SIZE),
        _SQUARES,
    ] = 80
    height: Annotated[
        int,
        Meta(title="Sheet height", ge=MIN_SHEET_SIZE, le=MAX_SHEET_SIZE),
        _SQUARES,
    ] = 56
    seats: Annotated[
        int, Meta(title="Cars", description="How many cars race by default", ge=1, le=MAX_CARS)
    ] = 2
    laps: Annotated[int, Meta(title="Laps", description="Of a circuit", ge=1, le=20)] = 1
    cutting: Annotated[
        Literal["forbidden", "allowed"],
        Meta(title="Cutting", description="If allowed, a move need only land on the track"),
    ] = "forbidden"
    crashes: Annotated[
        Literal["leave", "stop"],
        Meta(title="Crashes", description="A car leaves the track, or stops on it and waits"),
        since_format(2),
    ] = "leave"
    order: Annotated[
        Literal["fixed", "rotating"],
        Meta(title="Turn order", description="If rotating, the next seat opens each round"),
    ] = "fixed"
    round_limit: Annotated[
        int,
        Meta(title="Round limit", description="The race ends there", ge=1, le=10_000),
        Meta(extra={"unit": " rounds"}),
    ] = 1000
    ground: Annotated[
        Ground,
        Meta(title="Ground", description="How the sheet looks beside the track"),
        since_format(2, cosmetic=True),
    ] = "grass"
    auto_gates: Annotated[
        bool,
        Meta(title="Automatic gates", description="Place start, checkpoints and finish for me"),
    ] = True
    shapes: Annotated[tuple[Shape, ...], Meta(max_length=MAX_SHAPES)] = ()
    start_line: Gate | None = None
    checkpoints: Annotated[tuple[Gate, ...], Meta(max_length=MAX_CHECKPOINTS)] = ()
    starts: Annotated[tuple[GridPoint, ...], Meta(max_length=MAX_POINTS)] = ()
    finishes: Annotated[tuple[GridPoint, ...], Meta(max_length=MAX_POINTS)] = ()
    finish_line: Annotated[Gate | None, since_format(2)] = None
    labels: Annotated[
        tuple[Label, ...], Meta(max_length=MAX_LABELS), since_format(2, cosmetic=True)
    ] = ()

    def __post_init__(self) -> None:
        if count_points(self.shapes) > MAX_POINTS:
            raise ValueError(f"its shapes have more than the limit of {MAX_POINTS:,} points")

    def is_on_sheet(self, position: Position) -> bool:
        return 0 <= position[0] <= self.width and 0 <= position[1] <= self.height


def track_shapes(level: RacetrackLevel) -> tuple[Shape, ...]:
    """Return the shapes that make the track, without what only the editor's list knows of them."""
    return tuple(_bare(shape) for shape in level.shapes if shape.surface == "track")


def patch_shapes(level: RacetrackLevel) -> tuple[Shape, ...]:
    """Return the shapes of oil and sand, in the same way as `track_shapes`."""
    return tuple(_bare(shape) for shape in level.shapes if shape.surface != "track")


def _bare(shape: Shape) -> Shape:
    if shape.name or shape.hidden or shape.locked:
        return replace(shape, name="", hidden=False, locked=False)
    return shape


def control_points_of(shape: Shape) -> tuple[Position, ...]:
    """Return the positions that define a shape: a road's nodes, or the corners of any other."""
    if isinstance(shape, Road):
        return tuple(map(attrgetter("x", "y"), shape.nodes))
    return shape.corners


def count_points(shapes: tuple[Shape, ...]) -> int:
    """Return the number of control points in all the shapes together."""
    return sum(len(shape.nodes if isinstance(shape, Road) else shape.corners) for shape in shapes)
