"""The workshop at one moment, and what can be done in it. Times are in ticks."""

from typing import Annotated, Literal

from msgspec import Meta

from model.game import MOST_TICKS
from model.gilthead.blocks import Block, strength_of
from model.gilthead.level import LEGS, Blueprint, Workshop
from model.gilthead.river import TICK, Afloat, Raft
from model.gilthead.scoring import Verdict
from model.level import Value

SECOND, BENCH = round(1 / TICK), 6
WARNINGS, GNAWS = (13 * SECOND, 20 * SECOND), 25 * SECOND
LANDING, PER_BONUS, LINGERING = 24, 16, 50  # while a finished table is shown

_Leg = Annotated[int, Meta(ge=0, lt=LEGS)]
_Place = Annotated[int, Meta(ge=0, lt=BENCH)]


class Build(Value, frozen=True, tag_field="do", tag="build"):
    source: Literal["river", "bench"]
    number: int  # a raft's, or a place of the bench
    leg: _Leg


class Keep(Value, frozen=True, tag_field="do", tag="keep"):
    source: Literal["river", "bench"]
    number: int
    place: _Place


class Hold(Value, frozen=True, tag_field="do", tag="hold"):
    """A raft that is held can still be put down after its place has gone by."""

    raft: int | None


class Rush(Value, frozen=True, tag_field="do", tag="rush"):
    on: bool


class Change(Value, frozen=True, tag_field="do", tag="change"):
    """For a designer. The game then counts for no record."""

    raft: int
    block: Block


class Next(Value, frozen=True, tag_field="do", tag="next"):
    """Enough of the finished table."""


Deed = Build | Keep | Hold | Rush | Change | Next
Action = Annotated[int, Meta(ge=1, le=MOST_TICKS)] | Deed


class Shop(Value, frozen=True):
    """All that the player may know."""

    level: Workshop
    tick: int = 0
    river: Afloat = ()
    held: Raft | None = None
    rushing: bool = False
    bench: tuple[Block | None, ...] = (None,) * BENCH
    legs: tuple[tuple[Block, ...], ...] = ((),) * LEGS  # from the bottom
    placed: tuple[int, ...] = ()  # the legs, in the order that they got their blocks
    began: int = 0  # this blueprint
    idle_since: int = 0
    gnawed: tuple[int, int, int] | None = None  # the last time: when, the leg, and how high up
    gnaws: int = 0
    verdicts: tuple[Verdict, ...] = ()
    shown_since: int | None = None  # the last verdict, while it is
    changed: bool = False

    @property
    def number(self) -> int:
        """Of the blueprint on show."""
        return len(self.verdicts) - (self.shown_since is not None or self.over)

    @property
    def over(self) -> bool:
        return len(self.verdicts) == len(self.level.blueprints) and self.shown_since is None

    @property
    def blueprint(self) -> Blueprint:
        return self.level.blueprints[self.number]

    @property
    def strength(self) -> int:
        return sum(strength_of(block) for leg in self.legs for block in leg)

    @property
    def warnings(self) -> int:
        working = self.shown_since is None and not self.over
        return sum(self.tick - self.idle_since >= each for each in WARNINGS) * working

    @property
    def score(self) -> int:
        return sum(verdict.score for verdict in self.verdicts)

    def raft(self, number: int) -> Raft | None:
        rafts = (self.held, *(raft for _, raft in self.river))
        return next((raft for raft in rafts if raft and raft.number == number), None)


class State(Value, frozen=True):
    shop: Shop
    dice: int
    rafts: int = 0  # that have been launched
    bag: tuple[Block, ...] = ()


class View(Value, frozen=True):
    shop: Shop
    seat: int | None
