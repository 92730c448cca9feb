"""docs/tutorial.md, followed step by step with the mouse and the keys."""

import re
from concurrent.futures import ThreadPoolExecutor

from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from model.core.registry import GAMES, title_of
from model.files.level_line import from_line
from model.files.levels import load_level
from model.games.corydoras.level import GOLD
from model.games.duel.grid import LIGHT, OBSTACLE, START_1, START_2
from model.games.racetrack.level import control_points_of
from model.games.racetrack.rules import legal_points
from play.net import hosting
from tests.support.mouse_and_keys import (
    LEFT,
    NONE,
    SOLVER_TIMEOUT_MS,
    HexMouse,
    Mouse,
    answering_dialogs,
    click,
    press_button,
    press_keys,
    type_into,
)
from tests.support.paths import DOCS

TUTORIAL = (DOCS / "tutorial.md").read_text("utf-8")
RING = ((16, 9), (46, 7), (56, 21), (45, 35), (19, 33), (8, 21))


def choose(editor, button):
    assert button in TUTORIAL
    press_button(editor.tabs.welcome, button)
    QApplication.processEvents()
    return editor.tabs.current_editor


def checked(qtbot, level_editor):
    """The analysis of the level as it is now."""
    qtbot.waitUntil(
        lambda: level_editor.analysis_runner.level and not level_editor.analysis_runner.is_stale,
        timeout=SOLVER_TIMEOUT_MS,
    )
    return level_editor.analysis_runner.analysis


def play(qtbot, editor):
    level_editor = editor.tabs.current_editor
    assert [
        each for each in checked(qtbot, level_editor).problems if each.severity == "error"
    ] == []
    press_keys("F5")
    QApplication.processEvents()
    assert editor.page.match.level == level_editor.document.level and editor.page.board.isVisible()
    return editor.page


def test_from_an_empty_sheet_to_a_shared_track(qtbot, editor, tmp_path, monkeypatch):
    # 1. Start.
    level_editor = choose(editor, "New Racetrack")
    document, mouse = level_editor.document, Mouse(level_editor.canvas)

    # 2. Draw.
    mouse.click(*RING, RING[0])
    (road,) = document.level.shapes
    assert road.closed and control_points_of(road) == RING
    first = checked(qtbot, level_editor)
    assert document.level.start_line and document.level.checkpoints and not first.problems
    assert (
        level_editor.panel.lap_layer.isVisible()
        and level_editor.panel.par_label.text() == f"Par {first.par.turns}"
    )

    # 3. Shape.
    drawn, problems = document.level, editor.tabs.dock_area.panel("Problems")
    press_keys("O")
    mouse.drag(RING[2], (48, 21), (35, 21))
    turns = checked(qtbot, level_editor).par.turns
    assert turns != first.par.turns and level_editor.panel.par_label.text() == f"Par {turns}"
    mouse.drag((35, 21), (48, 21), (69, 21))  # off the sheet
    assert checked(qtbot, level_editor).problems[0].message == problems.item(0).text()
    press_keys("Ctrl+Z", "Ctrl+Z")
    assert document.level == drawn

    # 4. Play.
    page = play(qtbot, editor)
    for _ in range(3):
        qtbot.waitUntil(lambda: page.controller.can_act, timeout=SOLVER_TIMEOUT_MS)
        Mouse(page.board.canvas).click(to := legal_points(page.match.state, 0)[0])
        assert page.match.state.cars[0].at == to
    qtbot.waitUntil(lambda: page.controller.can_act, timeout=SOLVER_TIMEOUT_MS)
    press_keys("H")
    qtbot.waitUntil(lambda: page.board.option_layer.hinted is not None, timeout=SOLVER_TIMEOUT_MS)
    press_keys("Esc")
    assert editor.page is None

    # 5. Measure, with fewer games than the tutorial's so that the test is quick.
    panel = editor.tabs.dock_area.panel("Lab")
    assert panel.games_box.text() == "Auto" and "until they are sure" in TUTORIAL
    monkeypatch.setattr("editor.lab.pool_job.make_executor", lambda: ThreadPoolExecutor(1))
    panel.games_box.setValue(20)

    def measure():
        press_keys("F6")
        assert panel.controller.is_running
        qtbot.waitUntil(lambda: not panel.controller.is_running, timeout=SOLVER_TIMEOUT_MS)
        QApplication.processEvents()

    measure()
    mouse.click((panel.heat_layer.pins[0] - QPointF(0, 17 / level_editor.canvas.zoom)).toTuple())
    qtbot.waitUntil(lambda: editor.page is not None, timeout=SOLVER_TIMEOUT_MS)
    assert editor.page.replay_action.isChecked()
    assert not all(car.has_clean_run for car in editor.page.match.state.cars)
    press_keys("Esc")
    press_button(panel, "Keep as Baseline")
    click(panel.tabs.tabBar(), panel.tabs.tabBar().tabRect(1).center())
    mouse.click(RING[2])
    type_into(editor.tabs.dock_area.panel("Properties").selection_form.fields["width"], "10")
    assert document.level.shapes[0].nodes[2].width == 10
    measure()
    changes = [
        panel.measure_table.item(row, 2).text() for row in range(panel.measure_table.rowCount())
    ]
    assert any("within noise" in text for text in changes), "it is compared with the baseline"

    # 6. Share.
    with answering_dialogs(tmp_path / "mine.gwlevel"):
        press_keys("Ctrl+S")
    assert load_level(tmp_path / "mine.gwlevel") == document.level
    level_editor.canvas.setFocus()
    press_keys("Ctrl+Shift+C")
    assert from_line(QGuiApplication.clipboard().text()) == document.level
    monkeypatch.setattr(hosting, "own_addresses", list)
    with answering_dialogs("Close", "Cancel") as opened:
        press_keys("Ctrl+P")
        qtbot.waitUntil(lambda: bool(opened) and not QApplication.activeModalWidget())
        editor.activateWindow()
        qtbot.waitUntil(editor.isActiveWindow)
        press_keys("Ctrl+H")
    assert opened == ["Print", "Host a match"]


def test_the_table_has_a_row_for_each_other_game():
    rows = re.findall(r"^\| New (.+?) \|", TUTORIAL, re.MULTILINE)
    assert ["Racetrack", *rows] == list(map(title_of, GAMES))


def test_a_first_duel(qtbot, editor):
    level_editor = choose(editor, "New Reign of Darkness")
    mouse = HexMouse(level_editor.canvas)
    mouse.click((1, 1), (2, -1), (0, 3))
    press_keys("3")
    mouse.click((2, 2), (-1, 4), (4, -3))
    press_keys("4")
    mouse.click((-5, 1))
    code = level_editor.document.level.grid.code_at
    assert [code(field) for field in ((1, 1), (2, 2), (-5, 1))] == [OBSTACLE, LIGHT, START_1]
    assert [code(field) for field in ((-1, -1), (-2, -2), (5, -1))] == [OBSTACLE, LIGHT, START_2]
    assert play(qtbot, editor).controller.can_act


def test_a_first_park(qtbot, editor):
    level_editor = choose(editor, "New Park")
    mouse = Mouse(level_editor.canvas)
    mouse.click((0, 22), (20, 28), (46, 16), (72, 22))
    press_keys("Return", "T")
    mouse.click((18, 20), (46, 24), (62, 11))
    press_keys("3")
    mouse.click((30, 14), (38, 18), (36, 30), (29, 28), (30, 14))
    press_keys("I")
    mouse.click((1, 22))
    press_keys("U")
    mouse.click((71, 22))
    press_keys("F")
    mouse.click((10, 26))
    level = level_editor.document.level
    assert len(level.targets) == 3 and len(level.free_nodes) > 10
    assert [area.surface for area in level.areas] == ["lawn", "pond", "paving"]
    page = play(qtbot, editor)
    press_keys("7")
    qtbot.waitUntil(lambda: page.match.state.totals.admitted > 0, timeout=SOLVER_TIMEOUT_MS)


def test_a_first_corydoras_board(qtbot, editor):
    level_editor = choose(editor, "New Corydoras")
    play(qtbot, editor)
    press_keys("Esc", "7")
    Mouse(level_editor.canvas).click(level_editor.scene.level_to_scene((2, 2)).toTuple())
    press_keys("L")
    Mouse(level_editor.canvas).click(level_editor.scene.level_to_scene((3, 2)).toTuple())
    assert level_editor.document.level.rows[2][2:4] == f"{GOLD}!"
    assert play(qtbot, editor).controller.can_act


def test_a_first_gilthead_level(qtbot, editor):
    level_editor = choose(editor, "New Gilthead")
    play(qtbot, editor)
    press_keys("Esc")
    mix, before = level_editor.panel.mix_chart, level_editor.document.level.shapes
    QTest.mousePress(mix, LEFT, NONE, mix.bar_rect(0).center().toPoint())
    QTest.mouseRelease(mix, LEFT, NONE, mix.bar_rect(0).topLeft().toPoint())
    after = level_editor.document.level.shapes
    assert after[0] > before[0] and after[1:] == before[1:]
    assert play(qtbot, editor).controller.can_act
