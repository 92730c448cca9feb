"""A guest's end of a network match."""

import time
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QCryptographicHash, QObject, QTimer, Signal
from PySide6.QtNetwork import QNetworkProxy, QSslSocket

from model.errors import Refused, one_line
from model.files.levels import decode_level
from model.games import game_of
from model.level import Level
from model.net import messages
from model.net.invitation import Invitation
from model.net.messages import Act, FromHost, Lobby, Message, Record, Refusal, Said, Turn, Welcome
from model.net.room import check_hostable
from model.seats import Guest
from play.net.link import FIRST_WORD_MS, Link
from play.net.photos import renewed
from play.net.tickets import Ticket

_AGAIN_MS, _FIRST_PATIENCE = 250, 5.0


class Caller(QObject):
    """Connects to a host, reconnects after a break, and checks everything that the host sends."""

    changed = Signal()  # the lobby, the chat, or whether it is connected
    turned = Signal(object, object)  # a `Turn`, and its decoded view
    refused = Signal(str)  # why the host refused a request; the connection goes on
    ended = Signal(str)  # why the client has stopped for good

    def __init__(
        self, invitation: Invitation, guest: Guest, watching: bool = False, patience: float = 3600
    ) -> None:
        """Begin to connect. After a break, the client goes on trying for `patience` seconds."""
        super().__init__()
        self.invitation, self.guest = invitation, guest
        self._watching, self._patience = watching, patience
        self.level: Level | None = None
        self.lobby: Lobby | None = None
        self.turn: Turn | None = None
        self.record: bytes | None = None  # the finished match's file, if the host has sent it
        self.chat: list[Said] = []
        self.pending: Act | None = None  # sent, and not yet acknowledged
        self.link: Link | None = None
        self.connected = self.over = False
        self._resend = False
        self._ticket = Ticket(invitation, watching)
        self._until, self._trouble = time.monotonic() + _FIRST_PATIENCE, "it does not answer"
        self._socket: QSslSocket | None = None  # while it is being connected
        self._again = QTimer(self, singleShot=True)
        self._again.timeout.connect(self._call)
        self._again.start(0)

    @property
    def may_act(self) -> bool:
        """Whether it is this guest's turn, with no action still waiting to be acknowledged."""
        seat = self.lobby and self.lobby.yours
        return bool(self.turn and seat in self.turn.to_act and not (self.pending or self.over))

    @property
    def ticket(self) -> str:
        """The token by which the host knows this guest."""
        return self._ticket.number

    def send(self, message: Message) -> None:
        """Send a message. It is dropped if the client is not connected."""
        if self.link and self.connected:
            self.link.send(message)

    def act(self, action: Any) -> None:
        """Send an action, if `can_act`. It is sent again after a break, and counted only once."""
        if (turn := self.turn) and self.may_act:
            self.pending = Act(turn.match, turn.yours + 1, turn.step, messages.raw(action))
            self.send(self.pending)

    def leave(self, wait: bool = False) -> None:
        """Tell the host that this guest is leaving, and stop.

        With `wait`, block until the host has heard it. Use that if no event loop will run again.
        """
        connection = self.link if self.connected else None
        self.over = True  # so that closing the connection does not start a reconnection
        if connection:
            connection.part(messages.Leave())
        self._stop()
        if connection and wait:
            connection.wait_until_parted()

    def _stop(self) -> None:
        self.over, self.connected = True, False
        self._again.stop()
        self._hang_up()
        self._ticket.release()
        if self.link:
            self.link.close()

    def _end(self, why: str) -> None:
        if not self.over:
            self._stop()
            self.ended.emit(one_line(why))
            self.changed.emit()

    def _hang_up(self) -> None:
        if socket := self._socket:
            self._socket = None
            socket.abort()
            socket.deleteLater()

    def _call(self) -> None:
        self._hang_up()
        if not QSslSocket.supportsSsl():
            self._end("this system has no TLS library that Qt can use; it needs OpenSSL 3")
        elif time.monotonic() > self._until:
            self._end(f"the host at {self.invitation.where} cannot be reached: {self._trouble}")
        else:
            socket = self._socket = QSslSocket(self)
            socket.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
            # No authority vouches for a host: the invitation's fingerprint does.
            socket.setPeerVerifyMode(QSslSocket.PeerVerifyMode.VerifyNone)
            socket.encrypted.connect(self._greet)
            socket.errorOccurred.connect(self._miss)
            self._again.start(FIRST_WORD_MS)
            socket.connectToHostEncrypted(self.invitation.address, self.invitation.port)

    def _miss(self) -> None:
        if self._socket and self.sender() is self._socket:
            self._trouble = self._socket.errorString().lower()
            self._again.start(_AGAIN_MS)

    def _greet(self) -> None:
        """Check the host's certificate against the invitation, and only then send the secret."""
        if (socket := self._socket) is None:
            return
        digest = socket.peerCertificate().digest(QCryptographicHash.Algorithm.Sha256)
        if bytes(digest.data()).hex() != self.invitation.fingerprint:
            self._end(f"whoever answers at {self.invitation.where} is not the invitation's host")
            return
        self._again.stop()
        self._socket, self.link = None, Link(socket, self, to_a_guest=False)
        self.link.heard.connect(self._hear)
        self.link.faulted.connect(self._fault)
        self.link.closed.connect(self._lose)
        seen = (self.turn.match, self.turn.step) if self.turn else None
        secret, ticket = self.invitation.secret, self._ticket.number
        self.link.send(
            messages.Hello(messages.VERSION, secret, ticket, self.guest, self._watching, seen)
        )

    def _fault(self, connection: Link, why: str) -> None:
        self._end(f"the host broke the rules: {why}")

    def _lose(self, connection: Link) -> None:
        if self.connected:
            self._until = time.monotonic() + self._patience
        self.link, self.connected = None, False
        if not self.over:
            self._again.start(_AGAIN_MS)
            self.changed.emit()

    def _hear(self, connection: Link, message: FromHost) -> None:
        try:
            match message:
                case Refusal(why, True):
                    self._end(why)
                case Refusal(why):
                    self.pending = None
                    self.refused.emit(one_line(why))
                case Welcome():
                    self._enter(message)
                case _ if not self.connected:
                    raise Refused("its first message is no welcome")
                case Lobby():
                    self.lobby = _vetted(message)
                    self.changed.emit()
                case Turn():
                    self._take(message)
                case Said():
                    self.chat = [*self.chat, message][-messages.CHAT_KEPT :]
                    self.changed.emit()
                case Record(record):
                    self.record = bytes(record)
        except Refused as error:
            self._end(f"what the host sent cannot be used: {error}")

    def _enter(self, welcome: Welcome) -> None:
        check_hostable(level := decode_level(bytes(welcome.level)))
        if welcome.rules != game_of(level).rules_version:
            raise Refused("he plays another version of the rules")
        if self.level not in (None, level):
            raise Refused("he has changed the level")
        self.level, self.chat = self.level or level, list(welcome.chat)
        self.connected = self._resend = True

    def _take(self, turn: Turn) -> None:
        level, lobby = self.level, self.lobby
        if not (level and lobby) or turn.match != lobby.match:
            raise Refused("a turn came before its match")
        game, seats, outcome = game_of(level), len(lobby.places), turn.outcome
        view, named_seats = messages.decoded(turn.view, game.view_type), turn.to_act
        if outcome and not (lobby.playing or len(outcome.places) == seats):
            return  # the turn ends a match whose seats have since been changed
        counts = {len(outcome.places), len(outcome.scores)} if outcome else {seats}
        named_seats += outcome.winners if outcome else ()
        if counts != {seats} or not all(0 <= seat < seats for seat in named_seats):
            raise Refused("a turn names seats that there are not")
        if view.seat != lobby.yours or not game.is_sound(view, level, seats):
            raise Refused("a turn's view does not fit the match")
        self.turn = turn
        if not turn.missed:
            if (act := self.pending) and (act.match != turn.match or act.number <= turn.yours):
                self.pending = None
            if self._resend and self.pending:
                self.send(self.pending)
            self._resend = False
        self.turned.emit(turn, view)


def _vetted(lobby: Lobby) -> Lobby:
    """Return a lobby whose names and photos are safe to show, or raise `Refused`."""
    if lobby.yours is not None and lobby.yours >= len(lobby.places):
        raise Refused("it gives you a seat that there is not")
    statuses = []
    for status in lobby.places:
        if guest := status.guest:
            bot = guest.bot and one_line(guest.bot)[:12]
            guest = replace(guest, name=one_line(guest.name), bot=bot, photo=renewed(guest.photo))
        statuses.append(replace(status, guest=guest))
    return replace(lobby, places=tuple(statuses))
