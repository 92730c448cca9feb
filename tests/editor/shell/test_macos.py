"""What macOS needs of the menus and of the application. None of it needs a Mac to be tested."""

import pytest
from PySide6.QtGui import QAction, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QListWidget, QMenu

from editor.cli.windows import open_from_system
from editor.shell.menu_lock import menu_commands
from model.core.version import VERSION
from model.files.levels import save_level
from play.library.window import PlayerWindow
from play.ui.clickables import activate_on_enter
from play.ui.program_actions import default_menu_bar
from tests.support.mouse_and_keys import answering_dialogs, press_keys, show_window
from tests.support.packs import encoded_pack, one_level_per_game

Role = QAction.MenuRole
PROGRAM_MENU = {
    "Keys": Role.PreferencesRole,
    "About Gridwright": Role.AboutRole,
    "Quit": Role.QuitRole,
}
GUESSED = dict.fromkeys(["Cut", "Copy", "Paste", "Select All"], Role.TextHeuristicRole)
LEVELS = pytest.mark.parametrize("level", one_level_per_game(), ids=lambda level: level.game)


def roles(bar):
    """Return the role of each entry that macOS may move: those in the menus, not in submenus."""
    menus = [menu for menu in bar.findChildren(QMenu) if menu.parent() is bar]
    entries = {action for menu in menus for action in menu.actions()} & set(menu_commands(bar))
    return {each.iconText(): each.menuRole() for each in entries if each.menuRole() != Role.NoRole}


def enabled(editor):
    return {each for each in menu_commands(editor.tabs.menuBar()) if each.isEnabled()}


@LEVELS
def test_only_the_programs_own_entries_leave_their_menus(editor, level):
    editor.tabs.add(level)
    assert roles(editor.tabs.menuBar()) == PROGRAM_MENU | GUESSED


def test_windows_without_menus_get_the_programs_own(qapp):
    assert roles(default_menu_bar()[0]) == PROGRAM_MENU | GUESSED


@LEVELS
def test_no_menu_entry_reaches_the_level_during_a_playtest(editor, level):
    level_editor = editor.tabs.add(level)
    QApplication.processEvents()
    press_keys("Ctrl+A", "F5")
    assert editor.page and enabled(editor) == set(editor.program_actions.all)
    tool = level_editor.canvas.tool
    for action in set(menu_commands(editor.tabs.menuBar())) - enabled(editor):
        action.trigger()
    assert (level_editor.document.level, level_editor.canvas.tool) == (level, tool)


def test_the_menus_come_back_as_the_editor_now_wants_them(editor, level_editor):
    before, undo = enabled(editor), editor.menus._undo_action
    assert undo not in before and set(level_editor.tools.values()) < before
    press_keys("F5")
    level_editor.edit("Change", lambda: one_level_per_game()[0])  # as a reload from disk does
    assert enabled(editor) == set(editor.program_actions.all)
    press_keys("Esc")
    assert enabled(editor) == before | {undo}
    press_keys("F5")
    added = editor.tabs.add(one_level_per_game()[2])
    assert enabled(editor) == set(editor.program_actions.all)
    press_keys("Esc")
    assert set(added.tools.values()) < enabled(editor)


def test_about_gives_the_version(editor):
    with answering_dialogs("OK") as asked:
        editor.program_actions.about.trigger()
    assert asked[0].startswith(f"Gridwright {VERSION}\n")


def test_a_file_from_the_finder_opens_in_the_editor_and_a_pack_in_the_player(
    qapp, editor, tmp_path
):
    level = one_level_per_game()[3]
    save_level(level, tmp_path / "Öl #1.gwlevel")
    (tmp_path / "cup.gwpack").write_bytes(encoded_pack([level]))
    qapp.file_opened.connect(open_from_system)
    for name in ("Öl #1.gwlevel", "cup.gwpack"):
        qapp.sendEvent(qapp, QFileOpenEvent(str(tmp_path / name)))
    qapp.file_opened.disconnect(open_from_system)
    assert editor.tabs.current_editor.document.path == tmp_path / "Öl #1.gwlevel"
    (player,) = [w for w in qapp.topLevelWidgets() if isinstance(w, PlayerWindow) and w.isVisible()]
    assert player.browser.collection.levels()[0].title == level.title
    editor.program_actions.quit.trigger()
    assert not (player.isVisible() or editor.isVisible())


def test_return_activates_a_row_even_where_the_view_itself_ignores_it(qtbot):
    class MacList(QListWidget):
        def keyPressEvent(self, event):
            event.ignore()

    qtbot.addWidget(view := MacList())
    view.addItems(["first", "second"])
    activate_on_enter(view)
    show_window(qtbot, view).setCurrentRow(1)
    view.setFocus()
    activated = []
    view.itemActivated.connect(lambda item: activated.append(item.text()))
    press_keys("Return")
    assert activated == ["second"]
