"""One offer of Make It Fair: its changes drawn over the level, and its figures."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from editor.design.marks import MarksLayer, legend_of
from model.core.errors import as_sentence
from model.core.text import pluralise
from model.design.balancing import Figure, Offer
from play.graphics.image_export import make_scene, scene_image
from play.ui.icons import icon
from play.ui.theme import appearance
from play.ui.widgets import label

_PICTURE_SIZE = QSize(900, 800)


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
        self.apply_button = QPushButton(icon("fine", "good"), text, autoDefault=False)
        grid = QGridLayout()
        grid.setVerticalSpacing(2)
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
        uneven = [each.bots_text for each in offer.figures if each.verdict.kind == "unfair"]
        caveats = [f"It is not fair for {' or '.join(uneven)}."] if uneven else []
        self.best_label = label(bold=True)
        self.best_label.setStyleSheet(f"color: {theme.good}")
        layout, top = QVBoxLayout(self), QHBoxLayout()
        top.addWidget(self.best_label, 1)
        top.addWidget(label(legend_of(offer.changes.marks), faint=True))
        layout.addLayout(top)
        layout.addWidget(_Picture(offer), 1)
        layout.addWidget(self.changes_label)
        layout.addLayout(grid)
        layout.addWidget(label(" ".join([*caveats, *offer.warnings]), faint=True, wrap=True))
        layout.addWidget(self.apply_button)


def _short_text(figure: Figure) -> str:
    verdict = figure.verdict
    if not verdict.share.count:
        return "all draws"
    share = "always" if figure.is_repeated else verdict.share
    return f"seat {verdict.seat + 1}: {share}\n{figure.draws_text}".rstrip()


class _Picture(QWidget):
    """The edited level with its changes marked, as large as there is room for."""

    def __init__(self, offer: Offer) -> None:
        super().__init__()
        scene = make_scene(offer.level, appearance().theme)
        MarksLayer(scene, offer.changes.marks)
        self._image = scene_image(scene, _PICTURE_SIZE)
        self.setAccessibleName("The level after the changes")
        self.setMinimumSize(120, 90)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        smooth, place = Qt.TransformationMode.SmoothTransformation, QRect(QPoint(), size)
        place.moveCenter(self.rect().center())
        width = round(size.width() * self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.drawImage(place, self._image.scaledToWidth(width, smooth))
