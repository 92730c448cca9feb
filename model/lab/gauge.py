"""How a game tells the lab what to measure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, Literal

from model.game import L, Progress, State
from model.lab.estimates import Kind

if TYPE_CHECKING:
    from model.lab.tally import Example, Tally

Place = tuple[float, float]


@dataclass(frozen=True)
class Figure:
    """One number for each game."""

    name: str
    title: str
    kind: Kind = "mean"
    spread: bool = False  # it gets a histogram
    totalled: bool = False  # `metrics` has its sum and not its mean

    def __post_init__(self) -> None:
        if self.kind == "median":
            object.__setattr__(self, "title", f"{self.title} (median)")


@dataclass(frozen=True)
class Chart:
    """One number for each game and bar."""

    name: str
    title: str
    kind: Kind
    labels: Sequence[str]
    gaps: bool = False  # a game that says nothing of a bar is left out of it, and is not a 0


@dataclass(frozen=True)
class HeatMap:
    name: str
    title: str
    cell: float = 1.0  # how far apart its places are
    soft: bool = False  # they are points of a surface, and not fields of a board
    shuns: str = ""  # it is the part of `Gauge.ground` that this other map hardly has


@dataclass(frozen=True)
class Finding:
    code: str
    tone: Literal["bad", "good", "note"]
    text: str
    example: "Example | None" = None


@dataclass
class Notes:
    """Of one game. Each number is kept with the step of the replay that shows it, if any does."""

    step: int = 0  # that the game has reached
    figures: dict[str, tuple[float, int | None]] = field(default_factory=dict)
    bars: dict[str, dict[int, tuple[float, int | None]]] = field(default_factory=dict)
    spots: dict[str, dict[Place, tuple[float, int]]] = field(default_factory=dict)

    def figure(self, name: str, value: float, step: int | None = None) -> None:
        self.figures[name] = float(value), step

    def count(self, name: str, more: float = 1) -> None:
        """Adds to a figure, which is shown where it first grew."""
        value, step = self.figures.get(name, (0.0, None))
        self.figure(name, value + more, self.step if more and not value else step)

    def bar(self, chart: str, bar: int, more: float = 1, step: int | None = None) -> None:
        bars = self.bars.setdefault(chart, {})
        value, step = bars.get(bar, (0.0, step))
        bars[bar] = value + more, step

    def spot(self, name: str, place: Place, more: float = 1, step: int | None = None) -> None:
        spots = self.spots.setdefault(name, {})
        value, step = spots.get(place, (0.0, self.step if step is None else step))
        spots[place] = value + more, step


class Gauge(Generic[L, State]):
    """Made once for a level, and sent to the workers. `read` must not change it.

    The lab itself counts wins, scores, draws, lead changes and choices.
    """

    figures: Sequence[Figure] = ()
    charts: Sequence[Chart] = ()
    maps: Sequence[HeatMap] = ()
    score_kind: Kind = "mean"
    takes_turns = False  # so that its first seat is a first mover
    takes_skill = True
    usual_games = 500  # about half a minute's worth
    margin = 0.0  # of `standing`, within which nobody leads
    lead_in = 3  # the steps of a replay before the moment that it is to show

    def __init__(self, level: L, seats: int, progress: Progress) -> None:
        self.level = level

    def read(self, states: Iterator[State], notes: Notes) -> None:
        """Gets the first state of a game, and the one after each action while it is played."""

    def round_of(self, state: State) -> int:
        """The lead is looked at whenever this changes."""
        return 0

    def standing(self, state: State) -> Sequence[float]:
        """By seat; more is better."""
        return ()

    def choices(self, view: Any, actions: Sequence[Any]) -> int:
        """How many of the actions are worth a thought."""
        return len(actions)

    def ground(self) -> Iterable[Place]:
        return ()

    def why_ahead(self, tally: "Tally", seat: int) -> str:
        """A likely reason why this seat wins too often."""
        return ""

    def findings(self, tally: "Tally") -> Iterable[Finding]:
        return ()
