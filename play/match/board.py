"""The base class of the widget on which a game is played."""

from abc import abstractmethod
from pkgutil import resolve_name
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QGridLayout, QWidget

from model.core.level import Level
from model.core.registry import GAMES
from play.app.abstract import Abstract
from play.graphics.canvas import ZOOM_STEP, Canvas
from play.match.base_controller import BaseController
from play.ui.widgets import add_action


class Board(Abstract, QWidget):
    """Shows views and hands a person's actions to the table."""

    verdict_changed = Signal()  # something that changes a verdict
    level_chosen = Signal(object)  # a level to begin again with, on the same seats
    step_ms = 0  # how long it takes to show one step, where that is longer than a piece's move

    def __init__(self, controller: BaseController) -> None:
        super().__init__()
        self.controller = controller
        self.toolbar_actions: list[QAction] = []  # the game's own, for the tool bar

    def lay_out(self, canvas: Canvas, panel: QWidget, under: QWidget | None = None) -> None:
        """The canvas, which takes the keys and can be zoomed, with the panel to its right."""
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(canvas, 0, 0)
        layout.addWidget(panel, 0, 1, 2, 1)
        if under:
            layout.addWidget(under, 1, 0)
        layout.setColumnStretch(0, 1)
        layout.setRowStretch(0, 1)
        self.setFocusProxy(canvas)
        add_action(self, "Zoom In", lambda: canvas.zoom_by(ZOOM_STEP), ("+", "=", "Ctrl+="))
        add_action(self, "Zoom Out", lambda: canvas.zoom_by(1 / ZOOM_STEP), ("-", "Ctrl+-"))

    @abstractmethod
    def show_view(self, view: Any, animate: bool, live: bool) -> None:
        """`animate` if it follows the last view by one action; not `live` in a replay."""

    @abstractmethod
    def verdict(self, view: Any, seat: int) -> str:
        """A few words on how a seat did, for the results."""

    def level_to_restart(self) -> Level | None:
        """If a restart should begin with another level than the match did."""
        return None

    def copy_settings_from(self, earlier: "Board") -> None:
        """Its match replaces that board's, whose settings it may keep."""

    def headline(self, view: Any) -> str:
        """For the results, where "who wins" is not the question."""
        return ""

    def step_label(self, step: int) -> str:
        """How a place in the replay is named."""
        return str(step)

    def shut_down(self) -> None:
        """Stop any background work."""


def create_board(controller: BaseController) -> Board:
    """Return a board of the controller's game."""
    board: Board = resolve_name(GAMES[controller.match.level.game].board)(controller)
    return board
