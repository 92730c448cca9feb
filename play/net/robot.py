"""A bot in a guest's seat."""

import secrets
from typing import Any

from PySide6.QtCore import QObject, QTimer

from model.games import game_of
from model.net.messages import Ready, Turn
from play.background import Background
from play.net.caller import Caller

_AFTER_A_REFUSAL_MS = 1000


class Robot(QObject):
    def __init__(self, caller: Caller, name: str) -> None:
        super().__init__(caller)
        self._caller, self._name = caller, name
        self._bot: Any = None
        self._view: Any = None
        self._thinker = Background(self)
        self._thinker.done.connect(self._act)
        caller.changed.connect(self._get_ready)
        caller.turned.connect(self._look)
        caller.refused.connect(lambda: QTimer.singleShot(_AFTER_A_REFUSAL_MS, self, self._think))

    def _get_ready(self) -> None:
        lobby = self._caller.lobby
        if (
            lobby
            and lobby.yours is not None
            and not (lobby.playing or lobby.places[lobby.yours].ready)
        ):
            self._caller.send(Ready(True))

    def _look(self, turn: Turn, view: Any) -> None:
        self._view = view
        self._think()

    def _think(self) -> None:
        caller, view = self._caller, self._view
        if caller.may_act and caller.turn and caller.level and not self._thinker.busy:
            bot = self._bot = self._bot or game_of(caller.level).bots[self._name](
                secrets.randbits(53)
            )
            self._thinker.run(caller.turn.yours, lambda _: bot.choose(view))

    def _act(self, taken: int, action: Any) -> None:
        if self._caller.turn and self._caller.turn.yours == taken:
            self._caller.act(action)
        self._think()
