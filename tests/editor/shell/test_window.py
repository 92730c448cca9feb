"""What the editor does for every game: view, history, form, problems, docks, playtest."""

from dataclasses import astuple, replace
from pkgutil import resolve_name

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel
from shiboken6 import ownedByPython

import resources
from editor.shell.command_palette import CommandPalette
from model.core.registry import GAMES
from model.games.racetrack.level import Gate
from play.ui.theme import appearance
from tests.support.mouse_and_keys import (
    CTRL,
    MIDDLE,
    SOLVER_TIMEOUT_MS,
    Mouse,
    activate,
    click,
    click_row,
    press_button,
    press_keys,
    type_into,
)
from tests.support.racetrack_levels import LOOP, loop, ring


def field(editor, name):
    return editor.tabs.dock_area.panel("Properties").level_form.fields[name]


def test_the_welcome_page_has_new_and_thumbnails(qtbot, editor):
    level_grid = editor.tabs.welcome.shipped_list
    qtbot.waitUntil(lambda: bool(level_grid.item(level_grid.count() - 1).text()), timeout=20_000)
    assert level_grid.item(0).text() == "First Oval"
    press_button(editor.tabs.welcome, "New Racetrack")
    assert editor.tabs.current_editor.document.level.shapes == ()


def test_tabs_keep_their_own_level_history_and_tool(editor, level_editor):
    Mouse(level_editor.canvas).drag(LOOP[4], (30, 12))
    press_keys("Ctrl+N", "R", "Ctrl+Z")
    assert (
        level_editor.document.is_modified
        and editor.tabs.current_editor.canvas.tool.name == "Rectangle"
    )
    press_keys("Ctrl+PgUp", "Ctrl+Z")
    assert editor.tabs.current_editor is level_editor and not level_editor.document.is_modified
    assert (
        level_editor.canvas.tool.name == "Edit Points" and field(editor, "title").text() == "Loop"
    )


def test_zoom_keeps_the_point_under_the_mouse_and_fit_comes_back(level_editor):
    canvas, mouse = level_editor.canvas, Mouse(level_editor.canvas)
    zoom, pixel = canvas.zoom, mouse.pixel((50, 10))
    mouse.wheel((50, 10), 3, CTRL)
    assert canvas.zoom == pytest.approx(zoom * 1.25**3)
    assert (mouse.pixel((50, 10)) - pixel).manhattanLength() <= 3
    press_keys("Ctrl+/")
    assert canvas.zoom == zoom and canvas.visible_rect().contains(level_editor.scene.extent())


def test_a_pinch_zooms(level_editor):
    zoom, at = level_editor.canvas.zoom, QPointF(200, 200)
    device = QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(Qt.ZoomNativeGesture, device, 2, at, at, at, 0.5, QPointF())
    QApplication.sendEvent(level_editor.canvas.viewport(), pinch)
    assert level_editor.canvas.zoom == pytest.approx(1.5 * zoom)


def test_the_middle_button_space_and_the_wheel_pan_without_editing(level_editor):
    canvas, mouse = level_editor.canvas, Mouse(level_editor.canvas)
    centre = canvas.visible_rect().center()
    mouse.press(LOOP[4], MIDDLE)
    mouse.move((35, 6))
    mouse.release(LOOP[4], MIDDLE)  # the point that was grabbed is under the mouse again
    assert canvas.visible_rect().center().x() == pytest.approx(centre.x() - 5, abs=0.3)
    QTest.keyPress(canvas, Qt.Key_Space)
    mouse.press(LOOP[4])
    mouse.move((30, 10))
    mouse.release(LOOP[4])
    QTest.keyRelease(canvas, Qt.Key_Space)
    assert canvas.visible_rect().center().y() == pytest.approx(centre.y() - 4, abs=0.3)
    mouse.wheel((30, 20), -2)
    assert canvas.visible_rect().center().y() > centre.y()
    assert not level_editor.document.is_modified


def test_grid_and_snapping_can_be_turned_off(level_editor):
    press_keys("Ctrl+G", "Ctrl+Shift+G")
    Mouse(level_editor.canvas).drag(LOOP[4], (30.5, 12.5))
    assert not level_editor.scene.grid.isVisible()
    assert level_editor.document.level.shapes[0].nodes[4].y == pytest.approx(12.5, abs=0.15)


def test_properties_and_sheet_size_are_steps_of_the_history(editor, level_editor):
    type_into(field(editor, "width"), "120")
    type_into(field(editor, "title"), "Sbxpz")  # all of them are tools' keys
    click(
        field(editor, "auto_gates"),
        field(editor, "auto_gates").rect().topLeft() + QPointF(8, 8).toPoint(),
    )
    level, history = level_editor.document.level, level_editor.document.undo_stack
    assert (level.width, level.title, level.auto_gates) == (120, "Sbxpz", False)
    assert [history.text(n) for n in range(history.count())] == [
        "Change sheet width",
        "Change title",
        "Change automatic gates",
    ]
    assert level_editor.canvas.visible_rect().contains(level_editor.scene.extent())
    editor.tabs.dock_area.docks["History"].raise_()
    QApplication.processEvents()
    click_row(editor.tabs.dock_area.panel("History"), 0)
    assert level_editor.document.level == loop() and field(editor, "width").value() == 60
    level_editor.setFocus()
    press_keys("Ctrl+Y", "Ctrl+Shift+Z")
    assert field(editor, "title").text() == "Sbxpz"


def test_spinning_a_number_is_one_step(editor, level_editor):
    field(editor, "laps").setFocus()
    press_keys("Up", "Up", "Up")
    assert (level_editor.document.level.laps, level_editor.document.undo_stack.count()) == (4, 1)


def test_undo_has_no_limit(level_editor):
    Mouse(level_editor.canvas).click(LOOP[4])
    for _ in range(60):
        press_keys("Down", "]", "Up", "[")
    assert level_editor.document.undo_stack.count() == 240
    press_keys(*["Ctrl+Z"] * 239)
    assert level_editor.document.level.shapes[0].nodes[4].y == 7


def test_problems_update_in_mid_drag_and_a_click_goes_there(qtbot, editor):
    level_editor = editor.tabs.add(
        ring(checkpoints=(Gate((36, 15), (30, 15)), Gate((4, 15), (10, 15))))
    )
    problems, mouse = editor.tabs.dock_area.panel("Problems"), Mouse(level_editor.canvas)
    qtbot.waitUntil(lambda: "No problems" in problems.item(0).text(), timeout=SOLVER_TIMEOUT_MS)
    mouse.press((36, 15))
    mouse.move((34, 15))
    qtbot.waitUntil(lambda: "Checkpoint 1 does not span" in problems.item(0).text())
    mouse.release((34, 15))
    click_row(problems, 0)
    assert (level_editor.canvas.visible_rect().center() - QPointF(32, 15)).manhattanLength() < 0.5


def test_the_command_finder_runs_what_is_typed(qtbot, editor, level_editor):
    for query in ("ellip", "theme dark"):
        press_keys("Ctrl+Shift+P")
        finder = QApplication.activePopupWidget()
        assert isinstance(finder, CommandPalette)
        QTest.keyClicks(finder.query, query)
        QTest.keyClick(finder.query, Qt.Key_Return)
        activate(qtbot, editor)
    assert level_editor.canvas.tool.name == "Ellipse"
    assert appearance().theme.dark and level_editor.scene.theme.dark
    assert editor.grab().toImage().pixelColor(editor.rect().center()).lightness() < 100


def test_docks_remember_their_places(open_editor, editor, level_editor):
    dock_area = editor.tabs.dock_area
    dock_area.addDockWidget(Qt.LeftDockWidgetArea, dock_area.docks["Problems"])
    dock_area.docks["Analysis"].close()
    editor.close()
    tabs = open_editor().tabs
    tabs.add(ring())
    assert tabs.dock_area.dockWidgetArea(tabs.dock_area.docks["Problems"]) == Qt.LeftDockWidgetArea
    assert not tabs.dock_area.docks["Analysis"].isVisible()


def test_no_dock_is_left_for_python_to_delete_before_its_window(editor, level_editor):
    editor.tabs.dock_area.reset_layout()
    assert not any(map(ownedByPython, editor.tabs.dock_area.docks.values()))


def test_f5_plays_the_very_level_and_esc_returns_to_the_editor_as_it_was(editor, level_editor):
    mouse = Mouse(level_editor.canvas)
    mouse.drag(LOOP[4], (30, 12))
    mouse.wheel((30, 12), 2, CTRL)

    def as_it_is():
        return (
            level_editor.document.level,
            level_editor.document.selection,
            level_editor.canvas.visible_rect(),
            level_editor.canvas.tool,
        )

    before = as_it_is()
    press_keys("F5")
    assert editor.page.match.level is level_editor.document.level
    assert [seat.bot for seat in editor.page.match.seats] == [None, "strong"]
    press_keys("Return", "Ctrl+Z", "Del", "Z", "G", "B")  # none of these may reach the editor
    press_keys("Esc")
    assert editor.page is None and level_editor.canvas.hasFocus()
    assert as_it_is() == before


def test_shift_f5_starts_alone_at_the_cursor(editor):
    level_editor = editor.tabs.add(ring())
    QApplication.processEvents()
    Mouse(level_editor.canvas).move((33.2, 21.9))
    press_keys("Shift+F5", "4", "Ctrl+R")
    (car,) = editor.page.match.state.cars
    assert (car.at, car.passed) == ((33, 22), 1)
    press_keys("Backspace")  # the restart
    assert editor.page.match.state.cars[0].at == (32, 22)
    press_keys("Backspace", "Backspace")  # the move, and never the drop
    assert editor.page.match.state.cars[0].at == (33, 22)
    assert not editor.page.take_back_action.isEnabled()


def test_a_level_that_cannot_be_played_says_why(editor):
    press_keys("Ctrl+N", "F5")
    assert editor.page is None
    assert "no start point" in editor.tabs.current_editor.banner.text.text()


def test_users_text_is_never_taken_for_markup(editor):
    editor.tabs.add(ring(title="<h1>Big</h1>"))
    press_keys("F5")
    shown = [label for label in editor.findChildren(QLabel) if "<h1>" in label.text()]
    assert shown and all(label.textFormat() == Qt.PlainText for label in shown)


def test_every_game_has_every_part_that_its_record_names_and_its_page():
    entries = (replace(entry, title="", pitch="", minutes="") for entry in GAMES.values())
    assert all(resolve_name(part) for entry in entries for part in astuple(entry) if part)
    assert all((resources.FOLDER / "help" / f"{game}.md").is_file() for game in GAMES)
