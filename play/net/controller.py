"""A hosted match, as a guest's board meets it: views that come, and actions that go."""

from collections import deque
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QObject, QTimer

from model.core.bot_loop import SeatBot
from model.core.game import Outcome
from model.core.level import Level
from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import Seat
from model.net.messages import Turn
from play.match.controller import MatchController
from play.net.client import Client

_REMEMBERED_STEPS, _MAX_STEPS_BEHIND = 40, 8  # steps


class RemoteMatch(Match):
    """It has no state, seed or log: only what the host has told one seat."""

    def __init__(self, level: Level, seats: Sequence[Seat], seat: int | None) -> None:
        self.game, self.level, self.seats, self.log = game_of(level), level, tuple(seats), []
        self._seat, self._views = seat, dict[int, Any]()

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
        return [] if self._seat is None else [self._seat]

    def view(self, seat: int | None) -> Any:
        return self._views[self.turn.step]

    def views(self, counts: range, seat: int | None) -> list[Any]:
        return [self._views[count] for count in counts if count in self._views]

    def new_bots(self) -> dict[int, SeatBot]:
        return {}


class GuestController(MatchController):
    """Turns wait here while the board is still showing an earlier one."""

    match: RemoteMatch

    def __init__(self, match: RemoteMatch, client: Client, parent: QObject) -> None:
        self._client, self._queued_turns = client, deque[tuple[Turn, Any]]()
        super().__init__(match, parent)
        self.hold_released.connect(lambda: QTimer.singleShot(0, self, self._show_next))
        client.refused.connect(self._on_refused)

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
        self._queued_turns.append((turn, view))
        self._show_next()

    def _show_next(self) -> None:
        while self._queued_turns and (
            not self.is_held or len(self._queued_turns) > _MAX_STEPS_BEHIND
        ):
            last, (turn, view) = self.match.turn, self._queued_turns.popleft()
            self.match.add_turn(turn, view)
            if not turn.missed:
                self.changed.emit(turn.step == last.step + 1 and not last.missed)

    def _on_refused(self, why: str) -> None:
        self.changed.emit(False)
        self.refused.emit(why)
