"""The player's progress, stored in the settings: the tiers unlocked, and the patterns made."""

from model.gilthead.level import TIERS
from model.gilthead.patterns import MARKS
from model.gilthead.scoring import RATINGS, game_rating
from model.gilthead.state import Shop
from play.app import settings

_TIER, _PATTERNS = "gilthead/tier", "gilthead/patterns"


def unlocked() -> int:
    """Return the highest tier that the player has unlocked, counting from 1."""
    stored = str(settings().value(_TIER, 1))
    return next((tier for tier in range(1, len(TIERS) + 1) if str(tier) == stored), 1)


def patterns_made() -> set[str]:
    return set(str(settings().value(_PATTERNS, "")).split("/")) & MARKS.keys()


def earns_next_tier(shop: Shop) -> bool:
    """Return whether a game unlocks a tier: it is over, unaltered, and rated Good or better."""
    good = shop.over and game_rating(shop.verdicts) in RATINGS[RATINGS.index("Good") :]
    return good and not shop.changed and 0 < shop.level.tier < len(TIERS)


def record(shop: Shop) -> None:
    """Store the patterns made and any tier earned, unless a designer has changed a block."""
    if not shop.changed and (made := {name for each in shop.verdicts for name in each.patterns}):
        settings().setValue(_PATTERNS, "/".join(sorted(patterns_made() | made)))
    if earns_next_tier(shop):
        settings().setValue(_TIER, max(unlocked(), shop.level.tier + 1))
