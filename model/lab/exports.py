"""Export a study as data: JSON for programs, and a CSV table of its games for spreadsheets."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from model.lab.charts import Bars
from model.lab.estimates import Estimate
from model.lab.study import Report, Row, Study
from model.lab.tally import Example, Tally


def to_json(study: Study, report: Report) -> dict[str, Any]:
    """Return the study's results as the plain values that `playtest --json` prints."""
    sweep = study.swept_report()
    return {
        "games": report.games,
        "seats": [
            asdict(seat) | {"win_rate": _estimate(study.main.figure(f"wins_{number}"))}
            for number, seat in enumerate(report.seats, 1)
        ],
        "metrics": report.metrics,
        "findings": [
            {"code": f.code, "tone": f.tone, "text": f.text, "example": _example(f.example)}
            for f in report.findings
        ],
        "figures": {name: _row(row) for name, row in report.rows.items()},
        "charts": {chart.name: _bars(chart) for chart in report.charts},
        "hot_spots": {
            heat.map.name: [
                {"place": spot.place, "weight": spot.weight, "example": _example(spot.example)}
                for spot in heat.hot_spots
            ]
            for heat in report.heat
            if not heat.map.shuns
        },
        "skill": [
            {"better": r.better, "worse": r.worse, "wins": _estimate(r.wins), "pays": r.pays}
            for r in report.rungs
        ],
        "sweep": sweep
        and {"option": sweep.option, "figures": {n: _bars(c) for n, c in sweep.charts.items()}},
        "failures": [asdict(each) for each in report.failures],
        "timings": study.timings,
    }


def _estimate(estimate: Estimate) -> dict[str, Any]:
    numbers = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    known = {name: each if math.isfinite(each) else None for name, each in numbers.items()}
    return known | {"games": estimate.count}


def _example(example: Example | None) -> dict[str, Any] | None:
    if example is None:
        return None
    plan, number = example.plan, example.number
    return {
        "run": plan.name,
        "game": number + 1,
        "seed": plan.seed_of(number),
        "step": example.step,
    }


def _row(row: Row) -> dict[str, Any]:
    data = {"title": row.figure.title, "kind": row.figure.kind, **_estimate(row.estimate)}
    if change := row.change:
        data |= {
            "baseline": _estimate(change.before),
            "change": _estimate(change.by),
            "more_than_noise": change.real,
        }
    return data


def _bars(chart: Bars) -> list[dict[str, Any]]:
    return [{"label": bar.label, **_estimate(bar.estimate)} for bar in chart.bars]


def to_csv(runs: Sequence[Tally]) -> bytes:
    """Return a CSV file with a row for each game of each run."""
    text = io.StringIO()
    writer, names = csv.writer(text), list(dict.fromkeys(n for r in runs for n in r.figures))
    writer.writerow(["run", "game", "seed", "bots", *names, "failure"])
    for run in runs:
        plan, failed = run.plan, {each.game: each.why for each in run.failures}
        columns = [run.sample(name) if name in run.figures else None for name in names]
        for number in range(run.done):
            cells = (math.nan if each is None else each[number] for each in columns)
            writer.writerow(
                [
                    plan.name or "level",
                    number + 1,
                    f"#{plan.seed_of(number)}",  # as a number, a spreadsheet would round it
                    " ".join(plan.bots_of(number)),
                    *("" if math.isnan(cell) else f"{cell:.15g}" for cell in cells),
                    f"failed: {failed[number + 1]}" if number + 1 in failed else "",
                ]
            )
    return text.getvalue().encode("utf-8-sig")  # spreadsheets need the BOM to recognise UTF-8
