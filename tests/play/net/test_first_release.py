"""Hosts and guests of the first release, on the wire.

The release's `gridwright host` wrote the samples. It was killed two actions into each match, which
left the match and its host's file, whose key guards nothing. It then hosted the match again, and
the .json has the actions that finished it and every frame that the second seat was sent.
"""

import json
import shutil
from itertools import groupby

import pytest
from msgspec.structs import replace

from model.core.seats import as_guest, default_seat
from model.files.matches import host_config_path
from model.games.corydoras.level import CorydorasLevel
from model.net.host_config import load_host_config, new_host_config
from model.net.room_state import RoomState
from play.net import hosting
from play.net.client import Client
from play.net.host import Host
from play.net.server import TlsServer
from tests.support.packs import one_level_per_game
from tests.support.paths import SAMPLES
from tests.support.raw_client import EVENING_GUEST

GAMES = ["racetrack", "duel", "corydoras"]
RELEASED_FROM_HOST = {"beat", "welcome", "lobby", "turn", "said", "record", "refusal"}
RELEASED_HELLO = {"type", "version", "secret", "ticket", "guest", "watching", "seen"}
RACE, DUEL = one_level_per_game()[:2]
YARD = CorydorasLevel(title="Yard", turns=1, kinds=6)


def sample(game):
    return json.loads((SAMPLES / "hosted" / f"{game}.json").read_text("utf-8"))


def frames_in(data):
    while len(data) >= 4 and len(data) >= (end := 4 + int.from_bytes(data[:4])):
        yield data[4:end].decode()
        data = data[end:]


def without_chat(frames):
    """Leave out beats, the chat, which now has comings and goings, and repeats of a frame."""
    kept = (f for f in frames if json.loads(f)["type"] not in ("beat", "said"))
    return [frame for frame, _ in groupby(f.partition(',"chat":[')[0] for f in kept)]


@pytest.fixture
def resume(qtbot, tmp_path):
    """A function that hosts a match that the release left behind, on any free port."""
    hosts = []

    def resume(game):
        for suffix in (".gwmatch", ".gwmatch.private"):
            shutil.copy(SAMPLES / "hosted" / f"{game}{suffix}", tmp_path)
        path = tmp_path / f"{game}.gwmatch"
        room, config = hosting.room_for_match(path, hosting.ListenOptions(), path)
        room.auto_start, config.port = True, 0
        hosts.append(Host(room, config, path))
        return hosts[-1]

    yield resume
    for host in hosts:
        host.close()


@pytest.mark.parametrize("game", GAMES)
def test_its_match_goes_on_and_its_guest_gets_the_bytes_that_it_sent(resume, call, game):
    host, guests = resume(game), []
    # Its rival is of this release and takes a hint, which the older guest must not hear of.
    for ticket, fields in (("a", {"guest": EVENING_GUEST}), ("b", {})):
        guests.append(call(host).hello(ticket, **fields))
        guests[-1].wait_for("turn", step=2)
    guests[0].send("aid", match=1, aid="hint")
    for seat, act in sample(game)["acts"]:
        guests[seat].send("act", **act)
        guests[1].wait_for("turn", step=act["step"] + 1)
    guests[1].wait_for("lobby", playing=False)
    assert host.room.match.aids_of(0) == ["hint"]
    assert without_chat(frames_in(guests[1].bytes)) == without_chat(sample(game)["sent_to_seat_1"])


def test_the_hosts_file_gains_only_a_field_that_it_ignores(qtbot, resume):
    host = resume("duel")
    old, new = (
        json.loads(path.read_text("utf-8"))
        for path in (SAMPLES / "hosted/duel.gwmatch.private", host_config_path(host.match_path))
    )
    assert new["company"].pop("evening") and new == old | {"port": host.config.port}
    assert load_host_config(host.match_path).secret == old["secret"]


@pytest.mark.parametrize("game", GAMES)
def test_a_guest_plays_at_its_host_and_sends_nothing_that_it_would_refuse(qtbot, qapp, game):
    config = new_host_config(hosting.LOOPBACK, hosting.LOOPBACK, 0, RoomState([]))
    server, heard, sockets = TlsServer(qapp, config), bytearray(), []
    server.socket_encrypted.connect(sockets.append)
    client = Client(config.invitation, as_guest(default_seat(1)))
    qtbot.waitUntil(lambda: bool(sockets))
    (socket,) = sockets

    def try_everything(turn, view):
        client.report_aid("hint")
        client.resign()
        client.act("anything")

    def sent():
        heard.extend(socket.read())
        return [json.loads(frame) for frame in frames_in(bytes(heard))]

    client.turn_received.connect(try_everything)
    for frame in map(str.encode, sample(game)["sent_to_seat_1"]):
        socket.write(len(frame).to_bytes(4) + frame)
    qtbot.waitUntil(lambda: bool(client.turn and client.turn.outcome))
    client.leave()
    qtbot.waitUntil(lambda: any(each["type"] == "leave" for each in sent()))
    hello = sent()[0]
    assert hello.keys() == RELEASED_HELLO and hello["version"] == 1
    assert hello["guest"].keys() == {*EVENING_GUEST, "photo"}
    assert {each["type"] for each in sent()} - {"beat"} == {"hello", "act", "leave"}
    assert client.evening is None and not client.end_reason
    server.deleteLater()


@pytest.fixture
def evening(serve, call):
    """A host of an evening, a guest of this release, and one of the first."""
    host = serve(YARD, auto_start=False)
    new = call(host).hello("a", guest=EVENING_GUEST)
    new.wait_for("lobby")
    old = call(host).hello("b")
    old.wait_for("lobby")
    yield host, new, old
    assert {each["type"] for each in old.messages} <= RELEASED_FROM_HOST


def test_its_guest_plays_rematches_and_sees_a_resignation_as_an_end(evening):
    _, new, old = evening
    for number, seat in ((1, 1), (2, 0)):
        for each in (new, old):
            each.send("ready", ready=True)
        assert old.wait_for("turn", match=number)["view"]["seat"] == seat
        new.send("resign", match=number)
        old.wait_for("lobby", match=number, playing=False)
        assert old.received("turn")[-1]["outcome"]["winners"] == [seat]
    assert not old.received("refusal")


def test_its_guest_is_told_to_join_again_for_another_level_and_keeps_the_seat(evening, call):
    host, new, old = evening
    host.change_room(lambda room: room.choose_level(RACE))
    assert old.wait_for("refusal", final=True)["why"] == "join again to play the next match"
    assert "paste the same invitation" in old.received("said")[-1]["text"]
    new.wait_for("said", text="Ann 2 has an older Gridwright, and must join again to play on.")
    again = call(host).hello("b")
    assert again.wait_for("lobby")["yours"] == 1
    assert again.wait_for("welcome")["level"]["game"] == "racetrack"


def test_its_guest_is_told_when_the_next_level_is_too_new_and_gives_up_the_seat(evening):
    host, new, old = evening
    host.change_room(lambda room: room.choose_level(replace(DUEL, head_start_1=2)))
    assert "needs a newer Gridwright" in old.wait_for("refusal", final=True)["why"]
    new.wait_for("said", text="Ann 2 needs a newer Gridwright for this level.")
    assert host.room.slots[1].guest is None
