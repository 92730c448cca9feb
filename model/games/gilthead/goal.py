"""Whether a game is won: by its level's goal, or without one by its rating (G18)."""

from msgspec.structs import replace

from model.core.text import pluralise
from model.games.gilthead.level import GiltheadLevel
from model.games.gilthead.plans import is_open
from model.games.gilthead.scoring import is_rated
from model.games.gilthead.state import ShopState


def goal_parts(level: GiltheadLevel) -> list[str]:
    """Return each thing that the goal asks for, such as "Fire" or "a rating of Good"."""
    rating = [f"a rating of {level.goal_rating}"] if level.goal_rating != "none" else []
    score = [pluralise(level.goal_score, "point")] if level.goal_score else []
    return [*dict.fromkeys(level.goal_patterns), *rating, *score]


def patterns_lacking(shop: ShopState) -> list[str]:
    """Return the goal's patterns that no finished table has made."""
    made = {name for verdict in shop.verdicts for name in verdict.patterns}
    return [name for name in dict.fromkeys(shop.level.goal_patterns) if name not in made]


def open_goal_patterns(shop: ShopState) -> list[str]:
    """Return those of the `patterns_lacking` that the table on the blueprint could still make."""
    return [n for n in patterns_lacking(shop) if is_open(n, shop.legs, shop.blueprint.height)]


def matches_given_up(shop: ShopState) -> tuple[bool, bool]:
    """Return whether the goal asks this table for a pattern with unmatched legs, and rows."""
    earlier = replace(shop, verdicts=shop.verdicts[: shop.blueprint_index])  # not this table's own
    names = set(open_goal_patterns(earlier))
    spoils_all = bool(names & {"DaDa", "Surreal"})
    return spoils_all or bool(names & {"Rainbow Flag", "Royal Rainbow"}), spoils_all


def is_goal_spoilt(shop: ShopState) -> bool:
    """Return whether the last table is being built, and cannot make what the goal still lacks."""
    return shop.is_last_table and open_goal_patterns(shop) != patterns_lacking(shop)


def goal_parts_lacking(shop: ShopState) -> list[str]:
    """Return those of the `goal_parts` that the finished tables have not achieved."""
    level = shop.level
    is_done = len(shop.verdicts) == len(level.blueprints)  # until then a rating can still fall
    rating = level.goal_rating
    is_good_enough = rating == "none" or (is_done and is_rated(shop.verdicts, rating))
    rest = replace(
        level,
        goal_patterns=tuple(patterns_lacking(shop)),
        goal_rating="none" if is_good_enough else level.goal_rating,
        goal_score=0 if shop.score >= level.goal_score else level.goal_score,
    )
    return goal_parts(rest)


def is_won(shop: ShopState) -> bool:
    """Return whether a finished game is won. Under the first rules, one standing table won it."""
    if shop.level.has_goal:
        return not goal_parts_lacking(shop)
    return is_rated(shop.verdicts, "Poor" if shop.rules == 1 else "Fine")
