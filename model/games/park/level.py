"""A park as it is drawn and stored (P1, P2, P13). x runs right and y down, in metres."""

import struct
from typing import Annotated, ClassVar, Literal, get_args

from msgspec import Meta

from model.core.file_format import since_format, values_since_format
from model.core.level import Level, Value
from model.geometry.polygons import MAX_COORDINATE, MIN_COORDINATE, Position
from model.geometry.shape_fields import Hidden, Locked, ShapeName

MAX_NODES, MAX_TARGETS, MAX_SCENERY = 10_000, 1000, 1000
MAX_AREAS, MAX_CORNERS = 300, 4000
MAX_SPOTS, MAX_FOOTPRINT_CORNERS, MAX_PROPERTIES = 12, 64, 32  # of one target
MAX_ALL_FOOTPRINT_CORNERS = 8000
MIN_WIDTH, MAX_WIDTH = 0.2, 50.0
MAX_PICTURE_SIDE, MAX_PICTURE_BYTES, MAX_ALL_PICTURE_BYTES = 256, 300_000, 4_000_000
OVAL_SIDES = 32
SMOOTH_CORNER_COST = 4  # towards the limits, since the curve through it has that many or more
SIDE_DIRECTIONS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
# An attraction is what a visitor looks at from a target: the carousel, the stall or the lions.
# These two numbers place one that has no footprint of its own.
ATTRACTION_SIZE = 5.0  # metres across
ATTRACTION_DISTANCE = 3.3  # metres from where the visitor stands to the attraction's centre
# An export gives a target these properties itself.
RESERVED_PROPERTIES = (
    "role", "name", "kind", "order", "shortest", "longest", "appeal", "price", "target",
)  # fmt: skip
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"

Mode = Literal["tour", "free", "growing"]
Surface = Literal["lawn", "paving", "pond", "building", "flowers", "trees", "fence"]
_FirstKind = Literal["carousel", "fountain", "stall", "enclosure", "statue", "bandstand", "wheel"]
AnimalKind = Literal[
    "lions", "giraffes", "elephants", "zebras", "monkeys", "penguins",
    "flamingos", "bears", "seals", "crocodiles", "pandas",
]  # fmt: skip
_LaterKind = Literal[
    "teacups", "dodgems", "coaster", "swings", "maze", "ice cream", "cafe", "balloons", "gifts"
]
TargetKind = Literal[_FirstKind, _LaterKind, AnimalKind]
SceneryKind = Literal["tree", "blossom", "palm", "pine", "bush", "rock", "bench", "lamp", "parasol"]
NodeRole = Literal["target", "free", "entrance", "exit"]
ROLE_NAMES = {
    "target": "Target",
    "spot": "Viewing spot",
    "free": "Free node",
    "entrance": "Entrance",
    "exit": "Exit",
}
MODES: tuple[Mode, ...] = get_args(Mode)
ROLES: tuple[NodeRole, ...] = get_args(NodeRole)
SURFACES: tuple[Surface, ...] = get_args(Surface)
TARGET_KINDS: tuple[TargetKind, ...] = get_args(TargetKind)
ANIMAL_KINDS: tuple[TargetKind, ...] = (*get_args(AnimalKind), "enclosure")  # which has sheep
SCENERY_KINDS: tuple[SceneryKind, ...] = get_args(SceneryKind)
WALKABLE_SURFACES = ("lawn", "paving")  # the other surfaces are obstacles

_NEW, _NEW_LOOK = since_format(2), since_format(2, cosmetic=True)
_METRES, _SPEED, _SECONDS, _MINUTES, _COINS = (
    Meta(extra={"unit": unit}) for unit in (" m", " m/s", " s", " min", " coins")
)
XCoordinate = Annotated[float, Meta(title="x", ge=MIN_COORDINATE, le=MAX_COORDINATE), _METRES]
YCoordinate = Annotated[float, Meta(title="y", ge=MIN_COORDINATE, le=MAX_COORDINATE), _METRES]
Width = Annotated[float, Meta(title="Width", ge=MIN_WIDTH, le=MAX_WIDTH), _METRES]
AreaSurface = Annotated[
    Surface,
    Meta(title="Surface", description="People walk on lawn and paving"),
    values_since_format(2, ["fence"]),
]
Smooth = Annotated[bool, Meta(title="Smooth", description="A curve through the corners"), _NEW]
Closed = Annotated[bool, Meta(title="Closed loop"), _NEW]
TargetName = Annotated[str, Meta(title="Name", max_length=60)]
Kind = Annotated[
    TargetKind,
    Meta(title="Kind", description="What it looks like"),
    values_since_format(2, (*get_args(_LaterKind), *get_args(AnimalKind))),
]
Side = Annotated[
    Literal["north", "east", "south", "west"],
    Meta(title="Drawn to the", description="Of the place where a visitor stands"),
]
_LookTime = Annotated[float, Meta(ge=0.1, le=3600), _SECONDS]
ShortestLook = Annotated[_LookTime, Meta(title="Shortest look", description="In seconds")]
LongestLook = Annotated[_LookTime, Meta(title="Longest look", description="In seconds")]
Appeal = Annotated[
    int,
    Meta(title="Appeal", description="The chance that a visitor wants to see it", ge=1, le=100),
    Meta(extra={"unit": "%"}),
    _NEW,
]
Price = Annotated[
    int,
    Meta(title="On offer for", description="In a goal, it opens once it is bought", ge=0, le=1000),
    Meta(extra={"least": "Built already", "unit": " coins"}),
    _NEW,
]
AutoSpots = Annotated[
    bool,
    Meta(title="Place spots by the path", description="Moving a spot turns this off"),
    _NEW_LOOK,
]
PropertyValue = Annotated[str, Meta(max_length=1000)] | bool | int | float
Property = tuple[Annotated[str, Meta(min_length=1, max_length=60)], PropertyValue]
_MedalTime = Annotated[
    int, Meta(ge=0, le=86_400, extra={"least": "Automatic", "unit": " s"}), _NEW_LOOK
]


# The docstrings of the stored classes go into the JSON schema.
class Area(Value, frozen=True, omit_defaults=True):
    """A patch of one surface. It covers earlier ones, so paving over a pond is a bridge."""

    surface: AreaSurface
    corners: tuple[Position, ...]
    oval: bool = False  # within the box that has these two opposite corners
    name: ShapeName = ""
    hidden: Hidden = False
    locked: Locked = False
    smooth: Smooth = False
    # With a width for each corner, the area is a band along the corners, as a path or a fence is.
    widths: Annotated[tuple[Width, ...], _NEW] = ()
    closed: Closed = False  # of a band

    def __post_init__(self) -> None:
        if self.widths:
            if self.oval or len(self.widths) != len(self.corners) or len(self.corners) < 2:
                raise ValueError("a band has two corners or more, and a width for each")
        elif len(self.corners) != 2 if self.oval else len(self.corners) < 3:
            raise ValueError("an area has three corners or more, and an oval two")

    @property
    def is_path(self) -> bool:
        return self.surface == "paving" and bool(self.widths)

    @property
    def corner_cost(self) -> int:
        """How many corners the area counts as, towards `MAX_CORNERS`."""
        if self.oval:
            return OVAL_SIDES
        each = (SMOOTH_CORNER_COST if self.smooth else 1) * (2 if self.widths else 1)
        return each * len(self.corners)


class Target(Value, frozen=True):
    """An attraction, and the spots from which visitors look at it. x and y are its first spot."""

    name: TargetName
    x: XCoordinate
    y: YCoordinate
    kind: Kind = "fountain"
    side: Side = "north"  # it has no effect on a target with a footprint
    shortest: ShortestLook = 4.0
    longest: LongestLook = 8.0
    footprint: Annotated[tuple[Position, ...], Meta(max_length=MAX_FOOTPRINT_CORNERS), _NEW] = ()
    smooth: Smooth = False  # of the footprint
    more_spots: Annotated[tuple[Position, ...], Meta(max_length=MAX_SPOTS - 1), _NEW] = ()
    auto_spots: AutoSpots = False
    appeal: Appeal = 100
    price: Price = 0
    picture: Annotated[bytes, _NEW_LOOK] = b""  # a PNG, which is shown in place of the kind's
    properties: Annotated[tuple[Property, ...], Meta(max_length=MAX_PROPERTIES), _NEW_LOOK] = ()

    def __post_init__(self) -> None:
        if 0 < len(self.footprint) < 3:
            raise ValueError("a footprint has three corners or more")
        if self.picture:
            _check_picture(self.picture)
        names = [name for name, _ in self.properties]
        for name in names:
            if name in RESERVED_PROPERTIES:
                raise ValueError(f"every target has a property “{name}” already")
            if names.count(name) > 1:
                raise ValueError(f"a target has two properties called “{name}”")

    @property
    def at(self) -> Position:
        """The first viewing spot."""
        return self.x, self.y

    @property
    def spots(self) -> tuple[Position, ...]:
        """All the places where a visitor may stand to look."""
        return self.at, *self.more_spots

    @property
    def corners(self) -> tuple[Position, ...]:
        """The footprint's corners. Without any of its own, it is a square beside the first spot."""
        if self.footprint:
            return self.footprint
        (x, y), half = self.attraction_centre, ATTRACTION_SIZE / 2
        left, top, right, bottom = (round(n, 6) for n in (x - half, y - half, x + half, y + half))
        return (left, top), (right, top), (right, bottom), (left, bottom)

    @property
    def attraction_centre(self) -> Position:
        """The centre of the box round the footprint."""
        if self.footprint:
            xs, ys = zip(*self.footprint, strict=True)
            return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        dx, dy = SIDE_DIRECTIONS[self.side]
        return self.x + dx * ATTRACTION_DISTANCE, self.y + dy * ATTRACTION_DISTANCE

    @property
    def mean_look(self) -> float:
        """In seconds."""
        return (self.shortest + self.longest) / 2


def _check_picture(png: bytes) -> None:
    if not png.startswith(_PNG_START) or len(png) < len(_PNG_START) + 8:
        raise ValueError("a target's picture is not a PNG")
    side = max(struct.unpack_from(">II", png, len(_PNG_START)))
    if side > MAX_PICTURE_SIDE or len(png) > MAX_PICTURE_BYTES:
        raise ValueError(
            f"a target's picture is over the limit of {MAX_PICTURE_SIDE} pixels a side, "
            f"or of {MAX_PICTURE_BYTES // 1000} kB"
        )


class Scenery(Value, frozen=True, omit_defaults=True):
    """A single tree, a bench or the like. Where attractions are solid, so is this."""

    kind: Annotated[SceneryKind, Meta(title="Kind")]
    x: XCoordinate
    y: YCoordinate
    # `_NEW` leaves an angle of 0 out of files, which `omit_defaults` does not do for every float.
    angle: Annotated[
        float,
        Meta(title="Angle", description="Clockwise", ge=-360, le=360, extra={"unit": "°"}),
        _NEW,
    ] = 0.0
    size: Annotated[
        int, Meta(title="Size", description="Of the usual", ge=30, le=400, extra={"unit": "%"})
    ] = 100

    @property
    def at(self) -> Position:
        return self.x, self.y


class ParkLevel(Level, frozen=True, kw_only=True):
    """A park's areas and nodes, with the options of the rules."""

    game: ClassVar[str] = "park"
    schema_name: ClassVar[str] = "Park"

    mode: Annotated[
        Mode,
        Meta(title="Mode", description="A fixed tour; free nodes to wait on; or nodes that grow"),
    ] = "free"
    walking: Annotated[
        Literal["anywhere", "paths"],
        Meta(title="Walking", description="Whether visitors keep to the paving, or cross the lawn"),
        _NEW,
    ] = "anywhere"
    serving: Annotated[
        Literal["longest wait", "first come"],
        Meta(title="Serving", description="Who gets a node that several visitors want"),
        _NEW,
    ] = "longest wait"
    solid: Annotated[
        bool,
        Meta(title="Solid attractions", description="Visitors walk round attractions and scenery"),
        _NEW,
    ] = False
    strolling: Annotated[
        bool,
        Meta(title="Strolling", description="Waiting visitors move from one free node to another"),
        _NEW,
    ] = False
    patience: Annotated[
        int,
        Meta(
            title="Patience",
            description="Seconds that a visitor waits before giving up one target",
            ge=0,
            le=3600,
            extra={"least": "Endless", "unit": " s", "sweep_step": 30},
        ),
        _NEW,
    ] = 0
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
    silver: Annotated[
        _MedalTime, Meta(title="Silver within", description="The goal's time for a silver medal")
    ] = 0
    gold: Annotated[
        _MedalTime, Meta(title="Gold within", description="The goal's time for a gold medal")
    ] = 0
    goal_satisfaction: Annotated[
        int,
        Meta(
            title="Satisfaction",
            description="The mean satisfaction that the goal asks for, of those who have left",
            ge=0,
            le=100,
            extra={"least": "Any", "unit": "%"},
        ),
        _NEW,
    ] = 0
    budget: Annotated[
        int,
        Meta(title="Goal's budget", description="A free node costs one coin", ge=0, le=1000),
        _COINS,
    ] = 5
    spot_price: Annotated[
        int,
        Meta(title="A spot costs", description="Coins of the goal's budget", ge=0, le=1000),
        Meta(extra={"least": "Not for sale", "unit": " coins"}),
        _NEW,
    ] = 0
    areas: Annotated[tuple[Area, ...], Meta(max_length=MAX_AREAS)] = (
        Area("lawn", ((0.0, 0.0), (48.0, 0.0), (48.0, 30.0), (0.0, 30.0))),
    )
    targets: Annotated[tuple[Target, ...], Meta(max_length=MAX_TARGETS)] = ()  # in tour order
    free_nodes: tuple[Position, ...] = ()
    entrances: tuple[Position, ...] = ()
    exits: tuple[Position, ...] = ()
    scenery: Annotated[tuple[Scenery, ...], Meta(max_length=MAX_SCENERY), _NEW] = ()

    def __post_init__(self) -> None:
        targets, others = self.targets, (self.free_nodes, self.entrances, self.exits)
        if sum(map(len, (targets, *others, *(each.more_spots for each in targets)))) > MAX_NODES:
            raise ValueError(f"it has more than the limit of {MAX_NODES:,} nodes")
        if sum(area.corner_cost for area in self.areas) > MAX_CORNERS:
            raise ValueError(f"its areas have more than the limit of {MAX_CORNERS:,} corners")
        corners = sum(len(t.footprint) * (SMOOTH_CORNER_COST if t.smooth else 1) for t in targets)
        if corners > MAX_ALL_FOOTPRINT_CORNERS:
            raise ValueError(
                f"its footprints have more than the limit of {MAX_ALL_FOOTPRINT_CORNERS:,} corners"
            )
        if sum(len(target.picture) for target in targets) > MAX_ALL_PICTURE_BYTES:
            raise ValueError(
                f"its pictures take more than the limit of {MAX_ALL_PICTURE_BYTES // 10**6} MB"
            )

    def positions(self, role: NodeRole) -> tuple[Position, ...]:
        """Return the positions of the nodes with this role, in the level's order.

        A target's is that of its first spot.
        """
        if role == "target":
            return tuple(target.at for target in self.targets)
        return {"free": self.free_nodes, "entrance": self.entrances, "exit": self.exits}[role]

    @property
    def node_positions(self) -> list[Position]:
        """The positions of all nodes, with every spot of every target."""
        spots = (spot for target in self.targets for spot in target.spots)
        return [*spots, *self.free_nodes, *self.entrances, *self.exits]

    def is_on_offer(self, target: Target) -> bool:
        """Return whether a target stays shut until it is bought (P21). A sandbox has none."""
        return bool(self.goal and target.price)
