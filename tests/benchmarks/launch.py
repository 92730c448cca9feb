"""Times the editor's launch to its first paint, against that of a bare PySide6 window."""

import compileall
import statistics
import subprocess
import sys
import time

from tests.benchmarks.common import megabytes, report

# Both programs say when their first paint is on the screen, and then what memory they hold.
WATCH = """
import os, resource
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, lambda: print("painted", flush=True))
            QTimer.singleShot(700, end)
        return False

def end():
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
    os._exit(0)

def watched_exec(app, run=QApplication.exec):
    watch = Watch()
    next(w for w in app.topLevelWidgets() if w.isVisible()).installEventFilter(watch)
    run()

QApplication.exec = watched_exec
"""
BARE = """
import numpy, shapely
from PySide6.QtWidgets import QMainWindow
app, window = QApplication([]), QMainWindow()
window.resize(1360, 820)
window.show()
app.exec()
"""
OURS = "from editor.cli.main import main; main([])"


def launch(program):
    """Run Python source. Return the seconds until its first paint, and its peak memory in MB."""
    start = time.perf_counter()
    with subprocess.Popen([sys.executable, "-c", WATCH + program], stdout=subprocess.PIPE) as child:
        assert child.stdout.readline().strip() == b"painted"
        seconds = time.perf_counter() - start
        return seconds, megabytes(int(child.stdout.readline()))


# An installation has bytecode, so compile it even where Python is told not to write any.
for package in ("editor", "play", "model", "resources"):
    compileall.compile_dir(package, quiet=1)
runs = [(launch(BARE), launch(OURS)) for _ in range(32)][1:]  # the first warms the disk's cache
bare, ours = (statistics.median(run[which][0] for run in runs) for which in (0, 1))
memory = max(run[1][1] for run in runs)
report(
    "launch to the first window",
    f"{ours * 1000:.0f} ms against {bare * 1000:.0f} ms: {ours / bare:.2f} times; {memory:.0f} MB",
    "1.5 times a bare PySide6 window that imports numpy and shapely; under 200 MB",
    ours <= 1.5 * bare and memory < 200,
)
