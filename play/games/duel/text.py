"""The sentences that describe a duel. None says more than its reader may know."""

from collections.abc import Sequence

from model.core.seats import Seat
from model.core.text import pluralise
from model.games.duel.grid import LIGHT
from model.games.duel.level import DuelLevel
from model.games.duel.state import GLOWS, ROCK, DuelView, Order, RoundReport, points_to_win
from play.games.duel.order_editing import Plan

INSTRUCTIONS = (
    "Click a field to walk there, or choose Shoot and aim. {Enter} gives the order. Or: arrows, "
    "then {duel.move} or {duel.shoot}."
)
AIMING_INSTRUCTIONS = (
    "Click the field to shoot at. The shot flies after you have both moved, and hits on every "
    "field that it touches."
)
# It states the rule. Whether the shooter really saw the glow is their secret (D8).
HIT_FROM_THE_DARK = (
    "Hit from the dark! Your own light gives you away: its glow can be seen from places that you "
    "cannot see."
)


def describe_level(level: DuelLevel) -> str:
    """Return a level's one-line description, with only what both players know from the start."""
    lights = pluralise(int((level.grid.codes == LIGHT).sum()), "light")
    first, second = level.points_at_start
    if first != second:
        return f"Duel · {lights} · points {first:,} to {second:,}"
    return f"Duel in the dark · {lights}"


def describe_goal(total: int) -> str:
    """Return a sentence on how to win a game that has `total` points in all."""
    needed, knockout = points_to_win(total), "a knockout (shooting away their last point)"
    if needed >= total:
        return f"Only {pluralise(total, 'point')} in the game: {knockout} wins."
    return f"{needed} of the {total} points win. So does {knockout}."


def describe_head_start(options: DuelLevel, seats: Sequence[Seat]) -> str:
    """Return a sentence on the players' starting points if they differ, or else nothing."""
    first, second = options.points_at_start
    if first == second:
        return ""
    ahead = seats[0 if first > second else 1].name
    return f"Head start for {ahead}: {max(first, second):,} points to {min(first, second):,}."


def house_rules(options: DuelLevel) -> str:
    """Return a sentence for each option in which the map differs from the usual rules."""
    rules = [
        (options.range_growth == "linear", "Range equals points."),
        (options.damage == "half", "A hit costs half the shooter's points."),
        (options.steps_with_shot == 2, "A shooter may take two steps."),
        (
            options.sight_limit > 0,
            f"Nothing shows beyond {pluralise(options.sight_limit, 'field')}.",
        ),
    ]
    return " ".join(text for applies, text in rules if applies)


def describe_order(order: Order) -> str:
    """Return an order as a button's caption, such as "One step and a shot"."""
    moves = ("", "One step", "Two steps")[len(order.steps)]
    if order.shot:
        return f"{moves} and a shot" if moves else "A shot"
    return moves or "Wait"


def describe_walk(plan: Plan) -> str:
    """Return the advice while a walk is planned, as a hint that names a key."""
    rounds = 1 + -(-(len(plan.way) - len(plan.order.steps)) // 2)
    if rounds == 1:
        return "This round ends your walk. {Enter} gives the order."
    return (
        f"The flag is {rounds} rounds away. {{Enter}} takes the next steps each round; a click "
        "elsewhere changes your way."
    )


def rounds_ago(count: int) -> str:
    return f"{pluralise(count, 'round')} ago"


def was_hit_unseen(view: DuelView) -> bool:
    """Return whether the last round's shot hit the viewer from somewhere out of their sight."""
    if view.seat not in (0, 1):
        return False
    return bool(view.me.report and view.me.report.was_hit and not view.figures[1 - view.seat])


def describe_round(view: DuelView, seats: Sequence[Seat]) -> list[str]:
    """Return a sentence about the last round for each player whose report the view has."""
    lines = []
    for seat, player in enumerate(view.figures):
        if player and player.report:
            who = "You" if seat == view.seat else seats[seat].name
            phrases = _event_phrases(view, player.report, seats[1 - seat].name)
            if player.report.was_hit and seat == view.seat:
                phrases.append("were hit from the dark" if was_hit_unseen(view) else "were hit")
            if phrases:
                listed = (
                    f"{', '.join(phrases[:-1])} and {phrases[-1]}"
                    if len(phrases) > 1
                    else phrases[0]
                )
                lines.append(f"{who} {listed}.")
    return lines


def _event_phrases(view: DuelView, report: RoundReport, other: str) -> list[str]:
    phrases = []
    if report.collected:
        phrases.append(
            "collected a light" if len(report.collected) == 1 else "collected two lights"
        )
    if report.bounce:
        rock = view.chart[view.box.index(report.bounce)] & ROCK
        phrases.append("bounced off a rock" if rock else f"ran into {other}")
    if report.shot:
        phrases.append(f"hit {other}" if report.hit else "missed")
    return phrases


def whereabouts(view: DuelView, seat: int) -> str:
    """Return what the viewer knows of where the opponent in `seat` is."""
    if view.figures[seat]:
        return "In sight!"
    return "You see their glow" if view.flag_mask(GLOWS[seat]).any() else "Somewhere in the dark"


def knockout_headline(view: DuelView, seats: Sequence[Seat]) -> str:
    """Return the heading for a duel that ended by a knockout, or "" for any other."""
    assert view.outcome
    if all(view.outcome.scores):
        return ""
    winners = view.outcome.winners
    return (
        f"{seats[winners[0]].name} wins by a knockout!" if winners else "A double knockout: a draw"
    )


def verdict(view: DuelView, seat: int) -> str:
    """Return how a finished duel ended for a seat, such as "knockout, with 3 points left"."""
    assert view.outcome
    points, rival = view.outcome.scores[seat], view.outcome.scores[1 - seat]
    if points == 0:
        return "knocked out"
    held = pluralise(points, "point")
    if seat not in view.outcome.winners:
        return held if view.outcome.winners else f"{held} at the round limit"
    return f"{points} of all {view.total} points" if rival else f"knockout, with {held} left"
