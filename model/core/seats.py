"""Who sits at a match, and how each is told from the others."""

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
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
    bot: str | None
    colour: Colour
    symbol: Symbol
    picture: Picture


class Guest(Seat, frozen=True):
    """At a match over the network. His own picture is shown, and is no part of the record."""

    photo: Annotated[bytes, Meta(max_length=40_000)] = b""


def as_guest(seat: Seat) -> Guest:
    return Guest(seat.name, seat.bot, seat.colour, seat.symbol, seat.picture)


def as_seat(guest: Seat) -> Seat:
    return Seat(guest.name, guest.bot, guest.colour, guest.symbol, guest.picture)


def default_seat(number: int, bot: str | None = None) -> Seat:
    """A seat as it is until someone dresses it."""
    picture = PICTURES[number]
    return Seat(picture.title(), bot, COLOURS[number], SYMBOLS[number], picture)
