"""The panel beside the Corydoras board."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QToolButton

from model.core.match import VisibleMatch
from model.core.seats import Seat
from model.games.corydoras.level import CorydorasLevel
from play.app.application import bool_setting, settings
from play.graphics.drawing import draw_plate
from play.match.panel import SidePanel
from play.match.seat_card import SeatCard
from play.ui.widgets import label, scaled_font

_DETAILS_SETTING = "corydoras/details"


class SeatScore(NamedTuple):
    """What a seat's card shows."""

    headline: str
    remark: str
    share: float  # of the leader's score, or of the goal


class ScoreCard(SeatCard[SeatScore]):
    def __init__(self, number: int, seat: Seat) -> None:
        super().__init__(number, seat)
        self.setFixedHeight(round(3.5 * self.fontMetrics().height()) + 20)

    def details(self) -> tuple[str, str]:
        return self.view.headline, self.view.remark

    def badge_rect(self) -> QRectF:
        return QRectF(9, (self.height() - 52) / 2, 46, 46)

    def paint_contents(self, painter: QPainter, colour: QColor) -> None:
        line, top = self.fontMetrics().height(), 4.0
        for row, (size, height) in enumerate(((1.0, line), (1.45, 1.5 * line), (0.9, line))):
            painter.setFont(scaled_font(self.font(), size, bold=row == 1))
            box = QRectF(66, top, self.width() - 74, height)
            self.paint_line(painter, row, box, Qt.AlignmentFlag.AlignVCenter)
            top += height
        bar = QRectF(10, self.height() - 12, self.width() - 20, 5)
        draw_plate(painter, bar, 2.5, self.theme.line)
        bar.setWidth(bar.width() * self.view.share)
        draw_plate(painter, bar, 2.5, colour)


class CorydorasPanel(SidePanel):
    """Shows whose turn it is and the scores. How the points came about is a detail to open."""

    advice_lines = 3

    def __init__(self, match: VisibleMatch, level: CorydorasLevel) -> None:
        super().__init__(match)
        self.cards = [ScoreCard(number, seat) for number, seat in enumerate(match.seats)]
        self.notes_label = label(textwrap.shorten(level.notes, 400, placeholder="…"), wrap=True)
        self.details_button = QToolButton(autoRaise=True)
        self.details_button.setText("How the points add up")
        self.details_button.setCheckable(True)
        self.details_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.details_button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.turn_log = QPlainTextEdit(readOnly=True)
        self.turn_log.setAccessibleName("The last turns, wave by wave")
        self.turn_log.setPlaceholderText("Each wave's points are explained here.")
        self.turn_log.setFrameShape(QFrame.Shape.NoFrame)
        self.turn_log.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.turn_log.setMinimumHeight(2 * self.fontMetrics().height())
        self.turn_log.viewport().setBackgroundRole(QPalette.ColorRole.Base)
        for widget in (*self.cards, self.notes_label):
            self.column.addWidget(widget)
        self.column.addWidget(self.details_button, alignment=Qt.AlignmentFlag.AlignLeft)
        self.column.addWidget(self.turn_log, 1000)
        self.column.addStretch(1)
        self.notes_label.setContentsMargins(0, 6, 0, 6)
        self.notes_label.setVisible(level.has_goal and bool(level.notes))
        self.details_button.setChecked(bool_setting(_DETAILS_SETTING, False))
        self.details_button.toggled.connect(self._show_details)
        self.details_button.toggled.connect(lambda on: settings().setValue(_DETAILS_SETTING, on))
        self._show_details(self.details_button.isChecked())

    def show_scores(self, scores: Sequence[SeatScore], mover: int | None) -> None:
        for card, score in zip(self.cards, scores, strict=True):
            card.show_view(score, highlighted=card.number == mover)

    def _show_details(self, shown: bool) -> None:
        self.details_button.setArrowType(
            Qt.ArrowType.DownArrow if shown else Qt.ArrowType.RightArrow
        )
        self.turn_log.setVisible(shown)
