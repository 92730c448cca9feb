import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication

from tests.hands import HexMouse


@pytest.fixture
def opened(editor):
    """A map in the editor, with room round it, and a mouse on it."""

    def opened(level, symmetry="No symmetry"):
        bench = editor.desk.add(level)
        QApplication.processEvents()
        bench.symmetry.setCurrentText(symmetry)
        bench.canvas.look_at(QPointF(), 24)
        return bench, HexMouse(bench.canvas)

    return opened
