import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from tests.support.mouse_and_keys import Mouse


@pytest.fixture
def opened(editor):
    def opened(level):
        level_editor = editor.tabs.add(level)
        QApplication.processEvents()
        level_editor.canvas.look_at(QPointF(20, 10), 14)
        return level_editor, Mouse(level_editor.canvas)

    return opened
