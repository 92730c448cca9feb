"""The end of a match: the results card, the sound, and personal bests."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QPalette
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from model.core.errors import Refused
from model.core.match import Match, VisibleMatch
from model.files.bests import PersonalBest, PersonalBests
from play.app.application import data_path
from play.audio.playback import play_sound
from play.match.base_controller import seat_name
from play.match.board import Board
from play.match.progress import record_progress
from play.ui.icons import badge_pixmap
from play.ui.widgets import label

_LAST_MOVE_MS = 700  # the results wait this long, so that the finish can be seen


def personal_bests() -> PersonalBests:
    return PersonalBests(data_path("bests.json"))


def record_bests(match: Match) -> str:
    """Record people's progress and scores. Return a line about the personal best, if any."""
    bests, unit, beaten = personal_bests(), match.game.score_unit, False
    record_progress(match)
    try:
        for seat in match.human_seats:
            if (score := match.game.personal_best(match.state, seat)) is not None:
                beaten |= bests.save_if_better(
                    match.level, PersonalBest(score, match.seats[seat].name)
                )
    except Refused as error:
        return f"The personal best could not be kept. {error}"
    if best := bests.get(match.level):
        by = f", by {best.name}" if match.game.has_seat_choice else ""
        return f"{'New personal' if beaten else 'Personal'} best: {best.score:,} {unit}{by}"
    return ""


def play_end_sound(match: VisibleMatch) -> None:
    winners = set(match.outcome.winners if match.outcome else ())
    play_sound("lose" if match.human_seats and winners.isdisjoint(match.human_seats) else "win")


def ordinal(place: int) -> str:
    """Return "1st", "2nd" and so on. It is right up to 20."""
    return f"{place}{({1: 'st', 2: 'nd', 3: 'rd'}).get(place, 'th')}"


class ResultsCard(QFrame):
    """The card over a finished match: a headline, the ranking, and a button for each action."""

    def __init__(
        self, parent: QWidget, board: Board, actions: Sequence[QAction], best_text: str = ""
    ) -> None:
        """The board words the result. `best_text` is a line about the personal best."""
        super().__init__(parent)
        match, view = board.controller.match, board.controller.view()
        outcome = match.outcome
        assert outcome
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setMinimumWidth(460)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(28, 22, 28, 22)
        layout.setSpacing(14)
        self.headline = label(board.headline(view), 1.9, bold=True, wrap=True)
        self.headline.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(self.headline)

        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(2, 1)
        ranked = sorted(range(len(match.seats)), key=outcome.places.__getitem__)
        if not board.shows_ranking:
            verdict = label(board.verdict(view, 0), 1.2)
            verdict.setAlignment(Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(verdict, 0, 2)
        for row, seat in enumerate(ranked if board.shows_ranking else ()):
            picture = label()
            picture.setPixmap(badge_pixmap(match.seats[seat], 38))
            grid.addWidget(label(ordinal(outcome.places[seat]), 1.2, bold=True), row, 0)
            grid.addWidget(picture, row, 1)
            grid.addWidget(label(seat_name(match.seats[seat])), row, 2)
            grid.addWidget(label(board.verdict(view, seat)), row, 3, Qt.AlignmentFlag.AlignRight)
        layout.addLayout(grid)
        self.best_label = label(best_text, bold=best_text.startswith("New"), wrap=True)
        self.best_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        layout.addWidget(self.best_label)
        self.best_label.setVisible(bool(best_text))

        buttons = QHBoxLayout()
        for action in (each for each in actions if each.isVisible()):
            button = QPushButton(action.icon(), action.iconText())
            button.clicked.connect(action.trigger)
            buttons.addWidget(button)
        layout.addLayout(buttons)


class ResultsOverlay(QObject):
    """Shows a results card after the last move has been seen, and keeps it centred on a widget."""

    def __init__(self, over: QWidget, make_card: Callable[[], ResultsCard | None]) -> None:
        """`make_card` returns a new child of `over`, or None if there is nothing to show now."""
        super().__init__(over)
        self.card: ResultsCard | None = None
        self._covered, self._make_card = over, make_card
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.show)

    def schedule(self, board: Board, wait: bool = True) -> None:
        """Show the card soon, if the board's match is over and the board is not holding it up.

        With `wait`, there is time to see the last move first.
        """
        if board.controller.match.outcome and not board.controller.is_held:
            self._timer.start(max(_LAST_MOVE_MS, board.step_ms) if wait else 0)

    def show(self) -> None:
        """Show a new card now, in place of any other."""
        self.hide()
        self.card = self._make_card()
        if self.card:
            self.card.show()
            self._centre()
            self._covered.installEventFilter(self)

    def refresh(self) -> None:
        """Make the card again, if one is on show."""
        if self.card:
            self.show()

    def hide(self) -> None:
        """Remove the card, and cancel any that is scheduled."""
        self._timer.stop()
        if card := self.card:
            self.card = None
            self._covered.removeEventFilter(self)
            card.hide()
            card.deleteLater()

    def _centre(self) -> None:
        if self.card:
            self.card.adjustSize()
            self.card.move(self._covered.rect().center() - self.card.rect().center())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._centre()
        return False
