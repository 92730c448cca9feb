"""An editor that has been open on the Grand Prix for a moment."""

import time

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer

from editor.window import Editor
from play.app import application
from tests.tracks import shipped


def pause(milliseconds):
    """Not QTest.qWait, which holds the interpreter and would starve the solver."""
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def open_editor():
    app = application()
    editor = Editor()
    editor.resize(1360, 820)
    editor.show()
    editor.activateWindow()
    bench = editor.desk.add(shipped("grand-prix"))
    while bench.analyst.stale or not bench.par.trace:
        pause(50)
    pause(1000)
    return app, editor, bench


class Paints(QObject):
    """Notes when a paint of a widget has finished and gone to the screen."""

    def __init__(self, widget):
        super().__init__(widget)
        self._widget, self._painted = widget, False
        self.finished = None
        widget.installEventFilter(self)
        widget.window().installEventFilter(self)

    def eventFilter(self, watched, event):
        if watched is self._widget and event.type() == QEvent.Paint:
            self._painted = True
        elif watched.isWindow() and event.type() == QEvent.UpdateRequest:
            self._painted = False
            watched.event(event)  # paints all that is due, and flushes it
            if self._painted and self.finished is None:
                self.finished = time.perf_counter()
            return True
        return False

    def wait_for_next(self, app, since):
        """The milliseconds from `since` to the first paint after `finished` was cleared."""
        while self.finished is None:
            app.processEvents()
        return 1000 * (self.finished - since)
