"""Recovery copies of unsaved work: writing them, and finding them again after a crash."""

import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer, QUrl, Signal

from editor.document import Document
from model.errors import Refused, about
from model.files import jsontext
from model.files.disk import read_bytes, write_atomically
from model.files.levels import level_from_json, level_to_json
from model.level import Level
from play.app import home, kept
from play.collector import confine_collection
from play.mishaps import on_mishap

AUTOSAVE_MS = 2000
FORMAT = 1  # the version of a recovery copy's file format


def _lock(copy: Path) -> QLockFile | None:
    """Lock a recovery copy, or return None if that fails, as when a running editor owns it.

    An editor holds the lock for as long as it owns the copy. A dead editor's lock is taken over.
    """
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Autosave(QObject):
    """Keeps a recovery copy of a document for as long as that has unsaved changes."""

    failed = Signal(str)  # a message for the user

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self._copy = kept("recovery", f"{uuid.uuid4().hex}.json")
        self._lock = _lock(self._copy)
        confine_collection()
        self._writer = ThreadPoolExecutor(1)  # one thread, so that the writes stay in order
        self._due = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._due.timeout.connect(self.write)
        document.filed.connect(self._schedule)
        self._schedule()
        on_mishap(self._rescue)

    def write(self) -> Future[bool]:
        """Bring the copy up to date in the background. The future says whether that worked."""
        document = self._document
        if not document.modified:
            return self._writer.submit(self._remove)
        return self._writer.submit(
            self._store, document.level, document.path, document.file_version
        )

    def discard(self) -> None:
        """Stop autosaving and delete the copy. Call this when the document is closed."""
        self._due.stop()
        self._document.filed.disconnect(self._schedule)
        self._writer.submit(self._remove)
        self._writer.shutdown()
        if self._lock:
            self._lock.unlock()

    def _rescue(self) -> Path | None:
        """Write the copy now, for the crash handler. Return its folder if one was written."""
        return self._copy.parent if self._document.modified and self.write().result() else None

    def _schedule(self) -> None:
        if not self._document.modified:
            self.write()
        elif not self._due.isActive():  # not restarted, or steady work would never be saved
            self._due.start()

    def _remove(self) -> bool:
        with suppress(OSError):
            self._copy.unlink()
        return True

    def _store(self, level: Level, path: Path | None, version: str | None) -> bool:
        file = path and path.absolute().as_uri()  # a URI, because a path need not be valid text
        content = {
            "format": FORMAT,
            "file": file,
            "version": version,
            "level": level_to_json(level),
        }
        try:
            write_atomically(self._copy, jsontext.write(content))
        except Refused as error:
            self.failed.emit(f"Unsaved work cannot be autosaved. {error}")
            return False
        return True


@dataclass(frozen=True)
class Orphan:
    """A recovery copy that a crashed editor left, locked by this process while it is offered."""

    copy: Path
    lock: QLockFile
    level: Level
    path: Path | None
    file_version: str | None  # of the file at `path`, when the work on it began

    def discard(self) -> None:
        """Delete the copy and release its lock."""
        with suppress(OSError):
            self.copy.unlink()
        self.lock.unlock()


def orphans() -> tuple[list[Orphan], list[Refused]]:
    """Return the copies that no running editor owns, and the errors of any that cannot be read.

    The copies are returned locked, so the caller must unlock or discard each.
    """
    found, unreadable = [], []
    folder = home() / "recovery"
    for copy in sorted({path.with_suffix(".json") for path in folder.glob("[!.]*")}):
        if not (lock := _lock(copy)):
            continue
        try:
            if copy.exists():
                found.append(_read(copy, lock))
                continue
        except Refused as error:
            unreadable.append(error)
        lock.unlock()
    return found, unreadable


def _read(copy: Path, lock: QLockFile) -> Orphan:
    with about(copy):
        fields = jsontext.unversioned(jsontext.read(read_bytes(copy)), "recovery copy", FORMAT)
        file = QUrl(str(fields.get("file") or "")).toLocalFile()
        level, version = level_from_json(fields.get("level")), fields.get("version")
        return Orphan(copy, lock, level, Path(file) if file else None, version)
