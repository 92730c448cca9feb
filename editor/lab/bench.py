"""One level's lab: it runs a study in the background, and keeps what was found."""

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

_SKILL_GAMES, _REFRESH = 60, 0.5  # for each pair of bots; seconds


class _Stopped(Exception):
    pass


@dataclass(frozen=True)
class Results:
    study: Study
    report: Report
    sweep: Sweep | None
    done: int
    games: int


class Lab(QObject):
    updated = Signal()
    outdated = Signal()  # the level has been edited
    found = Signal(object, object, str)  # a match, the first and last step to replay, and why

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self.make_executor: Callable[[], Executor] = lambda: Workers(cores())
        self.results: Results | None = None
        self.swept: Results | None = None
        self.baseline: Tally | None = None
        self.latest: Results | None = None  # of the run under way, or the last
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
        then, now = results.report.plan.level, self._document.level
        return then is not now and fingerprint(then) != fingerprint(now)

    def run(self, bots: tuple[str, ...], games: int, seed: int) -> None:
        baseline = self.baseline

        def prepare(study: Study) -> None:
            study.try_skill(min(games, _SKILL_GAMES))
            if baseline:
                study.compare_with_run(baseline)

        self._begin(Plan(self.level, bots, games, seed), prepare)

    def sweep(
        self, bots: tuple[str, ...], games: int, seed: int, option: str, values: list[str]
    ) -> None:
        self._begin(Plan(self.level, bots, games, seed), lambda study: study.sweep(option, values))

    @property
    def level(self) -> Level:
        level: Level = self._document.level
        return level

    def cancel(self) -> None:
        """What has been found so far stays."""
        self._stop.set()

    def shut(self) -> None:
        self._poll.stop()
        self._runner.cancel()
        self._finder.cancel()

    def keep_baseline(self, keep: bool) -> None:
        self.baseline = self.results.study.main if keep and self.results else None
        self.updated.emit()

    def show(self, example: Example, what: str) -> None:
        plan, step, results = example.plan, example.step, self.results or self.swept
        assert results
        first = 0 if step is None else max(0, step - results.study.main.gauge.lead_in)
        caption = f"{what} · game {example.number + 1}{', ' * bool(plan.name)}{plan.name}"
        self._finder.run(((first, step), caption), example.match)

    def _begin(self, plan: Plan, prepare: Callable[[Study], None]) -> None:
        self._runner.cancel()
        stop, posted = self._stop, self._posted = threading.Event(), list[Results]()
        make_executor = self.make_executor

        def job(progress: Progress) -> str:
            def heed(done: int) -> None:
                progress(done)
                if stop.is_set():
                    raise _Stopped

            with suppress(_Stopped):
                prepare(study := Study(plan, heed))
                _play(study, make_executor(), heed, posted.append)
            return ""

        self.running, self.trouble, self.latest = True, "", None
        self._runner.run(None, job)
        self._poll.start()
        self.updated.emit()

    def _collect(self) -> None:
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
    tallies = study.swept or [each for each in study.tallies if not each.done]

    def publish() -> None:
        done, games = sum(t.done for t in tallies), sum(t.plan.games for t in tallies)
        if done:
            post(Results(study, study.report(), study.swept_report(), done, games))

    due = 0.0
    try:
        for _ in study.play(executor, progress, only_sweep=bool(study.swept)):
            if (now := time.monotonic()) > due:
                publish()
                due = now + max(_REFRESH, 20 * (time.monotonic() - now))
    finally:
        executor.shutdown(cancel_futures=True)
        publish()
