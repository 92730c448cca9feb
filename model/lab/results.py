"""The results of a run, added up in the games' order so that the workers cannot affect them.

A game takes eight bytes for each measure. Charts and heat maps keep only sums, and which game to
show as an example.
"""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from model.core.match import Match, check_seats
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.lab.estimates import RISK, Estimate, Sample, estimate_from_sample, estimate_from_sums
from model.lab.metrics import ChartSpec, HeatMapSpec, HeatPoint, Metrics, metrics_type_of
from model.lab.timelines import TimelineData, TimelineSums
from model.lab.trials import FailedGame, PlayedGame, RunPlan, all_measures
from model.lab.verdict import Verdict, judge

_UNUSED_BELOW = 0.02  # ground with fewer visits per game counts as unused
SURE_LIMIT = 5000  # the most games that are played to be sure
_LOOK_EVERY, _SOLO_LOOK_EVERY = 50, 20  # games between two looks at whether a run is sure
_SURE_SCORE = 0.03  # of a lone player: the interval's half, as a share of the score


@dataclass(frozen=True)
class ExampleGame:
    """A game of a run that shows something. It is not stored, but played again from its seed."""

    plan: RunPlan
    number: int
    step: int | None = None

    def replay(self, progress: Progress = no_progress) -> Match:
        """Play the game again, and return the finished match."""
        match = self.plan.new_match(self.number)
        for count, _ in enumerate(match.play_steps(progress)):
            progress(count)
        return match


@dataclass(slots=True)
class _Accumulator:
    """Running sums of one measure, bar or point, and the game in which it was highest."""

    count: int = 0
    total: float = 0.0
    sum_of_squares: float = 0.0
    peak: float = 0.0  # the highest value in one game; the next two fields say where
    peak_game: int | None = None
    peak_step: int | None = None

    def add(self, value: float, step: int | None, number: int) -> None:
        self.count += 1
        self.total += value
        self.sum_of_squares += value * value
        if value > self.peak:
            self.peak, self.peak_game, self.peak_step = value, number, step


class RunResults:
    """The results of one run so far. A run is many games of one level by the same bots."""

    def __init__(self, plan: RunPlan, progress: Progress = no_progress) -> None:
        """Start with no results. Raises `Refused` if the plan's games cannot be played."""
        game = game_of(plan.level)
        check_seats(game, plan.bots)
        plan.new_match(0)  # refuses a level that cannot be started
        metrics_type = Metrics if plan.outcomes_only else metrics_type_of(plan.level)
        self.metrics: Metrics[Any, Any] = metrics_type(plan.level, len(plan.bots), progress)
        if plan.until_sure and len(plan.bots) == 1:
            plan = replace(plan, games=min(plan.games, self.metrics.max_solo_games))
        self.plan = plan
        self.measures = {each.name: each for each in all_measures(plan, self.metrics)}
        self.failures: list[FailedGame] = []
        self.retried_seeds: list[int] = []  # of games that were played again after a worker died
        self.games_done = 0  # including the games that failed
        self.all_identical = True  # every game so far has ended in the same state
        self._first_checksum = ""
        self._samples = {name: array("d") for name in (*self.measures, "wins_1")}
        # By chart or heat map, and then by bar or point. The measures are under "".
        self._accumulators: dict[str, dict[Any, _Accumulator]] = {}
        self._timelines = {spec.name: TimelineSums() for spec in self.metrics.timelines}

    @property
    def games(self) -> int:
        """The number of games that were played to their end, without those that failed."""
        return self.games_done - len(self.failures)

    @property
    def is_complete(self) -> bool:
        return self.games_done >= self.plan.games

    @property
    def is_one_game(self) -> bool:
        """Whether the bots leave nothing to chance here, so that all the games count as one."""
        return self.all_identical and self.games > 4

    @property
    def risk(self) -> float:
        """The accepted chance that a finding claims a difference which is not there.

        It is lower where the same test is made many times: in mid-run, and in a run until sure.
        """
        return 0.01 if self.is_complete and not self.plan.until_sure else 0.001

    @property
    def verdict(self) -> Verdict:
        """What the games so far show about the seats, of which there must be two or more."""
        wins = [int(self.total(f"wins_{seat + 1}")) for seat in range(len(self.plan.bots))]
        return judge(wins, self.games, self.risk)

    def add(self, result: PlayedGame | FailedGame) -> None:
        """Add the next game's result. Results must come in the order of the games' numbers."""
        self._add(result)
        if self.plan.until_sure and self._is_sure():
            self.plan = replace(self.plan, games=self.games_done)

    def _is_sure(self) -> bool:
        """Say whether to stop. It is asked at fixed counts, so that workers cannot affect it."""
        is_solo = len(self.plan.bots) == 1
        if self.games_done % (_SOLO_LOOK_EVERY if is_solo else _LOOK_EVERY):
            return False
        if self.all_identical:  # or every game has failed
            return True
        if not is_solo:
            return self.verdict.is_settled
        score = self.estimate("score_1")
        return score.high - score.low <= 2 * _SURE_SCORE * abs(score.value)

    def _add(self, result: PlayedGame | FailedGame) -> None:
        number, self.games_done = self.games_done, self.games_done + 1
        measures = {} if isinstance(result, FailedGame) else result.recorder.measures
        for name, sample in self._samples.items():
            sample.append(measures[name][0] if name in measures else math.nan)
        if isinstance(result, FailedGame):
            self.failures.append(result)
            return
        self._first_checksum = self._first_checksum or result.checksum
        self.all_identical &= result.checksum == self._first_checksum
        for name, values in result.recorder.timelines.items():
            self._timelines[name].add(values)
        groups: dict[str, Any] = {"": measures, **result.recorder.bars, **result.recorder.heat}
        for group, numbers in groups.items():
            sums = self._accumulators.setdefault(group, {})
            for key, (value, step) in numbers.items():
                (sums.get(key) or sums.setdefault(key, _Accumulator())).add(value, step, number)

    def sample(self, name: str) -> Sample:
        """Return a measure's value in each game, with NaN where a game recorded none."""
        return np.array(self._samples[name])

    def total(self, name: str) -> float:
        """Return a measure's sum over all games."""
        return self._accumulator("", name).total

    def estimate(self, name: str, risk: float = RISK) -> Estimate:
        """Return a measure's estimate, with an interval that misses the truth with this risk."""
        if (measure := self.measures.get(name)) is None:
            return estimate_from_sample("rate", self.sample(name), risk)
        return estimate_from_sample(measure.kind, self.sample(name), risk, measure.is_unbounded)

    def timelines(self) -> list[TimelineData]:
        seats, specs = len(self.plan.bots), self.metrics.timelines
        return [self._timelines[spec.name].data(spec, seats, self.games) for spec in specs]

    def bar_estimates(self, chart: ChartSpec, risk: float = RISK) -> dict[int, Estimate]:
        """Return the estimate of each of a chart's bars, by the bar's number."""
        sums = self._accumulators.get(chart.name, {})
        return {
            bar: estimate_from_sums(
                chart.kind,
                each.count if chart.skips_missing else self.games,
                each.total,
                each.sum_of_squares,
                risk,
            ).at_least(0)
            for bar in (sorted(sums) if chart.skips_missing else range(len(chart.labels)))
            for each in [self._accumulator(chart.name, bar)]
        }

    def heat_weights(self, spec: HeatMapSpec) -> dict[HeatPoint, float]:
        """Return each point's mean weight per game; for an inverse map, 1 at each unused point."""
        sums = self._accumulators.get(spec.inverse_of or spec.name, {})
        heat = {point: each.total / self.games for point, each in sums.items()}
        if spec.inverse_of:
            return {
                point: 1
                for point in self.metrics.ground_points()
                if heat.get(point, 0) < _UNUSED_BELOW
            }
        return heat

    def peak_example(self, key: Any, group: str = "") -> ExampleGame | None:
        """Return the game with the highest value of something, or None if none was above 0.

        `key` is a measure's name, or a bar or point of the chart or heat map that `group` names.
        """
        sums = self._accumulator(group, key)
        return (
            None
            if sums.peak_game is None
            else ExampleGame(self.plan, sums.peak_game, sums.peak_step)
        )

    def typical_example(self, name: str, among: Sequence[int] | None = None) -> ExampleGame | None:
        """Return the median game by this measure, of all games or of those numbered in `among`."""
        sample = self.sample(name)
        numbers = np.flatnonzero(~np.isnan(sample)) if among is None else np.array(among, int)
        ranked = numbers[sample[numbers].argsort(kind="stable")]
        return ExampleGame(self.plan, int(ranked[len(ranked) // 2])) if len(ranked) else None

    def _accumulator(self, group: str, key: Any) -> _Accumulator:
        return self._accumulators.get(group, {}).get(key) or _Accumulator()
