import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.net import hosting
from play.net.host import Host
from tests.wire import Wire


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setattr(hosting, "own_addresses", list)


@pytest.fixture
def serve(qtbot, tmp_path):
    """Hosts a level as the command does."""
    hosts = []

    def serve(level, seats=2, bots=(), name="m.gwmatch"):
        room, papers = hosting.for_level(level, hosting.Door(), tmp_path / name, seats, bots)
        room.eager = True
        hosts.append(Host(room, papers, tmp_path / name))
        return hosts[-1]

    yield serve
    for host in hosts:
        host.close()
        host.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)


@pytest.fixture
def call(qtbot):
    wires = []

    def call(host):
        wires.append(Wire(host.papers.invitation, qtbot.waitUntil))
        return wires[-1]

    yield call
    for wire in wires:
        wire.socket.close()
