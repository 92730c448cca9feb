"""A run's figures: over time, for each target, and as a table."""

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
    """Rates and means are of the three minutes before each sample. With nothing to go on, NaN."""

    minutes: Floats
    inside: Floats
    queueing: Floats
    coming: Floats  # admitted a minute
    going: Floats
    wait: Floats  # seconds for a target
    queue_wait: Floats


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
    minutes = np.maximum(span / MINUTE, 1)  # or the very first visitor would be a flood
    return Series(
        ticks / MINUTE, table[:, 1], table[:, 2], admitted / minutes, left / minutes, *means
    )


@dataclass(frozen=True)
class TargetUse:
    name: str
    held: float  # the share of its time that it has had an owner
    looked_at: float
    looks: int


def uses_of(run: Run) -> list[TargetUse]:
    """In the order of the tour."""
    return [
        TargetUse(target.name, held_for(run, n) / age, looked_at_for(run, n) / age, use.looks)
        for n in run.tour
        for target, use in [(run.nodes[n].target, run.uses[n])]
        for age in [max(1, run.tick - use.opened)]
        if target
    ]


def to_csv(run: Run) -> bytes:
    """A row for each sample. No name begins a cell, where it might be taken for a formula."""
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
    return text.getvalue().encode("utf-8-sig")  # the mark tells spreadsheets that it is UTF-8


def summary_of(run: Run) -> dict[str, float]:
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
