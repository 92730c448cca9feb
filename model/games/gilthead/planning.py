"""Choosing the pattern that a table is to have, and keeping to it block by block."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import chain, islice, product
from statistics import fmean

from model.core.rng import Rng
from model.games.gilthead.blocks import Block, size_of, strength_of, value_of
from model.games.gilthead.level import LEGS, Blueprint
from model.games.gilthead.patterns import (
    PATTERN_MARKS,
    Legs,
    distinct_values,
    find_patterns,
    rows_of,
    with_block,
)
from model.games.gilthead.plans import Plan, can_be_met, free_places, plans_for

_MAX_PLANS = 12  # of one pattern that are weighed; a taper has thousands
_PATTERNS_TRIED = 5
Shares = Mapping[Block, float]  # of the river


class Project:
    """A plan for one table, with what the river offers for each of its free places."""

    def __init__(self, plan: Plan, blueprint: Blueprint, shares: Shares) -> None:
        self.plan, self._blueprint, self._shares = plan, blueprint, shares
        places = free_places(blueprint.legs, blueprint.height)
        self.offers = {at: [b for b in shares if plan.accepts(*at, b)] for at in places}
        self._strongest = {at: max(map(strength_of, v), default=0) for at, v in self.offers.items()}
        # What a player who lets the weakest go by can count on.
        self._likely = {
            at: (self._strongest[at] + self._mean(strength_of, at)) / 2 for at in places
        }

    @property
    def strength(self) -> float:
        return self._blueprint.strength + sum(self._likely.values())

    @property
    def can_stand(self) -> bool:
        most = self._blueprint.strength + sum(self._strongest.values())
        return most >= self._blueprint.pass_strength

    @property
    def rafts_per_block(self) -> float:
        """About how many rafts pass for each that can be used, with four legs to build on."""
        by_row: dict[int, set[Block]] = {}
        for (_, up), blocks in self.offers.items():
            by_row.setdefault(up, set()).update(blocks)
        return fmean(
            1 / (sum(self._shares[b] for b in sorted(row)) or 1e-6) for row in by_row.values()
        )

    @property
    def worth(self) -> float:
        """The merit that the table should have, from its patterns and the matches in them."""
        plan, places = self.plan, list(product(range(LEGS), range(self._blueprint.height)))
        doublings = sum(PATTERN_MARKS[name] - 1 for name in plan.patterns)
        if colours := plan.colours:
            doublings += 3 * all(
                len({*colours(leg, up), *colours(leg, 0)}) == 1 for leg, up in places
            )
        if sizes := plan.sizes:
            doublings += 3 * all(len(sizes(leg, up)) == 1 for leg, up in places)
        value = fmean(self._mean(value_of, at) for at in self.offers)
        over_par = max(1, self.strength / self._blueprint.par_strength)
        return float(2**doublings * max(1, value / 4.5 * over_par))

    def allows(self, legs: Legs, leg: int, block: Block) -> bool:
        """Return whether a block on a leg keeps to the plan, and leaves the table able to stand."""
        at, height = (leg, len(legs[leg])), self._blueprint.height
        if at not in self.offers or not self.plan.accepts(*at, block):
            return False
        after = with_block(legs, leg, block)
        free = free_places(after, height)
        strength = sum(map(strength_of, chain(*after))) + sum(self._likely[each] for each in free)
        if strength < self._blueprint.pass_strength and strength_of(block) < self._strongest[at]:
            return False
        if not free:  # some patterns need two colours or two shapes
            return set(self.plan.patterns) <= set(find_patterns(rows_of(after)))
        return "DaDa" not in self.plan.patterns or self._is_dada_open(after, free)

    def _is_dada_open(self, legs: Legs, free: Sequence[tuple[int, int]]) -> bool:
        """Return whether nothing is repeated, and each leg has some block that could come next."""
        return self.plan.fits(legs) and all(
            any(self.plan.fits(with_block(legs, leg, block)) for block in self.offers[leg, up])
            for leg, up in free
            if up == len(legs[leg])
        )

    def _mean(self, measure: Callable[[Block], int], at: tuple[int, int]) -> float:
        blocks = self.offers[at]
        return fmean(map(measure, blocks), [self._shares[b] for b in blocks]) if blocks else 0


def project_for_goal(
    names: Sequence[str], blueprints: Sequence[Blueprint], shares: Shares, rng: Rng
) -> Project | None:
    """Return the best project for the first blueprint: of one pattern, or two that go together.

    A pattern that none of the later blueprints could bear comes first.
    """
    blueprint, *later = blueprints

    def can_wait(name: str) -> bool:
        projects = (project_for_goal([name], [each], shares, rng) for each in dict.fromkeys(later))
        return any(project and project.can_stand for project in projects)

    due = {name for name in names if len(names) > 1 and not can_wait(name)}
    plans = [plan for name in names for plan in _some_plans(name, blueprint, shares, rng)]
    joined = (a.with_sizes_of(b) for a in plans if a.colours for b in plans if b.sizes)
    fitting = (p for p in joined if can_be_met(p, blueprint.legs, blueprint.height, shares))
    plans += list(islice(fitting, _MAX_PLANS))

    def rank(project: Project) -> tuple[float, ...]:
        made, value = project.plan.patterns, project.worth / math.sqrt(project.rafts_per_block)
        return project.can_stand, len(due.intersection(made)), len(made), value

    return max((Project(plan, blueprint, shares) for plan in plans), key=rank, default=None)


def project_of_choice(
    blueprint: Blueprint, shares: Shares, rng: Rng, most_rafts: float
) -> Project | None:
    """Return a project that needs no more than `most_rafts` for each block, if one is found.

    It is the best of a few patterns that are picked at random, so that tables differ.
    """
    names, projects = [name for name in PATTERN_MARKS if name != "DaDa"], list[Project]()
    while names and len(projects) < _PATTERNS_TRIED:
        plans = _some_plans(names.pop(rng.choice(range(len(names)))), blueprint, shares, rng)[:3]
        found = [Project(plan, blueprint, shares) for plan in plans]
        found = [
            each
            for each in found
            if each.rafts_per_block <= most_rafts and each.strength >= blueprint.pass_strength
        ]
        projects += sorted(found, key=lambda each: -each.worth)[:1]
    return max(projects, key=lambda each: each.worth, default=None)


def _some_plans(name: str, blueprint: Blueprint, shares: Shares, rng: Rng) -> list[Plan]:
    """Return a few plans of a pattern that the river can meet, picked at random."""
    legs, height = blueprint.legs, blueprint.height
    plans = list(plans_for(name, legs, height, distinct_values(shares, size_of)))
    shuffled = (plans.pop(rng.choice(range(len(plans)))) for _ in range(len(plans)))
    return list(islice((p for p in shuffled if can_be_met(p, legs, height, shares)), _MAX_PLANS))
