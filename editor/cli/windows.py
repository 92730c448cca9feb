"""The two commands that open a window. Qt is imported only when one of them runs."""

import signal
from argparse import Namespace
from pathlib import Path

from editor.cli.commands import Answer
from model.errors import Refused
from model.files import foreign, matches
from model.files.disk import read_bytes
from model.files.levels import load_level


def edit(args: Namespace) -> Answer:
    refusals = [refusal for path in args.files if (refusal := _refusal(path))]
    if refusals and len(refusals) == len(args.files):
        raise refusals[0]
    from editor.window import Editor
    from play.app import application

    app = application()
    editor = Editor()
    editor.show()
    editor.begin(args.files)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    app.exec()
    return Answer()


def play(args: Namespace) -> Answer:
    if args.file and (refusal := _refusal(args.file)):
        raise refusal
    from play.app import application
    from play.player import Player

    app = application()
    player = Player()
    player.show()
    if args.file:
        player.open_path(args.file)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    app.exec()
    return Answer()


def _refusal(path: Path) -> Refused | None:
    """Why no window need open for this file."""
    try:
        if matches.is_match(path):
            matches.load_match(path)
        elif foreign.importer_for(path):
            read_bytes(path)
        else:
            load_level(path)
    except Refused as error:
        return error
    return None
