"""A host's side of an evening: its files, its signal, and what it takes from guests."""

import shutil

import pytest
from msgspec.structs import replace

from model.core.errors import FileRefused
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.matches import host_config_path, load_match, save_match
from model.games.corydoras.level import CorydorasLevel
from play.net import hosting
from play.net.host import Host
from tests.support.packs import encoded_pack, one_level_per_game
from tests.support.raw_client import EVENING_GUEST

RACE, DUEL = one_level_per_game()[:2]
YARD = CorydorasLevel(title="Yard", turns=2, kinds=6)


def seated(call, host, tickets="ab"):
    guests = []
    for ticket in tickets:
        guests.append(call(host).hello(ticket, guest=EVENING_GUEST | {"name": ticket}))
        guests[-1].wait_for("lobby")
    return guests


def begin(guests, number):
    for guest in guests:
        guest.send("ready", ready=True)
    for guest in guests:
        guest.wait_for("lobby", match=number, playing=True)


@pytest.fixture
def host_copy(qtbot, tmp_path):
    """A function that hosts a copy of a host's files as they are now, as after a crash."""
    hosts = []

    def host_copy(match_path):
        (folder := tmp_path / f"copy-{len(hosts)}").mkdir()
        for path in filter(lambda each: each.exists(), (match_path, host_config_path(match_path))):
            shutil.copy(path, folder)
        path = folder / match_path.name
        room, config = hosting.room_for_match(path, hosting.ListenOptions(), path)
        config.port = 0
        hosts.append(Host(room, config, path))
        return hosts[-1]

    yield host_copy
    for host in hosts:
        host.close()


def test_an_evening_survives_a_crash_in_a_match_and_between_two(serve, call, host_copy, tmp_path):
    (pack := tmp_path / "p.gwpack").write_bytes(encoded_pack([YARD, DUEL, RACE]))
    host, finished = serve(RACE, seats=3, auto_start=False), []

    def watch(host):
        host.match_finished.connect(lambda match, path: finished.append((match.level.game, path)))
        return host

    guests = seated(call, watch(host), "abc")
    host.change_room(lambda room: room.choose_pack(pack))
    host.change_room(lambda room: (room.set_hints(False), room.set_uses_handicaps(True)))
    begin(guests, 1)
    guests[0].send("resign", match=1)
    guests[1].wait_for("turn", to_act=[1])

    guests = seated(call, host := watch(host_copy(host.match_path)), "abc")
    assert guests[0].wait_for("evening")["resigned"] == [0] and not finished
    guests[2].send("resign", match=1)
    guests[1].wait_for("evening", choice=2)
    host.change_room(lambda room: room.set_handicap(0, 4))

    guests = seated(call, host := watch(host_copy(host.match_path)), "ab")
    evening = guests[1].wait_for("evening")
    assert (evening["hints"], evening["handicaps"], evening["pack"]["number"]) == (False, [4, 0], 2)
    leader = evening["scores"][0]
    assert (leader["player"]["name"], leader["points"]) == ("b", 10)
    earlier = host.match_path
    begin(guests, 2)
    assert load_match(host.match_path).level.head_start_2 == 4
    assert not host_config_path(earlier).exists()

    guests = seated(call, host := watch(host_copy(host.match_path)), "ab")
    assert guests[0].wait_for("lobby")["yours"] == 1
    guests[0].send("resign", match=2)
    guests[1].wait_for("evening", choice=3)
    host.change_room(lambda room: room.choose_level(YARD))
    begin(guests, 3)
    guests[0].send("resign", match=3)
    guests[1].wait_for("lobby", match=3, playing=False)
    assert finished == [("corydoras", pack), ("duel", pack), ("corydoras", None)]


def test_a_match_that_ended_just_before_a_crash_is_scored_afterwards(qtbot, serve, call, host_copy):
    begin(seated(call, host := serve(YARD, auto_start=False)), 1)
    (match := load_match(host.match_path)).resign(1)
    save_match(match, host.match_path)
    with qtbot.waitSignal((again := host_copy(host.match_path)).match_finished):
        pass
    assert [score.points for score in again.room.evening.state.scores.values()] == [10, 0]


def test_a_resumed_match_sends_no_proof(call, host_copy, tmp_path):
    level = replace(RACE, proof="spoiler")
    match = Match(game_of(level), level, [default_seat(0), default_seat(1)], 1)
    match.act(0, match.game.legal_actions(match.view(0))[0])
    save_match(match, tmp_path / "m.gwmatch")
    ann, _ = seated(call, host_copy(tmp_path / "m.gwmatch"))
    ann.send("resign", match=1)
    assert ann.wait_for("record")["record"]["actions"] and b"proof" not in ann.bytes


def test_a_resignation_is_checked_and_is_on_the_disk_before_it_is_told(serve, call, monkeypatch):
    host = serve(YARD, seats=3)
    ann, bo, _, watcher = seated(call, host, "abcd")
    for guest, number, why in ((watcher, 1, "watcher cannot"), (ann, 2, "not on")):
        guest.send("resign", match=number)
        assert why in guest.take_refusal()

    def fail(*_):
        raise FileRefused("No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("play.net.host.save_match", fail)
        ann.send("resign", match=1)
        assert "could not keep" in ann.take_refusal() and host.room.match.to_act == (0,)
    ann.send("resign", match=1)
    bo.wait_for("turn", to_act=[1])
    assert load_match(host.match_path).resigned == (0,)
    ann.send("resign", match=1)
    assert "resigned already" in ann.take_refusal()


def test_the_next_player_gets_a_whole_turn_after_a_resignation(serve, call):
    host = serve(YARD, seats=3)
    host.room.state.clock = 600
    ann, bo, _ = seated(call, host, "abc")
    host._clock.start(100_000)
    ann.send("resign", match=1)
    assert bo.wait_for("turn", to_act=[1])["seconds"] > 500


def test_only_a_players_help_in_this_match_is_recorded(serve, call):
    ann, bo, watcher = seated(call, host := serve(YARD), "abc")
    for guest, number in ((watcher, 1), (ann, 7), (bo, 1)):
        guest.send("aid", match=number, aid="hint")
        guest.send("say", text=f"after {number}")
        guest.wait_for("said", text=f"after {number}")
    assert host.room.match.aids == {(1, "hint")}
    bo.send("aid", match=1, aid="x" * 1000)
    assert "malformed" in bo.take_refusal()
