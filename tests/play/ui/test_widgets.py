import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from play.ui.widgets import Answer, ask_choice, ask_question, confirm
from tests.support.mouse_and_keys import answering_dialogs


def key(code):
    return lambda dialog: QTest.keyClick(dialog, code)


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ("Keep", Answer.Yes),
        ("Discard", Answer.No),
        ("Stay", Answer.Cancel),
        (key(Qt.Key_Return), Answer.Yes),
        (key(Qt.Key_Escape), Answer.Cancel),
        (lambda dialog: dialog.done(0), Answer.Cancel),
    ],
)
def test_a_question_is_answered_by_a_standard_button(qapp, reply, answer):
    with answering_dialogs(reply):
        assert ask_question(None, "Keep it?", "Keep", "Discard", "Stay") == answer


def test_an_answer_does_not_depend_on_its_caption(qapp):
    with answering_dialogs(key(Qt.Key_Escape), key(Qt.Key_Return), "Two", "Cancel"):
        assert [confirm(None, "Cancel the match?", "Cancel") for _ in range(2)] == [False, True]
        assert [ask_choice(None, "Which?", ["One", "Two"]) for _ in range(2)] == [1, None]
