"""A run's games, added up in their order so that the sums never depend on who played them.

A game leaves eight bytes for each figure. Bars and heat maps keep only sums, and a game to show.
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

_SELDOM = 0.02  # visits a game, below which ground is unused


@dataclass(frozen=True)
class Example:
    """A game that shows something. It is played again from its seed when it is wanted."""

    plan: Plan
    number: int
    step: int | None = None

    def match(self, progress: Progress = unwatched) -> Match:
        match = self.plan.match(self.number)
        for count, _ in enumerate(match.playing(progress)):
            progress(count)
        return match


@dataclass(slots=True)
class _Sum:
    count: int = 0
    total: float = 0.0
    squares: float = 0.0
    most: float = 0.0  # in one game, which is this one:
    number: int | None = None
    step: int | None = None

    def add(self, value: float, step: int | None, number: int) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value
        if value > self.most:
            self.most, self.number, self.step = value, number, step


class Tally:
    def __init__(self, plan: Plan, progress: Progress = unwatched) -> None:
        """Raises `Refused` if no game could be played."""
        game = game_of(plan.level)
        check_seats(game, plan.bots)
        plan.match(0)
        self.plan, self.gauge = plan, game.gauge(plan.level, len(plan.bots), progress)
        self.figures = {each.name: each for each in figures_of(plan, self.gauge)}
        self.failures: list[Failure] = []
        self.replayed: list[int] = []  # the seeds of games that were begun again after a death
        self.done = 0  # with the failures
        self.all_alike = True
        self._checksum = ""
        self._samples = {name: array("d") for name in (*self.figures, "wins_1")}
        self._sums: dict[str, dict[Any, _Sum]] = {}  # by chart or map, and then bar or place

    @property
    def games(self) -> int:
        return self.done - len(self.failures)

    @property
    def risk(self) -> float:
        """Of calling a difference that is not there. Less in mid-run, where it is asked often."""
        return 0.01 if self.done == self.plan.games else 0.001

    def add(self, result: Played | Failure) -> None:
        number, self.done = self.done, self.done + 1
        figures = {} if isinstance(result, Failure) else result.notes.figures
        for name, sample in self._samples.items():
            sample.append(figures[name][0] if name in figures else math.nan)
        if isinstance(result, Failure):
            self.failures.append(result)
            return
        self._checksum = self._checksum or result.checksum
        self.all_alike &= result.checksum == self._checksum
        groups: dict[str, Any] = {"": figures, **result.notes.bars, **result.notes.spots}
        for group, numbers in groups.items():
            sums = self._sums.setdefault(group, {})
            for key, (value, step) in numbers.items():
                (sums.get(key) or sums.setdefault(key, _Sum())).add(value, step, number)

    def sample(self, name: str) -> Sample:
        """By game, with NaN where there is none."""
        return np.array(self._samples[name])

    def total(self, name: str) -> float:
        return self._sum("", name).total

    def figure(self, name: str, risk: float = RISK) -> Estimate:
        kind = self.figures[name].kind if name in self.figures else "rate"
        return estimate(kind, self.sample(name), risk)

    def bars(self, chart: Chart, risk: float = RISK) -> dict[int, Estimate]:
        sums = self._sums.get(chart.name, {})
        return {
            bar: from_sums(
                chart.kind, each.count if chart.gaps else self.games, each.total, each.squares, risk
            )
            for bar in (sorted(sums) if chart.gaps else range(len(chart.labels)))
            for each in [self._sum(chart.name, bar)]
        }

    def heat(self, heat_map: HeatMap) -> dict[Place, float]:
        """For each game."""
        sums = self._sums.get(heat_map.shuns or heat_map.name, {})
        heat = {place: each.total / self.games for place, each in sums.items()}
        if heat_map.shuns:
            return {place: 1 for place in self.gauge.ground() if heat.get(place, 0) < _SELDOM}
        return heat

    def example(self, key: Any, group: str = "") -> Example | None:
        """The game with the most of a figure, or of one bar or place of a chart or map."""
        most = self._sum(group, key)
        return None if most.number is None else Example(self.plan, most.number, most.step)

    def typical(self, name: str, among: Sequence[int] | None = None) -> Example | None:
        """The game in the middle, by this figure."""
        sample = self.sample(name)
        numbers = np.flatnonzero(~np.isnan(sample)) if among is None else np.array(among, int)
        ranked = numbers[sample[numbers].argsort(kind="stable")]
        return Example(self.plan, int(ranked[len(ranked) // 2])) if len(ranked) else None

    def _sum(self, group: str, key: Any) -> _Sum:
        return self._sums.get(group, {}).get(key) or _Sum()
