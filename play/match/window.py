"""The base class of the windows in which a match can be played."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit, QStackedWidget, QWidget

from model.core.match import Match
from model.files.matches import save_match
from play.app.crash_handler import register_rescue
from play.keys.keymap import keymap
from play.keys.layouts import types_with_alt_gr
from play.match.page import MatchPage
from play.scores.progress import unfinished_match_path
from play.scores.records import Rival
from play.ui.program_actions import ProgramActions
from play.ui.widgets import max_window_size

_TEXT_FIELDS = (QLineEdit, QPlainTextEdit, QAbstractSpinBox)


class MatchWindow(QStackedWidget):
    """A window that shows either its home page or a `MatchPage`.

    During a match the home page keeps its state and its keys are off, so coming back changes
    nothing.
    """

    def __init__(
        self, home: QWidget, back_label: str, seats_key: str, designing: bool = False
    ) -> None:
        """`back_label`, `seats_key` and `designing` are passed to each `MatchPage`."""
        super().__init__()
        self._designing = designing
        self.page: MatchPage | None = None
        self.seats_key = seats_key
        self._back_label = back_label
        self._home_focus: QWidget | None = None
        self.program_actions = ProgramActions(self)
        self.addWidget(home)
        register_rescue(self._rescue_match)
        self.setAcceptDrops(True)
        self.resize(max_window_size(self).boundedTo(QSize(1360, 820)))

    def open_path(self, path: Path) -> None:
        """Open a file, such as one dropped on the window. A window that takes drops needs it."""
        raise NotImplementedError

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """Open the files that were dropped together. By default each is opened in turn."""
        for path in paths:
            self.open_path(path)

    def play(
        self, match: Match, opening: int = 0, rival: Rival | None = None, one_attempt: bool = False
    ) -> None:
        """Show a match in place of any other. The other arguments are those of `MatchPage`."""
        if (earlier := self.page) is None:
            self._home_focus = self.focusWidget()
        self.leave_match()
        self.page = MatchPage(
            match, self._back_label, self.seats_key, opening, self._designing, rival, one_attempt
        )
        self.page.leave_requested.connect(self.request_leave)
        self.page.match_replaced.connect(self.play_instead)
        self.prepare_page(self.page)
        self.addWidget(self.page)
        self.setCurrentWidget(self.page)
        self.page.setFocus()
        if earlier and earlier.match.seed == match.seed:
            self.page.board.copy_settings_from(earlier.board)

    def watch(self, match: Match) -> None:
        """Show a finished match, and play it back from its start."""
        self.play(match)
        assert self.page
        self.page.replay_action.trigger()

    def prepare_page(self, page: MatchPage) -> None:
        """Called with each new page, so that a window can add to its results. It does nothing."""

    def play_instead(self, match: Match) -> None:
        """Play the match that a page has made to replace its own, as after a change of seats."""
        page = self.page
        self.play(match, rival=page.rival if page and page.match.level == match.level else None)

    def request_leave(self) -> bool:
        """Called when the user asks to leave the match. Return False if they stay after all.

        The default leaves at once. Override it to ask first.
        """
        self.leave_match()
        return True

    def leave_match(self) -> None:
        """Close the match's page, if there is one, and show the home page. It never asks."""
        if page := self.page:
            self.page = None
            page.shut_down()
            self.setCurrentIndex(0)
            self.removeWidget(page)
            page.deleteLater()
            if self._home_focus in self.findChildren(QWidget):
                self._home_focus.setFocus()

    def _rescue_match(self) -> Path | None:
        """After a crash, save the match as an unfinished one, which the library offers."""
        if (
            not (self.page and self.page.match.human_seats and self.page.match.log)
            or self.page.match.outcome
        ):
            return None
        save_match(self.page.match, path := unfinished_match_path(self.page.match.level))
        return path.parent

    def event(self, event: QEvent) -> bool:
        """Leave a character typed with AltGr to the text field. Qt would run its command."""
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and isinstance(self.focusWidget(), _TEXT_FIELDS)
            and types_with_alt_gr(event, keymap().is_mac)
        ):
            event.accept()
            return True
        return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        urls = event.mimeData().urls()
        self.open_dropped([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])
