"""Finished races on small tracks, for the tests of medals, results and championships."""

from functools import cache

from msgspec.structs import replace

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.games.racetrack.solver.search import solve
from tests.support.racetrack_levels import ring


def track(number=1):
    """Return one of several rings that play alike, and have different fingerprints."""
    return ring(title=f"Ring {number}", round_limit=500 + number, seats=1)


@cache
def best_path(level):
    return solve(level).path


def moves(level, lost=0):
    """Return a lone car's moves: it stands still for `lost` turns, and then drives at par."""
    path = best_path(level)
    return [*[path[0]] * lost, *path]


def race(level, name="Ann", lost=0, aids=()):
    match = Match(game_of(level), level, [replace(default_seat(0), name=name)], 7)
    for move in moves(level, lost):
        match.act(0, move)
    for aid in aids:
        match.record_aid(0, aid)
    return match


def played_by_bots(level, *bots, people=(), seed=1):
    """Return a match that bots have played out. The seats in `people` are then marked as people."""
    match = Match(game_of(level), level, [default_seat(n, bot) for n, bot in enumerate(bots)], seed)
    match.play_out()
    match.seats = tuple(
        replace(s, bot=None) if n in people else s for n, s in enumerate(match.seats)
    )
    return match
