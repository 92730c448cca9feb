"""Maps in and out, by the dialogs and by the command line."""

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage

from model.files.levels import load_level, save_level
from play.graphics.image_export import to_png, to_svg
from tests.support.duel_levels import arena, fields_with, random_map
from tests.support.mouse_and_keys import answering_dialogs, press_keys

MAP = """<map orientation="hexagonal" staggeraxis="x" staggerindex="even" width="3" height="2">
<tileset firstgid="1" tilewidth="8" tileheight="8" columns="2"><image source="tiles.png"/></tileset>
<layer width="3" height="2"><data encoding="csv">1,2,1,0,2,7</data></layer></map>"""
LEVEL = arena(rocks=[(0, 0)], lights=[(-2, 2), (2, -2)])


def test_import_says_what_is_left_to_do_and_which_tiles_there_are(run, tmp_path):
    (tmp_path / "map.tmx").write_text(MAP)
    status, out, _ = run("import", "map.tmx", "-o", "m.gwlevel", "--obstacles", "2,9")
    assert status == 0 and "Start 1 is missing" in out and "no tile 9" in out
    assert len(fields_with(load_level(tmp_path / "m.gwlevel"), "#")) == 2
    _, data, _ = run("import", "map.tmx", "-o", "m.gwlevel", "--json")
    assert data["tiles"] == [{"id": n, "cells": c} for n, c in ((1, 2), (2, 2), (7, 1))]
    assert run("check", "m.gwlevel")[0] == 1
    assert run("import", "map.tmx", "-o", "m.gwlevel", "--obstacles", "rock")[0] == 2
    assert "--width is not for" in run("import", "map.tmx", "-o", "m.gwlevel", "--width", "5")[2]


def test_playtest_and_replay(run, tmp_path):
    save_level(LEVEL, tmp_path / "m.gwlevel")
    arguments = ("--games", "4", "--set", "damage=half", "--records", "out", "--json")
    status, data, _ = run("playtest", "m.gwlevel", "--bots", "strong,random", *arguments)
    assert status == 0 and data["seats"][0]["wins"] >= 3 and data["metrics"]["mean_rounds"] > 1
    assert run("replay", "out/game-00001.gwmatch", "--json")[1]["outcome"]["scores"]
    assert "has 2 seats, not 1" in run("playtest", "m.gwlevel", "--bots", "strong")[2]


@pytest.mark.parametrize("picture", [to_png, to_svg])
def test_a_players_picture_gives_away_no_hidden_fact(qapp, picture):
    other = arena(second=(4, -1), rocks=[(0, 0), (1, -1), (5, 0)], lights=[(-2, 2), (3, 0)])
    level = arena(second=(5, 0), rocks=[(0, 0), (1, -1)], lights=[(-2, 2), (4, 0)])
    other = replace(other, notes="the light is behind the rock")
    assert picture(level, 0) == picture(other, 0)
    assert picture(level, 1) != picture(other, 1) and picture(level) != picture(other)


def test_pictures_for_a_player_from_the_command_line_and_the_editor(run, editor, tmp_path):
    save_level(LEVEL, tmp_path / "m.gwlevel")
    assert run("export", "m.gwlevel", "-o", "two.png", "--player", "2")[0] == 0
    assert (tmp_path / "two.png").read_bytes() == to_png(LEVEL, 1)
    assert "only a picture" in run("export", "m.gwlevel", "-o", "m.tmx", "--player", "1")[2]
    assert "not 3" in run("export", "m.gwlevel", "-o", "m.png", "--player", "3")[2]
    editor.tabs.add(LEVEL)
    with answering_dialogs(tmp_path / "one.svg", "Player 1"):
        press_keys("Ctrl+E")
    assert (tmp_path / "one.svg").read_bytes() == to_svg(LEVEL, 0)


def test_the_largest_map_makes_pictures_within_the_limit_of_a_file(qapp):
    level = random_map(512)
    assert len(to_svg(level)) < 2**24 and QImage.fromData(to_png(level)).width() == 4000


def test_a_playtest_from_the_cursor_leaves_the_level_alone(opened, editor):
    level_editor, mouse = opened(LEVEL)
    mouse.move((0, 3))
    press_keys("Shift+F5")
    assert editor.page.controller.view().me.at == (0, 3) and level_editor.document.level == LEVEL


def test_the_designer_switches_to_the_game_master_and_plays_on(qtbot, opened, editor):
    opened(LEVEL)
    press_keys("F5", "G")
    board = editor.page.board
    assert all(board.scene.playback.view.figures) and editor.page.match.seats[1].bot == "strong"
    press_keys("W")
    qtbot.waitUntil(lambda: board.scene.playback.view.round == 1)
    press_keys("G")
    assert board.scene.playback.view == editor.page.match.view(0)
