"""Giving tiles their meanings, in the import dialog and on the command line."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from editor.exchange.import_dialog import ImportDialog
from model.files.levels import load_level
from tests.support.duel_levels import field_contents
from tests.support.mouse_and_keys import (
    CTRL,
    LEFT,
    NONE,
    activate,
    click,
    click_row,
    press_button,
    press_keys,
    type_into,
)
from tests.support.paths import TRICKY_IMPORTS

MAP = """<map orientation="hexagonal" staggeraxis="x" staggerindex="even" width="6" height="1">
<tileset firstgid="1" tilewidth="8" tileheight="8" columns="2"><image source="tiles.png"/>
<tile id="2"><properties><property name="gridwright" value="obstacle"/></properties></tile>
</tileset><layer width="6" height="1"><data encoding="csv">1,2,3,4,5,6</data></layer></map>"""
TERRAINS = ["Gg", "Gg^Vh", "Hh", "Hh^Vhh", "Mm", "Ww", "Ss", "Xu", "Re", "Aa"]
WESNOTH = "\n".join([",".join(["Wo", *TERRAINS, "Wo"])] * 3)


def fields(level):
    return "".join(kind for _, kind in sorted(field_contents(level).items()))


def shown(dialog):
    tiles = dialog.picker.tiles
    return [tiles.topLevelItem(row).text(2) for row in range(tiles.topLevelItemCount())]


@pytest.fixture
def dialog_for(qtbot, editor, tmp_path):
    def open_(name, text):
        (tmp_path / name).write_text(text)
        dialog = ImportDialog(editor.tabs, tmp_path / name)
        qtbot.addWidget(dialog)
        dialog.show()
        activate(qtbot, dialog)
        qtbot.waitUntil(lambda: bool(shown(dialog) and dialog.level))
        return dialog

    return open_


def imported(qtbot, dialog):
    qtbot.waitUntil(lambda: dialog.result() == dialog.DialogCode.Accepted)
    return fields(dialog.level)


def test_the_mouse_gives_any_tile_any_meaning(qtbot, dialog_for, tmp_path):
    sheet = QImage(16, 8, QImage.Format_RGB32)
    sheet.fill("green")
    sheet.save(str(tmp_path / "tiles.png"))
    dialog = dialog_for("map.tmx", MAP)
    tiles, viewport = dialog.picker.tiles, dialog.picker.tiles.viewport()
    assert tiles.topLevelItem(1).icon(0).pixmap(32).toImage().pixelColor(16, 16).name() == "#008000"
    assert "not found" in dialog.picker.note.text()
    assert shown(dialog) == ["Ground", "Ground", "Obstacle", "Ground", "Ground", "Ground"]

    def middle(row):
        tiles.scrollToItem(tiles.topLevelItem(row))
        return tiles.visualItemRect(tiles.topLevelItem(row)).center()

    click_row(tiles, 0)
    QTest.mouseClick(viewport, LEFT, CTRL, middle(2))
    press_button(dialog, "Light")
    for row, button in ((0, "Start 2"), (1, "Start 1"), (5, "Off map")):
        click_row(tiles, row)
        press_button(dialog, button)
    click_row(tiles, 3)
    QTest.mouseDClick(viewport, LEFT, NONE, middle(3))
    click_row(tiles, 4)
    QApplication.sendEvent(
        viewport, QContextMenuEvent(QContextMenuEvent.Mouse, middle(4), middle(4))
    )
    menu = QApplication.activePopupWidget()
    click(menu, menu.actionGeometry(menu.actions()[2]).center())
    assert shown(dialog) == ["Start 2", "Start 1", "Light", "Obstacle", "Light", "Off map"]
    assert [b.text() for b in dialog.picker.buttons.values() if b.isChecked()] == ["Light"]
    press_button(dialog, "Import")
    assert imported(qtbot, dialog) == "21*#*"


def test_the_keyboard_does_the_same_and_0_gives_back_the_files_meaning(qtbot, dialog_for):
    dialog = dialog_for("map.tmx", MAP)
    press_keys("4", "Down", "Space", "Down", "Space")
    assert shown(dialog)[:3] == ["Start 1", "Obstacle", "Ground"]
    press_keys("0", "Down", "Shift+Down", "3", "End", "5", "9", "Return")
    assert imported(qtbot, dialog) == "1##**2"


def test_a_filter_finds_wesnoths_villages_and_the_dialog_fits_a_small_screen(qtbot, dialog_for):
    dialog = dialog_for("a.map", WESNOTH)
    assert dialog.width() <= 1024 and dialog.height() <= 560
    type_into(dialog.picker.filter, "VILLAGE", then="Tab")
    assert QApplication.focusWidget() is dialog.picker.tiles
    press_keys("Ctrl+A")
    QTest.keyClick(dialog.picker.tiles, Qt.Key_3)
    assert shown(dialog) == ["Light", "Light"]
    press_keys("Return")
    assert imported(qtbot, dialog) == ".*.*...#.."


def test_flags_give_the_same_meanings(run, tmp_path):
    (tmp_path / "map.tmx").write_text(MAP)
    flags = "--start2 1 --start1 2 --ground 3 --lights 4,9 --off-map 5 --ignore 6"
    status, out, _ = run("import", "map.tmx", "--out", "m.gwlevel", *flags.split())
    assert status == 0 and fields(load_level(tmp_path / "m.gwlevel")) == "21.*"
    assert "as --lights, with their counts: 4 (1)\n" in out and "no tile 9." in out
    _, data, _ = run("import", "map.tmx", "-o", "m.gwlevel", "--lights", "1,2", "--json")
    assert data["meanings"] == {"lights": [1, 2], "obstacles": [3], "ground": [4, 5, 6]}


def test_tiles_that_only_objects_show_stay_out_of_the_list_of_cells(run):
    _, data, _ = run(
        "import", str(TRICKY_IMPORTS / "starts-as-objects.tmx"), "-o", "m.gwlevel", "--json"
    )
    assert data["tiles"] == [{"id": 1, "cells": 145}, {"id": 2, "cells": 24}]
    assert data["meanings"]["start2"] == [5] and data["problems"] == []


def test_a_shared_flag_is_judged_by_the_importer_of_the_file(run, tmp_path):
    (tmp_path / "map.tmx").write_text(MAP)
    (tmp_path / "a.map").write_text(WESNOTH)
    status, out, _ = run("import", "a.map", "-o", "m.gwlevel", "--obstacles", "H*,Ww,Qxu")
    assert status == 0 and "no tile Qxu." in out
    assert fields(load_level(tmp_path / "m.gwlevel")) == "..##.#.#.."
    for name, value, expected in (("a.map", "3", "terrain codes"), ("map.tmx", "Xu", "numbers")):
        status, _, error = run("import", name, "-o", "m.gwlevel", "--obstacles", value)
        assert status == 2 and expected in error.splitlines()[-1]
