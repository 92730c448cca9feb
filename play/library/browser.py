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

from model.core.errors import one_line
from model.core.level import Level
from model.core.registry import describe_level, game_of
from play.library.catalogue import Collection, all_collections, pack_collection
from play.library.level_grid import LevelGrid
from play.match.progress import progress_of, unfinished_match_path
from play.match.results import personal_bests
from play.ui.icons import icon
from play.ui.widgets import add_appearance_actions, label, scaled_font


def _card_caption(level: Level) -> str:
    """Return the line under a level's thumbnail: progress, personal best and description."""
    parts = [{"won": "✓ Won", "played": "Played"}.get(progress_of(level), "")]
    if best := personal_bests().get(level):
        parts.append(f"best {best.score:,} {game_of(level).score_unit}")
    if unfinished_match_path(level).exists():
        parts.append("paused")
    parts.append(describe_level(level))
    return " · ".join(filter(None, parts))


class LibraryBrowser(QWidget):
    """The page on which a player picks a game or pack, and then a level."""

    def __init__(self, only: Path | None) -> None:
        """`only` is the path of a pack to show instead of the whole library."""
        super().__init__()
        self._only_pack = only
        self._collections: list[Collection] = []
        self.collection_list = QListWidget()
        self.level_grid = LevelGrid("Levels", _card_caption, for_players=True)
        self.heading = label(size=2.0, bold=True, wrap=True)
        self.description = label(faint=True, wrap=True)
        self.remove_button = QPushButton(icon("close"), "Remove This Pack")
        self.collection_list.setAccessibleName("Games and packs")
        self.collection_list.setFont(scaled_font(self.font(), 1.1))
        self.collection_list.setFrameShape(QFrame.Shape.NoFrame)
        self.collection_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.collection_list.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.collection_list.setSpacing(4)
        self.collection_list.currentRowChanged.connect(self._show_collection)
        self.level_grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        look_button = QPushButton("Look")
        look_button.setMenu(QMenu(look_button))
        add_appearance_actions(look_button.menu())
        column = QWidget()
        column.setFixedWidth(13 * self.fontMetrics().height())
        self.collection_list.setHidden(only is not None)
        self._sidebar = QVBoxLayout(column)
        top = QHBoxLayout()
        right = QVBoxLayout()
        row = QHBoxLayout(self)
        self._sidebar.setContentsMargins(0, 4, 0, 20)
        self._sidebar.addWidget(self.collection_list, 1)
        self._sidebar.addStretch()
        top.addWidget(self.heading, 1)
        top.addWidget(self.remove_button)
        top.addWidget(look_button)
        top.addSpacing(14)
        right.addLayout(top)
        right.addWidget(self.description)
        right.addSpacing(6)
        right.addWidget(self.level_grid, 1)
        row.setContentsMargins(22, 24, 8, 0)
        row.setSpacing(20)
        row.addWidget(column)
        row.addLayout(right, 1)
        self.setFocusProxy(self.level_grid)
        self.reload()

    @property
    def collection(self) -> Collection:
        """The collection that is on show."""
        return self._collections[max(0, self.collection_list.currentRow())]

    def add_buttons(self, actions: Sequence[QAction]) -> None:
        """Add a button for each action, under the list of collections."""
        for action in actions:
            button = QPushButton(action.icon(), f" {action.text()}")
            button.setToolTip(action.toolTip())
            button.clicked.connect(action.trigger)
            action.enabledChanged.connect(button.setEnabled)
            self._sidebar.addWidget(button)

    def reload(self, pack: Path | None = None) -> None:
        """Read the collections again, and select `pack` or else the one that was selected."""
        previous = self.collection if self._collections else Collection("", ())
        self._collections = (
            [pack_collection(self._only_pack)] if self._only_pack else all_collections()
        )
        wanted = (
            number
            for number, each in enumerate(self._collections)
            if (
                each.pack == pack
                if pack
                else (each.title, each.pack) == (previous.title, previous.pack)
            )
        )
        self.collection_list.blockSignals(True)
        self.collection_list.clear()
        for each in self._collections:
            QListWidgetItem(
                icon("pack") if each.pack else QIcon(), one_line(each.title), self.collection_list
            )
        self.collection_list.setCurrentRow(next(wanted, 0))
        self.collection_list.blockSignals(False)
        self._show_collection()

    def _show_collection(self) -> None:
        shown = self.collection
        is_all_games = self.collection_list.currentRow() < 1 and not self._only_pack
        self.heading.setText("What shall we play?" if is_all_games else one_line(shown.title)[:80])
        self.description.setText(
            shown.description or "A right click on a level edits a copy, prints it or shares it."
        )
        self.remove_button.setVisible(bool(shown.pack) and not self._only_pack)
        self.level_grid.show_entries(shown.entries)
