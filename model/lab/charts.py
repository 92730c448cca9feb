"""A run's results as data for drawing: bar charts with intervals, and heat maps with hot spots."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import product

import numpy as np

from model.lab.estimates import Estimate, estimate_rate
from model.lab.metrics import HeatMapSpec, HeatPoint, Measure
from model.lab.results import ExampleGame, RunResults
from model.lab.skill import SkillMatchup

_MAX_BINS, _MAX_HOT_SPOTS = 12, 5


@dataclass(frozen=True)
class Bar:
    """One bar of a chart, with a game that shows what it counts."""

    label: str
    estimate: Estimate
    example: ExampleGame | None
    seat: int | None = None  # the bar is drawn in this seat's colour


@dataclass(frozen=True)
class ChartData:
    """A bar chart, ready to draw."""

    name: str
    title: str
    bars: Sequence[Bar]
    even_value: float | None = None  # the value of every bar if no seat or bot had an advantage
    is_vertical: bool = False  # for labels that are steps along an axis, as in a histogram


@dataclass(frozen=True)
class HotSpot:
    """A peak of a heat map, with its mean weight per game and the game that added most to it."""

    point: HeatPoint
    weight: float
    example: ExampleGame | None


@dataclass(frozen=True)
class HeatMapData:
    """A heat map, ready to draw. Its weights are means per game."""

    spec: HeatMapSpec
    weights: Mapping[HeatPoint, float]
    hot_spots: Sequence[HotSpot]


def build_charts(run: RunResults, matchups: Sequence[SkillMatchup]) -> Iterator[ChartData]:
    """Yield a run's charts: wins, scores, skill, the game's own charts, and histograms."""
    seats = range(len(run.plan.bots))
    if len(seats) > 1:
        wins = [_measure_bar(run, f"Seat {seat + 1}", f"wins_{seat + 1}", seat) for seat in seats]
        even = (1 - run.estimate("draws").value) / len(seats)
        yield ChartData("wins", "Wins by seat", [*wins, _measure_bar(run, "Draw", "draws")], even)
        scores = [
            _measure_bar(run, f"Seat {seat + 1}", f"score_{seat + 1}", seat) for seat in seats
        ]
        yield ChartData("scores", f"{run.metrics.score_kind.title()} score by seat", scores)
    if matchups:
        skill_bars = [
            Bar(f"{each.better} v {each.worse}", each.wins, each.example) for each in matchups
        ]
        yield ChartData(
            "skill", "How often the better bot wins", skill_bars, matchups[0].even_share
        )
    for chart in run.metrics.charts:
        estimates = run.bar_estimates(chart).items()
        bars = [
            Bar(chart.labels[n], each, run.peak_example(n, chart.name)) for n, each in estimates
        ]
        yield ChartData(chart.name, chart.title, bars)
    for measure in run.measures.values():
        if measure.has_histogram:
            yield _histogram(run, measure)


def _measure_bar(run: RunResults, label: str, name: str, seat: int | None = None) -> Bar:
    return Bar(label, run.estimate(name), example_for_measure(run, name), seat)


def example_for_measure(run: RunResults, name: str) -> ExampleGame | None:
    """Return a game that illustrates a measure.

    For a rate, or a measure that is tied to a step, it is the game with the highest value, if any
    is above 0. For other measures it is a typical game.
    """
    example = run.peak_example(name)
    happened = example and (example.step is not None or run.measures[name].kind == "rate")
    return example if happened or run.measures[name].kind == "rate" else run.typical_example(name)


def _histogram(run: RunResults, measure: Measure) -> ChartData:
    sample, bars = run.sample(measure.name), []
    if count := int((~np.isnan(sample)).sum()):
        low, high = np.nanquantile(sample, (0, 0.99))  # the last bar also takes the top 1%
        widths = (step * 10**power for power in range(99) for step in (1, 2, 5))
        width = next(each for each in widths if (high - low) / each < _MAX_BINS)
        first, last = int(low // width), int(high // width)
        bins = np.minimum(sample // width, last)
        for number in range(first, last + 1):
            among = np.flatnonzero(bins == number).tolist()
            has_outliers = number == last and np.nanmax(sample) >= (last + 1) * width
            label = f"{number * width:,}{'+' if has_outliers else ''}"
            bars.append(
                Bar(
                    label,
                    estimate_rate(len(among), count),
                    run.typical_example(measure.name, among),
                )
            )
    return ChartData(measure.name, f"{measure.title}: share of games", bars, is_vertical=True)


def build_heat_map(run: RunResults, spec: HeatMapSpec) -> HeatMapData:
    """Return a heat map's weights, with up to five hot spots that lie apart from each other."""
    weights, spots = run.heat_weights(spec), list[HotSpot]()
    if weights and not spec.inverse_of:
        min_distance = 1.01 * spec.cell_size
        candidates = nlargest(400, weights, key=weights.__getitem__)
        if spec.is_continuous:  # spread the hot spots out, or they would all lie in one blob
            min_distance = max(4 * min_distance, float(np.ptp(list(weights), axis=0).max()) / 12)
            candidates.sort(key=_blurred_weight(weights, spec.cell_size), reverse=True)
        for point in candidates:
            if len(spots) < _MAX_HOT_SPOTS and all(
                math.dist(point, s.point) > min_distance for s in spots
            ):
                spots.append(HotSpot(point, weights[point], run.peak_example(point, spec.name)))
    return HeatMapData(spec, weights, spots)


def _blurred_weight(
    weights: Mapping[HeatPoint, float], cell: float
) -> Callable[[HeatPoint], float]:
    """Return a function that adds its neighbours' weights to a point's, as the picture does."""
    left, top = min(weights)

    def square(point: HeatPoint) -> tuple[int, int]:
        return round((point[0] - left) / cell), round((point[1] - top) / cell)

    def weigh(point: HeatPoint) -> float:
        (x, y), near = square(point), product((-1, 0, 1), repeat=2)
        return sum(grid.get((x + dx, y + dy), 0) / 1.5 ** (abs(dx) + abs(dy)) for dx, dy in near)

    grid = {square(point): weight for point, weight in weights.items()}
    return weigh
