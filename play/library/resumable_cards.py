"""Small cards for the things that a player can go on with."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QTimer, Signal
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import (
    QGridLayout,
    QHBoxLayout,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from play.library.game_tile import CardButton
from play.ui.game_art import paint_cover
from play.ui.icons import icon
from play.ui.widgets import ElidedLabel, confirm, label, showing_errors

_CARDS_IN_A_ROW, _PICTURE_WIDTH = 3, 52


class Resumable(NamedTuple):
    """One thing to go on with."""

    title: str
    caption: str
    game: str  # whose picture it gets; empty for none
    resume: Callable[[], None]
    discard: Callable[[], None] | None = None
    discard_question: str = ""  # if empty, it is discarded without asking


class ResumableSection(QWidget):
    """A heading over rows of cards. It hides while it has none."""

    discarded = Signal()

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.cards: list[ResumableCard] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(7)
        self._grid.addWidget(label(heading, 1.25, bold=True), 0, 0, 1, _CARDS_IN_A_ROW)
        for column in range(_CARDS_IN_A_ROW):
            self._grid.setColumnStretch(column, 1)

    def show_cards(self, resumables: Sequence[Resumable]) -> None:
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards = [ResumableCard(each) for each in resumables]
        for number, card in enumerate(self.cards, _CARDS_IN_A_ROW):
            self._grid.addWidget(card, *divmod(number, _CARDS_IN_A_ROW))
            card.discard_button.clicked.connect(
                lambda _=False, card=card: self._discard(card.resumable)
            )
        self.setVisible(bool(resumables))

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
