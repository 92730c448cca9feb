"""The library: a list of games and packs, beside the page of the chosen one."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QIcon, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QMenu,
    QPushButton,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from model.core.errors import one_line
from play.library.catalogue import Collection, all_collections, data_stamp, pack_collection
from play.library.collection_page import CollectionPage
from play.library.home import HomePage
from play.library.resumable_cards import Resumable
from play.ui.clickables import ActionButton
from play.ui.game_art import cover_icon
from play.ui.icons import icon
from play.ui.widgets import add_appearance_actions, scaled_font


class LibraryBrowser(QWidget):
    """The page on which a player picks a game or pack, and then a level."""

    page_changed = Signal()

    def __init__(self, only: Path | None) -> None:
        """`only` is the path of a pack to show instead of the whole library."""
        super().__init__()
        self._only_pack, self._stamp = only, object()
        self.collections: list[Collection] = []
        self.find_resumables: Callable[[], Sequence[Resumable]] = list
        self.find_lessons: Callable[[], Sequence[Resumable]] = list
        self.home, self.collection_page, self._pages = (
            HomePage(),
            CollectionPage(),
            QStackedWidget(),
        )
        self._pages.addWidget(self.home)
        self._pages.addWidget(self.collection_page)
        self.home.game_chosen.connect(self._open_game)
        self.home.resumables.discarded.connect(self.reload)
        self.collection_list = QListWidget()
        self.collection_list.setAccessibleName("Games and packs")
        self.collection_list.setFont(scaled_font(self.font(), 1.05))
        self.collection_list.setIconSize(QSize(22, 22))
        self.collection_list.setFrameShape(QFrame.Shape.NoFrame)
        self.collection_list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.collection_list.viewport().setBackgroundRole(QPalette.ColorRole.Window)
        self.collection_list.setSpacing(3)
        self.collection_list.currentRowChanged.connect(self._show_page)
        settings_button = QPushButton("Settings")
        self.settings_menu = QMenu(settings_button)
        settings_button.setMenu(self.settings_menu)
        add_appearance_actions(self.settings_menu)
        column = QWidget()
        column.setFixedWidth((8 if only else 12) * self.fontMetrics().height())
        self._sidebar, row = QVBoxLayout(column), QHBoxLayout(self)
        self._sidebar.setContentsMargins(0, 4, 0, 16)
        self._sidebar.setSpacing(4)
        self._sidebar.addWidget(self.collection_list, 1)
        self._sidebar.addStretch()
        self._sidebar.addWidget(settings_button)
        self.collection_list.setHidden(only is not None)
        row.setContentsMargins(14, 18, 6, 0)
        row.setSpacing(18)
        row.addWidget(column)
        row.addWidget(self._pages, 1)

    @property
    def collection(self) -> Collection | None:
        """The collection that is on show, or None on the first page."""
        row = self.collection_list.currentRow()
        return self.collections[row - 1] if row > 0 else None

    def add_buttons(self, actions: Sequence[QAction]) -> None:
        """Add a button for each action, under the list of collections."""
        for action in actions:
            self._sidebar.insertWidget(self._sidebar.count() - 1, ActionButton(action))

    def reload(self, pack: Path | None = None) -> None:
        """Read the collections again, and select `pack` or else the page that was on show."""
        pack, previous = pack or self._only_pack, self.collection
        self._stamp = data_stamp()
        self.collections = (
            [pack_collection(self._only_pack)] if self._only_pack else all_collections()
        )

        def is_wanted(each: Collection) -> bool:
            if pack or not previous:
                return bool(pack) and each.pack == pack
            return (each.title, each.pack) == (previous.title, previous.pack)

        listed = self.collection_list
        listed.blockSignals(True)
        listed.clear()
        QListWidgetItem(icon("home"), "Home", listed)
        for each in self.collections:
            QListWidgetItem(_icon_of(each), one_line(each.title), listed)
        listed.setCurrentRow(
            next((n for n, c in enumerate(self.collections, 1) if is_wanted(c)), 0)
        )
        listed.blockSignals(False)
        self._show_page()

    def reload_if_changed(self) -> None:
        if self._stamp != data_stamp():
            self.reload()

    def show_collection(self, collection: Collection) -> None:
        keys = [(each.title, each.pack) for each in self.collections]
        if (key := (collection.title, collection.pack)) in keys:
            self.collection_list.setCurrentRow(keys.index(key) + 1)

    def focus_page(self) -> None:
        (self.collection_page if self.collection else self.home).setFocus()

    def _open_game(self, game: str) -> None:
        self.show_collection(next(each for each in self.collections if each.game == game))
        self.focus_page()

    def _show_page(self) -> None:
        if shown := self.collection:
            self.collection_page.show_collection(shown)
        else:
            self.home.count_medals(self.collections)
            self.home.resumables.show_cards(self.find_resumables())
            self.home.lessons.show_cards(self.find_lessons())
        self._pages.setCurrentWidget(self.collection_page if shown else self.home)
        self.page_changed.emit()


def _icon_of(collection: Collection) -> QIcon:
    if collection.game:
        return cover_icon(collection.game)
    return icon("pack" if collection.pack else "my-levels")
