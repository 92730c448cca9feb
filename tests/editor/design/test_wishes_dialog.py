import pytest

from editor.design.wishes_dialog import WishesDialog
from model.core.registry import game_of
from tests.support.mouse_and_keys import (
    SOLVER_TIMEOUT_MS,
    activate,
    click,
    click_row,
    press_button,
    press_keys,
    type_into,
)


@pytest.fixture
def dialog(qtbot, editor, threads_for_workers, monkeypatch):
    monkeypatch.setattr("editor.design.wishes_dialog.GALLERY_SIZE", 3)
    monkeypatch.setattr("editor.design.wishes_dialog.secrets.randbelow", lambda _: 3)
    press_button(editor.tabs.welcome, "New from Wishes")
    activate(qtbot, dialog := editor.findChild(WishesDialog))
    return dialog


def test_a_wish_fills_the_gallery_and_a_variation_opens_as_a_level(qtbot, editor, dialog):
    def pars():
        return [each.got["par"] for each in dialog.candidates]

    type_into(dialog.form.fields["par"], "33")
    qtbot.waitUntil(lambda: pars() == [33] * 3, timeout=SOLVER_TIMEOUT_MS)
    click_row(dialog.gallery, 1)
    liked, others = dialog.candidates[1], dialog.candidates[::2]
    click(dialog.like_button)
    qtbot.waitUntil(lambda: not dialog.job.is_running, timeout=SOLVER_TIMEOUT_MS)
    assert dialog.candidates[0] == liked and dialog.gallery.count() == 3
    chosen = dialog.candidates[1]
    assert chosen.likeness(liked) > max(map(liked.likeness, others))
    click_row(dialog.gallery, 1)
    press_keys("Return")
    (level_editor,) = editor.tabs.editors
    assert level_editor.document.level == chosen.level and level_editor.document.is_modified
    assert game_of(chosen.level).solver.solve(chosen.level).turns == 33


def test_another_game_has_its_own_wishes_and_an_impossible_one_is_explained(qtbot, editor, dialog):
    dialog.game_box.setFocus()
    press_keys("Down")
    qtbot.waitUntil(dialog.form.fields["radius"].isVisible)
    type_into(dialog.form.fields["radius"], "2")
    qtbot.waitUntil(lambda: dialog.status_label.text() == "Radius must be 3 or more.")
    assert dialog.empty_label.isVisible() and "Radius must" in dialog.empty_label.text()
    assert not dialog.candidates and not dialog.open_button.isEnabled()
    press_keys("Esc")
    assert not editor.tabs.editors
