"""Noticing that a document's file was changed by someone else."""

from hashlib import sha256
from pathlib import Path
from typing import Any

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from editor.document import Document
from model.errors import Refused, about
from model.files.disk import read_bytes

_SETTLE_MS = 200  # other programs write in several steps


class Watcher(QObject):
    """Reloads a document that has no edits of its own, and otherwise reports the conflict."""

    noticed = Signal(str, bool)  # what happened, and whether there is a level to reload

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self._seen: str | None = None
        self._files = QFileSystemWatcher(self)
        self._delay = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._delay.timeout.connect(self._look)
        self._files.fileChanged.connect(self._look_soon)
        self._files.directoryChanged.connect(self._look_soon)
        self.accept()

    def accept(self) -> None:
        """Take the file as it is now for ours."""
        self._document.file_version = self._seen = self._version()
        self._watch()

    def resume_from(self, version: str | None) -> None:
        """For recovered work, which grew from this version of the file; None if that is unknown."""
        self._document.file_version = version
        if version and self._seen not in (None, version):
            self._seen = version
            self._look()

    def would_overwrite(self, path: Path) -> bool:
        """Whether saving there would lose someone else's changes."""
        document = self._document
        return path == document.path and self._version() not in (None, document.file_version)

    def reload(self) -> None:
        assert self._document.path
        with about(self._document.path):
            self._document.reload(self._document.on_disk())
        self.accept()

    def _version(self) -> str | None:
        try:
            path = self._document.path
            return sha256(read_bytes(path)).hexdigest() if path else None
        except Refused:
            return None

    def _watch(self) -> None:
        # The folder too: a save by renaming leaves a watch on the old file behind.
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
        document, version = self._document, self._version()
        if version == self._seen:
            return
        self._seen = version
        if version is None:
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
