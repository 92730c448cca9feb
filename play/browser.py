"""The library's page: a list of collections, beside the levels of the chosen one."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from model.errors import one_line
from model.games import game_of
from model.level import Level
from play.art import icon
from play.games import presentation_of
from play.library import Collection, collection_of, collections, standing_of, unfinished
from play.results import personal_bests
from play.shelf import Shelf
from play.widgets import add_look_commands, label, resized


def _caption(level: Level) -> str:
    """Return the line under a level's thumbnail: progress, personal best and description."""
    parts = [{"won": "✓ Won", "played": "Played"}.get(standing_of(level), "")]
    if best := personal_bests().of(level):
        parts.append(f"best {best.score:,} {game_of(level).score_unit}")
    if unfinished(level).exists():
        parts.append("paused")
    parts.append(presentation_of(level).describe(level))
    return " · ".join(filter(None, parts))


class Browser(QWidget):
    """The page on which a player picks a game or pack, and then a level."""

    def __init__(self, only: Path | None) -> None:
        """`only` is the path of a pack to show instead of the whole library."""
        super().__init__()
        self._only = only
        self._collections: list[Collection] = []
        self.side, self.shelf = QListWidget(), Shelf("Levels", _caption, for_players=True)
        self.heading, self.words = (
            label(size=2.0, bold=True, wrap=True),
            label(faint=True, wrap=True),
        )
        self.remove = QPushButton(icon("close"), "Remove This Pack")
        self.side.setAccessibleName("Games and packs")
        self.side.setFont(resized(self.font(), 1.1))
        self.side.setFrameShape(QFrame.Shape.NoFrame)
        self.side.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.side.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.side.setSpacing(4)
        self.side.currentRowChanged.connect(self._show)
        self.shelf.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        look_button = QPushButton("Look")
        look_button.setMenu(QMenu(look_button))
        add_look_commands(look_button.menu())
        column = QWidget()
        column.setFixedWidth(13 * self.fontMetrics().height())
        self.side.setHidden(only is not None)
        self._left, top, right, row = (
            QVBoxLayout(column),
            QHBoxLayout(),
            QVBoxLayout(),
            QHBoxLayout(self),
        )
        self._left.setContentsMargins(0, 4, 0, 20)
        self._left.addWidget(self.side, 1)
        self._left.addStretch()
        top.addWidget(self.heading, 1)
        top.addWidget(self.remove)
        top.addWidget(look_button)
        top.addSpacing(14)
        right.addLayout(top)
        right.addWidget(self.words)
        right.addSpacing(6)
        right.addWidget(self.shelf, 1)
        row.setContentsMargins(22, 24, 8, 0)
        row.setSpacing(20)
        row.addWidget(column)
        row.addLayout(right, 1)
        self.setFocusProxy(self.shelf)
        self.restock()

    @property
    def collection(self) -> Collection:
        """The collection that is on show."""
        return self._collections[max(0, self.side.currentRow())]

    def add_buttons(self, actions: Sequence[QAction]) -> None:
        """Add a button for each action, under the list of collections."""
        for action in actions:
            button = QPushButton(action.icon(), f" {action.text()}")
            button.setToolTip(action.toolTip())
            button.clicked.connect(action.trigger)
            action.enabledChanged.connect(button.setEnabled)
            self._left.addWidget(button)

    def restock(self, pack: Path | None = None) -> None:
        """Read the collections again, and select `pack` or else the one that was selected."""
        previous = self.collection if self._collections else Collection("", ())
        self._collections = [collection_of(self._only)] if self._only else collections()
        wanted = (
            number
            for number, each in enumerate(self._collections)
            if (
                each.pack == pack
                if pack
                else (each.title, each.pack) == (previous.title, previous.pack)
            )
        )
        self.side.blockSignals(True)
        self.side.clear()
        for each in self._collections:
            QListWidgetItem(icon("pack") if each.pack else QIcon(), one_line(each.title), self.side)
        self.side.setCurrentRow(next(wanted, 0))
        self.side.blockSignals(False)
        self._show()

    def _show(self) -> None:
        shown, is_all_games = self.collection, self.side.currentRow() < 1 and not self._only
        self.heading.setText("What shall we play?" if is_all_games else one_line(shown.title)[:80])
        self.words.setText(
            shown.words or "A right click on a level edits a copy, prints it or shares it."
        )
        self.remove.setVisible(bool(shown.pack) and not self._only)
        self.shelf.show_entries(shown.entries)
