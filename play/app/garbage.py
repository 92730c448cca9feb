"""Garbage is collected on the window's thread only.

Python collects cycles on whichever thread happens to allocate. On a background thread that would
destroy Qt objects while the window's thread is delivering events to them, which crashes.
"""

import gc
from functools import cache

from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_INTERVAL_MS = 200


@cache
def confine_gc_to_main_thread() -> None:
    """Replace automatic garbage collection with a timer on the calling thread.

    Call it on the window's thread before starting another thread. Later calls do nothing.
    """
    gc.disable()
    timer = QTimer(QCoreApplication.instance(), interval=_INTERVAL_MS)
    timer.timeout.connect(_collect)
    timer.start()


def _collect() -> None:
    """Collect whichever generation is due, by Python's classic thresholds of 700, 10 and 10."""
    young, middle, old = gc.get_count()
    dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
    if dragging and young < 100_000:  # collecting would cost a frame or several, and can wait
        return
    if old > 10:
        gc.collect(2)
    elif young > 700:
        gc.collect(1 if middle > 10 else 0)
