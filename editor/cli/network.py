"""The `host` and `join` commands, which need no screen."""

import signal
from argparse import Namespace
from pathlib import Path

import msgspec
from PySide6.QtCore import QCoreApplication, QEventLoop, QTimer

from editor.cli.result import CommandResult
from editor.cli.streams import print_error, print_output
from model.core.errors import Refused, with_path
from model.core.game import Outcome
from model.core.seats import MAX_NAME_LENGTH, Guest, Seat
from model.files import matches
from model.files.open import open_level
from model.files.outputs import check_outputs
from model.net.invitation import parse_invitation
from model.net.messages import Lobby
from play.net import hosting
from play.net.bot_client import BotClient
from play.net.client import Client
from play.net.host import Host

_LINGER_MS = 10_000  # how long a host stays after the match, for guests who missed its end
_SIGNAL_POLL_MS = 200
_RECONNECT_SECONDS = 120  # how long a bot keeps trying to reach a host that has gone


def _make_event_loop() -> QEventLoop:
    """Return an event loop without windows, and let Ctrl+C end the process at once."""
    QCoreApplication.instance() or QCoreApplication([])
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # the match is always saved already
    return QEventLoop()


def _run_unless_interrupted(loop: QEventLoop) -> bool:
    """Run the loop until it quits. Return False if Ctrl+C ended it."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second one ends the process at once
        loop.exit(1)

    # Python runs a signal's handler only while it runs other code.
    timer = QTimer(loop, interval=_SIGNAL_POLL_MS)
    timer.timeout.connect(lambda: None)
    timer.start()
    QTimer.singleShot(0, loop, lambda: signal.signal(signal.SIGINT, interrupt))
    status = loop.exec()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return status == 0


def _host_outputs(record: Path) -> list[tuple[Path, str]]:
    """Return the files that a host writes, as `check_outputs` takes them."""
    return [(record, matches.SUFFIX), (matches.host_config_path(record), ".private")]


def _standings_lines(outcome: Outcome, seats: list[Seat | None]) -> list[str]:
    rows = zip(outcome.places, outcome.scores, [s.name if s else "" for s in seats], strict=False)
    return [f"{place}. {name}: {score}" for place, score, name in sorted(rows)]


def host(args: Namespace) -> CommandResult:
    """Run `gridwright host`: print an invitation, and serve one match until it ends."""
    loop, door = _make_event_loop(), hosting.ListenOptions(args.bind, args.port, args.address)
    with with_path(args.file):
        if matches.is_match(args.file):
            record = args.record or args.file  # a match goes on in its own file
            check_outputs(_host_outputs(record))
            room, config = hosting.room_for_match(args.file, door, record)
        else:
            level = open_level(args.file)
            record = args.record or hosting.new_match_path(level)
            check_outputs(_host_outputs(record), [args.file])
            bots = [name.strip() for name in args.bots.split(",")] if args.bots else []
            room, config = hosting.room_for_level(level, door, record, args.seats, bots)
        room.auto_start = True
        if args.clock is not None:
            room.state.clock = args.clock
        server = Host(room, config, record)
    print_output(str(config.invitation))
    print_error(f"listening on {config.bind} port {config.port}; the match is kept in {record}")

    def quit_if_over() -> None:
        if room.match and not room.is_playing:
            # The last message may be lost. Only a guest who has left is sure to have got it.
            waiting = any(chair.ticket for chair in room.slots)
            QTimer.singleShot(_LINGER_MS if waiting else 200, loop, loop.quit)

    server.error_occurred.connect(print_error)
    server.handshake_failed.connect(print_error)
    server.bot_runner.failed.connect(print_error)
    server.changed.connect(quit_if_over)
    if not _run_unless_interrupted(loop):
        server.close(keep_lobby=True)
        signal.raise_signal(signal.SIGINT)
    server.close()
    assert room.match and room.match.outcome
    return CommandResult(lines=_standings_lines(room.match.outcome, [*room.match.seats]))


def join(args: Namespace) -> CommandResult:
    """Run `gridwright join`: play a seat of a hosted match with a bot, until the match ends."""
    loop, invitation, end_reasons = (
        _make_event_loop(),
        parse_invitation(args.invitation),
        list[str](),
    )
    name = (args.name or f"{args.bot.title()} bot").encode(errors="replace").decode()
    client = Client(
        invitation,
        Guest(name[:MAX_NAME_LENGTH], None, "grey", "circle", "robot"),
        watching=False,
        patience=_RECONNECT_SECONDS,
    )
    bot = BotClient(client, args.bot)
    bot.bot_runner.failed.connect(print_error)

    results: list[tuple[Outcome, Lobby]] = []

    def quit_if_over() -> None:
        if client.turn and client.turn.outcome and client.lobby:
            results.append((client.turn.outcome, client.lobby))  # an evening's seats then change
        if client.lobby and client.lobby.yours is None:
            end_reasons.append("every seat is taken")
        if bot.exhausted:
            end_reasons.append("no bot can make a move")
        if end_reasons or results:
            loop.quit()

    client.ended.connect(end_reasons.append)
    client.changed.connect(quit_if_over)
    client.turn_received.connect(quit_if_over)
    bot.bot_runner.failed.connect(quit_if_over)
    loop.exec()
    client.leave(wait=True)
    outcome, lobby = results[0] if results else (None, None)
    if not (outcome and lobby and lobby.yours is not None):
        raise Refused(f"{invitation.endpoint}: {end_reasons[0]}")
    data = {"outcome": msgspec.to_builtins(outcome), "seat": lobby.yours}
    return CommandResult(data, _standings_lines(outcome, [place.guest for place in lobby.places]))
