import pytest
from PySide6.QtWidgets import QApplication

from editor.games.corydoras.openings import opening_swaps
from model.games.corydoras.level import CorydorasLevel
from play.games.corydoras.scene import add_quarter_button
from tests.support.mouse_and_keys import RIGHT, SHIFT, Mouse, press_button, press_keys, type_into
from tests.support.player import results_card


@pytest.fixture
def level(editor):
    level_editor = editor.tabs.add(CorydorasLevel())
    QApplication.processEvents()
    return level_editor, Mouse(level_editor.canvas)


def test_pieces_gold_and_locks_are_painted(level):
    level_editor, mouse = level
    press_keys("2")
    mouse.drag((0, 0), (1, 0))
    press_keys("7")
    mouse.click((5, 0))
    press_keys("L")
    mouse.drag((1, 0), (5, 0))
    assert level_editor.document.level.rows[0] == "wW!!!*????"
    mouse.click((2, 0))
    press_keys("3")
    mouse.click((3, 0))
    mouse.click((0, 0), button=RIGHT)
    press_keys("E")
    mouse.click((4, 0))
    assert (
        level_editor.document.level.rows[0] == "?W?C?*????"
        and level_editor.document.undo_stack.count() == 7
    )


def test_painting_in_all_quarters_gives_each_seat_the_same(level):
    level_editor, mouse = level
    press_keys("M")
    mouse.click((1, 0))
    painted = level_editor.document.level
    press_keys("Z")
    assert painted.layout().count("s") == 4 and level_editor.document.level == painted


def test_a_selection_is_moved_copied_and_flipped(level):
    level_editor, mouse = level
    mouse.click((0, 0))
    press_keys("2")
    mouse.click((1, 0))
    press_keys("S")
    mouse.drag((0, 0), (1, 0))
    mouse.drag((0, 0), (0, 1))
    press_keys("Left", "Ctrl+C")
    mouse.move((9, 1))
    press_keys("Ctrl+V", "X")
    assert level_editor.document.level.rows[:2] == ("?" * 10, "sw??????ws")


def test_openings_and_problems_follow_the_brush(qtbot, level):
    level_editor, mouse = level
    mouse.click((3, 0), (5, 0), (6, 0))
    press_keys("2")
    mouse.click((4, 0), (7, 0))
    assert opening_swaps(level_editor.scene.sample_deal, 4)[0][3, 4] >= 3, (
        "two of its pieces are the neighbour's"
    )
    qtbot.waitUntil(lambda: not level_editor.analysis_runner.is_stale)
    assert float(level_editor.panel.openings.value_labels[0][1].text()) >= 3
    sample = level_editor.scene.sample_deal
    press_keys("N")
    assert (
        level_editor.scene.sample_deal != sample and level_editor.scene.sample_deal[3:8] == "swssw"
    )
    press_keys("1")
    mouse.click((4, 0))
    qtbot.waitUntil(lambda: bool(level_editor.analysis_runner.analysis.problems))
    assert level_editor.analysis_runner.analysis.problems[0].code == "fixed-clear"


def test_a_three_swap_puzzle_with_one_solution_is_designed_and_won_by_mouse(qtbot, editor, level):
    level_editor, mouse = level
    panel, guide = level_editor.panel.par, level_editor.mark_guide
    type_into(editor.tabs.dock_area.panel("Properties").level_form.fields["kinds"], "6")
    press_button(editor, "Make It a Puzzle")
    QApplication.processEvents()
    mouse.click(add_quarter_button(1).center().toTuple())
    assert level_editor.document.level.quarters(1) == (0, 1)
    qtbot.waitUntil(lambda: panel.par_label.text() == "No goal yet" and bool(guide.pars))
    cell = next(cell for cell, found in guide.pars.items() if found == (3, 1))
    mouse.click((cell % 10, cell // 10))
    qtbot.waitUntil(
        lambda: (panel.par_label.text(), panel.count_label.text()) == ("Par 3", "1 solution")
    )
    puzzle, swaps = level_editor.document.level, [turn.swap for turn in panel.turns]
    press_button(panel, "Swap 2")
    assert panel.step == 2
    mouse.click((0, 0))
    assert panel.step == 0 and level_editor.document.level == puzzle, "that click only went back"
    press_keys("F5")
    QApplication.processEvents()
    for swap in swaps:
        Mouse(editor.page.board.canvas).drag(*((cell % 10, cell // 10) for cell in swap))
    assert results_card(qtbot, editor).medal_label.text() == "Gold medal!"


def test_the_tray_is_painted_and_erased_and_only_a_level_for_one_takes_marks(level):
    level_editor, mouse = level

    def slot(index):
        return level_editor.scene.tray.slot_centre(index).toTuple()

    for index, key in enumerate("127"):
        press_keys(key)
        mouse.click(slot(index))
    press_keys("3")
    mouse.click(slot(0), held=SHIFT)
    mouse.click(slot(2), button=RIGHT)
    press_keys("T")
    mouse.click((0, 0))
    assert (level_editor.document.level.entering, level_editor.document.level.marks) == ("cs*", ())


def test_options_read_in_a_designer_s_words_and_those_without_effect_are_hidden(editor, level):
    level_editor, _ = level
    properties = editor.tabs.dock_area.panel("Properties")
    fields = properties.level_form.fields
    assert fields["chain_cap"].text() == "No limit" and fields["goal_points"].isHidden()
    type_into(fields["chain_cap"], "8")
    assert level_editor.document.level.chain_cap == 3 and fields["chain_cap"].text() == "× 8"
    assert properties.help_label.text().startswith("Each wave of a chain counts double")
    press_button(editor, "Make It a Puzzle")
    assert fields["gold"].isHidden() and not fields["goal_points"].isHidden()
