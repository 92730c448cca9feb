"""Lets bots play a level in the background while its designer pauses, and keeps their verdict."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QTimer, Signal

from editor.lab import pool_job
from editor.tools.level_editor import LevelEditor
from model.core.level import Level, Problem, fingerprint
from model.core.progress import Progress
from model.lab.results import RunResults
from model.lab.runner import play_runs
from model.lab.study import default_bots, plan_of
from model.lab.verdict import Verdict
from play.app.application import bool_setting, settings

SETTING, ON_BY_DEFAULT = "editor/live-verdict", True
_PAUSE_MS = 200  # after an edit, before bots begin
_IDLE_MS = 120_000  # after which workers that have nothing to do are ended
_SHOW_EVERY, _KEPT_RUNS = 20, 12  # games; and versions of the level, which Undo may bring back


class LiveVerdict(QObject):
    """Plays only while its editor is on show and no gesture is being made."""

    changed = Signal()

    def __init__(self, level_editor: LevelEditor[Any]) -> None:
        super().__init__(level_editor)
        self.verdict: Verdict | None = None  # of the level as it is now
        self.error = ""  # why bots cannot play it
        self.is_final = False
        self._editor, self._runs = level_editor, dict[str, RunResults]()
        self._executor: Executor | None = None  # kept between edits, since it is slow to start
        self._job = pool_job.PoolJob(self)
        self._job.produced.connect(self._take)
        self._job.ended.connect(self._finish)
        self._pause_timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause_timer.timeout.connect(self._play)
        self._idle_timer = QTimer(self, singleShot=True, interval=_IDLE_MS)
        self._idle_timer.timeout.connect(self._end_workers)
        level_editor.document.level_changed.connect(self._forget)
        level_editor.canvas.gesture_changed.connect(self._reconsider)
        level_editor.about_to_close.connect(self._end_workers)
        level_editor.installEventFilter(self)
        self.changed.connect(self._list_problem)

    @property
    def is_on(self) -> bool:
        return bool_setting(SETTING, ON_BY_DEFAULT)

    @property
    def is_too_large(self) -> bool:
        """Whether a game of the level takes so long that it would not yield to the hand."""
        document = self._editor.document
        return not document.edits.analyse_while_dragging(document.level)

    def set_on(self, on: bool) -> None:
        settings().setValue(SETTING, on)
        if not on:
            self._end_workers()
        self._forget()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show:
            self._reconsider()
            self.changed.emit()  # another tab may have turned it on or off
        elif event.type() == QEvent.Type.Hide:
            self._end_workers()
        return False

    def _forget(self) -> None:
        self.verdict, self.error, self.is_final = None, "", False
        self._reconsider()
        self.changed.emit()

    def _reconsider(self) -> None:
        """Stop playing, and begin again after a pause if there is anything to find out."""
        self._job.stop()
        self._pause_timer.stop()
        self._idle_timer.start()
        is_free = self._editor.isVisible() and not self._editor.canvas.gesture
        if is_free and not self.is_final and self.is_on and not self.is_too_large:
            self._pause_timer.start()

    def _play(self) -> None:
        self._idle_timer.stop()
        self._executor = self._executor or pool_job.make_executor()
        self._job.start(partial(_verdicts, self._editor.document.level, self._runs), self._executor)

    def _take(self, verdict: Verdict) -> None:
        self.verdict = verdict
        self.changed.emit()

    def _finish(self, why: str) -> None:
        self.error, self.is_final = why, True
        self._idle_timer.start()
        self.changed.emit()

    def _list_problem(self) -> None:
        verdict, found = self.verdict, tuple[Problem, ...]()
        if verdict and verdict.kind == "unfair" and self.is_on:
            text = f"Bots find that seat {verdict.seat + 1} wins too often. Try Make It Fair."
            found = (Problem("warning", "unfair", text),)
        if found != self._editor.played_problems:
            self._editor.played_problems = found
            self._editor.played_problems_changed.emit()

    def _end_workers(self) -> None:
        self._job.stop()
        self._pause_timer.stop()
        if executor := self._executor:
            self._executor = None
            executor.shutdown(cancel_futures=True)


def _verdicts(
    level: Level, runs: dict[str, RunResults], executor: Executor, progress: Progress
) -> Iterator[Verdict]:
    """Yield the level's verdict as it firms up, going on from any run of it in `runs`."""
    key, plan = fingerprint(level), plan_of(level, default_bots(level), games=0, seed=0)
    plan = replace(plan, outcomes_only=True)
    run = runs[key] = runs.pop(key) if key in runs else RunResults(plan)
    if len(runs) > _KEPT_RUNS:
        del runs[next(iter(runs))]
    if run.games >= _SHOW_EVERY:
        yield run.verdict
    for _ in play_runs([run], executor, progress):
        if run.games_done % _SHOW_EVERY == 0 or run.is_complete:
            yield run.verdict
