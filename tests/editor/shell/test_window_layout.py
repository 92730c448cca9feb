"""What every window must get right: its size, its scroll bars, its tips and what it offers."""

import json
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QTextBrowser, QToolTip

from model.files.levels import save_level
from model.games.gilthead.level import GiltheadLevel
from play.ui.theme import appearance
from tests.support.mouse_and_keys import press_keys, type_into
from tests.support.packs import one_level_per_game
from tests.support.paths import ROOT

LEVELS = {level.game: level for level in one_level_per_game()}


@pytest.fixture
def tips(monkeypatch):
    shown = []
    monkeypatch.setattr(QToolTip, "showText", lambda at, text: shown.append(text))
    return shown


def test_every_window_and_dialog_fits_a_screen_of_1024_by_600(tmp_path):
    screen = {"name": "small", "width": 1024, "height": 600, "logicalDpi": 96}
    (tmp_path / "screens.json").write_text(json.dumps({"screens": [screen]}))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(ROOT),
    }
    command = [sys.executable, "-m", "tests.tools.small_screen"]
    done = subprocess.run(
        command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr
    measured = json.loads(done.stdout)
    assert {f"{game} {place}" for game in LEVELS for place in ("editor", "match")} < set(measured)
    assert {name: found for name, found in measured.items() if found} == {}


@pytest.mark.parametrize("game", LEVELS)
def test_saving_a_level_complains_of_no_field(editor, tmp_path, tips, game):
    save_level(LEVELS[game], tmp_path / "level.gwlevel")
    editor.open_path(tmp_path / "level.gwlevel")
    form = editor.tabs.dock_area.panel("Properties").level_form
    for field in form.findChildren(QAbstractSpinBox):
        if field.specialValueText():
            type_into(field, "2")
            type_into(field, str(field.minimum()))
            assert field.text() == field.specialValueText()
    press_keys("Ctrl+S")
    assert tips == [] and not editor.tabs.current_editor.document.is_modified


def test_a_field_that_can_say_none_still_refuses_a_number_out_of_range(editor, tips):
    document = editor.tabs.add(LEVELS["duel"]).document
    field = editor.tabs.dock_area.panel("Properties").level_form.fields["sight_limit"]
    type_into(field, "7")
    type_into(field, "2000")
    assert document.level.sight_limit == 7 and set(tips) == {"It must be from 0 to 1,024."}


@pytest.mark.parametrize("themes", [["dark"], ["dark", "light"]], ids=["dark", "light again"])
def test_a_scroll_bars_handle_is_brighter_than_its_track(editor, themes):
    def handle_over_track(area):
        picture = area.verticalScrollBar().grab().toImage()
        handle, track = (QPoint(picture.width() // 2, y) for y in (25, picture.height() - 25))
        return picture.pixelColor(handle).lightness() - picture.pixelColor(track).lightness()

    editor.resize(1000, 570)
    for theme in themes:
        appearance().set_theme(theme)
    QApplication.processEvents()
    found = [handle_over_track(editor.tabs.welcome.shipped_list)]
    editor.tabs.add(GiltheadLevel())
    QApplication.processEvents()
    found.append(handle_over_track(editor.tabs.dock_area.panel("Properties").scroll_area))
    press_keys("F1")
    QApplication.processEvents()
    found.append(handle_over_track(editor.findChild(QTextBrowser)))
    QApplication.activeModalWidget().close()
    assert min(found) > (25 if themes[-1] == "dark" else 5), found


def test_the_editor_offers_to_host_only_games_for_several(editor):
    (host,) = [each for each in editor.tabs.findChildren(QAction) if "Host" in each.text()]
    offered = {}
    for game, level in LEVELS.items():
        editor.tabs.add(level)
        offered[game] = host.isVisible() and host.isEnabled()
    assert [game for game in offered if offered[game]] == ["racetrack", "duel", "corydoras"]
