"""The host decides everything, and saves each action before any guest hears of it."""

import math
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QByteArray, QLockFile, QObject, QTimer, Signal
from PySide6.QtNetwork import (
    QHostAddress,
    QNetworkProxy,
    QSsl,
    QSslCertificate,
    QSslConfiguration,
    QSslKey,
    QSslServer,
    QSslSocket,
)

from model.core.bot_loop import AskAgain, BotLoop
from model.core.errors import FileRefused, Refused, one_line, with_path
from model.core.match import Match
from model.core.seats import Guest
from model.files.matches import host_config_path, save_match
from model.net.host_config import HostConfig, save_host_config
from model.net.messages import (
    Act,
    ChatLine,
    GuestMessage,
    Heartbeat,
    Hello,
    Leave,
    Message,
    Ready,
    Refusal,
    SendChat,
    SetProfile,
)
from model.net.room import Room
from play.match.bot_runner import BotRunner
from play.net.connection import GREETING_TIMEOUT_MS, Connection
from play.net.host_bots import HostBotSeats
from play.net.hosting import unused_path
from play.net.photos import sanitised_photo

MAX_UNIDENTIFIED = 16  # connections that have not yet said who they are
_RETRY_MS = 5000  # before a bot moves again after the disk has failed


class Host(QObject):
    """Serves a `Room` over TLS, and adds the disk, the bots and the turn clock to it."""

    changed = Signal()  # the room's guests, seats or match changed
    error_occurred = Signal(str)  # for whoever hosts; the guests are not told

    def __init__(self, room: Room, config: HostConfig, match_path: Path, pace_ms: int = 0) -> None:
        """Start listening, or raise `Refused`. `pace_ms` is the pause before a bot moves."""
        super().__init__()
        self.room, self.config, self.match_path = room, config, match_path
        self._connections: dict[Connection, str] = {}  # with their tickets; "" before the hello
        self._bot_seats: HostBotSeats | None = None
        self._timed_turn: object = None  # identifies the turn that `_turn_timer` is timing
        self._lock = _lock_match_file(match_path)
        self._server = _start_server(self, config)
        self._server.pendingConnectionAvailable.connect(self._accept_connections)
        save_host_config(config, match_path)
        self.bot_runner = BotRunner(self, lambda: pace_ms)
        self.bot_runner.failed.connect(lambda text: self._broadcast(ChatLine("⚠", one_line(text))))
        if room.match:
            self._start_bots(room.match)
        self._turn_timer = QTimer(self, singleShot=True)
        self._turn_timer.timeout.connect(self._on_turn_timeout)
        QTimer.singleShot(0, self, self._sync_room)

    def change_room(self, change: Callable[[Room], object]) -> None:
        """Make a change on behalf of whoever hosts, and tell the guests."""
        change(self.room)
        for connection, ticket in list(self._connections.items()):
            if ticket in self.room.state.removed:
                self._refuse(connection, "the host has removed you from this match")
        self._sync_room()

    def close(self) -> None:
        """Stop serving. An unfinished match can be hosted again, and its guests keep trying."""
        self._server.close()
        self.bot_runner.set_loop(None)
        self._turn_timer.stop()
        connections, self._connections = list(self._connections), {}
        for connection in connections:
            if not self.room.is_playing:
                connection.send(Refusal("the host has closed the table", final=True))
            connection.close()
        if not self.room.is_playing:
            host_config_path(self.match_path).unlink(missing_ok=True)
        self._lock.unlock()

    def _accept_connections(self) -> None:
        while isinstance(socket := self._server.nextPendingConnection(), QSslSocket):
            self._connections[connection := Connection(socket, self, to_a_guest=True)] = ""
            connection.message_received.connect(self._on_message)
            connection.protocol_violated.connect(self._refuse)
            connection.closed.connect(self._on_connection_closed)
            unidentified = [each for each, ticket in self._connections.items() if not ticket]
            for oldest in unidentified[:-MAX_UNIDENTIFIED]:
                self._refuse(oldest, "too many are connecting at once", final=False)

    def _refuse(self, connection: Connection, why: str, final: bool = True) -> None:
        connection.send(Refusal(why[:1000], final))
        connection.close()

    def _on_connection_closed(self, connection: Connection) -> None:
        if ticket := self._connections.pop(connection, ""):
            self.room.leave(ticket, for_good=False)
            self._sync_room()

    def _on_message(self, connection: Connection, message: GuestMessage) -> None:
        room, ticket = self.room, self._connections.get(connection)
        try:
            if not ticket:
                self._on_hello(connection, message)
                return
            match message:
                case Act():
                    self._on_act(connection, ticket, message)
                    return
                case SendChat(text) if text.strip():
                    self._broadcast(room.add_chat_line(ticket, text))
                    save_host_config(self.config, self.match_path)
                    return
                case SetProfile(guest):
                    room.set_profile(ticket, _sanitised_guest(guest))
                case Ready(ready):
                    room.set_ready(ticket, ready)
                case Leave():
                    room.leave(self._connections.pop(connection), for_good=True)
                    connection.close()
                case Heartbeat() if room.take_answer(ticket):
                    pass
                case _:
                    return
            self._sync_room()
        except FileRefused as error:  # where the host keeps its files is not for a guest to know
            self.error_occurred.emit(str(error))
            connection.send(Refusal("the host could not keep that on its disk; try again"))
        except Refused as error:
            if ticket:
                connection.send(Refusal(str(error)[:1000]))
            else:
                self._refuse(connection, str(error))

    def _on_hello(self, connection: Connection, hello: GuestMessage) -> None:
        room = self.room
        if not isinstance(hello, Hello):
            raise Refused("the first message must be a hello")
        if not secrets.compare_digest(hello.secret.encode(), self.config.secret.encode()):
            raise Refused("the invitation's secret is wrong")
        room.enter(hello.ticket, _sanitised_guest(hello.guest), hello.watching)
        for earlier, ticket in list(self._connections.items()):
            if ticket == hello.ticket:
                del self._connections[earlier]
                self._refuse(earlier, "you have joined from somewhere else")
        self._connections[connection] = hello.ticket
        connection.send(room.welcome())
        if not self._sync_room():
            seen = hello.seen if hello.seen and hello.seen[0] == room.state.matches else (0, -1)
            self._send_turns(connection, seen[1] + 1)

    def _on_act(self, connection: Connection, ticket: str, act: Act) -> None:
        if due := self.room.check_act(ticket, act):
            self._apply_action(*due)
            connection.refund_rate_limit()
        else:
            self._send_turns(connection)

    def _apply_action(self, seat: int, action: Any) -> None:
        """Take an action, save the match, and only then tell the guests."""
        match = self.room.match
        assert match and self._bot_seats
        match.act(seat, action)
        try:
            save_match(match, self.match_path)
        except Refused:
            match.rewind(len(match.log) - 1)
            raise
        self._bot_seats.timed_out.discard(seat)
        self._advance()
        for connection in self._guest_connections():
            self._send_turns(connection)
        if match.outcome:
            self._sync_room()

    def _sync_room(self) -> bool:
        """Save the room and tell the guests after it has changed. True if a match began."""
        room, before, begins = self.room, self.room.match, self.room.can_start
        try:
            if begins:
                self._start_match()
            save_host_config(self.config, self.match_path)
        except Refused as error:
            self.error_occurred.emit(str(error))
        self._advance()
        for connection in self._guest_connections():
            connection.send(room.lobby_for(self._connections[connection]))
            if room.match is not before:
                self._send_turns(connection)
        self.changed.emit()
        return room.match is not before

    def _start_match(self) -> None:
        earlier = self.match_path
        if self.room.match:
            self.match_path = unused_path(earlier)
            self._lock = _lock_match_file(self.match_path)
        save_host_config(self.config, self.match_path)  # first, so that no match lacks its tickets
        match = self.room.start(secrets.randbits(53))
        self._start_bots(match)
        save_match(match, self.match_path)
        if earlier != self.match_path:
            host_config_path(earlier).unlink(missing_ok=True)

    def _guest_connections(self) -> list[Connection]:
        return [connection for connection, ticket in self._connections.items() if ticket]

    def _broadcast(self, message: Message) -> None:
        for connection in self._guest_connections():
            connection.send(message)

    def _send_turns(self, connection: Connection, first: int = 10**9) -> None:
        """Send the guest their views from step `first` on; by default, only the present one."""
        if not (ticket := self._connections.get(connection)):
            return
        seconds = (
            math.ceil(self._turn_timer.remainingTime() / 1000)
            if self._turn_timer.isActive()
            else None
        )
        if record := self.room.match_record():
            connection.send(record)
        for turn in self.room.turns_for(ticket, first, seconds):
            connection.send(turn)

    def _advance(self) -> None:
        """Let the bots go on, and start the turn clock anew if a new turn has begun."""
        self.bot_runner.advance()
        room, seconds = self.room, self.room.state.clock
        if not (room.match and room.is_playing and self._server.isListening()):
            self._turn_timer.stop()
        elif (turn := (room.state.matches, room.match.step, seconds)) != self._timed_turn:
            self._timed_turn = turn
            self._turn_timer.start(1000 * seconds) if seconds else self._turn_timer.stop()

    def _on_turn_timeout(self) -> None:
        assert self.room.match and self._bot_seats
        late = set(self.room.match.to_act) - self._bot_seats.bots_to_act().keys()
        for guest in filter(None, (self.room.slots[seat].guest for seat in late)):
            self._broadcast(ChatLine("⏱", f"Time is up for {guest.name}, and a bot moves."))
        self._bot_seats.timed_out |= late
        self._advance()

    def _start_bots(self, match: Match) -> None:
        self._bot_seats = HostBotSeats(self.room, match, self._apply_bot_action)
        # Not the match's seed: a guest could work that out from the bots' random moves.
        self.bot_runner.set_loop(BotLoop(match.game, self._bot_seats, secrets.randbits(53)))

    def _apply_bot_action(self, seat: int, action: Any) -> None:
        try:
            self._apply_action(seat, action)
        except FileRefused as error:
            self.error_occurred.emit(str(error))
            raise AskAgain(_RETRY_MS) from error


def _sanitised_guest(guest: Guest) -> Guest:
    return replace(guest, photo=sanitised_photo(guest.photo))


def _lock_match_file(match_path: Path) -> QLockFile:
    lock = QLockFile(f"{match_path}.lock")
    lock.setStaleLockTime(0)  # only its owner's death frees it
    with with_path(match_path):
        if not lock.tryLock(0):
            taken = lock.error() == QLockFile.LockError.LockFailedError
            raise Refused(
                "it is being hosted already" if taken else "its folder cannot be written in"
            )
    return lock


def _start_server(parent: QObject, config: HostConfig) -> QSslServer:
    if not QSslSocket.supportsSsl():
        raise Refused("this system has no TLS library that Qt can use; it needs OpenSSL 3")
    settings, server = QSslConfiguration.defaultConfiguration(), QSslServer(parent)
    settings.setLocalCertificate(QSslCertificate(QByteArray(config.certificate.encode())))
    settings.setPrivateKey(QSslKey(QByteArray(config.key.encode()), QSsl.KeyAlgorithm.Ec))
    settings.setPeerVerifyMode(QSslSocket.PeerVerifyMode.VerifyNone)
    server.setSslConfiguration(settings)
    server.setHandshakeTimeout(GREETING_TIMEOUT_MS)
    server.setMaxPendingConnections(256)
    server.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
    if not server.listen(QHostAddress(config.bind), config.port):
        where = f"{config.bind}:{config.port}"
        raise Refused(f"it cannot listen on {where}: {server.errorString().lower()}")
    config.port = server.serverPort()
    return server
