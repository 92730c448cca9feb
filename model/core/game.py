"""What a game must provide. Matches, files, bots and windows are written against this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from model.core.errors import Refused
from model.core.level import Level, Problem, Value
from model.files.importing import Importer

if TYPE_CHECKING:
    from model.lab.metrics import Metrics

L = TypeVar("L", bound=Level)
State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")
SeatView = TypeVar("SeatView", contravariant=True)
ChosenAction = TypeVar("ChosenAction", covariant=True)

CLOCK = -1
"""The seat of the clock in a real-time game. Its ticks are logged like anyone's actions."""

GAME_MASTER = -2
"""Who views a secret game from above, and sees everything. It is never a seat that acts."""

MAX_TICKS_PER_ACTION = 600
"""In one action of a clock that `batches`."""

Progress = Callable[[int], None]
"""Told now and then how much work is done. It stops the work by raising."""


def no_progress(done: int) -> None:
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


class Bot(Protocol[SeatView, ChosenAction]):
    def choose(self, view: SeatView, progress: Progress = no_progress) -> ChosenAction | None:
        """The seat's next action. None lets the clock run, in a game that has one.

        A bot that may think for long calls `progress` several times a second, with the number of
        positions that it has looked at. It can be asked again after `progress` has raised.
        """


@dataclass(frozen=True)
class Clock(Generic[Action]):
    seconds: float
    tick: Action
    # Its action is a number of ticks. Two in a row do the same as their sum, which is logged.
    batches_ticks: bool = False
    ticks_between_bot_turns: int = (
        MAX_TICKS_PER_ACTION  # without a screen, the ticks between two looks of a bot
    )


class Game(ABC, Generic[L, State, Action, View]):
    """A few pure functions. States and views are immutable and hold their own randomness."""

    rules_version: int
    level_type: type[L]
    action_type: Any
    seat_counts: range
    score_unit: str
    lower_is_better: bool
    bots: Mapping[str, Callable[[int], Bot[View, Action]]]  # each made from a seed
    metrics: "type[Metrics[L, State]]"  # what the lab measures
    has_seat_choice: bool = True  # there is a choice of who plays
    allows_take_back: bool = True
    hidden_information: bool = False  # its seats must not see each other's views
    view_type: Any = None  # for the network. A game without one cannot be hosted
    uses_seed: bool = True
    actions_per_step: int = 1  # how many of the log make one step of a replay
    clock: Clock[Action] | None = None
    importers: Sequence[Importer] = ()
    exporters: Mapping[str, Callable[[L], bytes]] = {}  # by suffix

    @abstractmethod
    def analyse(self, level: L, progress: Progress = no_progress) -> Analysis:
        """The level's problems, and what was learnt in looking for them. May be slow."""

    def check(self, level: L, progress: Progress = no_progress) -> tuple[Problem, ...]:
        return self.analyse(level, progress).problems

    def solve(self, level: L, progress: Progress = no_progress) -> Par:
        raise Refused("this game's levels have no par")

    def sidecar_files(self, level: L, suffix: str) -> Mapping[str, bytes]:
        """By name, the files that an export of this kind needs beside it."""
        return {}

    @abstractmethod
    def default_seat_count(self, level: L) -> int:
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
    def legal_actions(self, view: View) -> Sequence[Action]:
        """The choices of the view's seat."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """The result, once nobody is left to act."""

    @abstractmethod
    def checksum_facts(self, state: State) -> object:
        """The facts whose digest a saved match keeps. Fixed for each `rules_version`."""

    def tick_limit(self, level: L) -> int | None:
        """How long bots get to finish, in a game that its clock alone would never end."""
        return None

    def public_level(self, level: L) -> L:
        """As much of a level as a player may know."""
        return level

    def validate_view(self, view: View, level: L, seats: int) -> bool:
        """Whether a view from a host, whose types are right, is also one that can be shown."""
        return True

    def edited_level(self, state: State) -> L | None:
        """In a game that can be edited while it runs, the level as it is now."""
        return None

    def personal_best(self, state: State, seat: int) -> int | None:
        """The seat's score, if it was earned in a way that counts for a record."""
        return None


AnyGame = Game[Any, Any, Any, Any]
