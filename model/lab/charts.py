"""A run's results as data for drawing: bar charts with intervals, and heat maps with hot spots."""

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
    """One bar of a chart, with a game that shows what it counts."""

    label: str
    estimate: Estimate
    example: Example | None
    seat: int | None = None  # the bar is drawn in this seat's colour


@dataclass(frozen=True)
class Bars:
    """A bar chart, ready to draw."""

    name: str
    title: str
    bars: Sequence[Bar]
    even: float | None = None  # the value of every bar if no seat or bot had an advantage
    upright: bool = False  # for labels that are steps along an axis, as in a histogram


@dataclass(frozen=True)
class HotSpot:
    """A peak of a heat map, with its mean weight per game and the game that added most to it."""

    place: Place
    weight: float
    example: Example | None


@dataclass(frozen=True)
class Heat:
    """A heat map, ready to draw. Its weights are means per game."""

    map: HeatMap
    weights: Mapping[Place, float]
    hot_spots: Sequence[HotSpot]


def charts_of(run: Tally, matchups: Sequence[Rung]) -> Iterator[Bars]:
    """Yield a run's charts: wins, scores, skill, the game's own charts, and histograms."""
    seats = range(len(run.plan.bots))
    if len(seats) > 1:
        wins = [_bar(run, f"Seat {seat + 1}", f"wins_{seat + 1}", seat) for seat in seats]
        even = (1 - run.figure("draws").value) / len(seats)
        yield Bars("wins", "Wins by seat", [*wins, _bar(run, "Draw", "draws")], even)
        scores = [_bar(run, f"Seat {seat + 1}", f"score_{seat + 1}", seat) for seat in seats]
        yield Bars("scores", f"{run.gauge.score_kind.title()} score by seat", scores)
    if matchups:
        skill_bars = [
            Bar(f"{each.better} v {each.worse}", each.wins, each.example) for each in matchups
        ]
        yield Bars("skill", "How often the better bot wins", skill_bars, matchups[0].even)
    for chart in run.gauge.charts:
        estimates = run.bars(chart).items()
        bars = [Bar(chart.labels[n], each, run.example(n, chart.name)) for n, each in estimates]
        yield Bars(chart.name, chart.title, bars)
    for measure in run.figures.values():
        if measure.spread:
            yield _histogram(run, measure)


def _bar(run: Tally, label: str, name: str, seat: int | None = None) -> Bar:
    return Bar(label, run.figure(name), example_of(run, name), seat)


def example_of(run: Tally, name: str) -> Example | None:
    """Return a game that illustrates a measure.

    For a rate, or a measure that is tied to a step, it is the game with the highest value, if any
    is above 0. For other measures it is a typical game.
    """
    example = run.example(name)
    happened = example and (example.step is not None or run.figures[name].kind == "rate")
    return example if happened or run.figures[name].kind == "rate" else run.typical(name)


def _histogram(run: Tally, measure: Figure) -> Bars:
    sample, bars = run.sample(measure.name), []
    if count := int((~np.isnan(sample)).sum()):
        low, high = np.nanquantile(sample, (0, 0.99))  # the last bar also takes the top 1%
        widths = (step * 10**power for power in range(99) for step in (1, 2, 5))
        width = next(each for each in widths if (high - low) / each < _BINS)
        first, last = int(low // width), int(high // width)
        bins = np.minimum(sample // width, last)
        for number in range(first, last + 1):
            among = np.flatnonzero(bins == number).tolist()
            has_outliers = number == last and np.nanmax(sample) >= (last + 1) * width
            label = f"{number * width:,}{'+' if has_outliers else ''}"
            bars.append(Bar(label, rate(len(among), count), run.typical(measure.name, among)))
    return Bars(measure.name, f"{measure.title}: share of games", bars, upright=True)


def heat_of(run: Tally, spec: HeatMap) -> Heat:
    """Return a heat map's weights, with up to five hot spots that lie apart from each other."""
    weights, spots = run.heat(spec), list[HotSpot]()
    if weights and not spec.shuns:
        min_distance, candidates = 1.01 * spec.cell, nlargest(400, weights, key=weights.__getitem__)
        if spec.soft:  # spread the hot spots out, or they would all lie in one blob
            min_distance = max(4 * min_distance, float(np.ptp(list(weights), axis=0).max()) / 12)
            candidates.sort(key=_blurred(weights, spec.cell), reverse=True)
        for point in candidates:
            if len(spots) < _HOT_SPOTS and all(
                math.dist(point, s.place) > min_distance for s in spots
            ):
                spots.append(HotSpot(point, weights[point], run.example(point, spec.name)))
    return Heat(spec, weights, spots)


def _blurred(weights: Mapping[Place, float], cell: float) -> Callable[[Place], float]:
    """Return a function that adds its neighbours' weights to a point's, as the picture does."""
    left, top = min(weights)

    def square(point: Place) -> tuple[int, int]:
        return round((point[0] - left) / cell), round((point[1] - top) / cell)

    def weigh(point: Place) -> float:
        (x, y), near = square(point), product((-1, 0, 1), repeat=2)
        return sum(grid.get((x + dx, y + dy), 0) / 1.5 ** (abs(dx) + abs(dy)) for dx, dy in near)

    grid = {square(point): weight for point, weight in weights.items()}
    return weigh
