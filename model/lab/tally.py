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

from model.game import Progress, unwatched
from model.games import game_of
from model.lab.estimates import RISK, Estimate, Sample, estimate, from_sums
from model.lab.gauge import Chart, HeatMap, Place
from model.lab.trials import Failure, Plan, Played, figures_of
from model.match import Match, check_seats

_SELDOM = 0.02  # ground with fewer visits per game counts as unused


@dataclass(frozen=True)
class Example:
    """A game of a run that shows something. It is not stored, but played again from its seed."""

    plan: Plan
    number: int
    step: int | None = None

    def match(self, progress: Progress = unwatched) -> Match:
        """Play the game again, and return the finished match."""
        match = self.plan.match(self.number)
        for count, _ in enumerate(match.playing(progress)):
            progress(count)
        return match


@dataclass(slots=True)
class _Sum:
    """Running sums of one measure, bar or point, and the game in which it was highest."""

    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    most: float = 0.0  # the highest value in one game; the next two fields say where
    number: int | None = None
    step: int | None = None

    def add(self, value: float, step: int | None, number: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value
        if value > self.most:
            self.most, self.number, self.step = value, number, step


class Tally:
    """The results of one run so far. A run is many games of one level by the same bots."""

    def __init__(self, plan: Plan, progress: Progress = unwatched) -> None:
        """Start with no results. Raises `Refused` if the plan's games cannot be played."""
        game = game_of(plan.level)
        check_seats(game, plan.bots)
        plan.match(0)  # refuses a level that cannot be started
        self.plan, self.gauge = plan, game.gauge(plan.level, len(plan.bots), progress)
        self.figures = {each.name: each for each in figures_of(plan, self.gauge)}
        self.failures: list[Failure] = []
        self.replayed: list[int] = []  # of games that were played again after a worker died
        self.done = 0  # including the games that failed
        self.all_alike = True  # every game so far has ended in the same state
        self._checksum = ""
        self._samples = {name: array("d") for name in (*self.figures, "wins_1")}
        self._sums: dict[str, dict[Any, _Sum]] = {}  # by chart or map, then by bar or point

    @property
    def games(self) -> int:
        """The number of games that were played to their end, without those that failed."""
        return self.done - len(self.failures)

    @property
    def risk(self) -> float:
        """The accepted chance that a finding claims a difference which is not there.

        It is lower in mid-run, where the same test is made many times.
        """
        return 0.01 if self.done == self.plan.games else 0.001

    def add(self, result: Played | Failure) -> None:
        """Add the next game's result. Results must come in the order of the games' numbers."""
        number, self.done = self.done, self.done + 1
        measures = {} if isinstance(result, Failure) else result.notes.figures
        for name, sample in self._samples.items():
            sample.append(measures[name][0] if name in measures else math.nan)
        if isinstance(result, Failure):
            self.failures.append(result)
            return
        self._checksum = self._checksum or result.checksum
        self.all_alike &= result.checksum == self._checksum
        groups: dict[str, Any] = {"": measures, **result.notes.bars, **result.notes.spots}
        for group, numbers in groups.items():
            sums = self._sums.setdefault(group, {})
            for key, (value, step) in numbers.items():
                (sums.get(key) or sums.setdefault(key, _Sum())).add(value, step, number)

    def sample(self, name: str) -> Sample:
        """Return a measure's value in each game, with NaN where a game recorded none."""
        return np.array(self._samples[name])

    def total(self, name: str) -> float:
        """Return a measure's sum over all games."""
        return self._sum("", name).total

    def figure(self, name: str, risk: float = RISK) -> Estimate:
        """Return a measure's estimate, with an interval that misses the truth with this risk."""
        kind = self.figures[name].kind if name in self.figures else "rate"
        return estimate(kind, self.sample(name), risk)

    def bars(self, chart: Chart, risk: float = RISK) -> dict[int, Estimate]:
        """Return the estimate of each of a chart's bars, by the bar's number."""
        sums = self._sums.get(chart.name, {})
        return {
            bar: from_sums(
                chart.kind, each.count if chart.gaps else self.games, each.total, each.squares, risk
            )
            for bar in (sorted(sums) if chart.gaps else range(len(chart.labels)))
            for each in [self._sum(chart.name, bar)]
        }

    def heat(self, spec: HeatMap) -> dict[Place, float]:
        """Return each point's mean weight per game; for an inverse map, 1 at each unused point."""
        sums = self._sums.get(spec.shuns or spec.name, {})
        heat = {point: each.total / self.games for point, each in sums.items()}
        if spec.shuns:
            return {point: 1 for point in self.gauge.ground() if heat.get(point, 0) < _SELDOM}
        return heat

    def example(self, key: Any, group: str = "") -> Example | None:
        """Return the game with the highest value of something, or None if none was above 0.

        `key` is a measure's name, or a bar or point of the chart or heat map that `group` names.
        """
        sums = self._sum(group, key)
        return None if sums.number is None else Example(self.plan, sums.number, sums.step)

    def typical(self, name: str, among: Sequence[int] | None = None) -> Example | None:
        """Return the median game by this measure, of all games or of those numbered in `among`."""
        sample = self.sample(name)
        numbers = np.flatnonzero(~np.isnan(sample)) if among is None else np.array(among, int)
        ranked = numbers[sample[numbers].argsort(kind="stable")]
        return Example(self.plan, int(ranked[len(ranked) // 2])) if len(ranked) else None

    def _sum(self, group: str, key: Any) -> _Sum:
        return self._sums.get(group, {}).get(key) or _Sum()
