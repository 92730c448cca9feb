"""Notices when another program changes a document's file."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from editor.document.document import Document
from model.core.errors import Refused, with_path
from model.files.disk import read_bytes

_DEBOUNCE_MS = 200  # other programs write in several steps


class FileWatcher(QObject):
    """Reloads a document that has no unsaved changes, and otherwise reports the conflict."""

    change_detected = Signal(str, bool)  # a message, and whether to offer a reload

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self._seen_digest: str | None = None  # the file's digest at the last check
        self._system_watcher = QFileSystemWatcher(self)
        self._debounce_timer = QTimer(self, singleShot=True, interval=_DEBOUNCE_MS)
        self._debounce_timer.timeout.connect(self._check_file)
        self._system_watcher.fileChanged.connect(self._schedule_check)
        self._system_watcher.directoryChanged.connect(self._schedule_check)
        self.accept_disk_version()

    def accept_disk_version(self) -> None:
        """Record the file as it is now as the version that the document is based on."""
        self._document.file_digest = self._seen_digest = self._disk_digest()
        self._watch()

    def resume_from(self, digest: str | None) -> None:
        """Record which version of the file recovered work is based on; None if that is unknown.

        If the file has changed since that version, the change is handled like any other.
        """
        self._document.file_digest = digest
        if digest and self._seen_digest not in (None, digest):
            self._seen_digest = digest
            self._check_file()

    def would_overwrite(self, path: Path) -> bool:
        """Return whether saving to `path` would lose someone else's changes."""
        document = self._document
        return path == document.path and self._disk_digest() not in (None, document.file_digest)

    def reload(self) -> None:
        """Replace the document's level by the file's, as a step that can be undone."""
        assert self._document.path
        with with_path(self._document.path):
            self._document.reload(self._document.read_file())
        self.accept_disk_version()

    def _disk_digest(self) -> str | None:
        """Return the SHA-256 of the file, or None if there is no file or it cannot be read."""
        try:
            path = self._document.path
            return sha256(read_bytes(path)).hexdigest() if path else None
        except Refused:
            return None

    def _watch(self) -> None:
        # The folder is watched too, since a save by renaming leaves the watch on the old file.
        if watched := self._system_watcher.files() + self._system_watcher.directories():
            self._system_watcher.removePaths(watched)
        if path := self._document.path:
            for each in (path, path.parent):
                self._system_watcher.addPath(str(each))

    def _schedule_check(self) -> None:
        if not self._debounce_timer.isActive():
            self._debounce_timer.start()

    def _check_file(self) -> None:
        self._watch()
        document, digest = self._document, self._disk_digest()
        if digest == self._seen_digest:
            return
        self._seen_digest = digest
        if digest is None:
            document.mark_unsaved()
            self.change_detected.emit(
                f"{document.name} is gone from the disk. Save to keep it.", False
            )
            return
        try:
            level = document.read_file()
        except Refused as error:
            document.mark_unsaved()
            self.change_detected.emit(f"{document.name} was changed on disk, and {error}.", False)
            return
        if document.is_saved_as(level):
            self.accept_disk_version()
        elif document.is_modified and level != document.level:
            document.mark_unsaved()
            self.change_detected.emit(
                f"{document.name} was changed on disk while you edited it.", True
            )
        else:
            self.reload()
            self.change_detected.emit(f"{document.name} changed on disk and was reloaded.", False)
