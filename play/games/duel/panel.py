"""The panel beside the board."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from model.core.seats import Seat
from model.core.text import pluralise
from model.games.duel.state import DuelView, points_to_win
from play.games.duel import text
from play.games.duel.colours import GOLD
from play.graphics.drawing import pen
from play.match.base_controller import seat_name
from play.ui.icons import paint_badge
from play.ui.theme import DARK, palette_of, with_alpha
from play.ui.widgets import label, scaled_font

_BACKGROUND, _CARD = "#0e1118", "#171c28"


class DuelPanel(QWidget):
    """Shows the round, both players' points and range, the order's buttons, and the log."""

    def __init__(self, seats: Sequence[Seat]) -> None:
        super().__init__()
        palette = palette_of(DARK)
        for role in (QPalette.ColorRole.Window, QPalette.ColorRole.Base):
            palette.setColor(role, QColor(_BACKGROUND))
        self.setPalette(palette)
        self.setAutoFillBackground(True)
        self.setFixedWidth(max(306, 21 * self.fontMetrics().height()))
        self.turn_label = label(size=1.45, bold=True, wrap=True)
        self.round_label, self.goal_label = label(faint=True), label(wrap=True)
        self.cards = [SeatCard(number, seat) for number, seat in enumerate(seats)]
        self.advice_label = label(wrap=True)
        self.advice_label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.advice_label.setMinimumHeight(4 * self.fontMetrics().height() + 4)
        self.confirm_button, self.clear_button = QPushButton(), QPushButton("Clear")
        self.confirm_button.setFont(scaled_font(self.font(), bold=True))
        self.confirm_button.setToolTip("Give this order")
        self.clear_button.setToolTip("Begin the order again (Del)")
        self.log = QPlainTextEdit(readOnly=True)
        self.log.setAccessibleName("What has happened")
        self.log.setFrameShape(QFrame.Shape.NoFrame)
        self.log.document().setDocumentMargin(0)
        self.log.setPlaceholderText("Each round's events appear here.")
        buttons = QHBoxLayout()
        buttons.addWidget(self.confirm_button, 1)
        buttons.addWidget(self.clear_button)
        for each in (self.confirm_button, self.clear_button, self.log):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keys stay with the board
            each.setMinimumHeight(36)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(8)
        for widget in (self.turn_label, self.round_label, *self.cards, self.goal_label):
            layout.addWidget(widget)
        layout.addSpacing(6)
        layout.addLayout(buttons)
        layout.addWidget(self.advice_label)
        layout.addWidget(self.log, 1)

    def show_view(self, view: DuelView) -> None:
        self.goal_label.setText(
            f"{_goal_text(view.total)} {text.house_rules(view.options)}".strip()
        )
        self.goal_label.setVisible(not view.outcome)
        for card in self.cards:
            card.show_view(view)


def _goal_text(total: int) -> str:
    needed = points_to_win(total)
    if needed >= total:
        return f"Only {pluralise(total, 'point')} in the game: the survivor wins."
    return f"{needed} of the {total} points in the game win it."


class SeatCard(QWidget):
    """One player's name, points and range, as far as the viewer knows them."""

    def __init__(self, number: int, seat: Seat) -> None:
        super().__init__()
        self._number, self._seat = number, seat
        self._view: DuelView | None = None
        self.setFixedHeight(4 * self.fontMetrics().height() + 28)
        self.setAccessibleName(seat_name(seat))

    @property
    def _points(self) -> int | None:
        assert self._view
        player, outcome = self._view.figures[self._number], self._view.outcome
        return outcome.scores[self._number] if outcome else player.points if player else None

    def lines(self) -> list[str]:
        """Return the card's three lines of text: the name, the points and a detail."""
        view, points = self._view, self._points
        assert view
        if points is None:
            return [seat_name(self._seat), "? points", text.whereabouts(view, self._number)]
        light_range, next_points = (
            view.options.range_at(points),
            view.options.points_for_next_range(points),
        )
        return [
            seat_name(self._seat),
            f"{pluralise(points, 'point')} · range {light_range}",
            f"Range {light_range + 1} at {next_points} points" if points else "Out",
        ]

    def show_view(self, view: DuelView) -> None:
        self._view = view
        self.setAccessibleDescription(", ".join(self.lines()[1:]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._view is None:
            return
        colour, line_height = DARK.seat_colour(self._seat.colour), self.fontMetrics().height()
        is_viewer = self._view.seat == self._number
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(pen(colour if is_viewer else DARK.line, 2 if is_viewer else 1))
            painter.setBrush(QColor(_CARD))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)
            paint_badge(
                painter, self._seat, QRectF(9, 9, 3 * line_height + 4, 3 * line_height + 4), DARK
            )
            text_rect = QRectF(3 * line_height + 22, 7, self.width() - 3 * line_height - 30, 0)
            for row, line in enumerate(self.lines()):
                painter.setFont(scaled_font(self.font(), 1.25 if row == 1 else 1, bold=row == 1))
                painter.setPen(QColor(DARK.faint if row == 2 else DARK.text))
                metrics, text_width = painter.fontMetrics(), int(text_rect.width())
                text_rect.setHeight(metrics.height() + 1)
                line = metrics.elidedText(line, Qt.TextElideMode.ElideRight, text_width)
                painter.drawText(text_rect, Qt.TextFlag.TextSingleLine, line)
                text_rect.moveTop(text_rect.bottom())
            self._paint_bar(painter, QRectF(11, self.height() - 17, self.width() - 22, 7), colour)

    def _paint_bar(self, painter: QPainter, bar: QRectF, colour: QColor) -> None:
        """Paint a segment for each point needed to win, and outline the next that adds range."""
        assert self._view
        points, needed = self._points or 0, points_to_win(self._view.total)
        segments = min(needed, 40)
        width, next_points = (
            bar.width() / segments,
            self._view.options.points_for_next_range(points),
        )
        for segment in range(segments):
            ringed = points and segment == (next_points - 1) * segments // needed
            painter.setPen(pen(GOLD, 1) if ringed else Qt.PenStyle.NoPen)
            painter.setBrush(
                colour if segment < points * segments / needed else with_alpha(DARK.faint, 0.2)
            )
            painter.drawRoundedRect(QRectF(bar.x() + segment * width, bar.y(), width - 2, 7), 2, 2)
