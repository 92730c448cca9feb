"""What a board needs of the match that it shows, whether that is played here or at a host."""

from abc import abstractmethod
from typing import Any

from PySide6.QtCore import QObject, Signal

from model.core.match import Aid, VisibleMatch
from model.core.seats import Seat
from play.app.abstract import Abstract

PACE_MS = 260  # between a move and a bot's answer, so that each can be followed


class BaseController(Abstract, QObject):
    """Stands between a board and its match. The board reads views, and hands actions to `act`.

    `MatchController` runs a match in this process, and `GuestController` follows one at a host.
    """

    changed = Signal(bool)  # the match changed; true if by one more action, which may be animated
    refused = Signal(str)  # why a person's action was not taken
    hold_released = Signal()  # the board has finished showing a move
    aid_used = Signal(str)  # a person at this screen had help, which is an `Aid`

    keeps_records = True  # if false, a board stores none of the player's progress

    def __init__(self, match: VisibleMatch, parent: QObject | None) -> None:
        super().__init__(parent)
        self.match = match
        self.is_held = False
        self.designing = False  # it is a playtest, in which the designer may see everything
        self.allows_aids = True  # set it before the board is made, which then offers no help
        self.is_in_series = False  # every seat's result counts, so nobody may end it for all
        self.pace_ms = PACE_MS  # a board may lengthen it, so that bots wait for its animation
        # Whether people take turns at this screen and must not see each other's views.
        self.shared_screen = match.game.hidden_information and len(match.human_seats) > 1

    @property
    @abstractmethod
    def viewer(self) -> int | None:
        """The seat whose view is shown: that of the person to act, or of the last who did.

        It is None for an onlooker.
        """

    @property
    @abstractmethod
    def can_act(self) -> bool:
        """Whether the person at this screen may act now for `viewer`."""

    @property
    @abstractmethod
    def controllable_seats(self) -> tuple[int, ...]:
        """Of the seats whose turn it is, those that this person may play, even a bot's."""

    @abstractmethod
    def act(self, action: Any, seat: int | None = None) -> None:
        """Take an action for `viewer`, or the given seat. `changed` or `refused` follows."""

    def view(self) -> Any:
        """Return the viewer's present view."""
        return self.match.view(self.viewer)

    def use_aid(self, aid: Aid) -> None:
        """Note that the viewer has had help, which makes their result practice."""
        self.aid_used.emit(aid)

    def preview_aid(self, aid: Aid) -> None:
        """Note help before the first move. It is free, unless a restart is then taken back."""

    def set_held(self, held: bool) -> None:
        """Make the bots, the replay and the results wait while the board animates a move."""
        was_held, self.is_held = self.is_held, held
        if was_held and not held:
            self.hold_released.emit()


def seat_name(seat: Seat) -> str:
    """Return the seat's name, followed by its bot's if it has one."""
    return f"{seat.name} ({seat.bot} bot)" if seat.bot else seat.name
