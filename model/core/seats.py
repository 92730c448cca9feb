"""Who sits at a match, and how each is told from the others."""

from collections.abc import Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta

from model.core.level import Value

Colour = Literal["blue", "red", "amber", "purple", "teal", "pink", "green", "grey"]
Symbol = Literal["circle", "square", "triangle", "diamond", "star", "cross", "hexagon", "wedge"]
Picture = Literal["fox", "owl", "frog", "cat", "bear", "hare", "penguin", "robot"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
PICTURES: tuple[Picture, ...] = get_args(Picture)
MAX_NAME_LENGTH = 40


class Seat(Value, frozen=True):
    """One player of a match, as files keep them. `bot` names a bot, or is None for a person."""

    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
    bot: str | None
    colour: Colour
    symbol: Symbol
    picture: Picture


class Guest(Seat, frozen=True):
    """A seat at a match over the network. Its photo is shown, but is never saved with the match."""

    photo: Annotated[bytes, Meta(max_length=40_000)] = b""


def as_guest(seat: Seat) -> Guest:
    """Return the seat as a guest without a photo."""
    return Guest(seat.name, seat.bot, seat.colour, seat.symbol, seat.picture)


def as_seat(guest: Seat) -> Seat:
    """Return the guest's seat without their photo."""
    return Seat(guest.name, guest.bot, guest.colour, guest.symbol, guest.picture)


def default_seat(number: int, bot: str | None = None) -> Seat:
    """Return the name, colour, symbol and picture that a seat has until someone changes them."""
    picture = PICTURES[number]
    return Seat(picture.title(), bot, COLOURS[number], SYMBOLS[number], picture)


def filled_with_bots(seats: Sequence[Seat], count: int, bot: str) -> list[Seat]:
    """Return the seats with bots added up to `count`, in unused colours, symbols and pictures."""
    seats = list(seats)
    while len(seats) < count:
        colour = next(each for each in COLOURS if all(each != seat.colour for seat in seats))
        symbol = next(each for each in SYMBOLS if all(each != seat.symbol for seat in seats))
        picture = next(each for each in PICTURES if all(each != seat.picture for seat in seats))
        seats.append(Seat(picture.title(), bot, colour, symbol, picture))
    return seats
