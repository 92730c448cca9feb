"""The commands of `gridwright`, and their arguments."""

import argparse
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from editor.cli.streams import print_output
from model.core.bots import BOT_NAMES
from model.core.options import options_of
from model.core.version import VERSION
from model.files.packs import PackInfo

_USAGE = "%(prog)s [FILE ...]\n       %(prog)s COMMAND ..."
_DESCRIPTION = "Draw game levels, check them and play them. With no command, opens the editor."


class _Parser(argparse.ArgumentParser):
    """A parser whose help copes with a full or closed standard output."""

    def print_help(self, file: object = None) -> None:
        print_output(self.format_help().rstrip("\n"))


def parse_arguments(arguments: list[str]) -> argparse.Namespace:
    """Parse a command, or the files to open in the editor. `run` names the function to call."""
    first = arguments[0] if arguments else ""
    # A bare word that is no file is a mistyped command, and gets the list of commands.
    is_file = not first or Path(first).suffix or os.path.lexists(first)
    if first in _COMMANDS or first.startswith("-") or not is_file:
        return _build_parser(first).parse_args(arguments)
    parser = _Parser("gridwright", _USAGE)
    parser.add_argument("files", nargs="*", type=Path)
    parser.set_defaults(run="windows:edit")
    return parser.parse_args(arguments)


# Each command's function, as "module:function" in this package, and its summary. Only the
# module of the command that runs is imported.
_COMMANDS = {
    "play": ("windows:play", "open the player: its library, a level, a pack or a match"),
    "levels": ("commands:levels", "list the shipped levels"),
    "check": ("commands:check", "list a level's problems; status 1 if any is an error"),
    "solve": ("commands:solve", "find the par of a racetrack or a Corydoras puzzle"),
    "import": ("importing:import_", "make a level from another format"),
    "export": ("export:export", "write levels as a picture, PDF, pack or playable web page"),
    "playtest": ("playtest:playtest", "let bots play a level many times, and tell what they found"),
    "balance": ("design:balance", "search for small edits that make a level fair"),
    "generate": ("design:generate", "make a new level to order"),
    "host": ("network:host", "serve a level or an unfinished match to guests"),
    "join": ("network:join", "take a seat at a hosted match, as a bot"),
    "schema": ("commands:schema", "print the JSON Schema of a level's file"),
    "replay": ("commands:replay", "play a saved match through and check it"),
    "standings": ("standings:standings", "replay results on a pack's levels, and rank the players"),
}


def _build_parser(command: str) -> argparse.ArgumentParser:
    parser = _Parser("gridwright", _USAGE, _DESCRIPTION)
    parser.add_argument(
        "--version", action=_VersionAction, nargs=0, help="show the version and exit"
    )
    subparsers = parser.add_subparsers(
        title="commands", metavar="", required=True, prog="gridwright"
    )
    add = {}
    for name, (run, summary) in _COMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary)
        subparser.set_defaults(run=run, usage_error=subparser.error)
        add[name] = subparser.add_argument
        if name not in ("play", "host"):
            subparser.add_argument("--json", action="store_true", help="print one JSON value")

    add["play"]("file", nargs="?", type=Path, metavar="FILE")
    for name in ("check", "import", "host"):
        add[name]("file", type=Path, metavar="FILE")
    for name in ("solve", "balance"):
        add[name]("file", type=Path, metavar="LEVEL")
    add["playtest"]("file", type=Path, metavar="LEVEL|PACK")
    add["generate"]("game", metavar="GAME", help="racetrack, duel, park or corydoras")
    add["replay"]("file", type=Path, metavar="MATCH")
    add["standings"]("pack", type=Path, metavar="PACK")
    add["standings"](
        "results",
        nargs="+",
        type=Path,
        metavar="RESULT",
        help="a match, or a text file with result lines",
    )
    add["standings"]("-o", "--output", type=Path, metavar="FILE", help="also write a .csv or .pdf")
    add["export"]("files", nargs="+", type=Path, metavar="FILE")
    for name, metavar, summary in (
        ("export", "OUT", "its extension picks the format"),
        ("import", "LEVEL", "the level to write"),
        ("generate", "LEVEL", "the level to write"),
        ("balance", "OUT", "the fairer level to write"),
    ):
        add[name]("-o", "--output", type=Path, required=True, metavar=metavar, help=summary)
    add["export"](
        "--player",
        type=_int_in_range(1),
        metavar="N",
        help="of a secret game, picture only what this player sees at the start",
    )
    export = add["export"]
    export(
        "--bare",
        action="store_true",
        help="picture only the ground, for an engine, and tell its scale and origin",
    )
    export("--level", type=_int_in_range(1), metavar="N", help="of a pack, only this level")
    export("--paper", choices=("a4", "letter", "a3"), type=str.lower, default="a4", help="of a PDF")
    export(
        "--square",
        type=_parse_square,
        metavar="MM|fit",
        help="of a PDF, the size of a track's squares, or one page for each level; default: 5",
    )
    export("--no-answers", action="store_true", help="of a PDF, leave out best laps and solutions")
    export("--ink", choices=("colour", "sparing"), default="colour", help="of a PDF")
    export("--as-game", action="store_true", help="write a folder or .zip that starts in the pack")
    for option in options_of(PackInfo):
        export(f"--{option.name}", metavar="TEXT", help="of a pack or a web page")
    if command == "import":  # its flags come from the importers, which no other command loads
        from editor.cli.importing import add_import_flags

        add_import_flags(subparsers.choices["import"])

    host, join = add["host"], add["join"]
    host("--bind", metavar="ADDRESS", help="to listen on; default: 127.0.0.1")
    host("--port", type=_int_in_range(0, 65535), metavar="N", help="default: any that is free")
    host("--address", metavar="ADDRESS", help="to put in the invitation, if it is another")
    host("--seats", type=_int_in_range(1), metavar="N", help="default: the level's")
    host("--bots", metavar="A,B", help="for the last seats")
    host("--clock", type=_int_in_range(0, 3600), metavar="SECONDS", help="for a turn")
    host("--record", type=Path, metavar="FILE", help="where the match is kept")
    join("invitation", metavar="INVITATION")
    join("--bot", choices=BOT_NAMES, required=True)
    join("--name", metavar="TEXT")

    playtest = add["playtest"]
    playtest(
        "--games",
        type=_parse_games,
        default=100,
        metavar="N|auto",
        help="auto plays until it is sure; default: 100",
    )
    for name in ("playtest", "balance", "generate"):
        add[name]("--seed", type=int, default=0, metavar="S", help="default: 0")
    playtest("--bots", metavar="A,B", help="one a seat; default: casual in each of the level's")
    playtest("--jobs", type=_int_in_range(1), default=1, metavar="N", help="processes; default: 1")
    playtest("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    playtest(
        "--set",
        type=_parse_setting,
        action="append",
        default=[],
        metavar="OPTION=VALUE",
        help="change an option of the level for this run; may be repeated",
    )
    playtest(
        "--records",
        type=Path,
        metavar="DIR",
        help="save every match there, in place of an older run",
    )
    playtest(
        "--skill",
        type=_int_in_range(0),
        default=0,
        metavar="N",
        help="also play so many games for each pair of strong, casual and random",
    )
    playtest("--baseline", type=Path, metavar="LEVEL", help="compare with it, on the same seeds")
    playtest(
        "--sweep",
        type=lambda text: _parse_setting(text if "=" in text else f"{text}="),
        metavar="OPTION[=A,B,…]",
        help="play again with each of these values; default: some across its range",
    )
    playtest(
        "--measure",
        action="append",
        default=[],
        metavar="NAME",
        help="of a sweep, show only this figure; may be repeated",
    )
    playtest("--csv", type=Path, metavar="FILE", help="write a row for each game")
    playtest("--report", type=Path, metavar="FILE", help="write it all as one HTML file")
    _add_design_flags(add["balance"], add["generate"])
    return parser


def _add_design_flags(balance: Callable[..., object], generate: Callable[..., object]) -> None:
    balance("--bots", metavar="A,B", help="one a seat, to make it fair for; default: casual")
    balance(
        "--changes",
        type=_int_in_range(1, 200),
        default=12,
        metavar="N",
        help="at most; default: 12",
    )
    balance(
        "--keep",
        action="append",
        default=[],
        metavar="KIND",
        help="leave these as they are, such as starts; may be repeated",
    )
    balance(
        "--offer", type=_int_in_range(1, 3), default=1, metavar="N", help="to write; default: 1"
    )
    balance("--jobs", type=_int_in_range(1), metavar="N", help="processes; default: one a core")
    generate(
        "--want",
        type=_parse_setting,
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME=VALUE",
        help="a wish, such as par=40, or an option of the level; may be repeated",
    )


class _VersionAction(argparse.Action):
    """The --version flag, which copes with a full or closed standard output."""

    def __call__(self, parser: argparse.ArgumentParser, *given: object, **more: object) -> None:
        print_output(f"gridwright {VERSION}")
        parser.exit()


def _int_in_range(least: int, most: int | None = None) -> Callable[[str], int]:
    """Return an argparse type for whole numbers from `least` up to `most`, if that is given."""

    def number(text: str) -> int:
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"must be {least} or more")
        if most is not None and int(text) > most:
            raise argparse.ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number


def _parse_games(text: str) -> int | None:
    """Return a number of games, or None for as many as it takes."""
    if text.lower() == "auto":
        return None
    with suppress(ValueError):
        return _int_in_range(1)(text)
    raise argparse.ArgumentTypeError("must be a whole number, or auto")


def _parse_square(text: str) -> float | str:
    """Return "fit", or a square's side in millimetres."""
    from play.printing.options import MAX_SQUARE, MIN_SQUARE

    if text.lower() == "fit":
        return "fit"
    with suppress(ValueError):
        if MIN_SQUARE <= (size := float(text.lower().removesuffix("mm"))) <= MAX_SQUARE:
            return size
    raise argparse.ArgumentTypeError(f"must be fit, or from {MIN_SQUARE} to {MAX_SQUARE} mm")


def _parse_setting(text: str) -> tuple[str, str]:
    """Split OPTION=VALUE into the option's field name and the value."""
    name, equals, value = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{text!r} is not OPTION=VALUE")
    return name.strip().replace("-", "_"), value
