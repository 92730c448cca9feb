"""Measure whether skill pays on a level, by playing each bot against the weaker ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from model.core.bots import BOT_NAMES
from model.core.registry import game_of
from model.lab.estimates import Estimate, binomial_p_value, estimate_rate
from model.lab.findings import has_many_draws
from model.lab.metrics import Finding
from model.lab.results import ExampleGame, RunResults
from model.lab.trials import RunPlan

_BOTS_BY_STRENGTH = BOT_NAMES[::-1]
_LEAST_PAY = 0.15  # above an even share: skill that is shown to win less does not pay


@dataclass(frozen=True)
class SkillMatchup:
    """How a stronger bot did against a weaker one."""

    better: str
    worse: str
    wins: Estimate  # the better bot's share of all games; in a solo game, of seeds it did better on
    draws: Estimate
    even_share: float  # its share of the decided games if skill made no difference
    skill_pays: bool  # it won more often than luck explains
    example: ExampleGame | None

    @property
    def pays_little(self) -> bool:
        """Whether its edge is shown to be small, where a draw counts as an even share of a win."""
        share, games = self.wins.value + self.even_share * self.draws.value, self.wins.count
        return estimate_rate(share * games, games).high < self.even_share + _LEAST_PAY

    @property
    def wins_text(self) -> str:
        drawn = f" with {self.draws.value:.0%} drawn" if has_many_draws(self.draws) else ""
        return f"{self.wins}{drawn}"


def matchup_plans(plan: RunPlan, games: int) -> list[RunPlan]:
    """Return the runs that compare the bots, each with this many games.

    With several seats there is a run for each pair of bots, and the better bot takes each seat in
    turn. In a solo game, all three bots play the same seeds.
    """
    others = len(plan.bots) - 1
    if not others:
        return [RunPlan(plan.level, (bot,), games, plan.seed, bot) for bot in _BOTS_BY_STRENGTH]
    return [
        RunPlan(
            plan.level,
            (one, *[two] * others),
            games,
            plan.seed,
            f"{one} v {two}",
            rotate_seats=True,
        )
        for one, two in combinations(_BOTS_BY_STRENGTH, 2)
    ]


def build_matchups(runs: Sequence[RunResults]) -> list[SkillMatchup]:
    """Return the matchups that have results so far, from the runs of `matchup_plans`."""
    if runs and len(runs[0].plan.bots) == 1:
        matchups = [_solo_matchup(one, two) for one, two in combinations(runs, 2)]
    else:
        matchups = list(map(_multiplayer_matchup, runs))
    return [matchup for matchup in matchups if matchup.wins.count]


def _multiplayer_matchup(run: RunResults) -> SkillMatchup:
    bots, wins = run.plan.bots, int(run.total("first_bot"))
    decided, even = run.games - int(run.total("draws")), 1 / len(bots)
    pays = binomial_p_value(wins, decided, even) < run.risk
    rate, draws = (estimate_rate(each, run.games) for each in (wins, run.games - decided))
    return SkillMatchup(bots[0], bots[1], rate, draws, even, pays, run.peak_example("first_bot"))


def _solo_matchup(better: RunResults, worse: RunResults) -> SkillMatchup:
    count = min(better.games_done, worse.games_done)
    sign = -1 if game_of(better.plan.level).lower_is_better else 1
    gains = sign * (better.sample("score_1")[:count] - worse.sample("score_1")[:count])
    ups, downs = int((gains > 0).sum()), int((gains < 0).sum())
    games = int((~np.isnan(gains)).sum())
    wins, draws = estimate_rate(ups, games), estimate_rate(games - ups - downs, games)
    pays = binomial_p_value(ups, ups + downs) < worse.risk
    example = ExampleGame(better.plan, int(np.nanargmax(gains))) if ups else None
    return SkillMatchup(better.plan.bots[0], worse.plan.bots[0], wins, draws, 0.5, pays, example)


def skill_findings(matchups: Sequence[SkillMatchup]) -> list[Finding]:
    """Return a finding on whether each bot beats the next weaker one, once all have played."""
    adjacent = [
        r
        for r in matchups
        if _BOTS_BY_STRENGTH.index(r.worse) - _BOTS_BY_STRENGTH.index(r.better) == 1
    ]
    if len(adjacent) < 2:
        return []
    detail = ", and ".join(
        f"{each.better} beats {each.worse} in {each.wins_text}" for each in adjacent
    )
    even = f" ({adjacent[0].even_share:.0%} would be even)" if adjacent[0].even_share != 0.5 else ""
    if all(each.skill_pays for each in adjacent):
        return [Finding("skill", "good", f"Skill pays: {detail}{even}.", adjacent[0].example)]
    for each in adjacent:
        if not each.skill_pays and each.pays_little:
            text = f"Skill does not pay: {each.better} beats {each.worse} in only {each.wins_text}"
            return [Finding("no-skill", "bad", f"{text}{even}.", each.example)]
    unproven = next(each for each in adjacent if not each.skill_pays)
    text = f"It is not yet sure that {unproven.better} beats {unproven.worse}: {detail}{even}."
    return [Finding("little-skill", "note", text, unproven.example)]
