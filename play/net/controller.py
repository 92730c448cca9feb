"""A hosted match as a guest's board meets it: views arrive, and actions are sent to the host."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer

from model.core.game import Outcome
from model.core.level import Level
from model.core.registry import game_of
from model.core.seats import Seat
from model.net.messages import Turn
from play.match.base_controller import BaseController
from play.net.client import Client

_REMEMBERED_STEPS, _MAX_STEPS_BEHIND = 40, 8


class RemoteMatch:
    """The `VisibleMatch` of a guest. It holds only the views that the host has sent lately."""

    turn: Turn  # the latest; `add_turn` must be called before anything is read

    def __init__(self, level: Level, seats: Sequence[Seat], seat: int | None) -> None:
        self.game, self.level, self.seats = game_of(level), level, tuple(seats)
        self.own_seat = seat  # None for a watcher
        self.resigned: tuple[int, ...] = ()
        self._views: dict[int, Any] = {}  # by the number of actions taken

    def add_turn(self, turn: Turn, view: Any) -> None:
        self.turn, self._views[turn.step] = turn, view
        for step in [each for each in self._views if each < turn.step - _REMEMBERED_STEPS]:
            del self._views[step]

    @property
    def to_act(self) -> tuple[int, ...]:
        return self.turn.to_act

    @property
    def outcome(self) -> Outcome | None:
        return self.turn.outcome

    @property
    def human_seats(self) -> list[int]:
        return [] if self.own_seat is None else [self.own_seat]

    def view(self, seat: int | None) -> Any:
        return self._views[self.turn.step]

    def views(self, counts: range, seat: int | None) -> list[Any]:
        return [self._views[count] for count in counts if count in self._views]


class GuestController(BaseController):
    """Feeds the host's turns to a board. They queue while the board animates an earlier one."""

    match: RemoteMatch

    def __init__(self, match: RemoteMatch, client: Client, parent: QObject) -> None:
        super().__init__(match, parent)
        self._client, self._queued_turns = client, deque[tuple[Turn, Any]]()
        self.hold_released.connect(lambda: QTimer.singleShot(0, self, self._show_next))
        client.refused.connect(self._on_refused)
        self.allows_aids = client.evening is None or client.evening.hints
        self.aid_used.connect(client.report_aid)

    @property
    def viewer(self) -> int | None:
        return self.match.own_seat

    @property
    def can_act(self) -> bool:
        return self._client.can_act and not self._queued_turns and self.viewer in self.match.to_act

    @property
    def controllable_seats(self) -> tuple[int, ...]:
        return tuple(self.match.human_seats) if self.can_act else ()

    def act(self, action: Any, seat: int | None = None) -> None:
        if self.can_act:
            self._client.act(action)

    def receive(self, turn: Turn, view: Any) -> None:
        """Queue a turn from the host, and show it as soon as the board is free."""
        self._queued_turns.append((turn, view))
        self.match.resigned = resigned_seats(self._client)
        self._show_next()

    def _show_next(self) -> None:
        queue = self._queued_turns
        while queue and (not self.is_held or len(queue) > _MAX_STEPS_BEHIND):
            last, (turn, view) = self.match.turn, queue.popleft()
            self.match.add_turn(turn, view)
            if not turn.missed:
                self.changed.emit(turn.step == last.step + 1 and not last.missed)

    def _on_refused(self, reason: str) -> None:
        self.changed.emit(False)  # the board must offer the turn again
        self.refused.emit(reason)


def resigned_seats(client: Client) -> tuple[int, ...]:
    """Return the seats that the host says have resigned, less any that there are not."""
    seats = len(client.lobby.places) if client.lobby else 0
    return tuple(seat for seat in client.evening.resigned if seat < seats) if client.evening else ()
