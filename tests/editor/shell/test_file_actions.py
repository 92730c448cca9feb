"""Opening, saving and closing in the editor's window: nothing is lost."""

import errno
import os
import shutil

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabBar

from editor.document import recovery
from editor.exchange.import_dialog import ImportDialog
from model.core.seats import Seat
from model.files.levels import load_level, save_level
from model.files.shipped import shipped_levels
from play.app.application import settings
from play.ui.theme import appearance
from tests.support.fork_server import run_forked
from tests.support.mouse_and_keys import (
    Mouse,
    answering_dialogs,
    click,
    click_row,
    drop_file,
    press_button,
    press_keys,
    type_into,
)
from tests.support.paths import SAMPLES
from tests.support.racetrack_levels import LOOP, csv_text, egg_shaped_rows, loop, ring


def edit(level_editor):
    Mouse(level_editor.canvas).drag(LOOP[4], (30, 12))
    assert level_editor.document.is_modified
    return level_editor.document.level


def test_a_shipped_level_opens_as_a_copy(editor, tmp_path):
    shipped = shipped_levels()[0].read_bytes()
    click_row(editor.tabs.welcome.shipped_list, 0)
    document = editor.tabs.current_editor.document
    assert (document.level.title, document.path, document.is_modified) == (
        "First Oval",
        None,
        False,
    )
    with answering_dialogs(tmp_path / "mine"):
        press_keys("Ctrl+S")
    assert load_level(tmp_path / "mine.gwlevel") == document.level
    assert shipped_levels()[0].read_bytes() == shipped


def test_save_close_and_reopen_from_the_recent_files(editor, level_editor):
    level = edit(level_editor)
    assert editor.isWindowModified() and editor.tabs.tab_bar.tabText(1) == "loop.gwlevel •"
    press_keys("Ctrl+S")
    assert not editor.isWindowModified()
    press_keys("Ctrl+W")
    assert editor.tabs.current_editor is None
    click_row(editor.tabs.welcome.recent, 0)
    assert editor.tabs.current_editor.document.level == level


def test_saving_takes_what_is_still_being_typed(editor, level_editor):
    type_into(
        editor.tabs.dock_area.panel("Properties").level_form.fields["notes"],
        "Half a thought",
        then=None,
    )
    press_keys("Ctrl+S")
    assert load_level(level_editor.document.path).notes == "Half a thought"


def test_notes_join_the_level_at_a_pause_in_typing(qtbot, editor, level_editor):
    type_into(
        editor.tabs.dock_area.panel("Properties").level_form.fields["notes"], "Later", then=None
    )
    qtbot.waitUntil(lambda: level_editor.document.level.notes == "Later")


def test_a_dot_in_a_name_is_no_extension(editor, level_editor, tmp_path):
    with answering_dialogs(tmp_path / "loop v1.2"):
        press_keys("Ctrl+Shift+S")
    assert level_editor.document.path == tmp_path / "loop v1.2.gwlevel"


def test_a_failed_save_keeps_the_old_file_and_the_work(editor, level_editor, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    level = edit(level_editor)
    monkeypatch.setattr(os, "fsync", full)
    with answering_dialogs("Save", "OK") as asked:
        press_keys("Ctrl+W")
    assert "loop.gwlevel: No space left on device" in asked[1]
    assert (editor.tabs.current_editor.document.level, load_level(level_editor.document.path)) == (
        level,
        loop(),
    )


def test_a_close_button_closes_its_own_tab_and_the_welcome_tab_has_none(editor):
    _, second, third = (editor.tabs.add(loop()) for _ in range(3))
    bar = editor.tabs.tab_bar
    assert bar.tabButton(0, QTabBar.RightSide) is None
    assert bar.tabButton(1, QTabBar.RightSide).accessibleName() == "Close"
    for left_open in ([second, third], [third]):
        click(bar.tabButton(1, QTabBar.RightSide))
        assert editor.tabs.editors == left_open


def test_a_middle_click_closes_a_levels_tab_but_nothing_on_the_welcome_tab(editor):
    first, second = (editor.tabs.add(loop()) for _ in range(2))
    bar = editor.tabs.tab_bar
    for index, left_open in ((0, [first, second]), (1, [second]), (1, []), (0, [])):
        QTest.mouseClick(bar, Qt.MiddleButton, pos=bar.tabRect(index).center())
        assert editor.tabs.editors == left_open


def test_closing_asks_before_it_drops_anything(editor, level_editor):
    path, level = level_editor.document.path, edit(level_editor)
    with answering_dialogs("Cancel"):
        click(editor.tabs.tab_bar.tabButton(1, QTabBar.RightSide))
    with answering_dialogs("Cancel"):
        editor.close()
    assert editor.isVisible() and editor.tabs.current_editor.document.level == level
    with answering_dialogs("Save"):
        editor.close()
    assert not editor.isVisible() and load_level(path) == level


def test_cancelling_at_the_second_level_keeps_the_first_too(editor, level_editor):
    edit(level_editor)
    editor.tabs.add(ring(), is_saved=False)
    with answering_dialogs("Discard", "Cancel"):
        editor.close()
    assert len(editor.tabs.editors) == 2


def test_a_dropped_file_opens_once(editor, tmp_path):
    save_level(ring(), tmp_path / "R&D (ring).gwlevel")
    for _ in "12":
        drop_file(editor, tmp_path / "R&D (ring).gwlevel")
    assert [level_editor.document.level for level_editor in editor.tabs.editors] == [ring()]
    assert editor.tabs.tab_bar.tabText(1) == "R&&D (ring).gwlevel"


def test_an_unreadable_file_gets_one_line_and_leaves_the_rest_alone(editor, level_editor, tmp_path):
    level = edit(level_editor)
    (tmp_path / "bad.gwlevel").write_text('{"format": 9}')
    with answering_dialogs(tmp_path / "bad.gwlevel", "OK") as asked:
        press_keys("Ctrl+O")
    assert "bad.gwlevel: it is from a newer version" in asked[1] and "\n" not in asked[1]
    assert editor.tabs.editors == [level_editor] and level_editor.document.level == level


def test_import_with_options_then_export_a_picture(qtbot, editor, tmp_path):
    def fill_in(dialog):
        type_into(dialog.form.fields["size"], "big")
        assert dialog.isVisible() and "WIDTHxHEIGHT" in dialog.note.text()
        type_into(dialog.form.fields["size"], "90x60")

    (tmp_path / "egg.csv").write_text(csv_text(egg_shaped_rows()))
    with answering_dialogs(fill_in):
        drop_file(editor, tmp_path / "egg.csv")
    document = editor.tabs.current_editor.document
    assert (document.level.width, document.is_modified, document.path) == (90, True, None)
    with answering_dialogs(tmp_path / "egg"):
        press_keys("Ctrl+E")
    assert QImage(str(tmp_path / "egg.png")).width() == 93 * 16


def test_the_import_dialog_says_why_a_file_cannot_be_read(qtbot, editor, tmp_path):
    (tmp_path / "bad.csv").write_text("x,y\n1,2\n3,<b>\n5,6")
    dialog = ImportDialog(editor, tmp_path / "bad.csv")
    qtbot.waitUntil(lambda: "bad.csv: line 3: '<b>'" in dialog.note.text())
    assert dialog.level is None


def test_a_change_on_disk_is_reloaded_as_a_step_that_can_be_undone(qtbot, level_editor):
    for title in ("Theirs", "Theirs again"):  # twice, since a rename ends a simple watch
        save_level(loop(title=title), level_editor.document.path)
        qtbot.waitUntil(lambda title=title: level_editor.document.level.title == title)
    assert not level_editor.document.is_modified and level_editor.banner.isVisible()
    press_keys("Ctrl+Z")
    assert (level_editor.document.level.title, level_editor.document.is_modified) == (
        "Theirs",
        True,
    )


def test_a_change_on_disk_never_replaces_edits_unasked(qtbot, level_editor):
    mine = edit(level_editor)
    save_level(loop(title="Theirs"), level_editor.document.path)
    qtbot.waitUntil(level_editor.banner.isVisible)
    assert level_editor.document.level == mine
    with answering_dialogs("Cancel"):
        press_keys("Ctrl+S")
    assert load_level(level_editor.document.path).title == "Theirs"
    press_button(level_editor.banner, "Reload")
    assert level_editor.document.level.title == "Theirs"
    press_keys("Ctrl+Z", "Ctrl+S")
    assert load_level(level_editor.document.path) == mine


@pytest.mark.parametrize("mishap", [lambda path: path.unlink(), lambda path: path.write_text("{")])
def test_a_file_that_is_gone_or_broken_leaves_the_level_unsaved(qtbot, level_editor, mishap):
    mishap(level_editor.document.path)
    qtbot.waitUntil(level_editor.banner.isVisible)
    assert (level_editor.document.level, level_editor.document.is_modified) == (loop(), True)


def test_our_own_save_is_not_taken_for_a_change(qtbot, level_editor):
    edit(level_editor)
    press_keys("Ctrl+S", "Ctrl+S")
    qtbot.wait(400)
    assert not level_editor.banner.isVisible() and level_editor.document.undo_stack.count() == 1


CRASH = """
import sys, pathlib
from msgspec.structs import replace
from PySide6.QtCore import QTimer
from editor.document import recovery
from editor.shell.window import EditorWindow
from model.core.exit_now import exit_now
from model.files.levels import save_level
from play.app.application import application, data_folder

recovery.AUTOSAVE_MS = 10
app, editor = application(), EditorWindow()
editor.open_path(path := pathlib.Path(sys.argv[1]))
document = editor.tabs.current_editor.document
document.commit(replace(document.level, laps=7), "Laps")
# outside
folder = data_folder() / "recovery"
watch = QTimer(interval=10, timeout=lambda: any(folder.glob("*.json")) and exit_now(9))
watch.start()
app.exec()
"""


def test_work_is_offered_after_a_crash_until_it_is_taken(open_editor, home, tmp_path):
    path = tmp_path / "петля 1.gwlevel"
    save_level(loop(), path)
    assert run_forked(CRASH, path).returncode == 9
    editor = open_editor()
    with answering_dialogs("Ask Next Time") as asked:
        editor.start_up([])
    assert path.name in asked[0] and not editor.tabs.editors
    with answering_dialogs("Recover"):
        editor.start_up([path])
    (level_editor,) = editor.tabs.editors
    assert (
        level_editor.document.level.laps,
        level_editor.document.path,
        level_editor.document.is_modified,
    ) == (
        7,
        path,
        True,
    )
    press_keys("Ctrl+S", "Ctrl+W")
    assert load_level(path).laps == 7
    assert not [*(home / "recovery").iterdir()]


@pytest.mark.parametrize("changed", ["before the copy", "after the crash", "never"])
def test_recovered_work_replaces_another_version_only_after_the_question(
    open_editor, home, tmp_path, changed
):
    save_level(loop(), path := tmp_path / "loop.gwlevel")
    theirs, outside = replace(loop(), laps=3), "save_level(replace(document.level, laps=3), path)"
    script = CRASH.replace("# outside", outside) if changed == "before the copy" else CRASH
    assert run_forked(script, path).returncode == 9
    if changed == "after the crash":
        save_level(theirs, path)
    os.utime(path, (2**31 - 1,) * 2 if changed == "never" else (1, 1))  # times say nothing
    editor = open_editor()
    with answering_dialogs("Recover"):
        editor.start_up([])
    if changed != "never":
        assert "changed on disk" in editor.tabs.current_editor.banner.text.text()
        with answering_dialogs("Cancel") as asked:
            press_keys("Ctrl+S")
        assert "Replace that version?" in asked[0] and load_level(path) == theirs
    with answering_dialogs(*["Replace"] if changed != "never" else []):
        press_keys("Ctrl+S")
    assert load_level(path).laps == 7


def test_a_running_editors_copies_are_not_offered_and_go_when_saved(qtbot, level_editor, home):
    edit(level_editor)
    qtbot.waitUntil(lambda: any(home.glob("recovery/*.json")))
    assert recovery.find_recovery_copies() == ([], [])
    press_keys("Ctrl+S")
    qtbot.waitUntil(lambda: not any(home.glob("recovery/*.json")))


def test_the_settings_and_recovery_copy_of_format_1_are_taken_up(open_editor, home):
    (home / "recovery").mkdir(parents=True)
    settings().sync()  # or what is still to be written would land on top of the sample
    shutil.copy(SAMPLES / "settings.ini", home)
    shutil.copy(SAMPLES / "recovery.json", home / "recovery")
    appearance().apply()
    editor = open_editor()
    with answering_dialogs("Recover"):
        editor.start_up([])
    level_editor = editor.tabs.current_editor
    assert level_editor.document.level == ring() and level_editor.scene.theme.dark
    assert not level_editor.scene.grid.isVisible() and not level_editor.canvas.snapping
    press_keys("F5")
    assert editor.page.match.seats == (Seat("Zoë", None, "teal", "star", "hare"),)
    assert editor.page.board.ghost.isVisible()
