"""Turning a file's lines into a graph of links between junctions, with small gaps closed."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from model.geometry.splines import FloatArray, distances_along, vector_lengths

# As shares of the drawing's size.
_SAME_POINT, _NEAR_END, _NEAR_LINE, _MAX_GAP = 1e-6, 0.01, 0.005, 0.12

LIKELY, POSSIBLE, UNLIKELY = 1.0, 0.02, -0.1
"""A way's weights: meant as track; may carry the track on; counts only where it closes a lap."""


@dataclass(frozen=True, eq=False)
class Way:
    """One line of a file. A one-way line's points are in the order of travel."""

    points: FloatArray
    name: str = ""
    is_pit_lane: bool = False
    is_one_way: bool = False
    weight: float = LIKELY  # what each unit of its length adds to a route


class Step(NamedTuple):
    """The segment from one point to the next: its way, and whether it runs in that direction."""

    way: Way | None  # None across a gap
    forwards: bool

    def reversed(self) -> "Step":
        return Step(self.way, not self.forwards)


@dataclass(frozen=True, eq=False)
class GraphLink:
    """The stretch from one junction to the next. `ends` are the junctions' numbers."""

    ends: tuple[int, int]
    points: FloatArray
    steps: list[Step]

    def reversed(self) -> "GraphLink":
        return GraphLink(
            self.ends[::-1], self.points[::-1], [s.reversed() for s in self.steps[::-1]]
        )


def drawing_size(ways: Sequence[Way]) -> float:
    """Return the drawing's extent, or its lines' total length if they are specks far apart."""
    reach = np.ptp(np.vstack([way.points for way in ways]), axis=0).max()
    return float(min(reach, sum(distances_along(way.points)[-1] for way in ways)))


def build_links(ways: Sequence[Way]) -> list[GraphLink]:
    """Return the links between the ways' junctions.

    Lines join where they share a point or one ends on another, not where they only cross.
    """
    graph = _Graph(ways)
    graph.close_whole_laps()
    graph.join_near_ends()
    gaps = dict(graph.gaps())
    graph.join_ends_to_lines(waiting=set(gaps))
    for end, other in gaps.items():
        graph.connect(graph.resolve(end), graph.resolve(other), Step(None, forwards=True))
    return list(graph.links())


class _Graph:
    """Numbered points, and the steps between them."""

    def __init__(self, ways: Sequence[Way]) -> None:
        self._size = drawing_size(ways)
        self._points: list[FloatArray] = []
        self._steps: defaultdict[int, dict[int, Step]] = defaultdict(dict)
        self._way_ends: set[int] = set()
        self._ways: list[tuple[Way, int, int]] = []  # each with its first and last point
        self._merged_into: dict[int, int] = {}
        numbers: dict[tuple[float, ...], int] = {}
        # Where ways share a step, the first one in this order keeps it.
        for way in sorted(ways, key=lambda way: (not way.is_pit_lane, -way.weight)):
            keys = np.round(way.points / (_SAME_POINT * self._size)).tolist()
            nodes = [numbers.setdefault(tuple(key), len(numbers)) for key in keys]
            for node, spot in zip(nodes, way.points, strict=True):
                if node == len(self._points):
                    self._points.append(spot)
            for one, other in pairwise(nodes):
                self.connect(one, other, Step(way, forwards=True))
            self._way_ends |= {nodes[0], nodes[-1]}
            self._ways.append((way, nodes[0], nodes[-1]))

    def connect(self, one: int, other: int, step: Step) -> None:
        if one != other and other not in self._steps[one]:
            self._steps[one][other], self._steps[other][one] = step, step.reversed()

    def resolve(self, node: int) -> int:
        """Return the node that this one has been merged into, or the node itself."""
        while node in self._merged_into:
            node = self._merged_into[node]
        return node

    def close_whole_laps(self) -> None:
        """Close each line that is one step short of a ring, before it joins another lap."""
        for way, first, last in self._ways:
            steps = vector_lengths(np.diff(way.points, axis=0))
            gap = math.dist(way.points[0], way.points[-1])
            loose = len(self._steps[first]) == len(self._steps[last]) == 1
            if loose and gap <= min(3 * np.median(steps), steps.sum() / 20):
                self.connect(last, first, Step(way, forwards=True))

    def join_near_ends(self) -> None:
        """Merge loose ends that lie close together, the closest first."""
        ends = self._loose_ends()
        spots, pairs = self._points_of(ends), []
        for number, end in enumerate(ends):
            away = vector_lengths(spots - spots[number])
            nearest = [n for n in np.argsort(away)[:4] if away[n] <= _NEAR_END * self._size]
            pairs += [(away[n], end, ends[n]) for n in nearest if n != number]
        for away, end, other in sorted(pairs):
            loose = len(self._steps[end]) == len(self._steps[other]) == 1
            if loose and other not in self._nodes_behind(end, 3 * away):
                self._merge(end, other)

    def gaps(self) -> Iterator[tuple[int, int]]:
        """Yield each loose end that points at the end of another line, with that other end."""
        targets = [node for node in sorted(self._way_ends) if self._steps[node]]
        spots, headings = self._points_of(targets), np.array([self._heading(n) for n in targets])
        loose = np.array([len(self._steps[node]) == 1 for node in targets])
        for number in np.flatnonzero(loose):
            away = np.maximum(vector_lengths(spots - spots[number]), 1e-300)
            towards = (spots - spots[number]) / away[:, None]
            ahead, facing = towards @ headings[number], -(towards * headings).sum(axis=1)
            fits = np.where(
                loose,
                (np.minimum(ahead, facing) > 0)
                & (ahead + facing > 0.8)
                & (away <= _MAX_GAP * self._size),
                (ahead > 0.95) & (away <= _MAX_GAP * self._size / 3),
            )
            if fits.any():  # straight ahead counts for more than near
                costs = np.where(fits, away * (1 + 5 * (1 - ahead)) * (2 - loose), np.inf)
                yield targets[number], targets[costs.argmin()]

    def join_ends_to_lines(self, waiting: set[int]) -> None:
        """Join each loose end to a nearby line.

        An end that is `waiting` for a gap to be closed joins only a line that it lies on.
        """
        if not (ends := self._loose_ends()):
            return
        pairs = [(a, b) for a, steps in self._steps.items() for b in steps if a < b]
        lines = np.asarray(shapely.linestrings(np.array(self._points)[pairs]))
        tree, cuts = shapely.STRtree(lines), defaultdict(list)
        for end in ends:
            reach = self._size * (_NEAR_LINE / 20 if end in waiting else _NEAR_LINE)
            dot, own = shapely.Point(self._points[end]), self._nodes_behind(end, 4 * reach)
            near = tree.query(dot, predicate="dwithin", distance=reach)
            nearest_first = near[np.argsort(shapely.distance(dot, lines[near]))]
            number = next((n for n in nearest_first if own.isdisjoint(pairs[n])), None)
            if number is not None:
                cuts[pairs[number]].append((lines[number].project(dot, normalized=True), end))
        for (first, last), places in cuts.items():
            if last not in self._steps[first]:  # it was a loose end, and has moved
                continue
            start, stop = self._points[first], self._points[last]
            for share, end in sorted(places):
                spot, tiny = start + share * (stop - start), 100 * _SAME_POINT * self._size
                there = [n for n in (first, last) if math.dist(spot, self._points[n]) < tiny]
                node = there[0] if there else (first := self._split(first, last, spot))
                self._merge(end, node)

    def links(self) -> Iterator[GraphLink]:
        junctions = {node for node, steps in self._steps.items() if self._is_junction(node, steps)}
        walked: set[tuple[int, int]] = set()
        # A ring that is left when the junctions are done has none, and begins anywhere.
        for start in [*sorted(junctions), *sorted(self._steps)]:
            for onward in self._steps[start]:
                if (start, onward) in walked:
                    continue
                nodes = [start, onward]
                while nodes[-1] not in junctions and nodes[-1] != start:
                    nodes.append(next(n for n in self._steps[nodes[-1]] if n != nodes[-2]))
                walked.update(pairwise(nodes), pairwise(nodes[::-1]))
                steps = [self._steps[a][b] for a, b in pairwise(nodes)]
                yield GraphLink((start, nodes[-1]), self._points_of(nodes), steps)

    def _is_junction(self, node: int, steps: dict[int, Step]) -> bool:
        """Return whether links end here. A sharp meeting of two lines, as at a pit exit, counts."""
        if len(steps) != 2:
            return True
        if node not in self._way_ends:
            return False
        one, other = self._points_of(list(steps)) - self._points[node]
        return bool(one @ other > 0.5 * vector_lengths(one) * vector_lengths(other))

    def _loose_ends(self) -> list[int]:
        return [node for node in sorted(self._way_ends) if len(self._steps[node]) == 1]

    def _points_of(self, nodes: Sequence[int]) -> FloatArray:
        return np.array([self._points[node] for node in nodes]).reshape(-1, 2)

    def _heading(self, end: int) -> FloatArray:
        step = self._points[end] - self._points[next(iter(self._steps[end]))]
        return step / max(float(vector_lengths(step)), 1e-300)

    def _nodes_behind(self, end: int, reach: float) -> set[int]:
        """Return a loose end, and the nodes within `reach` back along its line."""
        nodes, last = {end}, end
        while len(onward := self._steps[last].keys() - nodes) == 1:
            reach -= math.dist(self._points[last], self._points[last := onward.pop()])
            if reach < 0:
                break
            nodes.add(last)
        return nodes

    def _split(self, first: int, last: int, spot: FloatArray) -> int:
        step, node = self._disconnect(first, last), len(self._points)
        self._points.append(spot)
        self.connect(first, node, step)
        self.connect(node, last, step)
        return node

    def _merge(self, end: int, node: int) -> None:
        if end != node and self._steps[node]:
            self._merged_into[end] = node
            for other in list(self._steps[end]):
                self.connect(node, other, self._disconnect(end, other))

    def _disconnect(self, one: int, other: int) -> Step:
        del self._steps[other][one]
        return self._steps[one].pop(other)
