import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from play.app.application import settings
from play.printing.dialog import PrintDialog, default_print_options
from play.printing.options import PrintOptions
from tests.support.duel_levels import arena
from tests.support.mouse_and_keys import SOLVER_TIMEOUT_MS, answering_dialogs, click, type_into
from tests.support.racetrack_levels import ring


@pytest.fixture
def show(qtbot):
    qtbot.addWidget(parent := QWidget())

    def show(*levels):
        settings().setValue("paper/paper", "a4")
        dialog = PrintDialog(parent, *levels)
        dialog.open()
        dialog.activateWindow()
        qtbot.waitUntil(dialog.isActiveWindow)
        qtbot.waitUntil(dialog.buttons[0].isEnabled, timeout=SOLVER_TIMEOUT_MS)
        return dialog

    return show


def test_each_track_starts_on_one_page_and_the_choices_are_remembered(show):
    dialog = show(ring(), ring(title="Wide", width=70, height=46))
    assert dialog.note.text().startswith("4 pages, with squares of 3.9 to 6 mm.")
    click(dialog.form.fields["answers"], QPoint(8, 8))
    assert len(dialog.preview.pages) == 3
    type_into(dialog.form.fields["square"], "10")
    assert "2 levels are split over pages" in dialog.note.text()
    assert "Level › Sheet" in dialog.note.text()
    assert default_print_options() == PrintOptions(square=10, answers=False)


def test_a_level_without_squares_has_no_options_for_them(show):
    dialog = show(arena(radius=3))
    assert dialog.note.text().startswith("4 pages. ")
    assert not dialog.form.fields["square"].isEnabled()


def test_a_damaged_setting_is_ignored(qapp):
    settings().setValue("paper/square", "huge")
    assert default_print_options().square == 5


def test_a_level_with_an_error_is_named(show):
    assert "not fit" not in show(ring()).note.text()
    dialog = show(ring(), ring(title="Broken", start_line=None))
    assert "“Broken” is not fit to play" in dialog.note.text()


def test_enter_in_the_page_number_only_turns_the_page(show):
    dialog = show(ring())
    with answering_dialogs():
        type_into(dialog.page_number, "2")
    assert dialog.isVisible() and dialog.preview.page_index == 1
