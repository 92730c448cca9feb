"""Measure whether skill pays on a level, by playing each bot against the weaker ones."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from model.games import game_of
from model.lab.estimates import Estimate, by_luck, rate
from model.lab.gauge import Finding
from model.lab.tally import Example, Tally
from model.lab.trials import Plan

_LADDER = ("strong", "casual", "random")


@dataclass(frozen=True)
class Rung:
    """How a stronger bot did against a weaker one."""

    better: str
    worse: str
    wins: Estimate  # the better bot's share of all games; in a solo game, of seeds it did better on
    even: float  # its share of the decided games if skill made no difference
    pays: bool  # it won more often than luck explains
    example: Example | None


def plans_for(plan: Plan, games: int) -> list[Plan]:
    """Return the runs that compare the bots, each with this many games.

    With several seats there is a run for each pair of bots, and the better bot takes each seat in
    turn. In a solo game, all three bots play the same seeds.
    """
    others = len(plan.bots) - 1
    if not others:
        return [Plan(plan.level, (bot,), games, plan.seed, bot) for bot in _LADDER]
    return [
        Plan(plan.level, (one, *[two] * others), games, plan.seed, f"{one} v {two}", rotate=True)
        for one, two in combinations(_LADDER, 2)
    ]


def rungs_of(runs: Sequence[Tally]) -> list[Rung]:
    """Return the matchups that have results so far, from the runs of `matchup_plans`."""
    if runs and len(runs[0].plan.bots) == 1:
        matchups = [_alone(one, two) for one, two in combinations(runs, 2)]
    else:
        matchups = list(map(_seated, runs))
    return [matchup for matchup in matchups if matchup.wins.count]


def _seated(run: Tally) -> Rung:
    bots, wins = run.plan.bots, int(run.total("first_bot"))
    decided, even = run.games - int(run.total("draws")), 1 / len(bots)
    pays = by_luck(wins, decided, even) < run.risk
    return Rung(bots[0], bots[1], rate(wins, run.games), even, pays, run.example("first_bot"))


def _alone(better: Tally, worse: Tally) -> Rung:
    count, sign = (
        min(better.done, worse.done),
        -1 if game_of(better.plan.level).lower_is_better else 1,
    )
    gains = sign * (better.sample("score_1")[:count] - worse.sample("score_1")[:count])
    ups, downs = int((gains > 0).sum()), int((gains < 0).sum())
    wins, pays = rate(ups, int((~np.isnan(gains)).sum())), by_luck(ups, ups + downs) < worse.risk
    example = Example(better.plan, int(np.nanargmax(gains))) if ups else None
    return Rung(better.plan.bots[0], worse.plan.bots[0], wins, 0.5, pays, example)


def of_skill(matchups: Sequence[Rung]) -> list[Finding]:
    """Return a finding on whether each bot beats the next weaker one, once all have played."""
    adjacent = [r for r in matchups if _LADDER.index(r.worse) - _LADDER.index(r.better) == 1]
    if len(adjacent) < 2:
        return []
    detail = ", and ".join(f"{each.better} beats {each.worse} in {each.wins}" for each in adjacent)
    even = f" ({adjacent[0].even:.0%} would be even)" if adjacent[0].even != 0.5 else ""
    if all(each.pays for each in adjacent):
        return [Finding("skill", "good", f"Skill pays: {detail}{even}.", adjacent[0].example)]
    unproven = next(each for each in adjacent if not each.pays)
    text = f"It is not yet sure that {unproven.better} beats {unproven.worse}: {detail}{even}."
    return [Finding("little-skill", "note", text, unproven.example)]
