import pytest
from PySide6.QtWidgets import QApplication

from editor.corydoras.openings import opening_swaps
from model.corydoras.level import CorydorasLevel
from tests.hands import RIGHT, Mouse, press_keys


@pytest.fixture
def yard(editor):
    bench = editor.tabs.add(CorydorasLevel())
    QApplication.processEvents()
    return bench, Mouse(bench.canvas)


def test_pieces_gold_and_locks_are_painted(yard):
    bench, mouse = yard
    press_keys("2")
    mouse.drag((0, 0), (1, 0))
    press_keys("7")
    mouse.click((5, 0))
    press_keys("L")
    mouse.drag((1, 0), (5, 0))
    assert bench.document.level.rows[0] == "wW!!!*????"
    mouse.click((2, 0))
    press_keys("3")
    mouse.click((3, 0))
    mouse.click((0, 0), button=RIGHT)
    press_keys("E")
    mouse.click((4, 0))
    assert bench.document.level.rows[0] == "?W?C?*????" and bench.document.undo_stack.count() == 7


def test_painting_in_all_quarters_gives_each_seat_the_same(yard):
    bench, mouse = yard
    press_keys("M")
    mouse.click((1, 0))
    painted = bench.document.level
    press_keys("Z")
    assert painted.layout().count("s") == 4 and bench.document.level == painted


def test_a_selection_is_moved_copied_and_flipped(yard):
    bench, mouse = yard
    mouse.click((0, 0))
    press_keys("2")
    mouse.click((1, 0))
    press_keys("S")
    mouse.drag((0, 0), (1, 0))
    mouse.drag((0, 0), (0, 1))
    press_keys("Left", "Ctrl+C")
    mouse.move((9, 1))
    press_keys("Ctrl+V", "X")
    assert bench.document.level.rows[:2] == ("?" * 10, "sw??????ws")


def test_openings_and_problems_follow_the_brush(qtbot, yard):
    bench, mouse = yard
    mouse.click((3, 0), (5, 0), (6, 0))
    press_keys("2")
    mouse.click((4, 0), (7, 0))
    assert opening_swaps(bench.scene.sample_deal, 4)[0][3, 4] >= 3, (
        "two of its pieces are the neighbour's"
    )
    qtbot.waitUntil(lambda: not bench.analysis_runner.is_stale)
    assert float(bench.analysis_panel.value_labels[0][1].text()) >= 3
    sample = bench.scene.sample_deal
    press_keys("N")
    assert bench.scene.sample_deal != sample and bench.scene.sample_deal[3:8] == "swssw"
    press_keys("1")
    mouse.click((4, 0))
    qtbot.waitUntil(lambda: bool(bench.analysis_runner.analysis.problems))
    assert bench.analysis_runner.analysis.problems[0].code == "fixed-clear"
