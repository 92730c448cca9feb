"""The player's progress, stored in the settings: the tiers unlocked, and the patterns made."""

from model.games.gilthead.level import TIERS
from model.games.gilthead.patterns import PATTERN_MARKS
from model.games.gilthead.scoring import RATINGS, game_rating
from model.games.gilthead.state import ShopState
from play.app.application import settings

_TIER_KEY, _PATTERNS_KEY = "gilthead/tier", "gilthead/patterns"


def unlocked_tier() -> int:
    """Return the highest tier that the player has unlocked, counting from 1."""
    stored = str(settings().value(_TIER_KEY, 1))
    return next((tier for tier in range(1, len(TIERS) + 1) if str(tier) == stored), 1)


def patterns_made() -> set[str]:
    return set(str(settings().value(_PATTERNS_KEY, "")).split("/")) & PATTERN_MARKS.keys()


def earns_next_tier(shop: ShopState) -> bool:
    """Return whether a game unlocks a tier: it is over, unaltered, and rated Good or better."""
    good = shop.is_over and game_rating(shop.verdicts) in RATINGS[RATINGS.index("Good") :]
    return good and not shop.changed and 0 < shop.level.tier < len(TIERS)


def save_progress(shop: ShopState) -> None:
    """Store the patterns made and any tier earned, unless a designer has changed a block."""
    if not shop.changed and (made := {name for each in shop.verdicts for name in each.patterns}):
        settings().setValue(_PATTERNS_KEY, "/".join(sorted(patterns_made() | made)))
    if earns_next_tier(shop):
        settings().setValue(_TIER_KEY, max(unlocked_tier(), shop.level.tier + 1))
