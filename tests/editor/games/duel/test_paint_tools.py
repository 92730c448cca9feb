import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QLabel

from model.games.duel.hexes import as_field, distance, hexagon, neighbours
from model.games.duel.symmetry import starts_are_symmetric
from tests.support.duel_levels import arena, field_contents, fields_with, map_of, random_map
from tests.support.mouse_and_keys import NONE, RIGHT, SHIFT, HexMouse, press_button, press_keys

BARE = arena(None, None)


def test_a_new_map_is_painted_the_same_for_both_with_a_few_strokes(qtbot, editor):
    press_button(editor.tabs.welcome, "New Reign of Darkness")
    level_editor = editor.tabs.current_editor
    qtbot.waitUntil(lambda: "both starts" in level_editor.panel.verdict_strip.text_label.text())
    mouse = HexMouse(level_editor.canvas)
    mouse.drag((-2, -1), (-2, 1))
    press_keys("3")
    mouse.click((0, -4))
    press_keys("4")
    mouse.click((-5, 0))
    level = level_editor.document.level
    assert level.grid.starts == ((-5, 0), (5, 0)) and fields_with(level, "*") == {(0, -4), (0, 4)}
    press_keys("V")  # so that the panel speaks of the starts, and not of the cursor
    qtbot.waitUntil(lambda: "the same from both" in level_editor.panel.cursor_label.text())
    assert level_editor.analysis_runner.analysis.problems == ()
    assert [row[0].text() for row in level_editor.panel.stat_labels] == ["1", "1"]
    press_keys("M", "M", "M", "3")
    mouse.drag((-5, 2), (-3, 2))
    qtbot.waitUntil(lambda: level_editor.panel.stat_labels[0][0].text() == "4")
    texts = [each.text().lower() for each in level_editor.panel.findChildren(QLabel)]
    assert not any("fair" in text or "the same" in text for text in texts)


def test_a_stroke_has_no_gaps_and_is_one_step_that_esc_cancels(opened):
    level_editor, mouse = opened(BARE)
    mouse.press((-4, 0))
    mouse.move((4, 0))
    assert (
        len(fields_with(level_editor.document.shown, "#")) == 9
        and level_editor.document.level == BARE
    )
    press_keys("Esc")
    mouse.release((4, 0))
    assert level_editor.document.shown == BARE
    mouse.drag((-4, 0), (0, 0), (0, 3))
    assert (
        len(fields_with(level_editor.document.level, "#")) == 8
        and level_editor.document.undo_stack.count() == 1
    )
    mouse.click((0, 0), button=RIGHT)
    assert field_contents(level_editor.document.level)[0, 0] == "."


def test_brush_sizes_and_the_eraser_make_any_outline(opened):
    level_editor, mouse = opened(BARE)
    press_keys("]", "1")
    mouse.click((8, 0))
    assert {(8, 0), *neighbours((8, 0))} == set(field_contents(level_editor.document.level)) - set(
        field_contents(BARE)
    )
    press_keys("]", "E")
    mouse.click((0, 0))
    assert len(field_contents(level_editor.document.level)) == 127 + 7 - 19
    press_keys("3")
    mouse.click((5, 0))
    assert fields_with(level_editor.document.level, "*") == {(5, 0)}


@pytest.mark.parametrize("top", ["pointy", "flat"])
@pytest.mark.parametrize(
    ("key", "ends", "held", "count"),
    [
        ("L", ((-3, 0), (2, 2)), NONE, 8),
        ("H", ((0, 0), (2, 0)), NONE, 19),
        ("H", ((0, 0), (2, 0)), SHIFT, 12),
        ("R", ((-1, -1), (1, 1)), NONE, 12),
        ("R", ((-1, -1), (1, 1)), SHIFT, 10),
    ],
)
def test_figures_follow_the_drag_and_leave_only_the_last(opened, top, key, ends, held, count):
    level_editor, mouse = opened(arena(None, None, top=top))
    press_keys(key)
    mouse.drag(ends[0], (4, -5), ends[1], held=held)
    rocks = fields_with(level_editor.document.level, "#")
    assert len(rocks) == count and ends[1] in rocks


def test_fill_stops_at_other_kinds_and_closes_holes_but_not_open_space(qtbot, opened):
    ring = [as_field(f) for f in hexagon(2) if distance(f, (0, 0)) == 2]
    holed = {f: kind for f, kind in field_contents(arena(None, None, ring)).items() if f != (4, 0)}
    level_editor, mouse = opened(map_of(holed))
    press_keys("F", "3")
    mouse.click((0, 0))
    assert len(fields_with(level_editor.document.level, "*")) == 7
    mouse.click((4, 0))
    assert len(field_contents(level_editor.document.level)) == 127
    for outside in ((-5, -5), (9, 0)):
        with qtbot.waitSignal(
            level_editor.message_posted, check_params_cb=lambda text: "open space" in text
        ):
            mouse.click(outside)


def test_a_start_moves_and_there_is_never_a_second(opened):
    level_editor, mouse = opened(arena())
    press_keys("4")
    mouse.drag((0, 1), (0, 2), (0, 3))
    assert level_editor.document.level.grid.starts == ((0, 3), (3, 0))
    mouse.click((3, 0))
    assert level_editor.document.level.grid.starts == ((3, 0), None)


@pytest.mark.parametrize("top", ["pointy", "flat"])
@pytest.mark.parametrize(
    ("symmetry", "copies"),
    [
        ("Mirror left and right", 2),
        ("Mirror top and bottom", 2),
        ("Turn of 180°", 2),
        ("Turns of 120°", 3),
        ("Turns of 60°", 6),
    ],
)
def test_symmetric_painting(opened, top, symmetry, copies):
    level_editor, mouse = opened(arena(None, None, top=top), symmetry)
    mouse.drag((3, 1), (4, 1))
    press_keys("4")
    mouse.click((1, 4))
    level = level_editor.document.level
    assert len(fields_with(level, "#")) == 2 * copies and None not in level.grid.starts
    assert starts_are_symmetric(level) == (copies != 3)


def test_the_centre_suits_a_map_of_even_size_and_can_be_moved(opened):
    level_editor, mouse = opened(random_map(6, rocks=0), "Turn of 180°")
    fields = sorted(field_contents(level_editor.document.level))
    mouse.click(fields[0])
    assert fields_with(level_editor.document.level, "#") == {fields[0], fields[-1]}
    press_keys("Ctrl+Z", "C")
    mouse.click((1, 0))
    press_keys("B")
    mouse.click((2, 0))
    assert fields_with(level_editor.document.level, "#") == {(2, 0), (0, 0)}


def test_a_stroke_past_the_limit_is_refused_whole(qtbot, opened):
    level = map_of({(-511, 0): ".", (0, 0): "."})
    level_editor, mouse = opened(level)
    with qtbot.waitSignal(
        level_editor.message_posted, check_params_cb=lambda text: "512×512" in text
    ):
        mouse.drag((-2, 0), (2, 0))
    assert level_editor.document.shown == level_editor.document.level == level


def test_hovering_shows_what_a_player_would_light_and_see(opened):
    level_editor, mouse = opened(arena(rocks=[(1, 0)], lights=[(5, 0), (-5, 0)]))
    mouse.move((0, 0))
    assert (level_editor.sight_preview.lit_count, level_editor.sight_preview.lights.tolist()) == (
        37 - 1 - 4,
        [[-5, 0]],
    )
    press_keys(",", ",")
    assert (
        level_editor.sight_preview.lit_count == 6
        and "range 1" in level_editor.panel.cursor_label.text()
    )
    mouse.move((1, 0))
    assert level_editor.sight_preview is None
    press_keys("V")
    mouse.move((0, 0))
    assert level_editor.sight_preview is None


def colour_at(level_editor, mouse, field):
    at = mouse.pixel((field[0], field[1] + 0.3))
    return level_editor.canvas.viewport().grab().toImage().pixelColor(at)


def test_the_overlays_colour_the_floor(qtbot, opened):
    level_editor, mouse = opened(arena(rocks=[(0, 0), *neighbours((-2, -3))[1:]]))
    qtbot.waitUntil(lambda: not level_editor.analysis_runner.is_stale)
    near_first, near_second = (colour_at(level_editor, mouse, f) for f in ((-6, 5), (6, -5)))
    assert near_first.blue() > near_second.blue() and near_second.red() > near_first.red()
    press_keys("O")
    qtbot.waitUntil(lambda: level_editor.overlays.max_exposure > 0)
    assert (
        colour_at(level_editor, mouse, (1, 3)).red()
        > colour_at(level_editor, mouse, (-2, -3)).red() + 80
    )
    press_keys("O")
    assert colour_at(level_editor, mouse, (-6, 5)) == colour_at(level_editor, mouse, (6, -5))


@pytest.mark.parametrize("top", ["pointy", "flat"])
@pytest.mark.parametrize("zoom", [7, 16, 40])
def test_what_is_kept_of_the_picture_is_never_out_of_date(opened, zoom, top):
    level_editor, mouse = opened(random_map(12, top=top), "Turn of 180°")
    level_editor.overlays.set_kind("none")
    level_editor.canvas.look_at(QPointF(), zoom)

    def picture():
        image = QImage(level_editor.canvas.viewport().size(), QImage.Format_RGB32)
        with QPainter(image) as painter:
            level_editor.canvas.render(painter)
        return memoryview(image.constBits()).tobytes()

    for key, ends in (("2", ((-3, 0), (8, -2))), ("3", ((0, 3), (2, 3))), ("E", ((4, 0), (8, -2)))):
        before = picture()
        press_keys(key)
        mouse.drag(*ends)
        mended = picture()
        level_editor.scene.ground.tile_cache.clear()
        wrong = sum(abs(a - b) > 40 for a, b in zip(mended[1::4], picture()[1::4], strict=True))
        assert mended != before and wrong < (40 if zoom > 14 else 400)


def test_the_eraser_clears_things_when_it_begins_on_one(opened):
    level_editor, mouse = opened(arena(rocks=[(4, 0)], lights=[(6, 0)]))
    press_keys("E")
    mouse.drag((4, 0), (8, 0))
    assert level_editor.document.level == arena()


def test_the_symmetry_follows_a_map_that_moves_and_gives_way_to_one_that_turns(opened, editor):
    level_editor, mouse = opened(arena(rocks=[(0, 0), (-1, 2)]), "Mirror left and right")
    press_keys("Ctrl+A", "Right", "Right", "Down", "Esc")
    mouse.click((4, -2))
    assert len(fields_with(level_editor.document.level, "#")) == 4 and starts_are_symmetric(
        level_editor.document.level
    )
    editor.tabs.dock_area.panel("Properties").level_form.fields["top"].setFocus()
    press_keys("Up")
    assert (level_editor.document.level.top, level_editor.symmetry_box.currentText()) == (
        "flat",
        "No symmetry",
    )


def test_the_reason_why_it_cannot_be_played_goes_with_the_next_edit(opened):
    level_editor, mouse = opened(BARE)
    press_keys("F5")
    assert level_editor.banner.isVisible()
    mouse.click((0, 0))
    assert not level_editor.banner.isVisible()
