"""The results of a run, added up in the games' order so that the workers cannot affect them.

A game takes eight bytes for each measure. Charts and heat maps keep only sums, and which game to
show as an example.
"""

import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from model.core.match import Match, check_seats
from model.core.progress import Progress, no_progress
from model.core.registry import game_of
from model.lab.estimates import RISK, Estimate, Sample, estimate_from_sample, estimate_from_sums
from model.lab.metrics import ChartSpec, HeatMapSpec, HeatPoint, metrics_type_of
from model.lab.trials import FailedGame, PlayedGame, RunPlan, all_measures

_UNUSED_BELOW = 0.02  # ground with fewer visits per game counts as unused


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
        self.plan = plan
        self.metrics = metrics_type_of(plan.level)(plan.level, len(plan.bots), progress)
        self.measures = {each.name: each for each in all_measures(plan, self.metrics)}
        self.failures: list[FailedGame] = []
        self.retried_seeds: list[int] = []  # of games that were played again after a worker died
        self.games_done = 0  # including the games that failed
        self.all_identical = True  # every game so far has ended in the same state
        self._first_checksum = ""
        self._samples = {name: array("d") for name in (*self.measures, "wins_1")}
        # By chart or heat map, and then by bar or point. The measures are under "".
        self._accumulators: dict[str, dict[Any, _Accumulator]] = {}

    @property
    def games(self) -> int:
        """The number of games that were played to their end, without those that failed."""
        return self.games_done - len(self.failures)

    @property
    def is_complete(self) -> bool:
        return self.games_done >= self.plan.games

    @property
    def risk(self) -> float:
        """The accepted chance that a finding claims a difference which is not there.

        It is lower in mid-run, where the same test is made many times.
        """
        return 0.01 if self.games_done == self.plan.games else 0.001

    def add(self, result: PlayedGame | FailedGame) -> None:
        """Add the next game's result. Results must come in the order of the games' numbers."""
        number, self.games_done = self.games_done, self.games_done + 1
        measures = {} if isinstance(result, FailedGame) else result.recorder.measures
        for name, sample in self._samples.items():
            sample.append(measures[name][0] if name in measures else math.nan)
        if isinstance(result, FailedGame):
            self.failures.append(result)
            return
        self._first_checksum = self._first_checksum or result.checksum
        self.all_identical &= result.checksum == self._first_checksum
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
        kind = self.measures[name].kind if name in self.measures else "rate"
        return estimate_from_sample(kind, self.sample(name), risk)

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
            )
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
