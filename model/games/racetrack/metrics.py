"""What the lab measures of a race."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from model.core.errors import SearchAbandoned
from model.core.progress import Progress
from model.games.racetrack import rules
from model.games.racetrack.course import course_of
from model.games.racetrack.forks import forks_of
from model.games.racetrack.heuristic import heuristic_for
from model.games.racetrack.level import RacetrackLevel
from model.games.racetrack.solver import search
from model.games.racetrack.state import CRASH_STEPS, RacetrackState
from model.games.racetrack.way_metrics import WayMetrics
from model.lab.charts import build_heat_map
from model.lab.findings import distinct_extremes
from model.lab.metrics import ChartSpec, Finding, HeatMapSpec, Measure, Metrics, Recorder
from model.lab.results import RunResults

_CRASH_MAP = HeatMapSpec("crashes", "Where cars crash", is_continuous=True)


class RacetrackMetrics(Metrics[RacetrackLevel, RacetrackState]):
    """Measures the winner's turns against par, crashes, overtakes, start points and forks."""

    measures: Sequence[Measure] = (
        Measure("rounds", "Rounds"),
        Measure("winners_turns", "The winner's turns", has_histogram=True),
        Measure("over_par", "The winner's turns over par", "share", is_unbounded=True),
        Measure("finishers", "Finishers"),
        Measure("crashes", "Crashes"),
        Measure("short_cuts", "Cars sent back for crossing the grass"),
        Measure("overtakes", "Overtakes"),
    )
    heat_maps = (
        _CRASH_MAP,
        HeatMapSpec("overtakes", "Where cars overtake", is_continuous=True),
        HeatMapSpec("driven", "Where cars drive", is_continuous=True),
    )
    lead_margin = 2.0  # squares; cars side by side differ by as much
    _standings: tuple[RacetrackState | None, Sequence[float]] = None, ()  # the latest

    def __init__(self, level: RacetrackLevel, seats: int, progress: Progress) -> None:
        super().__init__(level, seats, progress)
        self.lead_in_steps, self.has_first_mover = 4 * seats, level.order == "fixed"
        try:
            self._par = search.solve(level, progress).turns
        except SearchAbandoned:
            self._par = None
        self._bar_by_start = {point: bar for bar, point in enumerate(course_of(level).starts)}
        labels = [f"{x}, {y}" for x, y in self._bar_by_start]
        turns = ChartSpec(
            "start_turns", "Turns to finish, by start point", "mean", labels, skips_missing=True
        )
        wins = ChartSpec("start_wins", "Wins by start point", "rate", labels, skips_missing=True)
        self._start_wins = wins if seats > 1 else None
        self._ways = WayMetrics(forks_of(course_of(level)), seats)
        self.charts = (turns, *filter(None, [self._start_wins]), *self._ways.charts)
        self.measures = (*self.measures, *self._ways.measures)

    def round_of(self, state: RacetrackState) -> int:
        return state.round

    def standings(self, state: RacetrackState) -> Sequence[float]:
        if self._standings[0] is not state:  # the lab asks for each round's, and so do overtakes
            standing_of = heuristic_for(course_of(self.level)).standing_of
            self._standings = state, [standing_of(car) for car in state.cars]
        return self._standings[1]

    def record_game(self, states: Iterator[RacetrackState], recorder: Recorder) -> None:
        for name in ("crashes", "short_cuts", "overtakes"):
            recorder.set_measure(name, 0)
        ahead, last_round = set[tuple[int, int]](), 0
        for race in states:
            for _, step in race.events:
                if step.kind == "move":
                    recorder.add_heat("driven", step.to)
                elif step.kind in CRASH_STEPS:
                    recorder.add_heat("crashes", step.to)
                    recorder.increment("crashes")
                elif step.kind == "sent back":
                    recorder.increment("short_cuts")
            if race.round > last_round and len(race.cars) > 1:
                last_round = race.round
                self._record_overtakes(race, ahead, recorder)
        places = rules.finishing_places(race)
        self._ways.record(race.cars, places, recorder)
        recorder.set_measure("rounds", race.round)
        recorder.set_measure("finishers", sum(car.finished is not None for car in race.cars))
        for car, place in zip(race.cars, places, strict=True):
            finished = car.finished is not None
            if finished and place == 1:
                recorder.set_measure("winners_turns", car.turns)
                if self._par:
                    recorder.set_measure("over_par", car.turns / self._par - 1)
            if car.trail and (bar := self._bar_by_start.get(car.trail[0].to)) is not None:
                recorder.add_to_bar("start_wins", bar, place == 1 and places.count(1) == 1)
                if finished:
                    recorder.add_to_bar("start_turns", bar, car.turns)

    def _record_overtakes(
        self, race: RacetrackState, ahead: set[tuple[int, int]], recorder: Recorder
    ) -> None:
        """Record each car that has passed another, and update `ahead`: (leader, follower) pairs."""
        standing = self.standings(race)
        for one, other in permutations(range(len(standing)), 2):
            if standing[one] > standing[other] + self.lead_margin:
                ahead.add((one, other))
                if (other, one) in ahead and (at := race.cars[one].at):
                    ahead.remove((other, one))
                    recorder.increment("overtakes")
                    recorder.add_heat("overtakes", at)

    def explain_advantage(self, run: RunResults, seat: int) -> str:
        # The seats of a race differ in nothing but their order.
        first = self.has_first_mover and seat == 0
        return "it picks its start point first, and moves first in every round" if first else ""

    def explain_draws(self, run: RunResults) -> str:
        finishers = run.sample("finishers")[run.sample("draws") == 1]
        if (finishers > 0).mean() > 0.5:
            return "Most of them are dead heats."
        return "In most of them no car finishes within the round limit."

    def findings(self, run: RunResults) -> Iterator[Finding]:
        turns, example = run.estimate("winners_turns"), run.typical_example("winners_turns")
        if not turns.count:
            text = "No car finished within the round limit."
            yield Finding("no-finisher", "bad", text, run.typical_example("rounds"))
        elif self._par:
            over = run.estimate("over_par")
            text = f"The winner takes {turns} turns, {over.value_text} over the par of {self._par}."
            yield Finding("par", "note", text, example)
        for spot in build_heat_map(run, _CRASH_MAP).hot_spots[:1]:
            text = f"There are {run.estimate('crashes')} crashes a race; the worst place was near "
            yield Finding("crashes", "note", text + "{}, {}.".format(*spot.point), spot.example)
        yield from self._ways.findings(run)
        if (chart := self._start_wins) and (
            ends := distinct_extremes(run.bar_estimates(chart, run.risk))
        ):
            best, worst = (f"{run.bar_estimates(chart)[n]} from {chart.labels[n]}" for n in ends)
            text = f"The start point matters: a car wins {best}, and {worst}."
            yield Finding("start-points", "note", text, run.peak_example(ends[0], chart.name))
