"""The panel beside the Corydoras board."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QGridLayout, QPlainTextEdit

from model.core.match import VisibleMatch
from model.games.corydoras.level import CorydorasLevel
from play.games.corydoras import text
from play.match.base_controller import seat_name
from play.match.panel import SidePanel
from play.ui.icons import badge_pixmap
from play.ui.widgets import label


class CorydorasPanel(SidePanel):
    """Shows whose turn it is, the scores, and where the latest points came from."""

    min_width, width_in_lines = 380, 26
    advice_lines = 2

    def __init__(self, match: VisibleMatch, level: CorydorasLevel) -> None:
        super().__init__(match)
        self.score_labels = [label(size=1.4, bold=True, wrap=True) for _ in match.seats]
        self.turn_log = QPlainTextEdit(readOnly=True)
        self.turn_log.setAccessibleName("The last turn, wave by wave")
        self.turn_log.setPlaceholderText("Each wave's points are explained here.")
        self.turn_log.setFrameShape(QFrame.Shape.NoFrame)
        self.turn_log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.turn_log.viewport().setBackgroundRole(QPalette.ColorRole.Base)

        grid = QGridLayout()
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(1, 1)
        for number, (seat, percent) in enumerate(zip(match.seats, level.handicaps, strict=False)):
            handicap = f" · handicap {percent}%" if percent != 100 else ""
            picture, name = label(), seat_name(seat) + handicap
            picture.setPixmap(badge_pixmap(seat, 46))
            grid.addWidget(picture, 2 * number, 0, 2, 1)
            grid.addWidget(label(name, faint=True, wrap=True), 2 * number, 1)
            grid.addWidget(self.score_labels[number], 2 * number + 1, 1, Qt.AlignmentFlag.AlignTop)
            self.score_labels[number].setAccessibleName(f"{seat.name}'s score")
        self.column.addLayout(grid)
        self.column.addWidget(self.turn_log, 1)

    def show_scores(self, scores: Sequence[int], resigned: Sequence[int]) -> None:
        for seat, (score_label, score) in enumerate(zip(self.score_labels, scores, strict=True)):
            score_label.setText(text.format_exact(score) + " · resigned" * (seat in resigned))
