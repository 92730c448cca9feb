"""The state of a race, and what a player sees of it."""

from typing import Annotated, Final, Literal

from model.core.file_format import since_format
from model.core.level import Value
from model.games.racetrack.level import GridPoint, RacetrackLevel


class Drop(Value, frozen=True):
    """An action for playtests: put a lone car anywhere, as its first action, to try one corner."""

    at: GridPoint
    passed: int


RETIRE: Final = "retire"
Action = GridPoint | Drop | Literal["retire"]

StepKind = Literal[
    "start",
    "move",  # clean
    "crash",  # left the track
    "stray",  # began off the track
    "wait",  # a lost turn
    "overshoot",  # past the sheet's edge
    "slide",  # and back to it
    "blocked",  # every option was taken
    "sent back",  # after a short cut
    "stopped",  # it had no clean option, where crashes stop a car
]
CRASH_STEPS = ("crash", "stopped")


class Step(Value, frozen=True):
    """One entry of a car's trail: what happened, and the point where it ended."""

    kind: StepKind
    to: GridPoint


class Excursion(Value, frozen=True):
    """A car's time off the track, recorded to judge whether it rejoins by a short cut (R12)."""

    left_at: GridPoint  # its last point on the track
    driven: int  # the lengths of its moves since then, added up


class Car(Value, frozen=True):
    """One car's position, velocity, progress and history."""

    at: GridPoint | None = None  # None until it has a start point
    velocity: GridPoint = (0, 0)
    passed: int = 0  # gates since the start line; -1 behind that line
    turns: int = 0  # taken so far, lost ones included
    waits: bool = False  # it loses its next turn
    excursion: Excursion | None = None
    finished: float | None = None  # the fraction of its last move at which it reached the line
    retired: bool = False
    trail: tuple[Step, ...] = ()
    further_waits: Annotated[int, since_format(2)] = 0  # turns that it loses after the next

    @property
    def is_racing(self) -> bool:
        """Whether the car has started, and has neither finished nor retired."""
        return self.at is not None and self.finished is None and not self.retired

    @property
    def has_clean_run(self) -> bool:
        """Whether the car has made clean moves only."""
        return all(step.kind in ("start", "move") for step in self.trail)


class RacetrackState(Value, frozen=True):
    """The whole state of a race, with one car for each seat."""

    level: RacetrackLevel
    cars: tuple[Car, ...]
    round: int = 0  # 0 while start points are being picked
    turn: int | None = 0  # the seat to move; None once the race is over
    practice: bool = False  # it began with a `Drop`
    events: tuple[tuple[int, Step], ...] = ()  # (seat, step) for all that the last action caused


class MoveOption(Value, frozen=True, gc=False):  # thousands are cached, and none is in a cycle
    """A point that a car might move to: one of its nine, or a start point."""

    to: GridPoint
    clean: bool
    barred: str = ""  # why it may not be taken; empty if it is legal


class RacetrackView(Value, frozen=True):
    """What one seat sees: the whole state, since nothing in a race is secret."""

    race: RacetrackState
    seat: int | None
