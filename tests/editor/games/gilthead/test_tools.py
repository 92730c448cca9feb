import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from model.core.errors import Refused
from model.core.game import CLOCK
from model.files.levels import decode_level, encode_level
from model.games.gilthead.level import Blueprint, GiltheadLevel
from model.games.gilthead.pattern_book import PATTERN_BOOK
from model.games.gilthead.samples import sample_tables
from play.games.gilthead.drawing import slot_centre
from play.games.gilthead.scene import blueprint_origin
from play.games.gilthead.workshop import raft_centre
from tests.support.mouse_and_keys import (
    LEFT,
    NONE,
    RIGHT,
    SHIFT,
    Mouse,
    answering_dialogs,
    click_row,
    press_button,
    press_keys,
    type_into,
)
from tests.support.player import results_card

LEVEL = GiltheadLevel(blueprints=(Blueprint(6), Blueprint(4, "thin"), Blueprint(3)))


def place(blueprint, leg, up):
    return (blueprint_origin(blueprint) + slot_centre(leg, up)).toTuple()


@pytest.fixture
def shop(editor):
    level_editor = editor.tabs.add(LEVEL)
    QApplication.processEvents()
    return level_editor, Mouse(level_editor.canvas)


def test_a_blueprint_takes_three_targets(editor, shop):
    level_editor, mouse = shop
    press_keys("T", "9")
    mouse.click(place(1, 0, 0), place(1, 1, 3))
    press_keys("2")
    mouse.click(place(1, 3, 1), place(1, 2, 2), place(1, 2, 5))
    assert level_editor.document.level.blueprints[1].targets == ((0, 1, 9), (2, 3, 2), (3, 0, 9))
    mouse.click(place(1, 1, 3), button=RIGHT)
    mouse.click(place(1, 0, 0))
    assert level_editor.document.level.blueprints[1].targets == ((2, 3, 2), (3, 0, 2))
    document = level_editor.document
    taller = level_editor.edits.set_property(document.level, document.selection, "height", 6)
    assert taller.blueprints[1].targets == ((4, 3, 2), (5, 0, 2))


def test_blueprints_are_ordered_copied_added_and_removed_but_never_all(shop):
    level_editor, mouse = shop

    def heights():
        return [blueprint.height for blueprint in level_editor.document.level.blueprints]

    mouse.click(place(2, 0, 0))
    press_keys("Left")
    assert heights() == [6, 3, 4]
    press_keys("Ctrl+D", "N")
    assert heights() == [6, 3, 3, 6, 4]
    press_keys("Del", "Ctrl+A", "Del")
    assert heights() == [6, 3, 3, 4]
    press_keys(*["Ctrl+Z"] * 4)
    assert level_editor.document.level == LEVEL


def test_the_chances_and_patterns_follow_the_mix(qtbot, shop):
    level_editor, _ = shop
    panel = level_editor.panel
    qtbot.waitUntil(lambda: "Allows 20 of 21" in panel.patterns_label.text())
    for bar in range(1, 9):
        column = panel.mix_chart.bar_rect(bar)
        QTest.mousePress(panel.mix_chart, LEFT, NONE, column.center().toPoint())
        QTest.mouseRelease(panel.mix_chart, LEFT, NONE, column.bottomLeft().toPoint())
    assert (
        level_editor.document.level.shapes == (5,) + (0,) * 8
        and level_editor.document.undo_stack.count() == 8
    )
    qtbot.waitUntil(lambda: not level_editor.analysis_runner.is_stale)
    assert (
        panel.chance_label.text().endswith("1 0% · table 2 100% · table 3 0%")
        and "Taper" not in panel.patterns_label.text()
    )
    assert [problem.code for problem in level_editor.analysis_runner.analysis.problems] == [
        "cannot-pass"
    ] * 2


def test_a_value_out_of_range_is_refused_with_the_range(editor, shop):
    level_editor, _ = shop
    for name, typed, span in (("fish", "555", "0 to 100"), ("seconds", "0.1", "0.3 to 10")):
        type_into(editor.tabs.dock_area.panel("Properties").findChild(QWidget, name), typed)
        assert level_editor.document.level == LEVEL and span in QToolTip.text()
    with pytest.raises(Refused, match="from 3 to 6"):
        decode_level(encode_level(LEVEL).replace(b'"height": 6', b'"height": 7'))


def test_blocks_go_on_legs_on_the_bench_and_into_the_river_and_come_off_again(shop):
    level_editor, mouse = shop

    def listed(index):
        return level_editor.scene.layout.list_centre(index).toTuple()

    press_keys("9")
    mouse.click(place(1, 2, 3), level_editor.scene.layout.bench_centre(4).toTuple(), listed(0))
    press_keys("C", "2")
    mouse.click(place(1, 2, 3), listed(1), listed(2))
    press_keys("5")
    mouse.click(listed(0), held=SHIFT)
    mouse.click(place(1, 2, 0), button=RIGHT)
    press_keys("E")
    mouse.click(listed(3))
    press_keys("S")
    mouse.drag(listed(0), listed(2))
    level = level_editor.document.level
    assert level.blueprints[1].blocks == ((), (), ("2o",), ()) and level.bench == ("9r",)
    assert level.river_list == ("9r", "2o", "5o") and level_editor.panel.mix_chart.isHidden()
    press_button(level_editor.panel, "Use the Mix")
    assert not level_editor.document.level.river_list and level_editor.panel.mix_chart.isVisible()


def test_a_commission_for_rainbow_flag_is_designed_and_won_by_mouse(qtbot, editor):
    level_editor = editor.tabs.add(GiltheadLevel(blueprints=(Blueprint(),)))
    QApplication.processEvents()

    def tick(dialog):
        click_row(dialog.pattern_list, list(PATTERN_BOOK).index("Rainbow Flag"))
        press_button(dialog, "OK")

    with answering_dialogs(tick):
        press_button(level_editor.panel, "Goal Patterns…")
    press_button(level_editor.panel, "Write a River")
    qtbot.waitUntil(lambda: "The strong bot wins it" in level_editor.panel.trial_label.text())
    assert level_editor.panel.goal_label.text() == "The order asks for Rainbow Flag."
    (table,) = sample_tables(level_editor.document.level)
    press_keys("F5")
    QApplication.processEvents()
    page = editor.page
    canvas, mouse = page.board.canvas, Mouse(page.board.canvas)
    page.controller.set_speed(0)  # the test lets time pass
    while (shop := page.match.state.shop).shown_since is None:
        wanted = {table[n][len(leg)][1]: n for n, leg in enumerate(shop.legs) if len(leg) < 6}
        edges = {raft: edge for edge, raft in shop.river if 30_000 < edge < 230_000}
        if raft := next((r for r in edges if r.blocks[0][1] in wanted), None):
            at = raft_centre(canvas.shop_layer.raft_edges[raft.number])
            mouse.drag(at.toTuple(), slot_centre(wanted[raft.blocks[0][1]], 0).toTuple())
        page.controller.act(20, CLOCK)
    page.controller.act(600, CLOCK)
    assert results_card(qtbot, editor).headline.text() == "Order filled!"
