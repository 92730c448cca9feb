"""Results in the shapes that are drawn: bars with intervals, and heat with its hot spots."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import product

import numpy as np

from model.lab.estimates import Estimate, rate
from model.lab.gauge import Figure, HeatMap, Place
from model.lab.skill import Rung
from model.lab.tally import Example, Tally

_BINS, _HOT_SPOTS = 12, 5


@dataclass(frozen=True)
class Bar:
    label: str
    estimate: Estimate
    example: Example | None
    seat: int | None = None


@dataclass(frozen=True)
class Bars:
    name: str
    title: str
    bars: Sequence[Bar]
    even: float | None = None  # where they would all end if nothing mattered
    upright: bool = False  # their labels are steps along an axis


@dataclass(frozen=True)
class HotSpot:
    place: Place
    weight: float
    example: Example | None


@dataclass(frozen=True)
class Heat:
    map: HeatMap
    weights: Mapping[Place, float]
    hot_spots: Sequence[HotSpot]


def charts_of(tally: Tally, rungs: Sequence[Rung]) -> Iterator[Bars]:
    seats = range(len(tally.plan.bots))
    if len(seats) > 1:
        wins = [_bar(tally, f"Seat {seat + 1}", f"wins_{seat + 1}", seat) for seat in seats]
        even = (1 - tally.figure("draws").value) / len(seats)
        yield Bars("wins", "Wins by seat", [*wins, _bar(tally, "Draw", "draws")], even)
        scores = [_bar(tally, f"Seat {seat + 1}", f"score_{seat + 1}", seat) for seat in seats]
        yield Bars("scores", f"{tally.gauge.score_kind.title()} score by seat", scores)
    if rungs:
        steps = [Bar(f"{each.better} v {each.worse}", each.wins, each.example) for each in rungs]
        yield Bars("skill", "How often the better bot wins", steps, rungs[0].even)
    for chart in tally.gauge.charts:
        estimates = tally.bars(chart).items()
        bars = [Bar(chart.labels[n], each, tally.example(n, chart.name)) for n, each in estimates]
        yield Bars(chart.name, chart.title, bars)
    for figure in tally.figures.values():
        if figure.spread:
            yield _histogram(tally, figure)


def _bar(tally: Tally, label: str, name: str, seat: int | None = None) -> Bar:
    return Bar(label, tally.figure(name), example_of(tally, name), seat)


def example_of(tally: Tally, name: str) -> Example | None:
    """A game in which it happened, or else a typical one."""
    example = tally.example(name)
    happened = example and (example.step is not None or tally.figures[name].kind == "rate")
    return example if happened or tally.figures[name].kind == "rate" else tally.typical(name)


def _histogram(tally: Tally, figure: Figure) -> Bars:
    sample, bars = tally.sample(figure.name), []
    if count := int((~np.isnan(sample)).sum()):
        low, high = np.nanquantile(sample, (0, 0.99))  # the last bar takes the stragglers
        widths = (step * 10**power for power in range(99) for step in (1, 2, 5))
        width = next(each for each in widths if (high - low) / each < _BINS)
        first, last = int(low // width), int(high // width)
        bins = np.minimum(sample // width, last)
        for number in range(first, last + 1):
            among = np.flatnonzero(bins == number).tolist()
            label = f"{number * width:,}" + "+" * bool(
                number == last and np.nanmax(sample) >= (last + 1) * width
            )
            bars.append(Bar(label, rate(len(among), count), tally.typical(figure.name, among)))
    return Bars(figure.name, f"{figure.title}: share of games", bars, upright=True)


def heat_of(tally: Tally, heat_map: HeatMap) -> Heat:
    weights, spots = tally.heat(heat_map), list[HotSpot]()
    if weights and not heat_map.shuns:
        gap, best = 1.01 * heat_map.cell, nlargest(400, weights, key=weights.__getitem__)
        if heat_map.soft:  # or one blob would take them all
            gap = max(4 * gap, float(np.ptp(list(weights), axis=0).max()) / 12)
            best.sort(key=_blurred(weights, heat_map.cell), reverse=True)
        for place in best:
            if len(spots) < _HOT_SPOTS and all(math.dist(place, s.place) > gap for s in spots):
                spots.append(HotSpot(place, weights[place], tally.example(place, heat_map.name)))
    return Heat(heat_map, weights, spots)


def _blurred(weights: Mapping[Place, float], cell: float) -> Callable[[Place], float]:
    """A place's weight with its neighbours', as the picture shows it."""
    left, top = min(weights)

    def square(place: Place) -> tuple[int, int]:
        return round((place[0] - left) / cell), round((place[1] - top) / cell)

    def weigh(place: Place) -> float:
        (x, y), near = square(place), product((-1, 0, 1), repeat=2)
        return sum(grid.get((x + dx, y + dy), 0) / 1.5 ** (abs(dx) + abs(dy)) for dx, dy in near)

    grid = {square(place): weight for place, weight in weights.items()}
    return weigh
