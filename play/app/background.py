"""Running slow work off the window's thread."""

import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import cache
from importlib import import_module
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from shiboken6 import isValid

from model.core.errors import Refused
from model.core.progress import Progress
from play.app.garbage import confine_gc_to_main_thread

Job = Callable[[Progress], Any]
"""Slow work. It must call its argument often, because that is where it can be stopped."""

# The solver loads numba in a job while the window loads pyqtgraph. Both import these packages, by
# different modules, and Python breaks the deadlock that can follow by failing an import.
_SHARED_PACKAGES = ("colorama", "importlib.resources")


class _Superseded(BaseException):
    """Raised in a job to stop it. It is not an `Exception`, so `except Exception` lets it pass."""


class _MainThreadRelay(QObject):
    """Calls functions on the window's thread, on behalf of other threads.

    One relay lasts as long as the process. Any other sender might be deleted in mid-signal.
    """

    call_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.call_requested.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, function: Callable[[], None]) -> None:
        function()


@cache
def _relay() -> _MainThreadRelay:
    return _MainThreadRelay()


class BackgroundWorker(QObject):
    """Runs one job at a time on a thread. Of the jobs queued meanwhile, only the newest runs next.

    A superseded job gets `patience` seconds from its start to finish anyway. Without that, a steady
    drag would restart the work for ever and never show a result. Between jobs the worker rests for
    `rest_ms`, so that the frames that show a result have the interpreter to themselves.
    """

    finished = Signal(object, object)  # the job's tag, and its result
    failed = Signal(object, str)  # the job's tag, and the error's text

    def __init__(self, parent: QObject, patience: float = 0.0, rest_ms: int = 0) -> None:
        super().__init__(parent)
        confine_gc_to_main_thread()
        self._patience = patience
        self._running: tuple[object, Future[Any]] | None = None
        self._queued: tuple[object, Job] | None = None
        self._superseded, self._cancelled = threading.Event(), threading.Event()
        self._rest_timer = QTimer(self, singleShot=True, interval=rest_ms)
        self._rest_timer.timeout.connect(self._start_queued)

    @property
    def is_busy(self) -> bool:
        return self._running is not None or self._queued is not None

    def run(self, tag: object, job: Job) -> None:
        """Queue a job that supersedes earlier ones. `finished` or `failed` gives back its `tag`."""
        self._queued = (tag, job)
        if self._running:
            self._superseded.set()
        elif not self._rest_timer.isActive():
            self._start_queued()

    def cancel(self) -> None:
        """Stop the running job and drop the queued one. Neither will be reported."""
        self._queued = None
        self._cancelled.set()

    def _start_queued(self) -> None:
        if self._queued is None:
            return
        (tag, job), self._queued = self._queued, None
        superseded = self._superseded = threading.Event()
        cancelled = self._cancelled = threading.Event()
        deadline = time.monotonic() + self._patience

        def progress(done: int) -> None:
            abandoned = not (threading.main_thread().is_alive() and isValid(self))
            if (
                abandoned
                or cancelled.is_set()
                or (superseded.is_set() and time.monotonic() > deadline)
            ):
                raise _Superseded

        def work() -> None:
            try:
                future.set_result(job(progress))
            except _Superseded:
                future.cancel()
            except BaseException as error:
                future.set_exception(error)
            relay.call_requested.emit(self._report_result)

        for name in _SHARED_PACKAGES:
            import_module(name)
        future, relay = Future[Any](), _relay()
        self._running = (tag, future)
        # Not in a pool: Python waits for a pool's jobs before it marks the main thread as ended,
        # so a job there would never learn that the process wants to exit.
        threading.Thread(target=work).start()

    def _report_result(self) -> None:
        if not isValid(self):  # the worker's window was closed meanwhile
            return
        assert self._running
        (tag, future), cancelled = self._running, self._cancelled.is_set()
        self._running = None
        self._rest_timer.start()
        if cancelled or future.cancelled():
            return
        if (error := future.exception()) is None:
            self.finished.emit(tag, future.result())
            return
        self.failed.emit(tag, str(error))
        if not isinstance(error, Refused):
            sys.excepthook(type(error), error, error.__traceback__)
