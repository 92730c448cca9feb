import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from play.lessons.page import LessonPage
from play.match.controller import MatchController
from tests.support.mouse_and_keys import activate


@pytest.fixture
def open_lesson(qtbot, reduced_motion, monkeypatch):
    """A function that opens a game's lesson on a small screen. Its clock runs fast."""
    pages, run_at = [], MatchController.set_speed

    def run_faster(controller, speed):
        # Nothing has to be caught in passing in a park, whose lesson lasts minutes.
        run_at(controller, speed * (32 if controller.match.level.game == "park" else 8))

    monkeypatch.setattr(MatchController, "set_speed", run_faster)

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
