"""The messages between a host and its guests. Each is JSON, after its length in four bytes."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw

from model.core.errors import Refused, one_line
from model.core.file_format import to_plain
from model.core.game import Outcome
from model.core.level import Value
from model.core.match import Aid
from model.core.seats import MAX_NAME_LENGTH, Guest, Seat

VERSION = 1
MAX_CHAT_LENGTH, MAX_CHAT_LINES, MAX_WATCHERS = 300, 200, 16
MAX_GUEST_MESSAGE_BYTES, MAX_HOST_MESSAGE_BYTES = 2**16, 2**25
MAX_SCORE_ROWS, MAX_TITLE_LENGTH = 32, 80

EVENING_OFFER = "+evening"
"""What a guest puts in the `bot` of its `Hello` to say that it knows the evening's messages.

An older host refuses an unknown field or message, but ignores that one: no guest is a bot to it.
"""

NOTICE, CLOCK_NOTICE, WARNING_NOTICE = NOTICE_MARKS = "•", "⏱", "⚠"
"""The names under which the room itself speaks in the chat. No guest can have one."""

Ticket = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]
_Count = Annotated[int, Meta(ge=0, le=10**7)]
_Name = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
_Text = Annotated[str, Meta(max_length=MAX_CHAT_LENGTH)]
_Seat = Annotated[int, Meta(ge=0, lt=8)]
_Seats = Annotated[tuple[_Seat, ...], Meta(max_length=8)]


class Message(Value, frozen=True, tag=str.lower):
    """The base of all messages. A message's type is sent as its tag.

    The tag is the class's name in lower case, unless the class gives another.
    """


class Heartbeat(Message, frozen=True, tag="beat"):
    """Sent regularly by both ends, so that silence means that the connection is lost."""


class Hello(Message, frozen=True):
    """A guest's first message."""

    version: int
    secret: Annotated[str, Meta(max_length=64)]
    ticket: Ticket  # made by the guest, who gets their seat back by sending the same one
    guest: Guest
    watching: bool = False
    seen: tuple[_Count, _Count] | None = None  # the last match and step that the guest received

    @property
    def offers_evening(self) -> bool:
        return EVENING_OFFER in (self.guest.bot or "").split()


class SetProfile(Message, frozen=True, tag="dress"):
    """From a guest: their new name, picture, colour, symbol and photo."""

    guest: Guest


class Ready(Message, frozen=True):
    """From a guest: whether they are ready for the match, or after it for the next."""

    ready: bool


class Act(Message, frozen=True):
    """From a guest: an action in the game."""

    match: _Count
    number: _Count  # among the guest's own actions, from 1
    step: _Count  # of the turn that it answers
    action: Raw


class SendChat(Message, frozen=True, tag="say"):
    """From a guest: a line for the chat."""

    text: _Text


class Leave(Message, frozen=True):
    """From a guest: they are leaving on purpose."""


class Resign(Message, frozen=True):
    """From a guest, to a host that has sent `EveningStatus`: they give up this match."""

    match: _Count


class AidUsed(Message, frozen=True, tag="aid"):
    """From a guest, to a host that has sent `EveningStatus`: they have had help in this match."""

    match: _Count
    aid: Aid


class ChatLine(Message, frozen=True, tag="said"):
    """From the host: a line of the chat, and who said it."""

    name: _Name
    text: _Text


class Welcome(Message, frozen=True):
    """The host's answer to a `Hello` that it accepts. In an evening it also brings each level."""

    version: int
    rules: int  # the version of the game's rules
    level: Raw  # as much of it as a player may know
    chat: Annotated[tuple[ChatLine, ...], Meta(max_length=MAX_CHAT_LINES)]


class SeatStatus(Value, frozen=True):
    """What guests are told about one seat."""

    guest: Guest | None  # None while the seat is open
    present: bool = False
    ready: bool = False
    stand_in: bool = False  # a bot plays while the guest is away
    removed: bool = False


class Lobby(Message, frozen=True):
    """From the host: who is in the room. It is sent again after every change."""

    places: Annotated[tuple[SeatStatus, ...], Meta(min_length=1, max_length=8)]  # by seat
    yours: _Seat | None  # the receiver's seat; None for a watcher
    watchers: Annotated[tuple[_Name, ...], Meta(max_length=MAX_WATCHERS)]
    match: _Count  # how many matches have begun
    playing: bool
    clock: _Count  # seconds for a turn, or 0


class Turn(Message, frozen=True):
    """From the host: the receiver's view of the match after some step."""

    match: _Count
    step: _Count  # how many actions all seats have taken
    yours: _Count  # how many the receiver has taken. This acknowledges them as on the host's disk
    view: Raw
    to_act: _Seats
    outcome: Outcome | None = None
    seconds: _Count | None = None  # left on the clock
    missed: bool = False  # sent for catching up: a later turn follows at once


class MatchRecord(Message, frozen=True, tag="record"):
    """From the host: a finished match's file. It is sent only if the game's rules use no seed."""

    record: Raw


class Refusal(Message, frozen=True):
    """From the host: why it did not accept a message, or the guest."""

    why: Annotated[str, Meta(max_length=1000)]
    final: bool = False  # the host then hangs up, and the guest should not reconnect


class ScoreRow(Value, frozen=True):
    """One player's line of the series score."""

    player: Seat
    points: _Count
    gained: _Count | None  # in the last match; None if they did not play in it
    yours: bool


class PackStatus(Value, frozen=True):
    """How far the evening has come in a pack."""

    title: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)]
    number: _Count  # of the present level among those that can be hosted, from 1
    count: _Count  # of the levels that can be hosted
    skipped: _Count  # how many cannot
    is_over: bool


class EveningStatus(Message, frozen=True, tag="evening"):
    """From the host, to a guest that made the `EVENING_OFFER`. One comes before each `Lobby`."""

    choice: _Count  # how often the level has been changed
    hints: bool
    # By seat. It is empty while handicaps are switched off.
    handicaps: Annotated[tuple[_Count, ...], Meta(max_length=8)]
    first: _Seat  # whoever has this seat now gets the first seat when the match begins
    resigned: _Seats
    older: _Seats  # the seats of guests who did not make the offer
    waiting: bool  # the receiver watches only until a seat is free
    scores: Annotated[tuple[ScoreRow, ...], Meta(max_length=MAX_SCORE_ROWS)]  # the best first
    pack: PackStatus | None


class HostLeft(Message, frozen=True, tag="paused"):
    """From the host, to a guest that made the offer: it stops in mid-match, and may come back."""


GuestMessage = Heartbeat | Hello | SetProfile | Ready | Act | SendChat | Leave | Resign | AidUsed
HostMessage = (
    Heartbeat | Welcome | Lobby | Turn | ChatLine | MatchRecord | Refusal | EveningStatus | HostLeft
)


class _Versioned(msgspec.Struct):
    """Reads only the version of a message, whatever else the message holds."""

    version: int = VERSION


def raw_json(value: object) -> Raw:
    """Encode a value without the unused fields that a guest with an older release would refuse."""
    return Raw(msgspec.json.encode(to_plain(value)[0]))


def encode_frame(message: Message) -> bytes:
    """Return a message as it is sent: its length in four bytes, and then its JSON."""
    data = msgspec.json.encode(message)
    return len(data).to_bytes(4) + data


def decode_json(data: bytes | Raw, kind: Any) -> Any:
    """Decode JSON from the other end as the type `kind`, or raise `Refused`."""
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise Refused(one_line(f"a message is malformed: {error!s:.200}")) from None


def read_message(data: bytes, kind: Any, first: bool) -> Any:
    """Decode a message. In a connection's `first`, the version is checked before all else."""
    if first and (version := decode_json(data, _Versioned).version) != VERSION:
        raise Refused(f"one side speaks version {VERSION}, and the other {version!s:.9}")
    return decode_json(data, kind)
