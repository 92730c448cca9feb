import pytest
from PySide6.QtWidgets import QApplication

from editor.corydoras.openings import swaps_on
from model.corydoras.level import Yard
from tests.hands import RIGHT, Mouse, keys


@pytest.fixture
def yard(editor):
    bench = editor.desk.add(Yard())
    QApplication.processEvents()
    return bench, Mouse(bench.canvas)


def test_pieces_gold_and_locks_are_painted(yard):
    bench, mouse = yard
    keys("2")
    mouse.drag((0, 0), (1, 0))
    keys("7")
    mouse.click((5, 0))
    keys("L")
    mouse.drag((1, 0), (5, 0))
    assert bench.document.level.rows[0] == "wW!!!*????"
    mouse.click((2, 0))
    keys("3")
    mouse.click((3, 0))
    mouse.click((0, 0), button=RIGHT)
    keys("E")
    mouse.click((4, 0))
    assert bench.document.level.rows[0] == "?W?C?*????" and bench.document.history.count() == 7


def test_painting_in_all_quarters_gives_each_seat_the_same(yard):
    bench, mouse = yard
    keys("M")
    mouse.click((1, 0))
    painted = bench.document.level
    keys("Z")
    assert painted.plan().count("s") == 4 and bench.document.level == painted


def test_a_selection_is_moved_copied_and_flipped(yard):
    bench, mouse = yard
    mouse.click((0, 0))
    keys("2")
    mouse.click((1, 0))
    keys("S")
    mouse.drag((0, 0), (1, 0))
    mouse.drag((0, 0), (0, 1))
    keys("Left", "Ctrl+C")
    mouse.move((9, 1))
    keys("Ctrl+V", "X")
    assert bench.document.level.rows[:2] == ("?" * 10, "sw??????ws")


def test_openings_and_problems_follow_the_brush(qtbot, yard):
    bench, mouse = yard
    mouse.click((3, 0), (5, 0), (6, 0))
    keys("2")
    mouse.click((4, 0), (7, 0))
    assert swaps_on(bench.scene.sample, 4)[0][3, 4] >= 3, "two of its pieces are the neighbour's"
    qtbot.waitUntil(lambda: not bench.analyst.stale)
    assert float(bench.openings.cells[0][1].text()) >= 3
    sample = bench.scene.sample
    keys("N")
    assert bench.scene.sample != sample and bench.scene.sample[3:8] == "swssw"
    keys("1")
    mouse.click((4, 0))
    qtbot.waitUntil(lambda: bool(bench.analyst.analysis.problems))
    assert bench.analyst.analysis.problems[0].code == "fixed-clear"
