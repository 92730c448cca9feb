import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.lessons.page import LessonPage
from play.match.controller import MatchController
from tests.support.mouse_and_keys import activate


@pytest.fixture
def open_lesson(qtbot, reduced_motion, monkeypatch):
    """A function that opens a game's lesson on a small screen. Its clock runs at 8×."""
    pages, run_at = [], MatchController.set_speed
    monkeypatch.setattr(MatchController, "set_speed", lambda c, n: run_at(c, 8 * n))

    def open_lesson(game, *leave_text):
        pages.append(page := LessonPage(game, *leave_text))
        page.resize(1024, 570)
        page.show()
        activate(qtbot, page)
        return page

    yield open_lesson
    for page in pages:
        page.shut_down()
        page.close()
        page.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.DeferredDelete)
