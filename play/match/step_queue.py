"""Takes the steps of a match one after another, working each out on a thread if they are slow."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from model.core.errors import Refused
from play.app.background import BackgroundWorker


class _Step(NamedTuple):
    prepare: Callable[[], Any]
    commit: Callable[[Any], None]


class StepQueue(QObject):
    """Calls each step's `prepare`, and then on the window's thread its `commit`."""

    refused = Signal(str)  # a `prepare` raised `Refused`, so its step was left out

    def __init__(self, parent: QObject, is_threaded: bool) -> None:
        super().__init__(parent)
        self._steps = deque[_Step]()
        self._worker = BackgroundWorker(self) if is_threaded else None
        if self._worker:
            self._worker.finished.connect(self._commit)
            self._worker.failed.connect(self._refuse)

    @property
    def is_busy(self) -> bool:
        return bool(self._steps)

    def add(self, prepare: Callable[[], Any], commit: Callable[[Any], None]) -> None:
        """`prepare` must change nothing. Without a thread, the step is taken at once."""
        if self._worker:
            self._steps.append(_Step(prepare, commit))
            if len(self._steps) == 1:
                self._start_next()
            return
        try:
            prepared = prepare()
        except Refused as error:
            self.refused.emit(str(error))
        else:
            commit(prepared)

    def drop_waiting(self) -> None:
        """Drop the steps that have not been started yet."""
        while len(self._steps) > 1:
            self._steps.pop()

    def clear(self) -> None:
        """Drop the steps that have not been taken yet."""
        self._steps.clear()
        if self._worker:
            self._worker.cancel()

    def _start_next(self) -> None:
        if self._worker and self._steps:
            step = self._steps[0]
            self._worker.run(step, lambda progress: step.prepare())

    def _commit(self, step: _Step, prepared: object) -> None:
        try:
            step.commit(prepared)
        finally:
            self._finish(step)

    def _refuse(self, step: _Step, reason: str) -> None:
        self._finish(step)
        self.refused.emit(reason)

    def _finish(self, step: _Step) -> None:
        if self._steps and self._steps[0] is step:  # unless its commit has cleared the queue
            self._steps.popleft()
            self._start_next()
