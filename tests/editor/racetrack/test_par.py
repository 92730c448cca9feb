"""The best lap while drawing."""

import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from model.racetrack import check
from model.racetrack.solver import solve
from tests.hands import SOLVED, Mouse, keys
from tests.tracks import LOOP, loop


@pytest.fixture
def panel(qtbot, bench):
    qtbot.waitUntil(lambda: bool(bench.par.trace and len(bench.par.trace.speeds)), timeout=SOLVED)
    return bench.par


def test_the_lap_is_redrawn_in_mid_drag_with_the_change_in_par(qtbot, bench, panel):
    before, mouse = solve(loop()), Mouse(bench.canvas)
    assert (panel.par.text(), panel.lap.path) == (f"Par {before.turns}", before.path)
    mouse.press(LOOP[4])
    mouse.move((30, 15), (30, 24))
    qtbot.waitUntil(lambda: not bench.analyst.stale)
    after = solve(bench.document.foreseen()())
    gain = after.turns - before.turns
    assert gain > 1 and panel.lap.path == after.path and len(panel.trace.speeds) == after.turns
    assert panel.change.text().startswith(f"{gain} turns slower")
    mouse.release((30, 24))
    assert panel.change.text().startswith(f"{gain} turns slower")
    keys("Ctrl+Z")
    qtbot.waitUntil(lambda: panel.change.text().startswith(f"{gain} turns faster"))


def test_the_window_goes_on_while_the_solver_is_stuck_and_shows_the_old_lap_as_stale(
    qtbot, bench, panel, monkeypatch
):
    let_go, solved = threading.Event(), []

    def slow(level, progress):
        solved.append(level)
        assert let_go.wait(30)
        return solve(level)

    monkeypatch.setattr(check, "solve", slow)
    qtbot.wait(60)  # past its rest
    mouse = Mouse(bench.canvas)
    mouse.drag(LOOP[4], (30, 10), (30, 14), (30, 18), (30, 22))
    seen = (bench.scene.level.shapes[0].nodes[4].y, panel.lap.stale, panel.detail.text()[:11])
    let_go.set()
    assert seen == (22, True, "Out of date")
    qtbot.waitUntil(lambda: not panel.lap.stale)
    assert panel.lap.path == solve(bench.document.level).path
    assert len(solved) == 2  # the first, and the newest


def test_the_trace_and_the_track_point_at_each_other(bench, panel):
    plot = panel.trace.plot
    at = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(12, 1)))
    QTest.mouseClick(plot.viewport(), Qt.LeftButton, Qt.NoModifier, at)
    assert panel.lap.marked == 12 and panel.detail.text().startswith("Turn 12")
    assert (bench.canvas.visible().center() - QPointF(*panel.lap.path[12])).manhattanLength() < 0.5
    keys("Ctrl+/")
    Mouse(bench.canvas).move(panel.lap.path[20])
    assert panel.trace.cursor_line.isVisible() and panel.trace.cursor_line.value() == 20


def test_slow_and_fast_moves_are_painted_in_different_colours(bench, panel):
    picture, speeds = bench.canvas.viewport().grab().toImage(), panel.trace.speeds
    turns = (2, speeds[3:-3].argmax() + 4)
    slow, fast = (picture.pixelColor(Mouse(bench.canvas).pixel(panel.lap.path[n])) for n in turns)
    assert slow.blue() > fast.blue() + 40 and fast.red() > slow.red() + 20
