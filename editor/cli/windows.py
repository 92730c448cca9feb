"""The two commands that open a window. Qt is imported only when one of them runs."""

import signal
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from editor.bundles import own_game
from editor.cli.commands import Answer
from model.errors import Refused
from model.files import foreign, packs
from model.files.carriers import levels_in
from model.files.disk import read_bytes

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget


def edit(args: Namespace) -> Answer:
    """Run `gridwright` with no command: open the files in the editor.

    The player opens instead if all the files are packs, or if there are none and this program is a
    bundle that was exported as a game.
    """
    refusals = [refusal for path in args.files if (refusal := _refusal(path))]
    if refusals and len(refusals) == len(args.files):
        raise refusals[0]
    if all(map(packs.is_pack, args.files)) if args.files else own_game():
        return _play(args.files)
    from editor.window import Editor
    from play.app import application

    application()
    editor = Editor()
    editor.show()
    editor.begin(args.files)
    return _wait(editor)


def play(args: Namespace) -> Answer:
    """Run `gridwright play`: open the player, at its library or with a file."""
    if args.file and (refusal := _refusal(args.file)):
        raise refusal
    return _play([args.file] if args.file else [])


def _play(paths: Sequence[Path]) -> Answer:
    from editor.neighbours import library
    from play.app import application

    application()
    player = library(only=None if paths else own_game())
    for path in paths:
        player.open_path(path)
    return _wait(player)


def _wait(window: "QWidget") -> Answer:
    from play.app import application
    from play.mishaps import catch_mishaps

    catch_mishaps(window)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    application().exec()
    return Answer()


def _refusal(path: Path) -> Refused | None:
    """Return why a file cannot be opened, or None, so that no window opens just to say so."""
    try:
        (read_bytes if foreign.importer_for(path) else levels_in)(path)
    except Refused as error:
        return error
    return None
