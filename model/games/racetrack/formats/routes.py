"""Finding the laps in a graph of links: long cycles that run smoothly through their junctions."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from model.games.racetrack.formats.line_graph import LIKELY, GraphLink
from model.games.racetrack.formats.options import MAX_LOOPS
from model.geometry.splines import FloatArray, distances_along, interpolate, vector_lengths

# What is left of a route's score after it turns off by so many degrees at a junction. A pit lane
# turns off twice and gains no length, so it loses. A longer layout gains more than it pays.
_TURN_DEGREES, _SMOOTHNESS = (0, 90, 135), (1, 0.75, 0.5)
_MIN_LOOP_SHARE = 0.4  # of the best open route; a shorter loop is a roundabout on a sprint
_SEARCH_BUDGET, _MAX_STARTS = 40_000, 40


@dataclass(frozen=True)
class Route:
    """A candidate for the track: a chain of links, open or closed."""

    links: tuple[GraphLink, ...]  # in order, each facing the way of travel
    closed: bool
    worth: float  # its length by its ways' weights, less pit lanes, gaps and wrong ways
    doubles_back: bool

    @property
    def points(self) -> FloatArray:
        return np.vstack([self.links[0].points[:1], *(link.points[1:] for link in self.links)])

    @property
    def length(self) -> float:
        return float(distances_along(self.points)[-1])


def find_routes(links: Sequence[GraphLink], size: float) -> list[Route]:
    """Return the likeliest route, open or closed, then the other loops that differ from it most."""
    loops = _RouteSearch(_without_dead_ends(links), size).find_loops()
    best = loops[0].worth * (0.25 if loops[0].doubles_back else 1) if loops else 0
    doubtful = not loops or loops[0].worth < loops[0].length / 2
    if doubtful or best < _MIN_LOOP_SHARE * sum(max(_link_worth(link)[0], 0) for link in links):
        path = _RouteSearch(links, size).find_open_route()
        if path and (not loops or best < _MIN_LOOP_SHARE * path.worth):
            loops.insert(0, path)
        elif path and doubtful:
            loops.insert(1, path)
    least = loops[0].length / 20 if loops else 0  # smaller ones are roundabouts and lettering
    others = [each for each in loops[1:] if each.length > least and not each.doubles_back]
    return [*loops[:1], *others][:MAX_LOOPS]


def _without_dead_ends(links: Sequence[GraphLink]) -> list[GraphLink]:
    remaining = list(links)
    while 1 in (degrees := Counter(end for link in remaining for end in link.ends)).values():
        remaining = [link for link in remaining if min(degrees[end] for end in link.ends) > 1]
    return remaining


class _PartialRoute(NamedTuple):
    """A route that is being searched. 2n and 2n + 1 stand for link n, forwards and backwards."""

    last: int
    earlier: Any  # the partial route before the last link, or None
    used: int  # a bit for each link
    passed: int  # a bit for each junction
    smoothness: float
    worth: float
    with_traffic: float
    against_traffic: float
    doubles_back: bool

    @property
    def net_worth(self) -> float:
        return max(self.worth - 2 * min(self.with_traffic, self.against_traffic), 1e-300)


class _RouteSearch:
    """A best-first search for routes over links, with a bounded effort."""

    def __init__(self, links: Sequence[GraphLink], size: float) -> None:
        longest_first = sorted(links, key=lambda link: -_link_worth(link)[0])
        self._links = [each for link in longest_first for each in (link, link.reversed())]
        self._worths = [_link_worth(link) for link in self._links]
        self._detours = [_detour_length(link) for link in self._links]
        self._headings = np.array([_start_heading(link, size / 200) for link in self._links])
        self._leaving: defaultdict[int, list[int]] = defaultdict(list)
        for number, link in enumerate(self._links):
            self._leaving[link.ends[0]].append(number)
        self._bits = {node: 1 << place for place, node in enumerate(self._leaving)}
        self._onward = cache(self._find_onward)

    def find_loops(self) -> list[Route]:
        found = []
        # Each loop is met once, from its longest link.
        for rank, start in enumerate(range(0, len(self._links), 2)[:_MAX_STARTS]):
            for candidate in self._explore(start, (1 << rank) - 1, _SEARCH_BUDGET // (rank + 1)):
                for number, smoothness, _, sharp in self._onward(candidate.last):
                    if number == start:
                        closed = candidate._replace(doubles_back=candidate.doubles_back or sharp)
                        found.append(
                            (candidate.net_worth * candidate.smoothness * smoothness, closed)
                        )
        found = heapq.nlargest(400, found, key=lambda each: each[0])
        return [
            self._to_route(candidate, True)
            for candidate in self._varied_first([candidate for _, candidate in found])
        ]

    def find_open_route(self) -> Route | None:
        starts = [numbers[0] for numbers in self._leaving.values() if len(numbers) == 1]
        candidates = (
            candidate
            for rank, start in enumerate(starts[:_MAX_STARTS])
            for candidate in self._explore(start, 0, _SEARCH_BUDGET // (rank + 1))
        )

        def score(candidate: _PartialRoute) -> float:
            return float(
                candidate.net_worth * candidate.smoothness**0.25
            )  # side roads make many junctions

        best = max(candidates, key=score, default=None)
        return best and self._to_route(best, False)

    def _explore(self, start: int, barred: int, effort: int) -> Iterator[_PartialRoute]:
        """Yield partial routes from link `start`, the likeliest and smoothest first.

        `barred` has a bit for each link to avoid. In a tangle, only the first few routes to reach
        each link are continued.
        """
        most, reached, order = max(2, effort // len(self._links)), Counter[int](), count()
        bit, passed = 1 << start // 2, self._bits[self._links[start].ends[0]]
        first = _PartialRoute(start, None, barred | bit, passed, 1, *self._worths[start], False)
        waiting = [(0.0, 0.0, 0.0, 0, first)]
        while waiting and (effort := effort - 1):
            detour, *_, candidate = heapq.heappop(waiting)
            reached[candidate.last] += 1
            if reached[candidate.last] > most:
                continue
            yield candidate
            junction = self._bits[self._links[candidate.last].ends[1]]
            for number, smoothness, crosses, sharp in self._onward(candidate.last):
                # Only a figure of eight comes to a junction twice.
                if candidate.used >> number // 2 & 1 or (
                    candidate.passed & junction and not crosses
                ):
                    continue
                worth, with_traffic, against_traffic = self._worths[number]
                longer = _PartialRoute(
                    number,
                    candidate,
                    candidate.used | 1 << number // 2,
                    candidate.passed | junction,
                    candidate.smoothness * smoothness,
                    candidate.worth + worth,
                    candidate.with_traffic + with_traffic,
                    candidate.against_traffic + against_traffic,
                    candidate.doubles_back or sharp,
                )
                rank = detour + self._detours[number], -longer.smoothness, -longer.worth
                heapq.heappush(waiting, (*rank, next(order), longer))

    def _find_onward(self, arriving: int) -> list[tuple[int, float, bool, bool]]:
        """Return each next link's number and smoothness, and whether it crosses or doubles back."""
        back, link = arriving ^ 1, self._links[arriving]
        others = np.array([n for n in self._leaving[link.ends[1]] if n != back], int)
        turns = self._turn_angles(back, others)
        others, turns = others[order := np.argsort(turns)[:8]], turns[order]
        onward, likely = [], np.array([not self._detours[number] for number in others], bool)
        for number, turn in zip(others.tolist(), turns.tolist(), strict=True):
            way, sharp = link.steps[-1].way, turn > 120
            stays = way is not None and way is self._links[number].steps[0].way
            if stays or (not sharp and (self._detours[arriving] or self._detours[number])):
                bend = 0  # a street circuit turns wherever its streets do
            elif sharp:
                bend = turn
            else:  # a bend counts only beyond the straightest way that either link has
                across = self._turn_angles(number, others[likely & (others != number)])
                bend = turn - across.min(initial=turns[likely].min())
            crosses = turn < 25 and np.sum((turns > turn + 20) & (turns < 160)) >= 2
            smoothness = float(np.interp(bend, _TURN_DEGREES, _SMOOTHNESS))
            onward.append((number, smoothness, crosses, sharp and not stays))
        return onward

    def _turn_angles(self, leaving: int, others: Any) -> FloatArray:
        """Return the degrees turned from entering by one link to leaving by each of the others."""
        cosines = -self._headings[others] @ self._headings[leaving]
        return np.asarray(np.degrees(np.arccos(np.clip(cosines, -1, 1))))

    def _varied_first(self, best_first: list[_PartialRoute]) -> list[_PartialRoute]:
        """Reorder loops so that other layouts come before small variations of a listed one."""
        layouts, variations, listed = [], [], list[tuple[set[int], float]]()
        sizes = [distances_along(link.points)[-1] for link in self._links[::2]]
        for candidate in best_first:
            own = {number // 2 for number in _link_numbers(candidate)}
            length = sum(sizes[number] for number in own)
            if any(own & links and abs(size - length) < 0.03 * length for links, size in listed):
                variations.append(candidate)
            else:
                layouts.append(candidate)
                listed.append((own, length))
        first = MAX_LOOPS // 2
        return [*layouts[:first], *variations[:MAX_LOOPS], *layouts[first:MAX_LOOPS]]

    def _to_route(self, candidate: _PartialRoute, closed: bool) -> Route:
        links = tuple(self._links[number] for number in _link_numbers(candidate))
        return Route(links, closed, candidate.net_worth, candidate.doubles_back)


def _link_numbers(candidate: _PartialRoute | None) -> list[int]:
    numbers = []
    while candidate:
        numbers.append(candidate.last)
        candidate = candidate.earlier
    return numbers[::-1]


def _link_worth(link: GraphLink) -> tuple[float, float, float]:
    """What a link adds to a route: worth, and length with and against one-way traffic."""
    worth, traffic = 0.0, [0.0, 0.0]
    sizes = vector_lengths(np.diff(link.points, axis=0)).tolist()
    for (way, forwards), size in zip(link.steps, sizes, strict=True):
        worth += -size if way is None or way.is_pit_lane else size * way.weight
        if way and way.is_one_way:
            traffic[not forwards] += size * max(way.weight, 0)
    return worth, traffic[0], traffic[1]


def _detour_length(link: GraphLink) -> float:
    """Return the link's length if it is mostly on lines unlikely to be track, or else 0."""
    sizes = vector_lengths(np.diff(link.points, axis=0))
    unlikely = sizes @ [way is not None and way.weight < LIKELY for way, _ in link.steps]
    return float(sizes.sum()) if unlikely > sizes.sum() / 2 else 0.0


def _start_heading(link: GraphLink, reach: float) -> FloatArray:
    along = distances_along(link.points)
    step = (
        interpolate(np.array([min(reach, along[-1] / 2)]), along, link.points)[0] - link.points[0]
    )
    return np.asarray(step / max(float(vector_lengths(step)), 1e-300))
