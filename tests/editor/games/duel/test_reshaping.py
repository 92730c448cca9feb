"""Selections, and changes of size. None may change which fields are neighbours."""

import pytest

from model.games.duel.edits import resize_map
from model.games.duel.hexes import centres
from model.games.duel.selection import fields_of
from tests.support.duel_levels import arena, field_contents, fields_with, random_map
from tests.support.mouse_and_keys import RIGHT, SHIFT, answering_dialogs, press_keys, type_into

HOOK = [(-1, -2), (0, -2), (0, -1), (-1, 0), (1, -3)]
both_tops = pytest.mark.parametrize("top", ["pointy", "flat"])


def shape(fields):
    q, r = min(fields)
    return {(a - q, b - r) for a, b in fields}


def with_hook_selected(opened, top="pointy", **more):
    level_editor, mouse = opened(arena(rocks=HOOK, top=top, **more))
    press_keys("S")
    mouse.double_click(HOOK[0])
    assert set(map(tuple, fields_of(level_editor.document.selection).tolist())) == set(HOOK)
    return level_editor, mouse


def test_a_box_selects_shift_adds_and_the_right_button_removes(opened):
    level_editor, mouse = opened(arena())
    press_keys("S")
    mouse.drag((4, 0), (9, 0))
    mouse.drag((0, 2), (1, 2), held=SHIFT)
    mouse.click((5, 0), button=RIGHT)
    assert fields_of(level_editor.document.selection).tolist() == [[4, 0], [6, 0], [0, 2], [1, 2]]


@both_tops
@pytest.mark.parametrize("to", [(2, 1), (1, 2), (2, 2), (-3, 3)])
def test_a_paste_keeps_its_shape_on_odd_and_even_rows(opened, top, to):
    level_editor, mouse = with_hook_selected(opened, top)
    press_keys("Ctrl+C")
    mouse.move(to)
    press_keys("Ctrl+V")
    assert shape(fields_with(level_editor.document.level, "#") - set(HOOK)) == shape(HOOK)


@both_tops
def test_moving_keeps_its_shape_and_spares_what_it_passes_over(opened, top):
    level_editor, mouse = with_hook_selected(opened, top, lights=[(-1, 1), (0, 1), (1, 0)])
    first = level_editor.document.level
    for key in ("Down", "Down", "Right", "Down", "Up", "Left", "Up", "Up"):
        press_keys(key)
        assert shape(fields_with(level_editor.document.level, "#")) == shape(HOOK)
    assert level_editor.document.level == first
    mouse.drag(HOOK[0], (0, -3))
    assert fields_with(level_editor.document.level, "#") == {(q + 1, r - 1) for q, r in HOOK}
    assert set(field_contents(level_editor.document.level)) == set(field_contents(first))


@both_tops
@pytest.mark.parametrize(("key", "times"), [("X", 2), ("Y", 2), ("Z", 6), ("Shift+Z", 6)])
def test_flips_and_turns_come_round_again(opened, top, key, times):
    level_editor, _ = with_hook_selected(opened, top)
    seen = []
    for _ in range(times):
        press_keys(key)
        seen.append(frozenset(fields_with(level_editor.document.level, "#")))
    assert len(set(seen)) == times and seen[-1] == set(HOOK)
    if key in "XY":
        before, after = (centres(sorted(each), top) for each in (HOOK, seen[0]))
        mirrored = (before - before.mean(0)) * ((-1, 1) if key == "X" else (1, -1))
        assert sorted((mirrored.round(5) + 0).tolist()) == sorted(
            ((after - after.mean(0)).round(5) + 0).tolist()
        )


def test_with_no_selection_the_whole_map_turns(opened):
    level_editor, _ = opened(arena(rocks=HOOK))
    press_keys("Z", "Z", "Z")
    assert level_editor.document.level == arena((3, 0), (-3, 0), [(-q, -r) for q, r in HOOK])


def test_a_copy_of_a_start_is_ground_but_a_cut_one_moves(opened):
    level_editor, mouse = opened(arena())
    press_keys("S")
    mouse.click((-3, 0))
    press_keys("Ctrl+C")
    mouse.move((0, 2))
    press_keys("Ctrl+V")
    assert level_editor.document.level == arena()
    mouse.click((-3, 0))
    press_keys("Ctrl+X")
    mouse.move((0, 2))
    press_keys("Ctrl+V")
    assert level_editor.document.level == arena((0, 2))


def test_a_selection_is_repeated_by_the_symmetry(opened):
    level_editor, _ = with_hook_selected(opened)
    level_editor.symmetry_box.setCurrentText("Turn of 180°")
    press_keys("Shift+M")
    assert fields_with(level_editor.document.level, "#") == {*HOOK, *((-q, -r) for q, r in HOOK)}


def test_grow_and_shrink_go_by_rings(opened):
    level_editor, _ = opened(arena(rocks=HOOK))
    press_keys("G")
    assert level_editor.document.level == arena(rocks=HOOK, radius=7)
    press_keys("Shift+G", "Shift+G")
    assert level_editor.document.level == arena(rocks=HOOK, radius=5)


@both_tops
@pytest.mark.parametrize("anchor", [(0, 0), (1, 1), (2, 2), (0, 2)])
@pytest.mark.parametrize("by", [(0, 1), (1, 0), (3, 3), (2, 5)])
def test_resizing_by_odd_numbers_moves_no_field_against_another(top, anchor, by):
    level = random_map(8, top=top)
    larger = resize_map(level, 8 + by[0], 8 + by[1], anchor, fill=True)
    assert field_contents(level).items() <= field_contents(larger).items()
    assert len(field_contents(larger)) == (8 + by[0]) * (8 + by[1])
    assert (larger.offset_rect.columns, larger.offset_rect.rows) == (8 + by[0], 8 + by[1])
    assert resize_map(larger, 8, 8, anchor, fill=True) == level


def test_the_resize_dialog(qtbot, opened):
    level_editor, _ = opened(arena(rocks=HOOK))

    def answer(dialog):
        assert (dialog.columns.value(), dialog.rows.value()) == (13, 13)
        type_into(dialog.rows, "3", then="Tab")
        qtbot.waitUntil(lambda: dialog.loss_label.text() == "This cuts off 3 obstacles.")
        dialog.fill.click()
        type_into(dialog.rows, "14")

    with answering_dialogs(answer):
        press_keys("Ctrl+R")
    assert len(field_contents(level_editor.document.level)) == 127 + 13
    assert fields_with(level_editor.document.level, "#") == set(HOOK)
