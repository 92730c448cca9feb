"""The best lap while drawing."""

import threading

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from model.files.levels import load_level
from model.games.racetrack import check
from model.games.racetrack.solver.search import solve
from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, Mouse, press_keys
from tests.support.paths import FAULTS
from tests.support.racetrack_levels import LOOP, loop


@pytest.fixture
def panel(qtbot, level_editor):
    qtbot.waitUntil(
        lambda: bool(level_editor.panel.chart and len(level_editor.panel.chart.speeds)),
        timeout=SOLVER_TIMEOUT_MS,
    )
    return level_editor.panel


def test_the_lap_is_redrawn_in_mid_drag_with_the_change_in_par(qtbot, level_editor, panel):
    before, mouse = solve(loop()), Mouse(level_editor.canvas)
    assert (panel.par_label.text(), panel.lap_layer.path) == (f"Par {before.turns}", before.path)
    mouse.press(LOOP[4])
    mouse.move((30, 15), (30, 24))
    qtbot.waitUntil(lambda: not level_editor.analysis_runner.is_stale)
    after = solve(level_editor.document.draft_normaliser()())
    gain = after.turns - before.turns
    assert (
        gain > 1 and panel.lap_layer.path == after.path and len(panel.chart.speeds) == after.turns
    )
    assert panel.change_label.text().startswith(f"{gain} turns slower")
    mouse.release((30, 24))
    assert panel.change_label.text().startswith(f"{gain} turns slower")
    press_keys("Ctrl+Z")
    qtbot.waitUntil(lambda: panel.change_label.text().startswith(f"{gain} turns faster"))


def test_the_window_goes_on_while_the_solver_is_stuck_and_shows_the_old_lap_as_stale(
    qtbot, level_editor, panel, monkeypatch
):
    let_go, solved = threading.Event(), []

    def slow(level, progress):
        solved.append(level)
        assert let_go.wait(30)
        return solve(level)

    monkeypatch.setattr(check, "solve", slow)
    qtbot.wait(60)  # past its rest
    mouse = Mouse(level_editor.canvas)
    mouse.drag(LOOP[4], (30, 10), (30, 14), (30, 18), (30, 22))
    seen = (
        level_editor.scene.level.shapes[0].nodes[4].y,
        panel.lap_layer.is_stale,
        panel.detail_label.text()[:11],
    )
    let_go.set()
    assert seen == (22, True, "Out of date")
    qtbot.waitUntil(lambda: not panel.lap_layer.is_stale)
    assert panel.lap_layer.path == solve(level_editor.document.level).path
    assert len(solved) == 2  # the first, and the newest


def test_the_trace_and_the_track_point_at_each_other(level_editor, panel):
    plot = panel.chart.plot
    at = plot.mapFromScene(plot.getViewBox().mapViewToScene(QPointF(12, 1)))
    QTest.mouseClick(plot.viewport(), Qt.LeftButton, Qt.NoModifier, at)
    assert panel.lap_layer.marked_turn == 12 and panel.detail_label.text().startswith("Turn 12")
    assert (
        level_editor.canvas.visible_rect().center() - QPointF(*panel.lap_layer.path[12])
    ).manhattanLength() < 0.5
    press_keys("Ctrl+/")
    Mouse(level_editor.canvas).move(panel.lap_layer.path[20])
    assert panel.chart.cursor_line.isVisible() and panel.chart.cursor_line.value() == 20


def test_slow_and_fast_moves_are_painted_in_different_colours(level_editor, panel):
    picture, speeds = level_editor.canvas.viewport().grab().toImage(), panel.chart.speeds
    turns = (2, speeds[3:-3].argmax() + 4)
    slow, fast = (
        picture.pixelColor(Mouse(level_editor.canvas).pixel(panel.lap_layer.path[n])) for n in turns
    )
    assert slow.blue() > fast.blue() + 40 and fast.red() > slow.red() + 20


def test_each_way_of_a_fork_is_timed_while_it_is_edited(qtbot, editor):
    level_editor = editor.tabs.add(load_level(FAULTS / "levels" / "short-cut.gwlevel"))
    panel, mouse = level_editor.panel, Mouse(level_editor.canvas)
    qtbot.waitUntil(panel.ways_label.isVisible, timeout=SOLVER_TIMEOUT_MS)
    assert panel.ways_label.text() == "13 turns slower by the long way."
    assert panel.fork_layer.isVisible()
    assert [text for _, text in panel.fork_layer.tags] == ["+13 turns", "Par"]
    mouse.press((41, 32))
    mouse.move((41, 28), (41, 22))
    qtbot.waitUntil(lambda: 0 < int(panel.fork_layer.tags[0][1].split()[0]) < 13)
    press_keys("Esc", "Ctrl+B")
    assert not panel.fork_layer.isVisible()
