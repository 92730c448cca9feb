"""Switches between the editor's window and the player's, creating each when it is needed."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtWidgets import QApplication, QWidget

from model.level import Level

if TYPE_CHECKING:
    from play.player import Player

W = TypeVar("W", bound=QWidget)
_made: list[QWidget] = []  # a window lives only while something refers to it


def library(only: Path | None = None) -> "Player":
    """Bring the player's window to the front. A new one is limited to the pack `only`, if given."""
    from play.player import Player  # imported late, so that each window launches alone

    return _raised(Player, lambda: Player(edit_copy, only))


def edit_copy(level: Level) -> None:
    """Bring the editor's window to the front, with the level in a new tab."""
    from editor.window import Editor

    editor = _raised(Editor, Editor)
    editor.desk.add(level)
    editor.leave_by_choice()


def _raised(window_type: type[W], create: Callable[[], W]) -> W:
    """Activate and return a visible window of that type, calling `create` if there is none."""
    found = (each for each in QApplication.topLevelWidgets() if isinstance(each, window_type))
    if (window := next((each for each in found if each.isVisible()), None)) is None:
        _made.append(window := create())
    window.show()
    window.raise_()
    window.activateWindow()
    return window
