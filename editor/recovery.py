"""Copies of unsaved work, which outlive a crash."""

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
FORMAT = 1


def _lock(copy: Path) -> QLockFile | None:
    """Held for as long as a running editor owns the copy. A dead one's lock is taken over."""
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock if lock.tryLock(0) else None


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self._copy = kept("recovery", f"{uuid.uuid4().hex}.json")
        self._lock = _lock(self._copy)
        confine_collection()
        self._writer = ThreadPoolExecutor(1)  # in order, and never on the window's thread
        self._due = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._due.timeout.connect(self.write)
        document.filed.connect(self._schedule)
        self._schedule()
        on_mishap(self._rescue)

    def write(self) -> Future[bool]:
        """Bring the copy up to date. The result says whether that worked."""
        document = self._document
        if not document.modified:
            return self._writer.submit(self._remove)
        return self._writer.submit(
            self._store, document.level, document.path, document.file_version
        )

    def discard(self) -> None:
        self._due.stop()
        self._document.filed.disconnect(self._schedule)
        self._writer.submit(self._remove)
        self._writer.shutdown()
        if self._lock:
            self._lock.unlock()

    def _rescue(self) -> Path | None:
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
    """The copy that an editor left when it died."""

    copy: Path
    lock: QLockFile
    level: Level
    path: Path | None
    file_version: str | None

    def discard(self) -> None:
        with suppress(OSError):
            self.copy.unlink()
        self.lock.unlock()


def orphans() -> tuple[list[Orphan], list[Refused]]:
    """The copies that no running editor owns, and why any others cannot be read."""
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
