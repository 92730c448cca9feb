"""Setting a level's medals, and attaching a playtest as its proof."""

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from model.core.level import MedalLimits
from model.files.proof import with_proof
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    activate,
    press_button,
    press_keys,
    type_into,
)
from tests.support.packs import one_level_per_game
from tests.support.player import drive, results_card
from tests.support.races import moves, race, track


def open_medals(qtbot):
    press_keys("Ctrl+Shift+M")
    activate(qtbot, dialog := QApplication.activeModalWidget())
    qtbot.waitUntil(lambda: dialog._benchmark is not None, timeout=SOLVER_TIMEOUT_MS)
    return dialog


def test_limits_are_set_in_one_undo_step_with_a_warning_under_par(qtbot, editor):
    editor.tabs.add(track())
    document, dialog = editor.tabs.current_editor.document, open_medals(qtbot)
    assert dialog.requirement_labels["silver"].text() == "29 turns"
    dialog.boxes["gold"].setFocus()
    press_keys("Up")
    assert dialog.boxes["gold"].value() == 25
    type_into(dialog.boxes["gold"], "21", then="Tab")
    assert dialog.warning.text() == "Gold needs 21 turns, but par is 22."
    type_into(dialog.boxes["gold"], "23", then="Tab")
    type_into(dialog.boxes["bronze"], "60")
    assert document.level.medals == MedalLimits(bronze=60, gold=23)
    activate(qtbot, editor)
    press_keys("Ctrl+Z")
    assert document.level.medals == MedalLimits()


def test_a_playtest_is_attached_as_proof_and_watched(qtbot, editor):
    editor.tabs.add(track())
    press_keys("F5")
    drive(editor, moves(track(), lost=4))
    press_button(results_card(qtbot, editor), "Attach as Proof")
    assert editor.page is None and editor.tabs.current_editor.document.level.proof
    dialog = open_medals(qtbot)
    assert dialog.proof_label.text() == "Your run wins silver (26 turns)."
    press_button(dialog, "Watch")
    assert editor.page.replay_bar.isVisible() and len(editor.page.match.log) == 27


def test_a_proof_that_an_edit_broke_says_so_and_can_be_removed(qtbot, editor):
    editor.tabs.add(replace(with_proof(track(), race(track())), laps=2))
    dialog = open_medals(qtbot)
    assert dialog.proof_label.text().startswith("It no longer holds: its actions do not finish")
    press_button(dialog, "Remove")
    press_button(dialog, "OK")
    assert editor.tabs.current_editor.document.level.proof == ""


def test_a_designers_look_at_the_whole_map_makes_a_playtest_practice(editor):
    editor.tabs.add(one_level_per_game()[1])
    press_keys("F5", "G")
    assert editor.page.match.aids_of(0) == ["whole map"]
