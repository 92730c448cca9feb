"""One offer of Make It Fair: its changes drawn over the level, and its figures."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
)

from editor.design.level_picture import LevelPicture
from editor.design.marks import legend_of
from model.core.errors import as_sentence
from model.core.text import pluralise
from model.design.balancing import Figure, Offer
from play.ui.icons import icon
from play.ui.theme import appearance
from play.ui.widgets import label


class OfferCard(QFrame):
    """Shows an offer, with a button that applies it."""

    def __init__(self, offer: Offer, before: Sequence[Figure], unit: str) -> None:
        super().__init__()
        self.offer, theme = offer, appearance().theme
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.changes_label = label(f"{'. '.join(offer.changes.lines)}.", bold=True, wrap=True)
        self.changes_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.changes_label.setMinimumHeight(2 * self.fontMetrics().lineSpacing())
        text = f"Apply: Change {pluralise(offer.changes.count, unit).title()}"
        self.apply_button = QPushButton(icon("scales"), text, autoDefault=False)
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(12)
        for column, heading in enumerate(("Wins", "Before", "After")):
            grid.addWidget(label(heading, faint=True), 0, column)
        for row, pair in enumerate(zip(before, offer.figures, strict=True), 1):
            grid.addWidget(label(pair[0].bots_text.capitalize(), wrap=True), row, 0)
            for column, figure in enumerate(pair, 1):
                is_unfair = figure.verdict.kind == "unfair"
                cell = label(_short_text(figure), bold=column == 2, wrap=True)
                cell.setToolTip(as_sentence(figure.full_text))
                cell.setStyleSheet(f"color: {theme.warning}" if is_unfair else "")
                grid.addWidget(cell, row, column)
        uneven = offer.unfair_for
        caveats = [f"It is not fair for {' or '.join(uneven)}."] if uneven else []
        caveat_label = label(" ".join([*caveats, *offer.warnings]), wrap=True)
        caveat_label.setStyleSheet(f"color: {theme.warning}")
        self.best_label = label(bold=True)
        self.best_label.setStyleSheet(f"color: {theme.good}")
        layout, top = QVBoxLayout(self), QHBoxLayout()
        top.addWidget(self.best_label, 1)
        top.addWidget(label(legend_of(offer.changes.marks), faint=True))
        layout.addLayout(top)
        layout.addWidget(LevelPicture(offer.level, offer.changes.marks), 1)
        layout.addWidget(self.changes_label)
        layout.addLayout(grid)
        layout.addWidget(caveat_label)
        layout.addWidget(self.apply_button)


def _short_text(figure: Figure) -> str:
    verdict = figure.verdict
    if not verdict.share.count:
        return "all draws"
    share = "always" if figure.is_repeated else str(verdict.share).replace(" ", "\N{NBSP}")
    return f"seat {verdict.seat + 1}: {share}\n{figure.draws_text}".rstrip()
