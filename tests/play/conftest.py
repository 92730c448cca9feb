"""Fixtures for the player's window."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.library.window import PlayerWindow
from tests.support.mouse_and_keys import show_window


@pytest.fixture
def player(qtbot, reduced_motion):
    """An open player window, on its library."""
    window = show_window(qtbot, PlayerWindow())
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
