import pytest
from PySide6.QtWidgets import QApplication

from editor.games.corydoras.openings import opening_swaps
from model.games.corydoras.level import CorydorasLevel
from tests.support.mouse_and_keys import RIGHT, Mouse, press_keys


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
