"""What a game must provide. Matches, files, bots and windows are written against this alone."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from model.core.analysis import Analysis, Solver
from model.core.bots import Bot
from model.core.level import L, Problem, Value
from model.core.network_play import NetworkPlay
from model.core.progress import Progress, no_progress

State = TypeVar("State")
Action = TypeVar("Action")
View = TypeVar("View")

CLOCK = -1
"""The seat of the clock in a real-time game. Its ticks are logged like anyone's actions."""

GAME_MASTER = -2
"""The viewer who sees everything in a game with hidden information. It never acts."""

MAX_TICKS_PER_ACTION = 600
"""The limit for a clock that has `batches_ticks`."""


class Outcome(Value, frozen=True):
    """A match's result. `places` and `scores` are by seat. Places count from 1, and ties share."""

    winners: tuple[int, ...]
    places: tuple[int, ...]
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Clock(Generic[Action]):
    """The clock of a real-time game. It acts in the seat `CLOCK`."""

    seconds: float  # the length of one tick
    tick: Action  # the action that lets one tick pass
    # If true, its action is a number of ticks. Two in a row must do the same as their sum,
    # because the log keeps only the sum.
    batches_ticks: bool = False
    # How many ticks pass, in a match without a screen, before the bots are asked again.
    ticks_between_bot_turns: int = MAX_TICKS_PER_ACTION


class Game(ABC, Generic[L, State, Action, View]):
    """A game's rules, as a few pure functions. One instance serves every level and match.

    States and views are immutable. A state holds its own randomness, as the `state` of an `Rng`,
    so a level, a seed and a log of actions always lead to the same state. Seats count from 0.
    """

    # Every game sets these.
    rules_version: int  # saved in matches; raise it when an old log would play out differently
    level_type: type[L]
    action_type: Any  # a msgspec type. `apply` gets only actions that fit it, ranges included
    seat_counts: range  # how many seats a match may have
    score_unit: str  # such as "points"
    bots: Mapping[str, Callable[[int], Bot[View, Action]]]  # made with `three_bots`

    # These are optional abilities.
    clock: Clock[Action] | None = None
    solver: Solver[L, Any] | None = None
    network: NetworkPlay[L, View] | None = None
    # By seat, the level's whole-number option that is its handicap, to be set with the seats.
    handicap_options: tuple[str, ...] = ()

    # Each of these decides one thing.
    lower_is_better = False  # of scores
    has_seat_choice = True  # the player is asked who takes each seat
    hidden_information = False  # seats must not see each other's views
    allows_take_back = True
    reseeds_on_restart = False  # so that a level cannot be learnt by heart
    actions_per_step = 1  # how many logged actions make one step, as two secret orders do

    @abstractmethod
    def analyse(self, level: L, progress: Progress = no_progress) -> Analysis:
        """Find the level's problems. This may be slow, and the editor runs it on another thread.

        An error among the problems does not stop a playtest. Only `start` can do that.
        """

    def check(self, level: L, progress: Progress = no_progress) -> tuple[Problem, ...]:
        """Return only the problems that `analyse` finds."""
        return self.analyse(level, progress).problems

    def new_level(self) -> L:
        """Return the level that File > New begins with. By default it has the fields' defaults."""
        return self.level_type()

    def default_seat_count(self, level: L) -> int:
        """Return how many seats the level is meant for. By default it is the fewest allowed."""
        return self.seat_counts[0]

    def seat_counts_for(self, level: L) -> range:
        """Return how many seats a match of this level may have. By default it is `seat_counts`."""
        return self.seat_counts

    def with_rules(self, version: int) -> "Game[L, State, Action, View] | None":
        """Return the game as it was under a version of its rules, or None if that is unknown."""
        return self if version == self.rules_version else None

    @abstractmethod
    def start(self, level: L, seats: int, seed: int) -> State:
        """Return the first state, quickly. Raises `Refused` if the level cannot be played."""

    @abstractmethod
    def to_act(self, state: State) -> tuple[int, ...]:
        """Return the seats that may act now, and none once the match is over.

        There are several when orders are simultaneous. In real time `CLOCK` is one of them.
        """

    @abstractmethod
    def apply(self, state: State, seat: int, action: Action) -> State:
        """Return the next state. Raises `Refused` with a reason that the seat's player may read.

        It must check whose turn it is, because files and guests can name any seat.
        """

    @abstractmethod
    def view(self, state: State, seat: int | None) -> View:
        """Return all that a seat may know. Boards, bots and guests get nothing else.

        The seat None is an onlooker. With `hidden_information` it may also be `GAME_MASTER`.
        """

    @abstractmethod
    def legal_actions(self, view: View) -> Sequence[Action]:
        """Return what the view's seat may do now, or a sample if the choices are endless."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """Return the result once nobody is left to act, and None until then."""

    @abstractmethod
    def checksum_facts(self, state: State) -> object:
        """Return the facts whose digest a saved match keeps, to prove that it replays rightly.

        They must stay the same for as long as `rules_version` does.
        """

    def tick_limit(self, level: L) -> int | None:
        """Return how many ticks bots get to finish, if the clock alone would never end a match."""
        return None

    def fixed_seed(self, level: L) -> int | None:
        """Return the seed, above 0, of every match that a person plays. By default they differ."""
        return None

    def has_free_retries(self, level: L) -> bool:
        """Return whether the level hides nothing, so that a take back is no help.

        A restart then needs no new seed either. By default no level is like that.
        """
        return False

    def with_new_luck(self, level: L, action: Action, salt: int) -> Action:
        """Return the action in a form that draws other chances for each `salt` above 0.

        It is used after a take back, which would otherwise show what is to come. By default the
        action stays as it is.
        """
        return action

    def has_slow_steps(self, level: L) -> bool:
        """Return whether `start` or `apply` may be slow. A window then uses a thread."""
        return False

    def edited_level(self, state: State) -> L | None:
        """Return the level as it is now, in a game whose level can be edited while it runs."""
        return None

    def personal_best(self, state: State, seat: int) -> int | None:
        """Return the seat's score if it counts for a personal best. By default none does."""
        return None

    @cached_property
    def steps_are_ticks(self) -> bool:
        """Whether a step is one tick of the clock, and not a number of logged actions."""
        return self.clock is not None and self.clock.batches_ticks

    def step_at(self, actions: int, ticks: int = 0) -> int:
        """Return how many steps have passed after so many logged actions and batched ticks.

        A step is the unit of a replay, of the lab's examples and of a host's turn clock.
        """
        return ticks if self.steps_are_ticks else actions // self.actions_per_step


AnyGame = Game[Any, Any, Any, Any]
