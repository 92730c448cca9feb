"""docs/tutorial.md, followed step by step with the mouse and the keys."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from model.corydoras.level import GOLD
from model.duel.grid import FIRST, LIGHT, OBSTACLE, SECOND
from model.files.levels import load_level
from model.files.lines import from_line
from model.games import GAMES, title_of
from model.racetrack.level import spots_of
from model.racetrack.rules import open_points
from play.net import hosting
from tests.hands import (
    LEFT,
    NONE,
    SOLVED,
    HexMouse,
    Mouse,
    answering,
    click,
    keys,
    press_button,
    type_into,
)

TUTORIAL = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text("utf-8")
RING = ((20, 12), (58, 10), (70, 28), (56, 46), (24, 44), (10, 28))


def choose(editor, button):
    assert button in TUTORIAL
    press_button(editor.desk.welcome, button)
    QApplication.processEvents()
    return editor.desk.bench


def checked(qtbot, bench):
    """The analysis of the level as it is now."""
    qtbot.waitUntil(lambda: bench.analyst.level and not bench.analyst.stale, timeout=SOLVED)
    return bench.analyst.analysis


def play(qtbot, editor):
    bench = editor.desk.bench
    assert [each for each in checked(qtbot, bench).problems if each.severity == "error"] == []
    keys("F5")
    QApplication.processEvents()
    assert editor.page.match.level == bench.document.level and editor.page.board.isVisible()
    return editor.page


def test_from_an_empty_sheet_to_a_shared_track(qtbot, editor, tmp_path, monkeypatch):
    # 1. Start.
    bench = choose(editor, "New Racetrack")
    document, mouse = bench.document, Mouse(bench.canvas)

    # 2. Draw.
    mouse.click(*RING, RING[0])
    (road,) = document.level.shapes
    assert road.closed and spots_of(road) == RING
    first = checked(qtbot, bench)
    assert document.level.start_line and document.level.checkpoints and not first.problems
    assert bench.par.lap.isVisible() and bench.par.par.text() == f"Par {first.par.turns}"

    # 3. Shape.
    drawn, problems = document.level, editor.desk.studio.panel("Problems")
    keys("O")
    mouse.drag(RING[2], (60, 28), (44, 28))
    turns = checked(qtbot, bench).par.turns
    assert turns != first.par.turns and bench.par.par.text() == f"Par {turns}"
    mouse.drag((44, 28), (60, 28), (86, 28))  # off the sheet
    assert checked(qtbot, bench).problems[0].message == problems.item(0).text()
    keys("Ctrl+Z", "Ctrl+Z")
    assert document.level == drawn

    # 4. Play.
    page = play(qtbot, editor)
    for _ in range(3):
        qtbot.waitUntil(lambda: page.table.person_to_act, timeout=SOLVED)
        Mouse(page.board.canvas).click(to := open_points(page.match.state, 0)[0])
        assert page.match.state.cars[0].at == to
    qtbot.waitUntil(lambda: page.table.person_to_act, timeout=SOLVED)
    keys("H")
    qtbot.waitUntil(lambda: page.board.choices.hinted is not None, timeout=SOLVED)
    keys("Esc")
    assert editor.page is None

    # 5. Measure, with fewer games than the tutorial's so that the test is quick.
    panel = editor.desk.studio.panel("Lab")
    assert f"race it {panel.games.value()} times" in TUTORIAL
    monkeypatch.setattr("editor.lab.bench._SKILL_GAMES", 2)
    panel.lab.make_executor = lambda: ThreadPoolExecutor(1)
    panel.games.setValue(20)

    def measure():
        keys("F6")
        assert panel.lab.running
        qtbot.waitUntil(lambda: not panel.lab.running, timeout=SOLVED)
        QApplication.processEvents()

    measure()
    mouse.click((panel.layer.pins[0] - QPointF(0, 17 / bench.canvas.zoom)).toTuple())
    qtbot.waitUntil(lambda: editor.page is not None, timeout=SOLVED)
    assert editor.page.watch.isChecked()
    assert not all(car.spotless for car in editor.page.match.state.cars)
    keys("Esc")
    press_button(panel, "Keep as Baseline")
    click(panel.tabs.tabBar(), panel.tabs.tabBar().tabRect(1).center())
    mouse.click(RING[2])
    type_into(editor.desk.studio.panel("Properties").part.fields["width"], "10")
    assert document.level.shapes[0].nodes[2].width == 10
    measure()
    changes = [panel.figures.item(row, 2).text() for row in range(panel.figures.rowCount())]
    assert any("within noise" in text for text in changes), "it is compared with the baseline"

    # 6. Share.
    with answering(tmp_path / "mine.gwlevel"):
        keys("Ctrl+S")
    assert load_level(tmp_path / "mine.gwlevel") == document.level
    bench.canvas.setFocus()
    keys("Ctrl+Shift+C")
    assert from_line(QGuiApplication.clipboard().text()) == document.level
    monkeypatch.setattr(hosting, "own_addresses", list)
    with answering("Close", "Cancel") as opened:
        keys("Ctrl+P")
        qtbot.waitUntil(lambda: bool(opened) and not QApplication.activeModalWidget())
        editor.activateWindow()
        qtbot.waitUntil(editor.isActiveWindow)
        keys("Ctrl+H")
    assert opened == ["Print", "Host a match"]


def test_the_table_has_a_row_for_each_other_game():
    rows = re.findall(r"^\| New (.+?) \|", TUTORIAL, re.MULTILINE)
    assert ["Racetrack", *rows] == list(map(title_of, GAMES))


def test_a_first_duel(qtbot, editor):
    bench = choose(editor, "New Reign of Darkness")
    mouse = HexMouse(bench.canvas)
    mouse.click((1, 1), (2, -1), (0, 3))
    keys("3")
    mouse.click((2, 2), (-1, 4), (4, -3))
    keys("4")
    mouse.click((-5, 1))
    code = bench.document.level.grid.code
    assert [code(field) for field in ((1, 1), (2, 2), (-5, 1))] == [OBSTACLE, LIGHT, FIRST]
    assert [code(field) for field in ((-1, -1), (-2, -2), (5, -1))] == [OBSTACLE, LIGHT, SECOND]
    assert play(qtbot, editor).table.person_to_act


def test_a_first_park(qtbot, editor):
    bench = choose(editor, "New Park")
    mouse = Mouse(bench.canvas)
    mouse.click((15, 10), (30, 12), (40, 24))
    keys("I")
    mouse.click((2, 16))
    keys("U")
    mouse.click((46, 16))
    keys("F")
    mouse.click((20, 24))
    level = bench.document.level
    assert len(level.targets) == 3 and len(level.free_nodes) > 10
    assert (2, 16) in level.entrances and (46, 16) in level.exits
    page = play(qtbot, editor)
    keys("7")
    qtbot.waitUntil(lambda: page.match.state.totals.admitted > 0, timeout=SOLVED)


def test_a_first_corydoras_board(qtbot, editor):
    bench = choose(editor, "New Corydoras")
    play(qtbot, editor)
    keys("Esc", "7")
    Mouse(bench.canvas).click(bench.scene.point_of((2, 2)).toTuple())
    keys("L")
    Mouse(bench.canvas).click(bench.scene.point_of((3, 2)).toTuple())
    assert bench.document.level.rows[2][2:4] == f"{GOLD}!"
    assert play(qtbot, editor).table.person_to_act


def test_a_first_gilthead_level(qtbot, editor):
    bench = choose(editor, "New Gilthead")
    play(qtbot, editor)
    keys("Esc")
    mix, before = bench.prospects.mix, bench.document.level.shapes
    QTest.mousePress(mix, LEFT, NONE, mix.column(0).center().toPoint())
    QTest.mouseRelease(mix, LEFT, NONE, mix.column(0).topLeft().toPoint())
    after = bench.document.level.shapes
    assert after[0] > before[0] and after[1:] == before[1:]
    assert play(qtbot, editor).table.person_to_act
