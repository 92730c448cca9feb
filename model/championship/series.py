"""A series: the same seats play a pack's levels in order, in as many heats as each level needs."""

from collections.abc import Sequence
from typing import NamedTuple

from model.championship.standings import player_key
from model.core.bots import CASUAL
from model.core.errors import Refused
from model.core.level import Level
from model.core.registry import seat_counts_of
from model.core.seats import Seat, filled_with_bots
from model.files.bests import level_key


class Heat(NamedTuple):
    """One match of a series."""

    key: str  # names it in the championship's file
    number: int  # of its level, from 0
    level: Level
    seats: tuple[Seat, ...]


def heats_of(levels: Sequence[Level], seats: Sequence[Seat]) -> list[Heat]:
    """Return all matches of a series, in order.

    Everyone plays a level at once if it has room. Otherwise the people take turns at it, in groups
    as large as it allows. The first seat rotates from level to level.
    """
    heats = []
    for number, level in enumerate(levels):
        counts, key = seat_counts_of(level), level_key(level)
        turn = number % len(seats)
        rotated = [*seats[turn:], *seats[:turn]]
        people = [seat for seat in rotated if not seat.bot]
        groups = [rotated]
        if len(seats) > counts[-1]:
            size = -(-len(people) // -(-len(people) // counts[-1]))  # so that groups are even
            groups = [people[n : n + size] for n in range(0, len(people), size)]
        for index, group in enumerate(groups):
            spare = [seat for seat in seats if seat.bot and seat not in group]
            group = [*group, *spare][: max(len(group), counts[0])]
            group = filled_with_bots(group, counts[0], CASUAL)
            heats.append(Heat(f"{key}/{index + 1}", number, level, tuple(group)))
    return heats


def check_series_seats(seats: Sequence[Seat]) -> None:
    """Raise `Refused` unless the seats can play a series, whose table goes by their names."""
    if all(seat.bot for seat in seats):
        raise Refused("a series needs at least one person")
    if len({player_key(seat)[0] for seat in seats}) < len(seats):
        raise Refused("each player of a series needs a name of their own")
