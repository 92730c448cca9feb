import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from editor.window import Editor
from model.files.levels import save_level
from tests.hands import show
from tests.tracks import loop


@pytest.fixture
def open_editor(qtbot, calm):
    editors = []

    def open_editor():
        editors.append(show(qtbot, Editor()))
        return editors[-1]

    yield open_editor
    for editor in editors:
        editor.leave_match()
        for bench in list(editor.desk.benches):
            editor.desk.remove(bench)
        editor.close()
        editor.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)


@pytest.fixture
def editor(open_editor):
    return open_editor()


@pytest.fixture
def bench(editor, tmp_path):
    """A saved loop, open with the Edit Points tool."""
    save_level(loop(), tmp_path / "loop.gwlevel")
    editor.open_path(tmp_path / "loop.gwlevel")
    QApplication.processEvents()
    return editor.desk.bench
