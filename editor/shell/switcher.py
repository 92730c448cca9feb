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


def open_player(edit: Callable[[Level | Path], None], only: Path | None = None) -> "PlayerWindow":
    """Bring the player's window to the front. A new one gets the arguments of `PlayerWindow`."""
    from play.library.window import PlayerWindow  # imported late, for a quick launch

    return raise_or_create(PlayerWindow, lambda: PlayerWindow(edit, only))


def raise_or_create(window_type: type[W], create: Callable[[], W]) -> W:
    """Activate and return a visible window of that type, calling `create` if there is none."""
    found = (each for each in QApplication.topLevelWidgets() if isinstance(each, window_type))
    if (window := next((each for each in found if each.isVisible()), None)) is None:
        _windows.append(window := create())
    window.show()
    window.raise_()
    window.activateWindow()
    return window
