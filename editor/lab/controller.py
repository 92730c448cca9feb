"""Run the lab's studies of one document in the background, and keep their results."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from editor.document.document import Document
from editor.lab import pool_job
from model.core.level import Level, fingerprint
from model.core.progress import Progress
from model.lab.results import ExampleGame, RunResults
from model.lab.study import Report, Study, SweepReport, plan_of
from model.lab.trials import RunPlan
from play.app.background import BackgroundWorker

_SKILL_GAMES = 100  # for each pair of bots
_REFRESH_SECONDS = 0.5  # the shortest time between two snapshots


class _Stopped(Exception):
    """Raised inside a study's job when the user cancels it."""


@dataclass(frozen=True)
class StudySnapshot:
    """A study's results at one moment, as the background job hands them to the window."""

    study: Study
    report: Report
    sweep: SweepReport | None
    games_done: int
    games_planned: int
    has_main_run: bool  # the main run is complete
    is_open_ended: bool  # a run is to go on until it is sure, so `games_planned` is only a limit


class LabController(QObject):
    """Runs one study of a document's level at a time, and holds the results for the panel."""

    updated = Signal()  # the results, the baseline, the error or `is_running` changed
    level_edited = Signal()  # the results may now be stale
    # A match, the (first, last) steps to replay, and a caption.
    example_ready = Signal(object, object, str)

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self.results: StudySnapshot | None = None  # of the last study that was not a sweep
        self.sweep_results: StudySnapshot | None = None
        self.baseline: RunResults | None = None
        self.latest: StudySnapshot | None = None  # of the current study, or else the last one
        self.error = ""
        self.is_running = False
        self._stop_requested, self._snapshots = threading.Event(), list[StudySnapshot]()
        self._study_worker, self._example_worker = BackgroundWorker(self), BackgroundWorker(self)
        self._study_worker.finished.connect(self._on_study_ended)
        self._study_worker.failed.connect(self._on_study_ended)
        self._example_worker.finished.connect(
            lambda tag, match: self.example_ready.emit(match, *tag)
        )
        self._example_worker.failed.connect(self._set_error)
        self._poll_timer = QTimer(self, interval=100)
        self._poll_timer.timeout.connect(self._collect_snapshots)
        document.level_changed.connect(self.level_edited)

    def is_stale(self, results: StudySnapshot) -> bool:
        """Return whether an edit since these results has changed how the level plays."""
        then, now = results.report.plan.level, self._document.level
        return then is not now and fingerprint(then) != fingerprint(now)

    def run(self, bots: tuple[str, ...], games: int, seed: int, tests_skill: bool) -> None:
        """Start a study, with any baseline, in place of one that is running.

        With 0 `games` it plays until it is sure.
        """
        baseline = self.baseline

        def prepare(study: Study) -> None:
            study.plan_skill_runs(_SKILL_GAMES if tests_skill else 0)
            if baseline:
                study.compare_with_run(baseline)

        self._start_study(plan_of(self.level, bots, games, seed), prepare)

    def run_sweep(
        self, bots: tuple[str, ...], games: int, seed: int, option: str, values: list[str]
    ) -> None:
        """Start a study that plays the level with each of these values of an option."""
        self._start_study(
            plan_of(self.level, bots, games, seed), lambda study: study.plan_sweep(option, values)
        )

    @property
    def level(self) -> Level:
        level: Level = self._document.level
        return level

    def cancel(self) -> None:
        """Stop the running study, and keep its results so far."""
        self._stop_requested.set()

    def shut_down(self) -> None:
        """Cancel all background work without reporting it, as when the document is closed."""
        self._poll_timer.stop()
        self._study_worker.cancel()
        self._example_worker.cancel()

    def keep_baseline(self, keep: bool) -> None:
        """Make the current results the baseline of later studies, or forget the baseline."""
        self.baseline = self.results.study.main_run if keep and self.results else None
        self.updated.emit()

    def request_example(self, example: ExampleGame, what: str) -> None:
        """Play an example game again in the background, and then emit `example_ready`.

        `what` says what the example shows, and begins its caption.
        """
        plan, step, results = example.plan, example.step, self.results or self.sweep_results
        assert results
        first = 0 if step is None else max(0, step - results.study.main_run.metrics.lead_in_steps)
        caption = f"{what} · game {example.number + 1}{', ' if plan.name else ''}{plan.name}"
        self._example_worker.run(((first, step), caption), example.replay)

    def _start_study(self, plan: RunPlan, prepare: Callable[[Study], None]) -> None:
        self._study_worker.cancel()
        stop = self._stop_requested = threading.Event()
        snapshots = self._snapshots = list[StudySnapshot]()

        def job(progress: Progress) -> str:
            def progress_or_stop(done: int) -> None:
                progress(done)
                if stop.is_set():
                    raise _Stopped

            with suppress(_Stopped):
                prepare(study := Study(plan, progress_or_stop))
                _play_study(study, pool_job.make_executor(), progress_or_stop, snapshots.append)
            return ""

        self.is_running, self.error, self.latest = True, "", None
        self._study_worker.run(None, job)
        self._poll_timer.start()
        self.updated.emit()

    def _collect_snapshots(self) -> None:
        """Take the newest snapshot that the job has posted, and drop the older ones."""
        if count := len(self._snapshots):
            self.latest = self._snapshots[count - 1]
            del self._snapshots[:count]
            if self.latest.sweep:
                self.sweep_results = self.latest
            else:
                self.results = self.latest
            self.updated.emit()

    def _on_study_ended(self, tag: None, why: str) -> None:
        self._poll_timer.stop()
        self.is_running = False
        self._collect_snapshots()
        self._set_error(tag, why)

    def _set_error(self, tag: object, why: str) -> None:
        self.error = why
        self.updated.emit()


def _play_study(
    study: Study, executor: Executor, progress: Progress, post: Callable[[StudySnapshot], None]
) -> None:
    """Play a study, and `post` a snapshot now and then and at the end."""
    had = {run: run.games_done for run in study.sweep_runs or study.runs}  # a baseline has some

    def publish() -> None:
        if done := sum(run.games_done - games for run, games in had.items()):
            planned = sum(max(0, run.plan.games - games) for run, games in had.items())
            is_open = any(run.plan.until_sure and not run.is_complete for run in had)
            reports, has_main = (study.report(), study.sweep_report()), study.main_run.is_complete
            post(StudySnapshot(study, *reports, done, planned, has_main, is_open))

    due, was_main_over = 0.0, False
    try:
        for _ in study.play(executor, progress, only_sweep=bool(study.sweep_runs)):
            is_main_over = study.main_run.is_complete and not was_main_over
            was_main_over |= is_main_over
            if (now := time.monotonic()) > due or is_main_over:
                publish()
                # Reports may take a twentieth of the time at most.
                due = now + max(_REFRESH_SECONDS, 20 * (time.monotonic() - now))
    finally:
        executor.shutdown(cancel_futures=True)
        publish()
