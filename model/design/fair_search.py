"""Searches for a fairer version of a level, one small edit after another."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice
from typing import Any

from model.core.errors import Refused
from model.core.level import Level
from model.core.registry import game_of
from model.core.rng import Rng
from model.design.balancer import Balancer
from model.design.referee import Referee
from model.files.levels import validated_level
from model.lab.verdict import Verdict

# Each step tries several proposals in heats: how many enter one, and how many games each has then.
_HEATS = ((6, 60), (3, 160), (1, 320))
_MAX_STEPS, _MAX_IDLE_STEPS, _MAX_PROPOSALS = 14, 4, 40
_CHANGE_COST = 0.002  # of a share of the wins: between two as fair, the smaller edit is better
_TOLERATED_DRAWS = 0.05  # more than the original has


@dataclass(frozen=True)
class FairSearch:
    """One level's search. It never goes beyond `max_changes` or adds a problem to the level."""

    balancer: Balancer[Any]
    referee: Referee
    original: Level
    max_changes: int
    tolerance: float = 0.025  # it ends once every seat's share is this near to even
    proof_games: int = 1200  # in this many games

    def follow(self, approach: tuple[str, ...], rng: Rng, seconds: float) -> tuple[Level, Verdict]:
        """Return the fairest level that an approach finds in about that much work, as it saw it."""
        referee, level, idle = self.referee, self.original, 0
        end, (verdict,) = referee.seconds + seconds, referee.verdicts([level], self._games(320))
        for _ in range(_MAX_STEPS):
            # Near enough to need a closer look. Among more seats, one strays further by chance.
            if verdict.excess <= min(len(verdict.wins), 3) * self.tolerance:
                games = self.proof_games // (1 if verdict.games > self.proof_games // 3 else 2)
                (verdict,) = referee.verdicts([level], self._games(games))
                if verdict.excess <= self.tolerance:
                    (verdict,) = referee.verdicts([level], self._games(self.proof_games))
            if verdict.excess <= self.tolerance or referee.seconds > end or idle == _MAX_IDLE_STEPS:
                break
            kinds = approach[:1] if level is self.original else approach
            best = self._best_of(self._proposals(level, verdict, kinds, rng))
            if best and self._cost(*best) < self._cost(level, verdict):
                (level, verdict), idle = best, 0
            else:
                idle += 1
        return level, verdict

    @cached_property
    def _original_problems(self) -> Counter[str]:
        return _problem_counts(self.original)

    def _games(self, wanted: int) -> int:
        """Return the games to play where `wanted` are ideal: fewer, if each takes very long."""
        return self.referee.affordable_games(self.original, wanted / 60, wanted // 6, wanted)

    def _proposals(
        self, level: Level, verdict: Verdict, kinds: tuple[str, ...], rng: Rng
    ) -> list[Level]:
        sources = [self._edits(level, verdict, kind, rng) for kind in kinds]
        game, found = game_of(level), dict[Level, None]()
        for source in islice(cycle(sources), _MAX_PROPOSALS):
            edited = next(source, None)
            if edited is None or edited in (level, self.original, *found):
                continue
            try:
                edited = validated_level(edited)
                game.start(edited, len(self.referee.bots), 0)
            except Refused:
                continue
            is_small = self.balancer.changes(self.original, edited).count <= self.max_changes
            if is_small and _problem_counts(edited) <= self._original_problems:
                found[edited] = None
            if len(found) == _HEATS[0][0]:
                break
        return [*found]

    def _edits(self, level: Level, verdict: Verdict, kind: str, rng: Rng) -> Iterator[Level]:
        for edited in self.balancer.proposals(level, verdict, kind, rng):
            yield self.balancer.simplified(self.original, edited, kind, len(verdict.wins))

    def _best_of(self, levels: list[Level]) -> tuple[Level, Verdict] | None:
        ranked: list[tuple[Level, Verdict]] = []
        for count, games in _HEATS:
            verdicts = self.referee.verdicts(levels[:count], self._games(games))
            ranked = sorted(zip(levels, verdicts, strict=False), key=lambda pair: self._cost(*pair))
            levels = [level for level, _ in ranked]
        return ranked[0] if ranked else None

    def _cost(self, level: Level, verdict: Verdict) -> float:
        """Return how bad a version is. One that is fair because nobody wins is no good."""
        if not any(verdict.wins):
            return math.inf
        (first,) = self.referee.verdicts([self.original], 0)
        more_draws = max(0, verdict.draws.low - first.draws.value - _TOLERATED_DRAWS)
        unevenness = verdict.unevenness * math.sqrt(verdict.even_share / 2)  # as a share of wins
        changes = self.balancer.changes(self.original, level).count
        return unevenness + more_draws + _CHANGE_COST * changes


def _problem_counts(level: Level) -> Counter[str]:
    return Counter(problem.code for problem in game_of(level).check(level))
