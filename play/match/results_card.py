"""The card beside a finished match: its medal, its ranking, and what to do next."""

from collections.abc import Sequence

from PySide6.QtCore import QEasingCurve, QRectF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QAction, QColor, QPainter, QPainterPath, QPaintEvent, QPalette
from PySide6.QtWidgets import (
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from model.core.medals import Medal, rank_of
from model.core.text import ordinal
from play.graphics.drawing import pen
from play.match.base_controller import seat_name
from play.match.board import Board
from play.scores.records import Award
from play.ui.clickables import ActionButton
from play.ui.game_art import medal_pixmap, paint_cover, paint_medal
from play.ui.icons import badge_pixmap, icon
from play.ui.theme import appearance, with_alpha
from play.ui.widgets import ElidedLabel, label

_CENTRED = Qt.AlignmentFlag.AlignCenter


class ResultsCard(QFrame):
    """Shows the game's picture with the medal, the results, and a button for each action."""

    close_requested = Signal()

    def __init__(
        self,
        parent: QWidget,
        board: Board,
        actions: Sequence[QAction],
        award: Award | None = None,
        best_text: str = "",
        extra: QWidget | None = None,
    ) -> None:
        """The board words the result. The first action is the main one.

        `best_text` is a line about the personal best. `extra` takes the place of the medals' list.
        """
        super().__init__(parent)
        self.board = board
        view = board.controller.view()
        self.setBackgroundRole(QPalette.ColorRole.Window)
        self.setAutoFillBackground(True)
        self.setFixedWidth(max(330, 22 * self.fontMetrics().height()))
        self.banner = _Banner(board.controller.match.level.game, award.medal if award else None)
        self.banner.close_button.clicked.connect(self.close_requested)
        self.headline = _centred(board.headline(view), 1.5, bold=True)
        self.medal_label = _centred(_describe_award(award, board) if award else "")
        self.best_label = _centred(best_text, bold=best_text.startswith("New"))

        body = QVBoxLayout(contents := QWidget())
        body.setContentsMargins(14, 8, 14, 0)
        body.setSpacing(7)
        body.addWidget(self.headline)
        if self.medal_label.text():
            body.addWidget(self.medal_label)
        if board.shows_ranking:
            body.addLayout(_ranking(board, view))
        else:
            body.addWidget(_centred(board.verdict(view, 0), 1.05))
        if award and not extra:
            body.addLayout(_figures(board.result_figures(view, award.seat)))
            body.addLayout(_medal_list(award))
        if best_text:
            body.addWidget(self.best_label)
        if extra:
            body.addWidget(extra)
        body.addStretch()
        scroll = QScrollArea(widgetResizable=True)
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(contents)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.banner)
        layout.addWidget(scroll, 1)
        layout.addLayout(_buttons([each for each in actions if each.isVisible()]))


class _Banner(QWidget):
    """A strip of the game's picture, onto which the medal drops."""

    def __init__(self, game: str, medal: Medal | None) -> None:
        super().__init__()
        self._game, self.medal = game, medal
        self.setFixedHeight(84)
        self.setAccessibleName(f"{medal.title()} medal" if medal else "")
        self.close_button = QToolButton(self)
        self.close_button.setIcon(icon("close"))
        self.close_button.setToolTip("Hide the results")
        self.close_button.setAccessibleName("Hide the results")
        corner = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
        QHBoxLayout(self).addWidget(self.close_button, alignment=corner)
        self._growth = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=450)
        self._growth.setEasingCurve(QEasingCurve.Type.OutBack)
        self._growth.valueChanged.connect(lambda: self.update())
        if medal and not appearance().reduce_motion:
            self._growth.start()
        else:
            self._growth.setCurrentTime(self._growth.duration())

    def paintEvent(self, event: QPaintEvent) -> None:
        shape, box, theme = QPainterPath(), QRectF(self.rect()), appearance().theme
        shape.addRect(box)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_cover(painter, self._game, shape)
            if self.medal:
                radius = 38 * self._growth.currentValue()
                painter.setPen(pen(QColor(theme.line), 1))
                painter.setBrush(with_alpha(theme.base, 0.92))
                painter.drawEllipse(box.center(), radius, radius)
                medal_box = QRectF(0, 0, 1.55 * radius, 1.55 * radius)
                medal_box.moveCenter(box.center())
                paint_medal(painter, self.medal, medal_box)


def _centred(text: str, size: float = 1.0, bold: bool = False, faint: bool = False) -> QLabel:
    result = label(text, size, bold, faint, wrap=True)
    result.setAlignment(_CENTRED)
    return result


def _describe_award(award: Award, board: Board) -> str:
    """Return which medal was won and how far the next is, or why the result is practice."""
    match = board.controller.match
    name = match.seats[award.seat].name if len(match.human_seats) > 1 else ""
    if award.practice:
        return f"Practice, with {award.practice}. It sets no best and wins no medal."
    won = f"{award.medal.title()} medal{f' for {name}' if name else ''}!" if award.medal else ""
    better = next((m for m in award.shortfalls if rank_of(m) > rank_of(award.medal)), None)
    return f"{won} {better.title()} needs {award.shortfalls[better]}.".strip() if better else won


def _ranking(board: Board, view: object) -> QVBoxLayout:
    """Each seat has a row of its own, so that only a long verdict shortens its name."""
    match, rows = board.controller.match, QVBoxLayout()
    assert match.outcome
    rows.setSpacing(1)
    places = match.outcome.places
    for seat in sorted(range(len(places)), key=places.__getitem__):
        row, place, picture = QHBoxLayout(), label(ordinal(places[seat]), bold=True), label()
        place.setFixedWidth(place.fontMetrics().horizontalAdvance("2nd") + 2)
        picture.setPixmap(badge_pixmap(match.seats[seat], 26))
        row.setSpacing(6)
        row.addWidget(place)
        row.addWidget(picture)
        row.addWidget(ElidedLabel(seat_name(match.seats[seat])), 1)
        row.addWidget(label("resigned" if seat in match.resigned else board.verdict(view, seat)))
        rows.addLayout(row)
    return rows


def _figures(figures: Sequence[tuple[str, str]]) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    for number, (value, caption) in enumerate(figures):
        row, column = divmod(number, 3)
        grid.addWidget(_centred(value, 1.2, bold=True), 2 * row, column)
        grid.addWidget(_centred(caption, 0.9, faint=True), 2 * row + 1, column)
        grid.setColumnStretch(column, 1)
    return grid


def _medal_list(award: Award) -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    grid.setColumnStretch(2, 1)
    for row, (medal, requirement) in enumerate(award.requirements.items()):
        is_won, picture = rank_of(medal) <= rank_of(award.medal), label()
        picture.setPixmap(medal_pixmap(medal, 22, 1 if is_won else 0.45))
        grid.addWidget(picture, row, 0)
        grid.addWidget(label(medal.title(), bold=is_won), row, 1)
        grid.addWidget(label(requirement, faint=not is_won, wrap=True), row, 2)
        grid.addWidget(label("✓" if is_won else "", bold=True), row, 3)
    return grid


def _buttons(actions: Sequence[QAction]) -> QGridLayout:
    """The main action has a row of its own, and the others go in pairs."""
    grid = QGridLayout()
    grid.setContentsMargins(14, 8, 14, 12)
    grid.setSpacing(5)
    for number, action in enumerate(actions):
        row, column = divmod(number + 1, 2) if number else (0, 0)
        is_alone = not number or (number == len(actions) - 1 and not column)
        grid.addWidget(ActionButton(action, not number), row, column, 1, 2 if is_alone else 1)
    for column in (0, 1):
        grid.setColumnStretch(column, 1)
    return grid
