"""A park as it is drawn and stored (P1, P2, P13). x runs right and y down, in metres."""

from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from model.core.level import Level, Value
from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE, Position
from model.geometry.shape_fields import Hidden, Locked, ShapeName

MAX_NODES, MAX_TARGETS = 10_000, 1000
MAX_AREAS, MAX_CORNERS = 300, 4000
OVAL_SIDES = 32
SIDE_DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
# An attraction is the picture beside a target: the carousel or stall that a visitor looks at.
ATTRACTION_SIZE = 5.0  # metres across
_ATTRACTION_DISTANCE = 3.3  # metres from where the visitor stands to the attraction's centre

Mode = Literal["tour", "free", "growing"]
Surface = Literal["lawn", "paving", "pond", "building", "flowers", "trees"]
TargetKind = Literal["carousel", "fountain", "stall", "enclosure", "statue", "bandstand", "wheel"]
NodeRole = Literal["target", "free", "entrance", "exit"]
ROLE_NAMES = {"target": "Target", "free": "Free node", "entrance": "Entrance", "exit": "Exit"}
MODES: tuple[Mode, ...] = get_args(Mode)
SURFACES: tuple[Surface, ...] = get_args(Surface)
TARGET_KINDS: tuple[TargetKind, ...] = get_args(TargetKind)
WALKABLE_SURFACES = ("lawn", "paving")  # the other surfaces are obstacles

_METRES, _SPEED, _SECONDS, _MINUTES = (
    Meta(extra={"unit": unit}) for unit in (" m", " m/s", " s", " min")
)
XCoordinate = Annotated[float, Meta(title="x", ge=MIN_COORDINATE, le=MAX_COORDINATE), _METRES]
YCoordinate = Annotated[float, Meta(title="y", ge=MIN_COORDINATE, le=MAX_COORDINATE), _METRES]


# A polygon or oval of one surface. The docstrings of the stored classes go into the JSON schema.
class Area(Value, frozen=True, omit_defaults=True):
    """A patch of one surface. It covers earlier ones, so paving over a pond is a bridge."""

    surface: Annotated[Surface, Meta(title="Surface", description="People walk on lawn and paving")]
    corners: tuple[Position, ...]
    oval: bool = False  # within the box that has these two opposite corners
    name: ShapeName = ""
    hidden: Hidden = False
    locked: Locked = False

    def __post_init__(self) -> None:
        if len(self.corners) != 2 if self.oval else len(self.corners) < 3:
            raise ValueError("an area has three corners or more, and an oval two")


class Target(Value, frozen=True):
    """A node on which every visitor wants to stand once, to look at the attraction beside it."""

    name: Annotated[str, Meta(title="Name", max_length=60)]
    x: XCoordinate
    y: YCoordinate
    kind: Annotated[TargetKind, Meta(title="Kind", description="What it looks like")] = "fountain"
    side: Annotated[
        Literal["north", "east", "south", "west"],
        Meta(title="Drawn to the", description="Of the place where a visitor stands"),
    ] = "north"
    shortest: Annotated[
        float, Meta(title="Shortest look", description="In seconds", ge=0.1, le=3600), _SECONDS
    ] = 4.0
    longest: Annotated[
        float, Meta(title="Longest look", description="In seconds", ge=0.1, le=3600), _SECONDS
    ] = 8.0

    @property
    def at(self) -> Position:
        """Where a visitor stands to look."""
        return self.x, self.y

    @property
    def attraction_centre(self) -> Position:
        """The centre of the attraction that a visitor looks at."""
        dx, dy = SIDE_DIRECTIONS[self.side]
        return self.x + dx * _ATTRACTION_DISTANCE, self.y + dy * _ATTRACTION_DISTANCE


class ParkLevel(Level, frozen=True, kw_only=True):
    """A park's areas and nodes, with the options of the rules."""

    game: ClassVar[str] = "park"
    schema_name: ClassVar[str] = "Park"

    mode: Annotated[
        Mode,
        Meta(title="Mode", description="A fixed tour; free nodes to wait on; or nodes that grow"),
    ] = "free"
    arrivals: Annotated[
        float,
        Meta(title="Arrivals", description="Visitors a minute", ge=0.1, le=6000),
        Meta(extra={"unit": " a minute"}),
    ] = 2.0
    slowest: Annotated[
        float, Meta(title="Slowest walk", description="In metres a second", ge=0.2, le=10), _SPEED
    ] = 1.2
    fastest: Annotated[
        float, Meta(title="Fastest walk", description="In metres a second", ge=0.2, le=10), _SPEED
    ] = 1.8
    closing: Annotated[
        int,
        Meta(title="Closing time", description="Minutes until the gates close", ge=1, le=1440),
        _MINUTES,
    ] = 30
    spacing: Annotated[
        float,
        Meta(
            title="Spacing",
            description="Metres between a node that is made, or placed for a goal, and any other",
            ge=0.5,
            le=50,
        ),
        _METRES,
    ] = 2.0
    goal: Annotated[
        int,
        Meta(
            title="Goal",
            description="Visitors to get through; with none, the park is a sandbox",
            ge=0,
            le=100_000,
            extra={"least": "None", "unit": " visitors"},
        ),
    ] = 0
    goal_minutes: Annotated[
        int, Meta(title="Goal's time", description="In minutes", ge=1, le=1440), _MINUTES
    ] = 10
    budget: Annotated[
        int,
        Meta(title="Goal's budget", description="Free nodes to place", ge=0, le=1000),
        Meta(extra={"unit": " nodes"}),
    ] = 5
    areas: Annotated[tuple[Area, ...], Meta(max_length=MAX_AREAS)] = (
        Area("lawn", ((0.0, 0.0), (48.0, 0.0), (48.0, 30.0), (0.0, 30.0))),
    )
    targets: Annotated[tuple[Target, ...], Meta(max_length=MAX_TARGETS)] = ()  # in tour order
    free_nodes: tuple[Position, ...] = ()
    entrances: tuple[Position, ...] = ()
    exits: tuple[Position, ...] = ()

    def __post_init__(self) -> None:
        if sum(map(len, (self.targets, self.free_nodes, self.entrances, self.exits))) > MAX_NODES:
            raise ValueError(f"it has more than the limit of {MAX_NODES:,} nodes")
        if sum(OVAL_SIDES if a.oval else len(a.corners) for a in self.areas) > MAX_CORNERS:
            raise ValueError(f"its areas have more than the limit of {MAX_CORNERS:,} corners")

    def positions(self, role: NodeRole) -> tuple[Position, ...]:
        """Return the positions of the nodes with this role, in the level's order."""
        if role == "target":
            return tuple(target.at for target in self.targets)
        return {"free": self.free_nodes, "entrance": self.entrances, "exit": self.exits}[role]


ROLES: tuple[NodeRole, ...] = get_args(NodeRole)
