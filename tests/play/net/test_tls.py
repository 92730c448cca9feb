"""Encryption that needs nothing of Qt's, and what each end says when a handshake fails."""

import json
import socket
import ssl

import pytest
from PySide6.QtNetwork import QHostAddress, QTcpServer, QTcpSocket

from model.core.errors import Refused
from model.core.seats import as_guest, default_seat
from model.games.corydoras.level import CorydorasLevel
from model.net.host_config import new_host_config
from model.net.invitation import Invitation
from model.net.room_state import RoomState
from play.net import client, server
from play.net.server import TlsServer
from play.net.tls import TlsSocket, guest_context
from tests.support import raw_client
from tests.support.fork_server import run_forked

LEVEL = CorydorasLevel(turns=2)


def new_config():
    return new_host_config("127.0.0.1", "127.0.0.1", 0, RoomState([]))


def plain_caller(invitation):
    caller = socket.create_connection((invitation.address, invitation.port))
    caller.setblocking(False)
    return caller


def has_been_hung_up_on(caller):
    try:
        while caller.recv(4096):
            pass
    except BlockingIOError:
        return False
    except OSError:
        pass
    return True


def test_a_match_is_played_with_the_tls_of_qt_that_cannot_encrypt(tmp_path):
    done = run_forked(
        """
import pathlib, sys
from PySide6.QtCore import QCoreApplication
from PySide6.QtNetwork import QSslSocket
from editor.cli.main import main
from model.games.corydoras.level import CorydorasLevel
from play.net import host, hosting
app, path = QCoreApplication([]), pathlib.Path(sys.argv[1])
assert QSslSocket.setActiveBackend("cert-only") and not QSslSocket.supportsSsl()
listen = hosting.ListenOptions()
room, config = hosting.room_for_level(CorydorasLevel(turns=2), listen, path, 2, ["casual"])
room.auto_start, served = True, host.Host(room, config, path)
sys.exit(main(["join", str(config.invitation), "--bot", "casual", "--json"]))
""",
        tmp_path / "m.gwmatch",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert len(json.loads(done.stdout)["outcome"]["scores"]) == 2


def test_a_guest_with_tls_1_2_is_served(serve, call, monkeypatch):
    """The first release speaks no later one on a Mac."""

    class OldContext(ssl.SSLContext):
        def wrap_socket(self, *arguments, **options):
            self.maximum_version = ssl.TLSVersion.TLSv1_2
            return super().wrap_socket(*arguments, **options)

    monkeypatch.setattr(raw_client, "SSLContext", OldContext)
    guest = call(serve(LEVEL)).hello("a")
    assert guest.wait_for("lobby")["yours"] == 0 and guest.socket.version() == "TLSv1.2"


def test_the_host_reports_a_failed_handshake_once_and_goes_on(qtbot, serve, call):
    host, reports = serve(LEVEL), []
    host.handshake_failed.connect(reports.append)
    guest = call(host).hello("a")
    guest.wait_for("lobby")
    plain_caller(host.config.invitation).close()
    for _ in range(3):
        with plain_caller(host.config.invitation) as browser:
            browser.send(b"GET / HTTP/1.1\r\n\r\n")
            qtbot.waitUntil(lambda browser=browser: has_been_hung_up_on(browser))
    assert reports == ["Someone could not connect: the TLS handshake failed (http request)."]
    guest.wait_for("said", text=reports[0])
    assert call(host).hello("b").wait_for("lobby")["yours"] == 1


def test_a_guest_reports_a_failed_handshake(qtbot, monkeypatch):
    monkeypatch.setattr(client, "_FIRST_CONNECT_SECONDS", 0.5)
    other = QTcpServer()
    other.newConnection.connect(lambda: other.nextPendingConnection().write(b"220 mail ready\r\n"))
    assert other.listen(QHostAddress("127.0.0.1"))
    invitation = Invitation("127.0.0.1", other.serverPort(), "a" * 32, "b" * 64)
    guest = client.Client(invitation, as_guest(default_seat(0)))
    qtbot.waitUntil(lambda: guest.has_ended)
    assert "cannot be reached: the TLS handshake failed (" in guest.end_reason
    other.close()


def test_callers_who_never_shake_hands_are_dropped_and_keep_nobody_out(
    qtbot, serve, call, monkeypatch
):
    monkeypatch.setattr(server, "_MAX_HANDSHAKES", 2)
    host = serve(LEVEL)
    with plain_caller(host.config.invitation) as first, plain_caller(host.config.invitation):
        assert call(host).hello("a").wait_for("lobby")
        qtbot.waitUntil(lambda: has_been_hung_up_on(first), timeout=2000)
    monkeypatch.setattr(server, "GREETING_TIMEOUT_MS", 50)
    with plain_caller(host.config.invitation) as silent:
        qtbot.waitUntil(lambda: has_been_hung_up_on(silent), timeout=2000)


def test_broken_encryption_ends_only_that_connection(qtbot, serve, call):
    host = serve(LEVEL)
    ann, bo = (call(host).hello(ticket) for ticket in "ab")
    bo.wait_for("turn")
    socket.socket.send(bo.socket, b"\x17\x03\x03\x00\x20" + bytes(32))
    ann.wait(lambda: not ann.received("lobby")[-1]["places"][1]["present"])


def test_megabytes_arrive_whole_though_the_sender_hangs_up_at_once(qtbot, qapp):
    listener, data, heard = TlsServer(qapp, config := new_config()), bytes(range(256)) * 20_000, []
    listener.socket_encrypted.connect(lambda sender: (sender.write(data), sender.close()))
    receiver = TlsSocket(listener, QTcpSocket(), guest_context())
    for signal in (receiver.encrypted, receiver.readable, receiver.disconnected):
        signal.connect(lambda: heard.append(receiver.read()))
    with qtbot.waitSignal(receiver.disconnected, timeout=20_000):
        receiver.connect_to("127.0.0.1", config.port)
    assert b"".join(heard) == data and receiver.peer_fingerprint == config.invitation.fingerprint
    listener.close()
    listener.deleteLater()


@pytest.mark.parametrize("key", ["nonsense", new_config().key], ids=["damaged", "another"])
def test_a_wrong_key_is_refused_before_any_guest_comes(qapp, key):
    (config := new_config()).key = key
    with pytest.raises(Refused, match="private file is damaged"):
        TlsServer(qapp, config)


def test_a_socket_that_dies_with_the_handshakes_last_write_is_never_handed_on(qtbot, qapp):
    listener, handed_on = TlsServer(qapp, config := new_config()), []
    guest = TlsSocket(listener, QTcpSocket(), guest_context())
    guest.encrypted.connect(handed_on.append)
    flushes = [guest.tcp.abort, guest.tcp.flush]  # the second finds the connection reset
    guest.tcp.flush = lambda: flushes.pop()()
    with qtbot.waitSignal(guest.disconnected):
        guest.connect_to("127.0.0.1", config.port)
    assert not flushes and not handed_on
    listener.close()
    listener.deleteLater()
