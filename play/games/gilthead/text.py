"""The texts that describe a Gilthead level, a game in progress and its result."""

from model.core.text import pluralise
from model.games.gilthead.level import TIERS, Blueprint, GiltheadLevel
from model.games.gilthead.river import TICK_SECONDS
from model.games.gilthead.scoring import PARTS_PER_DOUBLING, RATINGS, Bonus, Verdict, game_rating
from model.games.gilthead.state import ShopState
from play.games.gilthead import progress

INSTRUCTIONS = (
    "Click a block and then a leg or the workbench, or drag it; or press their keys. "
    "One colour up a leg, one shape along a row. Hold Space for a faster river."
)
RIVER_PAUSED = "Paused. Press {gilthead.pause} to go on"
RIVER_HIDDEN_IN_REPLAY = "Hidden while you replay. R goes back"
STRENGTH_NAMES = ("Too weak", "It will stand", "At par")  # below pass, from pass on, from par on
RAT_WARNINGS, RAT_GNAWING = ("Sniff, sniff…", "Move, or I gnaw!"), "Gnaw!"


def format_ticks(ticks: int) -> str:
    """Return a duration as m:ss."""
    minutes, seconds = divmod(int(ticks * TICK_SECONDS), 60)
    return f"{minutes}:{seconds:02}"


def describe_level(level: GiltheadLevel) -> str:
    """Return a line about the level, for lists of levels."""
    tables = pluralise(len(level.blueprints), "table")
    return f"Tier {level.tier} · {tables}" if level.tier else tables


def describe_tier(level: GiltheadLevel) -> str:
    """Return the level's tier and the tier before it if this one is not earned yet."""
    unearned = (
        f" · try {TIERS[level.tier - 2]} first" if level.tier > progress.unlocked_tier() else ""
    )
    return f"Tier {level.tier}{unearned}" if level.tier else ""


def pass_and_par(blueprint: Blueprint) -> str:
    """Return the strengths that a table needs, as in "pass 20 · par 40"."""
    return f"pass {blueprint.pass_strength} · par {blueprint.par_strength}"


def blueprint_caption(number: int, blueprint: Blueprint) -> str:
    """Return a blueprint's caption in the editor and on paper. `number` counts from 0."""
    return f"{number + 1} · {pass_and_par(blueprint)}"


def scroll_caption(number: int, table: Verdict | None) -> str:
    """Return the text on a table's scroll: its result, or its number until it has one."""
    return f"{table.rating} · {table.score:,}" if table else f"Table {number + 1}"


def bonus_announcement(bonus: Bonus) -> tuple[str, str]:
    """Return the two lines that announce a bonus: its name, and its factor if it has one."""
    return bonus.cry, f"× {2 ** (bonus.parts / PARTS_PER_DOUBLING):.2f}" if bonus.parts else ""


def table_announcement(table: Verdict, blueprint: Blueprint) -> tuple[str, str]:
    """Return the two lines that announce a finished table: its result, and the reason for it."""
    result = f"{table.rating}: {table.score:,}"
    if table.rating == "Booched":
        return result, f"strength {table.strength}, and it needed {blueprint.pass_strength}"
    bonus, factor = 2 ** float(table.doublings), max(1, table.strength / blueprint.par_strength)
    return result, f"{table.base} value × {bonus:,.2f} bonus × {factor:.2f} strength"


def headline(shop: ShopState) -> str:
    """Return the heading for a finished game's results, which is its rating."""
    rating = game_rating(shop.verdicts)
    return f"{rating}!" if RATINGS.index(rating) >= RATINGS.index("Good") else rating


def verdict(shop: ShopState, by_person: bool) -> str:
    """Return a finished game's score, and the tier that it unlocks. A bot unlocks none."""
    points = f"{shop.score:,} points"
    if by_person and progress.earns_next_tier(shop):
        return f"{points} · {TIERS[shop.level.tier]} is unlocked"
    return points
