"""What is saved of a room beside its match, and so outlasts a crash of the host.

These records ignore unknown fields, so an older release can open a host's file that has newer ones.
"""

from typing import Annotated

from msgspec import Meta, Struct, field

from model.core.seats import Guest, Seat
from model.net.messages import MAX_TITLE_LENGTH, ChatLine

_Count = Annotated[int, Meta(ge=0, le=10**7)]


class SeatSlot(Struct):
    """One seat of a room, and the guest or bot who has it."""

    guest: Guest | None = None  # None while the seat is open
    ticket: str = ""  # a bot has none
    ready: bool = False
    stand_in: bool = False  # a bot plays while the guest is away
    fresh: bool = False  # the guest did not play the last match here, and is not shown its views

    @property
    def bot(self) -> str | None:
        return self.guest.bot if self.guest else None

    @property
    def player_key(self) -> str:
        """Identifies the person or bot from match to match, whichever seat they have."""
        return self.ticket or (f"{self.guest.bot} {self.guest.name}" if self.guest else "")


class SeriesScore(Struct):
    """One player's points over the evening."""

    player: Seat  # as they appeared in their latest match
    points: _Count = 0
    gained: _Count | None = None  # in the last match; None if they did not play in it


class PackProgress(Struct):
    """A pack that is being played level by level."""

    path: str
    title: Annotated[str, Meta(max_length=MAX_TITLE_LENGTH)]
    playable: Annotated[
        list[_Count], Meta(min_length=1)
    ]  # the indexes of levels that can be hosted
    skipped: _Count  # how many levels cannot
    position: _Count = 0  # in `playable`; its length once the pack is over

    @property
    def is_over(self) -> bool:
        return self.position >= len(self.playable)


class EveningState(Struct):
    """What lasts from match to match. Players are known by `SeatSlot.player_key`."""

    level: str = ""  # the chosen level's JSON, without handicaps; if empty, it is the match's level
    choice: _Count = 0  # how often the level has been changed
    pack: PackProgress | None = None
    hints: bool = True
    uses_handicaps: bool = False
    handicaps: dict[str, dict[str, _Count]] = field(default_factory=dict)  # by game, then player
    scores: dict[str, SeriesScore] = field(default_factory=dict)
    scored: _Count = 0  # the number of the last match that has been added to the scores
    spare_bots: list[SeatSlot] = field(default_factory=list)  # for whom this game has no seat


class RoomState(Struct):
    """A room's seats, chat and settings."""

    chairs: list[SeatSlot]  # by seat
    matches: int = 0  # how many have begun
    clock: int = 0  # seconds for a turn, or 0 for no limit
    chat: list[ChatLine] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)  # the tickets that may not come back
    evening: EveningState = field(default_factory=EveningState)
