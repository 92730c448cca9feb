"""A bot that fails, or thinks for long, in the match window."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from model.core.game import CLOCK
from model.core.match import Match
from model.core.registry import game_named, game_of
from model.core.seats import default_seat
from model.games.corydoras.level import CorydorasLevel
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.state import Build, Rush
from play.match.controller import MatchController
from tests.support.faulty_bots_and_workers import SlowBot, corydoras_faults, scripted_bot
from tests.support.mouse_and_keys import answering_dialogs, press_button, press_keys

CORYDORAS = CorydorasLevel(seats=2, turns=2, kinds=6)


def match_of(level, *bots):
    return Match(game_of(level), level, [default_seat(n, bot) for n, bot in enumerate(bots)], 1)


def shown(window):
    return " ".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())


def move(controller):
    controller.act(controller.match.game.legal_actions(controller.view())[0])


@pytest.fixture
def bots(monkeypatch):
    """Replace some of a game's bots."""

    def replace(game, **entries):
        monkeypatch.setattr(game_named(game), "bots", {**game_named(game).bots, **entries})

    return replace


@pytest.fixture
def ponderer(qtbot, player, bots):
    """A bot that has begun to think about its answer to the person's first move."""
    bot = SlowBot()
    bots("corydoras", strong=lambda seed: bot)
    player.play(match_of(CORYDORAS, None, "strong"))
    move(player.page.controller)
    qtbot.waitUntil(bot.thinking.is_set)
    return bot


@pytest.mark.parametrize("fault", corydoras_faults())
def test_a_bot_that_fails_is_named_and_another_plays_on(qtbot, player, bots, home, fault):
    make, words = corydoras_faults()[fault]
    bots("corydoras", strong=make)
    player.play(match := match_of(CORYDORAS, "strong", None))
    for _ in range(2):
        qtbot.waitUntil(lambda: player.page.controller.can_act)
        assert "The strong bot playing for Fox" in shown(player)
        assert f"{words}. The casual bot takes over." in shown(player)
        move(player.page.controller)
    assert match.outcome and "Error" not in shown(player)
    assert ("ZeroDivisionError" if "error" in words else words) in (home / "errors.log").read_text()
    press_button(player, "Dismiss")
    assert words not in shown(player)


def test_a_match_goes_on_though_every_bot_of_its_game_fails(qtbot, player, bots):
    bots(
        "corydoras",
        **dict.fromkeys(["random", "casual", "strong"], scripted_bot(lambda view: None)),
    )
    player.play(match := match_of(CORYDORAS, "strong", "casual"))
    qtbot.waitUntil(lambda: match.outcome is not None)
    assert "The fallback bot takes over" in shown(player)


def test_where_the_rules_fail_too_the_bots_stop_and_a_restart_tries_again(
    qtbot, player, monkeypatch
):
    player.play(match := match_of(CORYDORAS, "casual", None))
    with monkeypatch.context() as patch:
        patch.setattr(type(match.game), "apply", lambda *_: 1 / 0)
        qtbot.waitUntil(lambda: "No other bot is left" in shown(player))
        with qtbot.assertNotEmitted(player.page.controller.bot_runner.changed, wait=30):
            pass
    press_keys("Ctrl+R")
    qtbot.waitUntil(lambda: len(player.page.match.log) == 1)
    assert "No other bot" not in shown(player)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda view: 1 / 0, "stopped with an error"),
        (lambda view: Build("bench", 0, 0), "the rules do not allow"),
        (lambda view: Rush(False), "never lets the clock run"),
    ],
    ids=["raises", "illegal", "always acts"],
)
def test_a_bot_that_fails_in_real_time_is_replaced_once(
    qtbot, reduced_motion, bots, monkeypatch, answer, words
):
    monkeypatch.setattr("model.core.seat_bot.MAX_ACTIONS_IN_A_ROW", 20)
    bots("gilthead", strong=scripted_bot(answer))
    controller, news = MatchController(match_of(GiltheadLevel(), "strong")), []
    controller.bot_runner.failed.connect(news.append)
    controller.set_speed(8)
    qtbot.waitUntil(lambda: bool(controller.match.state.shop.placed))
    controller.set_paused(True)
    assert len(news) == 1 and words in news[0]


def test_a_move_that_the_clock_overtook_is_no_failure(qtbot, reduced_motion, bots):
    def oldest_raft(view):
        asked.append(view)
        return Build("river", view.shop.river[0][1].number, 0) if len(asked) == 1 else None

    bots("gilthead", strong=scripted_bot(oldest_raft))
    match, asked, news = match_of(GiltheadLevel(), "strong"), [], []
    match.act(CLOCK, 60)
    controller = MatchController(match)
    controller.bot_runner.failed.connect(news.append)
    controller.bot_runner.changed.connect(
        lambda: controller.bot_runner.request and match.act(CLOCK, 400)
    )
    qtbot.waitUntil(lambda: len(asked) > 1)
    controller.set_paused(True)
    assert not news and not match.state.shop.placed


@pytest.mark.parametrize("key", ["Backspace", "Ctrl+R", "R", "Esc", "Ctrl+Q"])
def test_a_thinking_bot_stops_when_its_answer_is_no_longer_wanted(qtbot, player, ponderer, key):
    match = player.page.match
    with answering_dialogs(*["Restart"] * (key == "Ctrl+R")):
        press_keys(key)
    qtbot.waitUntil(lambda: not ponderer.thinking.is_set())
    assert len(match.log) <= 1 and "is thinking" not in shown(player)


@pytest.mark.parametrize("how", ["button", "key"])
def test_a_slow_bot_shows_its_progress_and_can_be_made_to_move(qtbot, player, ponderer, how):
    qtbot.waitUntil(lambda: "Owl is thinking… 1 s" in shown(player))
    assert ",000 positions" in shown(player)
    press_button(player, "Move Now") if how == "button" else press_keys("Ctrl+.")
    qtbot.waitUntil(lambda: player.page.controller.can_act)
    assert "thinking" not in shown(player) and "takes over" not in shown(player)
    assert not any(
        b.isVisible() and b.text() == "Move Now" for b in player.findChildren(QPushButton)
    )


def test_a_process_does_not_wait_for_a_job_that_nobody_cancelled():
    script = """
import time
from PySide6.QtCore import QCoreApplication
from play.app.background import BackgroundWorker

def job(progress):
    for done in range(1000):
        progress(done)
        time.sleep(0.01)
    print("it ran to its end")

BackgroundWorker(QCoreApplication([])).run(None, job)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "", "")
