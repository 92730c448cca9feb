"""Remakes the pictures in docs/ and resources/:  .venv/bin/python -m tests.tools.screenshots"""

import os
import tempfile

from editor.shell.window import EditorWindow
from model.core.seats import default_seat
from model.games.racetrack.bots import CasualBot
from play.app.application import application
from play.library.window import PlayerWindow
from play.match.page import new_match
from play.ui.theme import appearance
from tests.benchmarks.window import pause
from tests.support.mouse_and_keys import Mouse, press_keys
from tests.support.paths import DOCS
from tests.support.races import played_by_bots
from tests.support.racetrack_levels import shipped_level
from tests.tools import (
    corydoras_pictures,
    design_pictures,
    duel_pictures,
    gilthead_pictures,
    park_pictures,
    web_pictures,
)


def wait_for_analysis(level_editor):
    while level_editor.analysis_runner.is_stale or not level_editor.panel.chart:
        pause(50)
    pause(300)


def save_player_pictures():
    """Save the library's first page, and the results of a race."""
    appearance().set_theme("light")
    player, oval = PlayerWindow(), shipped_level("first-oval")
    player.resize(1100, 600)
    player.show()
    pause(500)
    player.grab().save(str(DOCS / "library.png"))
    finished = played_by_bots(oval, "casual", "casual", people=[0], seed=4)
    match = new_match(oval, finished.seats)
    for seat, action in finished.log[:-1]:
        match.act(seat, action)
    player.play(match)
    player.page.controller.act(*reversed(finished.log[-1]))
    pause(3000)
    player.grab().save(str(DOCS / "results.png"))
    player.close()


def main():
    editor = EditorWindow()
    appearance().set_theme("light")
    editor.resize(1280, 780)
    editor.show()
    editor.activateWindow()
    level_editor = editor.tabs.add(shipped_level("hairpins"))
    wait_for_analysis(level_editor)
    mouse = Mouse(level_editor.canvas)
    mouse.press((40, 14))
    mouse.move((40, 12), (40, 10))
    wait_for_analysis(level_editor)
    editor.grab().save(str(DOCS / "editor.png"))
    press_keys("Esc")
    mouse.release((40, 10))
    press_keys("F6")
    while editor.tabs.dock_area.panel("Lab").controller.is_running:
        pause(200)
    editor.grab().save(str(DOCS / "lab.png"))
    editor.tabs.dock_area.docks["Lab"].hide()

    appearance().set_theme("dark")
    match = new_match(
        shipped_level("kidney"), [default_seat(n, "casual" if n else None) for n in range(4)]
    )
    while match.state.round < 15 or match.to_act != (0,):
        seat = match.to_act[0]
        match.act(seat, CasualBot(seat + 5).choose(match.view(seat)))
    editor.play(match)
    pause(800)
    press_keys("Left")
    editor.grab().save(str(DOCS / "race.png"))
    editor.leave_match()
    duel_pictures.save_screenshots(editor, DOCS)
    duel_pictures.save_help_pictures()
    duel_pictures.save_tilesets()
    park_pictures.save_pictures(editor, DOCS)
    corydoras_pictures.save_pictures(editor, DOCS)
    gilthead_pictures.save_pictures(editor, DOCS)
    editor.leave_match()
    design_pictures.save_pictures(editor, DOCS)
    editor.close()
    save_player_pictures()
    web_pictures.save_picture(DOCS)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRIDWRIGHT_HOME"] = home
        app = application()
        main()
