"""Fixtures for the player's window."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.player import PlayerWindow
from tests.hands import show_window


@pytest.fixture
def player(qtbot, calm):
    """An open player window, on its library."""
    window = show_window(qtbot, PlayerWindow())
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
