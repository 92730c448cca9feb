"""A run's statistics: over time, for each target, as a summary and as CSV."""

import csv
import io
from dataclasses import dataclass

import numpy as np

from model.core.errors import one_line
from model.games.park.pathfinding import Floats
from model.games.park.sampling import current_sample, usage_now
from model.games.park.state import TICK_SECONDS, TICKS_PER_MINUTE, ParkState, Sample

_SMOOTHING_TICKS = 3 * TICKS_PER_MINUTE


@dataclass(frozen=True)
class TimeSeries:
    """A run's measurements, with one array element for each sample.

    Rates and means cover the three minutes before each sample. A mean of nothing is NaN.
    """

    minutes: Floats
    inside: Floats
    queueing: Floats
    admitted_per_minute: Floats
    left_per_minute: Floats
    wait_seconds: Floats  # the mean wait for a target
    queue_seconds: Floats  # the mean wait at the gate


def _samples_until_now(run: ParkState) -> list[Sample]:
    return [*(each for each in run.samples if each.tick < run.tick), current_sample(run)]


def time_series(run: ParkState) -> TimeSeries:
    rows = [
        (each.tick, t.inside, t.queueing, t.admitted, t.left, t.waits, t.waited, t.queued)
        for each in _samples_until_now(run)
        for t in [each.totals]
    ]
    table = np.array(rows, float)
    ticks = table[:, 0]
    earlier = (ticks.searchsorted(ticks - _SMOOTHING_TICKS, "right") - 1).clip(0)
    span, _, _, admitted, left, waits, waited, queued = (table - table[earlier]).T
    with np.errstate(invalid="ignore"):
        means = waited * TICK_SECONDS / waits, queued * TICK_SECONDS / admitted
    minutes = np.maximum(span / TICKS_PER_MINUTE, 1)  # or the first visitor would make a huge rate
    return TimeSeries(
        ticks / TICKS_PER_MINUTE,
        table[:, 1],
        table[:, 2],
        admitted / minutes,
        left / minutes,
        *means,
    )


@dataclass(frozen=True)
class TargetStats:
    """How busy one target has been. Shares are of the time for which its spots were open."""

    name: str
    owned_share: float
    looked_at_share: float
    looks: int
    give_ups: int


def target_stats(run: ParkState) -> list[TargetStats]:
    """Return each target's statistics, in the order of the tour."""
    return [
        TargetStats(run.target(n).name, use.held / age, use.looked / age, use.looks, use.give_ups)
        for n in run.tour
        for use in [usage_now(run, n)]
        for age in [max(1, use.available)]
    ]


def to_csv(run: ParkState) -> bytes:
    """Return a CSV file with a row for each sample.

    No cell begins with a target's name, which a spreadsheet might take for a formula.
    """
    text, series = io.StringIO(), time_series(run)
    table = csv.writer(text)
    table.writerow(
        [
            *("seconds", "inside", "queueing", "admitted", "left", "turned_away"),
            *("admitted_per_minute", "left_per_minute", "wait_seconds", "queue_seconds"),
            *(f"use {n}: {one_line(each.name)}" for n, each in enumerate(target_stats(run), 1)),
        ]
    )
    rates = np.column_stack(
        [
            series.admitted_per_minute,
            series.left_per_minute,
            series.wait_seconds,
            series.queue_seconds,
        ]
    )
    for sample, smoothed in zip(_samples_until_now(run), rates.tolist(), strict=True):
        totals, triples = sample.totals, np.frombuffer(sample.held, np.intc).reshape(-1, 3)
        shares = {n: round(held / max(1, available), 3) for n, held, available in triples.tolist()}
        table.writerow(
            [
                *(round(sample.tick * TICK_SECONDS, 1), totals.inside, totals.queueing),
                *(totals.admitted, totals.left, totals.turned_away),
                *("" if np.isnan(rate) else round(rate, 2) for rate in smoothed),
                *(shares.get(n, "") for n in run.tour),
            ]
        )
    return text.getvalue().encode("utf-8-sig")  # the BOM tells spreadsheets that it is UTF-8


def run_summary(run: ParkState) -> dict[str, float]:
    """Return the run's totals and means so far, by the names of the lab's measures."""
    totals, minutes = run.totals, run.tick / TICKS_PER_MINUTE
    return {
        "admitted": totals.admitted,
        "left": totals.left,
        "freezes": totals.freezes,
        "turned_away": totals.turned_away,
        "most_inside": totals.most_inside,
        "minutes": minutes,
        "flow_per_minute": totals.left / minutes if minutes else 0,
        "wait_seconds": totals.waited * TICK_SECONDS / max(1, totals.waits),
        "queue_seconds": totals.queued * TICK_SECONDS / max(1, totals.admitted),
        "on_paving": run.walked_on_paving / max(1, run.walked),
        "satisfaction": totals.mean_satisfaction,
    }
