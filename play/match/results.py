"""The end of a match: its sound, and when and where the results card is shown."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

from model.core.match import VisibleMatch
from play.audio.playback import play_sound
from play.match.board import Board
from play.match.results_card import ResultsCard

_LAST_MOVE_MS = 700  # the results wait this long, so that the finish can be seen


def play_end_sound(match: VisibleMatch) -> None:
    winners = set(match.outcome.winners if match.outcome else ())
    play_sound("lose" if match.human_seats and winners.isdisjoint(match.human_seats) else "win")


class ResultsOverlay(QObject):
    """Shows a results card once the last move has been seen, in place of the board's side panel."""

    def __init__(self, parent: QWidget, make_card: Callable[[], ResultsCard | None]) -> None:
        """`make_card` returns a new card, or None if there is nothing to show now."""
        super().__init__(parent)
        self.card: ResultsCard | None = None
        self._make_card = make_card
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
        if card := self._make_card():
            self.card = card
            card.setParent(card.board)
            card.close_requested.connect(self.hide)
            card.board.make_room_at_right(card.width())
            card.board.installEventFilter(self)
            self._place()
            card.show()

    def refresh(self) -> None:
        """Make the card again, if one is on show."""
        if self.card:
            self.show()

    def hide(self) -> None:
        """Remove the card, and cancel any that is scheduled."""
        self._timer.stop()
        if card := self.card:
            self.card = None
            card.board.removeEventFilter(self)
            card.board.make_room_at_right(0)
            if card.isAncestorOf(card.board.window().focusWidget() or card.board):
                card.board.setFocus()
            card.hide()
            card.deleteLater()

    def _place(self) -> None:
        if card := self.card:
            card.setGeometry(
                card.board.width() - card.width(), 0, card.width(), card.board.height()
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
