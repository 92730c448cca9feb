"""Fixtures for the player's window."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.player import Player
from tests.hands import show


@pytest.fixture
def player(qtbot, calm):
    """An open player window, on its library."""
    window = show(qtbot, Player())
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
