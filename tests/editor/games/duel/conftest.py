"""Fixtures for the duel's editor."""

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from tests.support.mouse_and_keys import HexMouse


@pytest.fixture
def opened(editor):
    """A function that opens a map with space round it, and returns its level editor and a mouse."""

    def opened(level, symmetry="No symmetry"):
        level_editor = editor.tabs.add(level)
        QApplication.processEvents()
        level_editor.symmetry_box.setCurrentText(symmetry)
        level_editor.canvas.look_at(QPointF(), 24)
        return level_editor, HexMouse(level_editor.canvas)

    return opened
