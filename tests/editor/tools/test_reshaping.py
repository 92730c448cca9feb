"""The handles, the dialog and the list of shapes, which the editors of tracks and parks share."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from model.games.racetrack.level import Ellipse
from model.geometry.shape_edits import Part
from tests.support.mouse_and_keys import (
    CTRL,
    LEFT,
    NONE,
    SHIFT,
    Mouse,
    answering_dialogs,
    click,
    click_row,
    press_button,
    press_keys,
    type_into,
)
from tests.support.park_levels import box, small_park
from tests.support.racetrack_levels import enlarged, lane, loop

POND = box("pond", 4, 8, 14, 12)
KNOB = (0.5, 0.5)


@pytest.fixture
def park(editor):
    """The editor of a park whose pond is selected."""
    level_editor = editor.tabs.add(small_park(more=[POND]))
    QApplication.processEvents()
    level_editor.canvas.look_at(QPointF(20, 10), 14)
    Mouse(level_editor.canvas).click((6, 10))
    return level_editor


def grab(level_editor, handle, by, held=NONE):
    """Press a handle of the selection's frame, and move it. Return a function that lets go."""
    mouse, (x, y) = (
        Mouse(level_editor.canvas),
        level_editor.frame.handles(level_editor.canvas.zoom)[handle],
    )
    mouse.press((x, y), held=held)
    mouse.move(to := (x + by[0], y + by[1]), held=held)
    return lambda: mouse.release(to, held=held)


def test_handles_scale_with_a_readout_and_esc_cancels(park):
    document = park.document
    for handle, by, held, readout, result in (
        ((1, 1), (5.2, 1.9), NONE, "15 × 6 m   150%", box("pond", 4, 8, 19, 14)),
        ((0.5, 0), (3, -2.2), NONE, "10 × 6 m   150%", box("pond", 4, 6, 14, 12)),
        ((0, 0.5), (2, 0), SHIFT, "6 × 4 m   60%", box("pond", 6, 8, 12, 12)),
        ((1, 0.5), (-20, 0), NONE, "0.5 × 4 m   5%", box("pond", 4, 8, 4.5, 12)),
    ):
        release = grab(park, handle, by, held)
        assert (park.canvas.gesture.readout, document.shown.areas[1]) == (readout, result)
        assert not park.canvas.grab().isNull()
        press_keys("Esc")
        release()
        assert document.shown.areas[1] == POND and document.selection == {Part("shape", 1)}
    grab(park, (1, 0.5), (2.5, 0), CTRL)()
    assert document.level.areas[1].corners[1] == pytest.approx((16.5, 8), abs=0.1)
    assert document.undo_stack.undoText() == "Scale" and document.undo_stack.count() == 1


def test_the_knob_turns_in_steps_or_freely(park):
    release = grab(park, KNOB, (3.4, 0))  # about 37 degrees
    assert park.canvas.gesture.readout.startswith("30° right")
    press_keys("Esc")
    release()
    release = grab(park, KNOB, (-3.4, 0), CTRL)
    assert park.canvas.gesture.readout[:2] in ("36", "37", "38")
    press_keys("Esc")
    release()
    grab(park, KNOB, (5, 4.5))()
    assert set(park.document.level.areas[1].corners) == set(box("pond", 7, 5, 11, 15).corners)


def test_numbers_scale_and_turn_the_selection_or_the_whole_park(qtbot, park):
    def fill_in(dialog):
        type_into(dialog.sizes[0], "20", then="Tab")
        assert (dialog.sizes[1].text(), dialog.percents[0].text()) == ("8.0 m", "200.0%")
        click(dialog.anchor_picker.buttons["Top left"])
        qtbot.waitUntil(lambda: park.document.shown.areas[1] == box("pond", 4, 8, 24, 16))
        press_keys("Esc")

    def go_too_far_and_back(dialog):
        type_into(dialog.percents[0], "9000")
        assert dialog.isVisible() and "limits" in dialog.refusal.text()
        type_into(dialog.percents[0], "50", then="Tab")
        type_into(dialog.angle, "90")

    with answering_dialogs(fill_in):
        press_keys("Ctrl+T")
    assert park.document.shown.areas[1] == POND and not park.document.is_modified
    with answering_dialogs(go_too_far_and_back):
        press_keys("Esc", "Ctrl+T")
    level = park.document.level
    assert (level.entrances, level.targets[0].side) == (((20, 0),), "east")


def test_the_list_picks_renames_reorders_hides_and_locks(editor, park):
    def click_flag(row, column):
        click(view.viewport(), view.visualRect(view.model().index(row, column)).center())

    view, document, mouse = park.shape_list.view, park.document, Mouse(park.canvas)
    editor.tabs.dock_area.docks["Shapes"].raise_()
    QApplication.processEvents()
    assert view.selected_rows() == [0]
    click_row(view, 1)
    press_keys("F2")
    type_into(QApplication.focusWidget(), "<b>Green & H")
    QApplication.processEvents()
    press_keys("PgUp")
    assert [view.topLevelItem(row).text(0) for row in (0, 1)] == ["<b>Green & H", "Pond"]
    below = QPointF(view.visualRect(view.model().index(1, 0)).bottomLeft())
    view.dropEvent(QDropEvent(below, Qt.MoveAction, data := QMimeData(), LEFT, NONE))
    assert document.level.areas[1] == POND and view.selected_rows() == [1] and data

    click_flag(0, 1)
    assert [area.surface for area in park.scene.level.areas] == ["lawn"]
    assert park.hidden_notice.isVisible() and "every shape" in park.hidden_notice.text.text()
    click_flag(1, 2)
    mouse.click((6, 10))
    assert not document.selection
    press_button(park, "Show All")
    assert park.scene.level.areas[1] == POND and not park.hidden_notice.isVisible()
    click_row(view, 1)
    press_keys("Del")
    assert len(document.level.areas) == 2 and "locked" in editor.tabs.statusBar().currentMessage()


def test_properties_follow_a_drag_and_set_several_things_at_once(qtbot, editor, park):
    form, mouse = editor.tabs.dock_area.panel("Properties").selection_form, Mouse(park.canvas)
    mouse.press((20, 15))
    mouse.move((23, 17))
    qtbot.waitUntil(lambda: (form.fields["x"].text(), form.fields["y"].value()) == ("23.00 m", 17))
    mouse.release((23, 17))
    mouse.click((30, 15), held=SHIFT)
    assert form.fields["y"].text() == "Mixed"
    type_into(form.fields["y"], "18")
    assert park.document.level.free_nodes == ((10, 15), (23, 18), (30, 18))


def test_a_track_keeps_its_widths_if_asked_and_is_offered_a_larger_sheet(editor):
    track = editor.tabs.add(loop())
    QApplication.processEvents()
    track.canvas.look_at(QPointF(40, 25), 8)
    press_keys("Ctrl+A", "Shift+W")
    grab(track, (1, 1), (15, 10))()
    assert {node.width for node in track.document.level.shapes[0].nodes} == {6}
    press_button(track, "Fit Sheet to Track")
    assert track.document.level.width > 65 and not track.banner.isVisible()


def test_the_sheet_asks_before_it_cuts_the_track(editor):
    level = lane(shapes=(Ellipse(((2, 2), (28, 8))),))
    document = editor.tabs.add(level).document
    width = editor.tabs.dock_area.panel("Properties").level_form.fields["width"]
    with answering_dialogs("Cancel") as asked:
        type_into(width, "15")
    assert "cuts off 50%" in asked[0] and (width.value(), document.level) == (30, level)
    with answering_dialogs("Cut It Off"):
        type_into(width, "15")
    assert document.level == replace(level, width=15)

    def enlarge_to_the_left(dialog):
        click(dialog.anchor_picker.buttons["Right"])
        type_into(dialog.sides[0], "20")

    with answering_dialogs(enlarge_to_the_left):
        press_keys("Ctrl+R")
    assert (document.level.width, document.level.starts[0]) == (20, (8, 4))


def test_a_track_goes_onto_a_page_by_a_preset_or_by_one_command(editor):
    track = editor.tabs.add(lane(width=200, shapes=(Ellipse(((2, 2), (180, 8))),)))
    with answering_dialogs(lambda _: press_keys("Down", "Return"), "Fit the Track"):
        press_keys("Ctrl+R")
    presets = track.page_outlines.layer.presets
    assert track.document.level.width == 56 and len(presets) == 3
    press_keys("Ctrl+Z")
    next(each for each in track.submenus["Sheet"] if each.text().endswith("onto A4")).trigger()
    assert "prints on one A4 page, with squares of 3 mm" in editor.tabs.statusBar().currentMessage()


def test_a_point_is_not_cut_and_a_whole_track_is_pasted_back_in_place(editor):
    track = editor.tabs.add(loop())
    QApplication.processEvents()
    Mouse(track.canvas).click((52, 18))
    press_keys("Ctrl+X")
    assert track.document.level == loop() and not QApplication.clipboard().mimeData()
    track.canvas.clear_hover()
    press_keys("Ctrl+A", "Ctrl+X", "Ctrl+V")
    assert track.document.level.shapes == loop().shapes and track.document.undo_stack.count() == 2


def test_esc_puts_a_dragged_tracing_picture_back(park, tmp_path):
    picture = QImage(40, 20, QImage.Format_RGB32)
    picture.fill(Qt.white)
    picture.save(str(tmp_path / "plan.png"))
    park.tracing_bar.load_picture(tmp_path / "plan.png")
    before, mouse = park.tracing_bar.placement, Mouse(park.canvas)
    click(park.tracing_bar.move_button)
    mouse.press((20, 10))
    mouse.move((25, 12))
    assert park.tracing_bar.placement != before
    press_keys("Esc")
    mouse.release((25, 12))
    assert park.tracing_bar.placement == before


def test_a_click_that_ends_the_typing_of_a_size_drags_nothing_after_the_question(editor):
    track = editor.tabs.add(loop())
    QApplication.processEvents()
    width = editor.tabs.dock_area.panel("Properties").level_form.fields["width"]
    width.setFocus()
    width.selectAll()
    press_keys("4", "0")
    with answering_dialogs("Cancel"):
        Mouse(track.canvas).press((52, 18))
    assert track.canvas.gesture is None and track.document.level == loop()


def test_a_track_that_grazed_the_edge_is_still_offered_a_larger_sheet(editor):
    track = editor.tabs.add(loop(width=54))
    with answering_dialogs(lambda dialog: type_into(dialog.percents[0], "130")):
        press_keys("Ctrl+T")
    assert "off the sheet" in track.banner.text.text() and track.banner.isVisible()


def test_renaming_brings_the_list_to_the_front(editor, park):
    assert park.shape_list.visibleRegion().isEmpty()
    press_keys("F2")
    QApplication.processEvents()
    assert not park.shape_list.visibleRegion().isEmpty()


def test_a_park_that_is_turned_whole_comes_into_view(park):
    press_keys("Esc", "Z")
    assert park.canvas.visible_rect().contains(park.scene.extent())


def test_the_pointer_is_at_the_place_that_the_wheel_scrolled_under_it(park):
    Mouse(park.canvas).wheel((20, 10), -1)
    x, y = park.canvas.pointer.position
    assert x == pytest.approx(20, abs=0.2) and y > 12


def test_a_road_that_shrinking_leaves_narrow_is_pointed_out(editor):
    track = editor.tabs.add(enlarged(loop(), 4))
    shrink = next(each for each in track.submenus["Sheet"] if each.text().endswith("onto A4"))
    shrink.trigger()
    assert track.banner.isVisible() and "turn off Scale Widths" in track.banner.text.text()
    press_keys("Ctrl+Z", "Shift+W")
    shrink.trigger()
    assert track.document.level.width < 100 and not track.banner.isVisible()
