"""What is said about a duel. All of it comes from a view."""

from collections.abc import Sequence

from model.duel.grid import LIGHT
from model.duel.level import HexMap
from model.duel.state import GLOWS, ROCK, Order, Report, View, points_to_win
from model.seats import Seat
from model.words import counted


def describe(level: HexMap) -> str:
    """Only what both players know from the start."""
    return f"Duel in the dark · {counted(int((level.grid.codes == LIGHT).sum()), 'light')}"


def house_rules(options: HexMap) -> str:
    """Where the map's options differ from the usual rules."""
    rules = [
        (options.range_growth == "linear", "Range equals points."),
        (options.damage == "half", "A hit costs half the shooter's points."),
        (options.steps_with_shot == 2, "A shooter may take two steps."),
        (options.sight_limit > 0, f"Nothing shows beyond {counted(options.sight_limit, 'field')}."),
    ]
    return " ".join(text for applies, text in rules if applies)


def order_in_words(order: Order) -> str:
    moves = ("", "One step", "Two steps")[len(order.steps)]
    if order.shot:
        return f"{moves} and a shot" if moves else "A shot"
    return moves or "Wait"


def news(view: View, seats: Sequence[Seat]) -> list[str]:
    """Of the last round."""
    lines = []
    for seat, figure in enumerate(view.figures):
        if figure and figure.report:
            who = "You" if seat == view.seat else seats[seat].name
            deeds = _deeds(view, figure.report, seats[1 - seat].name)
            if figure.report.was_hit and seat == view.seat:
                deeds.append("were hit")
            if deeds:
                listed = ", ".join(deeds[:-1]) + " and " * (len(deeds) > 1) + deeds[-1]
                lines.append(f"{who} {listed}.")
    return lines


def _deeds(view: View, report: Report, other: str) -> list[str]:
    deeds = []
    if report.collected:
        deeds.append("collected a light" if len(report.collected) == 1 else "collected two lights")
    if report.bounce:
        rock = view.chart[view.box.index(report.bounce)] & ROCK
        deeds.append("bounced off a rock" if rock else f"ran into {other}")
    if report.shot:
        deeds.append(f"hit {other}" if report.hit else "missed")
    return deeds


def whereabouts(view: View, seat: int) -> str:
    """Of the other player."""
    if view.figures[seat]:
        return "In sight!"
    return "You see their glow" if view.marked(GLOWS[seat]).any() else "Somewhere in the dark"


def verdict(view: View, seat: int) -> str:
    assert view.outcome
    points, rival = view.outcome.scores[seat], view.outcome.scores[1 - seat]
    if points == 0:
        return "put out"
    held = counted(points, "point")
    if seat not in view.outcome.winners:
        return held if view.outcome.winners else f"{held} at the round limit"
    outshone = rival and points >= points_to_win(view.total)
    return f"{points} of all {view.total} points" if outshone else f"survived with {held}"
