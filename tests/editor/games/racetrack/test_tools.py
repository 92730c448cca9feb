import math

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QApplication
from shapely import Point

from model.games.racetrack.course import course_of
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import Ellipse, Node, RacetrackLevel, control_points_of
from model.geometry.shape_edits import Part
from tests.support.mouse_and_keys import CTRL, RIGHT, SHIFT, Mouse, press_keys, type_into
from tests.support.racetrack_levels import LOOP, box, loop, ring, road

check = RacetrackGame().check


def opened(editor, level):
    level_editor = editor.tabs.add(level)
    QApplication.processEvents()
    return level_editor.document, Mouse(level_editor.canvas)


def said(editor):
    return editor.tabs.statusBar().currentMessage()


def arc(share):
    angles = [2 * math.pi * n / 60 for n in range(round(60 * share) + 1)]
    return [(40 + 28 * math.cos(angle), 28 + 18 * math.sin(angle)) for angle in angles]


@pytest.mark.parametrize("share", [0.97, 1.0, 1.12], ids=["short", "exact", "overshot"])
def test_a_freehand_loop_is_a_track_ready_to_race(editor, share):
    document, mouse = opened(editor, RacetrackLevel())
    press_keys("]", "]")
    mouse.drag(*arc(share))
    (drawn,) = document.level.shapes
    assert drawn.closed and 4 <= len(drawn.nodes) <= 14
    assert {node.width for node in drawn.nodes} == {8}
    assert check(document.level) == () and document.undo_stack.count() == 1


def test_half_a_loop_stays_open_and_makes_a_sprint(editor):
    document, mouse = opened(editor, RacetrackLevel())
    mouse.drag(*arc(0.5))
    assert check(document.level)[0].code == "no-loop"
    editor.tabs.dock_area.panel("Properties").level_form.fields["kind"].setFocus()
    press_keys("Down")
    assert document.level.kind == "sprint" and check(document.level) == ()


def test_a_road_by_points_closes_on_its_first_and_can_take_a_point_back(editor):
    document, mouse = opened(editor, RacetrackLevel(width=60, height=40))
    press_keys("T")
    mouse.click(*LOOP[:4], (30, 20))
    press_keys("Backspace")
    mouse.click(*LOOP[4:], LOOP[0])
    assert document.level.shapes == loop().shapes and document.undo_stack.count() == 1


@pytest.mark.parametrize("key", ["B", "T"])
def test_either_key_gives_a_tool_that_takes_trembling_clicks_and_strokes(editor, key):
    document, mouse = opened(editor, RacetrackLevel(width=60, height=40))
    press_keys("S", key)
    for x, y in [*LOOP, LOOP[0]]:
        mouse.drag((x, y), (x + 0.3, y + 0.3))
    assert document.level.shapes == loop().shapes
    mouse.drag((14, 20), (24, 20), (34, 20), (44, 20))
    assert control_points_of(document.level.shapes[1])[-1][0] == pytest.approx(44, abs=0.2)
    assert document.undo_stack.count() == 2


def test_a_road_begun_with_clicks_can_go_on_with_a_stroke(editor):
    document, mouse = opened(editor, RacetrackLevel())
    spots = arc(1.0)
    mouse.click(spots[0], spots[8])
    press_keys("]")
    mouse.drag(*spots[16:])
    (drawn,) = document.level.shapes
    assert drawn.closed and check(document.level) == () and document.undo_stack.count() == 1
    assert [node.width for node in drawn.nodes[:4]] == [6, 6, 7, 7]
    assert all(surface_of(document.level).area.contains(Point(spot)) for spot in spots)


def test_zoomed_in_a_click_where_the_first_one_was_closes_the_shape(editor):
    document, mouse = opened(editor, RacetrackLevel())
    mouse.canvas.look_at(QPointF(20, 20), 50)
    mouse.click((17.4, 17.4), (23, 17), (23, 23), (17.4, 17.4))
    assert document.level.shapes[0].closed


def test_ctrl_z_takes_back_a_click_of_the_first_shape_too(editor):
    document, mouse = opened(editor, RacetrackLevel(width=60, height=40))
    press_keys("T")
    mouse.click(*LOOP[:3])
    press_keys("Ctrl+Z", "Return")
    assert control_points_of(document.level.shapes[0]) == LOOP[:2]


def test_rectangles_ellipses_and_polygons_add_and_cut(editor):
    document, mouse = opened(editor, RacetrackLevel())
    press_keys("R")
    mouse.drag((5.2, 4.9), (60, 40))
    press_keys("Shift+E", "C")
    mouse.drag((15, 12), (35, 25), held=SHIFT)
    press_keys("P")
    mouse.click((60, 40), (50, 40), (60, 30))
    press_keys("Return")
    assert document.level.shapes[:2] == (box(5, 5, 60, 40), Ellipse(((15, 12), (35, 32)), cut=True))
    assert surface_of(document.level).area.area == pytest.approx(
        55 * 35 - math.pi * 100 - 50, abs=1
    )
    assert document.level.start_line and document.undo_stack.count() == 3


def test_the_eraser_cuts_a_stroke_or_a_dot(editor):
    document, mouse = opened(editor, RacetrackLevel(shapes=(box(5, 5, 70, 50),)))
    press_keys("E")
    mouse.drag((20, 20), (30, 20), (40, 20))
    mouse.click((55, 35))
    assert len(surface_of(document.level).area.interiors) == 2


def test_a_crossed_outline_is_repaired_and_a_sliver_is_explained(editor):
    document, mouse = opened(editor, RacetrackLevel())
    press_keys("P")
    mouse.click((10, 10), (30, 30), (30, 10), (10, 30), (10, 10))
    assert surface_of(document.level).area.area == 200 and "repaired" in said(editor)
    press_keys("R")
    mouse.drag((40, 10), (60, 10.2))
    assert "sliver" in said(editor)
    assert document.shown is document.level and document.undo_stack.count() == 1


def test_points_move_come_and_go_each_with_its_own_width(editor):
    document, mouse = opened(editor, loop())
    mouse.drag(LOOP[4], (28, 9), (27.2, 11.8))
    assert document.level.shapes[0].nodes[4] == Node(27, 12, 6)
    mouse.double_click((40, 34))
    assert document.level.shapes[0].nodes[1] == Node(40, 34, 6)
    mouse.drag((40.1, 37), (40.2, 39))  # its width handle
    assert [node.width for node in document.level.shapes[0].nodes[:3]] == [6, 10, 6]
    type_into(editor.tabs.dock_area.panel("Properties").selection_form.fields["width"], "3.5")
    assert document.level.shapes[0].nodes[1].width == 3.5
    mouse.double_click((40, 34))
    assert len(document.level.shapes[0].nodes) == 8 and document.undo_stack.count() == 5


def test_a_box_selects_points_and_ctrl_drags_them_off_the_grid(editor):
    document, mouse = opened(editor, loop())
    mouse.drag((2, 2), (35, 12))
    assert document.selection == {Part("point", 0, 4), Part("point", 0, 5)}
    mouse.drag(LOOP[4], (30, 8.5), held=CTRL)
    assert [node.y for node in document.level.shapes[0].nodes[4:6]] == pytest.approx(
        [8.5, 10.5], abs=0.1
    )


def test_corners_of_polygons_and_ellipses_can_be_edited(editor):
    document, mouse = opened(
        editor, RacetrackLevel(shapes=(box(5, 5, 30, 30), Ellipse(((40, 10), (60, 30)))))
    )
    mouse.drag((30, 30), (35, 40))
    mouse.double_click((18, 5))
    mouse.drag((60, 10), (70, 4))
    assert document.level.shapes[0].corners == ((5, 5), (18, 5), (30, 5), (35, 40), (5, 30))
    assert document.level.shapes[1].corners == ((40, 4), (70, 30))


def test_select_move_copy_paste_duplicate_cut_and_delete(editor):
    document, mouse = opened(editor, RacetrackLevel(shapes=(box(5, 5, 15, 15),)))
    press_keys("S")
    mouse.drag((10, 10), (20, 12))
    press_keys("Ctrl+C")
    mouse.move((50, 40))
    press_keys("Ctrl+V", "Ctrl+D")
    assert document.level.shapes == (box(15, 7, 25, 17), box(45, 35, 55, 45), box(47, 37, 57, 47))
    mouse.click((20, 12), held=SHIFT)
    press_keys("Del")
    assert document.level.shapes == (box(45, 35, 55, 45),)
    press_keys("Ctrl+A", "Ctrl+X", "Ctrl+N", "Ctrl+V")
    assert (document.level.shapes, len(editor.tabs.current_editor.document.level.shapes)) == ((), 1)


@pytest.mark.parametrize("key", ["X", "Y", "Z", "Shift+Z"])
@pytest.mark.parametrize("level", [loop(height=60), ring(height=50)], ids=["road", "polygons"])
def test_a_flipped_or_turned_track_keeps_its_par(editor, level, key):
    document, _ = opened(editor, level)
    press_keys("S", "Ctrl+A", "Shift+Down", "Shift+Down")
    moved = document.level
    press_keys(key)
    assert document.level.shapes != moved.shapes
    assert surface_of(document.level).area.area == pytest.approx(
        surface_of(level).area.area, abs=0.5
    )
    assert check(document.level) == () and document.level.auto_gates == level.auto_gates
    assert (
        RacetrackGame().solver.solve(document.level).turns
        == RacetrackGame().solver.solve(level).turns
    )


def test_the_start_line_slides_along_the_track_and_reverses(editor):
    document, mouse = opened(editor, loop())
    x, y = document.level.start_line.middle
    mouse.drag((x, y + 1.5), (40, 30), (30, 7))
    line = document.level.start_line
    assert line.middle[0] == 30 and line.middle[1] < 10 and line.forward[0] < 0
    assert document.level.auto_gates and check(document.level) == ()
    press_keys("V")
    assert document.level.start_line == line.reversed() and check(document.level) == ()


def test_checkpoints_are_added_in_order_moved_reversed_and_removed(editor):
    document, mouse = opened(editor, ring())

    def middles():
        return [tuple(map(round, gate.middle)) for gate in document.level.checkpoints]

    press_keys("G")
    mouse.click((26, 23))
    assert middles() == [(33, 15), (26, 23), (20, 23), (7, 15)] and check(document.level) == ()
    press_keys("S")
    mouse.drag((26, 23), (14, 7))
    assert middles() == [(33, 15), (20, 23), (7, 15), (14, 7)] and check(document.level) == ()
    press_keys("V")
    assert check(document.level)[0].code == "wrong-way"
    press_keys("Del", "L")
    mouse.click((26, 23))
    assert middles() == [(20, 23), (7, 15), (33, 15)] and check(document.level) == ()


def test_touching_a_checkpoint_takes_it_out_of_the_editors_hands(editor):
    document, mouse = opened(editor, loop())
    press_keys("S")
    mouse.click(loop().checkpoints[1].middle)
    press_keys("Del", "O")
    mouse.drag(LOOP[1], (49, 34))
    assert len(document.level.checkpoints) == 2 and not document.level.auto_gates


def test_a_sprints_points_are_painted_and_rubbed_out(editor):
    document, mouse = opened(
        editor, RacetrackLevel(width=40, height=20, shapes=(box(2, 4, 38, 9),))
    )
    press_keys("Shift+N")
    mouse.drag((36, 1), (36, 12))
    mouse.click((36, 9), button=RIGHT)
    press_keys("L")
    mouse.drag((4, 5), (4, 7))
    assert course_of(document.level).finishes == {(36, y) for y in range(4, 9)}
    assert document.level.starts == ((4, 5), (4, 6), (4, 7)) and check(document.level) == ()


@pytest.mark.parametrize("key", "SOBTPRCELGN")
def test_esc_in_mid_gesture_leaves_no_trace(editor, key):
    document, mouse = opened(editor, loop())
    mouse.click(LOOP[1])
    canvas, level, selection = mouse.canvas, document.level, document.selection
    press_keys(key)
    mouse.press(LOOP[4])
    mouse.move((33, 7), (38, 8))
    assert canvas.gesture
    press_keys("Esc")
    mouse.move((40, 9))
    mouse.release((40, 9))
    assert document.level is document.shown is level and canvas.scene().level is level
    assert (document.selection, document.undo_stack.count(), canvas.gesture) == (selection, 0, None)


def test_an_open_road_takes_a_start_line_and_a_finish_at_its_very_end(editor):
    document, mouse = opened(
        editor, RacetrackLevel(shapes=(road([(10, 20), (60, 20)], closed=False),))
    )
    press_keys("L")
    mouse.click((15, 20))
    assert document.level.start_line.middle == (15, 20)
    press_keys("N")
    mouse.click((60, 20))
    assert document.level.kind == "sprint" and check(document.level) == ()
