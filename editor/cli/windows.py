"""The two commands that open a window. Qt is imported only when one of them runs."""

import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from editor.cli.result import CommandResult
from editor.exchange.bundle import bundled_pack
from model.core.errors import Refused
from model.core.level import Level
from model.files import import_registry, packs
from model.files.disk import read_bytes
from model.files.open import open_levels

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def edit(args: Namespace) -> CommandResult:
    """Run `gridwright` with no command: open the files in the editor.

    The player opens instead if all the files are packs, or if there are none and this program is a
    bundle that was exported as a game.
    """
    refusals = [refusal for path in args.files if (refusal := _open_error(path))]
    if refusals and len(refusals) == len(args.files):
        raise refusals[0]
    if all(map(packs.is_pack, args.files)) if args.files else bundled_pack():
        return _open_player(args.files)
    _start_qt()
    from editor.shell.window import EditorWindow

    editor = EditorWindow()
    editor.show()
    editor.start_up(args.files)
    return _run_event_loop(editor)


def play(args: Namespace) -> CommandResult:
    """Run `gridwright play`: open the player, at its library or with a file."""
    if args.file and (refusal := _open_error(args.file)):
        raise refusal
    return _open_player([args.file] if args.file else [])


def open_from_system(path: Path) -> None:
    """Open a file that macOS hands to the running program, where its argument would have gone."""
    from editor.shell.switcher import open_player

    if packs.is_pack(path) or bundled_pack():
        open_player(_open_in_editor, bundled_pack()).open_path(path)
    else:
        _open_in_editor(path)


def show_failure(text: str) -> None:
    """Say in a box why no window could open, for a program that has no terminal."""
    _start_qt()
    from play.ui.widgets import show_error_and_wait

    show_error_and_wait(text)


def _start_qt() -> None:
    from play.app.application import application
    from play.app.garbage import confine_gc_to_main_thread

    application()
    confine_gc_to_main_thread()  # this early, it also spares the imports their collections


def _open_player(paths: Sequence[Path]) -> CommandResult:
    _start_qt()
    from editor.shell.switcher import open_player

    player = open_player(_open_in_editor, only=None if paths else bundled_pack())
    for path in paths:
        player.open_path(path)
    return _run_event_loop(player)


def _open_in_editor(level: Level | Path) -> None:
    from editor.shell.window import open_in_editor  # the player alone does not load it

    open_in_editor(level)


def _run_event_loop(window: "QWidget") -> CommandResult:
    from play.app.application import application
    from play.app.crash_handler import install_crash_handler
    from play.ui.program_actions import default_menu_bar
    from play.ui.widgets import show_error

    install_crash_handler(window, show_error)
    if sys.platform == "darwin":
        default_menu_bar()
    application().file_opened.connect(open_from_system)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    application().exec()
    return CommandResult()


def _open_error(path: Path) -> Refused | None:
    """Return why a file cannot be opened, or None, so that no window opens just to say so."""
    try:
        (read_bytes if import_registry.importer_for(path) else open_levels)(path)
    except Refused as error:
        return error
    return None
