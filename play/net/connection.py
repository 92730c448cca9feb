"""One encrypted connection, with the limits that keep either end safe from the other."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket

from model.core.errors import Refused
from model.net import messages
from model.net.messages import Heartbeat, Message, encode_frame, read_message
from play.net.tls import TlsSocket

HEARTBEAT_MS, MAX_SILENT_BEATS, GREETING_TIMEOUT_MS = 3000, 5, 5000
_HANG_UP_TIMEOUT_MS = 2000  # how long the other end may take to hang up
_MAX_UNSENT_BYTES = 2 * messages.MAX_HOST_MESSAGE_BYTES  # that the other end may leave unread


class Connection(QObject):
    """Sends and receives messages on a TLS socket, limiting their size, their rate and silence.

    Each signal passes the connection first, so that plain methods can be its slots. A closure would
    keep the connection's owner alive, and might destroy the owner in the midst of the connection's
    own deletion.
    """

    message_received = Signal(object, object)  # the connection, and the message
    protocol_violated = Signal(object, str)  # with the reason. The slot must close the connection
    closed = Signal(object)

    def __init__(self, socket: TlsSocket, parent: QObject, to_a_guest: bool) -> None:
        """Take over an encrypted socket. `to_a_guest` is True at the host's end."""
        super().__init__(parent)
        self.socket, self.is_open = socket, True
        self._message_type: Any = messages.GuestMessage if to_a_guest else messages.HostMessage
        self._max_bytes = (
            messages.MAX_GUEST_MESSAGE_BYTES if to_a_guest else messages.MAX_HOST_MESSAGE_BYTES
        )
        self._rate, self._burst = (20, 60) if to_a_guest else (5000, 5000)  # messages a second
        self._allowance, self._counted_at = float(self._burst), time.monotonic()
        self._buffer, self._awaiting_greeting = bytearray(), True
        self._silent_beats = 0  # not in seconds, since this end may itself have been busy
        socket.setParent(self)
        socket.readable.connect(self._read)
        socket.disconnected.connect(self._on_disconnected)
        self._heartbeat_timer = QTimer(self, interval=HEARTBEAT_MS)
        self._heartbeat_timer.timeout.connect(self._on_heartbeat)
        self._heartbeat_timer.start()
        self._call_later(GREETING_TIMEOUT_MS, self._check_greeted)
        self._call_later(0, self._read)

    def send(self, message: Message) -> None:
        if self.is_open:
            self.socket.write(encode_frame(message))
            if self.socket.tcp.bytesToWrite() > _MAX_UNSENT_BYTES:
                self._call_later(0, self.close)

    def refund_rate_limit(self) -> None:
        """Do not count the last message towards the rate limit, since it was expected."""
        self._allowance += 1

    def close(self) -> None:
        """Close and emit `closed`. What has been sent gets a second to arrive."""
        if self.is_open:
            self.is_open = False
            self._heartbeat_timer.stop()
            self.socket.close()
            self._call_later(1000, self._dispose)
            self.closed.emit(self)

    def close_with(self, last_message: Message) -> None:
        """Send a message that makes the other end hang up, and stay connected until it has.

        If this end closed first, the other's next writes would fail, and Qt would then drop its
        socket with the message unread. So the connection outlives its owner, and delays the exit.
        """
        if self.is_open and (application := QCoreApplication.instance()):
            self.send(last_message)
            self.is_open = False
            self._heartbeat_timer.stop()
            self.setParent(application)
            application.aboutToQuit.connect(self.wait_for_hang_up)
            self._call_later(_HANG_UP_TIMEOUT_MS, self._dispose)
            self.closed.emit(self)

    def wait_for_hang_up(self) -> None:
        """Block until the other end has hung up, for a process that is about to exit."""
        if self.socket.tcp.state() != QAbstractSocket.SocketState.UnconnectedState:
            self.socket.tcp.waitForDisconnected(_HANG_UP_TIMEOUT_MS)

    def _call_later(self, milliseconds: int, method: Callable[[], None]) -> None:
        timer = QTimer(self, singleShot=True)
        timer.timeout.connect(method)
        timer.start(milliseconds)

    def _dispose(self) -> None:
        self.socket.abort()
        self.deleteLater()

    def _on_disconnected(self) -> None:
        self._read()  # messages may have arrived just before the end
        self.close()

    def _check_greeted(self) -> None:
        if self._awaiting_greeting and self.is_open:
            self.protocol_violated.emit(
                self, f"no greeting came within {GREETING_TIMEOUT_MS // 1000} seconds"
            )

    def _on_heartbeat(self) -> None:
        self._silent_beats += 1
        if self._silent_beats > MAX_SILENT_BEATS:
            self.close()
        elif not self._awaiting_greeting:
            self.send(Heartbeat())

    def _read(self) -> None:
        data = self.socket.read()
        self._buffer += data if self.is_open else b""
        try:
            while self.is_open and len(self._buffer) >= 4:
                if (length := int.from_bytes(self._buffer[:4])) > self._max_bytes:
                    raise Refused(
                        f"a message is longer than the limit of {self._max_bytes:,} bytes"
                    )
                if len(self._buffer) < 4 + length:
                    break
                frame = bytes(self._buffer[4 : 4 + length])
                del self._buffer[: 4 + length]
                self._charge_rate_limit()
                message = read_message(frame, self._message_type, self._awaiting_greeting)
                self._awaiting_greeting, self._silent_beats = False, 0
                self.message_received.emit(self, message)
        except Refused as error:
            self.protocol_violated.emit(self, str(error))
        if len(data) > 1000:  # a large message on a slow line is no silence
            self._silent_beats = 0

    def _charge_rate_limit(self) -> None:
        """Count one message against a token bucket, and raise `Refused` if the bucket is empty."""
        earlier, self._counted_at = self._counted_at, time.monotonic()
        gained = (self._counted_at - earlier) * self._rate
        self._allowance = min(self._allowance + gained, self._burst) - 1
        if self._allowance < 0:
            raise Refused(f"messages came faster than the limit of {self._rate:,} a second")
