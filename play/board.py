"""What each game is played on, and how the shared windows find it."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from play.look import Theme
from play.scene import LevelScene
from play.table import Table


class Board(QWidget):
    """Shows views and hands a person's actions to the table."""

    learnt = Signal()  # something that changes a verdict
    step_ms = 0  # how long it takes to show one step, where that is longer than a piece's move

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.commands: list[QAction] = []  # the game's own, for the tool bar

    @abstractmethod
    def show_view(self, view: Any, animate: bool, live: bool) -> None:
        """`animate` if it follows the last view by one action; not `live` in a replay."""

    @abstractmethod
    def verdict(self, view: Any, seat: int) -> str:
        """A few words on how a seat did, for the results."""

    def shut(self) -> None:
        """Stop any background work."""


@dataclass(frozen=True)
class Presentation:
    scene: Callable[[Theme], LevelScene]
    board: Callable[[Table], Board]
    describe: Callable[[Any], str]  # a line about a level, for the library
