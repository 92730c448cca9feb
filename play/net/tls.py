"""TLS by Python's `ssl`, on Qt's plain sockets.

Qt's own TLS depends on the system. On Windows and macOS it cannot use a host's elliptic key.
"""

import hashlib
import ssl
import tempfile
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtNetwork import QAbstractSocket, QNetworkProxy, QTcpSocket

from model.core.errors import Refused
from model.files.disk import remove_file, write_atomically
from model.net.host_config import HostConfig

_READ_BUFFER_BYTES = 2**20


def host_context(config: HostConfig) -> ssl.SSLContext:
    """Return the TLS settings of a host with this key and certificate, or raise `Refused`."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.num_tickets = 0  # no guest resumes a session
    try:
        # `ssl` takes a key only from a file.
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            path = Path(folder, "host.pem")
            write_atomically(path, f"{config.key}\n{config.certificate}".encode(), private=True)
            context.load_cert_chain(path, password="")  # or a locked key would prompt for one
            with suppress(Refused):
                remove_file(path)  # unlike the folder's clean-up, this waits for a virus scanner
    except ssl.SSLError:
        raise Refused("the key or the certificate in the host's private file is damaged") from None
    except OSError as error:
        raise Refused(f"there is no temporary folder for the key: {error.strerror}") from None
    return context


def guest_context() -> ssl.SSLContext:
    """Return a guest's TLS settings. They accept any certificate, so check its fingerprint."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class TlsSocket(QObject):
    """Encrypts a TCP socket. Each signal passes this socket first."""

    encrypted = Signal(object)  # the handshake is done
    handshake_failed = Signal(object, str)  # with the reason; the socket is then closed
    readable = Signal(object)
    disconnected = Signal(object)

    def __init__(self, parent: QObject, tcp: QTcpSocket, context: ssl.SSLContext) -> None:
        """Take over a socket that a server has accepted, or one that is yet to connect."""
        super().__init__(parent)
        self.tcp, self._is_encrypted = tcp, False
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        is_server = context.protocol == ssl.PROTOCOL_TLS_SERVER
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=is_server)
        tcp.setParent(self)
        tcp.setReadBufferSize(_READ_BUFFER_BYTES)
        tcp.connected.connect(self._shake_hands)
        tcp.readyRead.connect(self._on_ready_read)
        tcp.disconnected.connect(self._on_disconnected)

    @property
    def peer_fingerprint(self) -> str:
        """The SHA-256 of the other end's certificate, in hex."""
        return hashlib.sha256(self._tls.getpeercert(binary_form=True) or b"").hexdigest()

    @property
    def _is_connected(self) -> bool:
        return self.tcp.state() == QAbstractSocket.SocketState.ConnectedState

    def connect_to(self, address: str, port: int) -> None:
        self.tcp.setProxy(QNetworkProxy(QNetworkProxy.ProxyType.NoProxy))
        self.tcp.connectToHost(address, port)

    def read(self) -> bytes:
        """Return all that has arrived. If the other end's TLS has ended or broken, hang up."""
        self._take_incoming()
        parts = []
        try:
            while part := self._tls.read(_READ_BUFFER_BYTES):
                parts.append(part)
        except ssl.SSLWantReadError:
            self._send_outgoing()  # TLS may have something to answer
            return b"".join(parts)
        except ssl.SSLError:
            pass
        # Later, so that the caller first deals with what came before the end.
        QTimer.singleShot(0, self, self.abort)
        return b"".join(parts)

    def write(self, data: bytes) -> None:
        with suppress(ssl.SSLError):  # TLS has ended, and `read` is hanging up
            self._tls.write(data)
        self._send_outgoing()

    def close(self) -> None:
        """Hang up, once what has been written has been sent."""
        with suppress(ssl.SSLError):  # it would wait for the other end's answer
            self._tls.unwrap()
        self._send_outgoing()
        self.tcp.disconnectFromHost()

    def abort(self) -> None:
        self.tcp.abort()

    def _on_ready_read(self) -> None:
        if self._is_encrypted:
            self.readable.emit(self)
        else:
            self._shake_hands()

    def _on_disconnected(self) -> None:
        self.disconnected.emit(self)

    def _shake_hands(self) -> None:
        """Take the handshake as far as the bytes that have arrived allow."""
        self.tcp.setSocketOption(QAbstractSocket.SocketOption.LowDelayOption, 1)
        self._take_incoming()
        try:
            self._tls.do_handshake()
        except ssl.SSLWantReadError:
            self._send_outgoing()
        except ssl.SSLError as error:
            self._send_outgoing()  # the alert that tells the other end why
            reason = (error.reason or "unknown error").replace("_", " ").lower()
            self.handshake_failed.emit(self, f"the TLS handshake failed ({reason})")
            self.abort()
        else:
            self._is_encrypted = True
            self._send_outgoing()
            if self._is_connected:  # the last write may have found the other end gone
                self.encrypted.emit(self)

    def _take_incoming(self) -> None:
        if self.tcp.isOpen():
            self._incoming.write(self.tcp.readAll().data())

    def _send_outgoing(self) -> None:
        data = self._outgoing.read()
        if data and self._is_connected:
            self.tcp.write(data)
            self.tcp.flush()
