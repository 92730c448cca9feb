"""The state of a race, and what a player sees of it."""

from typing import Final, Literal

from model.level import Value
from model.racetrack.level import Point, Track


class Drop(Value, frozen=True):
    """A designer's first action: put a lone car anywhere, to try one corner."""

    at: Point
    passed: int


RETIRE: Final = "retire"
Action = Point | Drop | Literal["retire"]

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
]


class Step(Value, frozen=True):
    kind: StepKind
    to: Point


class Excursion(Value, frozen=True):
    left_at: Point
    driven: int


class Car(Value, frozen=True):
    at: Point | None = None  # None until it has a start point
    velocity: Point = (0, 0)
    passed: int = 0
    turns: int = 0
    waits: bool = False  # it loses its next turn
    excursion: Excursion | None = None
    finished: float | None = None  # the share of its last move at which it reached the line
    retired: bool = False
    trail: tuple[Step, ...] = ()

    @property
    def racing(self) -> bool:
        return self.at is not None and self.finished is None and not self.retired

    @property
    def spotless(self) -> bool:
        """It has made clean moves only."""
        return all(step.kind in ("start", "move") for step in self.trail)


class Race(Value, frozen=True):
    level: Track
    cars: tuple[Car, ...]
    round: int = 0  # 0 while start points are being picked
    turn: int | None = 0  # None once it is over
    practice: bool = False  # it began with a `Drop`
    events: tuple[tuple[int, Step], ...] = ()  # by seat: what the last action set off


class Option(Value, frozen=True):
    """One of the nine points, or a start point."""

    to: Point
    clean: bool
    barred: str = ""  # why it may not be taken


class View(Value, frozen=True):
    """Nothing in a race is secret."""

    race: Race
    seat: int | None
