import math
from itertools import combinations
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from model.files.levels import save_level
from model.games.park.ground import area_index_at
from model.games.park.level import Area, ParkLevel
from play.graphics.image_export import make_scene
from play.ui.theme import LIGHT
from tests.support.mouse_and_keys import RIGHT, Mouse, answering_dialogs, press_keys, type_into
from tests.support.park_levels import box, small_park


def test_a_park_is_drawn_from_nothing_until_it_has_no_problem(qtbot, opened):
    level_editor, mouse = opened(ParkLevel(areas=(), arrivals=1.0))
    press_keys("1")
    mouse.click((0, 0), (40, 0), (40, 20), (0, 20), (0, 0))
    press_keys("3", "C")
    mouse.drag((15, 7), (25, 13))
    press_keys("4", "R")
    mouse.drag((2, 2), (6, 6))
    for key, spots in (
        ("T", [(12, 5), (30, 5)]),
        ("I", [(0, 10)]),
        ("U", [(40, 10)]),
        ("N", [(20, 10), (30, 15), (9, 15)]),
    ):
        press_keys(key)
        mouse.click(*spots)
    level = level_editor.document.level
    assert level.areas[1:] == (Area("pond", ((15, 7), (25, 13)), True), box("building", 2, 2, 6, 6))
    assert [(t.name, t.attraction_centre) for t in level.targets] == [
        ("Lions", (12, 5)),
        ("Giraffes", (30, 5)),
    ]
    qtbot.waitUntil(lambda: not level_editor.analysis_runner.is_stale)
    assert [problem.code for problem in level_editor.analysis_runner.analysis.problems] == [
        "in-obstacle"
    ]
    assert level_editor.panel.capacity_label.text().startswith("Holds 2 visitors")
    assert "Bottleneck: " in level_editor.panel.bottleneck_label.text()
    mouse.drag((20, 10), (20, 16))
    qtbot.waitUntil(
        lambda: (
            not level_editor.analysis_runner.is_stale
            and not level_editor.analysis_runner.analysis.problems
        )
    )
    assert level_editor.panel.capacity_label.text().startswith("Holds 3 visitors")


def test_a_target_is_picked_by_its_picture_and_named(editor, opened):
    level_editor, mouse = opened(small_park())
    mouse.click((20, 2))
    type_into(
        editor.tabs.dock_area.panel("Properties").selection_form.fields["name"], "<b>Owls</b>"
    )
    assert [target.name for target in level_editor.document.level.targets] == [
        "A",
        "<b>Owls</b>",
        "C",
    ]


def test_an_area_is_picked_by_a_click_and_only_then_dragged(opened):
    level_editor, mouse = opened(small_park(more=[box("pond", 2, 2, 6, 6)]))
    mouse.drag((3, 3), (12, 17))
    assert {part.kind for part in level_editor.document.selection} == {"target", "free"}
    mouse.click((3, 3))
    mouse.drag((3, 3), (4, 5))
    assert level_editor.document.level.areas[1] == box("pond", 3, 4, 7, 8)
    press_keys("End")
    assert [area.surface for area in level_editor.document.level.areas] == ["pond", "lawn"]


def test_corners_are_dragged_added_and_removed(opened):
    level_editor, mouse = opened(small_park())
    press_keys("O")
    mouse.drag((40, 20), (44, 22))
    mouse.double_click((20, 0))
    mouse.double_click((0, 0))
    assert level_editor.document.level.areas[0].corners == ((20, 0), (40, 0), (44, 22), (0, 20))


def test_the_tour_is_put_in_order_by_clicking(opened):
    level_editor, mouse = opened(small_park())

    def order():
        return "".join(target.name for target in level_editor.document.level.targets)

    press_keys("L")
    mouse.click((30, 5), (10, 5), (20, 5))
    assert order() == "CAB" and level_editor.document.undo_stack.count() == 1
    mouse.click((20, 5), (10, 5))
    press_keys("Backspace", "Return")
    assert order() == "BCA"
    mouse.click((10, 5))
    press_keys("Esc")
    assert order() == "BCA" and level_editor.document.shown == level_editor.document.level


def test_free_nodes_are_scattered_at_the_spacing_on_the_ground(qtbot, opened):
    level_editor, mouse = opened(small_park(free=(), more=[box("pond", 15, 8, 25, 14)]))
    press_keys("F")
    mouse.drag((8, 3), (32, 17))
    level = level_editor.document.level
    assert len(level.free_nodes) > 15 and all(
        8 <= x <= 32 and 3 <= y <= 17 for x, y in level.free_nodes
    )
    press_keys("]")
    mouse.click((2, 2))
    level = level_editor.document.level
    assert (
        min(math.dist(a, b) for a, b in combinations([*level.free_nodes, (10, 5), (20, 5)], 2)) >= 3
    )
    assert not any(15 < x < 25 and 8 < y < 14 for x, y in level.free_nodes)
    with qtbot.waitSignal(
        level_editor.message_posted, check_params_cb=lambda text: "no room" in text
    ):
        mouse.click((2, 2))
    press_keys("E")
    mouse.drag((0, 12), (40, 10.5))
    assert not level_editor.document.level.exits and len(
        level_editor.document.level.free_nodes
    ) < len(level.free_nodes)


@pytest.mark.parametrize("clicked", [(5, 14), (5, 3)], ids=["paving", "lawn"])
def test_scatter_fills_only_what_shows_of_the_clicked_area(opened, clicked):
    path, lawn, again = (0, 10, 40, 18), (12, 8, 34, 20), (26, 10, 34, 18)
    more = [box("paving", *path), box("lawn", *lawn), box("paving", *again)]
    level_editor, mouse = opened(small_park(free=(), more=more))
    press_keys("F")
    mouse.click(clicked)
    level = level_editor.document.level
    under = [level.areas[area_index_at(level, spot)] for spot in level.free_nodes]
    assert {area.surface for area in under} == {level.areas[area_index_at(level, clicked)].surface}
    assert len(set(under)) == 2, "the same surface drawn over it is still part of it"


def test_align_and_distribute(opened):
    level_editor, mouse = opened(small_park(free=[(5, 12), (8, 14), (30, 18), (20, 13)]))
    mouse.drag((3, 11), (33, 19))
    press_keys("Alt+Down", "Alt+X")
    assert level_editor.document.level.free_nodes == ((5, 18), (13.33, 18), (30, 18), (21.67, 18))
    press_keys("Alt+C")
    assert {x for x, _ in level_editor.document.level.free_nodes} == {17.5}


def test_copy_paste_and_turn(opened):
    level_editor, mouse = opened(small_park(more=[box("pond", 2, 12, 6, 14)]))
    mouse.drag((1, 11), (11, 16))
    press_keys("Ctrl+C")
    mouse.move((26, 10))
    press_keys("Ctrl+V", "X")
    level = level_editor.document.level
    assert (level.free_nodes[-1], set(level.areas[-1].corners)) == (
        (22, 11),
        set(box("pond", 26, 8, 30, 10).corners),
    )


def test_a_playtests_edits_can_be_kept_as_one_undo_step(editor, opened):
    level_editor, _ = opened(small_park())
    first = level_editor.document.level
    press_keys("F5", "Esc")
    assert editor.page is None
    press_keys("F5", "P")
    assert editor.page.board.scene.shows_nodes and editor.page.board.canvas.crowd.shows_claims
    press_keys("T")
    QApplication.processEvents()
    mouse = Mouse(editor.page.board.canvas)
    mouse.click((35, 5))
    mouse.click((30, 15), button=RIGHT)
    press_keys("Ctrl+R")
    with answering_dialogs("Stay"):
        press_keys("Esc")
    assert level_editor.document.level == first and editor.page.controller.clock_stopped
    with answering_dialogs("Keep"):
        press_keys("Esc")
    level = level_editor.document.level
    assert (len(level.targets), level.free_nodes, level_editor.document.undo_stack.count()) == (
        4,
        first.free_nodes[:2],
        1,
    )
    press_keys("Ctrl+Z")
    assert level_editor.document.level == first


def test_the_solution_of_a_goal_is_not_offered_to_the_level(editor, opened):
    level_editor, _ = opened(level := small_park(goal=10, budget=3))
    press_keys("F5")
    QApplication.processEvents()
    Mouse(editor.page.board.canvas).click((35, 15))
    assert editor.page.match.state.budget_left == 2
    with answering_dialogs():
        press_keys("Esc")
    assert editor.page is None and level_editor.document.level == level


def test_a_playtest_without_edits_does_not_offer_to_undo_a_change_made_meanwhile(editor, opened):
    level_editor, _ = opened(small_park())
    press_keys("F5")
    level_editor.edit("Reload", lambda: small_park(title="Newer"))
    with answering_dialogs():
        press_keys("Esc")
    assert editor.page is None and level_editor.document.level.title == "Newer"


def test_playtest_and_pictures_from_the_command_line(run, tmp_path):
    level = small_park(closing=2, more=[box("pond", 18, 8, 22, 12)])
    level = replace(level, targets=(replace(level.targets[0], name="<&>\x07"),))
    save_level(level, tmp_path / "p.gwlevel")
    for mode in ("tour", "free", "growing"):
        status, data, _ = run(
            "playtest",
            "p.gwlevel",
            "--games",
            "2",
            "--set",
            f"mode={mode}",
            "--records",
            "out",
            "--json",
        )
        metrics = data["metrics"]
        assert status == metrics["freezes"] == 0 < metrics["admitted"] == metrics["left"]
    assert run("replay", "out/game-00002.gwmatch", "--json")[1]["outcome"]["winners"] == [0]
    assert (
        run("export", "p.gwlevel", "-o", "p.svg")[0]
        == run("export", "p.gwlevel", "-o", "p.png")[0]
        == 0
    )
    assert "<&>" in "".join(ElementTree.parse(tmp_path / "p.svg").getroot().itertext())
    image = QImage(str(tmp_path / "p.png"))
    extent = make_scene(level, LIGHT).extent()
    pond = image.pixelColor(
        ((QPointF(20, 10) - extent.topLeft()) * image.width() / extent.width()).toPoint()
    )
    assert pond.blue() > pond.green() > pond.red()


def test_a_pasted_target_gets_a_name_of_its_own(opened):
    level_editor, mouse = opened(small_park())
    mouse.click((10, 5))
    press_keys("Ctrl+D", "Ctrl+D")
    assert [target.name for target in level_editor.document.level.targets] == [*"ABC", "A 2", "A 3"]


def test_an_edit_is_drawn_even_if_the_view_scrolls_in_the_same_frame(opened):
    level_editor, mouse = opened(small_park())

    def colour():
        return level_editor.canvas.viewport().grab().toImage().pixelColor(mouse.pixel((5, 15)))

    lawn = colour()
    level_editor.edit("Pond", lambda: small_park(more=[box("pond", 2, 12, 8, 18)]))
    mouse.wheel((5, 5), -1)
    assert colour().blue() > lawn.blue() + 60
