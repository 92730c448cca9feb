import threading
import time

import pytest
import shiboken6
from PySide6.QtCore import QObject

from model.core.errors import Refused
from play.app.background import BackgroundWorker
from tests.support.fork_server import run_fresh


@pytest.fixture
def worker(qapp):
    owner = QObject()
    background = BackgroundWorker(owner)
    background.results = []
    background.finished.connect(lambda tag, result: background.results.append((tag, result)))
    yield background
    background.cancel()


def endless(progress):
    while True:
        progress(0)
        time.sleep(0.001)


def test_a_newer_job_stops_the_old_and_runs_off_the_windows_thread(qtbot, worker):
    worker.run("old", endless)
    worker.run("skipped", lambda progress: 1)
    worker.run("new", lambda progress: threading.current_thread() is threading.main_thread())
    qtbot.waitUntil(lambda: not worker.is_busy)
    assert worker.results == [("new", False)]


def test_a_cancelled_job_is_not_reported_even_if_it_finished(qtbot, worker):
    worker.run("quick", lambda progress: 1)
    worker.cancel()
    qtbot.waitUntil(lambda: not worker.is_busy)
    assert worker.results == []


def test_a_refusal_is_reported_as_a_failure(qtbot, worker):
    def refuse(progress):
        raise Refused("no")

    with qtbot.waitSignal(worker.failed) as failure:
        worker.run("tag", refuse)
    assert failure.args == ["tag", "no"]


def test_no_garbage_is_collected_on_a_background_thread(qtbot, worker):
    threads = set()

    class Cycle:
        def __init__(self):
            self.itself = self

        def __del__(self):
            threads.add(threading.current_thread())

    worker.run("litter", lambda progress: sum(Cycle() is not None for _ in range(20_000)))
    qtbot.waitUntil(lambda: bool(threads) and not worker.is_busy)
    assert threads == {threading.main_thread()}


def test_a_job_may_outlive_its_window(qtbot):
    owner, let_go, results = QObject(), threading.Event(), []
    worker = BackgroundWorker(owner)
    worker.finished.connect(lambda *result: results.append(result))
    worker.run("late", lambda progress: let_go.wait(10))
    shiboken6.delete(owner)
    let_go.set()
    qtbot.wait(50)
    assert results == []


PACKAGES_LOADED_LATE = """
import sys
from importlib import import_module
from PySide6.QtCore import QCoreApplication
import editor.games.racetrack.editor
from play.app.background import BackgroundWorker

BackgroundWorker(QCoreApplication()).run("tag", lambda progress: None)
before = set(sys.modules)
import_module(sys.argv[1])
print(*(name for name in set(sys.modules) - before if hasattr(sys.modules[name], "__path__")))
"""


def test_the_solver_and_the_chart_load_no_package_in_common_since_they_load_on_two_threads():
    solver, chart = (
        set(run_fresh(PACKAGES_LOADED_LATE, module).stdout.split())
        for module in (
            "model.games.racetrack.solver.kernels",
            "editor.games.racetrack.speed_chart",
        )
    )
    assert "numba" in solver
    assert "pyqtgraph" in chart
    assert solver & chart == set()
