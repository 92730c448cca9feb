"""Preparing a host's room and configuration, from a level or from a saved match."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtNetwork import QAbstractSocket, QHostAddress, QNetworkInterface

from model.core.errors import Refused, with_path
from model.core.file_format import to_plain
from model.core.level import Level
from model.core.match import Match
from model.core.medals import without_medals
from model.core.registry import game_of
from model.core.seats import as_guest
from model.files import matches
from model.files.levels import decode_level
from model.files.matches import host_config_path
from model.net.host_config import HostConfig, load_host_config, new_host_config
from model.net.hostable import check_hostable
from model.net.invitation import parse_invitation
from model.net.room import Room
from model.net.room_state import RoomState, SeatSlot
from play.app.application import data_path

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class ListenOptions:
    """Where a host is to listen.

    What is None stays as it was when the match was last hosted. For a new match that is the
    loopback address and any free port.
    """

    bind: str | None = None
    port: int | None = None
    address: str | None = None  # for the invitation, if it differs from `bind`


def own_addresses() -> list[str]:
    """Return this computer's IPv4 addresses on its networks. It sends nothing to find them."""
    ipv4 = QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    found = QNetworkInterface.allAddresses()
    return [each.toString() for each in found if each.protocol() == ipv4 and each.isGlobal()]


def new_match_path(level: Level) -> Path:
    """Return an unused path in the data folder for a new hosted match."""
    return _unused_path(data_path("hosted", _dated_name(level)))


def next_match_path(earlier: Path, level: Level) -> Path:
    """Return an unused path for an evening's next match, beside the earlier one's."""
    return _unused_path(earlier.with_name(_dated_name(level)))


def _dated_name(level: Level) -> str:
    return f"{time.strftime('%Y-%m-%d-%H%M%S')}-{level.game}{matches.SUFFIX}"


def _unused_path(match_path: Path) -> Path:
    """Return the path, numbered if need be so that no match or host's file is overwritten."""
    names = (
        match_path.with_stem(f"{match_path.stem}-{n}") if n > 1 else match_path
        for n in range(1, 10**6)
    )
    return next(each for each in names if not (each.exists() or host_config_path(each).exists()))


def room_for_level(
    level: Level,
    listen: ListenOptions,
    match_path: Path,
    seats: int | None = None,
    bots: Sequence[str] = (),
) -> tuple[Room, HostConfig]:
    """Return the room and configuration for hosting a level. `bots` take the last seats.

    If hosting at `match_path` was cut off before, it goes on, and its guests keep their invitation
    and their seats.
    """
    check_hostable(level)
    if match_path.exists() and (
        (match := matches.load_match(match_path)).outcome is None or load_host_config(match_path)
    ):
        with with_path(match_path):
            if without_medals(match.level) != without_medals(level):
                raise Refused("it holds an unfinished match of another level")
        return room_for_match(match_path, listen, match_path)
    count = seats or game_of(level).default_seat_count(level)
    config = _host_config(
        load_host_config(match_path), listen, [SeatSlot() for _ in range(min(count, 99))]
    )
    config.company.evening.pack = None
    room = Room(level, config.company)
    room.set_seats(count)
    if len(bots) > count:
        raise Refused(f"there are {len(bots)} bots for {count} seats")
    for seat, bot in enumerate(bots, count - len(bots)):
        room.set_bot(seat, bot)
    return room, config


def room_for_match(
    source: Path, listen: ListenOptions, match_path: Path
) -> tuple[Room, HostConfig]:
    """Return the room and configuration for going on with the match in `source`.

    The match is saved to `match_path`. If it was not hosted before, its people's seats are open.
    """
    match, earlier = _without_medals(matches.load_match(source)), load_host_config(source)
    if match.outcome and not earlier:
        raise Refused("the match is over")
    slots = [SeatSlot(as_guest(seat) if seat.bot else None) for seat in match.seats]
    config = _host_config(earlier, listen, slots)
    state = config.company
    state.matches = state.matches or 1
    level = decode_level(state.evening.level.encode()) if state.evening.level else match.level
    # Once a match has been scored, the seats and the level are those of the next.
    is_scored = match.outcome and state.evening.scored == state.matches
    if not is_scored and (len(state.chairs), level.game) != (len(slots), match.level.game):
        raise Refused(f"{host_config_path(source).name} belongs to another match")
    room = Room(level, state, match)
    for slot in room.slots:
        slot.ready, slot.fresh = False, slot.fresh and not room.is_playing
    if match_path != source:
        matches.save_match(match, match_path)
    return room, config


def _without_medals(match: Match) -> Match:
    """Return the same match on its level without medals and proof, which no guest may be sent."""
    if (level := without_medals(match.level)) == match.level:
        return match
    plain = Match(match.game, level, match.seats, match.seed)
    matches.play_stored_actions(plain, to_plain(match.log)[0], match.resignations)
    plain.aids = match.aids
    return plain


def _host_config(
    earlier: HostConfig | None, listen: ListenOptions, slots: list[SeatSlot]
) -> HostConfig:
    """Return the earlier configuration, or a new one with these slots, with `listen` applied."""
    config = earlier or new_host_config(LOOPBACK, LOOPBACK, 0, RoomState(slots))
    if listen.bind and listen.bind != config.bind:
        bind = QHostAddress(LOOPBACK if listen.bind == "localhost" else listen.bind)
        if bind.isNull():
            raise Refused(f"{listen.bind!r:.60} is not an address to listen on, such as {LOOPBACK}")
        config.bind = config.address = bind.toString()
        if config.bind in ("0.0.0.0", "::"):
            config.address = next(iter(own_addresses()), LOOPBACK)
    config.address, config.port = listen.address or config.address, listen.port or config.port
    try:
        parse_invitation(str(replace(config.invitation, port=1)))
    except (Refused, ValueError):
        raise Refused(f"no invitation can be made for {config.address!r:.60}") from None
    return config
