"""A bot in a guest's seat, as `gridwright join` runs it."""

import secrets
from typing import Any

from PySide6.QtCore import QObject

from model.core.bot_loop import AskAgain, BotLoop, BotTurn
from model.core.errors import Refused
from model.core.registry import game_of
from model.net.messages import Ready, Turn
from play.match.bot_runner import BotRunner
from play.net.client import Client

_RETRY_MS = 1000


class BotClient(QObject):
    """Plays a client's seat with the named bot. It is the `BotSeats` of its own bot loop."""

    def __init__(self, client: Client, bot_name: str) -> None:
        super().__init__(client)
        self._client, self._bot_name = client, bot_name
        self._view: Any = None
        self._moment = (0, 0)  # the match's number, and how many actions this seat has taken in it
        self._sent: tuple[BotTurn, Any] | None = None  # the action that the host has yet to answer
        self._is_getting_ready = False  # it has said so, and no lobby has shown it yet
        self.bot_runner = BotRunner(self)
        client.changed.connect(self._send_ready)
        client.turn_received.connect(self._on_turn)
        client.refused.connect(self._on_refused)
        client.ended.connect(self.bot_runner.cancel)

    @property
    def exhausted(self) -> bool:
        """Whether every bot that could play this seat has failed."""
        return bool(self.bot_runner.loop and self.bot_runner.loop.exhausted)

    def bots_to_act(self) -> dict[int, str]:
        seat = self._client.lobby.yours if self._client.lobby else None
        return {seat: self._bot_name} if seat is not None and self._client.can_act else {}

    def bot_turn(self, seat: int) -> BotTurn:
        return BotTurn(seat, self._client.guest.name, self._view, self._moment)

    def is_current(self, turn: BotTurn) -> bool:
        return bool(turn.moment == self._moment)  # the host's turn clock may have moved for it

    def submit(self, turn: BotTurn, action: Any) -> None:
        self._sent = turn, action
        self._client.act(action)

    def _send_ready(self) -> None:
        """Say so once. Each word brings everyone a lobby, so answering all would be a flood."""
        lobby, has_asked = self._client.lobby, self._is_getting_ready
        self._is_getting_ready = bool(
            lobby
            and self._client.is_connected
            and lobby.yours is not None
            and not (lobby.playing or lobby.places[lobby.yours].ready)
        )
        if self._is_getting_ready and not has_asked:
            self._client.send(Ready(True))

    def _on_turn(self, turn: Turn, view: Any) -> None:
        if turn.match != self._moment[0] and (level := self._client.level):
            self.bot_runner.set_loop(BotLoop(game_of(level), self, secrets.randbits(53)))
        if (turn.match, turn.yours) != self._moment:
            self._sent = None
        self._view, self._moment = view, (turn.match, turn.yours)
        self.bot_runner.advance()

    def _on_refused(self, reason: str) -> None:
        """Blame the bot only for an illegal action. A host also refuses when its disk is full."""
        sent, self._sent = self._sent, None
        if not (sent and (level := self._client.level) and (loop := self.bot_runner.loop)):
            self.bot_runner.advance()
            return
        turn, action = sent
        bot = loop.bot_in(turn.seat, self._bot_name)
        was_legal = action in game_of(level).legal_actions(turn.view)
        error = AskAgain(_RETRY_MS) if was_legal else bot.blame(Refused(reason))
        self.bot_runner.reject(bot, turn, error)
