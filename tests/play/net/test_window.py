"""An evening in real windows: the lobby, the level picker, resigning, leaving and rejoining."""

import os
import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint

from model.core.registry import game_of
from model.core.seats import as_guest, default_seat
from model.files.levels import save_level
from model.files.matches import host_config_path, load_match
from model.files.result_line import to_message
from model.games.corydoras.level import CorydorasLevel
from model.net import reports
from model.net.invitation import parse_invitation
from model.net.messages import ScoreRow
from play.app.application import data_path, settings
from play.net import actions, dialogs
from play.net.client import Client
from play.net.level_picker import LevelPicker
from play.net.profile import saved_guest
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    activate,
    answering_dialogs,
    click,
    click_row,
    drop_file,
    press_button,
    press_keys,
    type_into,
)
from tests.support.packs import encoded_pack, one_level_per_game
from tests.support.races import race, track
from tests.support.systems import is_private, not_on_windows

RACE, DUEL, PARK = one_level_per_game()[:3]
YARD = CorydorasLevel(title="<i>Yard", seats=2, turns=2, kinds=6)


def join(qtbot, invitation, name="<b>Bo"):
    window = dialogs._open_window(Client(invitation, replace(as_guest(default_seat(1)), name=name)))
    qtbot.waitUntil(lambda: window.client.lobby is not None)
    return window


@pytest.fixture
def two(qtbot, player, windows):
    """A function that returns a host's window and a guest's, in the lobby of a level."""

    def two(level=None):
        if level:
            dialogs.HostDialog(player, level).accept()
        host = windows[0]
        qtbot.waitUntil(lambda: host.client.lobby is not None)
        guest = join(qtbot, host.host.config.invitation)
        activate(qtbot, host)
        return host, guest

    return two


def begin(qtbot, *windows):
    number = windows[0].client.lobby.match + 1
    for window in windows:
        click(window.lobby.ready_button)
    for window in windows:
        qtbot.waitUntil(lambda w=window: bool(w.controller) and w.client.turn.match == number)


def click_action(window, action):
    click(window._bar.widgetForAction(action))


def resign(qtbot, window):
    activate(qtbot, window)
    with answering_dialogs("Resign"):
        click_action(window, window.resign_action)


def press_on_results(qtbot, window, text):
    qtbot.waitUntil(lambda: window.results.overlay.card is not None)
    press_button(window.results.overlay.card, text)


def scores(window):
    table = window.lobby.score_table
    items = map(table.topLevelItem, range(table.topLevelItemCount()))
    return [(item.text(1), item.text(3)) for item in items]


def test_a_pack_is_played_through_with_a_series_score(qtbot, player, two, tmp_path):
    (pack := tmp_path / "p.gwpack").write_bytes(encoded_pack([YARD, PARK, DUEL, RACE]))
    with answering_dialogs("Host"):
        actions.show_host_pack_dialog(player, pack)
    host, guest = two()
    assert "level 1 of 3" in guest.lobby.caption.text()
    assert "1 level for one will be skipped" in guest.lobby.description.text()
    pictures = []
    for level, loser in ((YARD, host), (DUEL, guest), (RACE, host)):
        assert guest.lobby.heading.text() == level.title
        assert guest.lobby.picture.secrecy_label.isVisible() == (level is DUEL)
        picture = guest.lobby.picture.picture.pixmap().toImage()
        assert picture not in pictures
        pictures.append(picture)
        begin(qtbot, host, guest)
        resign(qtbot, loser)
        if level is not RACE:
            for window in (host, guest):
                press_on_results(qtbot, window, "Next Level")
    press_on_results(qtbot, guest, "Series Score")
    assert scores(guest) == [("<b>Bo", "20"), (saved_guest().name, "10")]
    assert "is over" in guest.lobby.caption.text()


def test_hosted_and_pasted_results_share_a_packs_championship(qtbot, player, two, tmp_path):
    tracks = [replace(track(number), seats=2) for number in (1, 2)]
    (pack := tmp_path / "cup.gwpack").write_bytes(encoded_pack(tracks))
    drop_file(player, pack)
    player.browser.collection_page.show_championship()
    cup = player.browser.collection_page.championship
    with answering_dialogs("Host"):
        press_button(cup, "Host…")
    host, guest = two()
    begin(qtbot, host, guest)
    bots = {
        window: game_of(tracks[0]).bots[name](1)
        for window, name in ((host, "casual"), (guest, "strong"))
    }
    while not host.host.room.match.outcome:
        for window, bot in bots.items():
            if window.controller.can_act:
                window.controller.act(bot.choose(window.controller.view()))
        qtbot.wait(2)
    for window in (host, guest):
        press_on_results(qtbot, window, "Next Level")
    begin(qtbot, host, guest)
    resign(qtbot, host)
    qtbot.waitUntil(lambda: host.host.room.match.outcome is not None)
    cup.add_text(to_message(race(tracks[0], "Cy", lost=30)))
    wanted = [("<b>Bo", 20), (saved_guest().name, 7), ("Cy", 5)]
    qtbot.waitUntil(lambda: [(row.name, row.points) for row in cup.table.standings.rows] == wanted)


def test_a_guest_who_was_ready_is_asked_again_when_the_terms_change(qtbot, two):
    host, guest = two(YARD)
    for switch in (host.lobby.controls.handicaps, host.lobby.controls.hints):
        click(guest.lobby.ready_button)
        qtbot.waitUntil(lambda: host.client.lobby.places[1].ready)
        click(switch, QPoint(8, switch.height() // 2))
        qtbot.waitUntil(lambda: not guest.client.lobby.places[1].ready)


def test_the_host_picks_a_shipped_level_a_file_and_an_installed_pack(qtbot, two, tmp_path):
    data_path("packs", "p.gwpack").write_bytes(encoded_pack([YARD, RACE]))
    data_path("packs", "solo.gwpack").write_bytes(encoded_pack([PARK]))
    save_level(replace(YARD, title="Mine"), tmp_path / "mine.gwlevel")
    host, guest = two(RACE)

    def open_picker():
        click(host.lobby.controls.choose_button)
        (picker,) = [each for each in host.findChildren(LevelPicker) if each.isVisible()]
        activate(qtbot, picker)
        assert picker.group_list.count() == 4
        return picker

    click_row((picker := open_picker()).group_list, 1)
    click_row(picker.level_list, 0)
    qtbot.waitUntil(lambda: guest.lobby.heading.text() == DUEL.title)
    assert guest.client.level.fields == ()
    with answering_dialogs(lambda _: None, tmp_path / "mine.gwlevel"):
        picker = open_picker()
        qtbot.wait(50)
        press_button(picker, "Open a File…")
    qtbot.waitUntil(lambda: guest.lobby.heading.text() == "Mine")
    click_row((picker := open_picker()).group_list, 3)
    click(picker.pack_button)
    qtbot.waitUntil(lambda: "level 1 of 2" in guest.lobby.caption.text())
    qtbot.waitUntil(host.lobby.controls.skip_button.isVisible)
    click(host.lobby.controls.skip_button)
    qtbot.waitUntil(lambda: guest.lobby.heading.text() == RACE.title)
    assert host.lobby.controls.handicaps.text() == "Racetrack has no handicaps"


def test_the_switches_reach_the_guests_board_and_a_hint_is_recorded(qtbot, two):
    host, guest = two(YARD)
    for switch in (host.lobby.controls.hints, host.lobby.controls.handicaps):
        switch.setFocus()
        press_keys("Space")
    qtbot.waitUntil(host.lobby.rows[1].handicap.isVisible)
    type_into(host.lobby.rows[1].handicap, "150")
    qtbot.waitUntil(lambda: guest.lobby.rows[1].handicap_label.text() == "Handicap: 150%")
    assert "Hints are off" in guest.lobby.description.text()
    begin(qtbot, host, guest)
    assert not guest.board.hint.action.isVisible()
    assert guest.controller.view().public.level.handicaps[:2] == (100, 150)
    resign(qtbot, host)
    press_on_results(qtbot, guest, "Rematch")
    click_action(host, host.seats_action)
    host.lobby.controls.hints.setFocus()
    press_keys("Space")
    click(host.lobby.ready_button)
    qtbot.waitUntil(lambda: bool(guest.controller and guest.controller.can_act))
    assert guest.controller.view().public.level.handicaps[:2] == (150, 100)
    activate(qtbot, guest)
    guest.board.setFocus()
    press_keys("H")
    qtbot.waitUntil(lambda: guest.board.canvas.hinted_swap is not None, timeout=SOLVER_TIMEOUT_MS)
    press_keys("Return")
    qtbot.waitUntil(lambda: host.client.turn.step == 1)
    assert load_match(host.host.match_path).aids == {(0, "hint")}


def test_a_host_who_leaves_says_so_and_the_evening_goes_on_later(qtbot, two, windows):
    host, guest = two(YARD)
    begin(qtbot, host, guest)
    path = host.host.match_path
    activate(qtbot, host)
    with answering_dialogs("Leave"):
        press_keys("Ctrl+W")
    qtbot.waitUntil(lambda: guest.banner.text().startswith("The host has left. The match is kept"))
    host = dialogs.host_again(path)
    qtbot.waitUntil(lambda: not guest.banner.isVisible() and host.board is not None)
    resign(qtbot, guest)
    qtbot.waitUntil(lambda: not host.client.lobby.playing)
    activate(qtbot, host)
    with answering_dialogs("Leave") as asked:
        press_keys("Ctrl+W")
    assert "ends the evening" in asked[0]
    qtbot.waitUntil(lambda: guest.banner.text() == "The host has left, and the evening is over.")
    assert scores(guest)[1] == ("<b>Bo", "0") and not actions.rejoinable()


_BE_A_GUEST = """
import sys
from model.net.invitation import parse_invitation
from model.core.seats import as_guest, default_seat
from play.app.application import application
from play.net.dialogs import _open_window
from play.net.client import Client

app = application()
_open_window(Client(parse_invitation(sys.argv[1]), as_guest(default_seat(0))))
app.exec()
"""


def test_a_killed_guest_rejoins_and_one_who_leaves_does_not(qtbot, serve, player, windows, home):
    host = serve(YARD, bots=["casual"])
    command = [sys.executable, "-c", _BE_A_GUEST, str(host.config.invitation)]
    with subprocess.Popen(command) as guest:
        try:
            qtbot.waitUntil(lambda: any(home.glob("tickets/*.room")), timeout=SOLVER_TIMEOUT_MS)
            assert not actions.rejoinable(), "a running window holds it"
        finally:
            guest.kill()
    qtbot.waitUntil(lambda: not host.room.seating.present)
    player.browser.reload()
    (card,), (stored,) = player.browser.home.resumables.cards, home.glob("tickets/*.room")
    assert card.resumable[:3] == ("Rejoin: <i>Yard", "Hosted at 127.0.0.1", "corydoras")
    assert is_private(stored)
    click(card)
    qtbot.waitUntil(lambda: bool(windows))
    (window,) = windows
    qtbot.waitUntil(lambda: bool(window.controller and window.controller.can_act))
    activate(qtbot, window)
    with answering_dialogs("Leave"):
        press_keys("Ctrl+W")
    assert not actions.rejoinable() and not stored.exists()


def test_a_room_is_not_offered_once_it_is_old_forgotten_or_damaged(qtbot, serve, windows, home):
    window = join(qtbot, serve(YARD).config.invitation)
    window.client.leave()  # without the window's knowing, as if it had been killed
    (entry,), (stored,) = actions.rejoinable(), home.glob("tickets/*.room")
    content = stored.read_bytes()
    actions.forget(entry)
    assert not actions.rejoinable()
    for damaged in (b"\xff[", content.replace(b"gridwright:", b"http:")):
        stored.write_bytes(damaged)
        assert not actions.rejoinable()
    stored.write_bytes(content)
    assert actions.rejoinable() == [entry]
    os.utime(stored, (0, 0))
    assert not actions.rejoinable() and not stored.exists()


def test_listing_rooms_loads_no_network_code():
    code = "import sys, play.net.actions as a; a.rejoinable(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PySide6.QtNetwork", "model.net.messages", "play.net.client"} & set(modules)


def test_fresh_installs_get_different_faces_and_each_keeps_its_own(qapp):
    names = set()
    for _ in range(40):
        settings().remove("net/guest")
        guest = saved_guest()
        assert guest == saved_guest() and guest.name == guest.picture.title()
        names.add(guest.name)
    assert len(names) > 1


def test_an_evening_that_does_not_fit_the_seats_is_shown_without_harm(
    qtbot, serve, windows, monkeypatch
):
    evening_for, player = reports.evening_for, replace(default_seat(0), name="a\nb")
    spoilt = {"handicaps": (10**7,), "first": 7, "resigned": (7,), "older": (6,)}
    spoilt["scores"] = (ScoreRow(player, 1, None, False),)
    monkeypatch.setattr(reports, "evening_for", lambda *a: replace(evening_for(*a), **spoilt))
    window = join(qtbot, serve(YARD, bots=["casual"]).config.invitation)
    qtbot.waitUntil(lambda: window.board is not None)
    resign(qtbot, window)
    qtbot.waitUntil(lambda: window.results.overlay.card is not None)
    assert scores(window) == [("a b", "1")] and not window.controller.match.resigned


def test_a_host_cannot_change_the_level_during_a_match(qtbot, serve, windows):
    host = serve(YARD, bots=["casual"])
    window = join(qtbot, host.config.invitation)
    qtbot.waitUntil(lambda: window.board is not None)
    host.room.match.level = replace(YARD, turns=3)
    host._guests.send_room()
    host._guests.send_turn_to_all()
    qtbot.waitUntil(lambda: "changed the level during a match" in window.banner.text())


def test_a_guest_who_comes_back_after_the_end_sees_the_result(qtbot, serve, windows):
    host = serve(YARD, bots=["casual"])
    window = join(qtbot, host.config.invitation)
    qtbot.waitUntil(lambda: window.board is not None)
    window.client.leave()
    qtbot.waitUntil(lambda: not host.room.seating.present)
    host.change_room(lambda room: room.toggle_stand_in(0))
    qtbot.waitUntil(lambda: not host.room.is_playing, timeout=SOLVER_TIMEOUT_MS)
    again = join(qtbot, host.config.invitation)
    qtbot.waitUntil(lambda: again.results.overlay.card is not None)


def test_a_guest_who_missed_the_end_and_the_change_of_level_is_in_the_lobby(
    qtbot, two, monkeypatch
):
    host, guest = two(YARD)
    begin(qtbot, host, guest)
    monkeypatch.setattr("play.net.client._RETRY_MS", 10**6)
    guest.client.connection.socket.abort()
    qtbot.waitUntil(lambda: "connection to the host is lost" in guest.banner.text())
    resign(qtbot, host)
    qtbot.waitUntil(lambda: not host.client.lobby.playing)
    host.host.change_room(lambda room: room.choose_level(DUEL))
    guest.client._try_to_connect()
    qtbot.waitUntil(lambda: guest.lobby.isVisible() and guest.lobby.heading.text() == DUEL.title)
    assert guest.board is None and scores(guest)[0] == ("<b>Bo", "10")


@not_on_windows("a way to send Ctrl+C to one process")
def test_a_host_without_a_screen_says_that_it_is_interrupted(qtbot, windows, tmp_path):
    save_level(YARD, level := tmp_path / "y.gwlevel")
    flags = ["--bots", "casual", "--record", record := tmp_path / "m.gwmatch"]
    command = [sys.executable, "-m", "editor", "host", level, *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as host:
        try:
            window = join(qtbot, parse_invitation(host.stdout.readline()))
            host.send_signal(signal.SIGINT)
            qtbot.waitUntil(lambda: window.banner.text().startswith("The host has left"))
            assert host.wait(30) == -signal.SIGINT and host_config_path(record).exists()
        finally:
            host.kill()


def test_the_chat_shows_its_last_line(qtbot, two):
    host, guest = two(YARD)
    for number in range(60):
        host.host.room.add_notice(f"Line {number}, which is so long that it has to wrap", "Ann")
    host.host.change_room(lambda room: None)
    history = guest.chat.history
    qtbot.waitUntil(lambda: "Line 59" in history.toPlainText())
    corner = history.viewport().rect().bottomRight()
    qtbot.waitUntil(lambda: history.cursorForPosition(corner).block().text()[:12] == "Ann: Line 59")
