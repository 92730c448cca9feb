from base64 import b64decode, b64encode

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from model.core.errors import FileRefused, Refused
from model.files.matches import host_config_path, load_match
from model.games.corydoras.level import CorydorasLevel
from model.games.duel.level import DuelLevel
from play.graphics.image_export import encode_png
from play.net import connection
from play.net.photos import PHOTO_SIDE
from tests.support.packs import one_level_per_game
from tests.support.raw_client import GUEST
from tests.support.systems import is_private

CORYDORAS, SWAP = CorydorasLevel(turns=2), [[0, 0], [0, 1]]
# A wall parts the first player from all else.
CAVES = DuelLevel(
    round_limit=3, notes="Look east", fields=((0, 0, "1.*#..2.*"), (0, 1, "...#....."))
)


def seated(call, host, count=2):
    wires = []
    for ticket in "abcdef"[:count]:
        wires.append(call(host).hello(ticket))
        wires[-1].wait_for("lobby")
    return wires


def test_an_action_is_on_the_disk_when_it_is_acknowledged_and_counts_once(serve, call):
    host = serve(CORYDORAS)
    ann, bo, watcher = seated(call, host, 3)
    act = {"match": 1, "number": 1, "step": 0, "action": SWAP}
    for raw_client, change, why in (
        (bo, {}, "not your turn"),
        (watcher, {}, "watcher cannot"),
        (ann, {"step": 5}, "another moment"),
        (ann, {"number": 2}, "another moment"),
        (ann, {"match": 2}, "not on"),
        (ann, {"action": [[0, 0], [9, 9]]}, "own quarter"),
        (ann, {"action": "win"}, "malformed"),
    ):
        raw_client.send("act", **act | change)
        assert why in raw_client.take_refusal()
    for _ in range(2):
        ann.messages.clear()  # or the first acknowledgement would pass for the second
        ann.send("act", **act)
        ann.wait_for("turn", yours=1)
        assert not ann.received("refusal")
        assert len(load_match(host.match_path).log) == 1
    assert watcher.wait_for("turn", step=1)["to_act"] == [1]
    assert len({place["guest"]["colour"] for place in bo.wait_for("lobby")["places"]}) == 2


def test_a_full_disk_refuses_the_action_and_tells_no_path(serve, call, monkeypatch):
    ann, _ = seated(call, host := serve(CORYDORAS))

    def fail(*_):
        raise FileRefused("/home/me: No space left on device")

    monkeypatch.setattr("play.net.host.save_match", fail)
    ann.send("act", match=1, number=1, step=0, action=SWAP)
    assert "could not keep" in ann.take_refusal() and not host.room.match.log
    assert b"/home/me" not in ann.bytes


def test_after_a_crash_the_same_invitation_gives_back_each_seat_and_what_it_missed(serve, call):
    ann, bo = seated(call, first := serve(CORYDORAS))
    ann.send("say", text="<b>brb</b>\n")
    ann.send("act", match=1, number=1, step=0, action=SWAP)
    bo.wait_for("turn", step=1)
    with pytest.raises(Refused, match="hosted already"):
        serve(CORYDORAS)
    first.close()
    again = serve(CORYDORAS)
    assert again.config.invitation == first.config.invitation
    bo = call(again).hello("b")
    assert bo.wait_for("turn", step=1)["to_act"] == [1] and bo.wait_for("lobby")["yours"] == 1
    assert [turn["missed"] for turn in bo.received("turn")] == [True, False]
    assert {"type": "said", "name": "Ann", "text": "<b>brb</b> "} in bo.wait_for("welcome")["chat"]
    kept = again.match_path.read_text()
    assert again.config.secret not in kept and "KEY" not in kept and "b" * 32 not in kept
    assert is_private(host_config_path(again.match_path))


def test_the_bytes_that_a_duellist_gets_do_not_depend_on_what_they_cannot_see(serve, call):
    def heard(level, his_order, name):
        host = serve(level, name=name)
        ann, bo, watcher = seated(call, host, 3)
        for number in (1, 2):  # both answer the same step, and the other seat's comes first
            step = 2 * number - 2
            bo.send(
                "act", match=1, number=number, step=step, action=his_order if number == 1 else {}
            )
            bo.wait_for("turn", yours=number)
            ann.send("act", match=1, number=number, step=step, action={})
            ann.wait_for("turn", step=2 * number)
        assert not watcher.received("turn") and b"Look east" not in ann.bytes + watcher.bytes
        before_the_end = ann.bytes.replace(b'\0\0\0\x0f{"type":"beat"}', b"")
        for raw_client in (ann, bo):
            raw_client.send("act", match=1, number=3, step=4, action={})
        assert watcher.wait_for("turn")["outcome"] and ann.wait_for("record")["record"]["seed"] == 0
        assert str(host.room.match.seed).encode() not in ann.bytes
        return before_the_end

    other = replace(CAVES, fields=((0, 0, "1.*#*#.#2"), (0, 1, "...#.#...")))
    seen = replace(CAVES, fields=((0, 0, "1*.#..2.*"), (0, 1, "...#.....")))
    one = heard(CAVES, {"steps": [[7, 0], [8, 0]]}, "a.gwmatch")
    assert one == heard(other, {"shot": [8, 1]}, "b.gwmatch") != heard(seen, {}, "c.gwmatch")


def test_no_seed_is_sent_even_after_the_end(serve, call):
    host = serve(replace(CORYDORAS, turns=1), bots=["casual"])
    (ann,) = seated(call, host, 1)
    secret_numbers = [host.room.match.seed, host.room.match.state.rng_state]
    ann.send("act", match=1, number=1, step=0, action=SWAP)
    assert ann.wait_for("turn", step=2)["outcome"] and not ann.received("record")
    assert not any(
        str(each).encode() in ann.bytes
        for each in [*secret_numbers, host.room.match.state.rng_state]
    )


MISDEEDS = {
    "secret is wrong": lambda raw_client: raw_client.hello("c", secret="é" * 32),
    "version 1, and the other 2": lambda raw_client: raw_client.send("greeting", version=2),
    "must be a hello": lambda raw_client: raw_client.send("say", text="hi"),
    "malformed": lambda raw_client: raw_client.socket.sendall(b"\0\0\0\2{]"),
    "limit of 65,536 bytes": lambda raw_client: raw_client.socket.sendall(b"\xff" * 8),
    "limit of 20 a second": lambda raw_client: raw_client.hello("c").socket.sendall(
        b'\0\0\0\x0f{"type":"beat"}' * 200
    ),
    "must be a PNG": lambda raw_client: raw_client.hello("c", guest=GUEST | {"photo": "AAAA"}),
    "no greeting came": lambda raw_client: None,
}


@pytest.mark.parametrize("why", MISDEEDS)
def test_a_misdeed_is_refused_and_the_match_goes_on(qtbot, serve, call, monkeypatch, why):
    ann, _ = seated(call, host := serve(CORYDORAS))
    monkeypatch.setattr(connection, "GREETING_TIMEOUT_MS", 200 if why.startswith("no") else 5000)
    MISDEEDS[why](rogue := call(host))
    assert why in rogue.take_refusal()
    qtbot.waitUntil(lambda: rogue.poll() or rogue.closed)
    ann.send("act", match=1, number=1, step=0, action=SWAP)
    assert ann.wait_for("turn", step=1)


def test_a_silent_guest_is_away_and_the_clock_moves_for_them(qtbot, serve, call, monkeypatch):
    monkeypatch.setattr(connection, "HEARTBEAT_MS", 40)
    host = serve(CORYDORAS, bots=["casual"])
    host.room.state.clock = 1
    seated(call, host, 1)
    qtbot.waitUntil(lambda: not host.room.seating.present)
    assert not host.room.match.log
    qtbot.waitUntil(lambda: len(host.room.match.log) == 2)


def test_a_picture_is_encoded_anew(serve, call):
    image = QImage(PHOTO_SIDE, PHOTO_SIDE, QImage.Format_RGB32)
    image.fill("teal")
    image.setText("where", "my street")
    photo = b64encode(encode_png(image) + b"trailer").decode()
    ann = call(serve(CORYDORAS)).hello("a", guest=GUEST | {"photo": photo})
    sent = b64decode(ann.wait_for("lobby")["places"][0]["guest"]["photo"])
    assert b"my street" not in sent and b"trailer" not in sent
    assert QImage.fromData(sent).pixelColor(5, 5).name() == "#008080"


def test_a_game_for_one_cannot_be_hosted(serve):
    with pytest.raises(Refused, match="Park is for one"):
        serve(one_level_per_game()[2])


def test_a_guest_who_hangs_up_at_a_level_of_a_later_format_keeps_no_seat(qtbot, serve, call):
    host = serve(replace(CAVES, head_start_2=3), bots=["casual"])
    (older,) = seated(call, host, 1)
    older.socket.close()
    qtbot.waitUntil(lambda: not host.room.seating.present)
    newer = call(host).hello("b")
    assert newer.wait_for("lobby")["yours"] is not None and host.room.match is None
    newer.send("beat")
    assert newer.wait_for("turn")["match"] == 1
