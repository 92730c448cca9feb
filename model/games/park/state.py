"""The state of a running park, and the actions that change it. Times are in ticks (P14).

One play of a park is called a run. Nodes and visitors are known by their numbers, and a set of
targets is an int with one bit for each node number.
"""

from copy import copy
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from model.core.game import MAX_TICKS_PER_ACTION, Outcome
from model.core.level import Value
from model.games.park.ground import ground_pieces
from model.games.park.level import NodeRole, ParkLevel, Target
from model.games.park.pathfinding import Pathfinder, Route, distance
from model.geometry.polygons import Position

TICK_SECONDS = 0.1  # seconds
TICKS_PER_MINUTE = 600


class AddNode(Value, frozen=True, tag_field="do", tag="add"):
    """The action that adds a node other than a target."""

    role: Literal["free", "entrance", "exit"]
    at: Position


class AddTarget(Value, frozen=True, tag_field="do", tag="add target"):
    """The action that adds a target and inserts it into the tour."""

    target: Target
    place: int  # the index in the tour


class MoveNode(Value, frozen=True, tag_field="do", tag="move"):
    """The action that moves the node with this number."""

    node: int
    to: Position


class RemoveNode(Value, frozen=True, tag_field="do", tag="remove"):
    """The action that removes the node with this number."""

    node: int


class CloseGates(Value, frozen=True, tag_field="do", tag="close"):
    """The action that closes the gates now, ahead of closing time."""


LiveEdit = AddNode | AddTarget | MoveNode | RemoveNode | CloseGates
Action = (
    Annotated[int, Meta(ge=1, le=MAX_TICKS_PER_ACTION)] | LiveEdit
)  # the clock's action is a tick count


class Node(Value, frozen=True):
    """A target, free node, entrance or exit of a running park."""

    role: NodeRole
    at: Position
    reachable: bool
    # "added" is by the player during the run; "made" is by the park itself, in the growing mode.
    origin: Literal["level", "added", "made"] = "level"
    target: Target | None = None


class Visitor(Value, frozen=True):
    """One person inside the park, and their current activity."""

    number: int  # in the order of admission
    speed: float  # metres a tick
    admitted: int  # the tick of admission
    queued: int  # ticks spent in the queue outside
    since: int  # the tick at which the last look ended, or of admission; earliest is served first
    route: Route  # a single point while the visitor stands still
    start: int  # the tick at which the current activity began
    doing: Literal["walking", "looking", "waiting", "leaving"] = "waiting"
    until: int = -1  # the tick at which the current activity ends; -1 while waiting
    node: int | None = None  # the node that the visitor owns
    seen: int = 0  # the set of targets seen
    passed: int = 0  # how many stops of the tour are behind, counting the one owned now
    waited: int = 0  # total ticks spent waiting before `start`

    def route_walked(self, tick: float) -> Route:
        """Return the part of the route walked by `tick`. It ends at the visitor's position."""
        remaining = (tick - self.start) * self.speed
        for count, (a, b) in enumerate(pairwise(self.route), 1):
            if remaining < (length := distance(a, b)):
                share = remaining / length
                here = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
                return (*self.route[:count], here)
            remaining -= length
        return self.route


class TargetUsage(Value, frozen=True):
    """How much one target has been used.

    A period's first tick is subtracted from `held` or `looked` when it begins, and its last tick is
    added when it ends. Read them with `ticks_owned` and `ticks_looked_at`, which allow for a period
    that is still under way.
    """

    opened: int  # the tick at which the target was added
    held: int = 0  # ticks with an owner
    looked: int = 0  # ticks of being looked at
    looks: int = 0  # completed looks


class Totals(Struct):
    """A run's cumulative counts."""

    arrived: int = 0
    admitted: int = 0
    left: int = 0
    turned_away: int = 0
    freezes: int = 0
    most_inside: int = 0
    # A wait for a target lasts from the last look, or admission, until the target is claimed.
    waits: int = 0  # how many have ended
    waited: int = 0  # their ticks in all
    queued: int = 0  # ticks that admitted visitors spent in the queue

    @property
    def inside(self) -> int:
        return self.admitted - self.left

    @property
    def queueing(self) -> int:
        return self.arrived - self.admitted - self.turned_away


class Sample(Value, frozen=True):
    """The totals at one tick, for the charts and the CSV export."""

    tick: int
    totals: Totals
    held: bytes  # 32-bit pairs: a target's number, and its ticks with an owner


class ParkState(Struct, kw_only=True):
    """The whole state of a run.

    It is never changed once the rules have returned it: they work on a `mutable_copy`.
    """

    level: ParkLevel
    piece_index: int  # which piece of the ground the park runs on
    seed: int
    rng_state: int
    tick: int = 0
    closed: bool = False
    frozen: bool = False  # there are visitors, and all of them are waiting
    outcome: Outcome | None = None
    edit_count: int = 0

    nodes: dict[int, Node] = field(default_factory=dict)
    tour: list[int] = field(default_factory=list)  # the targets' numbers
    owners: dict[int, int] = field(default_factory=dict)  # node number -> visitor number
    visitors: dict[int, Visitor] = field(default_factory=dict)
    next_arrival: float = 0.0
    queue_head_arrival: float = 0.0  # the tick at which the first in the queue arrived

    # Indexes derived from the fields above, which spare the rules a search.
    entrances: tuple[int, ...] = ()  # reachable ones only, as in the next three fields
    exits: tuple[int, ...] = ()
    reachable_targets: int = 0  # a set of targets
    free_count: int = 0
    unowned_targets: int = 0  # a set of targets
    unwanted_targets: int = 0  # the unowned targets that no waiting visitor wants
    node_positions: bytearray = field(default_factory=bytearray)  # x and y as doubles, by node
    vacant: bytearray = field(default_factory=bytearray)  # by node: 1 if free and unowned
    vacant_made_nodes: list[int] = field(default_factory=list)  # vacant nodes of origin "made"
    reusable_numbers: list[int] = field(default_factory=list)  # numbers of removed made nodes
    crowding: bytearray = field(default_factory=bytearray)  # see `PlacementGrid`
    due: list[tuple[int, int]] = field(default_factory=list)  # a heap of (until, visitor number)
    # The waiting visitors, sorted, as (since, visitor number, set of wanted targets).
    waiting: list[tuple[int, int, int]] = field(default_factory=list)
    # Those of them who have no free node to wait on, as (since, visitor number).
    needing_free_node: list[tuple[int, int]] = field(default_factory=list)

    totals: Totals = field(default_factory=Totals)
    target_usage: dict[int, TargetUsage] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)
    sample_interval: int = 50  # ticks
    walking_heat: bytes = b""  # this and the next are heat maps, packed by `HeatGrid`
    waiting_heat: bytes = b""

    @property
    def pathfinder(self) -> Pathfinder:
        return ground_pieces(self.level.areas)[self.piece_index]

    @property
    def budget_left(self) -> int:
        """How many more free nodes the player may place for the goal."""
        return self.level.budget - sum(node.origin == "added" for node in self.nodes.values())

    def mutable_copy(self) -> "ParkState":
        """Return a copy with its own containers and totals. Their frozen contents are shared."""
        duplicate = copy(self)
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), dict | list | bytearray | Totals):
                setattr(duplicate, name, copy(value))
        return duplicate


class ParkView(Value, frozen=True):
    """What a seat sees, which is the whole state: a park has no secrets."""

    run: ParkState
    seat: int | None
