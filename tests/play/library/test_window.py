import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QTextBrowser

from model.files.disk import safe_file_stem
from model.files.levels import save_level
from play.library.window import PlayerWindow
from play.scores.progress import unfinished_match_path
from tests.support.mouse_and_keys import (
    answering_dialogs,
    click,
    click_row,
    drop_file,
    press_button,
    press_keys,
    show_window,
    type_into,
)
from tests.support.player import card_texts, open_collection
from tests.support.racetrack_levels import ring


def my_turn(qtbot, player):
    qtbot.waitUntil(lambda: player.page.controller.can_act)


def test_the_player_loads_nothing_of_the_editor_and_nothing_slow():
    script = (
        "import sys; from play.app.application import application;"
        "from play.library.window import PlayerWindow;"
        "app = application(); player = PlayerWindow(); player.show(); app.processEvents();"
        "sys.exit(any(name in sys.modules for name in ('editor', 'numba', 'pyqtgraph')))"
    )
    assert subprocess.call([sys.executable, "-c", script]) == 0


def test_one_click_plays_against_the_casual_bot(player):
    open_collection(player, "Reign of Darkness")
    click_row(player.level_grid, 0)
    assert [seat.bot for seat in player.page.match.seats] == [None, "casual"]


@pytest.mark.parametrize("answer", ["Just Play", "Take the Lesson"])
def test_a_lesson_is_offered_once_and_can_be_taken_again(qtbot, reduced_motion, answer):
    qtbot.addWidget(player := PlayerWindow())
    show_window(qtbot, player)
    open_collection(player, "Corydoras")
    with answering_dialogs(answer):
        click_row(player.level_grid, 1)
    if answer == "Take the Lesson":
        assert player.page is None
        press_button(player.lessons.page, "Skip Lesson")
    assert player.page.match.level.title == "Runaway"
    press_keys("Esc")
    click_row(player.level_grid, 0)
    press_keys("Esc")
    press_button(player, "Lesson")
    assert player.currentWidget() is player.lessons.page
    press_keys("Esc")
    assert player.currentWidget() is player.browser
    open_collection(player, "Home")
    assert len(player.browser.home.lessons.cards) == 4


def test_seats_are_chosen_and_remembered(qtbot, player):
    def choose(dialog):
        type_into(dialog.seat_count, "8", then="Tab")
        type_into(dialog.rows[0].name, "<i>Ann</i>", then=None)
        dialog.rows[7].played_by.setFocus()
        press_keys("Down")
        dialog.rows[0].colour.setFocus()
        press_keys("Down")
        dialog.rows[0].name.setFocus()
        press_keys("Return")

    open_collection(player, "Racetrack")
    with answering_dialogs(choose):
        press_keys("Ctrl+L")
    seats = player.page.match.seats
    assert [seat.bot for seat in seats] == [None, *["casual"] * 6, "strong"]
    assert (seats[0].name, seats[0].colour) == ("<i>Ann</i>", "red")
    assert len({seat.colour for seat in seats}) == 8
    press_keys("Esc")
    press_keys("Right", "Return")
    assert (player.page.match.level.title, player.page.match.seats) == ("Kidney Bean", seats[:3])
    press_keys("Esc")
    press_keys("Right", "Return")
    assert (player.page.match.level.seats, player.page.match.seats) == (2, seats)


def test_a_race_that_is_left_can_be_resumed_or_discarded(qtbot, player, home):
    open_collection(player, "Racetrack")
    click_row(player.level_grid, 0)
    for key in ("Return", "6", "6"):
        press_keys(key)
        my_turn(qtbot, player)
    state = player.page.match.state
    press_keys("Esc")
    assert card_texts(qtbot, player.level_grid)[0][2] == "Unfinished"
    click_row(player.level_grid, 0)
    assert player.page.match.state == state
    press_keys("Esc")
    open_collection(player, "Home")
    click(player.browser.home.resumables.cards[0])
    qtbot.waitUntil(lambda: player.page is not None)
    assert player.page.match.state == state
    press_keys("Esc")
    with answering_dialogs("Discard"):
        click(player.browser.home.resumables.cards[0].discard_button)
    assert not any((home / "unfinished").iterdir())
    (card,) = player.browser.home.resumables.cards
    assert card.resumable[:2] == ("First Oval", "Racetrack · no medal yet")


def test_an_unfinished_match_that_is_damaged_is_named_and_can_be_discarded(player):
    path = unfinished_match_path(ring())
    path.write_text("{")
    with answering_dialogs("OK") as asked:
        player.play_level(ring())
    player.browser.reload()
    with answering_dialogs("Discard"):
        click(player.browser.home.resumables.cards[0].discard_button)
    assert path.name in asked[0] and not path.exists()


def test_a_saved_match_goes_on_where_it_was(qtbot, player, tmp_path):
    save_level(ring(), tmp_path / "ring.gwlevel")
    drop_file(player, tmp_path / "ring.gwlevel")
    press_keys("Return")
    my_turn(qtbot, player)
    with answering_dialogs(tmp_path / "race"):
        press_keys("Ctrl+S")
    log = list(player.page.match.log)
    press_keys("Esc")
    with answering_dialogs(tmp_path / "race.gwmatch"):
        press_keys("Ctrl+O")
    press_keys("6")
    assert player.page.match.log[:2] == log and player.page.match.state.cars[0].velocity == (1, 0)
    with answering_dialogs("Keep This One"):
        press_keys("Esc")


def test_a_level_that_cannot_be_played_is_refused_by_name(player, tmp_path):
    save_level(ring(start_line=None), tmp_path / "bad.gwlevel")
    with answering_dialogs("OK") as asked:
        drop_file(player, tmp_path / "bad.gwlevel")
    assert asked[0].endswith("bad.gwlevel: the track has no start point") and player.page is None


def test_how_to_play_is_a_key_away(player):
    open_collection(player, "Racetrack")
    click_row(player.level_grid, 0)
    press_keys("F1")
    dialog = QApplication.activeModalWidget()
    assert "nine options" in dialog.findChild(QTextBrowser).toPlainText()
    dialog.close()


def test_a_title_makes_a_harmless_file_name():
    assert safe_file_stem("../a/b: c?\n") == "-a-b- c--"
    assert safe_file_stem("..") == "Untitled"
