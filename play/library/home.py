"""The library's first page: the games, and whatever the player can go on with."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from model.core.registry import GAMES
from model.core.text import pluralise
from play.library.catalogue import Collection
from play.library.game_tile import GameTile
from play.library.resumable_cards import Resumable, ResumableCard, ResumableSection
from play.scores.records import stored_medals
from play.ui.widgets import label

_TILES_IN_A_ROW = 5


class HomePage(QScrollArea):
    """A tile for each game, and under them what there is to go on with or to learn."""

    game_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tiles = {game: GameTile(game) for game in GAMES}
        self.resumables, self.lessons = ResumableSection("Continue"), ResumableSection("New here?")
        grid = QGridLayout()
        grid.setSpacing(7)
        for number, (game, tile) in enumerate(self.tiles.items()):
            grid.addWidget(tile, *divmod(number, _TILES_IN_A_ROW))
            grid.setColumnStretch(number % _TILES_IN_A_ROW, 1)
            tile.clicked.connect(lambda _=False, game=game: self.game_chosen.emit(game))
        layout = QVBoxLayout(contents := QWidget())
        layout.setContentsMargins(0, 0, 14, 12)
        layout.setSpacing(12)
        self._heading = QHBoxLayout()
        self._heading.addWidget(label("What shall we play?", 2.0, bold=True), 2)
        layout.addLayout(self._heading)
        layout.addLayout(grid)
        layout.addWidget(self.resumables)
        layout.addWidget(self.lessons)
        layout.addStretch(1)
        self.setWidget(contents)
        self.setFocusProxy(next(iter(self.tiles.values())))

    def feature(self, resumable: Resumable) -> ResumableCard:
        """Put a card beside the heading, and return it."""
        self._heading.addWidget(card := ResumableCard(resumable), 1)
        return card

    def count_medals(self, collections: Sequence[Collection]) -> None:
        """Show on each game's tile how many of its levels have a medal."""
        medals = stored_medals()
        for each in collections:
            if each.game:
                # Without a file of medals no level need be read, and a first launch is quicker.
                won = medals.count(each.levels()) if medals.path.exists() else 0
                count = len(each.entries)
                text = f"{won} of {count} medals" if won else pluralise(count, "level")
                self.tiles[each.game].medals_label.setText(text)
