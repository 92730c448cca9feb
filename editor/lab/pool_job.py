"""Runs slow work that needs worker processes, and hands its results to the window one by one."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from model.core.progress import Progress
from model.lab.workers import WorkerPool, core_count
from play.app.background import BackgroundWorker

Work = Callable[[Executor, Progress], Iterable[Any]]
_POLL_MS = 60


def make_executor() -> Executor:
    return WorkerPool(core_count())


class PoolJob(QObject):
    """Runs one piece of work at a time on a thread. Its workers end when it does."""

    produced = Signal(object)  # one of the things that the work yields
    progressed = Signal(int)  # the latest number that it gave to its `Progress`
    ended = Signal(str)  # why it failed, or "" if it finished. Work that is stopped sends nothing

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_running = False
        self._results, self._done = deque[Any](), [0]
        self._worker, self._poll_timer = BackgroundWorker(self), QTimer(self, interval=_POLL_MS)
        self._worker.finished.connect(self._on_ended)
        self._worker.failed.connect(self._on_ended)
        self._poll_timer.timeout.connect(self._collect)

    def start(self, work: Work, executor: Executor | None = None) -> None:
        """Start work in place of any other. An `executor` that is given stays the caller's."""
        self.stop()
        results, done = self._results, self._done = deque[Any](), [0]

        def job(progress: Progress) -> str:
            def report(count: int) -> None:
                done[0] = count
                progress(count)

            workers = executor or make_executor()
            try:
                for result in work(workers, report):
                    results.append(result)
                    progress(0)
            finally:
                if not executor:
                    workers.shutdown(cancel_futures=True)
            return ""

        self.is_running = True
        self._worker.run(None, job)
        self._poll_timer.start()

    def stop(self) -> None:
        self.is_running = False
        self._worker.cancel()
        self._poll_timer.stop()

    def _collect(self) -> None:
        results = self._results
        self.progressed.emit(self._done[0])
        while results and results is self._results and self.is_running:  # a listener may stop it
            self.produced.emit(results.popleft())

    def _on_ended(self, tag: None, why: str) -> None:
        results = self._results
        self._collect()
        if results is self._results and self.is_running:
            self.stop()
            self.ended.emit(why)
