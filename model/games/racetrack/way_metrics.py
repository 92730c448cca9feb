"""What the lab measures of the ways at a track's forks: their shares of cars, crashes and wins."""

import re
from collections.abc import Iterator, Sequence

from model.games.racetrack.forks import Fork
from model.games.racetrack.state import CRASH_STEPS, Car
from model.lab.metrics import ChartSpec, Finding, Measure, Recorder
from model.lab.results import RunResults

_TITLES = {
    "cars": "Share of cars, by the way taken",
    "crashes": "Share of crashes, by the way that the car took",
    "wins": "Share of wins, by the way taken",
}


class WayMetrics:
    """Has a chart for each share, with a bar for each way of each fork.

    Each passage of a fork counts, so in a race of two laps a car may be half one way's. A car's
    crashes count for its way wherever they happen, as a way also decides how a car comes out of it.
    """

    def __init__(self, forks: Sequence[Fork], seats: int) -> None:
        self._forks = forks
        labels = [way.name.capitalize() for fork in forks for way in fork.ways]
        self._charts = {
            share: ChartSpec(f"way_{share}", title, "share", labels, skips_missing=True)
            for share, title in _TITLES.items()
            if forks and (share != "wins" or seats > 1)
        }
        self.charts = tuple(self._charts.values())
        # The cars' shares are measures too, so that a baseline and a sweep compare them.
        self.measures = tuple(
            Measure(f"cars_by_{re.sub('[ -]', '_', way.name)}", f"Cars by the {way.name}", "share")
            for fork in forks
            for way in fork.ways
        )

    def record(self, cars: Sequence[Car], places: Sequence[int], recorder: Recorder) -> None:
        """Record the shares of one finished race. A race without a crash has no share of those."""
        weights: dict[str, Sequence[int]] = {
            "cars": [1] * len(cars),
            "crashes": [sum(step.kind in CRASH_STEPS for step in car.trail) for car in cars],
            "wins": [
                place == 1 and car.finished is not None
                for car, place in zip(cars, places, strict=True)
            ],
        }
        for fork, bars in self._bars_by_fork():
            ways = [_shares(fork.count_passes([step.to for step in car.trail])) for car in cars]
            for share, chart in self._charts.items():
                totals = [
                    sum(weight * way for weight, way in zip(weights[share], column, strict=True))
                    for column in zip(*ways, strict=True)
                ]
                if any(totals):
                    for bar, value in zip(bars, _shares(totals), strict=True):
                        recorder.add_to_bar(chart.name, bar, value)
                        if share == "cars":
                            recorder.set_measure(self.measures[bar].name, value)

    def findings(self, run: RunResults) -> Iterator[Finding]:
        """Yield a sentence for each fork about its ways, but for the one that most cars take."""
        estimates = {share: run.bar_estimates(chart) for share, chart in self._charts.items()}
        for fork, bars in self._bars_by_fork():
            if bars[0] not in estimates["cars"]:
                continue
            busiest = max(bars, key=lambda bar: estimates["cars"][bar].value)
            for way, bar in zip(fork.ways, bars, strict=True):
                if bar == busiest:
                    continue
                shares = [
                    f"{each[bar].value_text} of the {share}"
                    for share, each in estimates.items()
                    if share != "cars" and bar in each
                ]
                text = f"The {way.name} is taken by {estimates['cars'][bar]} of cars"
                text += (
                    f", which have {' and '.join(shares)}."
                    if shares and estimates["cars"][bar].value
                    else "."
                )
                yield Finding("way", "note", text, run.peak_example(bar, "way_cars"))

    def _bars_by_fork(self) -> Iterator[tuple[Fork, range]]:
        first = 0
        for fork in self._forks:
            yield fork, range(first, first := first + len(fork.ways))


def _shares(amounts: Sequence[float]) -> list[float]:
    """Return each amount as a share of those above zero; all zero if none is."""
    total = sum(max(amount, 0) for amount in amounts)
    return [max(amount, 0) / total if total else 0.0 for amount in amounts]
