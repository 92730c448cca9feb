"""Garbage is collected on the window's thread only.

Python collects cycles on whichever thread happens to allocate. On a background thread that would
destroy Qt objects while the window's thread is delivering events to them, which crashes.
"""

import gc
from functools import cache

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_EVERY_MS = 200


@cache
def confine_collection() -> None:
    """Call it on the window's thread before starting another. Calling it again does nothing."""
    gc.disable()
    timer = QTimer(QCoreApplication.instance(), interval=_EVERY_MS)
    timer.timeout.connect(_collect)
    timer.start()


def _collect() -> None:
    young, middle, old = gc.get_count()
    dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
    if dragging and young < 100_000:  # it would cost a frame or several, and it can wait
        return
    if old > 10:
        gc.collect(2)
    elif young > 700:
        gc.collect(1 if middle > 10 else 0)
