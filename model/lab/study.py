"""A study is all the runs of one playtest. This module plans them and reports on them."""

import time
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from copy import copy
from dataclasses import dataclass, field, replace

from model.errors import Refused
from model.game import Progress, unwatched
from model.games import game_of
from model.lab import findings, skill
from model.lab.charts import Bar, Bars, Heat, charts_of, example_of, heat_of
from model.lab.estimates import RISK, Change, Estimate, change
from model.lab.gauge import Figure, Finding
from model.lab.runner import play_all
from model.lab.tally import Example, Tally
from model.lab.trials import Failure, Plan
from model.level import Level
from model.options import with_option

MOST_GAMES = 1_000_000
_TONES = ("bad", "good", "note")


@dataclass(frozen=True)
class SeatReport:
    """One seat's results. The field names are keys of the exported JSON."""

    bot: str
    wins: int
    mean_score: float


@dataclass(frozen=True)
class Row:
    """One measure's line in a report."""

    figure: Figure
    estimate: Estimate
    example: Example | None
    change: Change | None  # None unless a baseline has this measure too


@dataclass(frozen=True)
class Report:
    """A snapshot of a study's results, which does not change as the study goes on."""

    plan: Plan
    games: int
    seats: Sequence[SeatReport]
    metrics: Mapping[str, float]  # plain totals and means, without intervals
    failures: Sequence[Failure]
    findings: Sequence[Finding] = ()
    rows: Mapping[str, Row] = field(default_factory=dict)
    rungs: Sequence[skill.Rung] = ()
    charts: Sequence[Bars] = ()
    heat: Sequence[Heat] = ()


@dataclass(frozen=True)
class Sweep:
    """The results of playing a level with each of several values of one option."""

    option: str
    values: Sequence[str]
    charts: Mapping[str, Bars]  # by measure, with a bar for each value that has been played


class Study:
    """The main run of a level, and the optional runs that it is compared with.

    The runs are played in order: the main run, a baseline that is not yet played, the skill runs,
    and the sweep. Add the optional runs before calling `play`.
    """

    def __init__(self, plan: Plan, progress: Progress = unwatched) -> None:
        self._progress = progress
        self.main = Tally(plan, progress)
        self.baseline: Tally | None = None
        self.skill: list[Tally] = []
        self.swept: list[Tally] = []
        self.timings: dict[str, float] = {}
        self._option, self._began = "", time.monotonic()

    def compare_with(self, level: Level) -> None:
        """Add a baseline run of another level, with the same bots and seeds."""
        plan = self.main.plan
        if level.game != plan.level.game:
            raise Refused("the baseline is a level of another game")
        plan = replace(plan, level=level, name="baseline", records=None)
        self.baseline = Tally(plan, self._progress)

    def compare_with_run(self, earlier: Tally) -> None:
        """Use an earlier run as the baseline.

        It is played again, by its own bots, only if it lacks some of this study's seeds.
        """
        plan = self.main.plan
        wanted = replace(earlier.plan, games=plan.games, seed=plan.seed, name="baseline")
        has_all_seeds = earlier.plan.seed == plan.seed and earlier.done >= plan.games
        self.baseline = copy(earlier) if has_all_seeds else Tally(wanted, self._progress)
        self.baseline.plan = wanted

    def try_skill(self, games: int) -> None:
        """Add the runs that compare the bots, with this many games each, if the level allows it."""
        if games and self.main.gauge.takes_skill:
            self.skill = [Tally(p, self._progress) for p in skill.plans_for(self.main.plan, games)]

    def sweep(self, option: str, values: Sequence[str]) -> None:
        """Add a run for each of these values of a level's option, on the main run's seeds."""
        self._option, plan, self.swept = option, self.main.plan, []
        for value in values:
            level = with_option(plan.level, option, value)
            seats, bots = game_of(level).seats(level), plan.bots
            if seats != game_of(level).seats(plan.level):
                bots = (bots * seats)[:seats]
            varied = Plan(level, bots, plan.games, plan.seed, f"{option}={value}")
            try:
                self.swept.append(Tally(varied, self._progress))
            except Refused as error:
                raise Refused(f"with {varied.name}, {error}") from None

    @property
    def tallies(self) -> list[Tally]:
        """All runs, in the order in which they are played."""
        return [self.main, *filter(None, [self.baseline]), *self.skill, *self.swept]

    def play(
        self, executor: Executor | None, progress: Progress = unwatched, only_sweep: bool = False
    ) -> Iterator[None]:
        """Play the runs that have not begun, and yield after each game."""
        waiting = [each for each in (self.swept if only_sweep else self.tallies) if not each.done]
        for _ in play_all(waiting, executor, progress):
            self.timings["seconds"] = round(time.monotonic() - self._began, 3)
            self.timings.setdefault("first_result_seconds", self.timings["seconds"])
            yield

    def report(self) -> Report:
        """Return a report on the games played so far."""
        main, games = self.main, max(1, self.main.games)
        seats = [
            SeatReport(bot, int(main.total(f"wins_{n}")), main.total(f"score_{n}") / games)
            for n, bot in enumerate(main.plan.bots, 1)
        ]
        failures = [each for run in self.tallies for each in run.failures]
        report = Report(main.plan, main.games, seats, self._metrics(), failures)
        found = [*findings.of_failures(self.tallies)]
        if not main.games:
            return replace(report, findings=found)
        rows, matchups = self._rows(), skill.rungs_of(self.skill)
        conclusions = [
            *findings.of_seats(main),
            *skill.of_skill(matchups),
            *main.gauge.findings(main),
        ]
        found += [
            *_of_changes(rows),
            *sorted(conclusions, key=lambda each: _TONES.index(each.tone)),
        ]
        return replace(
            report,
            findings=found,
            rows=rows,
            rungs=matchups,
            charts=[chart for chart in charts_of(main, matchups) if chart.bars],
            heat=[heat_of(main, each) for each in main.gauge.maps],
        )

    def swept_report(self) -> Sweep | None:
        """Return the sweep's charts so far, or None if the study has no sweep."""
        if not self.swept:
            return None
        values = [each.plan.name.partition("=")[2] for each in self.swept]
        measures = {name: measure for each in self.swept for name, measure in each.figures.items()}
        charts = {
            name: Bars(
                name,
                f"{measure.title}, by {self._option.replace('_', ' ')}",
                [
                    Bar(value, run.figure(name), example_of(run, name))
                    for value, run in zip(values, self.swept, strict=True)
                    if name in run.figures and run.games
                ],
                upright=True,
            )
            for name, measure in measures.items()
        }
        return Sweep(self._option, values, charts)

    def _metrics(self) -> dict[str, float]:
        main = self.main
        summary: dict[str, float] = {"draws": int(main.total("draws"))}
        for name, measure in main.figures.items():
            if measure.totalled:
                summary[name] = int(main.total(name))
            elif not name.startswith(("wins_", "score_", "draws")):
                summary[f"mean_{name}"] = main.total(name) / max(1, main.figure(name).count)
        return summary

    def _rows(self) -> dict[str, Row]:
        main, baseline = self.main, self.baseline
        shared = (
            main.figures.keys() & baseline.figures.keys() if baseline and baseline.games else ()
        )
        # Divide the risk among the measures (Bonferroni), or one of many would stand out by luck.
        risk = (RISK if main.done == main.plan.games else main.risk) / max(1, len(shared))
        return {
            name: Row(
                measure,
                main.figure(name),
                example_of(main, name),
                change(measure.kind, baseline.sample(name), main.sample(name), risk)
                if baseline and name in shared
                else None,
            )
            for name, measure in main.figures.items()
        }


def _of_changes(rows: Mapping[str, Row]) -> Iterator[Finding]:
    changes = [(row, row.change) for row in rows.values() if row.change]
    significant = [(row, found) for row, found in changes if found.real]
    if significant:
        details = [
            f"{row.figure.title.lower()} from {found.before.brief} to {found.after.brief}"
            for row, found in significant[:3]
        ]
        more = f"; and {len(significant) - 3} more" if len(significant) > 3 else ""
        text = f"Changed from the baseline by more than noise: {'; '.join(details)}{more}."
        yield Finding("changed", "note", text, significant[0][0].example)
    elif changes:
        yield Finding("unchanged", "note", "Nothing differs from the baseline by more than noise.")


def playtest(
    level: Level, bots: Sequence[str], games: int, seed: int, executor: Executor | None = None
) -> Report:
    """Play one run of a level to its end, and return the report."""
    study = Study(Plan(level, tuple(bots), games, seed))
    for _ in study.play(executor):
        pass
    return study.report()
