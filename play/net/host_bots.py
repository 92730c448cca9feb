"""The seats that a host's bots play: their own, and those of guests who are away or too slow."""

from collections.abc import Callable
from typing import Any

from model.core.bot_loop import BotTurn
from model.core.bots import CASUAL
from model.core.match import Match
from model.net.room import Room

STAND_IN_BOT = CASUAL


class HostBotSeats:
    """The `BotSeats` of one hosted match. A turn's moment is how often its seat had acted."""

    def __init__(self, room: Room, match: Match, apply: Callable[[int, Any], None]) -> None:
        """`apply` takes a seat's action, saves the match and tells the guests."""
        self._room, self._match, self._apply = room, match, apply
        self.timed_out: set[int] = set()  # the guests' seats for which a bot makes one move

    def bots_to_act(self) -> dict[int, str]:
        slots = self._room.slots
        return {
            seat: slots[seat].bot or STAND_IN_BOT
            for seat in self._match.to_act
            if slots[seat].bot or slots[seat].stand_in or seat in self.timed_out
        }

    def bot_turn(self, seat: int) -> BotTurn:
        match = self._match
        return BotTurn(
            seat, match.seats[seat].name, match.view(seat), self._room.action_count(seat)
        )

    def is_current(self, turn: BotTurn) -> bool:
        # The seat's own player may come back and move while a bot is thinking for them.
        return bool(turn.moment == self._room.action_count(turn.seat))

    def submit(self, turn: BotTurn, action: Any) -> None:
        self._apply(turn.seat, action)
