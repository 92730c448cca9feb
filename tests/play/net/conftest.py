"""Fixtures for network play, on the loopback address alone."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.net import dialogs, hosting
from play.net.host import Host
from tests.support.raw_client import RawClient


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    monkeypatch.setattr(hosting, "own_addresses", list)


@pytest.fixture
def serve(qtbot, tmp_path):
    """A function that hosts a level as `gridwright host` does, and returns the host."""
    hosts = []

    def serve(level, seats=2, bots=(), name="m.gwmatch", auto_start=True):
        room, config = hosting.room_for_level(
            level, hosting.ListenOptions(), tmp_path / name, seats, bots
        )
        room.auto_start = auto_start
        hosts.append(Host(room, config, tmp_path / name))
        return hosts[-1]

    yield serve
    for host in hosts:
        host.close()
        host.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)


@pytest.fixture
def windows(qtbot, reduced_motion, monkeypatch):
    """The open windows of rooms, which show results soon, and are closed after the test."""
    monkeypatch.setattr("play.match.results._LAST_MOVE_MS", 50)
    yield dialogs._windows
    for window in list(dialogs._windows):
        window.client.leave()
        window.close()
    qtbot.waitUntil(lambda: not dialogs._windows)


@pytest.fixture
def call(qtbot):
    """A function that connects a `RawClient` to a host, and returns the client."""
    clients = []

    def call(host):
        clients.append(RawClient(host.config.invitation, qtbot.waitUntil))
        return clients[-1]

    yield call
    for client in clients:
        client.socket.close()
