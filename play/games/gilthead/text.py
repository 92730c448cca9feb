"""What is said about a game of Gilthead."""

from model.core.text import pluralise
from model.games.gilthead.level import GiltheadLevel
from play.games.gilthead import progress


def describe_level(level: GiltheadLevel) -> str:
    """Return a line about the level, for the library."""
    tables = pluralise(len(level.blueprints), "table")
    if not level.tier:
        return tables
    status = tables if level.tier <= progress.unlocked_tier() else "not yet earned"
    return f"Tier {level.tier} · {status}"
