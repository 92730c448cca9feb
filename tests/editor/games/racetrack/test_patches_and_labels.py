"""The tools for oil, sand, labels and a sprint's finish line."""

from PySide6.QtWidgets import QApplication, QLineEdit

from model.games.racetrack.course import course_of
from model.games.racetrack.game import RacetrackGame
from model.games.racetrack.geometry.surface import surface_of
from model.games.racetrack.level import Label, RacetrackLevel
from model.geometry.shape_edits import Part
from tests.support.mouse_and_keys import Mouse, answering_dialogs, press_keys, type_into
from tests.support.racetrack_levels import lane, loop, patch, ring, road, with_shapes

check = RacetrackGame().check


def opened(editor, level):
    level_editor = editor.tabs.add(level)
    QApplication.processEvents()
    return level_editor.document, Mouse(level_editor.canvas)


def typing(text):
    return answering_dialogs(lambda dialog: type_into(dialog.findChild(QLineEdit), text))


def test_the_drawing_tools_and_the_eraser_work_on_the_chosen_surface(editor):
    document, mouse = opened(editor, ring())
    press_keys("2", "R")
    mouse.drag((22, 2), (34, 12))
    press_keys("3", "C")
    mouse.drag((4, 18), (16, 28))
    press_keys("2", "E")
    mouse.drag((28, 1), (28, 7), (28, 13))
    surface_at = course_of(document.level).surface_at
    found = [surface_at(point) for point in ((23, 7), (28, 7), (10, 23), (23, 3))]
    assert found == ["oil", "track", "sand", "track"]
    assert surface_of(document.level) is surface_of(ring())
    steps = [document.undo_stack.text(n) for n in range(3)]
    assert steps == ["Draw oil", "Draw sand", "Cut out oil"]


def test_a_patch_beside_the_track_is_refused(editor):
    document, mouse = opened(editor, ring())
    press_keys("3", "R")
    mouse.drag((13, 12), (20, 18))
    assert document.level == ring()
    assert editor.tabs.statusBar().currentMessage() == "There is no track there to put sand on."


def test_a_patch_is_picked_before_a_later_road_and_moves_no_gate(editor):
    level = loop()
    level = RacetrackLevel(width=60, height=40, start_line=level.start_line)
    level = with_shapes(level, patch("oil", 20, 3, 26, 10), *loop().shapes)
    document, mouse = opened(editor, level)
    press_keys("S")
    mouse.drag((23, 7), (30, 7), (36, 7))
    assert document.level.shapes == (patch("oil", 33, 3, 39, 10), *loop().shapes)
    assert (document.level.start_line, document.level.checkpoints) == (level.start_line, ())


def test_a_label_is_written_changed_moved_and_removed(editor):
    document, mouse = opened(editor, loop())
    press_keys("A")
    with typing(" <b>Pits</b> "):
        mouse.click((30, 20))
    (label,) = document.level.labels
    assert label == Label("<b>Pits</b>", label.x, label.y) and abs(label.x - 30) < 0.2
    with typing("Paddock"):
        mouse.click((32, 20))
    press_keys("S")
    mouse.drag((30, 20), (31, 21), (33, 24))
    (label,) = document.level.labels
    assert (label.text, round(label.x), round(label.y)) == ("Paddock", 33, 24)
    assert document.selection == {Part("label", 0)} and document.level.auto_gates
    press_keys("Del")
    assert document.level == loop()


def test_a_road_that_becomes_a_sprint_ends_at_a_line_which_follows_it(editor):
    drawn = road([(10, 20), (35, 20), (60, 20)], closed=False)
    document, mouse = opened(editor, RacetrackLevel(shapes=(drawn,)))
    editor.tabs.dock_area.panel("Properties").level_form.fields["kind"].setFocus()
    press_keys("Down")
    assert document.level.finish_line.middle == (52, 20) and not document.level.finishes
    mouse.drag((60, 20), (65, 20), (70, 20))
    assert document.level.finish_line.middle == (62, 20) and check(document.level) == ()
    press_keys("V")
    assert document.level.finish_line.middle == (18, 20) and check(document.level) == ()


def test_a_finish_line_replaces_the_points_and_can_be_slid_and_turned_round(editor):
    document, mouse = opened(editor, lane())
    press_keys("N")
    mouse.click((20, 5))
    assert document.level.finishes == () and check(document.level) == ()
    press_keys("S")
    mouse.drag((20, 5), (22, 5), (24, 5))
    assert round(document.level.finish_line.middle[0]) == 24
    press_keys("V")
    assert [problem.code for problem in check(document.level)] == ["wrong-way"]
    press_keys("Shift+N")
    mouse.click((26, 5))
    assert (document.level.finish_line, document.level.finishes) == (None, ((26, 5),))


def test_a_finish_line_on_a_circuit_makes_a_sprint_from_its_start_line(editor):
    level = with_shapes(loop(), road([(44, 7), (40, 20), (48, 32)], 3, closed=False))
    document, mouse = opened(editor, level)
    press_keys("N")
    mouse.click((30, 6))
    sprint = document.level
    assert (sprint.kind, sprint.starts) == ("sprint", course_of(level).starts)
    assert sprint.finish_line.forward[0] < 0
