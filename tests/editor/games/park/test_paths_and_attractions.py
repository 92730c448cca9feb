import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from editor.games.park.properties_dialog import CustomPropertiesDialog
from model.core.registry import game_named
from model.games.park.level import ParkLevel
from model.games.park.outlines import footprint_shape
from tests.support.mouse_and_keys import (
    RIGHT,
    activate,
    answering_dialogs,
    click,
    press_button,
    press_keys,
    type_into,
)
from tests.support.park_levels import NEW_RULES, box, park_of, path, pen, plain_zoo, small_park

LAWN = ParkLevel(areas=(box("lawn", 0, 0, 40, 20),), **NEW_RULES)
PATH = path((0, 15), (20, 15), (40, 15))


def colour_at(level_editor, mouse, position):
    return level_editor.canvas.viewport().grab().toImage().pixelColor(mouse.pixel(position))


def test_a_new_park_has_the_new_rules():
    level = game_named("park").new_level()
    assert {name: getattr(level, name) for name in NEW_RULES} == NEW_RULES


def test_a_path_is_clicked_or_dragged_and_made_wider(opened):
    level_editor, mouse = opened(LAWN)
    press_keys("B", "[")
    mouse.click((5, 5), (20, 2), (35, 6), (20, 10), (5, 5))
    mouse.drag(*((x, 15 + (x - 20) ** 2 / 80) for x in range(2, 39)))
    _, loop, stroke = level_editor.document.level.areas
    assert loop.closed and loop.is_path and loop.widths == (3,) * 4
    assert stroke.smooth and not stroke.closed and 2 < len(stroke.corners) < 7
    press_keys("S")
    mouse.click((20, 15))
    press_keys("]", "]")
    assert set(level_editor.document.level.areas[2].widths) == {4}


def test_paths_join_without_a_seam_and_bridge_a_lake_that_is_drawn_later(opened):
    level_editor, mouse = opened(park_of(free=(), more=[PATH, box("flowers", 1, 1, 3, 3)]))
    level_editor.scene.show_grid(False)
    press_keys("B")
    mouse.click((8, 2), (8, 15))
    press_keys("Return", "3")
    mouse.click((22, 8), (30, 12), (28, 19), (20, 18), (22, 8))
    assert level_editor.document.level.areas[1].smooth
    press_keys("S")

    def is_kerb(x, y):
        colour = colour_at(level_editor, mouse, (x, y))
        return colour.red() > colour.green() and colour.lightness() < 190

    # The side path ends in a curve inside the other, whose own kerb runs along y = 13.
    assert all(is_kerb(x, 13.1) for x in (3, 4, 5, 12, 13))
    assert sum(is_kerb(x / 2, y) for x in range(13, 20) for y in (13.1, 16.4)) <= 1
    water, bridge = (colour_at(level_editor, mouse, (25, y)) for y in (10.5, 15))
    assert water.blue() > water.red() and bridge.red() > bridge.green() > bridge.blue() + 30


def test_attractions_are_placed_sized_and_drawn_and_get_a_spot_by_the_path(opened):
    level_editor, mouse = opened(park_of(free=(), more=[PATH]))
    press_keys("T")
    mouse.click((6, 7))
    mouse.drag((13, 2), (22, 11))
    press_keys("A", "M")
    mouse.click((26, 4), (33, 2), (37, 8), (30, 11), (26, 4))
    lions, giraffes, elephants = targets = level_editor.document.level.targets
    assert [each.kind for each in targets] == ["lions", "giraffes", "elephants"]
    assert [footprint_shape(each).bounds for each in (lions, giraffes)] == [
        (1, 3, 11, 11),
        (13, 2, 22, 11),
    ]
    assert elephants.smooth and all(11 < each.y < 13 for each in targets)


def test_a_footprint_is_moved_scaled_and_reshaped_with_the_mouse(opened):
    level_editor, mouse = opened(park_of(pen("Lions", 10, 3, 20, 9, (15, 10)), free=()))

    def lions():
        return level_editor.document.level.targets[0]

    mouse.drag((12, 5), (14, 5))
    assert (footprint_shape(lions()).bounds, lions().at) == ((12, 3, 22, 9), (17, 10))
    handle = level_editor.frame.handles(level_editor.canvas.zoom)[1, 0.5]
    mouse.drag(handle, (handle[0] + 4, handle[1]))
    assert (footprint_shape(lions()).bounds, lions().at) == ((12, 3, 26, 9), (19, 10))
    mouse.double_click((14, 5))
    mouse.double_click((18, 3))
    mouse.drag((18, 3), (18, 1))
    assert lions().footprint == ((12, 3), (18, 1), (26, 3), (26, 9), (12, 9))


def test_spots_are_added_moved_and_removed(opened):
    level_editor, mouse = opened(
        park_of(pen("Lions", 10, 5, 20, 11, (15, 12)), free=(), more=[PATH])
    )
    press_keys("V")
    mouse.click((12, 7), (21, 7))
    _, by_the_path, by_hand = level_editor.document.level.targets[0].spots
    assert by_the_path[1] == 11.8 and by_hand == (21, 7)
    mouse.drag((21, 7), (9, 7))
    mouse.click((15, 12), button=RIGHT)
    assert level_editor.document.level.targets[0].spots == (by_the_path, (9, 7))


def test_scenery_is_placed_singly_or_in_a_row_and_a_fence_is_drawn(opened):
    level_editor, mouse = opened(park_of(free=(), more=[PATH]))
    press_keys("D")
    mouse.drag((3, 3), (18, 3))
    press_keys(*"]" * 6)
    mouse.click((20, 18))
    *trees, bench = level_editor.document.level.scenery
    assert [each.kind for each in trees] == ["tree"] * 5 and (bench.kind, bench.angle) == (
        "bench",
        180,
    )
    press_keys("W")
    mouse.click((25, 2), (35, 2), (35, 9))
    press_keys("Return", "E")
    mouse.drag((1, 3), (8, 3))
    level = level_editor.document.level
    assert (level.areas[-1].surface, level.areas[-1].smooth, len(level.scenery)) == (
        "fence",
        False,
        4,
    )


def test_the_tool_bar_shows_the_options_of_the_tool_in_use(opened):
    level_editor, _ = opened(LAWN)
    bar = level_editor.option_bar
    for key, shown in (("B", bar.width_box), ("T", bar.kind_box), ("D", bar.scenery_box)):
        press_keys(key)
        boxes = bar.width_box, bar.kind_box, bar.scenery_box, bar.surface_box, bar.spacing_box
        QApplication.processEvents()
        assert [box for box in boxes if box.isVisible()] == [shown]


def test_one_click_mends_the_bottleneck_as_one_undo_step(qtbot, opened):
    level_editor, _ = opened(zoo := plain_zoo(**NEW_RULES))
    panel = level_editor.panel
    qtbot.waitUntil(panel.advice_button.isEnabled)
    assert panel.advice_label.text().startswith("Add a second spot at Lions: 1.5 → ")
    assert panel.flow_chart.width() > 300
    click(panel.advice_button)
    assert len(level_editor.document.level.targets[0].spots) == 2
    assert not panel.advice_button.isEnabled(), "the advice is out of date"
    press_keys("Ctrl+Z")
    assert level_editor.document.level == zoo


@pytest.fixture
def selected_pen(editor, opened):
    level_editor, mouse = opened(park_of(pen("Lions", 10, 3, 20, 9, (15, 10))))
    mouse.click((11, 4))
    return level_editor, mouse, editor.tabs.dock_area.panel("Properties")


def test_a_picture_of_ones_own_is_scaled_down_kept_and_drawn(selected_pen, tmp_path):
    level_editor, mouse, properties = selected_pen
    image = QImage(1000, 500, QImage.Format_RGB32)
    image.fill(QColor("magenta"))
    image.setText("Comment", "x" * 400_000)
    image.save(str(tmp_path / "own.png"))
    with answering_dialogs(tmp_path / "own.png"):
        press_button(properties, "Own Picture…")
    kept = QImage.fromData(level_editor.document.level.targets[0].picture)
    assert kept.size().toTuple() == (256, 128) and not kept.textKeys()
    drawn = colour_at(level_editor, mouse, (15, 6))
    assert drawn.red() > 200 and drawn.green() < 40
    press_button(properties, "Remove Picture")
    assert not level_editor.document.level.targets[0].picture


def test_custom_properties_are_typed_and_a_wrong_one_is_explained(qtbot, selected_pen):
    level_editor, _, properties = selected_pen
    press_button(properties, "Custom Properties…")
    dialog = level_editor.findChild(CustomPropertiesDialog)
    activate(qtbot, dialog)
    press_button(dialog, "Add a Property")
    for (name, kind, value), row in zip(
        dialog.rows, [("keeper", 0, "007"), ("age", 1, "old")], strict=True
    ):
        type_into(name, row[0], then="Tab")
        kind.setCurrentIndex(row[1])
        type_into(value, row[2], then="Tab")
    press_button(dialog, "OK")
    assert dialog.note.text() == "“age” must be a whole number, such as 3."
    type_into(dialog.rows[1][2], "12", then="Tab")
    press_button(dialog, "OK")
    assert level_editor.document.level.targets[0].properties == (("keeper", "007"), ("age", 12))


def test_an_older_target_has_handles_which_give_it_a_footprint(opened):
    level_editor, mouse = opened(small_park([(20, 12)]))
    mouse.click((20, 8))
    handle = level_editor.frame.handles(level_editor.canvas.zoom)[1, 0.5]
    mouse.drag(handle, (handle[0] + 4, handle[1]))
    left, top, right, bottom = footprint_shape(level_editor.document.level.targets[0]).bounds
    assert (left, top, right - left, bottom - top) == pytest.approx((17.5, 6.2, 9, 5), abs=0.51)


def test_undo_works_straight_after_a_number_is_entered(selected_pen):
    level_editor, _, properties = selected_pen
    type_into(properties.level_form.fields["closing"], "12")
    assert level_editor.document.level.closing == 12
    press_keys("Ctrl+Z")
    assert level_editor.document.level.closing == 30
