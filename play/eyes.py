"""Choosing whose view of a secret game is shown."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QComboBox, QWidget

from model.game import MASTER
from play.art import badge, icon
from play.table import Table
from play.widgets import command


class Eyes(QComboBox):
    """A combo box of the seats and the Game Master.

    A player may use it once the match is over. A designer, or someone who is only watching bots,
    may use it at any time.
    """

    changed = Signal()

    def __init__(self, page: QWidget, controller: Table) -> None:
        super().__init__()
        self._table, match = controller, controller.match
        self._chosen: int | None = None
        for number, seat in enumerate(match.seats):
            self.addItem(QIcon(badge(seat, 20)), seat.name[:16], number)
        self.addItem(icon("eye"), "Game Master", MASTER)
        self.setAccessibleName("Whose board is shown")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.activated.connect(lambda index: self._choose(self.itemData(index)))
        self.reveal: list[QAction] = []  # offered as buttons on the results card
        self._keys: list[QAction] = []
        if match.game.secret:  # other games have their own uses for these keys
            self.reveal = [command(page, "Whole Map", self._toggle_master, "G", "eye")]
            self._keys = [*self.reveal, command(page, "Next Board", self._choose_next, "V")]

    @property
    def seat(self) -> int | None:
        """The seat whose view to show: a seat's number, `MASTER`, or None for an onlooker."""
        return self._own if self._chosen is None else self._chosen

    @property
    def _own(self) -> int | None:
        viewer = self._table.viewer
        return MASTER if viewer is None and self._table.match.game.secret else viewer

    def refresh(self) -> None:
        """Enable or disable the choice to suit the match, and select the seat on show."""
        match = self._table.match
        can_choose = match.game.secret and bool(
            self._table.designing or match.outcome or not match.people
        )
        self._chosen = self._chosen if can_choose else None
        self.setEnabled(can_choose and not self._table.covered)
        for action in self._keys:
            action.setEnabled(can_choose and not self._table.covered)
        self.setCurrentIndex(self.findData(self.seat))
        self.setToolTip(
            "Whose board is shown (V for the next, G for the Game Master's)"
            if can_choose
            else "The other boards can be seen once the match is over"
        )

    def _choose(self, seat: int | None) -> None:
        self._chosen = None if seat == self._own else seat
        self.refresh()
        self.changed.emit()

    def _toggle_master(self) -> None:
        self._choose(None if self.seat == MASTER else MASTER)

    def _choose_next(self) -> None:
        self._choose(self.itemData((self.currentIndex() + 1) % self.count()))
