"""Switches between the editor's window and the player's, creating each when it is needed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from model.core.level import Level

if TYPE_CHECKING:
    from play.library.window import PlayerWindow

W = TypeVar("W", bound=QWidget)
_windows: list[QWidget] = []  # a window lives only while something refers to it


def open_player(only: Path | None = None) -> "PlayerWindow":
    """Bring the player's window to the front. A new one is limited to the pack `only`, if given."""
    from play.library.window import (
        PlayerWindow,  # imported late, so that each window launches alone
    )

    return _raise_or_create(PlayerWindow, lambda: PlayerWindow(open_copy_in_editor, only))


def open_copy_in_editor(level: Level) -> None:
    """Bring the editor's window to the front, with the level in a new tab."""
    from editor.shell.window import EditorWindow

    editor = _raise_or_create(EditorWindow, EditorWindow)
    editor.tabs.add(level)
    editor.request_leave()


def _raise_or_create(window_type: type[W], create: Callable[[], W]) -> W:
    """Activate and return a visible window of that type, calling `create` if there is none."""
    found = (each for each in QApplication.topLevelWidgets() if isinstance(each, window_type))
    if (window := next((each for each in found if each.isVisible()), None)) is None:
        _windows.append(window := create())
    window.show()
    window.raise_()
    window.activateWindow()
    return window
