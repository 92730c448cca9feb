"""Runs an editor that edits, saves and autosaves without pause, and kills it in mid-work."""

import os
import subprocess
import sys
import time
from pathlib import Path

from model.files import json_io
from model.files.levels import level_from_json, load_level, save_level
from model.games.racetrack.level import RacetrackLevel

PADDING = "x" * 9000


def edit_until_killed(path, saving):
    """Run in the child process: keep writing the time into the level's title.

    It prints an empty line once the first recovery copy is written.
    """
    from msgspec.structs import replace
    from PySide6.QtCore import QTimer

    from editor.document import recovery
    from editor.shell.window import EditorWindow
    from play.app.application import application

    recovery.AUTOSAVE_MS = int(os.environ.get("AUTOSAVE_MS", recovery.AUTOSAVE_MS))
    app, editor = application(screen=False), EditorWindow()
    editor.open_path(path)
    level_editor = editor.tabs.current_editor

    def edit():
        level_editor.edit(
            "Stamp", lambda: replace(level_editor.document.level, title=repr(time.time()))
        )
        if saving:
            editor.file_actions.save(level_editor)

    timer = QTimer(interval=1, timeout=edit)
    timer.start()
    edit()
    level_editor.autosave.write().result()
    print(flush=True)
    app.exec()


def seconds_lost_by_kill(folder, saving, after, autosave_ms=None):
    """Kill an editor after `after` seconds of work, and return how many seconds of it were lost.

    With `saving`, it saves after each edit. Raises if the file or a recovery copy is damaged.
    """
    path, home = folder / "уровень 1.gwlevel", folder / "home"
    env = os.environ | {"GRIDWRIGHT_HOME": str(home)}
    env |= {"AUTOSAVE_MS": str(autosave_ms)} if autosave_ms else {}
    save_level(RacetrackLevel(title="0", notes=PADDING), path)
    command = [
        sys.executable,
        "-m",
        "tests.support.killed_editor",
        path,
        "saving" if saving else "",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=env) as editor:
        assert editor.stdout.readline()
        began = time.time()
        time.sleep(after)
        editor.kill()
        killed = time.time()
    copies = [json_io.parse(each.read_bytes())["level"] for each in home.glob("recovery/*.json")]
    levels = [load_level(path), *map(level_from_json, copies)]
    assert all(level.notes == PADDING for level in levels)
    return killed - max(began, *(float(level.title) for level in levels))


if __name__ == "__main__":
    edit_until_killed(Path(sys.argv[1]), bool(sys.argv[2]))
