import os
import random
import shutil
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QFileSystemWatcher, QPoint, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QComboBox, QMessageBox

from editor.document.recovery import find_recovery_copies
from model.files.levels import load_level, save_level
from play.app import crash_handler
from play.ui.widgets import show_error
from tests.support.killed_editor import seconds_lost_by_kill
from tests.support.mouse_and_keys import (
    CTRL,
    LEFT,
    NONE,
    RIGHT,
    SHIFT,
    activate,
    answering_dialogs,
    press_keys,
)
from tests.support.packs import one_level_per_game
from tests.support.racetrack_levels import loop
from tests.support.systems import IS_WINE


def retitle(level_editor, title):
    level_editor.edit("Retitle", lambda: replace(level_editor.document.level, title=title))


@pytest.mark.parametrize("seed", range(5))
def test_a_killed_editor_leaves_whole_files_and_its_work(tmp_path, seed):
    after = 0.2 + random.Random(seed).random() / 5
    seconds_lost_by_kill(tmp_path, seed % 2 == 1, after, autosave_ms=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GRIDWRIGHT_HOME", str(tmp_path / "home"))
        offered, unreadable = find_recovery_copies()
    kept = [load_level(next(tmp_path.glob("*.gwlevel"))), *(each.level for each in offered)]
    assert not unreadable and max(float(level.title) for level in kept) > 0


@pytest.mark.parametrize("mishap", ["gone", "read-only"])
def test_a_folder_that_fails_is_named_and_the_work_stays(editor, tmp_path, monkeypatch, mishap):
    (folder := tmp_path / "мои уровни").mkdir()
    save_level(loop(), path := folder / "трасса 1.gwlevel")
    editor.open_path(path)
    retitle(level_editor := editor.tabs.current_editor, "Mine")
    if mishap == "gone":
        if IS_WINE:  # it keeps a folder for as long as it is watched
            watcher = level_editor.document.findChild(QFileSystemWatcher)
            watcher.removePaths(watcher.files() + watcher.directories())
        shutil.rmtree(folder)
    else:  # which a mode cannot show to root

        def refuse(*_, **__):
            raise PermissionError(13, os.strerror(13))

        monkeypatch.setattr("pathlib.Path.touch", refuse)
    with answering_dialogs("OK") as asked:
        press_keys("Ctrl+S")
    assert str(path) in asked[0] and ("not exist" if mishap == "gone" else "denied") in asked[0]
    assert level_editor.document.is_modified and level_editor.document.level.title == "Mine"


def test_of_two_windows_on_one_file_neither_overwrites_the_other_unasked(
    qtbot, open_editor, tmp_path
):
    save_level(loop(), path := tmp_path / "one.gwlevel")
    first, second = open_editor(), open_editor()
    for editor, title in ((first, "First"), (second, "Second")):
        editor.open_path(path)
        retitle(editor.tabs.current_editor, title)
    activate(qtbot, first)
    press_keys("Ctrl+S")
    activate(qtbot, second)
    with answering_dialogs("Cancel") as asked:
        press_keys("Ctrl+S")
    assert "changed on disk" in asked[0] and load_level(path).title == "First"
    assert second.tabs.current_editor.document.level.title == "Second"


def test_broken_settings_are_kept_and_told_of(open_editor, home, monkeypatch):
    home.mkdir(exist_ok=True)
    junk = b"[editor\ngeometry=@ByteArray(x\n\xff\xfe rubbish\n[playtest]\nracetrack=[{\n"
    (home / "settings.ini").write_bytes(junk)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crash_handler.install_crash_handler(editor := open_editor(), show_error)
    assert "settings.ini cannot be read" in editor.findChild(QMessageBox).text()
    assert (home / "settings.broken").read_bytes() == junk
    editor.tabs.add(loop())
    editor.playtest(False)
    assert editor.page


def test_an_unexpected_error_saves_copies_writes_a_log_and_says_where(editor, level_editor, home):
    retitle(level_editor, "Precious")
    editor.playtest(False)
    press_keys("Return")
    try:
        raise KeyError("a slip")
    except KeyError:
        with answering_dialogs("OK") as asked:
            for _ in range(2):
                crash_handler.handle_exception(show_error, *sys.exc_info())
    assert all(str(home / name) in asked[0] for name in ("recovery", "unfinished", "errors.log"))
    assert (home / "errors.log").read_text().count("KeyError: 'a slip'") == 1
    assert "Precious" in next((home / "recovery").glob("*.json")).read_text()


KEYS = ["Del", "Esc", "Return", "Left", "Down", "Shift+Up", "Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V"]
KEYS += ["Ctrl+D", "Ctrl+Z", "Ctrl+Y", "Ctrl+-"]


def monkey(editor, rng, deeds):
    """Real events at random: every tool, every command that asks nothing, and the form."""
    level_editor, window = editor.tabs.current_editor, editor.windowHandle()
    actions = [
        *level_editor.tools.values(),
        *level_editor.tools.values(),
        *level_editor.tool_bar_actions,
        *level_editor.commands,
        *(action for entries in level_editor.submenus.values() for action in entries),
    ]
    own = [a.shortcut().toString() for a in actions if a.shortcuts() and "…" not in a.text()]

    def somewhere():
        size = level_editor.canvas.viewport().size()
        at = QPoint(rng.randrange(size.width()), rng.randrange(size.height()))
        return level_editor.canvas.viewport().mapTo(editor, at)

    def close_dialog():
        if dialog := QApplication.activeModalWidget():
            dialog.close()
            QApplication.processEvents()
            window.requestActivate()  # there is no window manager to hand the focus back
            assert QTest.qWaitForWindowActive(window)

    closer = QTimer(interval=20)  # for a question that waits for its answer
    closer.timeout.connect(close_dialog)
    closer.start()
    for _ in range(deeds):
        roll, at = rng.random(), somewhere()
        button, held = rng.choice([LEFT] * 5 + [RIGHT]), rng.choice([NONE] * 4 + [SHIFT, CTRL])
        level_editor.canvas.setFocus()
        if roll < 0.4:
            press_keys(rng.choice(own if roll < 0.25 else KEYS))
        elif roll < 0.45:
            form = editor.tabs.dock_area.panel("Properties")
            fields = [*form.findChildren(QAbstractSpinBox), *form.findChildren(QComboBox)]
            rng.choice([each for each in fields if each.isVisible()]).setFocus()
            press_keys(rng.choice(["Up", "Down"]), "Tab")
        elif roll < 0.5:
            QTest.mouseDClick(window, LEFT, NONE, at)
        else:
            QTest.mouseMove(window, at)
            QTest.mousePress(window, button, held, at)
            for _ in range(rng.choice([0, 0, 2])):
                QTest.mouseMove(window, at := somewhere())
            QTest.mouseRelease(window, button, held, at)
        close_dialog()
    closer.stop()
    level_editor.canvas.cancel_gesture()


@pytest.mark.parametrize("seed", range(int(os.environ.get("MONKEYS", 1))))
@pytest.mark.parametrize("level", one_level_per_game(), ids=lambda level: level.game)
def test_whatever_a_monkey_makes_is_undone_redone_saved_and_opened(editor, tmp_path, level, seed):
    QApplication.clipboard().clear()
    document = editor.tabs.add(level).document
    QApplication.processEvents()
    monkey(editor, random.Random(seed), 80)
    history = document.undo_stack
    history.setIndex(history.count())
    last = document.level
    history.setIndex(0)
    assert document.level == level and history.count() > 1
    history.setIndex(history.count())
    document.save(tmp_path / "monkey.gwlevel")
    assert document.level == last == load_level(tmp_path / "monkey.gwlevel")
