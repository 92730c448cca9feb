"""Keeps a document's analysis up to date in the background."""

from typing import Any

from PySide6.QtCore import QObject, Signal

from editor.document import Document
from model.game import Analysis
from model.games import game_of
from model.level import Level, Problem
from play.background import Background

_PATIENCE = 0.4  # seconds: a result this old is still worth showing in mid-drag


class Analyst(QObject):
    updated = Signal()  # a result came, or the one there is went stale

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self.level: Level | None = None  # what `analysis` is about
        self.analysis = Analysis(())
        self.stale = True
        self._worker = Background(self, _PATIENCE)
        self._worker.done.connect(self._take)
        self._worker.failed.connect(self._fail)
        document.shown_changed.connect(self.refresh)

    def refresh(self) -> None:
        level, was_stale = self._document.shown, self.stale
        self.stale = level != self.level
        if self.stale:
            self._worker.run(level, lambda progress: game_of(level).analyse(level, progress))
        else:
            self._worker.cancel()
        if not (was_stale and self.stale):
            self.updated.emit()

    def stop(self) -> None:
        self._worker.cancel()

    def _take(self, level: Level, analysis: Analysis) -> None:
        self.level, self.analysis = level, analysis
        self.stale = level != self._document.shown
        if not self.stale:
            self._worker.cancel()
        self.updated.emit()

    def _fail(self, level: Level, why: str) -> None:
        problem = Problem("error", "not-checked", f"The level could not be checked: {why}")
        self._take(level, Analysis((problem,)))
