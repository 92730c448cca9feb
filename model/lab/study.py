"""A study is all the runs of one playtest. This module plans them and reports on them."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from copy import deepcopy
from dataclasses import dataclass, field, replace

from model.core.bots import CASUAL, RANDOM
from model.core.errors import Refused
from model.core.level import Level
from model.core.options import with_option
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.lab import findings, skill
from model.lab.charts import (
    Bar,
    ChartData,
    HeatMapData,
    build_charts,
    build_heat_map,
    example_for_measure,
)
from model.lab.estimates import RISK, BaselineChange, Estimate, compare_paired
from model.lab.metrics import Finding, Measure
from model.lab.results import SURE_LIMIT, ExampleGame, RunResults
from model.lab.runner import play_runs
from model.lab.timelines import TimelineData
from model.lab.trials import FailedGame, RunPlan
from model.lab.verdict import Verdict

MAX_GAMES = 1_000_000
_GOAL_GAMES = 20  # of the random bot, in a study that plays until it is sure
_TONE_ORDER = ("bad", "good", "note")


@dataclass(frozen=True)
class SeatReport:
    """One seat's results. The field names are keys of the exported JSON."""

    bot: str
    wins: int
    mean_score: float


@dataclass(frozen=True)
class MeasureRow:
    """One measure's line in a report."""

    measure: Measure
    estimate: Estimate
    example: ExampleGame | None
    change: BaselineChange | None  # None unless a baseline has this measure too


@dataclass(frozen=True)
class Report:
    """A snapshot of a study's results, which does not change as the study goes on."""

    plan: RunPlan
    games: int
    seats: Sequence[SeatReport]
    summary: Mapping[str, float]  # plain totals and means, without intervals
    failures: Sequence[FailedGame]
    findings: Sequence[Finding] = ()
    rows: Mapping[str, MeasureRow] = field(default_factory=dict)
    matchups: Sequence[skill.SkillMatchup] = ()
    charts: Sequence[ChartData] = ()
    heat_maps: Sequence[HeatMapData] = ()
    timelines: Sequence[TimelineData] = ()
    verdict: Verdict | None = None  # if one bot has played several seats, in games that differ


@dataclass(frozen=True)
class SweepReport:
    """The results of playing a level with each of several values of one option."""

    option: str
    values: Sequence[str]
    charts: Mapping[str, ChartData]  # by measure, with a bar for each value that has been played


def default_bots(level: Level) -> tuple[str, ...]:
    """Return the bots that play a level unless others are chosen: casual, in each of its seats."""
    return (CASUAL,) * game_of(level).default_seat_count(level)


def plan_of(level: Level, bots: tuple[str, ...], games: int, seed: int) -> RunPlan:
    """Return the plan of a study's main run. With 0 `games`, it plays until it is sure."""
    return RunPlan(level, bots, games or SURE_LIMIT, seed, until_sure=not games)


class Study:
    """The main run of a level, and the optional runs that it is compared with.

    The runs are played in order: the main run, a baseline that is not yet played, the sweep, and
    the skill runs. Add the optional runs before calling `play`.
    """

    def __init__(self, plan: RunPlan, progress: Progress = no_progress) -> None:
        self._progress = progress
        self.main_run = RunResults(plan, progress)
        self.baseline_run: RunResults | None = None
        self.skill_runs: list[RunResults] = []
        self.sweep_runs: list[RunResults] = []
        self._goal_runs: list[RunResults] = []
        if plan.until_sure and self.main_run.metrics.goal_measure and plan.bots != (RANDOM,):
            by_luck = RunPlan(plan.level, (RANDOM,), _GOAL_GAMES, plan.seed, RANDOM)
            self._goal_runs = [RunResults(by_luck, progress)]
        self.timings: dict[str, float] = {}
        self._sweep_option, self._start_time = "", time.monotonic()

    def compare_with_level(self, level: Level) -> None:
        """Add a baseline run of another level, with the same bots and seeds."""
        plan = self.main_run.plan
        if level.game != plan.level.game:
            raise Refused("the baseline is a level of another game")
        plan = replace(plan, level=level, name="baseline", records_folder=None, until_sure=False)
        self.baseline_run = RunResults(plan, self._progress)

    def compare_with_run(self, earlier: RunResults) -> None:
        """Use an earlier run as the baseline.

        Its own bots play only those of this study's seeds that it lacks.
        """
        plan = self.main_run.plan
        wanted = replace(
            earlier.plan, games=plan.games, seed=plan.seed, name="baseline", until_sure=False
        )
        is_same_seed = earlier.plan.seed == plan.seed
        self.baseline_run = (
            deepcopy(earlier) if is_same_seed else RunResults(wanted, self._progress)
        )
        self.baseline_run.plan = wanted

    def plan_skill_runs(self, games: int) -> None:
        """Add the runs that compare the bots, with this many games each, if the level allows it."""
        if games and self.main_run.metrics.can_test_skill:
            self._goal_runs = []  # the random bot plays among these
            self.skill_runs = [
                RunResults(p, self._progress)
                for p in skill.matchup_plans(self.main_run.plan, games)
            ]

    def plan_sweep(self, option: str, values: Sequence[str]) -> None:
        """Add a run for each of these values of a level's option, on the main run's seeds."""
        self._sweep_option, plan, self.sweep_runs = option, self.main_run.plan, []
        for value in values:
            level = with_option(plan.level, option, value)
            seats, bots = game_of(level).default_seat_count(level), plan.bots
            if seats != game_of(level).default_seat_count(plan.level):
                bots = (bots * seats)[:seats]
            name = f"{option}={value}"
            varied = replace(plan, level=level, bots=bots, name=name, records_folder=None)
            try:
                self.sweep_runs.append(RunResults(varied, self._progress))
            except Refused as error:
                raise Refused(f"with {varied.name}, {error}") from None

    @property
    def runs(self) -> list[RunResults]:
        """All runs, in the order of a report."""
        baseline = filter(None, [self.baseline_run])
        return [self.main_run, *baseline, *self._goal_runs, *self.skill_runs, *self.sweep_runs]

    def play(
        self, executor: Executor | None, progress: Progress = no_progress, only_sweep: bool = False
    ) -> Iterator[None]:
        """Play the games that the runs lack, and yield after each. `progress` gets their count."""
        done = 0
        for runs in [self.sweep_runs] if only_sweep else self._stages():
            for _ in play_runs(runs, executor, lambda _: progress(done)):  # noqa: B023
                self.timings["seconds"] = round(time.monotonic() - self._start_time, 3)
                self.timings.setdefault("first_result_seconds", self.timings["seconds"])
                done += 1
                yield

    def _stages(self) -> Iterator[list[RunResults]]:
        yield [self.main_run]
        if baseline := self.baseline_run:  # only now is it known how many games it needs
            baseline.plan = replace(baseline.plan, games=self.main_run.plan.games)
        yield [*filter(None, [baseline]), *self.sweep_runs, *self._goal_runs, *self.skill_runs]

    def report(self) -> Report:
        """Return a report on the games played so far."""
        main, games = self.main_run, max(1, self.main_run.games)
        seats = [
            SeatReport(bot, int(main.total(f"wins_{n}")), main.total(f"score_{n}") / games)
            for n, bot in enumerate(main.plan.bots, 1)
        ]
        failures = [each for run in self.runs for each in run.failures]
        report = Report(main.plan, main.games, seats, self._summary(), failures)
        found = [*findings.failure_findings(self.runs)]
        if not main.games:
            return replace(report, findings=found)
        rows, matchups = self._rows(), skill.build_matchups(self.skill_runs)
        conclusions = [
            *findings.seat_findings(main),
            *skill.skill_findings(matchups),
            *findings.goal_findings([main, *self._goal_runs, *self.skill_runs]),
            *main.metrics.findings(main),
        ]
        found += [
            *_baseline_findings(rows),
            *sorted(conclusions, key=lambda each: _TONE_ORDER.index(each.tone)),
        ]
        has_verdict = len(seats) > 1 and len(set(main.plan.bots)) == 1 and not main.is_one_game
        return replace(
            report,
            findings=found,
            rows=rows,
            matchups=matchups,
            charts=[chart for chart in build_charts(main, matchups) if chart.bars],
            heat_maps=[build_heat_map(main, each) for each in main.metrics.heat_maps],
            timelines=main.timelines(),
            verdict=main.verdict if has_verdict else None,
        )

    def sweep_report(self) -> SweepReport | None:
        """Return the sweep's charts so far, or None if the study has no sweep."""
        if not self.sweep_runs:
            return None
        values = [each.plan.name.partition("=")[2] for each in self.sweep_runs]
        measures = {
            name: measure for each in self.sweep_runs for name, measure in each.measures.items()
        }
        charts = {
            name: ChartData(
                name,
                f"{measure.title}, by {self._sweep_option.replace('_', ' ')}",
                [
                    Bar(value, run.estimate(name), example_for_measure(run, name))
                    for value, run in zip(values, self.sweep_runs, strict=True)
                    if name in run.measures and run.games
                ],
                is_vertical=True,
            )
            for name, measure in measures.items()
        }
        return SweepReport(self._sweep_option, values, charts)

    def _summary(self) -> dict[str, float]:
        main = self.main_run
        summary: dict[str, float] = {"draws": int(main.total("draws"))}
        for name, measure in main.measures.items():
            if measure.is_totalled:
                summary[name] = int(main.total(name))
            elif not name.startswith(("wins_", "score_", "draws")):
                summary[f"mean_{name}"] = main.total(name) / max(1, main.estimate(name).count)
        return summary

    def _rows(self) -> dict[str, MeasureRow]:
        main, baseline = self.main_run, self.baseline_run
        shared = (
            main.measures.keys() & baseline.measures.keys() if baseline and baseline.games else ()
        )
        # Divide the risk among the measures (Bonferroni), or one of many would stand out by luck.
        risk = (RISK if main.is_complete else main.risk) / max(1, len(shared))
        return {
            name: MeasureRow(
                measure,
                main.estimate(name),
                example_for_measure(main, name),
                compare_paired(
                    measure.kind,
                    baseline.sample(name),
                    main.sample(name),
                    risk,
                    measure.is_unbounded,
                )
                if baseline and name in shared
                else None,
            )
            for name, measure in main.measures.items()
        }


def _baseline_findings(rows: Mapping[str, MeasureRow]) -> Iterator[Finding]:
    changes = [(row, row.change) for row in rows.values() if row.change]
    significant = [(row, found) for row, found in changes if found.is_significant]
    if significant:
        details = [f"{row.measure.title.lower()} {_from_to(each)}" for row, each in significant[:3]]
        more = f"; and {len(significant) - 3} more" if len(significant) > 3 else ""
        text = f"Changed from the baseline by more than noise: {'; '.join(details)}{more}."
        yield Finding("changed", "note", text, significant[0][0].example)
    elif changes:
        yield Finding("unchanged", "note", "Nothing differs from the baseline by more than noise.")


def _from_to(change: BaselineChange) -> str:
    before, after = change.before.value_text, change.after.value_text
    return f"from {before} to {after}" if before != after else f"by {change.difference.value_text}"


def playtest(
    level: Level, bots: Sequence[str], games: int, seed: int, executor: Executor | None = None
) -> Report:
    """Play one run of a level to its end, and return the report."""
    study = Study(RunPlan(level, tuple(bots), games, seed))
    for _ in study.play(executor):
        pass
    return study.report()
