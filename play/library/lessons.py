"""Offering each game's lesson once, and showing it in the player's window."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from model.core.registry import has_lesson, title_of
from play.app.application import bool_setting, settings
from play.match.window import MatchWindow
from play.ui.widgets import Answer, ask_question

if TYPE_CHECKING:
    from play.lessons.page import LessonPage


def was_offered(game: str) -> bool:
    return bool_setting(f"lessons/{game}", False)


def mark_as_offered(game: str) -> None:
    settings().setValue(f"lessons/{game}", True)


class LessonHost:
    """Puts a lesson on a window in place of its library, and goes on to a level afterwards."""

    def __init__(self, window: MatchWindow, closed: Callable[[], None]) -> None:
        """`closed` is called whenever a lesson gives way to the library."""
        self._window, self._closed = window, closed
        self.page: LessonPage | None = None
        self._earlier_focus: QWidget | None = None

    def offer_once(self, game: str, then: Callable[[], None]) -> None:
        """Call `then`; but before the player's first match of a game, offer its lesson."""
        if was_offered(game) or not has_lesson(game):
            then()
            return
        question = (
            f"New to {title_of(game)}? Its lesson takes two minutes.\n\n"
            "You can also take it later, from the library."
        )
        answer = ask_question(self._window, question, yes="Take the Lesson", no="Just Play")
        if answer == Answer.Yes:
            self.take(game, then, plays_if_skipped=True)
        elif answer == Answer.No:
            mark_as_offered(game)
            then()

    def take(self, game: str, then: Callable[[], None], plays_if_skipped: bool = False) -> None:
        """Show a game's lesson, and call `then` at its end."""
        from play.lessons.page import LessonPage  # imported late, for a quick launch

        def go_on() -> None:
            self.close()
            then()

        window = self._window
        window.leave_match()
        mark_as_offered(game)
        self._earlier_focus = window.focusWidget()
        page = self.page = LessonPage(game, "Skip Lesson" if plays_if_skipped else "Library")
        page.completed.connect(go_on)
        page.skipped.connect(go_on if plays_if_skipped else self.close)
        window.addWidget(page)
        window.setCurrentWidget(page)
        page.setFocus()

    def close(self) -> None:
        """Close any lesson, and show the library."""
        if page := self.page:
            self.page = None
            page.shut_down()
            self._window.setCurrentIndex(0)
            self._closed()
            self._window.removeWidget(page)
            page.deleteLater()
            if self._earlier_focus in self._window.findChildren(QWidget):
                self._earlier_focus.setFocus()
