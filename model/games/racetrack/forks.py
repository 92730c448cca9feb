"""Finds where a track forks round islands of grass, and which way a car has taken.

The track runs between two *banks*: a circuit's outer border and its infield, or the two sides of a
sprint. A fork is a chain of islands from one bank to the other, with a way through each gap.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from model.games.racetrack.course import Course, gate_crossing
from model.games.racetrack.geometry.chords import Chords, cast_chords
from model.games.racetrack.geometry.lap_guide import lap_guide_of
from model.games.racetrack.level import Gate, GridPoint
from model.geometry.splines import distances_along, interpolate, vector_lengths

MAX_FORKS = 4
_MAX_ISLANDS, _MAX_WAYS = 12, 4
_MIN_ISLAND_SIZE = 8  # squares; anything smaller is an obstacle to dodge, not a choice of way
_SAMPLES = 120  # round each island
_LEFT_BANK, _RIGHT_BANK = -1, -2  # a sprint's outer border is one ring, so its sides need names


@dataclass(frozen=True)
class Way:
    """One branch of a fork."""

    name: str  # such as "long way", or "left-hand way at fork 2"
    gate: Gate  # across its middle, facing the way of the race
    area: shapely.Geometry  # the branch without its mouths: a car in here has chosen it


@dataclass(frozen=True)
class Fork:
    """The ways past one or more islands, from the driver's left to their right."""

    ways: tuple[Way, ...]

    def barriers_for(self, way: int) -> tuple[Gate, ...]:
        """Return the lines that close every way but the one with this index."""
        return tuple(each.gate for n, each in enumerate(self.ways) if n != way)

    def count_passes(self, path: Sequence[GridPoint]) -> list[int]:
        """Return how often a path goes through each way. Turning back does not count."""
        return [
            sum(
                (gate_crossing(way.gate, *move, forwards=True) is not None)
                - (gate_crossing(way.gate, *move, forwards=False) is not None)
                for move in pairwise(path)
            )
            for way in self.ways
        ]

    def way_taken(self, path: Sequence[GridPoint]) -> int | None:
        """Return the index of the way that a path takes most often; None if it takes none."""
        passes = self.count_passes(path)
        return passes.index(max(passes)) if max(passes) > 0 else None


class _Gap(NamedTuple):
    """The track between an island and another ring. The gate's left end is on the island."""

    gate: Gate
    area: shapely.Geometry
    length: float  # along the island

    def reversed(self) -> "_Gap":
        return self._replace(gate=self.gate.reversed())


_Gaps = dict[int, dict[int, _Gap]]  # by the ring at the gate's left end, and at its right


@lru_cache(maxsize=8)
def forks_of(course: Course) -> tuple[Fork, ...]:
    """Return the track's forks: the `MAX_FORKS` with the largest islands, from left to right."""
    surface, banks = course.surface, _banks_of(course)
    if len(banks) < 2:
        return ()
    main_rings = banks if course.is_circuit else (0,)
    sizes = {n: float(np.hypot(*np.ptp(ring, axis=0))) for n, ring in enumerate(surface.rings)}
    large = (n for n, size in sizes.items() if n not in main_rings and size >= _MIN_ISLAND_SIZE)
    islands = sorted(large, key=lambda n: -sizes[n])[:_MAX_ISLANDS]
    gaps: _Gaps = defaultdict(dict)
    for island in islands:
        for other, gap in _gaps_round(course, island):
            gaps[island].setdefault(other, gap)
            gaps[other].setdefault(island, gap.reversed())

    chains: list[list[int]] = []
    found = [
        chain
        for n, bank in enumerate(banks)
        for chain in _chains(gaps, [bank], islands, banks[n + 1 :])
    ]
    for chain in sorted(found, key=len):
        if set(chain[1:-1]) - {ring for each in chains for ring in each}:
            chains = [each for each in chains if not set(each[1:-1]) < set(chain)] + [chain]
    chains.sort(key=lambda chain: -max(sizes[ring] for ring in chain[1:-1]))
    rows = [
        _facing_the_race(course, [gaps[left][right] for left, right in pairwise(chain)])
        for chain in chains[:MAX_FORKS]
    ]
    rows.sort(key=lambda row: min(gap.gate.middle for gap in row))
    return tuple(
        _named_fork(row, f" at fork {number}" if len(rows) > 1 else "")
        for number, row in enumerate(rows, 1)
    )


def _banks_of(course: Course) -> list[int]:
    """Return the rings on which a circuit's gates end, or a sprint's sides. None without a race."""
    if not course.starts or not (course.gates or course.finishes):
        return []
    if not course.is_circuit:
        return [_LEFT_BANK, _RIGHT_BANK]
    middles, headings = (
        np.array([getattr(gate, name) for gate in course.gates]) for name in ("middle", "forward")
    )
    chords = cast_chords(course.surface, middles, headings)
    rings: list[int] = np.unique(chords.rings[chords.is_valid]).tolist()
    return rings


def _chains(
    gaps: _Gaps, chain: list[int], islands: Sequence[int], far_banks: Sequence[int]
) -> Iterator[list[int]]:
    """Yield each way to carry a chain of rings on, over islands, to one of the far banks."""
    for ring in gaps[chain[-1]]:
        if ring in far_banks:
            yield [*chain, ring]
        elif ring in islands and ring not in chain and len(chain) < _MAX_WAYS:
            yield from _chains(gaps, [*chain, ring], islands, far_banks)


def _gaps_round(course: Course, island: int) -> Iterator[tuple[int, _Gap]]:
    """Yield each ring or bank that faces a good part of the island, with the gap between them."""
    ring = course.surface.rings[island]
    along = distances_along(ring)
    offsets, spacing = np.linspace(0, along[-1], _SAMPLES, endpoint=False), along[-1] / _SAMPLES
    points = interpolate(offsets, along, ring)
    headings = np.roll(points, -1, axis=0) - np.roll(points, 1, axis=0)
    headings /= np.maximum(vector_lengths(headings), 1e-9)[:, None]
    # The track lies to the right of every ring.
    chords = cast_chords(course.surface, points + 0.1 * headings[:, ::-1] * (-1, 1), headings)
    facing, widths = _rings_on_the_right(course, chords), chords.to_border.sum(axis=1)
    usable = chords.is_valid & (chords.rings[:, 0] == island) & (facing != island)
    for other in np.unique(facing[usable]).tolist():
        beside = usable & (facing == other)
        if beside.mean() < 0.12:  # a glimpse from the island's tip
            continue
        alongside = beside & (widths <= 1.6 * np.median(widths[beside]))  # not down the road
        # The depth of a sample is how far it lies from the ends of the way, in samples.
        apart = np.abs(np.arange(_SAMPLES)[:, None] - np.flatnonzero(usable & ~beside))
        depths = np.minimum(apart, _SAMPLES - apart).min(axis=1, initial=_SAMPLES) * alongside
        gates = map(chords.gate, np.flatnonzero(depths >= depths.max() / 4).tolist())
        lines = shapely.MultiLineString([(gate.left, gate.right) for gate in gates])
        area = lines.buffer(0.75 * spacing, quad_segs=1, cap_style="flat")
        yield other, _Gap(chords.gate(int(depths.argmax())), area, alongside.sum() * spacing)


def _rings_on_the_right(course: Course, chords: Chords) -> NDArray[np.intp]:
    """Return the ring at each chord's right end; for a sprint's outer border, which bank."""
    rings = chords.rings[:, 1]
    if course.is_circuit:
        return rings
    border = shapely.LineString(course.surface.rings[0])
    finish = course.gates[0].middle if course.gates else min(course.finishes)
    hits = chords.origins + chords.across * chords.to_border[:, 1:]
    places = shapely.points([course.starts[len(course.starts) // 2], finish, *hits])
    offsets = np.asarray(shapely.line_locate_point(border, places))
    from_start = (offsets - offsets[0]) % border.length
    banks = np.where(from_start[2:] < from_start[1], _LEFT_BANK, _RIGHT_BANK)
    return np.where(rings == 0, banks, rings)


def _facing_the_race(course: Course, row: list[_Gap]) -> list[_Gap]:
    """Return a fork's gaps from the driver's left to their right, as a sprint's already are."""
    if course.is_circuit and (guide := lap_guide_of(course.level)):
        nearest = min(row, key=lambda gap: vector_lengths(guide.points - gap.gate.middle).min())
        if guide.direction_of(nearest.gate) != guide.direction_of(course.gates[0]):
            return [gap.reversed() for gap in reversed(row)]
    return row


def _named_fork(row: list[_Gap], suffix: str) -> Fork:
    first, last = row[0].length, row[-1].length
    if len(row) == 2 and max(first, last) > 1.2 * min(first, last):
        names = ["long", "short"] if first > last else ["short", "long"]
    else:
        names = ["left-hand", *([], ["middle"], ["second", "third"])[len(row) - 2], "right-hand"]
    pairs = zip(names, row, strict=True)
    return Fork(tuple(Way(f"{name} way{suffix}", gap.gate, gap.area) for name, gap in pairs))
