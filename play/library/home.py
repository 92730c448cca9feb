"""The library's first page: the games, and whatever the player can go on with."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from model.core.registry import GAMES
from model.core.text import pluralise
from play.library.catalogue import Collection
from play.library.game_tile import CardButton, GameTile
from play.library.resumables import Resumable
from play.scores.records import stored_medals
from play.ui.game_art import paint_cover
from play.ui.icons import icon
from play.ui.widgets import ElidedLabel, confirm, label, showing_errors

_TILES_IN_A_ROW, _RESUMABLES_IN_A_ROW = 5, 3
_PICTURE_WIDTH = 52


class HomePage(QScrollArea):
    """A tile for each game, and under them a card for each thing to go on with."""

    game_chosen = Signal(str)
    discarded = Signal()

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tiles = {game: GameTile(game) for game in GAMES}
        self.resumable_cards: list[ResumableCard] = []
        self._continue_heading = label("Continue", 1.25, bold=True)
        tile_grid, self._resumable_grid = QGridLayout(), QGridLayout()
        for number, (game, tile) in enumerate(self.tiles.items()):
            tile_grid.addWidget(tile, *divmod(number, _TILES_IN_A_ROW))
            tile.clicked.connect(lambda _=False, game=game: self.game_chosen.emit(game))
        for grid, columns in (
            (tile_grid, _TILES_IN_A_ROW),
            (self._resumable_grid, _RESUMABLES_IN_A_ROW),
        ):
            grid.setSpacing(7)
            for column in range(columns):
                grid.setColumnStretch(column, 1)
        layout = QVBoxLayout(contents := QWidget())
        layout.setContentsMargins(0, 0, 14, 12)
        layout.setSpacing(10)
        layout.addWidget(label("What shall we play?", 2.0, bold=True))
        layout.addLayout(tile_grid)
        layout.addWidget(self._continue_heading)
        layout.addLayout(self._resumable_grid)
        layout.addStretch(1)
        self.setWidget(contents)
        self.setFocusProxy(next(iter(self.tiles.values())))

    def show_progress(
        self, collections: Sequence[Collection], resumables: Sequence[Resumable]
    ) -> None:
        for each in collections:
            if each.game:
                # Without a file of medals there is nothing to count, and a first launch is quicker.
                medals = stored_medals()
                won = sum(map(bool, map(medals.get, each.levels()))) if medals.path.exists() else 0
                count = len(each.entries)
                text = f"{won} of {count} medals" if won else pluralise(count, "level")
                self.tiles[each.game].medals_label.setText(text)
        for card in self.resumable_cards:
            card.hide()
            card.deleteLater()
        self.resumable_cards = [ResumableCard(each) for each in resumables]
        for number, card in enumerate(self.resumable_cards):
            self._resumable_grid.addWidget(card, *divmod(number, _RESUMABLES_IN_A_ROW))
            card.discard_button.clicked.connect(partial(self._discard, card.resumable))
        self._continue_heading.setVisible(bool(resumables))

    def _discard(self, resumable: Resumable) -> None:
        question = resumable.discard_question
        if resumable.discard and (not question or confirm(self, question, "Discard")):
            with showing_errors(self):
                resumable.discard()
            self.discarded.emit()


class ResumableCard(CardButton):
    """A small card that goes on with something when it is clicked, with a button to discard it."""

    def __init__(self, resumable: Resumable) -> None:
        super().__init__()
        self.resumable = resumable
        self.setAccessibleName(f"{resumable.title}. {resumable.caption}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.discard_button = QToolButton(autoRaise=True)
        self.discard_button.setIcon(icon("trash"))
        self.discard_button.setToolTip("Discard")
        self.discard_button.setAccessibleName(f"Discard {resumable.title}")
        row, texts = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(_PICTURE_WIDTH + 9, 9, 5, 9)
        row.setSpacing(0)
        texts.setSpacing(1)
        texts.addWidget(ElidedLabel(resumable.title, bold=True))
        texts.addWidget(ElidedLabel(resumable.caption, 0.9, faint=True))
        row.addLayout(texts, 1)
        row.addWidget(self.discard_button)
        self.discard_button.setVisible(resumable.discard is not None)
        # Queued, since going on reloads the page and so deletes this card.
        self.clicked.connect(lambda: QTimer.singleShot(0, self.window(), resumable.resume))

    def paint_picture(self, painter: QPainter, card: QPainterPath) -> None:
        left = QPainterPath()
        left.addRect(QRectF(0, 0, _PICTURE_WIDTH, self.height()))
        paint_cover(painter, self.resumable.game, card & left)
