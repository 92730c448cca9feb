"""Keeps the way back to a guest's room on disk, for as long as they belong there."""

from PySide6.QtCore import QObject

from play.net.client import Client
from play.net.rejoin import forget_room, remember_room


class RejoinKeeper(QObject):
    """Stores a client's room once it has been let in, and forgets it when it is sent away."""

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._client = client
        self._stored: object = None  # what was true when the room was last stored
        client.changed.connect(self._remember)
        client.ended.connect(self._on_ended)

    def forget(self) -> None:
        if path := self._client.ticket_path:
            forget_room(path)

    def _remember(self) -> None:
        client = self._client
        level, lobby, path = client.level, client.lobby, client.ticket_path
        if not (level and lobby and path and client.is_connected):
            return
        # It is written for each match, so that a long evening does not grow too old to be offered.
        if (facts := (level.title, level.game, lobby.match)) != self._stored:
            self._stored = facts
            remember_room(path, client.invitation, client.is_watching, level.title, level.game)

    def _on_ended(self) -> None:
        if not self._client.gave_up:  # a host that cannot be reached may yet come back
            self.forget()
