"""A bot in a guest's seat."""

import secrets
from typing import Any

from PySide6.QtCore import QObject, QTimer

from model.bots import SeatBot
from model.errors import Refused
from model.games import game_of
from model.match import as_loaded
from model.net.messages import Ready, Turn
from play.net.caller import Caller
from play.thinker import Question, Thinker

_AFTER_A_REFUSAL_MS = 1000


class Robot(QObject):
    def __init__(self, caller: Caller, name: str) -> None:
        super().__init__(caller)
        self._caller, self._name = caller, name
        self._bot: SeatBot | None = None
        self._view: Any = None
        self._moment = (0, 0)  # the match, and how many actions this seat has taken in it
        self._sent: tuple[Question, Any] | None = None
        self.thinker = Thinker(self)
        self.thinker.chose.connect(self._act)
        self.thinker.failed.connect(self._think)
        caller.changed.connect(self._get_ready)
        caller.turned.connect(self._look)
        caller.refused.connect(self._try_again)
        caller.ended.connect(self.thinker.cancel)

    @property
    def exhausted(self) -> bool:
        """Whether every bot that could play this seat has failed."""
        return bool(self._bot and self._bot.exhausted)

    def _get_ready(self) -> None:
        lobby = self._caller.lobby
        if (
            lobby
            and lobby.yours is not None
            and not (lobby.playing or lobby.places[lobby.yours].ready)
        ):
            self._caller.send(Ready(True))

    def _look(self, turn: Turn, view: Any) -> None:
        if turn.match != self._moment[0]:
            self._bot = None
        if (turn.match, turn.yours) != self._moment:  # the host's clock may have moved for it
            self.thinker.cancel()
            self._sent = None
        self._view, self._moment = view, (turn.match, turn.yours)
        self._think()

    def _think(self) -> None:
        caller = self._caller
        if caller.may_act and caller.level and not (self.thinker.question or self.exhausted):
            game = game_of(caller.level)
            self._bot = self._bot or SeatBot(game, self._name, secrets.randbits(53))
            self.thinker.ask(self._bot, self._view, caller.guest.name, (game, self._view))

    def _act(self, question: Question, action: Any) -> None:
        game, _ = question.tag
        try:
            self._sent = question, as_loaded(action, game.action_type, "the action")
        except Refused as error:
            self.thinker.fail(question, question.bot.blame(error))
        else:
            self._caller.act(self._sent[1])

    def _try_again(self, why: str) -> None:
        """A host also refuses for reasons of its own, such as a full disk."""
        sent, self._sent = self._sent, None
        if sent:
            question, action = sent
            game, view = question.tag
            if action not in game.actions(view):
                self.thinker.fail(question, question.bot.blame(Refused(why)))
                return
        QTimer.singleShot(_AFTER_A_REFUSAL_MS, self, self._think)
