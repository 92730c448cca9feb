"""Keeping the match on screen in a file for as long as it is unfinished."""

import copy
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from model.core.errors import Refused, with_path
from model.core.match import Match
from model.files import json_io, matches
from model.files.disk import remove_file, write_atomically
from play.app.background import BackgroundWorker
from play.scores.progress import unfinished_match_path
from play.ui.widgets import Answer, ask_question, showing_errors

_INTERVAL_MS = 2000


class MatchAutosave(QObject):
    """Saves a match as it goes on and when it is left, and deletes the file once it is stale.

    The level's unfinished match may be another one, which is then replaced only on leaving.
    """

    def __init__(self, window: QWidget, match: Match) -> None:
        super().__init__(window)
        self._window, self._match, self.path = window, match, unfinished_match_path(match.level)
        self.owns_file = False  # whatever is in the file is this match, or one that it replaces
        # A match from a file or a message must not take the place of the player's own unasked.
        self.asks_first = bool(match.outcome) or any(
            aid == "saved position" for _, aid in match.aids
        )
        self._keeps_any_progress = False
        self._saved = self._progress()
        self._worker, self._timer = BackgroundWorker(self), QTimer(self, interval=_INTERVAL_MS)
        self._worker.finished.connect(lambda _, data: self._write(data))
        self._timer.timeout.connect(self.save_in_background)
        self._timer.start()

    def keep_in(self, path: Path) -> None:
        """Use a file of the match's own, and keep it even if only the clock has run."""
        self.path, self.owns_file, self._keeps_any_progress = path, True, True

    def save_in_background(self) -> None:
        if self._progress() == self._saved or not (self.owns_file or not self.path.exists()):
            return
        self._saved = self._progress()
        if self._is_worth_keeping:
            match = copy.copy(self._match)
            # All else in it is replaced, and never changed.
            match.log, match.resignations = list(match.log), list(match.resignations)
            self._worker.run(None, lambda _: json_io.encode(matches.match_to_json(match)))
        elif self.owns_file and self._match.outcome:
            with suppress(Refused):
                remove_file(self.path)

    def finish(self) -> None:
        """The match is being left: save it now, or delete a file that is out of date."""
        self._timer.stop()
        self._worker.cancel()
        self.deleteLater()
        with showing_errors(self._window), with_path(self.path):
            if not self._is_worth_keeping:
                if self.owns_file:
                    remove_file(self.path)
            elif (
                self.owns_file
                or not (self.asks_first and self.path.exists())
                or self._may_replace()
            ):
                matches.save_match(self._match, self.path)
                self.owns_file = True

    @property
    def _is_worth_keeping(self) -> bool:
        match = self._match
        return match.outcome is None and (match.has_person_acted or self._keeps_any_progress)

    def _progress(self) -> object:
        match = self._match
        return len(match.log), match.log[-1:], match.aids, match.resigned

    def _write(self, data: bytes) -> None:
        if self._is_worth_keeping:
            with suppress(Refused):  # `finish` reports a disk that takes nothing
                write_atomically(self.path, data)
                self.owns_file = True

    def _may_replace(self) -> bool:
        question = (
            f"You have another unfinished match of {self._match.level.title}, "
            "and the library keeps one for each level."
        )
        answer = ask_question(self._window, question, yes="Keep This One", cancel="Keep the Other")
        return answer == Answer.Yes
