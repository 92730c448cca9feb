"""Recovery copies of unsaved work: writing them, and finding them again after a crash."""

import uuid
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QLockFile, QObject, QTimer, QUrl, Signal

from editor.document.document import Document
from model.core.errors import Refused, with_path
from model.core.level import Level
from model.files import json_io
from model.files.disk import read_bytes, remove_file, write_atomically
from model.files.levels import level_from_json, level_to_json
from play.app.application import data_folder, data_path
from play.app.crash_handler import register_rescue
from play.app.garbage import confine_gc_to_main_thread

AUTOSAVE_MS = 2000
FORMAT = 1  # the version of a recovery copy's file format


def _try_lock(copy: Path) -> QLockFile | None:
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
        self._copy_path = data_path("recovery", f"{uuid.uuid4().hex}.json")
        self._lock = _try_lock(self._copy_path)
        confine_gc_to_main_thread()
        self._writer = ThreadPoolExecutor(1)  # one thread, so that the writes stay in order
        self._timer = QTimer(self, singleShot=True, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.write)
        document.file_state_changed.connect(self._schedule)
        self._schedule()
        register_rescue(self._save_after_error)

    def write(self) -> Future[bool]:
        """Bring the copy up to date in the background. The future says whether that worked."""
        document = self._document
        if not document.is_modified:
            return self._writer.submit(self._remove_copy)
        return self._writer.submit(
            self._write_copy, document.level, document.path, document.file_digest
        )

    def discard(self) -> None:
        """Stop autosaving and delete the copy. Call this when the document is closed."""
        self._timer.stop()
        self._document.file_state_changed.disconnect(self._schedule)
        self._writer.submit(self._remove_copy)
        self._writer.shutdown()
        if self._lock:
            self._lock.unlock()

    def _save_after_error(self) -> Path | None:
        """Write the copy now, for the crash handler. Return its folder if one was written."""
        return (
            self._copy_path.parent if self._document.is_modified and self.write().result() else None
        )

    def _schedule(self) -> None:
        if not self._document.is_modified:
            self.write()
        elif not self._timer.isActive():  # not restarted, or steady work would never be saved
            self._timer.start()

    def _remove_copy(self) -> bool:
        with suppress(Refused):
            remove_file(self._copy_path)
        return True

    def _write_copy(self, level: Level, path: Path | None, version: str | None) -> bool:
        file = path and path.absolute().as_uri()  # a URI, because a path need not be valid text
        content = {
            "format": FORMAT,
            "file": file,
            "version": version,
            "level": level_to_json(level),
        }
        try:
            write_atomically(self._copy_path, json_io.encode(content))
        except Refused as error:
            self.failed.emit(f"Unsaved work cannot be autosaved. {error}")
            return False
        return True


@dataclass(frozen=True)
class RecoveryCopy:
    """A recovery copy that a crashed editor left, locked by this process while it is offered."""

    copy_path: Path
    lock: QLockFile
    level: Level
    path: Path | None
    file_digest: str | None  # of the file at `path`, when the work on it began

    def discard(self) -> None:
        """Delete the copy and release its lock."""
        with suppress(Refused):
            remove_file(self.copy_path)
        self.lock.unlock()


def find_recovery_copies() -> tuple[list[RecoveryCopy], list[Refused]]:
    """Return the copies that no running editor owns, and the errors of any that cannot be read.

    The copies are returned locked, so the caller must unlock or discard each.
    """
    found, unreadable = [], []
    folder = data_folder() / "recovery"
    for copy in sorted({path.with_suffix(".json") for path in folder.glob("[!.]*")}):
        if not (lock := _try_lock(copy)):
            continue
        try:
            if copy.exists():
                found.append(_read_copy(copy, lock))
                continue
        except Refused as error:
            unreadable.append(error)
        lock.unlock()
    return found, unreadable


def _read_copy(copy: Path, lock: QLockFile) -> RecoveryCopy:
    with with_path(copy):
        fields = json_io.strip_version(json_io.parse(read_bytes(copy)), "recovery copy", FORMAT)
        file = QUrl(str(fields.get("file") or "")).toLocalFile()
        level, version = level_from_json(fields.get("level")), fields.get("version")
        return RecoveryCopy(copy, lock, level, Path(file) if file else None, version)
