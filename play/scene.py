"""What each game draws with. The editor, the player and exported pictures share one scene."""

from abc import abstractmethod
from typing import Any

from PySide6.QtCore import QObject, QRectF
from PySide6.QtWidgets import QGraphicsScene

from play.look import Theme


class LevelScene(QGraphicsScene):
    """Scene coordinates are the level's own."""

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.theme = theme
        # A few large items that change often: an index would only cost time.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)

    @abstractmethod
    def show_level(self, level: Any, draft: bool = False) -> None:
        """Called with `draft` for every frame of a drag, so it must be quick."""

    @abstractmethod
    def extent(self) -> QRectF:
        """What a picture of the level covers."""

    @abstractmethod
    def show_grid(self, shown: bool) -> None: ...

    def go_on_screen(self) -> None:
        """From now on it is painted often, at one size, so items may keep what they painted."""

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        for item in self.items():
            item.update()
