"""The host. He decides everything, and has it on his disk before anyone hears of it."""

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

from model.core.bot_loop import SeatBot
from model.core.errors import FileRefused, Refused, one_line, with_path
from model.core.seats import Guest
from model.files.matches import host_config_path, save_match
from model.net.host_config import HostConfig, save_host_config
from model.net.messages import (
    Act,
    ChatLine,
    GuestMessage,
    Hello,
    Leave,
    Message,
    Ready,
    Refusal,
    SendChat,
    SetProfile,
)
from model.net.room import Room
from play.match.bot_runner import BotRequest, BotRunner
from play.net.connection import GREETING_TIMEOUT_MS, Connection
from play.net.hosting import unused_path
from play.net.photos import sanitised_photo

MAX_UNIDENTIFIED = 16  # connections that have not yet said who they are
STAND_IN_BOT, _RETRY_MS = "casual", 5000


class Host(QObject):
    changed = Signal()
    error_occurred = Signal(str)

    def __init__(self, room: Room, config: HostConfig, record: Path, pace_ms: int = 0) -> None:
        """Raises `Refused` unless it is listening."""
        super().__init__()
        self.room, self.config, self.match_path, self._pace_ms = room, config, record, pace_ms
        self._connections: dict[Connection, str] = {}  # with their tickets; a stranger has none yet
        self._bots: dict[int, SeatBot] = {}
        self._timed_out: set[int] = set()  # the seats whose time ran out
        self._round: object = None
        self._lock = _lock_match_file(record)
        self._server = _start_server(self, config)
        self._server.pendingConnectionAvailable.connect(self._accept_connections)
        save_host_config(config, record)
        self.bot_runner = BotRunner(self)
        self.bot_runner.action_chosen.connect(self._bot_chose)
        self.bot_runner.failed.connect(self._bot_failed)
        self._turn_timer, self._bot_timer = (
            QTimer(self, singleShot=True),
            QTimer(self, singleShot=True),
        )
        self._turn_timer.timeout.connect(self._on_turn_timeout)
        self._bot_timer.timeout.connect(self._ask_next_bot)
        QTimer.singleShot(0, self, self._sync_room)

    def change_room(self, how: Callable[[Room], object]) -> None:
        """By whoever hosts."""
        how(self.room)
        for connection, ticket in list(self._connections.items()):
            if ticket in self.room.state.removed:
                self._refuse(connection, "the host has removed you from this match")
        self._sync_room()

    def close(self) -> None:
        """An unfinished match can be hosted again, and its guests go on trying until then."""
        self._server.close()
        self.bot_runner.cancel()
        for timer in (self._turn_timer, self._bot_timer):
            timer.stop()
        links, self._connections = list(self._connections), {}
        for connection in links:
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
            strangers = [each for each, ticket in self._connections.items() if not ticket]
            for oldest in strangers[:-MAX_UNIDENTIFIED]:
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
                case _:
                    return
            self._sync_room()
        except FileRefused as error:  # where the host keeps his files is not for a guest to know
            self.error_occurred.emit(str(error))
            connection.send(Refusal("the host could not keep that on his disk; try again"))
        except Refused as error:
            connection.send(Refusal(str(error)[:1000])) if ticket else self._refuse(
                connection, str(error)
            )

    def _on_hello(self, connection: Connection, hello: GuestMessage) -> None:
        room = self.room
        if not isinstance(hello, Hello):
            raise Refused("the first message must be a hello")
        if not secrets.compare_digest(hello.secret.encode(), self.config.secret.encode()):
            raise Refused("the invitation's secret is wrong")
        room.enter(hello.ticket, _sanitised_guest(hello.guest), hello.watching)
        for earlier in [
            each for each, ticket in self._connections.items() if ticket == hello.ticket
        ]:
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
        match = self.room.match
        assert match
        match.act(seat, action)
        try:
            save_match(match, self.match_path)
        except Refused:
            match.rewind(len(match.log) - 1)
            raise
        self._timed_out.discard(seat)
        self._advance()
        for connection in self._guest_connections():
            self._send_turns(connection)
        if match.outcome:
            self._sync_room()

    def _sync_room(self) -> bool:
        """After the company has changed. True if a match began by it."""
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
        self._bots, self._timed_out = {}, set()
        save_match(self.room.start(secrets.randbits(53)), self.match_path)
        if earlier != self.match_path:
            host_config_path(earlier).unlink(missing_ok=True)

    def _guest_connections(self) -> list[Connection]:
        return [connection for connection, ticket in self._connections.items() if ticket]

    def _broadcast(self, message: Message) -> None:
        for connection in self._guest_connections():
            connection.send(message)

    def _send_turns(self, connection: Connection, first: int = 10**9) -> None:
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
        room, match = self.room, self.room.match
        # A seat's own player may come back, or move, while a bot is thinking for them.
        if (question := self.bot_runner.request) and not self._is_wanted(question):
            self.bot_runner.cancel()
        if not (match and room.is_playing and self._server.isListening()):
            self._turn_timer.stop()
            return
        now = room.state.matches, len(match.log) // room.game.actions_per_step, room.state.clock
        if now != self._round:
            self._round = now
            self._turn_timer.start(1000 * now[2]) if now[2] else self._turn_timer.stop()
        if self._seats_to_ask() and not (self.bot_runner.request or self._bot_timer.isActive()):
            self._bot_timer.start(self._pace_ms)

    def _bot_seats_to_act(self) -> list[int]:
        to_act, slots = self.room.match.to_act if self.room.match else (), self.room.slots
        return [n for n in to_act if slots[n].bot or slots[n].stand_in or n in self._timed_out]

    def _seats_to_ask(self) -> list[int]:
        return [
            n for n in self._bot_seats_to_act() if not (n in self._bots and self._bots[n].exhausted)
        ]

    def _is_wanted(self, question: BotRequest) -> bool:
        match, seat, taken = question.tag
        room = self.room
        return (
            match is room.match
            and seat in self._bot_seats_to_act()
            and taken == room.action_count(seat)
        )

    def _on_turn_timeout(self) -> None:
        late = set(self.room.match.to_act if self.room.match else ()) - {*self._bot_seats_to_act()}
        for guest in filter(None, (self.room.slots[seat].guest for seat in late)):
            self._broadcast(ChatLine("⏱", f"Time is up for {guest.name}, and a bot moves."))
        self._timed_out |= late
        self._advance()

    def _ask_next_bot(self) -> None:
        if (match := self.room.match) and (seats := self._seats_to_ask()):
            seat, name = seats[0], self.room.slots[seats[0]].bot or STAND_IN_BOT
            bot = self._bots.setdefault(seat, SeatBot(match.game, name, secrets.randbits(53)))
            tag = match, seat, self.room.action_count(seat)
            self.bot_runner.ask(bot, match.view(seat), match.seats[seat].name, tag)

    def _bot_chose(self, question: BotRequest, action: Any) -> None:
        try:
            if self._is_wanted(question):
                self._apply_action(question.tag[1], action)
        except FileRefused as error:
            self.error_occurred.emit(str(error))
            self._bot_timer.start(_RETRY_MS)
        except Exception as error:
            self.bot_runner.replace_bot(question, question.bot.blame(error))
        self._advance()

    def _bot_failed(self, news: str) -> None:
        self._broadcast(ChatLine("⚠", one_line(news)))
        self._advance()


def _sanitised_guest(guest: Guest) -> Guest:
    return replace(guest, photo=sanitised_photo(guest.photo))


def _lock_match_file(record: Path) -> QLockFile:
    lock = QLockFile(f"{record}.lock")
    lock.setStaleLockTime(0)  # only its owner's death frees it
    with with_path(record):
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
