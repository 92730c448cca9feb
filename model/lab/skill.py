"""How much skill pays: each bot against the weaker ones."""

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
    better: str
    worse: str
    wins: Estimate  # of all games; alone, of the seeds on which it scored better
    even: float  # its share of the decided ones, if skill were nothing
    pays: bool
    example: Example | None


def plans_for(plan: Plan, games: int) -> list[Plan]:
    """With seats, the better bot takes each in turn. Alone, all three play the same seeds."""
    others = len(plan.bots) - 1
    if not others:
        return [Plan(plan.level, (bot,), games, plan.seed, bot) for bot in _LADDER]
    return [
        Plan(plan.level, (one, *[two] * others), games, plan.seed, f"{one} v {two}", rotate=True)
        for one, two in combinations(_LADDER, 2)
    ]


def rungs_of(tallies: Sequence[Tally]) -> list[Rung]:
    if tallies and len(tallies[0].plan.bots) == 1:
        rungs = [_alone(one, two) for one, two in combinations(tallies, 2)]
    else:
        rungs = list(map(_seated, tallies))
    return [rung for rung in rungs if rung.wins.count]


def _seated(tally: Tally) -> Rung:
    bots, wins = tally.plan.bots, int(tally.total("first_bot"))
    decided, even = tally.games - int(tally.total("draws")), 1 / len(bots)
    pays = by_luck(wins, decided, even) < tally.risk
    return Rung(bots[0], bots[1], rate(wins, tally.games), even, pays, tally.example("first_bot"))


def _alone(one: Tally, two: Tally) -> Rung:
    count, sign = min(one.done, two.done), -1 if game_of(one.plan.level).lower_is_better else 1
    gains = sign * (one.sample("score_1")[:count] - two.sample("score_1")[:count])
    ups, downs = int((gains > 0).sum()), int((gains < 0).sum())
    wins, pays = rate(ups, int((~np.isnan(gains)).sum())), by_luck(ups, ups + downs) < two.risk
    example = Example(one.plan, int(np.nanargmax(gains))) if ups else None
    return Rung(one.plan.bots[0], two.plan.bots[0], wins, 0.5, pays, example)


def of_skill(rungs: Sequence[Rung]) -> list[Finding]:
    steps = [r for r in rungs if _LADDER.index(r.worse) - _LADDER.index(r.better) == 1]
    if len(steps) < 2:
        return []
    told = ", and ".join(f"{each.better} beats {each.worse} in {each.wins}" for each in steps)
    even = f" ({steps[0].even:.0%} would be even)" * (steps[0].even != 0.5)
    if all(each.pays for each in steps):
        return [Finding("skill", "good", f"Skill pays: {told}{even}.", steps[0].example)]
    flat = next(each for each in steps if not each.pays)
    text = f"It is not yet sure that {flat.better} beats {flat.worse}: {told}{even}."
    return [Finding("little-skill", "note", text, flat.example)]
