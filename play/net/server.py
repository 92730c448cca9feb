"""The TLS server on which a host listens, and the lock on the match that it hosts."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QLockFile, QObject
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

from model.core.errors import Refused, with_path
from model.net.host_config import HostConfig
from play.net.connection import GREETING_TIMEOUT_MS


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


def start_server(parent: QObject, config: HostConfig) -> QSslServer:
    """Listen as `config` says and note the port in it, or raise `Refused`."""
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
