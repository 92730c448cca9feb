"""A bot in a guest's seat."""

import secrets
from typing import Any

from PySide6.QtCore import QObject, QTimer

from model.core.bot_loop import SeatBot
from model.core.errors import Refused
from model.core.match import round_trip
from model.core.registry import game_of
from model.net.messages import Ready, Turn
from play.match.bot_runner import BotRequest, BotRunner
from play.net.client import Client

_RETRY_MS = 1000


class BotClient(QObject):
    def __init__(self, client: Client, name: str) -> None:
        super().__init__(client)
        self._client, self._bot_name = client, name
        self._bot: SeatBot | None = None
        self._view: Any = None
        self._moment = (0, 0)  # the match, and how many actions this seat has taken in it
        self._sent: tuple[BotRequest, Any] | None = None
        self.bot_runner = BotRunner(self)
        self.bot_runner.action_chosen.connect(self._send_action)
        self.bot_runner.failed.connect(self._ask_bot)
        client.changed.connect(self._send_ready)
        client.turn_received.connect(self._on_turn)
        client.refused.connect(self._on_refused)
        client.ended.connect(self.bot_runner.cancel)

    @property
    def exhausted(self) -> bool:
        """Whether every bot that could play this seat has failed."""
        return bool(self._bot and self._bot.exhausted)

    def _send_ready(self) -> None:
        lobby = self._client.lobby
        if (
            lobby
            and lobby.yours is not None
            and not (lobby.playing or lobby.places[lobby.yours].ready)
        ):
            self._client.send(Ready(True))

    def _on_turn(self, turn: Turn, view: Any) -> None:
        if turn.match != self._moment[0]:
            self._bot = None
        if (turn.match, turn.yours) != self._moment:  # the host's clock may have moved for it
            self.bot_runner.cancel()
            self._sent = None
        self._view, self._moment = view, (turn.match, turn.yours)
        self._ask_bot()

    def _ask_bot(self) -> None:
        client = self._client
        if client.can_act and client.level and not (self.bot_runner.request or self.exhausted):
            game = game_of(client.level)
            self._bot = self._bot or SeatBot(game, self._bot_name, secrets.randbits(53))
            self.bot_runner.ask(self._bot, self._view, client.guest.name, (game, self._view))

    def _send_action(self, question: BotRequest, action: Any) -> None:
        game, _ = question.tag
        try:
            self._sent = question, round_trip(action, game.action_type, "the action")
        except Refused as error:
            self.bot_runner.replace_bot(question, question.bot.blame(error))
        else:
            self._client.act(self._sent[1])

    def _on_refused(self, why: str) -> None:
        """A host also refuses for reasons of its own, such as a full disk."""
        sent, self._sent = self._sent, None
        if sent:
            question, action = sent
            game, view = question.tag
            if action not in game.actions(view):
                self.bot_runner.replace_bot(question, question.bot.blame(Refused(why)))
                return
        QTimer.singleShot(_RETRY_MS, self, self._ask_bot)
