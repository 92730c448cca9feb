import json
import subprocess
import sys
import time
from dataclasses import replace as changed

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QGuiApplication

from model.core.errors import Refused
from model.core.seats import as_guest, default_seat
from model.files.levels import save_level
from model.files.matches import host_config_path, load_match
from model.games.corydoras.level import CorydorasLevel
from model.net import reports
from model.net.invitation import Invitation, parse_invitation
from model.net.messages import raw_json
from play.library.window import PlayerWindow
from play.net import dialogs
from play.net.bot_client import BotClient
from play.net.client import Client
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    activate,
    answering_dialogs,
    click,
    press_button,
    press_keys,
    show_window,
    type_into,
)
from tests.support.packs import one_level_per_game

CORYDORAS = CorydorasLevel(title="<i>Yard", seats=2, turns=2, kinds=6)


@pytest.fixture
def client(qtbot):
    callers = []

    def client(invitation, bot=None):
        callers.append(made := Client(invitation, as_guest(default_seat(1))))
        made.ends = []
        made.ended.connect(made.ends.append)
        if bot:
            BotClient(made, bot)
        return made

    yield client
    for each in callers:
        each.leave()


def test_an_invitation_is_read_as_it_arrives():
    for address in ("10.0.0.5", "::1", "my.example"):
        line = str(invitation := Invitation(address, 4000, "a" * 32, "b" * 64))
        assert parse_invitation(f"Come! <{line[:40]}\r\n> {line[40:]}>") == invitation
    with pytest.raises(Refused, match="cut or changed"):
        parse_invitation(line[:-1])


def test_another_certificate_is_told_no_secret(qtbot, serve, client, monkeypatch):
    host, greeted = serve(CORYDORAS), []
    monkeypatch.setattr(
        host, "_on_hello", lambda connection, hello: greeted.append(hello.guest.name)
    )
    guest = client(changed(host.config.invitation, fingerprint="0" * 64))
    guest.guest = replace(guest.guest, name="Deceived")
    qtbot.waitUntil(lambda: bool(guest.ends))
    assert "not the invitation's host" in guest.ends[0]
    client(host.config.invitation)  # by the time that this one is heard, the first would have been
    qtbot.waitUntil(lambda: "Owl" in greeted)
    assert greeted == ["Owl"]


@pytest.mark.parametrize(
    ("level", "spoil"),
    [
        (one_level_per_game()[0], lambda view: replace(view, race=replace(view.race, turn=7))),
        (one_level_per_game()[1], lambda view: replace(view, box=replace(view.box, width=10**6))),
        (CORYDORAS, lambda view: replace(view, public=replace(view.public, board="s"))),
    ],
    ids=range(3),
)
def test_a_view_that_does_not_fit_is_never_shown(qtbot, serve, client, monkeypatch, level, spoil):
    host, shown = serve(level, bots=["casual"]), []
    turns_for = reports.turns_for

    def spoilt(*asked):
        return [
            replace(t, view=raw_json(spoil(host.room.match.view(0)))) for t in turns_for(*asked)
        ]

    monkeypatch.setattr(reports, "turns_for", spoilt)
    guest = client(host.config.invitation)
    guest.turn_received.connect(lambda turn, view: shown.append(view))
    qtbot.waitUntil(lambda: bool(guest.ends))
    assert "does not fit" in guest.ends[0] and not shown and guest.turn is None


@pytest.mark.parametrize(
    "level", [*one_level_per_game()[:2], CORYDORAS], ids=lambda level: level.game
)
def test_bots_finish_though_their_lines_are_cut(qtbot, serve, client, monkeypatch, level):
    monkeypatch.setattr("play.net.client._RETRY_MS", 1)
    host = serve(level)
    guests, cuts = [client(host.config.invitation, "casual") for _ in range(2)], {1, 2, 9}

    def cut(turn, view):
        if turn.step in cuts and guests[0].connection:
            cuts.remove(turn.step)
            guests[0].connection.socket.abort()

    guests[1].turn_received.connect(cut)
    qtbot.waitUntil(
        lambda: all(g.turn and g.turn.outcome for g in guests), timeout=SOLVER_TIMEOUT_MS
    )
    assert load_match(host.match_path).outcome == guests[0].turn.outcome and 1 not in cuts
    assert not any(guest.ends for guest in guests)


def test_a_match_is_hosted_joined_played_and_played_again(qtbot, player, windows, tmp_path):
    dialogs.HostDialog(player, CORYDORAS).accept()
    (host,) = windows
    activate(qtbot, host)
    press_button(host, "Copy")
    qtbot.addWidget(other := PlayerWindow())
    show_window(qtbot, other)

    def join(dialog):
        type_into(dialog.profile.row.name, "<b>Bo", then=None)
        press_button(dialog, "Join")

    with answering_dialogs(join):
        press_keys("Ctrl+V")
    guest = windows[1]
    qtbot.waitUntil(lambda: host.lobby.rows[1].name.text() == "<b>Bo")
    activate(qtbot, guest)
    type_into(guest.chat.field, "<i>hi")
    qtbot.waitUntil(lambda: host.chat.history.toPlainText().endswith("joined.\n<b>Bo: <i>hi"))
    for window in (host, guest):
        click(window.lobby.ready_button)
    for window in (host, guest) * 2:
        qtbot.waitUntil(lambda w=window: bool(w.controller and w.controller.can_act))
        assert window.board.panel.turn_label.text() == "Your turn"
        activate(qtbot, window)
        window.board.setFocus()
        press_keys("H")
        qtbot.waitUntil(lambda w=window: w.board.canvas.hinted_swap is not None)
        press_keys("Return")
    first = host.host.match_path
    for window in (host, guest):
        qtbot.waitUntil(lambda w=window: w.results.overlay.card is not None)
        press_button(window.results.overlay.card, "Rematch")
    qtbot.waitUntil(lambda: guest.controller.match.turn.match == 2)
    assert load_match(first).outcome and not host_config_path(first).exists()

    activate(qtbot, guest)
    with answering_dialogs("Leave"):
        press_keys("Ctrl+W")
    qtbot.waitUntil(lambda: host.status.text() == "Away: <b>Bo")
    host.seats_action.trigger()
    click(host.lobby.rows[0].stand_in_button)  # the guest goes first this time
    qtbot.waitUntil(lambda: host.controller.match.turn.step == 1)
    assert host.host.room.match.aids_of(0) == ["stand-in"]
    assert "has had a bot to stand in" in host.host.room.state.chat[-1].text
    QGuiApplication.clipboard().clear()


def test_a_removed_guest_is_told_and_stays_out(qtbot, player, windows, client):
    dialogs.HostDialog(player, one_level_per_game()[1]).accept()
    (host,) = windows
    qtbot.waitUntil(lambda: "knows the whole map" in host.lobby.description.text())
    guest = client(host.host.config.invitation)
    qtbot.waitUntil(host.lobby.rows[1].remove_button.isVisible)
    with answering_dialogs("Remove"):
        click(host.lobby.rows[1].remove_button)
    qtbot.waitUntil(lambda: bool(guest.ends))
    again = client(host.host.config.invitation)
    qtbot.waitUntil(lambda: bool(again.ends))
    assert guest.ends == again.ends == ["the host has removed you from this match"]


def test_three_processes_play_a_match_without_a_screen(tmp_path):
    def start(*arguments):
        command = [sys.executable, "-m", "editor", *map(str, arguments)]
        return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    save_level(CORYDORAS, tmp_path / "y.gwlevel")
    with start("host", tmp_path / "y.gwlevel", "--record", tmp_path / "m.gwmatch") as host:
        line = host.stdout.readline()
        guests = [start("join", line, "--bot", "casual", "--json") for _ in range(2)]
        answers = [json.loads(each.communicate(timeout=90)[0]) for each in guests]
        assert host.wait(30) == 0 and line.startswith("gridwright://127.0.0.1:")
    assert {answer["seat"] for answer in answers} == {0, 1}
    assert (
        tuple(answers[0]["outcome"]["scores"]) == load_match(tmp_path / "m.gwmatch").outcome.scores
    )
    assert not host_config_path(tmp_path / "m.gwmatch").exists()


def test_a_host_without_a_screen_waits_for_a_guest_whose_line_broke_at_the_end(
    qtbot, client, monkeypatch, tmp_path
):
    monkeypatch.setattr("play.net.client._RETRY_MS", 1500)
    save_level(CORYDORAS, tmp_path / "y.gwlevel")
    command = [sys.executable, "-m", "editor", "host", tmp_path / "y.gwlevel", "--bots", "casual"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        guest, lost = client(parse_invitation(host.stdout.readline()), "casual"), []
        take = guest._on_turn

        def lose_the_end_once(turn):
            if turn.outcome and not lost:
                lost.append(turn)
                guest.connection.socket.abort()
            else:
                take(turn)

        monkeypatch.setattr(guest, "_on_turn", lose_the_end_once)
        qtbot.waitUntil(lambda: bool(lost), timeout=SOLVER_TIMEOUT_MS)
        qtbot.waitUntil(lambda: guest.turn.outcome == lost[0].outcome, timeout=8000)
        guest.leave()
        assert host.wait(30) == 0


_CLOSE_A_WINDOW = """
import sys
from model.net.invitation import parse_invitation
from model.core.seats import as_guest, default_seat
from play.app.application import application
from play.net.dialogs import _open_window
from play.net.client import Client

app = application()
window = _open_window(Client(parse_invitation(sys.argv[1]), as_guest(default_seat(0))))
window.client.changed.connect(window.close)
app.exec()
"""


@pytest.mark.parametrize("guest", ["join", "window"])
def test_a_guest_that_exits_is_heard_to_leave_by_a_host_that_is_still_talking(qtbot, serve, guest):
    host, talked = serve(CORYDORAS, bots=["casual"] if guest == "join" else []), []

    def talk_on():
        about_to_leave = host.room.seating.present and not host.room.is_playing
        if about_to_leave and not talked:
            talked.append(True)
            for _ in range(4):  # without reading, as when it tells several guests of the end
                time.sleep(0.15)
                host.room.add_notice("Well played", "Ann")
                host._guests.send_chat()

    host.changed.connect(talk_on)
    line = str(host.config.invitation)
    arguments = {
        "join": ["-m", "editor", "join", line, "--bot", "casual"],
        "window": ["-c", _CLOSE_A_WINDOW, line],
    }
    with subprocess.Popen([sys.executable, *arguments[guest]], stdout=subprocess.DEVNULL) as other:
        try:
            qtbot.waitUntil(lambda: other.poll() is not None, timeout=SOLVER_TIMEOUT_MS)
        finally:
            other.kill()
    qtbot.waitUntil(lambda: not host.room.seating.present)
    assert talked and other.returncode == 0
    assert not host.room.slots[0].ticket, "the host still keeps the seat, and would wait for it"


def test_eight_bots_that_join_at_once_each_say_once_that_they_are_ready(
    qtbot, serve, client, monkeypatch
):
    host, said = serve(one_level_per_game()[0], seats=8, auto_start=False), []
    set_ready = host.room.set_ready
    monkeypatch.setattr(
        host.room, "set_ready", lambda *given: [said.append(given), set_ready(*given)][1]
    )
    guests = [client(host.config.invitation, "random") for _ in range(8)]
    qtbot.waitUntil(lambda: all(guest.turn for guest in guests), timeout=20_000)
    assert len(said) == 8


def test_saying_ready_again_brings_nobody_another_lobby(serve, call):
    guest = call(serve(CORYDORAS, auto_start=False)).hello("a")
    for _ in range(10):
        guest.send("ready", ready=True)
    guest.send("say", text="done")
    guest.wait_for("said", text="done")
    assert [each["places"][0]["ready"] for each in guest.received("lobby")] == [False, True]
