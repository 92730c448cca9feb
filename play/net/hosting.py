"""Getting a host ready: from a level, or from a match that is to go on."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtNetwork import QAbstractSocket, QHostAddress, QNetworkInterface

from model.errors import Refused, about
from model.files import matches
from model.files.matches import papers_path
from model.games import game_of
from model.level import Level
from model.net.invitation import read_invitation
from model.net.papers import Papers, load_papers, new_papers
from model.net.room import Chair, Company, Room, check_hostable
from model.seats import as_guest
from play.app import kept

LOOPBACK = "127.0.0.1"


@dataclass(frozen=True)
class Door:
    """What is left out is as it was before; at first, loopback and any free port."""

    bind: str | None = None
    port: int | None = None
    address: str | None = None  # for the invitation, where that is not the one listened on


def own_addresses() -> list[str]:
    """On the networks that this computer is in. Nothing is asked of any of them."""
    four = QAbstractSocket.NetworkLayerProtocol.IPv4Protocol
    found = QNetworkInterface.allAddresses()
    return [each.toString() for each in found if each.protocol() == four and each.isGlobal()]


def new_record(level: Level) -> Path:
    stem = f"{time.strftime('%Y-%m-%d-%H%M%S')}-{level.game}"
    return unused(kept("hosted", stem + matches.SUFFIX))


def unused(record: Path) -> Path:
    names = (record.with_stem(f"{record.stem}-{n}") if n > 1 else record for n in range(1, 10**6))
    return next(each for each in names if not (each.exists() or papers_path(each).exists()))


def for_level(
    level: Level, door: Door, record: Path, seats: int | None = None, bots: Sequence[str] = ()
) -> tuple[Room, Papers]:
    """If this was tried before and cut off, its guests keep their invitation and their seats."""
    check_hostable(level)
    if record.exists() and (
        (match := matches.load_match(record)).outcome is None or load_papers(record)
    ):
        with about(record):
            if match.level != level:
                raise Refused("it holds an unfinished match of another level")
        return for_match(record, door, record)
    count = seats or game_of(level).seats(level)
    papers = _papers(load_papers(record), door, [Chair() for _ in range(min(count, 99))])
    room = Room(level, papers.company)
    room.set_seats(count)
    if len(bots) > count:
        raise Refused(f"there are {len(bots)} bots for {count} seats")
    for seat, bot in enumerate(bots, count - len(bots)):
        room.set_bot(seat, bot)
    return room, papers


def for_match(source: Path, door: Door, record: Path) -> tuple[Room, Papers]:
    """A match that was not hosted before has its people's seats open."""
    match, earlier = matches.load_match(source), load_papers(source)
    if match.outcome and not earlier:
        raise Refused("the match is over")
    chairs = [Chair(as_guest(seat) if seat.bot else None) for seat in match.seats]
    papers = _papers(earlier, door, chairs)
    if len(papers.company.chairs) != len(chairs):
        raise Refused(f"{papers_path(source).name} belongs to another match")
    papers.company.matches = papers.company.matches or 1
    room = Room(match.level, papers.company, match)
    if record != source:
        matches.save_match(match, record)
    return room, papers


def _papers(earlier: Papers | None, door: Door, chairs: list[Chair]) -> Papers:
    papers = earlier or new_papers(LOOPBACK, LOOPBACK, 0, Company(chairs))
    if door.bind and door.bind != papers.bind:
        bind = QHostAddress(LOOPBACK if door.bind == "localhost" else door.bind)
        if bind.isNull():
            raise Refused(f"{door.bind!r:.60} is not an address to listen on, such as {LOOPBACK}")
        papers.bind = papers.address = bind.toString()
        if papers.bind in ("0.0.0.0", "::"):
            papers.address = next(iter(own_addresses()), LOOPBACK)
    papers.address, papers.port = door.address or papers.address, door.port or papers.port
    try:
        read_invitation(str(replace(papers.invitation, port=1)))
    except (Refused, ValueError):
        raise Refused(f"no invitation can be made for {papers.address!r:.60}") from None
    return papers
