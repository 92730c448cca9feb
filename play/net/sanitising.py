"""Makes the names, titles and photos that a host sends safe to show."""

from typing import TypeVar

from msgspec.structs import replace

from model.core.errors import Refused, one_line
from model.core.seats import Seat
from model.net.messages import EveningStatus, Lobby
from play.net.photos import sanitised_photo

_SeatT = TypeVar("_SeatT", bound=Seat)


def sanitised_lobby(lobby: Lobby) -> Lobby:
    """Return a lobby whose names and photos are safe to show, or raise `Refused`."""
    if lobby.yours is not None and lobby.yours >= len(lobby.places):
        raise Refused("it gives you a seat that there is not")
    statuses = []
    for status in lobby.places:
        if guest := status.guest:
            guest = replace(_sanitised_seat(guest), photo=sanitised_photo(guest.photo))
        statuses.append(replace(status, guest=guest))
    return replace(lobby, places=tuple(statuses))


def sanitised_evening(evening: EveningStatus) -> EveningStatus:
    scores = tuple(replace(row, player=_sanitised_seat(row.player)) for row in evening.scores)
    pack = evening.pack and replace(evening.pack, title=one_line(evening.pack.title))
    return replace(evening, scores=scores, pack=pack)


def _sanitised_seat(seat: _SeatT) -> _SeatT:
    return replace(seat, name=one_line(seat.name), bot=seat.bot and one_line(seat.bot)[:12])
