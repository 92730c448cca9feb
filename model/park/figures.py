"""A run's statistics: over time, for each target, as a summary and as CSV."""

import csv
import io
from array import array
from dataclasses import dataclass

import numpy as np

from model.errors import one_line
from model.park.state import MINUTE, TICK, Run, Sample
from model.park.tally import held_for, looked_at_for, sample_of
from model.park.ways import Floats

_SMOOTHED_OVER = 3 * MINUTE


@dataclass(frozen=True)
class Series:
    """A run's measurements, with one array element for each sample.

    Rates and means cover the three minutes before each sample. A mean of nothing is NaN.
    """

    minutes: Floats
    inside: Floats
    queueing: Floats
    coming: Floats
    going: Floats
    wait: Floats  # the mean wait for a target
    queue_wait: Floats  # the mean wait at the gate


def _samples(run: Run) -> list[Sample]:
    return [*(each for each in run.samples if each.tick < run.tick), sample_of(run)]


def series_of(run: Run) -> Series:
    rows = [
        (each.tick, t.inside, t.queueing, t.admitted, t.left, t.waits, t.waited, t.queued)
        for each in _samples(run)
        for t in [each.totals]
    ]
    table = np.array(rows, float)
    ticks = table[:, 0]
    earlier = (ticks.searchsorted(ticks - _SMOOTHED_OVER, "right") - 1).clip(0)
    span, _, _, admitted, left, waits, waited, queued = (table - table[earlier]).T
    with np.errstate(invalid="ignore"):
        means = waited * TICK / waits, queued * TICK / admitted
    minutes = np.maximum(span / MINUTE, 1)  # or the first visitor would make a huge rate
    return Series(
        ticks / MINUTE, table[:, 1], table[:, 2], admitted / minutes, left / minutes, *means
    )


@dataclass(frozen=True)
class TargetUse:
    """How busy one target has been. Shares are of the time since it was added."""

    name: str
    held: float
    looked_at: float
    looks: int


def uses_of(run: Run) -> list[TargetUse]:
    """Return each target's statistics, in the order of the tour."""
    return [
        TargetUse(target.name, held_for(run, n) / age, looked_at_for(run, n) / age, use.looks)
        for n in run.tour
        for target, use in [(run.nodes[n].target, run.uses[n])]
        for age in [max(1, run.tick - use.opened)]
        if target
    ]


def to_csv(run: Run) -> bytes:
    """Return a CSV file with a row for each sample.

    No cell begins with a target's name, which a spreadsheet might take for a formula.
    """
    text, series = io.StringIO(), series_of(run)
    table = csv.writer(text)
    table.writerow(
        [
            *("seconds", "inside", "queueing", "admitted", "left", "turned_away"),
            *("admitted_per_minute", "left_per_minute", "wait_seconds", "queue_seconds"),
            *(f"use {n}: {one_line(each.name)}" for n, each in enumerate(uses_of(run), 1)),
        ]
    )
    rates = np.column_stack([series.coming, series.going, series.wait, series.queue_wait])
    for sample, smoothed in zip(_samples(run), rates.tolist(), strict=True):
        totals, pairs = sample.totals, array("i", sample.held)
        held = dict(zip(pairs[::2], pairs[1::2], strict=True))
        ages = {n: max(1, sample.tick - run.uses[n].opened) for n in run.tour}
        table.writerow(
            [
                *(round(sample.tick * TICK, 1), totals.inside, totals.queueing),
                *(totals.admitted, totals.left, totals.turned_away),
                *("" if np.isnan(rate) else round(rate, 2) for rate in smoothed),
                *(round(held[n] / ages[n], 3) if n in held else "" for n in run.tour),
            ]
        )
    return text.getvalue().encode("utf-8-sig")  # the BOM tells spreadsheets that it is UTF-8


def summary_of(run: Run) -> dict[str, float]:
    """Return the run's totals and means so far, by the names of the lab's measures."""
    totals, minutes = run.totals, run.tick / MINUTE
    return {
        "admitted": totals.admitted,
        "left": totals.left,
        "freezes": totals.freezes,
        "turned_away": totals.turned_away,
        "most_inside": totals.most_inside,
        "minutes": minutes,
        "flow_per_minute": totals.left / minutes if minutes else 0,
        "wait_seconds": totals.waited * TICK / max(1, totals.waits),
        "queue_seconds": totals.queued * TICK / max(1, totals.admitted),
    }
