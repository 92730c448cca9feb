"""The panel beside the board."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import (
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
)

from model.core.match import VisibleMatch
from model.core.seats import Seat
from model.core.text import pluralise
from model.games.duel.state import DuelView, points_to_win
from play.games.duel import text
from play.games.duel.colours import GOLD, NIGHT, PALE, SHOT
from play.graphics.drawing import pen
from play.keys.shortcuts import set_hint
from play.match.panel import SidePanel
from play.match.seat_card import SeatCard
from play.ui.theme import DARK, Theme, palette_of, with_alpha
from play.ui.widgets import label, scaled_font

_BACKGROUND = "#0e1118"


class DuelPanel(SidePanel):
    """Shows the round, both players' points and range, the order's buttons, and the log."""

    your_turn_text = "Your order"
    game_over_text = "The duel is over"
    advice_lines = 3

    def __init__(self, match: VisibleMatch) -> None:
        super().__init__(match)
        palette = palette_of(DARK)
        for role in (QPalette.ColorRole.Window, QPalette.ColorRole.Base):
            palette.setColor(role, QColor(_BACKGROUND))
        self.setPalette(palette)
        self.setAutoFillBackground(True)
        self._seats, self.goal_label = match.seats, label(wrap=True)
        self.cards = [_PlayerCard(number, seat) for number, seat in enumerate(match.seats)]
        self.confirm_button, self.clear_button = QPushButton(), QPushButton("Clear")
        self.confirm_button.setFont(scaled_font(self.font(), bold=True))
        self.confirm_button.setToolTip("Give this order")
        set_hint(self.clear_button, "toolTip", "Begin the order again ({duel.clear})")
        self.move_button = _ModeButton(
            "Move ({duel.move})", "A click on the board plans a move", PALE
        )
        self.shoot_button = _ModeButton(
            "Shoot ({duel.shoot})", "A click on the board plans a shot", SHOT
        )
        self.move_button.setChecked(True)
        group, modes = QButtonGroup(self), QHBoxLayout()
        for mode in (self.move_button, self.shoot_button):
            group.addButton(mode)
            modes.addWidget(mode)
        self.order_buttons = (*group.buttons(), self.confirm_button, self.clear_button)
        self.log = QPlainTextEdit(readOnly=True)
        self.log.setAccessibleName("What has happened")
        self.log.setFrameShape(QFrame.Shape.NoFrame)
        self.log.document().setDocumentMargin(0)
        self.log.setPlaceholderText("Each round's events appear here.")
        buttons = QHBoxLayout()
        buttons.addWidget(self.confirm_button, 1)
        buttons.addWidget(self.clear_button)
        for each in (*self.order_buttons, self.log):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the board
            each.setMinimumHeight(32)

        self.column.setSpacing(6)
        self.column.removeWidget(self.advice_label)  # it goes under the buttons
        for widget in (*self.cards, self.goal_label):
            self.column.addWidget(widget)
        self.column.addLayout(modes)
        self.column.addLayout(buttons)
        self.column.addWidget(self.advice_label)
        self.column.addWidget(self.log, 1)

    def show_view(self, view: DuelView) -> None:
        sentences = (
            text.describe_goal(view.total),
            text.describe_head_start(view.options, self._seats),
            text.house_rules(view.options),
        )
        self.goal_label.setText(" ".join(filter(None, sentences)))
        self.goal_label.setVisible(not view.outcome)
        for card in self.cards:
            card.show_view(view, highlighted=card.number == view.seat)


class _ModeButton(QPushButton):
    """Chooses what a click on the board plans. The chosen one is filled, and the other outlined."""

    def __init__(self, caption: str, tip: str, colour: str) -> None:
        super().__init__()
        set_hint(self, "text", caption)
        self.setCheckable(True)
        self.setToolTip(tip)
        self.setStyleSheet(
            f"QPushButton {{ border: 1px solid {colour}; border-radius: 5px; color: {colour};"
            f" background: {_BACKGROUND}; }}"
            f"QPushButton:checked {{ background: {colour}; color: {NIGHT}; font-weight: bold; }}"
            f"QPushButton:disabled {{ border-color: {DARK.line}; color: {DARK.faint};"
            f" background: {_BACKGROUND}; }}"
        )


class _PlayerCard(SeatCard[DuelView]):
    """Shows one player's points and range, as far as the viewer knows them."""

    background = "#171c28"

    def __init__(self, number: int, seat: Seat) -> None:
        super().__init__(number, seat)
        self.setFixedHeight(4 * self.fontMetrics().height() + 28)

    @property
    def theme(self) -> Theme:
        return DARK

    @property
    def _points(self) -> int | None:
        player, outcome = self.view.figures[self.number], self.view.outcome
        return outcome.scores[self.number] if outcome else player.points if player else None

    def details(self) -> tuple[str, str]:
        if (points := self._points) is None:
            return "? points", text.whereabouts(self.view, self.number)
        light_range = self.view.options.range_at(points)
        next_points = self.view.options.points_for_next_range(points)
        return (
            f"{pluralise(points, 'point')} · range {light_range}",
            f"Range {light_range + 1} at {next_points} points" if points else "Out",
        )

    def badge_rect(self) -> QRectF:
        side = 3 * self.fontMetrics().height() + 4
        return QRectF(9, 9, side, side)

    def paint_contents(self, painter: QPainter, colour: QColor) -> None:
        left = self.badge_rect().right() + 9
        rect = QRectF(left, 7, self.width() - left - 8, 0)
        for row in range(3):
            painter.setFont(scaled_font(self.font(), 1.25 if row == 1 else 1, bold=row == 1))
            rect.setHeight(painter.fontMetrics().height() + 1)
            self.paint_line(painter, row, rect, Qt.AlignmentFlag.AlignTop)
            rect.moveTop(rect.bottom())
        self._paint_bar(painter, QRectF(11, self.height() - 17, self.width() - 22, 7), colour)

    def _paint_bar(self, painter: QPainter, bar: QRectF, colour: QColor) -> None:
        """Paint a segment for each point needed to win, and outline the next that adds range."""
        points, needed = self._points or 0, points_to_win(self.view.total)
        segments = min(needed, 40)
        width = bar.width() / segments
        next_points = self.view.options.points_for_next_range(points)
        for segment in range(segments):
            ringed = points and segment == (next_points - 1) * segments // needed
            painter.setPen(pen(GOLD, 1) if ringed else Qt.PenStyle.NoPen)
            painter.setBrush(
                colour if segment < points * segments / needed else with_alpha(DARK.faint, 0.2)
            )
            painter.drawRoundedRect(QRectF(bar.x() + segment * width, bar.y(), width - 2, 7), 2, 2)
