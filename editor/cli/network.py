"""`host` and `join`, which need no screen."""

import signal
from argparse import Namespace
from pathlib import Path

import msgspec
from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer

from editor.cli.commands import Answer
from editor.cli.streams import print_error, print_output
from model.errors import Refused, about
from model.files import matches
from model.files.carriers import level_in
from model.files.outputs import check_outputs
from model.game import Outcome
from model.net.invitation import read_invitation
from model.seats import LONGEST_NAME, Guest, Seat
from play.net import hosting
from play.net.caller import Caller
from play.net.host import Host
from play.net.robot import Robot

_LINGER_MS, _PATIENCE = 10_000, 120  # for those who missed the end; seconds for a host to return


def _loop() -> QEventLoop:
    QCoreApplication.instance() or QCoreApplication([])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # all that counts is on the disk already
    return QEventLoop()


def _files_of(record: Path) -> list[tuple[Path, str]]:
    return [(record, matches.SUFFIX), (matches.papers_path(record), ".private")]


def _standings(outcome: Outcome, seats: list[Seat | None]) -> list[str]:
    rows = zip(outcome.places, outcome.scores, [s.name if s else "" for s in seats], strict=False)
    return [f"{place}. {name}: {score}" for place, score, name in sorted(rows)]


def host(args: Namespace) -> Answer:
    loop, door = _loop(), hosting.Door(args.bind, args.port, args.address)
    with about(args.file):
        if matches.is_match(args.file):
            record = args.record or args.file  # a match goes on in its own file
            check_outputs(_files_of(record))
            room, papers = hosting.for_match(args.file, door, record)
        else:
            level = level_in(args.file)
            record = args.record or hosting.new_record(level)
            check_outputs(_files_of(record), [args.file])
            bots = [name.strip() for name in args.bots.split(",")] if args.bots else []
            room, papers = hosting.for_level(level, door, record, args.seats, bots)
        room.eager = True
        if args.clock is not None:
            room.company.clock = args.clock
        server = Host(room, papers, record)
    print_output(str(papers.invitation))
    print_error(f"listening on {papers.bind} port {papers.port}; the match is kept in {record}")

    def look() -> None:
        if room.match and not room.playing:
            # The end may be lost on its way. Only a guest who has left has surely heard it.
            waiting = any(chair.ticket for chair in room.chairs)
            QTimer.singleShot(_LINGER_MS if waiting else 200, loop, loop.quit)

    server.troubled.connect(print_error)
    server.thinker.failed.connect(print_error)
    server.changed.connect(look)
    loop.exec()
    server.close()
    assert room.match and room.match.outcome
    return Answer(lines=_standings(room.match.outcome, [*room.match.seats]))


def join(args: Namespace) -> Answer:
    loop, invitation, ends = _loop(), read_invitation(args.invitation), list[str]()
    name = (args.name or f"{args.bot.title()} bot").encode(errors="replace").decode()
    caller = Caller(
        invitation, Guest(name[:LONGEST_NAME], None, "grey", "circle", "robot"), False, _PATIENCE
    )
    robot = Robot(caller, args.bot)
    robot.thinker.failed.connect(print_error)

    def look() -> None:
        if caller.lobby and caller.lobby.yours is None:
            ends.append("every seat is taken")
        if robot.exhausted:
            ends.append("no bot can make a move")
        if ends or (caller.turn and caller.turn.outcome):
            loop.quit()

    caller.ended.connect(ends.append)
    caller.changed.connect(look)
    caller.turned.connect(look)
    robot.thinker.failed.connect(look)
    loop.exec()
    caller.leave(wait=True)
    outcome, lobby = caller.turn and caller.turn.outcome, caller.lobby
    if not (outcome and lobby and lobby.yours is not None):
        raise Refused(f"{invitation.where}: {ends[0]}")
    data = {"outcome": msgspec.to_builtins(outcome), "seat": lobby.yours}
    return Answer(data, _standings(outcome, [place.guest for place in lobby.places]))
