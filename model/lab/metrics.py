"""The interface through which a game tells the lab what to measure."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, Literal

from model.core.game import State
from model.core.level import L, Level
from model.core.progress import Progress
from model.core.registry import GAMES
from model.lab.estimates import Statistic

if TYPE_CHECKING:
    from model.lab.results import ExampleGame, RunResults

HeatPoint = tuple[float, float]  # of a heat map, in the coordinates that the game's scene maps


@dataclass(frozen=True)
class Measure:
    """Declares a number that is recorded once for each game, such as the game's length."""

    name: str
    title: str
    kind: Statistic = "mean"
    has_histogram: bool = False  # the report also shows how its values are distributed
    is_totalled: bool = False  # the report's `summary` has its sum, and not its mean
    is_unbounded: bool = False  # a share that can be below 0 or above 1

    def __post_init__(self) -> None:
        if self.kind == "median":
            object.__setattr__(self, "title", f"{self.title} (median)")


@dataclass(frozen=True)
class ChartSpec:
    """Declares a bar chart, for which each game records one number per bar."""

    name: str
    title: str
    kind: Statistic
    labels: Sequence[str]
    # A game that records nothing for a bar is left out, and not counted as 0.
    skips_missing: bool = False


@dataclass(frozen=True)
class HeatMapSpec:
    """Declares a heat map, to whose points each game adds weights."""

    name: str
    title: str
    cell_size: float = 1.0  # the distance between neighbouring points
    is_continuous: bool = False  # the points sample a surface, and are not fields of a board
    # Names another heat map. This one then shows the `ground_points` where that one is cold.
    inverse_of: str = ""
    unit: str = "a game"  # what follows a weight in the legend


@dataclass(frozen=True)
class TimelineSpec:
    """Declares a chart of how something of each seat changes in the course of a game."""

    name: str
    title: str
    time_unit: str  # such as "round"


@dataclass(frozen=True)
class Finding:
    """A conclusion about a level in plain words, with a game that shows it."""

    code: str  # a stable name, for programs that read the JSON
    tone: Literal["bad", "good", "note"]
    text: str
    example: "ExampleGame | None" = None


@dataclass
class Recorder:
    """Collects the numbers of one game.

    Each number is stored as (value, step). The step is the moment of the replay that shows it, or
    None if no one moment does.
    """

    step: int = 0  # the replay step that the game has reached; the lab keeps it up to date
    measures: dict[str, tuple[float, int | None]] = field(default_factory=dict)
    bars: dict[str, dict[int, tuple[float, int | None]]] = field(default_factory=dict)
    heat: dict[str, dict[HeatPoint, tuple[float, int]]] = field(default_factory=dict)
    # By timeline and seat: each time at which the value changed, with the new value.
    timelines: dict[str, dict[int, list[tuple[int, float]]]] = field(default_factory=dict)

    def set_measure(self, name: str, value: float, step: int | None = None) -> None:
        """Set a measure's value for this game, replacing any earlier value."""
        self.measures[name] = float(value), step

    def increment(self, name: str, amount: float = 1) -> None:
        """Add to a measure. Its step is the one at which it first grew."""
        value, step = self.measures.get(name, (0.0, None))
        self.set_measure(name, value + amount, self.step if amount and not value else step)

    def add_to_bar(self, chart: str, bar: int, amount: float = 1, step: int | None = None) -> None:
        """Add to one bar of a chart. The bar keeps the step that was given first."""
        bars = self.bars.setdefault(chart, {})
        value, step = bars.get(bar, (0.0, step))
        bars[bar] = value + amount, step

    def set_value(self, timeline: str, seat: int, time: int, value: float) -> None:
        """Set a seat's value in a timeline from this time on. It begins at 0."""
        self.timelines.setdefault(timeline, {}).setdefault(seat, []).append((time, value))

    def add_heat(
        self, name: str, point: HeatPoint, amount: float = 1, step: int | None = None
    ) -> None:
        """Add to a point of a heat map. It keeps its first step, by default the current one."""
        points = self.heat.setdefault(name, {})
        value, step = points.get(point, (0.0, self.step if step is None else step))
        points[point] = value + amount, step


class Metrics(Generic[L, State]):
    """What the lab measures in one game's matches. A game may subclass it.

    A subclass declares its `measures`, `charts`, `heat_maps` and `timelines`, fills them in
    `record_game`, and draws conclusions in `findings`. The lab itself counts wins, scores, draws,
    lead changes and choices.

    One instance is made for each run and is pickled to the workers. Each game gets a shallow
    copy, so nothing that `record_game` sets in it reaches the report.
    """

    measures: Sequence[Measure] = ()
    charts: Sequence[ChartSpec] = ()
    heat_maps: Sequence[HeatMapSpec] = ()
    timelines: Sequence[TimelineSpec] = ()
    score_kind: Statistic = "mean"  # how scores are averaged
    has_first_mover = False  # seats move in turn, and the first seat begins
    can_test_skill = True  # if false, the runs that compare strong and weak bots are skipped
    goal_measure = ""  # the rate that says whether a lone player reached the level's goal, if any
    max_solo_games = 500  # with one seat, the most that a run plays to be sure of the score
    counts_choices_every = 1  # games; more, if counting them takes longer than playing
    lead_margin = 0.0  # nobody leads unless they are ahead in `standings` by more than this
    lead_in_steps = 3  # an example's replay starts this many steps before the moment that it shows

    def __init__(self, level: L, seats: int, progress: Progress) -> None:
        """Prepare for a run with this many seats. Slow work belongs here, and calls `progress`."""
        self.level = level

    def record_game(self, states: Iterator[State], recorder: Recorder) -> None:
        """Record one game's numbers. The lab calls this once for each game, usually in a worker.

        `states` yields the first state and then the state after each action, playing the game as it
        is read. The lab plays out whatever is left unread. The default records nothing.
        """

    def round_of(self, state: State) -> int:
        """Return a state's round. The lab checks who leads when it changes, and at the end.

        The default is always 0.
        """
        return 0

    def standings(self, state: State) -> Sequence[float]:
        """Return how well each seat is doing, where more is better.

        The default is empty, and then lead changes are not counted.
        """
        return ()

    def count_choices(self, view: Any, actions: Sequence[Any]) -> int:
        """Return how many of a turn's legal actions are worth considering; by default, all.

        The lab calls this for a sample of the turns in games with several seats.
        """
        return len(actions)

    def ground_points(self) -> Iterable[HeatPoint]:
        """Return every point that play could use, for heat maps that have `inverse_of`.

        The default is empty.
        """
        return ()

    def explain_advantage(self, run: "RunResults", seat: int) -> str:
        """Return why this seat wins too often, worded to follow a colon; by default, "".

        Give a reason only if the games bear it out, or if the seats differ in nothing else.
        """
        return ""

    def explain_draws(self, run: "RunResults") -> str:
        """Return a sentence about how a run's many draws come about; by default, ""."""
        return ""

    def findings(self, run: "RunResults") -> Iterable[Finding]:
        """Return the game's own conclusions from a run; by default, none.

        This is called for every report, in mid-run too, once at least one game has been played.
        """
        return ()


def metrics_type_of(level: Level) -> type[Metrics[Any, Any]]:
    """Return the class that measures the level's game, which is imported now."""
    reference = GAMES[level.game].metrics
    kind: type[Metrics[Any, Any]] = resolve_name(reference) if reference else Metrics
    return kind
