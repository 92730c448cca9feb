"""Takes lessons as a learner does, by clicking where the pointer points."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, press_keys


def click_at(page, position):
    """Click a position of the page through its window, so that Qt decides which widget is hit."""
    window = page.window()
    at = page.mapTo(window, position.toPoint())
    QTest.mouseMove(window.windowHandle(), at)
    QTest.mouseClick(window.windowHandle(), Qt.LeftButton, Qt.NoModifier, at)


def wait_for_learner(qtbot, page):
    """Wait until the lesson points at something, and then until it is up to date."""

    def is_pointing():
        page.refresh()
        return not page.pointer.ring.isEmpty()

    qtbot.waitUntil(is_pointing, timeout=SOLVER_TIMEOUT_MS)


def follow_pointer(qtbot, page, to_step=None, before_each=lambda: None):
    """Click what the pointer shows, or Next, until a step is reached. By default it is the last."""
    to_step = len(page.attempt.lesson.steps) - 1 if to_step is None else to_step
    for _ in range(150):
        wait_for_learner(qtbot, page)
        if page.attempt.index >= to_step:
            return
        before_each()
        if page.attempt.step.is_reading:
            button = page.card.next_button
            click_at(page, button.mapTo(page, button.rect().center().toPointF()))
        else:
            click_at(page, page.pointer.ring.center())
    raise AssertionError(f"the pointer does not lead on from {page.attempt.step.title!r}")


def press_in_turn(qtbot, page, keys):
    """Press each of the keys in a text, once the lesson is waiting for the learner."""
    for key in keys.split():
        wait_for_learner(qtbot, page)
        press_keys(key)
