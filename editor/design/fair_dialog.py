"""Make It Fair: searches for small edits that even a level's seats, and offers up to three."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from editor.design.level_picture import LevelPicture
from editor.design.offer_card import OfferCard
from editor.lab.bot_chooser import BotChooser
from editor.lab.pool_job import PoolJob
from editor.tools.level_editor import LevelEditor
from model.core.errors import as_sentence
from model.core.registry import game_of
from model.design.balancer import balancer_of
from model.design.balancing import MAX_OFFERS, BalanceRequest, BalanceResult, Offer, balance
from play.ui.icons import icon
from play.ui.spin_boxes import IntSpinBox
from play.ui.widgets import label

_SEARCHING = "Bots are trying small edits. An offer can be applied as soon as it appears."
_WHAT_NEXT = "It may help to allow more changes, to unlock something, or to search again."
_FRESH = "Shares are of decided games, on seeds that the search never saw."


class FairDialog(QDialog):
    """The search begins at once, and again whenever a setting is changed."""

    def __init__(self, parent: QWidget, level_editor: LevelEditor[Any]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make it fair")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._editor, self._level, self._seed = level_editor, level_editor.document.level, 0
        self._balancer = balancer_of(self._level)
        self.cards: list[OfferCard] = []
        self._last_words = ""  # under the level, once a search has ended without an offer
        self.summary_label, self.status_label = label(bold=True, wrap=True), label(wrap=True)
        # What fills the room that offers have not taken.
        self._filler, self._picture = QWidget(), LevelPicture(self._level)
        self.hint_label = label(wrap=True)
        self.hint_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.kind_boxes = {name: QCheckBox(text) for name, text in self._balancer.kinds.items()}
        self.changes_box = IntSpinBox(minimum=1, maximum=200, value=BalanceRequest.max_changes)
        self.changes_box.set_unit(f" {self._balancer.unit}s")
        self.changes_box.setKeyboardTracking(False)
        self.changes_box.setAccessibleName("The most that may change")
        self.bot_chooser = BotChooser()
        self.bot_chooser.set_seat_count(game_of(self._level).default_seat_count(self._level))
        self.progress_bar = QProgressBar(textVisible=False)
        self.progress_bar.setAccessibleName("The search's progress")
        self.search_button = QPushButton(autoDefault=False)
        close_button = QPushButton("Close", autoDefault=False)
        self._cards_row = QHBoxLayout()
        self._lay_out(close_button)
        self.job = PoolJob(self)
        self.job.produced.connect(self._show_result)
        self.job.progressed.connect(self.progress_bar.setValue)
        self.job.ended.connect(self._show_end)
        for box in self.kind_boxes.values():
            box.setChecked(True)
            box.clicked.connect(self._search)
        self.changes_box.valueChanged.connect(self._search)
        self.bot_chooser.chosen.connect(self._search)
        self.search_button.clicked.connect(self._cancel_or_search_again)
        close_button.clicked.connect(self.reject)
        self.finished.connect(self.job.stop)
        self.resize(1060, 600)
        self._search()
        self.search_button.setFocus()

    def _lay_out(self, close_button: QPushButton) -> None:
        settings, buttons, layout = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        for widget in (label("May change"), *self.kind_boxes.values(), label("at most")):
            settings.addWidget(widget)
        settings.addWidget(self.changes_box)
        settings.addStretch()
        settings.addWidget(label("Fair for"))
        settings.addWidget(self.bot_chooser)
        buttons.addWidget(self.status_label, 1)
        for widget in (self.progress_bar, self.search_button, close_button):
            buttons.addWidget(widget)
        filler = QVBoxLayout(self._filler)
        filler.addWidget(self._picture, 1)
        filler.addWidget(self.hint_label)
        self._cards_row.addWidget(self._filler)
        layout.addLayout(settings)
        layout.addWidget(self.summary_label)
        layout.addLayout(self._cards_row, 1)
        layout.addLayout(buttons)

    def _search(self) -> None:
        keep = frozenset(name for name, box in self.kind_boxes.items() if not box.isChecked())
        bots, most = self.bot_chooser.bots, self.changes_box.value()
        self.job.start(partial(balance, BalanceRequest(self._level, bots, self._seed, most, keep)))
        self.summary_label.setText("Bots are playing the level as it is…")
        self._last_words = ""
        self._show_cards([])
        self._show_state("")

    def _cancel_or_search_again(self) -> None:
        if self.job.is_running:
            self.job.stop()
            self._show_state("The search was cancelled.")
        else:
            self._seed += 1
            self._search()

    def _show_result(self, result: BalanceResult) -> None:
        self.summary_label.setText(result.summary)
        if result.is_finished and not result.offers:
            others = result.other_bots_lines
            self._last_words = "\n".join(others if result.was_fair else [*others, _WHAT_NEXT])
        old = {card.offer.level: card for card in self.cards}
        # A card keeps its place, so that a new one cannot slide under the pointer.
        new = [offer for offer in result.offers if offer.level not in old]
        cards = [OfferCard(offer, result.before, self._balancer.unit) for offer in new]
        for card in cards:
            card.apply_button.clicked.connect(partial(self._apply, card.offer))
        self._show_cards([*self.cards, *cards])
        for card in self.cards:
            is_best = len(self.cards) > 1 and card.offer.level == result.offers[0].level
            card.best_label.setText("Best offer" if is_best else "")

    def _show_cards(self, cards: list[OfferCard]) -> None:
        for card in self.cards:
            if card not in cards:
                self._cards_row.removeWidget(card)
                card.hide()
                card.deleteLater()
        for place, card in enumerate(cards):
            if card not in self.cards:
                self._cards_row.insertWidget(place, card, 1)
        self.cards = cards
        self._cards_row.setStretchFactor(self._filler, MAX_OFFERS - len(cards))
        self._filler.setVisible(len(cards) < MAX_OFFERS)
        self._picture.setVisible(not cards)

    def _show_end(self, why: str) -> None:
        if why:
            self.summary_label.setText(as_sentence(f"it cannot be made fair: {why}"))
        self._show_state("")

    def _show_state(self, note: str) -> None:
        is_running = self.job.is_running
        self.status_label.setText(note or _FRESH)
        self.hint_label.setText(_SEARCHING if is_running else self._last_words)
        self.progress_bar.setVisible(is_running)
        self.search_button.setText("Cancel" if is_running else "Search Again")
        self.search_button.setIcon(icon("close" if is_running else "restart"))

    def _apply(self, offer: Offer) -> None:
        if self._editor.edit("Make it fair", lambda: offer.level):
            self._editor.message_posted.emit(f"{'. '.join(offer.changes.lines)}.")
        self.accept()
