"""A guest's end of a network match."""

import time
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtNetwork import QTcpSocket

from model.core.errors import Refused, one_line
from model.core.level import Level
from model.core.match import Aid
from model.core.registry import game_of
from model.core.seats import Guest
from model.files.levels import decode_level
from model.net import messages
from model.net.hostable import check_hostable, network_play_of
from model.net.invitation import Invitation
from model.net.messages import (
    Act,
    AidUsed,
    ChatLine,
    EveningStatus,
    HostLeft,
    HostMessage,
    Lobby,
    MatchRecord,
    Message,
    Refusal,
    Resign,
    Turn,
    Welcome,
)
from play.net.connection import GREETING_TIMEOUT_MS, Connection
from play.net.sanitising import sanitised_evening, sanitised_lobby
from play.net.tickets import StoredTicket
from play.net.tls import TlsSocket, guest_context

_RETRY_MS, _FIRST_CONNECT_SECONDS = 250, 5.0


class Client(QObject):
    """Connects to a host, reconnects after a break, and checks everything that the host sends."""

    changed = Signal()  # the lobby, the evening, the level, the chat, or whether it is connected
    turn_received = Signal(object, object)  # a `Turn`, and its decoded view
    refused = Signal(str)  # why the host refused a request; the connection goes on
    ended = Signal(str)  # why the client has stopped for good

    def __init__(
        self,
        invitation: Invitation,
        guest: Guest,
        watching: bool = False,
        patience: float = 3600,
        ticket_path: Path | None = None,
    ) -> None:
        """Begin to connect. After a break, the client goes on trying for `patience` seconds.

        `ticket_path` names the stored ticket to use, if this computer may have several.
        """
        super().__init__()
        self.invitation, self.guest = invitation, guest
        self.is_watching, self._patience = watching, patience
        self.level: Level | None = None
        self.lobby: Lobby | None = None
        self.evening: EveningStatus | None = None  # None at a host of an older release
        self.turn: Turn | None = None
        self.record: bytes | None = None  # the finished match's file, if the host has sent it
        self.chat: list[ChatLine] = []
        self.pending: Act | None = None  # sent, and not yet acknowledged
        self.connection: Connection | None = None
        self.is_connected = self.has_ended = False
        self.end_reason = ""  # what `ended` said
        self.gave_up = False  # it ended because the host could not be reached
        self.host_has_left = False  # on purpose and in mid-match, so it may come back
        self._resend = False
        self._level_of_turn: Level | None = None
        self._aids_used: set[AidUsed] = set()  # reported again after a break
        self._ticket = StoredTicket(invitation, watching, ticket_path)
        self._give_up_at, self._last_error = (
            time.monotonic() + _FIRST_CONNECT_SECONDS,
            "it does not answer",
        )
        self._socket: TlsSocket | None = None  # while it is being connected
        self._retry_timer = QTimer(self, singleShot=True)
        self._retry_timer.timeout.connect(self._try_to_connect)
        self._retry_timer.start(0)

    @property
    def can_act(self) -> bool:
        """Whether it is this guest's turn, with no action still waiting to be acknowledged."""
        lobby, turn = self.lobby, self.turn
        if not (lobby and turn and lobby.playing and turn.match == lobby.match):
            return False
        return lobby.yours in turn.to_act and not (self.pending or self.has_ended)

    @property
    def can_resign(self) -> bool:
        """Whether this guest is in a match, at a host that takes resignations."""
        level, lobby, evening = self.level, self.lobby, self.evening
        if not (level and lobby and evening and self.is_connected and lobby.playing):
            return False
        is_in_match = lobby.yours is not None and lobby.yours not in evening.resigned
        return is_in_match and network_play_of(level).resigning is not None

    @property
    def ticket(self) -> str:
        """The token by which the host knows this guest."""
        return self._ticket.token

    @property
    def ticket_path(self) -> Path | None:
        """The file in which the ticket is stored, if there is one."""
        return self._ticket.path

    def send(self, message: Message) -> None:
        """Send a message. It is dropped if the client is not connected."""
        if self.connection and self.is_connected:
            self.connection.send(message)

    def act(self, action: Any) -> None:
        """Send an action, if `can_act`. It is sent again after a break, and counted only once."""
        if (turn := self.turn) and self.can_act:
            self.pending = Act(turn.match, turn.yours + 1, turn.step, messages.raw_json(action))
            self.send(self.pending)

    def resign(self) -> None:
        if self.lobby and self.can_resign:
            self.send(Resign(self.lobby.match))

    def report_aid(self, aid: Aid) -> None:
        """Tell the host that this guest has had help, unless it is too old to be told."""
        if self.lobby and (used := AidUsed(self.lobby.match, aid)) not in self._aids_used:
            self._aids_used.add(used)
            if self.evening:
                self.send(used)

    def leave(self, wait: bool = False) -> None:
        """Tell the host that this guest is leaving, and stop.

        With `wait`, block until the host has heard it. Use that if no event loop will run again.
        """
        connection = self.connection if self.is_connected else None
        self.has_ended = True  # so that closing the connection does not start a reconnection
        if connection:
            connection.close_with(messages.Leave())
        self._stop()
        if connection and wait:
            connection.wait_for_hang_up()

    def _stop(self) -> None:
        self.has_ended, self.is_connected = True, False
        self._retry_timer.stop()
        self._abort_attempt()
        self._ticket.release()
        if self.connection:
            self.connection.close()

    def _end(self, why: str) -> None:
        if not self.has_ended:
            self._stop()
            self.end_reason = one_line(why)
            self.ended.emit(self.end_reason)
            self.changed.emit()

    def _abort_attempt(self) -> None:
        if socket := self._socket:
            self._socket = None
            socket.abort()
            socket.deleteLater()

    def _try_to_connect(self) -> None:
        self._abort_attempt()
        if time.monotonic() > self._give_up_at:
            self.gave_up = True
            self._end(
                f"the host at {self.invitation.endpoint} cannot be reached: {self._last_error}"
            )
        else:
            socket = self._socket = TlsSocket(self, QTcpSocket(), guest_context())
            socket.encrypted.connect(self._on_encrypted)
            socket.handshake_failed.connect(self._on_attempt_failed)
            socket.tcp.errorOccurred.connect(self._on_socket_error)
            self._retry_timer.start(GREETING_TIMEOUT_MS)
            socket.connect_to(self.invitation.address, self.invitation.port)

    def _on_socket_error(self) -> None:
        if (socket := self._socket) and self.sender() is socket.tcp:
            self._on_attempt_failed(socket, socket.tcp.errorString().lower())

    def _on_attempt_failed(self, socket: TlsSocket, why: str) -> None:
        if socket is self._socket:
            self._last_error = why
            self._retry_timer.start(_RETRY_MS)

    def _on_encrypted(self, socket: TlsSocket) -> None:
        """Check the host's certificate against the invitation, and only then send the secret."""
        if socket is not self._socket:
            return
        # No authority vouches for a host: the invitation's fingerprint does.
        if socket.peer_fingerprint != self.invitation.fingerprint:
            self._end(f"whoever answers at {self.invitation.endpoint} is not the invitation's host")
            return
        self._retry_timer.stop()
        self._socket, self.connection = None, Connection(socket, self, to_a_guest=False)
        self.connection.message_received.connect(self._on_message)
        self.connection.protocol_violated.connect(self._on_protocol_error)
        self.connection.closed.connect(self._on_connection_closed)
        seen = (self.turn.match, self.turn.step) if self.turn else None
        secret, ticket = self.invitation.secret, self._ticket.token
        guest = replace(self.guest, bot=messages.EVENING_OFFER)
        self.connection.send(
            messages.Hello(messages.VERSION, secret, ticket, guest, self.is_watching, seen)
        )

    def _on_protocol_error(self, connection: Connection, why: str) -> None:
        self._end(f"the host broke the rules: {why}")

    def _on_connection_closed(self, connection: Connection) -> None:
        if self.is_connected:
            self._give_up_at = time.monotonic() + self._patience
        self.connection, self.is_connected = None, False
        if not self.has_ended:
            self._retry_timer.start(_RETRY_MS)
            self.changed.emit()

    def _on_message(self, connection: Connection, message: HostMessage) -> None:
        try:
            match message:
                case Refusal(why, True):
                    self._end(why)
                case Refusal(why):
                    self.pending = None
                    self.refused.emit(one_line(why))
                case Welcome():
                    self._on_welcome(message)
                case _ if not self.is_connected:
                    raise Refused("its first message is no welcome")
                case Lobby():
                    self._on_lobby(message)
                case EveningStatus():
                    self._on_evening(message)
                case HostLeft():
                    self.host_has_left = True
                case Turn():
                    self._on_turn(message)
                case ChatLine():
                    self.chat = [*self.chat, message][-messages.MAX_CHAT_LINES :]
                    self.changed.emit()
                case MatchRecord(record):
                    self.record = bytes(record)
        except Refused as error:
            self._end(f"what the host sent cannot be used: {error}")

    def _on_welcome(self, welcome: Welcome) -> None:
        check_hostable(level := decode_level(bytes(welcome.level)))
        if welcome.rules != game_of(level).rules_version:
            raise Refused("it plays another version of the rules")
        self.level, self.chat = self.level if level == self.level else level, list(welcome.chat)
        if not self.is_connected:  # otherwise it brings the evening's next level
            self.is_connected = self._resend = True
            self.evening, self.host_has_left = None, False

    def _on_evening(self, evening: EveningStatus) -> None:
        """Keep the evening's status. The lobby that follows it makes it known."""
        is_first, self.evening = self.evening is None, sanitised_evening(evening)
        for used in self._aids_used if is_first else ():
            self.send(used)

    def _on_lobby(self, lobby: Lobby) -> None:
        if self.lobby and self.lobby.match != lobby.match:
            self.record = self.pending = None
            self._aids_used.clear()
        self.lobby = sanitised_lobby(lobby)
        self.changed.emit()

    def _on_turn(self, turn: Turn) -> None:
        level, lobby = self.level, self.lobby
        if not (level and lobby) or turn.match != lobby.match:
            raise Refused("a turn came before its match")
        if self.turn and self.turn.match == turn.match and level != self._level_of_turn:
            raise Refused("it has changed the level during a match")
        network, seats, outcome = network_play_of(level), len(lobby.places), turn.outcome
        view, named_seats = messages.decode_json(turn.view, network.view_type), turn.to_act
        if outcome and not (lobby.playing or len(outcome.places) == seats):
            return  # the turn ends a match whose seats have since been changed
        counts = {len(outcome.places), len(outcome.scores)} if outcome else {seats}
        named_seats += outcome.winners if outcome else ()
        if counts != {seats} or not all(0 <= seat < seats for seat in named_seats):
            raise Refused("a turn names seats that there are not")
        if view.seat != lobby.yours or not network.validate_view(view, level, seats):
            raise Refused("a turn's view does not fit the match")
        self.turn, self._level_of_turn = turn, level
        if not turn.missed:
            if (act := self.pending) and (act.match != turn.match or act.number <= turn.yours):
                self.pending = None
            if self._resend and self.pending:
                self.send(self.pending)
            self._resend = False
        self.turn_received.emit(turn, view)
