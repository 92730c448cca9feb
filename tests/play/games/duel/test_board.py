from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QApplication, QTextBrowser

import resources
from model.core.game import GAME_MASTER
from model.games.duel.state import Order
from play.graphics.image_export import thumbnail
from play.ui.theme import DARK, appearance
from tests.support.duel_levels import arena, shipped_maps
from tests.support.mouse_and_keys import (
    RIGHT,
    SHIFT,
    answering_dialogs,
    click,
    press_button,
    press_keys,
)

LEVEL = arena(rocks=[(0, 0), (-3, 1)], lights=[(-2, -1), (-1, -1), (5, 0), (4, 2), (0, 6), (0, -6)])


@pytest.fixture
def begin(begin_duel):
    return lambda level=LEVEL, bots=(None, "random"): begin_duel(level, bots)


def shown(board):
    return board.scene.playback.view


def lift(page):
    assert page.curtain.isVisible() and not page.board.isVisible()
    press_keys(str(page.controller.viewer + 1))
    assert page.board.isVisible()


def test_an_order_is_put_together_by_clicking_and_only_then_given(qtbot, begin):
    page, board, mouse = begin()
    mouse.click((-1, -1))
    assert board.order_layer.order == Order(((-2, -1), (-1, -1))), "by way of the light"
    click(board.panel.shoot_button)
    mouse.click((1, -3))
    assert board.order_layer.order == Order(((-2, -1),), (1, -3))
    mouse.click((-2, 0))
    mouse.click((-2, 1), button=RIGHT)
    assert board.panel.confirm_button.text().startswith("One step and a shot")
    mouse.click((-2, 1), button=RIGHT)
    mouse.click((-2, -1), held=SHIFT)
    qtbot.waitUntil(lambda: page.match.to_act == (0,))
    assert board.order_layer.order == Order(((-2, 0), (-2, -1))), "the bot's order left it alone"
    press_button(board.panel, board.panel.confirm_button.text())
    assert shown(board).me.at == (-2, -1) and board.order_layer.order == Order()
    assert board.panel.cards[0].lines()[1:] == ["2 points · range 2", "Range 3 at 4 points"]
    assert "collected a light" in board.panel.log.toPlainText()
    assert board.panel.goal_label.text().startswith("7 of the 8")


def test_the_keyboard_alone_gives_an_order_and_a_refusal_says_why(qtbot, begin):
    page, board, mouse = begin()
    qtbot.waitUntil(lambda: page.match.to_act == (0,))  # the bot's order would wipe the refusal
    press_keys("Right", "M", "Right", "Right", "Up", "F")
    assert board.order_layer.order == Order(((-2, 0),), (1, -1))
    press_keys("Del")
    assert board.order_layer.order == Order()
    mouse.click((-3, 3), button=RIGHT)
    assert (
        board.order_layer.order == Order()
        and "known obstacle hides" in board.panel.advice_label.text()
    )


def test_a_curtain_stands_between_two_people(begin):
    page, board, mouse = begin(bots=(None, None))
    assert shown(board) is None
    lift(page)
    mouse.click((-2, -1))
    press_keys("Return")
    assert "Owl" in page.curtain.heading.text() and shown(board).seat == 0
    press_keys("G", "V", "R", "Backspace", "H")
    assert len(page.match.log) == 1
    lift(page)
    assert (shown(board).seat, board.order_layer.order, board.order_layer.cursor_field) == (
        1,
        Order(),
        None,
    )
    press_keys("Return", "W", "G", "Backspace")
    assert (shown(board).seat, shown(board).round, board.panel.log.toPlainText()) == (1, 1, "")
    with answering_dialogs("Cancel"):
        press_keys("Ctrl+R")
    press_keys("W")
    lift(page)
    assert "collected" in board.panel.log.toPlainText() and shown(board).seat == 0


def test_no_key_of_the_player_who_has_just_ordered_lifts_the_curtain(qtbot, begin):
    page, board, mouse = begin(bots=(None, None))
    page.controller.lift_curtain()
    mouse.click((-2, -1))
    press_keys("Return")
    qtbot.wait(QApplication.doubleClickInterval() + 50)  # a slow second press is no safer
    for key in ("Return", "Enter", "Space", "W", "1"):
        press_keys(key)
        assert page.curtain.isVisible() and shown(board).seat == 0, key
    held = QKeyEvent(QEvent.KeyPress, Qt.Key_2, Qt.NoModifier, "2", autorep=True)
    QApplication.sendEvent(QApplication.focusWidget(), held)
    assert page.curtain.isVisible() and "(2)" in page.curtain.button.text()
    press_keys("2")
    assert board.isVisible() and shown(board).seat == 1


def test_the_second_half_of_a_double_click_does_not_lift_the_curtain(qtbot, begin):
    page, board, _ = begin(bots=(None, None))
    page.controller.lift_curtain()
    click(board.panel.confirm_button)
    qtbot.mousePress(page.curtain.button, Qt.LeftButton)
    qtbot.wait(QApplication.doubleClickInterval() + 50)  # however late the button comes up
    qtbot.mouseRelease(page.curtain.button, Qt.LeftButton)
    assert page.curtain.isVisible() and shown(board).seat == 0
    click(page.curtain.button)
    assert board.isVisible() and shown(board).seat == 1


def test_the_screen_is_the_same_whatever_is_hidden(begin):
    pictures = []
    for second, rocks in (((2, 0), [(5, 0)]), ((2, 0), [(4, 0), (6, 0)]), ((2, -4), [])):
        page, _, mouse = begin(arena((-4, 0), second, [(1, 0), *rocks]), (None, None))
        lift(page)
        mouse.click((0, -2), button=RIGHT)
        mouse.click((5, 0))
        pictures.append(page.board.grab().toImage())
    assert pictures[0] == pictures[1] != pictures[2]


def test_a_round_plays_out_before_its_result_is_told_and_a_click_skips_it(qtbot, begin):
    page, board, mouse = begin()
    appearance().set_reduce_motion(False)
    qtbot.waitUntil(lambda: page.match.to_act == (0,))
    mouse.click((-1, -1))
    press_keys("Return")
    board.animation.setCurrentTime(450)
    assert (
        board.scene.playback.collected_lights() == [(-2, -1)] and board.order_layer.orders is None
    )
    assert board.panel.cards[0].lines()[1].startswith("1 point")
    press_keys("Up")
    assert board.panel.cards[0].lines()[1].startswith("3 points") and board.order_layer.orders


@pytest.mark.parametrize("seat", [0, GAME_MASTER])
def test_every_moment_of_a_whole_duel_can_be_painted(begin, seat):
    page, board, _ = begin(shipped_maps()[5], ("strong", "casual"))
    page.controller.set_paused(True)
    page.match.play_out()
    views = [page.match.game.view(state, seat) for state in page.match.states(0, 24)][::2]
    for before, view in pairwise(views):
        board.scene.show_view(view, before)
        frames = []
        for share in (0.1, 0.5, 0.8, 1):
            board.scene.seek(share * board.scene.playback.duration)
            frames.append(board.canvas.grab().toImage())
        assert frames[0] != frames[-1]


def test_afterwards_it_is_replayed_as_either_player_or_the_game_master(qtbot, begin):
    page, board, _ = begin(arena(round_limit=3, rocks=[(0, r) for r in range(-6, 7)]))
    for _ in range(3):
        assert not page.viewpoint.isEnabled()
        qtbot.waitUntil(lambda: page.match.to_act == (0,))
        press_keys("W")
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    assert page.results_overlay.card.headline.text() == "A draw"
    press_keys("R")
    page.replay_bar.set_playing(False)
    press_keys("Right")
    for seat in (1, GAME_MASTER, 0):
        press_keys("V")
        assert shown(board) == page.match.game.view(page.match.state_after(2), seat)
    assert page.replay_bar.slider.maximum() == 3 and board.order_layer.orders is None


def test_two_bots_are_watched_from_above(qtbot, begin):
    page, board, _ = begin(shipped_maps()[0], ("strong", "random"))
    qtbot.waitUntil(lambda: page.results_overlay.card is not None, timeout=30_000)
    assert shown(board).seat == GAME_MASTER and not board.panel.confirm_button.isVisible()


def test_a_hint_fills_in_the_order_and_take_back_undoes_a_round(qtbot, begin):
    page, board, _ = begin()
    press_keys("H")
    qtbot.waitUntil(lambda: board.order_layer.order != Order() and page.match.to_act == (0,))
    press_keys("Return")
    assert shown(board).me.points == 3
    press_keys("Backspace")
    assert (shown(board).round, shown(board).me.points) == (0, 1) and board.order_layer.orders


def test_how_to_play_has_its_pictures(player, begin):
    begin()
    press_keys("F1")
    text = player.findChild(QTextBrowser).document().toMarkdown()
    pictures = sorted((resources.FOLDER / "help").glob("duel-*.png"))
    assert len(pictures) == text.count("![") >= 3
    assert all(path.name in text and not QImage(str(path)).isNull() for path in pictures)


def test_the_library_gives_nothing_of_a_map_away(qapp):
    def picture(level, for_players):
        return thumbnail(level, QSize(200, 140), DARK, for_players)

    assert picture(LEVEL, True) == picture(arena((0, 0), (1, 1), radius=3), True)
    assert picture(LEVEL, False) != picture(arena(), False)


def test_the_panel_names_who_has_a_head_start(begin):
    page, board, _ = begin(arena(rocks=[(0, 0)], lights=[(0, 3)], head_start_2=2))
    opponent = page.controller.match.seats[1].name
    assert f"Head start for {opponent}: 3 points to 1." in board.panel.goal_label.text()
