"""Run the lab's studies of one document in the background, and keep their results."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from editor.document import Document
from model.game import Progress
from model.lab.study import Report, Study, Sweep
from model.lab.tally import Example, Tally
from model.lab.trials import Plan
from model.lab.workers import Workers, cores
from model.level import Level, fingerprint
from play.background import Background

_SKILL_GAMES = 60  # for each pair of bots
_REFRESH = 0.5  # the shortest time between two snapshots


class _Stopped(Exception):
    """Raised inside a study's job when the user cancels it."""

    pass


@dataclass(frozen=True)
class Results:
    """A study's results at one moment, as the background job hands them to the window."""

    study: Study
    report: Report
    sweep: Sweep | None
    done: int
    games: int


class Lab(QObject):
    """Runs one study of a document's level at a time, and holds the results for the panel."""

    updated = Signal()  # the results, the baseline, the error or `is_running` changed
    outdated = Signal()  # the results may now be stale
    found = Signal(object, object, str)  # a match, (first, last) steps to replay, and a caption

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self.make_executor: Callable[[], Executor] = lambda: Workers(cores())
        self.results: Results | None = None  # of the last study that was not a sweep
        self.swept: Results | None = None
        self.baseline: Tally | None = None
        self.latest: Results | None = None  # of the current study, or else the last one
        self.trouble = ""
        self.running = False
        self._stop, self._posted = threading.Event(), list[Results]()
        self._runner, self._finder = Background(self), Background(self)
        self._runner.done.connect(self._end)
        self._runner.failed.connect(self._end)
        self._finder.done.connect(lambda tag, match: self.found.emit(match, *tag))
        self._finder.failed.connect(self._complain)
        self._poll = QTimer(self, interval=100)
        self._poll.timeout.connect(self._collect)
        document.edited.connect(self.outdated)

    def is_stale(self, results: Results) -> bool:
        """Return whether the level has been edited, in a way that affects play, since these
        results.
        """
        then, now = results.report.plan.level, self._document.level
        return then is not now and fingerprint(then) != fingerprint(now)

    def run(self, bots: tuple[str, ...], games: int, seed: int) -> None:
        """Start a study with skill runs and any baseline, in place of a study that is running."""
        baseline = self.baseline

        def prepare(study: Study) -> None:
            study.try_skill(min(games, _SKILL_GAMES))
            if baseline:
                study.compare_with_run(baseline)

        self._begin(Plan(self.level, bots, games, seed), prepare)

    def sweep(
        self, bots: tuple[str, ...], games: int, seed: int, option: str, values: list[str]
    ) -> None:
        """Start a study that plays the level with each of these values of an option."""
        self._begin(Plan(self.level, bots, games, seed), lambda study: study.sweep(option, values))

    @property
    def level(self) -> Level:
        level: Level = self._document.level
        return level

    def cancel(self) -> None:
        """Stop the running study, and keep its results so far."""
        self._stop.set()

    def shut(self) -> None:
        """Cancel all background work without reporting it, as when the document is closed."""
        self._poll.stop()
        self._runner.cancel()
        self._finder.cancel()

    def keep_baseline(self, keep: bool) -> None:
        """Make the current results the baseline of later studies, or forget the baseline."""
        self.baseline = self.results.study.main if keep and self.results else None
        self.updated.emit()

    def show(self, example: Example, what: str) -> None:
        """Play an example game again in the background, and then emit `example_ready`.

        `what` says what the example shows, and begins its caption.
        """
        plan, step, results = example.plan, example.step, self.results or self.swept
        assert results
        first = 0 if step is None else max(0, step - results.study.main.gauge.lead_in)
        caption = f"{what} · game {example.number + 1}{', ' if plan.name else ''}{plan.name}"
        self._finder.run(((first, step), caption), example.match)

    def _begin(self, plan: Plan, prepare: Callable[[Study], None]) -> None:
        self._runner.cancel()
        stop, snapshots = self._stop, self._posted = threading.Event(), list[Results]()
        make_executor = self.make_executor

        def job(progress: Progress) -> str:
            def progress_or_stop(done: int) -> None:
                progress(done)
                if stop.is_set():
                    raise _Stopped

            with suppress(_Stopped):
                prepare(study := Study(plan, progress_or_stop))
                _play(study, make_executor(), progress_or_stop, snapshots.append)
            return ""

        self.running, self.trouble, self.latest = True, "", None
        self._runner.run(None, job)
        self._poll.start()
        self.updated.emit()

    def _collect(self) -> None:
        """Take the newest snapshot that the job has posted, and drop the older ones."""
        if count := len(self._posted):
            self.latest = self._posted[count - 1]
            del self._posted[:count]
            if self.latest.sweep:
                self.swept = self.latest
            else:
                self.results = self.latest
            self.updated.emit()

    def _end(self, tag: None, why: str) -> None:
        self._poll.stop()
        self.running = False
        self._collect()
        self._complain(tag, why)

    def _complain(self, tag: object, why: str) -> None:
        self.trouble = why
        self.updated.emit()


def _play(
    study: Study, executor: Executor, progress: Progress, post: Callable[[Results], None]
) -> None:
    """Play a study, and `post` a snapshot now and then and at the end."""
    runs = study.swept or [each for each in study.tallies if not each.done]

    def publish() -> None:
        done, games = sum(t.done for t in runs), sum(t.plan.games for t in runs)
        if done:
            post(Results(study, study.report(), study.swept_report(), done, games))

    due = 0.0
    try:
        for _ in study.play(executor, progress, only_sweep=bool(study.swept)):
            if (now := time.monotonic()) > due:
                publish()
                # Reports may take a twentieth of the time at most.
                due = now + max(_REFRESH, 20 * (time.monotonic() - now))
    finally:
        executor.shutdown(cancel_futures=True)
        publish()
