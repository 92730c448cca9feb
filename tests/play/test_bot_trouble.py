"""A bot that fails, or thinks for long, in the match window."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from model.corydoras.level import Yard
from model.game import CLOCK
from model.games import game_named, game_of
from model.gilthead.level import Workshop
from model.gilthead.state import Build, Rush
from model.match import Match
from model.seats import plain_seat
from play.table import Table
from tests.faulty import Ponderer, corydoras_faults, scripted
from tests.hands import keys, press_button

YARD = Yard(seats=2, turns=2, kinds=6)


def match_of(level, *bots):
    return Match(game_of(level), level, [plain_seat(n, bot) for n, bot in enumerate(bots)], 1)


def shown(window):
    return " ".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())


def move(table):
    table.act(table.match.game.actions(table.view())[0])


@pytest.fixture
def bots(monkeypatch):
    """Replace some of a game's bots."""

    def replace(game, **entries):
        monkeypatch.setattr(game_named(game), "bots", {**game_named(game).bots, **entries})

    return replace


@pytest.fixture
def ponderer(qtbot, player, bots):
    """A bot that has begun to think about its answer to the person's first move."""
    bot = Ponderer()
    bots("corydoras", strong=lambda seed: bot)
    player.play(match_of(YARD, None, "strong"))
    move(player.page.table)
    qtbot.waitUntil(bot.thinking.is_set)
    return bot


@pytest.mark.parametrize("fault", corydoras_faults())
def test_a_bot_that_fails_is_named_and_another_plays_on(qtbot, player, bots, home, fault):
    make, words = corydoras_faults()[fault]
    bots("corydoras", strong=make)
    player.play(match := match_of(YARD, "strong", None))
    for _ in range(2):
        qtbot.waitUntil(lambda: player.page.table.person_to_act)
        assert "The strong bot playing for Fox" in shown(player)
        assert f"{words}. The casual bot takes over." in shown(player)
        move(player.page.table)
    assert match.outcome and "Error" not in shown(player)
    assert ("ZeroDivisionError" if "error" in words else words) in (home / "errors.log").read_text()
    press_button(player, "Dismiss")
    assert words not in shown(player)


def test_a_match_goes_on_though_every_bot_of_its_game_fails(qtbot, player, bots):
    bots("corydoras", **dict.fromkeys(["random", "casual", "strong"], scripted(lambda view: None)))
    player.play(match := match_of(YARD, "strong", "casual"))
    qtbot.waitUntil(lambda: match.outcome is not None)
    assert "The fallback bot takes over" in shown(player)


def test_where_the_rules_fail_too_the_bots_stop_and_a_restart_tries_again(
    qtbot, player, monkeypatch
):
    player.play(match := match_of(YARD, "casual", None))
    with monkeypatch.context() as patch:
        patch.setattr(type(match.game), "apply", lambda *_: 1 / 0)
        qtbot.waitUntil(lambda: "No other bot is left" in shown(player))
        with qtbot.assertNotEmitted(player.page.table.thinker.changed, wait=30):
            pass
    keys("Ctrl+R")
    qtbot.waitUntil(lambda: len(match.log) == 1)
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
    qtbot, calm, bots, monkeypatch, answer, words
):
    monkeypatch.setattr("model.bots.MOST_IN_A_ROW", 20)
    bots("gilthead", strong=scripted(answer))
    table, news = Table(match_of(Workshop(), "strong")), []
    table.thinker.failed.connect(news.append)
    table.set_speed(8)
    qtbot.waitUntil(lambda: bool(table.match.state.shop.placed))
    table.pause(True)
    assert len(news) == 1 and words in news[0]


def test_a_move_that_the_clock_overtook_is_no_failure(qtbot, calm, bots):
    def oldest_raft(view):
        asked.append(view)
        return Build("river", view.shop.river[0][1].number, 0) if len(asked) == 1 else None

    bots("gilthead", strong=scripted(oldest_raft))
    match, asked, news = match_of(Workshop(), "strong"), [], []
    match.act(CLOCK, 60)
    table = Table(match)
    table.thinker.failed.connect(news.append)
    table.thinker.changed.connect(lambda: table.thinker.question and match.act(CLOCK, 400))
    qtbot.waitUntil(lambda: len(asked) > 1)
    table.pause(True)
    assert not news and not match.state.shop.placed


@pytest.mark.parametrize("key", ["Backspace", "Ctrl+R", "R", "Esc", "Ctrl+Q"])
def test_a_thinking_bot_stops_when_its_answer_is_no_longer_wanted(qtbot, player, ponderer, key):
    match = player.page.match
    keys(key)
    qtbot.waitUntil(lambda: not ponderer.thinking.is_set())
    assert len(match.log) <= 1 and "is thinking" not in shown(player)


@pytest.mark.parametrize("how", ["button", "key"])
def test_a_slow_bot_shows_its_progress_and_can_be_made_to_move(qtbot, player, ponderer, how):
    qtbot.waitUntil(lambda: "Owl is thinking… 1 s" in shown(player))
    assert ",000 positions" in shown(player)
    press_button(player, "Move Now") if how == "button" else keys("Ctrl+.")
    qtbot.waitUntil(lambda: player.page.table.person_to_act)
    assert "thinking" not in shown(player) and "takes over" not in shown(player)
    assert not any(
        b.isVisible() and b.text() == "Move Now" for b in player.findChildren(QPushButton)
    )


def test_a_process_does_not_wait_for_a_job_that_nobody_cancelled():
    script = """
import time
from PySide6.QtCore import QCoreApplication
from play.background import Background

def job(progress):
    for done in range(1000):
        progress(done)
        time.sleep(0.01)
    print("it ran to its end")

Background(QCoreApplication([])).run(None, job)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "", "")
