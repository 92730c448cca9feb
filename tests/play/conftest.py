import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.player import Player
from tests.hands import show


@pytest.fixture
def player(qtbot, calm):
    window = show(qtbot, Player())
    yield window
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
