"""The base class of each game's scene, which the editor, the player and exports share."""

from abc import abstractmethod
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import QObject, QPointF, QRectF, Signal
from PySide6.QtWidgets import QGraphicsScene

from model.core.errors import Refused
from model.core.level import Level
from model.core.registry import GAMES
from play.app.abstract import Abstract
from play.app.application import application
from play.ui.theme import Theme

_UNIT_STEPS = ((1, 0), (0, 1))


class LevelScene(Abstract, QGraphicsScene):
    """Draws one game's levels, usually as a few `Layer`s.

    Scene coordinates are the level's own, unless `level_to_scene` and `scene_to_cell` are
    overridden. A scene with a background brush is shown on that, and not on the theme's backdrop.
    """

    pixels_per_unit = 16  # at a zoom of 100%
    unit = "metre"  # what one unit of the scene is, as in "16 pixels to a square"

    # Updating an item repaints the whole view. A scene may emit this instead, to have a canvas
    # repaint only a rectangle of the scene, with a few pixels round it for lines and handles.
    area_changed = Signal(QRectF)
    # Whether `show_level` asks for a repaint, in one of those ways, wherever the level has changed.
    reports_changes = False

    def __init__(self, theme: Theme, parent: QObject | None = None) -> None:
        application(screen=False)  # making a scene without an application crashes the process
        super().__init__(parent)
        self.theme = theme
        # A few large items that change often: an index would only cost time.
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)

    @abstractmethod
    def show_level(self, level: Any, draft: bool = False) -> None:
        """Show this level in place of what was shown before.

        It is called with `draft` for every frame of a drag, and must then be quick.
        """

    @abstractmethod
    def extent(self) -> QRectF:
        """Return the area that the level covers. Views fit to it, and exported images show it."""

    @abstractmethod
    def show_grid(self, shown: bool) -> None:
        """Show or hide the grid's lines."""

    def show_bare(self, level: Any) -> None:
        """Show only the level's ground, with no labels or marks, as a background for an engine."""
        raise Refused("only a track, a hex map or a park has a bare picture")

    def axial_steps(self) -> tuple[tuple[float, float], ...]:
        """Return the scene's step for each of the level's two coordinates, if the two differ.

        A scene whose coordinates are the level's own returns nothing.
        """
        steps = tuple((at.x(), at.y()) for at in map(self.level_to_scene, _UNIT_STEPS))
        return () if steps == _UNIT_STEPS else steps

    def show_view(self, view: Any) -> None:
        """Show one seat's view in place of the level. Only a secret game must implement it."""
        raise NotImplementedError

    def level_to_scene(self, place: tuple[float, float]) -> QPointF:
        """Return the scene point of a position in the level, such as a problem's."""
        return QPointF(*place)

    def cell_outline(self) -> list[tuple[float, float]]:
        """Return the corners of a cell round (0, 0), if cells are 1 apart. By default a square."""
        return [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]

    def scene_to_cell(self, point: tuple[float, float]) -> tuple[int, int]:
        """Return the grid position at a scene point. By default it is the nearest whole point."""
        return round(point[0]), round(point[1])

    def prepare_for_screen(self) -> None:
        """Called when a canvas takes the scene. By default it does nothing.

        From then on the scene is painted often and at one size, so items may cache what they paint.
        """

    def set_theme(self, theme: Theme) -> None:
        """Repaint in a theme. Extend it if the scene keeps anything made from theme colours."""
        self.theme = theme
        for item in self.items():
            item.update()


def create_scene(level: Level, theme: Theme) -> LevelScene:
    """Return an empty scene of the level's game. Call `show_level` or `show_view` to fill it."""
    scene: LevelScene = resolve_name(GAMES[level.game].scene)(theme)
    return scene


def create_cover_scene(level: Level, theme: Theme) -> LevelScene | None:
    """Return the scene that stands for a level on a card, if that is not the usual one."""
    reference = GAMES[level.game].cover_scene
    return resolve_name(reference)(level, theme) if reference else None
