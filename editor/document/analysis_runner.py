"""Keeps a document's analysis up to date in the background."""

from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from editor.document.document import Document
from model.core.analysis import Analysis
from model.core.level import Level, Problem
from model.core.progress import Progress
from model.core.registry import game_of
from play.app.background import BackgroundWorker

_HOLD_MS = 25  # how long a result in mid-drag waits for the next frame before it is shown anyway
_GRACE_SECONDS = 0.4  # seconds: a result this old is still worth showing in mid-drag


class AnalysisRunner(QObject):
    """Analyses a document's level on a worker thread, and holds the latest result.

    During a gesture it analyses the normalised draft, if the game's `Edits` allow that.
    `analysis` is that of `level`, and `is_stale` says that the document has changed since.
    """

    analysis_changed = Signal()  # a result arrived, or the current one became stale

    def __init__(self, document: Document[Any]) -> None:
        super().__init__(document)
        self._document = document
        self.level: Level | None = None  # the level that `analysis` describes
        self.analysis = Analysis(())
        self.is_stale = True
        # The document's level and draft at the time when `analysis` was requested.
        self._analysed_request: tuple[Level, Level] | None = None
        self._worker = BackgroundWorker(self, _GRACE_SECONDS, rest_ms=70)
        self._worker.finished.connect(self._on_result)
        self._worker.failed.connect(self._on_failure)
        self._hold_timer = QTimer(self, singleShot=True, interval=_HOLD_MS)
        self._hold_timer.timeout.connect(self._publish)
        document.draft_changed.connect(self.refresh)

    def refresh(self) -> None:
        """Start analysing the document's draft, unless the current result is already for it."""
        document, was_stale = self._document, self.is_stale
        normalise_draft = document.draft_normaliser()

        def analyse(progress: Progress) -> tuple[Level, Analysis]:
            level = normalise_draft()
            return level, game_of(level).analyse(level, progress)

        self._update_staleness()
        if document.draft is not document.level and not document.edits.analyse_while_dragging(
            document.draft
        ):
            self._worker.cancel()
        elif self.is_stale:
            self._worker.run((document.level, document.draft), analyse)
        if self._hold_timer.isActive():
            self._publish()
        elif not (was_stale and self.is_stale) or document.draft is document.level:
            self.analysis_changed.emit()

    def stop(self) -> None:
        self._worker.cancel()

    def _update_staleness(self) -> None:
        """Work out `is_stale`, and cancel the worker if the current result is up to date."""
        level, draft = self._document.level, self._document.draft
        self.is_stale = (
            self.level != level if draft is level else self._analysed_request != (level, draft)
        )
        if not self.is_stale:
            self._worker.cancel()

    def _on_result(self, request: tuple[Level, Level], result: tuple[Level, Analysis]) -> None:
        self._analysed_request, (self.level, self.analysis) = request, result
        if self._document.draft is self._document.level:
            self._publish()
        else:  # in a drag, the next frame can show the result too, which saves a repaint
            self._hold_timer.start()

    def _publish(self) -> None:
        """Announce the result, and give the document the normalised draft that came with it."""
        self._hold_timer.stop()
        if (
            self.level
            and self._analysed_request
            and self._analysed_request[0] is self._document.level
        ):
            self._document.take_normalised_draft(self.level)
        self._update_staleness()
        self.analysis_changed.emit()

    def _on_failure(self, request: tuple[Level, Level], reason: str) -> None:
        problem = Problem("error", "not-checked", f"The level could not be checked: {reason}")
        self._on_result(request, (request[1], Analysis((problem,))))
