"""Keeps a document's analysis up to date in the background."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from editor.document import Document
from model.game import Analysis, Progress
from model.games import game_of
from model.level import Level, Problem
from play.background import Background

_HOLD_MS = 25
_PATIENCE = 0.4  # seconds: a result this old is still worth showing in mid-drag


class Analyst(QObject):
    updated = Signal()  # a result came, or the one there is went stale

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self.level: Level | None = None  # what `analysis` is about
        self.analysis = Analysis(())
        self.stale = True
        self._asked: tuple[Level, Level] | None = None  # the level and the draft that it came from
        self._worker = Background(self, _PATIENCE, rest_ms=40)
        self._worker.done.connect(self._take)
        self._worker.failed.connect(self._fail)
        self._held = QTimer(self, singleShot=True, interval=_HOLD_MS)
        self._held.timeout.connect(self._publish)
        document.drafted.connect(self.refresh)

    def refresh(self) -> None:
        document, was_stale = self._document, self.stale
        foresee = document.foreseen()

        def analyse(progress: Progress) -> tuple[Level, Analysis]:
            level = foresee()
            return level, game_of(level).analyse(level, progress)

        self._judge()
        if document.draft is not document.level and not document.manners.keeps_up(document.draft):
            self._worker.cancel()
        elif self.stale:
            self._worker.run((document.level, document.draft), analyse)
        if self._held.isActive():
            self._publish(moving=True)
        elif not (was_stale and self.stale) or document.draft is document.level:
            self.updated.emit()

    def stop(self) -> None:
        self._worker.cancel()

    def _judge(self) -> None:
        level, draft = self._document.level, self._document.draft
        self.stale = self.level != level if draft is level else self._asked != (level, draft)
        if not self.stale:
            self._worker.cancel()

    def _take(self, asked: tuple[Level, Level], result: tuple[Level, Analysis]) -> None:
        self._asked, (self.level, self.analysis) = asked, result
        if self._document.draft is self._document.level:
            self._publish()
        else:  # in a drag the next frame is near, and can show both for the price of one
            self._held.start()

    def _publish(self, moving: bool = False) -> None:
        self._held.stop()
        if self.level and self._asked and self._asked[0] is self._document.level:
            self._document.learn(self.level, at_once=not moving)
        self._judge()
        self.updated.emit()

    def _fail(self, asked: tuple[Level, Level], why: str) -> None:
        problem = Problem("error", "not-checked", f"The level could not be checked: {why}")
        self._take(asked, (asked[1], Analysis((problem,))))
