"""Opens an editor for the benchmarks, and times a window's frames.

A frame lasts from when a mouse at 60 Hz moves until the picture of that is on the screen.
Whatever else the window's thread is doing at that moment counts too.
"""

import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QObject, Qt, QTimer

from editor.shell.window import EditorWindow
from play.app.application import application
from tests.support.racetrack_levels import shipped_level


def pause(milliseconds):
    """Run the event loop for a while. QTest.qWait would hold the GIL and starve the solver."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def open_editor(level=None):
    """Open a level, by default the Grand Prix, and wait until it is analysed and the window idle.

    Return the application, the window and the level editor.
    """
    app = application()
    editor = EditorWindow()
    editor.resize(1360, 820)
    editor.show()
    editor.activateWindow()
    level_editor = editor.tabs.add(level or shipped_level("grand-prix"))
    while level_editor.analysis_runner.is_stale or not (level or level_editor.panel.chart):
        pause(50)
    pause(1000)
    return app, editor, level_editor


class FrameTimer(QObject):
    """Records when a widget's paint has finished and gone to the screen."""

    def __init__(self, widget):
        super().__init__(widget)
        self._widget, self._painted = widget, False
        self.finished_at = None
        widget.installEventFilter(self)
        widget.window().installEventFilter(self)

    def eventFilter(self, watched, event):
        if watched is self._widget and event.type() == QEvent.Paint:
            self._painted = True
        elif watched.isWindow() and event.type() == QEvent.UpdateRequest:
            self._painted = False
            watched.event(event)  # paints all that is due, and flushes it
            if self._painted and self.finished_at is None:
                self.finished_at = time.perf_counter()
            return True
        return False

    def wait_for_next(self, app, since):
        """Return the milliseconds from `since` to the first paint after `finished_at` is reset."""
        while self.finished_at is None:
            app.processEvents()
        return 1000 * (self.finished_at - since)

    def time_frames(self, app, moves):
        """Call the functions at 60 Hz, and return the milliseconds of each one's frame."""
        frames, due = [], time.perf_counter()
        for move in moves:
            due = max(due + 1 / 60, time.perf_counter())
            _run_until(due)
            self.finished_at = None
            move()
            frames.append(self.wait_for_next(app, due))
        return np.array(frames)


def _run_until(moment):
    loop = QEventLoop()
    timer = QTimer(singleShot=True, timerType=Qt.PreciseTimer, timeout=loop.quit)
    timer.start(max(0, int(1000 * (moment - time.perf_counter()))))
    loop.exec()
    time.sleep(max(0, moment - time.perf_counter()))
