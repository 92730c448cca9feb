"""Fixtures for the player's window."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from model.core.registry import GAMES
from play.library.lessons import mark_as_offered
from play.library.window import PlayerWindow
from tests.support.mouse_and_keys import show_window


@pytest.fixture
def player(qtbot, reduced_motion):
    """An open player window on its library, whose user has been offered every lesson."""
    for game in GAMES:
        mark_as_offered(game)
    window = show_window(qtbot, PlayerWindow())
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
