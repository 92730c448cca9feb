"""The texts that describe a Gilthead level, a game in progress and its result."""

from typing import NamedTuple

from msgspec.structs import replace

from model.core.text import list_in_words, pluralise
from model.games.gilthead.blocks import Block
from model.games.gilthead.goal import (
    goal_parts,
    goal_parts_lacking,
    is_goal_spoilt,
    is_won,
    matches_given_up,
    open_goal_patterns,
    patterns_lacking,
)
from model.games.gilthead.level import TIERS, Blueprint, GiltheadLevel
from model.games.gilthead.odds import block_shares
from model.games.gilthead.outlook import Outlook, matches_with
from model.games.gilthead.patterns import PATTERN_MARKS, Rows, with_block
from model.games.gilthead.plans import open_patterns
from model.games.gilthead.river import TICK_SECONDS
from model.games.gilthead.samples import pattern_example
from model.games.gilthead.scoring import PARTS_PER_DOUBLING, RATINGS, Bonus, Verdict, game_rating
from model.games.gilthead.state import ShopState
from play.games.gilthead import progress

INSTRUCTIONS = (
    "Click a block and then a leg or the workbench, or drag it. Each boat shows its block's "
    "strength, and then its value. Hold Space for a faster river."
)
RIVER_PAUSED = "Paused. Press {gilthead.pause} to go on"
RIVER_HIDDEN_IN_REPLAY = "Hidden while you replay. {match.replay} goes back"
RIVER_WAITS = "The river waits for your first touch"
COLLAPSE, FAILURE = "a collapse", "failure"
_ORDER_LINES, _BLOCKS_BEFORE_ADVICE = 4, 4
RAT_WARNINGS, RAT_GNAWING = ("Sniff, sniff…", "Move, or I gnaw!"), "Gnaw!"


class Order(NamedTuple):
    """What the sheet beside the blueprint says."""

    title: str
    lines: tuple[str, ...]
    pattern: str = ""  # the one that is pictured
    picture: Rows = ()


def format_ticks(ticks: int) -> str:
    """Return a duration as m:ss."""
    minutes, seconds = divmod(int(ticks * TICK_SECONDS), 60)
    return f"{minutes}:{seconds:02}"


def describe_level(level: GiltheadLevel) -> str:
    """Return a line about the level, for lists of levels."""
    tables = pluralise(len(level.blueprints), "table")
    if level.has_goal:
        return f"Commission · {tables}"
    return f"Tier {level.tier} · {tables}" if level.tier else tables


def describe_tier(level: GiltheadLevel) -> str:
    """Return the level's tier and the tier before it if this one is not earned yet."""
    unearned = (
        f" · try {TIERS[level.tier - 2]} first" if level.tier > progress.unlocked_tier() else ""
    )
    return f"Tier {level.tier}{unearned}" if level.tier else ""


def describe_goal(level: GiltheadLevel) -> str:
    """Return a sentence on what wins the level."""
    if not level.has_goal:
        return "A rating of Fine or better wins."
    return f"The order asks for {list_in_words(goal_parts(level))}."


def describe_bots_win(shop: ShopState | None) -> str:
    if shop is None:
        return "The strong bot does not win it."
    result = f"{game_rating(shop.verdicts)}, {shop.score:,} points"
    return f"The strong bot wins it in {format_ticks(shop.tick)}: {result}."


def strength_caption(blueprint: Blueprint, strength: int, expected: int) -> str:
    """`expected` is the strength that the finished table would have at the rate so far."""
    if strength >= blueprint.par_strength:
        return f"{strength}: {'at' if strength == blueprint.par_strength else 'above'} par"
    if strength >= blueprint.pass_strength:
        return f"{strength}: it will stand"
    pace = "on course to stand" if expected >= blueprint.pass_strength else "too weak at this rate"
    return f"{strength}: {pace}" if strength else "No strength yet"


def heading_for(shop: ShopState, outlook: Outlook) -> tuple[str, str, str]:
    """Return the slate's three lines on the table that is being built."""
    table = outlook.verdict
    if is_goal_spoilt(shop):
        return "Heading for", FAILURE, "the order is spoilt"
    if len(shop.placed) < _BLOCKS_BEFORE_ADVICE:
        return "Heading for", "…", "place a few blocks"
    if table.rating == "Booched":
        return "Heading for", COLLAPSE, "take thicker blocks"
    return (
        "Heading for",
        table.rating,
        f"about {round(table.score, 2 - len(str(table.score))):,} points",
    )


def order_of(shop: ShopState) -> Order:
    """Return how the goal stands, or without one which patterns are still open."""
    level, height = shop.level, shop.blueprint.height
    if not level.has_goal:
        if len(shop.placed) < _BLOCKS_BEFORE_ADVICE:
            hints = (
                "One colour up each leg.",
                "One shape along each row.",
                "A pattern multiplies it all.",
            )
            return Order("A handsome table has", hints)
        if not (names := open_patterns(shop.legs, height)[:_ORDER_LINES]):
            return Order(
                "No pattern is open", ("Each leg or row that still matches multiplies the score.",)
            )
        lines = (f"{name}  × {2 ** (PATTERN_MARKS[name] - 1)}" for name in names)
        return Order("Still open", tuple(lines), names[0], _example(shop, names[0]))
    lacking = goal_parts_lacking(shop)
    wanted, still_open = patterns_lacking(shop), open_goal_patterns(shop)

    def line(part: str) -> str:
        if part in wanted and part not in still_open:
            return f"✗ {part}, spoilt" if shop.is_last_table else f"○ {part}, later"
        is_on_course = part in still_open and shop.placed and len(parts) <= 2
        return f"{'○' if part in lacking else '✓'} {part}{', on course' if is_on_course else ''}"

    parts = goal_parts(level)
    if len(parts) > _ORDER_LINES:  # those that can be worked on now come first
        parts.sort(key=lambda part: (part not in still_open, part not in lacking))
        shown = (*map(line, parts[: _ORDER_LINES - 1]), f"and {len(parts) - _ORDER_LINES + 1} more")
    else:
        shown = tuple(map(line, parts))
    name = next(iter(still_open or wanted), "")
    return Order("The order", shown, name, _example(shop, name) if name else ())


def _example(shop: ShopState, pattern: str) -> Rows:
    return pattern_example(pattern, shop.legs, shop.blueprint.height, block_shares(shop.level))


def placement_caption(shop: ShopState, leg: int, block: Block) -> tuple[str, int]:
    """Return what a block would do on a leg, and how good that is, from 0 to 2."""
    open_now = open_goal_patterns(shop)
    open_then = open_goal_patterns(replace(shop, legs=with_block(shop.legs, leg, block)))
    if open_then != open_now and (shop.is_last_table or not open_then):
        return "spoils order", 0
    matches = zip(
        ("leg", "row"), matches_with(shop.legs, leg, block), matches_given_up(shop), strict=True
    )
    lines = {name: match for name, match, is_given_up in matches if not is_given_up}
    if spoilt := [name for name, (before, after) in lines.items() if before and not after]:
        return f"spoils {spoilt[0] if len(spoilt) == 1 else 'both'}", 1 if open_then else 0
    if halved := [name for name, (before, after) in lines.items() if after < before]:
        return f"½ {halved[0] if len(halved) == 1 else 'both'}", 1
    is_matched = all(after for _, after in lines.values())
    return "fits order" if open_then else "fits" if is_matched else "no loss", 2


def pass_and_par(blueprint: Blueprint) -> str:
    """Return the strengths that a table needs, as in "pass 20 · par 40"."""
    return f"pass {blueprint.pass_strength} · par {blueprint.par_strength}"


def blueprint_caption(number: int, blueprint: Blueprint) -> str:
    """Return a blueprint's caption in the editor and on paper. `number` counts from 0."""
    return f"{number + 1} · {pass_and_par(blueprint)}"


def river_caption(level: GiltheadLevel) -> str:
    if level.river_list:
        return "The river brings these in order, over and over"
    how = "from a set" if level.river == "set" else "by chance"
    return f"The river brings blocks such as these, {how}"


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
    """Return the heading for a finished game's results, which is its rating or its goal's fate."""
    if shop.level.has_goal:
        return "Order filled!" if is_won(shop) else "Order not filled"
    rating = game_rating(shop.verdicts)
    return f"{rating}!" if RATINGS.index(rating) >= RATINGS.index("Good") else rating


def verdict(shop: ShopState, by_person: bool) -> str:
    """Return a finished game's score, and the tier that it unlocks. A bot unlocks none."""
    points = f"{shop.score:,} points"
    if shop.level.has_goal:
        points = f"{game_rating(shop.verdicts)} · {points}"
    elif not is_won(shop):
        points += " · a win takes Fine"
    if by_person and progress.earns_next_tier(shop):
        return f"{points} · {TIERS[shop.level.tier]} is unlocked"
    return points
