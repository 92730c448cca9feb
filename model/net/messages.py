"""The messages. Each is JSON, after its length in four bytes."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw

from model.errors import Refused, one_line
from model.game import Outcome
from model.level import Value
from model.seats import LONGEST_NAME, Guest

VERSION = 1
LONGEST_LINE, CHAT_KEPT, MOST_WATCHERS = 300, 200, 16
FROM_A_GUEST, FROM_A_HOST = 2**16, 2**25  # bytes in one message

Ticket = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
_Count = Annotated[int, Meta(ge=0, le=10**7)]
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
_Text = Annotated[str, Meta(max_length=LONGEST_LINE)]
_Seat = Annotated[int, Meta(ge=0, lt=8)]


class Message(Value, frozen=True, tag=str.lower):
    pass


class Beat(Message, frozen=True):
    """From either side, so that silence means something."""


class Hello(Message, frozen=True):
    version: int
    secret: Annotated[str, Meta(max_length=64)]
    ticket: Ticket  # of his own making. With the same one he gets his seat back
    guest: Guest
    watching: bool = False
    seen: tuple[_Count, _Count] | None = None  # the last match and step that reached him


class Dress(Message, frozen=True):
    guest: Guest


class Ready(Message, frozen=True):
    """For the match, or after one for another."""

    ready: bool


class Act(Message, frozen=True):
    match: _Count
    number: _Count  # among his own actions, from 1
    step: _Count  # of the turn that it answers
    action: Raw


class Say(Message, frozen=True):
    text: _Text


class Leave(Message, frozen=True):
    pass


class Said(Message, frozen=True):
    name: _Name
    text: _Text


class Welcome(Message, frozen=True):
    version: int
    rules: int
    level: Raw  # as much of it as a player may know
    chat: Annotated[tuple[Said, ...], Meta(max_length=CHAT_KEPT)]


class Place(Value, frozen=True):
    guest: Guest | None  # None while it is open
    present: bool = False
    ready: bool = False
    stand_in: bool = False  # a bot plays while he is away
    removed: bool = False


class Lobby(Message, frozen=True):
    places: Annotated[tuple[Place, ...], Meta(min_length=1, max_length=8)]
    yours: _Seat | None
    watchers: Annotated[tuple[_Name, ...], Meta(max_length=MOST_WATCHERS)]
    match: _Count  # how many have begun
    playing: bool
    clock: _Count  # seconds for a turn, or 0


class Turn(Message, frozen=True):
    match: _Count
    step: _Count  # the actions of all seats so far
    yours: _Count  # and of his. This acknowledges them: they are on the host's disk
    view: Raw
    to_act: Annotated[tuple[_Seat, ...], Meta(max_length=8)]
    outcome: Outcome | None = None
    seconds: _Count | None = None  # left on the clock
    missed: bool = False  # a later one follows at once


class Record(Message, frozen=True):
    """After the end, of a game whose rules use no seed."""

    record: Raw


class Refusal(Message, frozen=True):
    why: Annotated[str, Meta(max_length=1000)]
    final: bool = False  # the host then hangs up, and coming back is of no use


FromGuest = Beat | Hello | Dress | Ready | Act | Say | Leave
FromHost = Beat | Welcome | Lobby | Turn | Said | Record | Refusal


class _Versioned(msgspec.Struct):
    version: int = VERSION


def raw(value: object) -> Raw:
    return Raw(msgspec.json.encode(value))


def framed(message: Message) -> bytes:
    data = msgspec.json.encode(message)
    return len(data).to_bytes(4) + data


def decoded(data: bytes | Raw, kind: Any) -> Any:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise Refused(one_line(f"a message is malformed: {error!s:.200}")) from None


def read_message(data: bytes, kind: Any, first: bool) -> Any:
    """The first of a connection has a version, which counts before anything else in it."""
    if first and (version := decoded(data, _Versioned).version) != VERSION:
        raise Refused(f"one side speaks version {VERSION}, and the other {version!s:.9}")
    return decoded(data, kind)
