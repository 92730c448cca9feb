"""The editor and the player, as windows that open each other."""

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
    from play.player import Player  # neither window waits for the other

    return _raised(Player, lambda: Player(edit_copy, only))


def edit_copy(level: Level) -> None:
    from editor.window import Editor

    editor = _raised(Editor, Editor)
    editor.desk.add(level)
    editor.leave_by_choice()


def _raised(kind: type[W], make: Callable[[], W]) -> W:
    found = (each for each in QApplication.topLevelWidgets() if isinstance(each, kind))
    if (window := next((each for each in found if each.isVisible()), None)) is None:
        _made.append(window := make())
    window.show()
    window.raise_()
    window.activateWindow()
    return window
