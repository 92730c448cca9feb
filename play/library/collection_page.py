"""The library's page for one game or pack: its levels, and its championship."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QTabBar, QVBoxLayout, QWidget

from model.core.errors import one_line
from play.championship.page import ChampionshipPage
from play.championship.store import ChampionshipStore
from play.library.card_text import card_status, describe_goal, describe_players
from play.library.catalogue import Collection
from play.library.level_grid import LevelGrid
from play.scores.benchmarks import BenchmarkFinder
from play.scores.records import stored_medals
from play.ui.clickables import ActionButton
from play.ui.icons import icon
from play.ui.widgets import ElidedLabel, label

_SECONDS_FOR_A_PAR = 3  # a huge track's card goes without, until the track has been played


class CollectionPage(QWidget):
    """A heading with the collection's commands, over two tabs."""

    def __init__(self) -> None:
        super().__init__()
        self.collection = Collection("", ())
        finder = BenchmarkFinder(self, _SECONDS_FOR_A_PAR)
        self.level_grid = LevelGrid(
            "Levels",
            lambda level: describe_goal(level, finder),
            for_players=True,
            status=card_status,
        )
        finder.found.connect(self.level_grid.refresh_texts)
        self.level_grid.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.championship = ChampionshipPage()
        self.heading, self.description = ElidedLabel(size=2.0, bold=True), label(wrap=True)
        self.facts = label(faint=True)
        self.tabs, self._stack = QTabBar(expanding=False, drawBase=False), QStackedWidget()
        self.tabs.addTab(icon("medal"), "Levels")
        self.tabs.addTab(icon("trophy"), "Championship")
        self.tabs.currentChanged.connect(self._show_tab)
        self._stack.addWidget(self.level_grid)
        self._stack.addWidget(self.championship)
        layout, self._top, middle = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        layout.setContentsMargins(0, 0, 0, 0)
        self._top.setContentsMargins(0, 0, 14, 0)
        self._top.addWidget(self.heading, 1)
        middle.setContentsMargins(0, 2, 14, 2)
        middle.addWidget(self.tabs)
        middle.addStretch()
        middle.addWidget(self.facts)
        layout.addLayout(self._top)
        layout.addWidget(self.description)
        layout.addLayout(middle)
        layout.addWidget(self._stack, 1)
        self.setFocusProxy(self.level_grid)

    @property
    def shows_championship(self) -> bool:
        return self.tabs.currentIndex() == 1

    def add_buttons(self, *actions: QAction) -> None:
        """Add a button for each action, beside the heading."""
        for action in actions:
            self._top.addWidget(ActionButton(action))

    def show_collection(self, shown: Collection) -> None:
        """Show a collection. The tab stays as it is only if the collection does."""
        is_same = shown.championship_name == self.collection.championship_name
        self.collection, levels = shown, shown.levels()
        self.heading.setText(one_line(shown.title))
        won = stored_medals().count(levels)
        facts = [describe_players(shown.game)] if shown.game else []
        self.facts.setText(" · ".join([*facts, f"{won} of {len(levels)} medals"]) if levels else "")
        self.tabs.setVisible(shown.championship_name is not None)
        self.level_grid.show_entries(shown.entries)
        if not is_same:
            self.tabs.setCurrentIndex(0)
        self._show_tab()

    def show_championship(self) -> None:
        self.tabs.setCurrentIndex(1)

    def _show_tab(self) -> None:
        self._stack.setCurrentIndex(self.tabs.currentIndex())
        notes = self.collection.description  # the table needs the room of all but the first line
        self.description.setText(notes.partition("\n")[0] if self.shows_championship else notes)
        if self.shows_championship and (name := self.collection.championship_name):
            store = ChampionshipStore(name, self.collection.levels())
            self.championship.show_championship(store, self.collection.title)
