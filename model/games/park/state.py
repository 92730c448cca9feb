"""The state of a running park, and the actions that change it. Times are in ticks (P14).

One play of a park is called a run. Nodes and visitors are known by their numbers, and a set of
targets is an int with one bit for each node number. A target's own node is its first viewing spot.
"""

from copy import copy
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from model.core.file_format import since_format
from model.core.game import MAX_TICKS_PER_ACTION, Outcome
from model.core.level import Value
from model.games.park.level import NodeRole, ParkLevel, Target
from model.games.park.pathfinding import Route, distance
from model.games.park.routing import Router
from model.geometry.polygons import Position

TICK_SECONDS = 0.1  # seconds
TICKS_PER_MINUTE = 600
STROLLING_PACE = 0.6  # as a share of the walking speed


class AddNode(Value, frozen=True, tag_field="do", tag="add"):
    """The action that adds a node other than a target."""

    role: Literal["free", "entrance", "exit"]
    at: Position


class AddTarget(Value, frozen=True, tag_field="do", tag="add target"):
    """The action that adds a target and inserts it into the tour."""

    target: Target
    place: int  # the index in the tour


class MoveNode(Value, frozen=True, tag_field="do", tag="move"):
    """The action that moves the node with this number. A target takes all its spots along."""

    node: int
    to: Position
    # For a target, new places for all its spots. Its attraction still moves as `to` says.
    spots: Annotated[tuple[Position, ...], since_format(2)] = ()


_NodeNumber = Annotated[int, since_format(2)]  # so that a match with such an action says format 2


class AddSpot(Value, frozen=True, tag_field="do", tag="add spot"):
    """The action that gives the target with this number another viewing spot."""

    node: _NodeNumber
    at: Position


class MoveSpot(Value, frozen=True, tag_field="do", tag="move spot"):
    """The action that moves one viewing spot, and leaves its attraction where it is."""

    node: _NodeNumber
    to: Position


class RemoveSpot(Value, frozen=True, tag_field="do", tag="remove spot"):
    """The action that removes one viewing spot of a target that has others."""

    node: _NodeNumber


class BuyTarget(Value, frozen=True, tag_field="do", tag="buy"):
    """The action that opens the target with this number, which a goal has on offer (P21)."""

    node: _NodeNumber


class SellNode(Value, frozen=True, tag_field="do", tag="sell"):
    """The action that takes back a purchase for a goal, before the clock has started."""

    node: _NodeNumber


class RemoveNode(Value, frozen=True, tag_field="do", tag="remove"):
    """The action that removes the node with this number."""

    node: int


class CloseGates(Value, frozen=True, tag_field="do", tag="close"):
    """The action that closes the gates now, ahead of closing time."""


LiveEdit = (
    AddNode
    | AddTarget
    | MoveNode
    | RemoveNode
    | CloseGates
    | AddSpot
    | MoveSpot
    | RemoveSpot
    | BuyTarget
    | SellNode
)
Action = (
    Annotated[int, Meta(ge=1, le=MAX_TICKS_PER_ACTION)] | LiveEdit
)  # the clock's action is a tick count


class Node(Value, frozen=True):
    """A target, further viewing spot, free node, entrance or exit of a running park."""

    role: NodeRole | Literal["spot"]
    at: Position
    reachable: bool
    # "added" is by the player during the run; "made" is by the park itself, in the growing mode.
    origin: Literal["level", "added", "made"] = "level"
    target: Target | None = None  # in a target's own node. Its `more_spots` are not kept up
    looks_at: int | None = None  # in every viewing spot, its target's number


class Visitor(Value, frozen=True):
    """One person inside the park, and their current activity."""

    number: int  # in the order of admission
    speed: float  # metres a tick
    admitted: int  # the tick of admission
    queued: int  # ticks spent in the queue outside
    since: int  # the tick at which the last look ended, or of admission
    route: Route  # a single point while the visitor stands still
    start: int  # the tick at which the current activity began
    doing: Literal["walking", "looking", "waiting", "strolling", "leaving"] = "waiting"
    until: int = -1  # the tick at which the current activity ends; -1 while waiting
    node: int | None = None  # the node that the visitor owns
    seen: int = 0  # the set of targets seen
    passed: int = 0  # how many stops of the tour are behind, counting the one owned now
    waited: int = 0  # total ticks spent waiting before `start`
    ignored: int = 0  # the set of targets that have no appeal for them (P18)
    given_up: int = 0  # the set of targets that they would not wait for
    gave_up_at: int = -1  # the tick at which they last did so
    patient_until: int = -1  # the tick at which they give one up; -1 while they are not waiting
    strolls_at: int = -1  # the tick at which they move on from their free node (P19)

    @property
    def pace(self) -> float:
        """The metres a tick at which the visitor follows their present route."""
        return self.speed * STROLLING_PACE if self.doing == "strolling" else self.speed

    @property
    def is_waiting(self) -> bool:
        """Whether the visitor can claim a target, as someone who strolls can too."""
        return self.doing in ("waiting", "strolling")

    def route_walked(self, tick: float) -> Route:
        """Return the part of the route walked by `tick`. It ends at the visitor's position."""
        remaining = (tick - self.start) * self.pace
        for count, (a, b) in enumerate(pairwise(self.route), 1):
            if remaining < (length := distance(a, b)):
                share = remaining / length
                here = a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share
                return (*self.route[:count], here)
            remaining -= length
        return self.route


class TargetUsage(Value, frozen=True):
    """How much one target has been used.

    A period's first tick is subtracted from a count of ticks when it begins, and its last tick is
    added when it ends. Read them with `usage_now`, which allows for the periods that are still
    under way. The periods of all the target's spots are added up.
    """

    held: int = 0  # ticks with an owner
    looked: int = 0  # ticks of being looked at
    looks: int = 0  # completed looks
    available: int = 0  # ticks for which its spots could be used
    give_ups: int = 0  # visitors who ran out of patience for it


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
    give_ups: int = 0
    satisfaction: int = 0  # in millionths, added up over the visitors who have left

    @property
    def mean_satisfaction(self) -> float:
        """The mean over those who have left, from 0 to 1. It is 1 until somebody has."""
        return self.satisfaction / (1e6 * self.left) if self.left else 1.0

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
    held: bytes  # 32-bit triples: a target's number, its spots' ticks with an owner, and in all


_MUTABLE = (dict, list, bytearray, Totals)


class ParkState(Struct, kw_only=True):
    """The whole state of a run.

    It is never changed once the rules have returned it: they work on a `mutable_copy`.
    """

    level: ParkLevel
    router: Router  # of the piece of ground that the park runs on
    seed: int
    rng_state: int
    tick: int = 0
    closed: bool = False
    frozen: bool = False  # there are visitors, and all of them are waiting
    outcome: Outcome | None = None
    edit_count: int = 0

    nodes: dict[int, Node] = field(default_factory=dict)
    tour: list[int] = field(default_factory=list)  # the targets' numbers
    on_offer: int = 0  # the set of targets that are shut until they are bought
    owners: dict[int, int] = field(default_factory=dict)  # node number -> visitor number
    visitors: dict[int, Visitor] = field(default_factory=dict)
    next_arrival: float = 0.0
    queue_head_arrival: float = 0.0  # the tick at which the first in the queue arrived

    # Indexes derived from the fields above, which spare the rules a search.
    entrances: tuple[int, ...] = ()  # reachable ones only, as in the next three fields
    exits: tuple[int, ...] = ()
    reachable_targets: int = 0  # a set of targets
    free_count: int = 0
    niche_targets: int = 0  # the set of targets that not everybody wants
    spot_count: int = 0
    spots: dict[int, tuple[int, ...]] = field(default_factory=dict)  # open ones, by target
    unowned_targets: int = 0  # the set of targets that have an unowned spot
    unwanted_targets: int = 0  # the unowned targets that no waiting visitor wants
    node_positions: bytearray = field(default_factory=bytearray)  # x and y as doubles, by node
    vacant: bytearray = field(default_factory=bytearray)  # by node: 1 if free and unowned
    vacant_made_nodes: list[int] = field(default_factory=list)  # vacant nodes of origin "made"
    reusable_numbers: list[int] = field(default_factory=list)  # numbers of removed made nodes
    crowding: bytearray = field(default_factory=bytearray)  # see `PlacementGrid`
    due: list[tuple[int, int]] = field(default_factory=list)  # a heap of (until, visitor number)
    # Another heap, of each `patient_until` and `strolls_at` with its visitor's number.
    reminders: list[tuple[int, int]] = field(default_factory=list)
    # The waiting visitors in their turn, as (rank, visitor number, set of wanted targets).
    waiting: list[tuple[int, int, int]] = field(default_factory=list)
    # Those of them who have no free node to wait on, as (rank, visitor number).
    needing_free_node: list[tuple[int, int]] = field(default_factory=list)

    totals: Totals = field(default_factory=Totals)
    target_usage: dict[int, TargetUsage] = field(default_factory=dict)
    samples: list[Sample] = field(default_factory=list)
    sample_interval: int = 50  # ticks
    walking_heat: bytes = b""  # this and the next are heat maps, packed by `HeatGrid`
    waiting_heat: bytes = b""
    walked: int = 0  # millimetres of finished walks
    walked_on_paving: int = 0

    @property
    def budget_left(self) -> int:
        """How many coins the player may still spend for the goal."""
        return self.level.budget - sum(map(self.paid_for, self.nodes))

    def paid_for(self, number: int) -> int:
        """Return how many coins of a goal's budget the player has spent on a node."""
        node = self.nodes[number]
        if node.target:
            return 0 if self.on_offer >> number & 1 else node.target.price
        if node.origin != "added":
            return 0
        return self.level.spot_price if node.role == "spot" else 1

    def target(self, number: int) -> Target:
        """Return the target that has this number, or that this viewing spot belongs to."""
        looks_at = self.nodes[number].looks_at
        target = None if looks_at is None else self.nodes[looks_at].target
        assert target
        return target

    def spots_of(self, target: int) -> list[int]:
        """Return the numbers of all of a target's spots, even those that nobody can use."""
        return sorted(number for number, node in self.nodes.items() if node.looks_at == target)

    def turn_of(self, visitor: Visitor) -> tuple[int, int]:
        """Return a visitor's rank and number. The lowest pair is served first (P7, P20)."""
        return 0 if self.level.serving == "first come" else visitor.since, visitor.number

    def mutable_copy(self) -> "ParkState":
        """Return a copy with its own containers and totals. Their frozen contents are shared."""
        duplicate = copy(self)
        for name in self.__struct_fields__:
            if isinstance(value := getattr(self, name), _MUTABLE):
                setattr(duplicate, name, copy(value))
        return duplicate


class ParkView(Value, frozen=True):
    """What a seat sees, which is the whole state: a park has no secrets."""

    run: ParkState
    seat: int | None
