"""The panel beside the Corydoras board."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QGridLayout, QPlainTextEdit, QVBoxLayout, QWidget

from model.core.seats import Seat
from model.games.corydoras.level import CorydorasLevel
from play.games.corydoras import text
from play.match.base_controller import seat_name
from play.ui.icons import badge_pixmap
from play.ui.widgets import label


class CorydorasPanel(QWidget):
    """Shows whose turn it is, the scores, and where the latest points came from."""

    def __init__(self, level: CorydorasLevel, seats: Sequence[Seat]) -> None:
        super().__init__()
        self.setFixedWidth(max(380, 26 * self.fontMetrics().height()))
        self.turn_label, self.round_label = (
            label(size=1.45, bold=True, wrap=True),
            label(faint=True),
        )
        self.advice_label = label(wrap=True)
        self.advice_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice_label.setMinimumHeight(2 * self.fontMetrics().height() + 4)
        self.score_labels = [label(size=1.4, bold=True, wrap=True) for _ in seats]
        self.turn_log = QPlainTextEdit(readOnly=True)
        self.turn_log.setAccessibleName("The last turn, wave by wave")
        self.turn_log.setPlaceholderText("Each wave's points are explained here.")
        self.turn_log.setFrameShape(QFrame.Shape.NoFrame)
        self.turn_log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.turn_log.viewport().setBackgroundRole(QPalette.ColorRole.Base)

        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(1, 1)
        for number, (seat, percent) in enumerate(zip(seats, level.handicaps, strict=False)):
            handicap = f" · handicap {percent}%" if percent != 100 else ""
            picture, name = label(), seat_name(seat) + handicap
            picture.setPixmap(badge_pixmap(seat, 46))
            grid.addWidget(picture, 2 * number, 0, 2, 1)
            grid.addWidget(label(name, faint=True, wrap=True), 2 * number, 1)
            grid.addWidget(self.score_labels[number], 2 * number + 1, 1, Qt.AlignmentFlag.AlignTop)
            self.score_labels[number].setAccessibleName(f"{seat.name}'s score")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        for widget in (self.turn_label, self.round_label, self.advice_label):
            layout.addWidget(widget)
        layout.addLayout(grid)
        layout.addWidget(self.turn_log, 1)

    def show_scores(self, scores: Sequence[int]) -> None:
        for score_label, score in zip(self.score_labels, scores, strict=True):
            score_label.setText(text.format_exact(score))
