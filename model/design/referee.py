"""Judges versions of a level by letting bots play them, and counts the work that this takes."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from statistics import fmean
from typing import Any

import numpy as np

from model.core.errors import Refused
from model.core.level import Level
from model.design.balancer import Balancer
from model.lab.results import RunResults
from model.lab.runner import play_runs
from model.lab.trials import RunPlan
from model.lab.verdict import Verdict, judge

_RISK = 0.01
_FIRST_GAMES = 10  # which show whether all games are the same


class Referee:
    """Has the same bots play every version on the same seeds, and keeps the games played so far."""

    def __init__(
        self,
        balancer: Balancer[Any],
        bots: tuple[str, ...],
        seed: int,
        executor: Executor | None,
        on_work: Callable[[], None],
    ) -> None:
        """`on_work` is called often while games are played, and may raise to stop them."""
        self.bots, self.seed = bots, seed
        self._balancer, self._executor, self._on_work = balancer, executor, on_work
        self._runs: dict[Level, RunResults] = {}

    @property
    def seconds(self) -> float:
        """The work done so far, in the balancer's `action_seconds`."""
        return sum(map(self._seconds_of, self._runs.values()))

    def verdicts(self, levels: Sequence[Level], games: int) -> list[Verdict]:
        """Return each level's verdict from at least this many games."""
        runs = dict.fromkeys(map(self._run_of, levels))
        for run in runs:
            run.plan = replace(run.plan, games=max(games, run.games_done))
        for _ in play_runs([*runs], self._executor, lambda _: self._on_work()):
            pass
        return list(map(self._verdict_of, levels))

    def affordable_games(self, level: Level, seconds: float, least: int, most: int) -> int:
        """Return how many games of the level take about that long, within these limits."""
        run = self._run_of(level)
        for games in (min(_FIRST_GAMES, least), least):
            self.verdicts([level], games)
            if not run.games:
                raise Refused(f"every game failed: {run.failures[0].why}")
            if run.all_identical:
                return run.games_done
        return max(least, min(most, int(seconds * run.games / max(self._seconds_of(run), 1e-9))))

    def is_repeated(self, level: Level) -> bool:
        """Return whether all the level's games so far were one and the same."""
        return self._run_of(level).all_identical

    def _run_of(self, level: Level) -> RunResults:
        played = self._balancer.played_as(level)
        if played not in self._runs:
            self._runs[played] = RunResults(
                RunPlan(played, self.bots, 0, self.seed, outcomes_only=True)
            )
        return self._runs[played]

    def _seconds_of(self, run: RunResults) -> float:
        each = fmean(self._balancer.action_seconds(run.plan.level, bot) for bot in self.bots)
        return run.total("actions") * each

    def _verdict_of(self, level: Level) -> Verdict:
        run, seats = self._run_of(level), range(1, len(self.bots) + 1)
        if run.plan.level == level:
            return judge([int(run.total(f"wins_{seat}")) for seat in seats], run.games, _RISK)
        played = np.array([run.sample(f"score_{seat}") for seat in seats])
        scores = self._balancer.rescored(level, played[:, ~np.isnan(played[0])])
        is_best = scores == scores.max(axis=0)
        return judge(is_best[:, is_best.sum(axis=0) == 1].sum(axis=1).tolist(), run.games, _RISK)
