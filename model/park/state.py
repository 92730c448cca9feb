"""A park while it runs, and what can be done to it. Times are in ticks (P14)."""

from copy import copy
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from model.figures import Spot
from model.game import MOST_TICKS, Outcome
from model.level import Value
from model.park.ground import pieces_of
from model.park.level import Park, Role, Target
from model.park.ways import Route, Ways, distance

TICK = 0.1  # seconds
MINUTE = 600


class AddNode(Value, frozen=True, tag_field="do", tag="add"):
    role: Literal["free", "entrance", "exit"]
    at: Spot


class AddTarget(Value, frozen=True, tag_field="do", tag="add target"):
    target: Target
    place: int  # in the tour, from 0


class Move(Value, frozen=True, tag_field="do", tag="move"):
    node: int
    to: Spot


class Remove(Value, frozen=True, tag_field="do", tag="remove"):
    node: int


class Close(Value, frozen=True, tag_field="do", tag="close"):
    """Closing time, now."""


Edit = AddNode | AddTarget | Move | Remove | Close
Action = Annotated[int, Meta(ge=1, le=MOST_TICKS)] | Edit  # the clock's is a number of ticks


class Node(Value, frozen=True):
    role: Role
    at: Spot
    reachable: bool
    origin: Literal["level", "added", "made"] = "level"
    target: Target | None = None


class Visitor(Value, frozen=True):
    number: int  # in the order of admission
    speed: float  # metres a tick
    admitted: int
    queued: int  # how long he stood outside
    since: int  # his last look's end, or his admission
    route: Route  # one point, while he stands
    start: int  # of what he is doing
    doing: Literal["walking", "looking", "waiting", "leaving"] = "waiting"
    until: int = -1
    node: int | None = None  # that he owns
    seen: int = 0  # a bit for each target's number
    passed: int = 0  # places of the tour, with the one that he holds
    waited: int = 0  # standing idle, in all, before `start`

    def trodden(self, tick: float) -> Route:
        """His route, as far as he has come."""
        left = (tick - self.start) * self.speed
        for count, (a, b) in enumerate(pairwise(self.route), 1):
            if left < (length := distance(a, b)):
                share = left / length
                here = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
                return (*self.route[:count], here)
            left -= length
        return self.route


class Use(Value, frozen=True):
    """Of a target. A spell that is still under way has only had its beginning taken off."""

    opened: int
    held: int = 0
    looked: int = 0
    looks: int = 0


class Totals(Struct):
    arrived: int = 0
    admitted: int = 0
    left: int = 0
    turned_away: int = 0
    freezes: int = 0
    most_inside: int = 0
    waits: int = 0  # for a target, from the last look or admission until it was claimed
    waited: int = 0
    queued: int = 0

    @property
    def inside(self) -> int:
        return self.admitted - self.left

    @property
    def queueing(self) -> int:
        return self.arrived - self.admitted - self.turned_away


class Sample(Value, frozen=True):
    tick: int
    totals: Totals
    held: bytes  # 32-bit pairs: a target's number, and for how long it has had an owner


class Run(Struct, kw_only=True):
    """Never changed once the rules have handed it out: they work on a `fork`."""

    level: Park
    piece: int  # of the ground
    seed: int
    dice: int
    tick: int = 0
    closed: bool = False
    frozen: bool = False
    outcome: Outcome | None = None
    edits: int = 0

    nodes: dict[int, Node] = field(default_factory=dict)
    tour: list[int] = field(default_factory=list)  # the targets' numbers
    owners: dict[int, int] = field(default_factory=dict)
    visitors: dict[int, Visitor] = field(default_factory=dict)
    next_arrival: float = 0.0
    first_in_queue: float = 0.0  # when he came

    # These follow from the above, and spare the rules a search.
    entrances: tuple[int, ...] = ()  # that can be reached, as with the next three
    exits: tuple[int, ...] = ()
    targets: int = 0  # a bit for each
    free_count: int = 0
    unowned: int = 0  # a bit for each target
    spurned: int = 0  # unowned targets that nobody who waits wants
    places: bytearray = field(default_factory=bytearray)  # x and y by node
    vacant: bytearray = field(default_factory=bytearray)  # 1 for a free node that is to be had
    made: list[int] = field(default_factory=list)  # the vacant ones that were made
    spare: list[int] = field(default_factory=list)  # numbers that made nodes have had
    crowding: bytearray = field(default_factory=bytearray)
    due: list[tuple[int, int]] = field(default_factory=list)  # a heap of ticks and visitors
    waiting: list[tuple[int, int, int]] = field(default_factory=list)  # since, who, what he wants
    homeless: list[tuple[int, int]] = field(default_factory=list)  # those of them with no free node

    totals: Totals = field(default_factory=Totals)
    uses: dict[int, Use] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)
    sample_every: int = 50
    walked: bytes = b""  # heat maps
    stood: bytes = b""

    @property
    def ways(self) -> Ways:
        return pieces_of(self.level.areas)[self.piece]

    @property
    def budget_left(self) -> int:
        return self.level.budget - sum(node.origin == "added" for node in self.nodes.values())

    def fork(self) -> "Run":
        twin = copy(self)
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), dict | list | bytearray | Totals):
                setattr(twin, name, copy(value))
        return twin


class View(Value, frozen=True):
    run: Run
    seat: int | None
