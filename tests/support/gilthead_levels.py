"""Gilthead levels and matches for tests."""

from model.core.match import Match
from model.core.registry import game_of
from model.core.seats import default_seat
from model.files.levels import load_level
from model.files.shipped import shipped_levels


def shipped_gilthead_levels():
    return [load_level(path) for path in shipped_levels() if path.parent.name == "gilthead"]


def played_match(level, seed, bot="strong"):
    """Return a match that the bot has played to its end."""
    match = Match(game_of(level), level, [default_seat(0, bot)], seed)
    match.play_out()
    return match


def shipped_commissions():
    return [level for level in shipped_gilthead_levels() if level.has_goal]


def legs_of(*rows):
    """Return legs from rows of blocks, given from the top. "-" is a place that is still free."""
    columns = zip(*(row.split() for row in reversed(rows)), strict=True)
    return tuple(tuple(block for block in column if block != "-") for column in columns)
