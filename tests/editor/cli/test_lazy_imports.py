"""A command loads only the parts of the program that it needs."""

import re

import pytest

from model.core.registry import GAMES
from tests.support.paths import SAMPLES
from tests.support.processes import run_in_process

LIST_MODULES = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))"
# Stands in for the event loop, so that the process ends once its window has been painted.
PAINT_ONCE = """
from PySide6.QtWidgets import QApplication
QApplication.exec = lambda *_: [w.grab() for w in QApplication.topLevelWidgets() if w.isVisible()]
"""


def modules_loaded_by(*arguments, before=""):
    done = run_in_process(*arguments, before=LIST_MODULES + before, QT_QPA_PLATFORM="offscreen")
    assert done.returncode == 0, done.stderr
    return set(done.stderr.split())


def games_among(modules):
    return {found[1] for name in modules if (found := re.match(r"\w+\.games\.(\w+)", name))}


@pytest.mark.parametrize("game", GAMES)
def test_playing_loads_neither_the_lab_nor_any_games_file_formats(game):
    modules = modules_loaded_by("play", SAMPLES / f"{game}.gwmatch", before=PAINT_ONCE)
    assert f"play.games.{game}.board" in modules
    assert not [name for name in modules if re.search(r"^model\.lab|\.games\..*\.formats", name)]


def test_a_command_without_a_window_loads_one_game_and_no_qt():
    modules = modules_loaded_by("check", SAMPLES / "corydoras.gwlevel")
    assert games_among(modules) == {"corydoras"}
    assert not modules & {"PySide6", "shapely", "model.lab"}


def test_the_editors_first_window_waits_for_no_game_and_no_array_library():
    modules = modules_loaded_by(before=PAINT_ONCE)
    assert "editor.shell.welcome" in modules and not games_among(modules)
    assert not modules & {"numpy", "shapely", "model.lab", "editor.cli.commands"}
    assert "editor.tools.level_editor" not in modules  # it comes with the first level
