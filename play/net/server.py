"""The TLS server on which a host listens, and the lock on the match that it hosts."""

from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal
from PySide6.QtNetwork import QHostAddress, QNetworkProxy, QTcpServer

from model.core.errors import Refused, with_path
from model.net.host_config import HostConfig
from play.net.connection import GREETING_TIMEOUT_MS
from play.net.tls import TlsSocket, host_context

_MAX_HANDSHAKES = 256  # at once; the oldest then makes room


def lock_match_file(match_path: Path) -> QLockFile:
    """Lock a match against a second host, or raise `Refused`."""
    lock = QLockFile(f"{match_path}.lock")
    lock.setStaleLockTime(0)  # only its owner's death frees it
    with with_path(match_path):
        if not lock.tryLock(0):
            taken = lock.error() == QLockFile.LockError.LockFailedError
            raise Refused(
                "it is being hosted already" if taken else "its folder cannot be written in"
            )
    return lock


class TlsServer(QTcpServer):
    """Accepts connections, and hands on those that finish the TLS handshake in time."""

    socket_encrypted = Signal(object)  # the `TlsSocket`, which the slot takes over
    handshake_failed = Signal(str)  # with the reason. A caller who only hangs up is not reported

    def __init__(self, parent: QObject, config: HostConfig) -> None:
        """Listen as `config` says and note the port in it, or raise `Refused`."""
        context = host_context(config)
        super().__init__(parent)
        self._context = context
        self._deadlines: dict[TlsSocket, QTimer] = {}  # of the handshakes under way, oldest first
        self.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self.newConnection.connect(self._accept)
        if not self.listen(QHostAddress(config.bind), config.port):
            where = f"{config.bind}:{config.port}"
            raise Refused(f"it cannot listen on {where}: {self.errorString().lower()}")
        config.port = self.serverPort()

    def close(self) -> None:
        super().close()
        for socket in list(self._deadlines):
            socket.abort()

    def _accept(self) -> None:
        while self.hasPendingConnections():
            if len(self._deadlines) >= _MAX_HANDSHAKES:
                next(iter(self._deadlines)).abort()
            socket = TlsSocket(self, self.nextPendingConnection(), self._context)
            socket.encrypted.connect(self._on_encrypted)
            socket.handshake_failed.connect(self._on_handshake_failed)
            socket.disconnected.connect(self._on_disconnected)
            deadline = self._deadlines[socket] = QTimer(socket, singleShot=True)
            deadline.timeout.connect(socket.abort)
            deadline.start(GREETING_TIMEOUT_MS)

    def _on_encrypted(self, socket: TlsSocket) -> None:
        if deadline := self._deadlines.pop(socket, None):
            deadline.stop()
            self.socket_encrypted.emit(socket)

    def _on_handshake_failed(self, socket: TlsSocket, why: str) -> None:
        self.handshake_failed.emit(why)

    def _on_disconnected(self, socket: TlsSocket) -> None:
        if self._deadlines.pop(socket, None):
            socket.deleteLater()
