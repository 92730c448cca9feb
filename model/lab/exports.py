"""Export a study as data: JSON for programs, and a CSV table of its games for spreadsheets."""

import csv
import io
import math
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from model.lab.charts import ChartData
from model.lab.estimates import Estimate
from model.lab.pack_study import LevelRow
from model.lab.results import ExampleGame, RunResults
from model.lab.study import MeasureRow, Report, Study
from model.lab.verdict import Verdict


def study_to_json(study: Study, report: Report) -> dict[str, Any]:
    """Return the study's results as the plain values that `playtest --json` prints."""
    sweep = study.sweep_report()
    return {
        "games": report.games,
        "seats": [
            asdict(seat) | {"win_rate": _estimate_json(study.main_run.estimate(f"wins_{number}"))}
            for number, seat in enumerate(report.seats, 1)
        ],
        "metrics": report.summary,
        "verdict": report.verdict and verdict_json(report.verdict),
        "findings": [
            {"code": f.code, "tone": f.tone, "text": f.text, "example": _example_json(f.example)}
            for f in report.findings
        ],
        "figures": {name: _row_json(row) for name, row in report.rows.items()},
        "charts": {chart.name: _chart_json(chart) for chart in report.charts},
        "timelines": {
            line.spec.name: {
                "times": line.times,
                "seats": [list(map(_estimate_json, own)) for own in line.seats],
            }
            for line in report.timelines
        },
        "hot_spots": {
            heat.spec.name: [
                {"place": spot.point, "weight": spot.weight, "example": _example_json(spot.example)}
                for spot in heat.hot_spots
            ]
            for heat in report.heat_maps
            if not heat.spec.inverse_of
        },
        "skill": [
            {
                "better": r.better,
                "worse": r.worse,
                "wins": _estimate_json(r.wins),
                "pays": r.skill_pays,
            }
            for r in report.matchups
        ],
        "sweep": sweep
        and {
            "option": sweep.option,
            "figures": {n: _chart_json(c) for n, c in sweep.charts.items()},
        },
        "failures": [asdict(each) for each in report.failures],
        "timings": study.timings,
    }


def verdict_json(verdict: Verdict) -> dict[str, Any]:
    return {
        "kind": verdict.kind,
        "seat": verdict.seat,
        "share": _estimate_json(verdict.share),
        "wins": verdict.wins,
        "games": verdict.games,
        "text": str(verdict),
    }


def _estimate_json(estimate: Estimate) -> dict[str, Any]:
    numbers = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    known = {name: each if math.isfinite(each) else None for name, each in numbers.items()}
    return known | {"games": estimate.count}


def _example_json(example: ExampleGame | None) -> dict[str, Any] | None:
    if example is None:
        return None
    plan, number = example.plan, example.number
    return {
        "run": plan.name,
        "game": number + 1,
        "seed": plan.seed_of(number),
        "step": example.step,
    }


def _row_json(row: MeasureRow) -> dict[str, Any]:
    data = {"title": row.measure.title, "kind": row.measure.kind, **_estimate_json(row.estimate)}
    if change := row.change:
        data |= {
            "baseline": _estimate_json(change.before),
            "change": _estimate_json(change.difference),
            "more_than_noise": change.is_significant,
        }
    return data


def _chart_json(chart: ChartData) -> list[dict[str, Any]]:
    return [{"label": bar.label, **_estimate_json(bar.estimate)} for bar in chart.bars]


def runs_to_csv(runs: Sequence[RunResults], level_numbers: Sequence[int] = ()) -> bytes:
    """Return a CSV file with a row for each game of each run.

    For a pack, `level_numbers` has the number of each run's level, which becomes the first column.
    """
    text = io.StringIO()
    writer, names = csv.writer(text), list(dict.fromkeys(n for r in runs for n in r.measures))
    heading = ["run", "game", "seed", "bots", *names, "failure"]
    writer.writerow(["level", *heading] if level_numbers else heading)
    for index, run in enumerate(runs):
        plan, failed = run.plan, {each.game: each.why for each in run.failures}
        columns = [run.sample(name) if name in run.measures else None for name in names]
        for number in range(run.games_done):
            cells = (math.nan if each is None else each[number] for each in columns)
            writer.writerow(
                [
                    *level_numbers[index : index + 1],
                    plan.name or "level",
                    number + 1,
                    f"#{plan.seed_of(number)}",  # as a number, a spreadsheet would round it
                    " ".join(plan.bots_of(number)),
                    *("" if math.isnan(cell) else f"{cell:.15g}" for cell in cells),
                    f"failed: {failed[number + 1]}" if number + 1 in failed else "",
                ]
            )
    return text.getvalue().encode("utf-8-sig")  # spreadsheets need the BOM to recognise UTF-8


def pack_to_json(rows: Sequence[LevelRow]) -> dict[str, Any]:
    """Return what `playtest --json` prints of a pack: each level's own report, or its error."""
    levels = [
        {"number": row.number, "title": row.level.title, "game": row.level.game}
        | (
            study_to_json(row.study, row.report)
            if row.study and row.report
            else {"games": 0, "error": row.error}
        )
        for row in rows
    ]
    return {"games": sum(row.games for row in rows), "levels": levels}


def pack_to_csv(rows: Sequence[LevelRow]) -> bytes:
    runs = [(row.number, run) for row in rows if row.study for run in row.study.runs]
    return runs_to_csv([run for _, run in runs], [number for number, _ in runs])
