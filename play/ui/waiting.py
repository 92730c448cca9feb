"""Waiting for slow work on another thread, while the window goes on painting."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from model.core.errors import Refused
from model.core.progress import Progress
from play.app.background import BackgroundWorker

T = TypeVar("T")
_QUIET_MS = 400  # before a dialog says what is going on


def wait_for(parent: QWidget, text: str, job: Callable[[Progress], T]) -> T | None:
    """Return the job's result, or None if the user cancels it. Raises `Refused` if it fails."""
    results: list[T] = []
    failures: list[str] = []
    loop = QEventLoop()
    worker = BackgroundWorker(loop)
    worker.finished.connect(lambda _, result: results.append(result))
    worker.failed.connect(lambda _, reason: failures.append(reason))
    worker.finished.connect(loop.quit)
    worker.failed.connect(loop.quit)
    worker.run(None, job)
    quiet = QTimer(loop, singleShot=True)
    quiet.timeout.connect(loop.quit)
    quiet.start(_QUIET_MS)
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    quiet.stop()
    if not (results or failures):
        dialog = QProgressDialog(text, "Cancel", 0, 0, parent)
        dialog.setWindowModality(Qt.WindowModality.WindowModal)
        dialog.canceled.connect(loop.quit)
        dialog.show()
        loop.exec()
        worker.cancel()
        dialog.close()
        dialog.deleteLater()
    if failures:
        raise Refused(failures[0])
    return results[0] if results else None
