"""The state of a Gilthead game, and the actions that change it. Times are in ticks."""

from itertools import chain
from typing import Annotated, Literal

from msgspec import Meta

from model.core.game import MAX_TICKS_PER_ACTION
from model.core.level import Value
from model.games.gilthead.blocks import Block, strength_of
from model.games.gilthead.level import BENCH_SLOTS, LEGS, Blueprint, GiltheadLevel
from model.games.gilthead.patterns import Legs
from model.games.gilthead.river import TICK_SECONDS, Raft, River
from model.games.gilthead.scoring import RULES_VERSION, Verdict

TICKS_PER_SECOND = round(1 / TICK_SECONDS)
# A finished table is shown in steps: its top lands, each bonus is announced, the result stays.
LANDING_TICKS, BONUS_TICKS, RESULT_TICKS = 24, 16, 50

_Leg = Annotated[int, Meta(ge=0, lt=LEGS)]
_BenchSlot = Annotated[int, Meta(ge=0, lt=BENCH_SLOTS)]


class Build(Value, frozen=True, tag_field="do", tag="build"):
    """Move a block from the river or the workbench onto a leg."""

    source: Literal["river", "bench"]
    number: int  # the raft's number, or the slot of the workbench
    leg: _Leg


class Keep(Value, frozen=True, tag_field="do", tag="keep"):
    """Move a raft's blocks onto the workbench, or a block from one of its slots to another."""

    source: Literal["river", "bench"]
    number: int
    place: _BenchSlot  # the slot to put it in


class Hold(Value, frozen=True, tag_field="do", tag="hold"):
    """Pick up a raft, or let go with None. A held raft can be put down after it has drifted off."""

    raft: int | None


class Rush(Value, frozen=True, tag_field="do", tag="rush"):
    """Speed the river up, or let it return to its usual pace."""

    on: bool


class Change(Value, frozen=True, tag_field="do", tag="change"):
    """Replace a raft's load with any block. This is for designers: the game then sets no record."""

    raft: int
    block: Block


class Next(Value, frozen=True, tag_field="do", tag="next"):
    """Stop showing the finished table, and go on."""


PlayerAction = Build | Keep | Hold | Rush | Change | Next
Action = (
    Annotated[int, Meta(ge=1, le=MAX_TICKS_PER_ACTION)] | PlayerAction
)  # a number is the clock's ticks


def rat_ticks(level: GiltheadLevel) -> tuple[int, int, int]:
    """Return how long the player may be idle before each warning, and before a gnaw (G8, G18)."""
    first = level.rat_warning * TICKS_PER_SECOND
    second = first + level.rat_threat * TICKS_PER_SECOND
    return first, second, second + level.rat_gnaw * TICKS_PER_SECOND


class ShopState(Value, frozen=True):
    """The workshop at one moment: everything that the player may know."""

    level: GiltheadLevel
    tick: int = 0
    river: River = ()
    held: Raft | None = None
    rushing: bool = False
    bench: tuple[Block | None, ...] = (None,) * BENCH_SLOTS
    legs: Legs = ((),) * LEGS
    placed: tuple[int, ...] = ()  # the leg that each of this table's blocks went on, in order
    began: int = 0  # when work on this blueprint began
    idle_since: int = 0  # when the piRat began to wait
    gnawed: tuple[int, int, int] | None = None  # the latest gnaw: its tick, leg and height
    gnaws: int = 0  # how many there have been in the whole game
    verdicts: tuple[Verdict, ...] = ()  # one for each finished table
    shown_since: int | None = None  # when the table on show was finished; None while building
    changed: bool = False  # whether a designer has used `Change`
    rules: int = RULES_VERSION

    @property
    def blueprint_index(self) -> int:
        """The index of the blueprint that is being built or shown."""
        return len(self.verdicts) - (self.shown_since is not None or self.is_over)

    @property
    def is_over(self) -> bool:
        return len(self.verdicts) == len(self.level.blueprints) and self.shown_since is None

    @property
    def blueprint(self) -> Blueprint:
        return self.level.blueprints[self.blueprint_index]

    @property
    def strength(self) -> int:
        """The strength of the blocks on the legs so far."""
        return sum(map(strength_of, chain(*self.legs)))

    @property
    def is_last_table(self) -> bool:
        return self.blueprint_index + 1 == len(self.level.blueprints)

    @property
    def rat_warnings(self) -> int:
        """How many warnings the piRat has given since it began to wait: 0, 1 or 2."""
        working = self.shown_since is None and not self.is_over
        idle = self.tick - self.idle_since
        return sum(idle >= each for each in rat_ticks(self.level)[:2]) if working else 0

    @property
    def score(self) -> int:
        return sum(verdict.score for verdict in self.verdicts)

    def find_raft(self, number: int) -> Raft | None:
        """Return the raft with this number if it is held or still in the river, or else None."""
        rafts = (self.held, *(raft for _, raft in self.river))
        return next((raft for raft in rafts if raft and raft.number == number), None)


class GiltheadState(Value, frozen=True):
    """The whole state of a game: the workshop, and what decides the blocks to come."""

    shop: ShopState
    rng_state: int
    rafts: int = 0  # how many have been launched
    bag: tuple[Block, ...] = ()  # the blocks left of the set, if the river is drawn from one


class GiltheadView(Value, frozen=True):
    """What the player sees, or an onlooker if `seat` is None."""

    shop: ShopState
    seat: int | None
