"""What every board gets from the shared parts, shown with small levels of the shipped games."""

import threading

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QVariantAnimation
from PySide6.QtWidgets import QLabel

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.games.corydoras.level import CorydorasLevel
from play.app.background import BackgroundWorker
from play.match.panel import SidePanel
from tests.support.mouse_and_keys import click, press_button, press_keys
from tests.support.racetrack_levels import shipped_level


def match_of(level, *bots):
    return Match(game_of(level), level, [default_seat(n, bot) for n, bot in enumerate(bots)], 1)


@pytest.mark.parametrize(
    ("second", "seat", "can_act", "live", "heading"),
    [
        ("casual", 0, True, True, "Your turn"),
        (None, 0, True, True, "Your turn, Fox"),
        (None, 0, False, True, "Waiting for Fox"),
        (None, None, False, True, "The game is over"),
        (None, 0, False, False, "Replay"),
    ],
)
def test_the_heading_says_whose_turn_it_is(qapp, second, seat, can_act, live, heading):
    panel = SidePanel(match_of(CorydorasLevel(), None, second))
    panel.show_turn(seat, can_act, live)
    assert panel.turn_label.text() == heading


def test_a_refusal_is_shown_and_nobody_acts_in_a_replay(player):
    player.play(match := match_of(CorydorasLevel(), None))
    board = player.page.board
    board.act(((0, 0), (2, 2)))
    assert board.panel.advice_label.text() == "The two must share a side."
    board.act(((0, 0), (0, 1)))
    press_keys("R")
    board.act(((0, 0), (0, 1)))
    assert len(match.log) == 1


@pytest.mark.parametrize(
    ("interrupt", "is_shown"),
    [
        (lambda board: board.show_view(board.controller.view(), False, True), True),
        (lambda board: board.act(((0, 0), (0, 1))), False),
        (lambda board: board.shut_down(), False),
    ],
    ids=["the same view", "another view", "shutting down"],
)
def test_a_hint_is_dropped_once_it_is_stale(qtbot, monkeypatch, player, interrupt, is_shown):
    may_answer = threading.Event()

    class WaitingBot:
        def choose(self, view, progress):
            may_answer.wait(10)
            return (1, 1), (1, 2)

    match = match_of(CorydorasLevel(), None)
    monkeypatch.setitem(match.game.bots, "strong", lambda seed: WaitingBot())
    player.play(match)
    board = player.page.board
    press_keys("H")
    worker = board.findChild(BackgroundWorker)
    assert worker.is_busy
    interrupt(board)
    may_answer.set()
    qtbot.waitUntil(lambda: not worker.is_busy)
    assert board.canvas.hinted_swap == ((11, 12) if is_shown else None)


def test_shutting_down_stops_the_animations_of_the_board(player):
    player.play(match_of(CorydorasLevel(), None))
    animation = QVariantAnimation(player.page.board, startValue=0, endValue=1, duration=60_000)
    animation.start()
    player.leave_match()
    assert animation.state() == QVariantAnimation.State.Stopped


def test_a_race_lost_alone_is_out_of_time_and_its_card_leaves_the_board_in_view(qtbot, player):
    match = match_of(replace(shipped_level("first-oval"), round_limit=10), "random")
    match.play_out()
    player.play(match)
    page = player.page
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
    card = page.results_overlay.card
    assert {"Out of time", "1st"} <= {each.text() for each in card.findChildren(QLabel)}
    player.resize(1100, 700)
    qtbot.waitUntil(lambda: page.width() == 1100)
    card, board = page.results_overlay.card, page.board
    assert card.geometry().right() == board.rect().right() and not board.panel.isVisible()
    assert board.canvas.geometry().right() + 1 == card.x()
    click(card.banner.close_button)
    assert page.results_overlay.card is None and board.panel.isVisible()
    press_button(page, "Results")
    qtbot.waitUntil(lambda: page.results_overlay.card is not None)
