"""The `playtest` command, which runs the lab without a window."""

from argparse import Namespace
from collections.abc import Iterator

from editor.cli.commands import Answer
from editor.cli.progress import progress_bar
from editor.cli.streams import print_error
from model.errors import Refused, about
from model.files.carriers import level_in
from model.files.disk import write_atomically
from model.files.outputs import check_outputs
from model.games import game_of
from model.lab.exports import to_csv, to_json
from model.lab.records import clear_records
from model.lab.study import MOST_GAMES, Report, Study
from model.lab.trials import Plan
from model.lab.workers import Workers
from model.options import values_in, with_option


def playtest(args: Namespace) -> Answer:
    """Run `gridwright playtest`: play a study, write the files asked for, and report on it."""
    if max(args.games, args.skill) > MOST_GAMES:
        args.usage_error(f"a run has {MOST_GAMES:,} games at most")
    inputs = [path for path in (args.file, args.baseline) if path]
    outputs = [(path, kind) for path, kind in ((args.csv, ".csv"), (args.report, ".html")) if path]
    check_outputs(outputs, inputs)
    with Workers(args.jobs) as workers, about(args.file):
        study = _study(args)
        if args.records and (older := clear_records(args.records, inputs, dict(outputs))):
            print_error(f"{args.records}: this run replaces the {older:,} records of an older one")
        games = sum(each.plan.games for each in study.tallies)
        with progress_bar("Playing", "games", games) as progress:
            for _ in study.play(workers, progress):
                pass
    report = study.report()
    if args.csv:
        write_atomically(args.csv, to_csv(study.tallies))
    if args.report:
        from editor.lab.report import to_html  # needs Qt

        write_atomically(args.report, to_html(report, study.swept_report(), args.measure))
    failure = "" if report.games else f"{args.file}: every game failed: {report.failures[0].why}"
    return Answer(to_json(study, report), [*_lines(study, report, args.measure)], failure)


def _study(args: Namespace) -> Study:
    level = level_in(args.file)
    for name, value in args.set:
        level = with_option(level, name, value)
    bots = ["casual"] * game_of(level).seats(level)
    if args.bots is not None:
        bots = [name.strip() for name in args.bots.split(",")]
    study = Study(Plan(level, tuple(bots), args.games, args.seed, records=args.records))
    study.try_skill(args.skill)
    if args.baseline:
        with about(args.baseline):
            study.compare_with(level_in(args.baseline))
    if args.sweep:
        study.sweep(args.sweep[0], values_in(level, *args.sweep))
    known = {name: None for each in study.tallies for name in each.figures}
    if unknown := [name for name in args.measure if name not in known]:
        raise Refused(f"there is no measure {unknown[0]!r:.40}; choose from {', '.join(known)}")
    return study


def _lines(study: Study, report: Report, measures: list[str]) -> Iterator[str]:
    yield f"games: {report.games}"
    for finding in report.findings:
        yield f"{'!' if finding.tone == 'bad' else '-'} {finding.text}"
    yield ""
    yield f"seat  {'bot':<8}{'wins':>7}  mean {game_of(report.plan.level).score_unit}"
    for number, seat in enumerate(report.seats, 1):
        yield f"{number:<6}{seat.bot:<8}{seat.wins:>7}  {seat.mean_score:.2f}"
    yield ""
    for name, row in report.rows.items():
        line = f"{name:<18}{row.figure.title:<38}{row.estimate!s:<22}"
        if change := row.change:
            line += f" was {change.before!s:<22} {'changed' if change.real else 'within noise'}"
        yield line.rstrip()
    sweep = study.swept_report()
    for name, chart in sweep.charts.items() if sweep else ():
        if name in measures or not measures:
            yield from ("", chart.title)
            yield from (f"  {bar.label:<16}{bar.estimate}" for bar in chart.bars)
    for failure in report.failures:
        yield f"game {failure.game} failed, with seed {failure.seed}: {failure.why}"
