"""What each game draws with. The editor, the player and exported pictures share one scene."""

from abc import abstractmethod
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtWidgets import QGraphicsScene

from play.abstract import Abstract
from play.app import application
from play.look import Theme


class LevelScene(Abstract, QGraphicsScene):
    """Scene coordinates are the level's own, unless `point_of` and `place_at` say otherwise.

    A scene with a background brush is shown on that, and not on the theme's desk.
    """

    full_size = 16  # pixels to one unit at 100%

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        application(screen=False)  # without one, making a scene crashes the process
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

    def show_view(self, view: Any) -> None:
        """In a secret game: one seat's view, in place of the level."""
        raise NotImplementedError

    def point_of(self, place: tuple[float, float]) -> QPointF:
        return QPointF(*place)

    def place_at(self, point: tuple[float, float]) -> tuple[int, int]:
        return round(point[0]), round(point[1])

    def go_on_screen(self) -> None:
        """From now on it is painted often, at one size, so items may keep what they painted."""

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        for item in self.items():
            item.update()
