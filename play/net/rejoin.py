"""The rooms that a guest can go back to after their program was killed. It opens no socket."""

import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from model.core.errors import Refused, one_line
from model.core.registry import GAMES
from model.files.disk import read_bytes, remove_file, write_atomically
from model.net.invitation import Invitation, parse_invitation
from play.net.tickets import is_held, tickets_folder

_SUFFIX = ".room"
_KEEP_SECONDS = 12 * 3600


class _StoredRoom(Struct):
    """The file beside a ticket. The invitation in it is a secret."""

    invitation: str
    watching: bool
    title: Annotated[str, Meta(max_length=200)]  # of the level
    game: Annotated[str, Meta(max_length=200)]  # its name


@dataclass(frozen=True)
class Rejoin:
    """A room that this computer was a guest in. `title` and `caption` are one line each."""

    title: str
    caption: str
    game: str  # its name, or empty if this version has no such game
    invitation: Invitation = field(repr=False)
    watching: bool
    ticket_path: Path


def remember_room(
    ticket_path: Path, invitation: Invitation, watching: bool, title: str, game: str
) -> None:
    """Store the way back to a room. If that fails, the guest can still paste the invitation."""
    content = msgspec.json.encode(_StoredRoom(str(invitation), watching, title, game))
    with suppress(Refused):
        write_atomically(ticket_path.with_suffix(_SUFFIX), content, private=True)


def forget_room(ticket_path: Path) -> None:
    """Delete the stored invitation. The ticket stays, so pasting it still gives the seat back."""
    with suppress(Refused):
        remove_file(ticket_path.with_suffix(_SUFFIX))


def rejoinable_rooms() -> list[Rejoin]:
    """Return the rooms that no running client holds, the latest first. Old ones are deleted."""
    found: list[tuple[float, Rejoin]] = []
    for path in tickets_folder().glob(f"*{_SUFFIX}"):
        with suppress(OSError, Refused, msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            ticket_path, written = path.with_suffix(""), path.stat().st_mtime
            if is_held(ticket_path):
                continue
            if time.time() - written > _KEEP_SECONDS:
                forget_room(ticket_path)
                continue
            room = msgspec.json.decode(read_bytes(path), type=_StoredRoom)
            invitation = parse_invitation(room.invitation)
            caption, game = (
                f"Hosted at {invitation.address}",
                room.game if room.game in GAMES else "",
            )
            entry = Rejoin(
                one_line(room.title), caption, game, invitation, room.watching, ticket_path
            )
            found.append((written, entry))
    return [entry for _, entry in sorted(found, key=lambda each: -each[0])]
