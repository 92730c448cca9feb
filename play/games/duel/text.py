"""The sentences that describe a duel. None says more than its reader may know."""

from collections.abc import Sequence

from model.core.seats import Seat
from model.core.text import pluralise
from model.games.duel.grid import LIGHT
from model.games.duel.level import DuelLevel
from model.games.duel.state import GLOWS, ROCK, DuelView, Order, RoundReport, points_to_win

INSTRUCTIONS = (
    "Click an outlined field to plan a move, any other (or right-click) to plan a shot. Enter "
    "gives the order. Or: arrows, M to move, F to fire."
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
    needed = points_to_win(total)
    if needed >= total:
        return f"Only {pluralise(total, 'point')} in the game: the survivor wins."
    return f"{needed} of the {total} points in the game win it."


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


def describe_round(view: DuelView, seats: Sequence[Seat]) -> list[str]:
    """Return a sentence about the last round for each player whose report the view has."""
    lines = []
    for seat, player in enumerate(view.figures):
        if player and player.report:
            who = "You" if seat == view.seat else seats[seat].name
            phrases = _event_phrases(view, player.report, seats[1 - seat].name)
            if player.report.was_hit and seat == view.seat:
                phrases.append("were hit")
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


def verdict(view: DuelView, seat: int) -> str:
    """Return how a finished duel ended for a seat, such as "survived with 3 points"."""
    assert view.outcome
    points, rival = view.outcome.scores[seat], view.outcome.scores[1 - seat]
    if points == 0:
        return "put out"
    held = pluralise(points, "point")
    if seat not in view.outcome.winners:
        return held if view.outcome.winners else f"{held} at the round limit"
    won_on_points = rival and points >= points_to_win(view.total)
    return f"{points} of all {view.total} points" if won_on_points else f"survived with {held}"
