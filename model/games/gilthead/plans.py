"""Each way to make a pattern, as the colours and sizes that it allows in every place (G15).

The bots follow such plans. The outlook asks which are still open, and the check which can be met.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from model.games.gilthead.blocks import (
    CEDAR,
    FISH,
    SIZES,
    Block,
    colour_of,
    profile_of,
    size_of,
)
from model.games.gilthead.level import LEGS
from model.games.gilthead.patterns import (
    COLOUR_PATTERNS,
    PATTERN_MARKS,
    PROFILE_PATTERNS,
    Legs,
    distinct_values,
    find_patterns,
    row_of,
    rows_of,
    silhouette_patterns,
)

_Allowed = Callable[[int, int], Collection[int]]  # is given a leg, and a height in it from 0
_COLOURS = range(8)


@dataclass(frozen=True)
class Plan:
    """A design for a table. One without patterns allows anything."""

    patterns: tuple[str, ...] = ()
    colours: _Allowed | None = None
    sizes: _Allowed | None = None

    def accepts(self, leg: int, up: int, block: Block) -> bool:
        if block == FISH or "Surreal" in self.patterns:
            return not self.patterns or (block == FISH and self.patterns == ("Surreal",))
        if block == CEDAR:
            return not {"Royal Rainbow", "DaDa"}.intersection(self.patterns)
        return (self.colours is None or colour_of(block) in self.colours(leg, up)) and (
            self.sizes is None or size_of(block) in self.sizes(leg, up)
        )

    def fits(self, legs: Legs) -> bool:
        """Return whether the blocks that are placed already keep to the plan."""
        if "DaDa" in self.patterns and any(map(_has_repeat, _lines_of(legs))):
            return False
        places = ((leg, up, b) for leg, blocks in enumerate(legs) for up, b in enumerate(blocks))
        return all(self.accepts(*place) for place in places)

    def with_sizes_of(self, other: "Plan") -> "Plan":
        """Return this plan of colours joined to a plan of shapes."""
        return Plan(self.patterns + other.patterns, self.colours, other.sizes)


def free_places(legs: Legs, height: int) -> list[tuple[int, int]]:
    """Return each empty place as (leg, up), row by row from the bottom."""
    return [(leg, up) for up in range(height) for leg in range(LEGS) if len(legs[leg]) <= up]


def plans_for(name: str, legs: Legs, height: int, sizes: Collection[int] = SIZES) -> Iterator[Plan]:
    """Yield the plans of a pattern that fit these legs. Further rows get only the given sizes."""
    if name in _silhouettes(height):
        return _silhouette_plans(name, legs, height, sizes)
    return (plan for plan in _other_plans(height).get(name, ()) if plan.fits(legs))


def is_open(name: str, legs: Legs, height: int) -> bool:
    """Return whether the right blocks could still make a pattern of these legs."""
    if not free_places(legs, height):
        return name in find_patterns(rows_of(legs))
    return any(plans_for(name, legs, height))


def open_patterns(legs: Legs, height: int) -> list[str]:
    """Return the patterns that are still open, those that are worth most first."""
    names = (name for name in PATTERN_MARKS if is_open(name, legs, height))
    return sorted(names, key=lambda name: -PATTERN_MARKS[name])


def can_be_met(plan: Plan, legs: Legs, height: int, blocks: Collection[Block]) -> bool:
    """Return whether these blocks, as many of each as needed, have all that a plan asks for."""
    used = set(chain(*legs))
    for leg, up in free_places(legs, height):
        if not (accepted := [block for block in blocks if plan.accepts(leg, up, block)]):
            return False
        used.update(accepted)
    colours, sizes = (len(distinct_values(used, key)) for key in (colour_of, size_of))
    return all(
        min(colours, sizes) >= max(LEGS, height)
        if name == "DaDa"
        else colours > 1
        if name in COLOUR_PATTERNS or "Rainbow" in name
        else sizes > 1 or name not in PROFILE_PATTERNS
        for name in plan.patterns
    )


def plans_within_reach(
    name: str, legs: Legs, height: int, blocks: Collection[Block]
) -> Iterator[Plan]:
    """Yield the plans of a pattern that fit these legs, and that these blocks can finish."""
    plans = plans_for(name, legs, height, distinct_values(blocks, size_of))
    return (plan for plan in plans if can_be_met(plan, legs, height, blocks))


def _lines_of(legs: Legs) -> list[Sequence[Block]]:
    return [*legs, *(row_of(legs, up) for up in range(max(map(len, legs))))]


def _has_repeat(line: Sequence[Block]) -> bool:
    return any(len(distinct_values(line, key)) < len(line) for key in (colour_of, size_of))


def _everywhere(values: Collection[int]) -> _Allowed:
    return lambda leg, up: values


def _rainbow(first: int, per_leg: int, per_row: int) -> _Allowed:
    return lambda leg, up: ((first + per_leg * leg + per_row * up) % 8,)


@cache
def _other_plans(height: int) -> dict[str, list[Plan]]:
    """Return the plans of all patterns but tapers, hourglasses and billows."""
    ways = (1, -1)
    steps = {
        "Simple Rainbow": product(ways, [0]),
        "Rainbow Flag": product([0], ways if height == 6 else ()),
        "Royal Rainbow": product(ways, ways if height >= 5 else ()),
    }
    by_colour = {name: [_everywhere(palette)] for name, palette in COLOUR_PATTERNS.items()}
    by_colour["Brilliant Color"] = [_everywhere((colour,)) for colour in _COLOURS]
    for name, each in steps.items():
        by_colour[name] = [_rainbow(first, *step) for step in each for first in _COLOURS]
    by_size = {
        name: [_everywhere([size for size in SIZES if profile_of(size) == profile])]
        for name, profile in PROFILE_PATTERNS.items()
    }
    by_size["Pure Form"] = [_everywhere((size,)) for size in SIZES]
    return {
        **{name: [Plan((name,), colours=rule) for rule in v] for name, v in by_colour.items()},
        **{name: [Plan((name,), sizes=rule) for rule in v] for name, v in by_size.items()},
        **{name: [Plan((name,))] for name in ("DaDa", "Surreal")},
    }


@cache
def _silhouettes(height: int) -> dict[str, NDArray[np.int64]]:
    """Return, by pattern, the sizes of the rows of every table that makes it, from the bottom."""
    rising = list(combinations_with_replacement(SIZES, height))
    tables = {*rising, *(each[::-1] for each in rising)}
    halves = list(combinations_with_replacement(SIZES, height // 2)) if height % 2 == 0 else []
    for a, b in product(halves, halves):
        if a[0] == b[0]:
            tables.add(a[::-1] + b)
        if a[-1] == b[-1]:
            tables.add(a + b[::-1])
    found: dict[str, list[tuple[int, ...]]] = {}
    for sizes in sorted(tables):
        for name in silhouette_patterns(sizes):
            found.setdefault(name, []).append(sizes[::-1])
    return {name: np.array(each) for name, each in found.items()}


def _silhouette_plans(name: str, legs: Legs, height: int, sizes: Collection[int]) -> Iterator[Plan]:
    if FISH in chain(*legs):
        return
    tables = _silhouettes(height)[name]
    for up in range(height):
        row = row_of(legs, up)
        known = distinct_values(row, size_of)
        if len(known) > 1 or (len(row) == LEGS and not known):
            return
        tables = tables[np.isin(tables[:, up], list(known or sizes))]
    for table in tables:
        yield Plan((name,), sizes=_by_row(table.tolist()))


def _by_row(sizes: Sequence[int]) -> _Allowed:
    return lambda leg, up: (sizes[up],)
