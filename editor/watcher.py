"""Notices when another program changes a document's file."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from editor.document import Document
from model.errors import Refused, about
from model.files.disk import read_bytes

_SETTLE_MS = 200  # other programs write in several steps


class Watcher(QObject):
    """Reloads a document that has no unsaved changes, and otherwise reports the conflict."""

    noticed = Signal(str, bool)  # a message, and whether to offer a reload

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self._seen: str | None = None  # the file's digest at the last check
        self._files = QFileSystemWatcher(self)
        self._delay = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._delay.timeout.connect(self._look)
        self._files.fileChanged.connect(self._look_soon)
        self._files.directoryChanged.connect(self._look_soon)
        self.accept()

    def accept(self) -> None:
        """Record the file as it is now as the version that the document is based on."""
        self._document.file_version = self._seen = self._version()
        self._watch()

    def resume_from(self, digest: str | None) -> None:
        """Record which version of the file recovered work is based on; None if that is unknown.

        If the file has changed since that version, the change is handled like any other.
        """
        self._document.file_version = digest
        if digest and self._seen not in (None, digest):
            self._seen = digest
            self._look()

    def would_overwrite(self, path: Path) -> bool:
        """Return whether saving to `path` would lose someone else's changes."""
        document = self._document
        return path == document.path and self._version() not in (None, document.file_version)

    def reload(self) -> None:
        """Replace the document's level by the file's, as a step that can be undone."""
        assert self._document.path
        with about(self._document.path):
            self._document.reload(self._document.on_disk())
        self.accept()

    def _version(self) -> str | None:
        """Return the SHA-256 of the file, or None if there is no file or it cannot be read."""
        try:
            path = self._document.path
            return sha256(read_bytes(path)).hexdigest() if path else None
        except Refused:
            return None

    def _watch(self) -> None:
        # The folder is watched too, since a save by renaming leaves the watch on the old file.
        if watched := self._files.files() + self._files.directories():
            self._files.removePaths(watched)
        if path := self._document.path:
            for each in (path, path.parent):
                self._files.addPath(str(each))

    def _look_soon(self) -> None:
        if not self._delay.isActive():
            self._delay.start()

    def _look(self) -> None:
        self._watch()
        document, digest = self._document, self._version()
        if digest == self._seen:
            return
        self._seen = digest
        if digest is None:
            document.lose_file()
            self.noticed.emit(f"{document.name} is gone from the disk. Save to keep it.", False)
            return
        try:
            level = document.on_disk()
        except Refused as error:
            document.lose_file()
            self.noticed.emit(f"{document.name} was changed on disk, and {error}.", False)
            return
        if document.is_saved_as(level):
            self.accept()
        elif document.modified and level != document.level:
            document.lose_file()
            self.noticed.emit(f"{document.name} was changed on disk while you edited it.", True)
        else:
            self.reload()
            self.noticed.emit(f"{document.name} changed on disk and was reloaded.", False)
