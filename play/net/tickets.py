"""The ticket by which a guest gets their seat back, even after their program was killed."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from model.core.errors import Refused
from model.core.level import digest
from model.files.disk import read_bytes, write_atomically
from model.net.invitation import Invitation
from play.app.application import data_folder, data_path

_FOLDER = "tickets"
_MAX_TICKETS = 32  # guests of one match on one computer


class StoredTicket:
    """A random token that is stored on disk, and locked while a client uses it.

    It is the first stored for this invitation that no running program holds, or else a new one.
    """

    def __init__(self, invitation: Invitation, watching: bool, wanted: Path | None = None) -> None:
        """`wanted` is the file of a ticket to try before the others."""
        self.token = secrets.token_hex(16)
        self.path: Path | None = None  # None if every ticket is held
        paths = [_ticket_path(invitation, watching, n) for n in range(_MAX_TICKETS)]
        for path in [wanted, *paths] if wanted else paths:
            self._lock = _lock_of(path)
            if self._lock.tryLock(0):
                self.path = path
                with suppress(Refused):  # unsaved, the ticket lasts as long as the program
                    earlier = read_bytes(path).decode("latin-1") if path.exists() else ""
                    self.token = earlier if re.fullmatch("[0-9a-f]{32}", earlier) else self.token
                    write_atomically(path, self.token.encode(), private=True)
                return

    def release(self) -> None:
        self._lock.unlock()


def tickets_folder() -> Path:
    return data_folder() / _FOLDER


def has_ticket(invitation: Invitation, watching: bool) -> bool:
    """Return whether this computer has used the invitation before, to watch or else to play."""
    return _ticket_path(invitation, watching, 0).exists()


def is_held(ticket_path: Path) -> bool:
    """Return whether a running client uses the ticket."""
    lock = _lock_of(ticket_path)
    is_free = lock.tryLock(0)
    lock.unlock()
    return not is_free


def _ticket_path(invitation: Invitation, watching: bool, number: int) -> Path:
    return data_path(_FOLDER, f"{digest((invitation.secret, watching))}-{number}")


def _lock_of(ticket_path: Path) -> QLockFile:
    lock = QLockFile(f"{ticket_path}.lock")
    lock.setStaleLockTime(0)  # the lock goes stale only if its process dies
    return lock
