"""The ticket by which a guest gets their seat back, even after their program was killed."""

import re
import secrets
from contextlib import suppress

from PySide6.QtCore import QLockFile

from model.core.errors import Refused
from model.core.level import digest
from model.files.disk import read_bytes, write_atomically
from model.net.invitation import Invitation
from play.app.application import data_path

_MAX_TICKETS = 32  # guests of one match on one computer


class StoredTicket:
    """A random token that is stored on disk, and locked while a client uses it.

    It is the first stored for this invitation that no running program holds, or else a new one.
    """

    def __init__(self, invitation: Invitation, watching: bool) -> None:
        self.token = secrets.token_hex(16)
        stem = digest((invitation.secret, watching))
        for path in (data_path("tickets", f"{stem}-{n}") for n in range(_MAX_TICKETS)):
            self._lock = QLockFile(f"{path}.lock")
            self._lock.setStaleLockTime(0)  # the lock goes stale only if its process dies
            if self._lock.tryLock(0):
                with suppress(Refused):  # unsaved, the ticket lasts as long as the program
                    earlier = read_bytes(path).decode("latin-1") if path.exists() else ""
                    self.token = earlier if re.fullmatch("[0-9a-f]{32}", earlier) else self.token
                    write_atomically(path, self.token.encode(), private=True)
                return

    def release(self) -> None:
        self._lock.unlock()
