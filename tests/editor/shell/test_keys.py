"""Changing keys in the Keys dialog, and what then works and is shown."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QTextBrowser, QWidget

from model.core.registry import GAMES
from play.keys.keymap import keymap
from play.keys.shortcuts import binding_of, native_name
from play.ui import keys_dialog
from play.ui.key_field import KeyField
from play.ui.keys_dialog import KeysDialog
from tests.support.mouse_and_keys import (
    activate,
    answering_dialogs,
    click,
    press_button,
    press_keys,
    type_into,
)
from tests.support.packs import one_level_per_game

LEVELS = dict(zip(GAMES, one_level_per_game(), strict=True))
# These are on no editor's or board's screen, or only at times.
ELSEWHERE = {"library.play-with", "library.edit", "library.remove-result"}
ELSEWHERE |= {"match.next", "match.chat", "match.move-now"}


def open_keys(qtbot, window):
    press_keys("Ctrl+,")
    activate(qtbot, dialog := window.findChildren(KeysDialog)[-1])
    return dialog


def give_key(dialog, words, key, field=0):
    type_into(dialog.search, words, then=None)
    dialog.fields[field].setFocus()
    press_keys(key)


def close(qtbot, dialog, window):
    press_button(dialog, "Close")
    activate(qtbot, window)


def live_bindings(window):
    shown = [each for each in (window, *window.findChildren(QWidget)) if each.isVisible()]
    return {binding_of(action) for each in shown for action in each.actions()} - {""}


def test_the_files_say_truly_which_commands_work_on_which_screen(editor):
    seen = set()
    for game, level in LEVELS.items():
        editor.tabs.add(level)
        for screen, key in ((f"{game}-editor", "F5"), (game, "Esc")):
            QApplication.processEvents()
            seen |= (names := live_bindings(editor))
            assert {n for n in names if screen not in keymap().bindings[n].screens} == set()
            press_keys(key)
    assert keymap().bindings.keys() - seen - {"shapes.rename"} == ELSEWHERE


def test_a_new_key_works_at_once_and_hints_name_it(qtbot, editor, level_editor):
    dialog, width = open_keys(qtbot, editor), level_editor.width_box.value()
    give_key(dialog, "wider road", "Shift+K")
    give_key(dialog, "racetrack reverse", "Q", field=1)
    assert dialog.rows["racetrack-editor.reverse"].text(1).split() == ["V", "or", "Q"]
    close(qtbot, dialog, editor)
    press_keys("K", "Shift+K", "]")
    assert level_editor.width_box.value() == width + 2
    assert level_editor.width_box.toolTip().endswith(f"(J and {native_name('Shift+K')})")
    press_keys("Q")
    assert level_editor.document.undo_stack.undoText().startswith("Reverse")


@pytest.mark.parametrize("answer", ["Cancel", "Use It Here"])
def test_a_key_that_is_in_use_is_taken_only_after_a_question(qtbot, editor, answer):
    dialog = open_keys(qtbot, editor)
    with answering_dialogs(answer, ignoring=KeysDialog) as asked:
        give_key(dialog, "restart", "W")
    assert "W is the key for “Wait a round” (Playing Reign of Darkness)." in asked[0]
    restart, wait = ("Ctrl+R", "W") if answer == "Cancel" else ("W", "(no key)")
    assert dialog.fields[0].text() == native_name(restart)
    assert dialog.rows["duel.wait"].text(1) == wait
    close(qtbot, dialog, editor)


def test_fixed_keys_are_refused_and_keys_are_cleared_found_and_reset(qtbot, editor):
    dialog = open_keys(qtbot, editor)
    give_key(dialog, "eraser", "Left")
    assert "is fixed" in dialog.note.text()
    give_key(dialog, "eraser", "Alt+E")
    assert "opens a menu" in dialog.note.text() and keymap().keys_of("editor.eraser") == ("E",)
    dialog.fields[0].setFocus()
    QTest.keyClick(dialog.fields[0], Qt.Key_Shift)
    dialog.search.setFocus()
    assert dialog.fields[0].text() == "E" == keymap().keys_of("editor.eraser")[0]
    click(dialog.remove_buttons[0])
    assert keymap().keys_of("editor.eraser") == ()
    click(dialog.reset_button)
    type_into(dialog.search, "e", then=None)
    found = {name for name, row in dialog.rows.items() if not row.isHidden()}
    assert found == {"editor.eraser", "park.earlier"}
    give_key(dialog, "eraser", "Q")
    with answering_dialogs("Reset All", ignoring=KeysDialog):
        press_button(dialog, "Reset All")
    assert keymap().keys_of("editor.eraser") == ("E",)
    close(qtbot, dialog, editor)


def test_keys_are_changed_from_the_help_and_a_laptop_steers_by_letters(qtbot, editor, level_editor):
    press_keys("Ctrl+Return", "Return")
    match = editor.page.match
    qtbot.waitUntil(lambda: len(match.log) and editor.page.controller.can_act, timeout=60_000)
    press_keys("?")
    page = editor.findChild(QTextBrowser)
    activate(qtbot, page.window())
    press_button(page.window(), "Change Keys…")
    activate(qtbot, dialog := editor.findChild(KeysDialog))
    assert dialog.heading.text() == "Playing Racetrack: Steer up and left"
    give_key(dialog, "steer straight", "S")
    close(qtbot, dialog, page.window())
    assert "S keeps your velocity" in page.toPlainText() and "{" not in page.toPlainText()
    close(qtbot, page.window(), editor)
    moves = len(match.log)
    press_keys("5")
    assert len(match.log) == moves
    press_keys("S")
    assert len(match.log) > moves


def test_a_mac_plays_and_aims_with_a_russian_keyboard(as_on_a_mac, qtbot, editor):
    editor.tabs.add(LEVELS["duel"])
    QApplication.processEvents()
    press_keys("Ctrl+Return")
    canvas = editor.page.board.canvas
    qtbot.waitUntil(lambda: canvas.order_layer.orders is not None)
    for letter, is_aiming in (("А", True), ("Ь", False)):
        QTest.sendKeyEvent(
            QTest.Click, editor.windowHandle(), Qt.Key(ord(letter)), "", Qt.NoModifier
        )
        assert canvas.order_layer.is_aiming == is_aiming
    labels = " ".join(each.text() for each in editor.page.findChildren(QLabel))
    assert "Return gives the order" in labels and "{" not in labels


def test_the_keys_that_open_menus_are_those_that_the_dialog_refuses(editor):
    titles = [action.text() for action in editor.tabs.menuBar().actions()]
    assert {QKeySequence.mnemonic(title).toString() for title in titles} == keys_dialog._MENU_KEYS


def test_a_character_that_needs_alt_gr_is_typed_in_a_field_and_is_a_key_elsewhere(
    editor, level_editor
):
    def press_bracket():
        target, held = QApplication.focusWidget(), Qt.GroupSwitchModifier
        override = QKeyEvent(QEvent.ShortcutOverride, Qt.Key_BracketRight, held, "]")
        override.ignore()
        QApplication.sendEvent(target, override)
        return "typed" if override.isAccepted() else "command"

    next(
        each for each in editor.findChildren(QLineEdit) if each.objectName() == "author"
    ).setFocus()
    assert press_bracket() == "typed"
    level_editor.canvas.setFocus()
    assert press_bracket() == "command"


@pytest.mark.parametrize(
    ("key", "held", "taken"),
    [
        (Qt.Key_Question, Qt.ControlModifier | Qt.ShiftModifier, "Ctrl+?"),
        (Qt.Key_K, Qt.ControlModifier | Qt.AltModifier | Qt.ShiftModifier, "Ctrl+Alt+Shift+K"),
        (Qt.Key_5, Qt.ControlModifier | Qt.KeypadModifier, "Ctrl+5"),
        (Qt.Key_At, Qt.GroupSwitchModifier, "@"),
    ],
)
def test_a_field_takes_a_key_without_the_modifiers_that_only_made_it(qapp, key, held, taken):
    field, pressed = KeyField("Key"), []
    field.key_pressed.connect(pressed.append)
    QApplication.sendEvent(field, QKeyEvent(QEvent.KeyPress, key, held))
    assert pressed == [taken]
