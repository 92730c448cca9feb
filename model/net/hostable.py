"""Which levels can be hosted, and for how many."""

from contextlib import suppress
from typing import Any

from model.core.errors import Refused
from model.core.level import Level
from model.core.network_play import NetworkPlay
from model.core.registry import game_of, seat_counts_of, title_of


def can_host(level: Level) -> bool:
    """Return False if the level, or its whole game, is played alone."""
    return game_of(level).network is not None and seat_counts_of(level)[-1] > 1


def network_play_of(level: Level) -> NetworkPlay[Any, Any]:
    """Return the game's ability to be hosted. Raises `Refused` if the level is played alone."""
    if (network := game_of(level).network) is None:
        raise Refused(f"{title_of(level.game)} is for one, and cannot be hosted")
    if not can_host(level):
        raise Refused("this level is for one, and cannot be hosted")
    return network


def check_hostable(level: Level) -> None:
    """Raise `Refused` if the level is played alone."""
    network_play_of(level)


def nearest_seat_count(level: Level, wanted: int) -> int:
    """Return the number of seats nearest to `wanted` with which a hosted match can begin.

    Raises `Refused` if there is none.
    """
    check_hostable(level)
    game = game_of(level)
    fewest, *more = game.seat_counts
    for count in reversed([each for each in more if each <= wanted]):
        with suppress(Refused):  # a track's start may have room for only a few cars
            game.start(level, count, 0)
            return count
    game.start(level, fewest, 0)
    return fewest
