"""Remakes the pictures in docs/ and resources/:  .venv/bin/python -m tests.screenshots"""

import os
import tempfile
from pathlib import Path

from editor.window import Editor
from model.racetrack.bots import CasualBot
from model.seats import plain_seat
from play.app import application
from play.look import look
from play.page import new_match
from tests import corydoras_pictures, duel_pictures, gilthead_pictures, park_pictures
from tests.benchmarks.window import pause
from tests.hands import Mouse, keys
from tests.tracks import shipped

DOCS = Path(__file__).parent.parent / "docs"


def analysed(level_editor):
    while level_editor.analyst.stale or not level_editor.par.trace:
        pause(50)
    pause(300)


def main():
    editor = Editor()
    look().choose("light")
    editor.resize(1280, 780)
    editor.show()
    editor.activateWindow()
    level_editor = editor.desk.add(shipped("hairpins"))
    analysed(level_editor)
    mouse = Mouse(level_editor.canvas)
    mouse.press((40, 14))
    mouse.move((40, 12), (40, 10))
    analysed(level_editor)
    editor.grab().save(str(DOCS / "editor.png"))
    keys("Esc")
    mouse.release((40, 10))
    keys("F6")
    while editor.desk.studio.panel("Lab").lab.running:
        pause(200)
    editor.grab().save(str(DOCS / "lab.png"))
    editor.desk.studio.docks["Lab"].hide()

    look().choose("dark")
    match = new_match(shipped("kidney"), [plain_seat(n, "casual" if n else None) for n in range(4)])
    while match.state.round < 15 or match.to_act != (0,):
        seat = match.to_act[0]
        match.act(seat, CasualBot(seat + 5).choose(match.view(seat)))
    editor.play(match)
    pause(800)
    keys("Left")
    editor.grab().save(str(DOCS / "race.png"))
    editor.leave_match()
    duel_pictures.screenshots(editor, DOCS)
    duel_pictures.help_pages()
    duel_pictures.tilesets()
    park_pictures.remake(editor, DOCS)
    corydoras_pictures.remake(editor, DOCS)
    gilthead_pictures.remake(editor, DOCS)
    editor.leave_match()
    editor.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRIDWRIGHT_HOME"] = home
        app = application()
        main()
