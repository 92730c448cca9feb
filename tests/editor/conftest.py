"""Fixtures for the editor's windows and commands."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from editor.cli.main import main
from editor.shell.window import EditorWindow
from model.files.levels import save_level
from tests.support.mouse_and_keys import show_window
from tests.support.racetrack_levels import loop, ring


@pytest.fixture
def open_editor(qtbot, reduced_motion):
    """A function that opens an editor window. Each is closed after the test, without asking."""
    editors = []

    def open_editor():
        editors.append(show_window(qtbot, EditorWindow()))
        return editors[-1]

    yield open_editor
    for editor in editors:
        editor.leave_match()
        for level_editor in list(editor.tabs.editors):
            editor.tabs.remove(level_editor)
        editor.close()
        editor.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
    QApplication.clipboard().clear()  # without a screen, Qt frees it after Python has exited


@pytest.fixture
def editor(open_editor):
    """An open editor window, on its welcome page."""
    return open_editor()


@pytest.fixture
def level_editor(editor, tmp_path):
    """The level editor of a saved loop track, with the Edit Points tool in use."""
    save_level(loop(), tmp_path / "loop.gwlevel")
    editor.open_path(tmp_path / "loop.gwlevel")
    QApplication.processEvents()
    return editor.tabs.current_editor


@pytest.fixture
def no_workers(monkeypatch):
    """Let `playtest` play on a thread, since a worker takes longer to start than a few games."""
    monkeypatch.setattr("editor.cli.playtest.WorkerPool", ThreadPoolExecutor)


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, qapp):
    """A function that runs a command in this process, in a folder that holds ring.gwlevel.

    It returns the status, the standard output (parsed, with --json) and the standard error.
    """
    monkeypatch.chdir(tmp_path)
    save_level(ring(), tmp_path / "ring.gwlevel")

    def run(*arguments):
        try:
            status = main(arguments)
        except SystemExit as exit_:
            status = exit_.code
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments else out, err

    return run
