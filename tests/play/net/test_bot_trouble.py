"""A bot that fails, or thinks for long, in a host's seat or a guest's."""

import pytest

from model.core.errors import FileRefused
from model.core.registry import game_named
from model.core.seats import as_guest, default_seat
from model.files.matches import load_match, save_match
from model.games.corydoras.level import CorydorasLevel
from play.net import dialogs
from play.net.bot_client import BotClient
from play.net.client import Client
from tests.support.faulty_bots_and_workers import SlowBot, corydoras_faults
from tests.support.mouse_and_keys import activate, press_button

CORYDORAS = CorydorasLevel(seats=2, turns=2, kinds=6)


def warnings_in(chat):
    return [line for line in chat if line.name == "⚠"]


@pytest.fixture
def strong(monkeypatch):
    """Replace the game's strong bot."""
    return lambda make: monkeypatch.setitem(game_named("corydoras").bots, "strong", make)


@pytest.fixture
def guest(qtbot):
    callers = []

    def guest(host, bot):
        callers.append(client := Client(host.config.invitation, as_guest(default_seat(0))))
        BotClient(client, bot)
        return client

    yield guest
    for each in callers:
        each.leave()


@pytest.mark.parametrize("fault", corydoras_faults())
def test_a_hosts_bot_that_fails_is_replaced_and_the_guests_are_told(
    qtbot, serve, guest, strong, fault
):
    make, words = corydoras_faults()[fault]
    strong(make)
    client = guest(host := serve(CORYDORAS, bots=["strong"]), "casual")
    qtbot.waitUntil(lambda: bool(client.turn and client.turn.outcome))
    (said,) = warnings_in(client.chat)
    assert said.text.endswith(f"{words}. The casual bot takes over.")
    assert load_match(host.match_path).outcome == client.turn.outcome


@pytest.mark.parametrize("fault", corydoras_faults())
def test_a_guests_bot_that_fails_is_replaced(qtbot, serve, guest, strong, home, fault):
    make, words = corydoras_faults()[fault]
    strong(make)
    client = guest(serve(CORYDORAS, bots=["casual"]), "strong")
    qtbot.waitUntil(lambda: bool(client.turn and client.turn.outcome))
    assert ("ZeroDivisionError" if "error" in words else words) in (home / "errors.log").read_text()


def test_a_full_disk_at_the_host_is_not_blamed_on_any_bot(qtbot, serve, guest, home, monkeypatch):
    full = {1, 2}  # once for the guest's action, and once for that of the host's bot

    def save(match, path):
        if len(match.log) in full:
            full.remove(len(match.log))
            raise FileRefused("No space left on device")
        save_match(match, path)

    monkeypatch.setattr("play.net.host.save_match", save)
    monkeypatch.setattr("play.net.host._RETRY_MS", 1)
    monkeypatch.setattr("play.net.bot_client._RETRY_MS", 1)
    client = guest(serve(CORYDORAS, bots=["casual"]), "casual")
    qtbot.waitUntil(lambda: bool(client.turn and client.turn.outcome))
    assert not (full or warnings_in(client.chat) or (home / "errors.log").exists())


def test_a_hosts_bot_stops_thinking_when_the_host_closes(qtbot, serve, strong):
    bot = SlowBot()
    strong(lambda seed: bot)
    host = serve(CORYDORAS, bots=["strong", "casual"])
    qtbot.waitUntil(bot.thinking.is_set)
    host.close()
    qtbot.waitUntil(lambda: not bot.thinking.is_set())


def test_a_stand_in_stops_thinking_when_the_player_is_back(qtbot, serve, call, monkeypatch):
    bot = SlowBot()
    monkeypatch.setitem(game_named("corydoras").bots, "casual", lambda seed: bot)
    call(host := serve(CORYDORAS, bots=["random"])).hello("a").wait_for("turn")
    host.change_room(lambda room: setattr(room.slots[0], "stand_in", True))
    qtbot.waitUntil(bot.thinking.is_set)
    call(host).hello("a").wait_for("turn")
    qtbot.waitUntil(lambda: not bot.thinking.is_set())
    assert not host.room.match.log


def test_a_guests_bot_stops_thinking_when_the_clock_moves_for_it(qtbot, serve, guest, strong):
    bot = SlowBot()
    strong(lambda seed: bot)
    host = serve(CorydorasLevel(seats=2, turns=1), bots=["casual"])
    host.room.state.clock = 1
    guest(host, "strong")
    qtbot.waitUntil(bot.thinking.is_set)
    qtbot.waitUntil(lambda: host.room.match.outcome is not None and not bot.thinking.is_set())


def test_whoever_hosts_sees_a_bot_think_and_can_make_it_move(qtbot, player, strong):
    strong(lambda seed: SlowBot())
    dialogs.HostDialog(player, CorydorasLevel(seats=1, turns=1)).accept()
    (window,) = dialogs._windows
    try:
        activate(qtbot, window)
        qtbot.waitUntil(lambda: window.client.lobby is not None)
        window.host.change_room(lambda room: (room.set_seats(2), room.set_bot(1, "strong")))
        press_button(window, window.lobby.ready_button.text())
        qtbot.waitUntil(lambda: bool(window.controller and window.controller.can_act))
        window.controller.act(
            window.controller.match.game.legal_actions(window.controller.view())[0]
        )
        qtbot.waitUntil(lambda: window.bot_bar.thinking_label.isVisible())
        press_button(window, "Move Now")
        qtbot.waitUntil(lambda: window.controller.match.outcome is not None)
    finally:
        window.client.leave()
        window.close()
        qtbot.waitUntil(lambda: not dialogs._windows)
