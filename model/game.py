"""What a game must provide. Matches, files, bots and windows are written against this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from model.errors import Refused
from model.importing import Importer
from model.level import Level, Problem, Value

if TYPE_CHECKING:
    from model.lab.gauge import Gauge

L = TypeVar("L", bound=Level)
State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")
Seen = TypeVar("Seen", contravariant=True)
Chosen = TypeVar("Chosen", covariant=True)

CLOCK = -1
"""The seat of the clock in a real-time game. Its ticks are logged like anyone's actions."""

MASTER = -2
"""Who views a secret game from above, and sees everything. It is never a seat that acts."""

MOST_TICKS = 600
"""In one action of a clock that `batches`."""

Progress = Callable[[int], None]
"""Told now and then how much work is done. It stops the work by raising."""


def unwatched(done: int) -> None:
    """The `Progress` of work that nobody follows."""


class Outcome(Value, frozen=True):
    """`places` and `scores` are by seat. Seats that tie share a place."""

    winners: tuple[int, ...]
    places: tuple[int, ...]
    scores: tuple[int, ...]


class Par(Value, frozen=True):
    """The best possible play, from the start on. An empty path proves that there is none."""

    path: tuple[tuple[int, int], ...]
    states: int = 0

    @property
    def turns(self) -> int | None:
        return len(self.path) - 1 if self.path else None


@dataclass(frozen=True)
class Analysis:
    problems: tuple[Problem, ...]
    par: Par | None = None  # None if there was no search, or it gave up
    findings: Any = None  # whatever else the game's editor shows


class Bot(Protocol[Seen, Chosen]):
    def choose(self, view: Seen, progress: Progress = unwatched) -> Chosen | None:
        """The seat's next action. None lets the clock run, in a game that has one.

        A bot that may think for long calls `progress` several times a second, with the number of
        positions that it has looked at. It can be asked again after `progress` has raised.
        """


@dataclass(frozen=True)
class Clock(Generic[Action]):
    seconds: float
    tick: Action
    # Its action is a number of ticks. Two in a row do the same as their sum, which is logged.
    batches: bool = False
    glance: int = MOST_TICKS  # without a screen, the ticks between two looks of a bot


class Game(ABC, Generic[L, State, Action, View]):
    """A few pure functions. States and views are immutable and hold their own randomness."""

    rules_version: int
    level_type: type[L]
    action_type: Any
    seat_counts: range
    score_unit: str
    lower_is_better: bool
    bots: Mapping[str, Callable[[int], Bot[View, Action]]]  # each made from a seed
    gauge: "type[Gauge[L, State]]"  # what the lab measures
    seated: bool = True  # there is a choice of who plays
    takes_back: bool = True
    secret: bool = False  # its seats must not see each other's views
    view_type: Any = None  # for the network. A game without one cannot be hosted
    uses_seed: bool = True
    actions_at_once: int = 1  # how many of the log make one step of a replay
    clock: Clock[Action] | None = None
    importers: Sequence[Importer] = ()
    exporters: Mapping[str, Callable[[L], bytes]] = {}  # by suffix

    @abstractmethod
    def analyse(self, level: L, progress: Progress = unwatched) -> Analysis:
        """The level's problems, and what was learnt in looking for them. May be slow."""

    def check(self, level: L, progress: Progress = unwatched) -> tuple[Problem, ...]:
        return self.analyse(level, progress).problems

    def solve(self, level: L, progress: Progress = unwatched) -> Par:
        raise Refused("this game's levels have no par")

    def companions(self, level: L, suffix: str) -> Mapping[str, bytes]:
        """By name, the files that an export of this kind needs beside it."""
        return {}

    @abstractmethod
    def seats(self, level: L) -> int:
        """How many the level is meant for."""

    @abstractmethod
    def start(self, level: L, seats: int, seed: int) -> State:
        """The first state. Quick; raises `Refused` if the level cannot be played at all."""

    @abstractmethod
    def to_act(self, state: State) -> tuple[int, ...]:
        """Who may act: several for simultaneous orders, `CLOCK` too in real time."""

    @abstractmethod
    def apply(self, state: State, seat: int, action: Action) -> State:
        """The next state, or `Refused` with the reason."""

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """All that a seat may know; with None an onlooker, and in a secret game MASTER too."""

    @abstractmethod
    def actions(self, view: View) -> Sequence[Action]:
        """The choices of the view's seat."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """The result, once nobody is left to act."""

    @abstractmethod
    def summary(self, state: State) -> object:
        """The facts whose digest a saved match keeps. Fixed for each `rules_version`."""

    def most_ticks(self, level: L) -> int | None:
        """How long bots get to finish, in a game that its clock alone would never end."""
        return None

    def as_told(self, level: L) -> L:
        """As much of a level as a player may know."""
        return level

    def is_sound(self, view: View, level: L, seats: int) -> bool:
        """Whether a view from a host, whose types are right, is also one that can be shown."""
        return True

    def edited_level(self, state: State) -> L | None:
        """In a game that can be edited while it runs, the level as it is now."""
        return None

    def personal_best(self, state: State, seat: int) -> int | None:
        """The seat's score, if it was earned in a way that counts for a record."""
        return None


AnyGame = Game[Any, Any, Any, Any]
