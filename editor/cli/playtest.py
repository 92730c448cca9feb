"""The `playtest` command, which runs the lab without a window."""

from argparse import Namespace
from collections.abc import Iterator

from editor.cli.progress import progress_bar
from editor.cli.result import CommandResult
from editor.cli.streams import print_error
from model.core.bots import CASUAL
from model.core.errors import Refused, with_path
from model.core.options import sweep_values, with_option
from model.core.registry import game_of
from model.files.disk import write_atomically
from model.files.open import open_level
from model.files.outputs import check_outputs
from model.lab.exports import runs_to_csv, study_to_json
from model.lab.records import clear_records
from model.lab.study import MAX_GAMES, Report, Study
from model.lab.trials import RunPlan
from model.lab.workers import WorkerPool


def playtest(args: Namespace) -> CommandResult:
    """Run `gridwright playtest`: play a study, write the files asked for, and report on it."""
    if max(args.games, args.skill) > MAX_GAMES:
        args.usage_error(f"a run has {MAX_GAMES:,} games at most")
    inputs = [path for path in (args.file, args.baseline) if path]
    outputs = [(path, kind) for path, kind in ((args.csv, ".csv"), (args.report, ".html")) if path]
    check_outputs(outputs, inputs)
    with WorkerPool(args.jobs) as workers, with_path(args.file):
        study = _build_study(args)
        if args.records and (older := clear_records(args.records, inputs, dict(outputs))):
            print_error(f"{args.records}: this run replaces the {older:,} records of an older one")
        games = sum(each.plan.games for each in study.runs)
        with progress_bar("Playing", "games", games) as progress:
            for _ in study.play(workers, progress):
                pass
    report = study.report()
    if args.csv:
        write_atomically(args.csv, runs_to_csv(study.runs))
    if args.report:
        from editor.lab.html_report import report_to_html  # needs Qt

        write_atomically(args.report, report_to_html(report, study.sweep_report(), args.measure))
    failure = "" if report.games else f"{args.file}: every game failed: {report.failures[0].why}"
    return CommandResult(
        study_to_json(study, report), [*_report_lines(study, report, args.measure)], failure
    )


def _build_study(args: Namespace) -> Study:
    level = open_level(args.file)
    for name, value in args.set:
        level = with_option(level, name, value)
    bots = [CASUAL] * game_of(level).default_seat_count(level)
    if args.bots is not None:
        bots = [name.strip() for name in args.bots.split(",")]
    study = Study(RunPlan(level, tuple(bots), args.games, args.seed, records_folder=args.records))
    study.plan_skill_runs(args.skill)
    if args.baseline:
        with with_path(args.baseline):
            study.compare_with_level(open_level(args.baseline))
    if args.sweep:
        study.plan_sweep(args.sweep[0], sweep_values(level, *args.sweep))
    known = {name: None for each in study.runs for name in each.measures}
    if unknown := [name for name in args.measure if name not in known]:
        raise Refused(f"there is no measure {unknown[0]!r:.40}; choose from {', '.join(known)}")
    return study


def _report_lines(study: Study, report: Report, measures: list[str]) -> Iterator[str]:
    yield f"games: {report.games}"
    for finding in report.findings:
        yield f"{'!' if finding.tone == 'bad' else '-'} {finding.text}"
    yield ""
    yield f"seat  {'bot':<8}{'wins':>7}  mean {game_of(report.plan.level).score_unit}"
    for number, seat in enumerate(report.seats, 1):
        yield f"{number:<6}{seat.bot:<8}{seat.wins:>7}  {seat.mean_score:.2f}"
    yield ""
    for name, row in report.rows.items():
        line = f"{name:<18}{row.measure.title:<38}{row.estimate!s:<22}"
        if change := row.change:
            verdict = "changed" if change.is_significant else "within noise"
            line += f" was {change.before!s:<22} {verdict}"
        yield line.rstrip()
    sweep = study.sweep_report()
    for name, chart in sweep.charts.items() if sweep else ():
        if name in measures or not measures:
            yield from ("", chart.title)
            yield from (f"  {bar.label:<16}{bar.estimate}" for bar in chart.bars)
    for failure in report.failures:
        yield f"game {failure.game} failed, with seed {failure.seed}: {failure.why}"
