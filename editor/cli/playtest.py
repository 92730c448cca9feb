"""The `playtest` command, which runs the lab without a window."""

from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import replace

from editor.cli.progress import progress_bar
from editor.cli.result import CommandResult
from editor.cli.streams import print_error
from model.core.bots import BOT_NAMES, CASUAL
from model.core.errors import Refused, one_line, with_path
from model.core.level import Level
from model.core.options import options_of, sweep_values, with_option
from model.core.progress import Progress
from model.core.registry import game_of
from model.core.text import list_first_few
from model.files import packs
from model.files.disk import write_atomically
from model.files.open import open_level
from model.files.outputs import check_outputs
from model.lab.cluster import connect
from model.lab.exports import pack_to_csv, pack_to_json, runs_to_csv, study_to_json
from model.lab.pack_study import LevelRow, play_pack
from model.lab.records import clear_records
from model.lab.study import MAX_GAMES, Report, Study, default_bots, plan_of
from model.lab.workers import WorkerPool


def playtest(args: Namespace) -> CommandResult:
    """Run `gridwright playtest`: play a study, write the files asked for, and report on it."""
    if max(args.games or 0, args.skill) > MAX_GAMES:
        args.usage_error(f"a run has {MAX_GAMES:,} games at most")
    inputs = [path for path in (args.file, args.baseline) if path]
    outputs = [(path, kind) for path, kind in ((args.csv, ".csv"), (args.report, ".html")) if path]
    check_outputs(outputs, inputs)
    if packs.is_pack(args.file):
        return _playtest_pack(args)
    with with_path(args.file):
        study = _build_study(args)
    with _workers(args) as (workers, watch), with_path(args.file):
        if args.records and (older := clear_records(args.records, inputs, dict(outputs))):
            print_error(f"{args.records}: this run replaces the {older:,} records of an older one")
        games = args.games and sum(each.plan.games for each in study.runs)
        with progress_bar("Playing", "games", games) as progress:
            for _ in study.play(workers, watch(progress)):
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


def _playtest_pack(args: Namespace) -> CommandResult:
    for flag in ("baseline", "sweep", "records", "measure"):
        if getattr(args, flag):
            args.usage_error(f"--{flag} takes one level; `export --level N` takes one from a pack")
    pack = packs.load_pack(args.file)
    with with_path(args.file):
        levels = _with_settings(pack.levels, args.set)
        for name in parse_bots(args.bots) or ():
            if name not in BOT_NAMES:
                raise Refused(f"there is no bot {name!r:.40}; choose from {', '.join(BOT_NAMES)}")

    def plan_study(level: Level) -> Study:
        seats = game_of(level).default_seat_count(level)
        return _plan_study(args, level, ((parse_bots(args.bots) or (CASUAL,)) * seats)[:seats])

    with (
        _workers(args) as (workers, watch),
        progress_bar("Playing", "levels", len(levels)) as progress,
    ):
        rows = list(play_pack(levels, plan_study, workers, watch(progress)))
    if args.csv:
        write_atomically(args.csv, pack_to_csv(rows))
    if args.report:
        from editor.lab.html_report import pack_report_to_html  # needs Qt

        write_atomically(args.report, pack_report_to_html(pack.info.title, rows))
    unplayed = [str(row.number) for row in rows if not row.games]
    failure = (
        unplayed and f"{args.file}: no game could be played of level {list_first_few(unplayed)}"
    )
    return CommandResult(pack_to_json(rows), [*_pack_lines(rows)], failure or "")


def parse_bots(names: str | None) -> tuple[str, ...] | None:
    return None if names is None else tuple(name.strip() for name in names.split(","))


@contextmanager
def _workers(args: Namespace) -> Iterator[tuple[Executor, Callable[[Progress], Progress]]]:
    """Yield the executor, and a function that makes a `Progress` watch over it as well."""
    if args.cluster is None:
        with WorkerPool(args.jobs) as pool:
            yield pool, lambda progress: progress
    else:
        with connect(args.cluster) as cluster:
            yield cluster, cluster.watching


def _with_settings(levels: Sequence[Level], settings: list[tuple[str, str]]) -> Sequence[Level]:
    """Set each option in those of a pack's levels that have it."""
    for name, value in settings:
        has_it = [any(each.name == name for each in options_of(type(level))) for level in levels]
        if not any(has_it):
            raise Refused(f"none of its levels has an option {name!r:.40}")
        pairs = zip(levels, has_it, strict=True)
        levels = [with_option(level, name, value) if has else level for level, has in pairs]
    return levels


def _plan_study(args: Namespace, level: Level, bots: tuple[str, ...]) -> Study:
    plan = plan_of(level, bots, args.games or 0, args.seed)
    study = Study(replace(plan, records_folder=args.records))
    study.plan_skill_runs(args.skill)
    return study


def _build_study(args: Namespace) -> Study:
    level = open_level(args.file)
    for name, value in args.set:
        level = with_option(level, name, value)
    study = _plan_study(args, level, parse_bots(args.bots) or default_bots(level))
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


def _pack_lines(rows: Sequence[LevelRow]) -> Iterator[str]:
    titles = [one_line(row.level.title)[:30] for row in rows]
    width = max(map(len, ["level", *titles]))
    yield f"{'':>3} {'level':<{width}} {'games':>6}  {'seats':<38} findings"
    for row, title in zip(rows, titles, strict=True):
        mark = "!" if row.has_warning else "-"
        start = f"{row.number:>3} {title:<{width}} {row.games:>6,}  {row.seats_text:<38}"
        yield f"{start} {mark} {row.findings_text}"
