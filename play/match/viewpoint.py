"""Choosing whose view of a secret game is shown."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QComboBox, QWidget

from model.core.game import GAME_MASTER
from play.match.controller import MatchController
from play.ui.icons import badge_pixmap, icon
from play.ui.widgets import add_action


class ViewpointSelector(QComboBox):
    """A combo box of the seats and the Game Master.

    A player may use it once the match is over. A designer, or someone who is only watching bots,
    may use it at any time.
    """

    changed = Signal()

    def __init__(self, page: QWidget, controller: MatchController, reveal_text: str) -> None:
        """`reveal_text` names the command that switches to the Game Master's view and back."""
        super().__init__()
        self._controller, match = controller, controller.match
        self._chosen: int | None = None
        for number, seat in enumerate(match.seats):
            self.addItem(QIcon(badge_pixmap(seat, 20)), seat.name[:16], number)
        self.addItem(icon("eye"), "Game Master", GAME_MASTER)
        self.setAccessibleName("Whose board is shown")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.activated.connect(lambda index: self._choose(self.itemData(index)))
        self.reveal_actions: list[QAction] = []  # offered as buttons on the results card
        self._key_actions: list[QAction] = []
        if match.game.hidden_information:  # other games have their own uses for these keys
            self.reveal_actions = [
                add_action(page, reveal_text, self._toggle_master, "viewpoint.reveal", "eye")
            ]
            self._key_actions = [
                *self.reveal_actions,
                add_action(page, "Next Board", self._choose_next, "viewpoint.next"),
            ]

    @property
    def seat(self) -> int | None:
        """The seat whose view to show: a seat's number, `GAME_MASTER`, or None for an onlooker."""
        return self._default_seat if self._chosen is None else self._chosen

    @property
    def _default_seat(self) -> int | None:
        viewer = self._controller.viewer
        return (
            GAME_MASTER
            if viewer is None and self._controller.match.game.hidden_information
            else viewer
        )

    def refresh(self) -> None:
        """Enable or disable the choice to suit the match, and select the seat on show."""
        match = self._controller.match
        can_choose = match.game.hidden_information and bool(
            self._controller.designing or match.outcome or not match.human_seats
        )
        self._chosen = self._chosen if can_choose else None
        self.setEnabled(can_choose and not self._controller.curtain_down)
        for action in self._key_actions:
            action.setEnabled(can_choose and not self._controller.curtain_down)
        self.setCurrentIndex(self.findData(self.seat))
        self.setToolTip(
            "Whose board is shown (V for the next, G for the Game Master's)"
            if can_choose
            else "The other boards can be seen once the match is over"
        )

    def _choose(self, seat: int | None) -> None:
        self._chosen = None if seat == self._default_seat else seat
        if self._chosen is not None:
            self._controller.use_aid("whole map")
        self.refresh()
        self.changed.emit()

    def _toggle_master(self) -> None:
        self._choose(None if self.seat == GAME_MASTER else GAME_MASTER)

    def _choose_next(self) -> None:
        self._choose(self.itemData((self.currentIndex() + 1) % self.count()))
