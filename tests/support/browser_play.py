"""Takes a page's match to its end through its controls, with the moves of the desktop's bots."""

import numpy as np

from model.core.bots import STRONG
from model.games.duel.hexes import centres

PAD = (
    ("Up left", "Up", "Up right"),
    ("Left", "Keep speed", "Right"),
    ("Down left", "Down", "Down right"),
)
_TURN_OR_END = ".pad button[aria-disabled=false], #start-here:enabled, dialog[open]"


def _offset(car, point):
    return np.subtract(point, np.add(car.at, car.velocity))


def move_by_touch(visit, car, point):
    if car.at:
        dx, dy = _offset(car, point)
        visit.press(f"{PAD[dy + 1][dx + 1]}:")
    else:
        visit.press_point(point)
        # A tap on the point that was chosen already has taken it.
        if visit.page.locator(".panel.driving #start-here:enabled").count():
            visit.press("Start here")


def move_by_keys(visit, car, point):
    """Before the start, it takes whichever point is chosen."""
    dx, dy = _offset(car, point) if car.at else (0, 0)
    arrows = [("", "ArrowRight", "ArrowLeft")[dx], ("", "ArrowDown", "ArrowUp")[dy]]
    visit.keys(*filter(None, arrows), "Enter")


def race(visit, level, move=move_by_touch, turns=1000):
    """Drive every person's car for so many turns, or to the end. Return the match."""
    bot = None
    for turn in range(turns + 1):
        visit.page.locator(_TURN_OR_END).first.wait_for()
        match = visit.match_on(level)
        if match.outcome or turn == turns:
            return match
        bot, (seat,) = bot or match.game.bots[STRONG](0), match.to_act
        move(visit, match.state.cars[seat], bot.choose(match.view(seat)))
    raise AssertionError


def order_by_touch(visit, view, order):
    """A tap on a field plans the page's own way there, which may be another than the order's."""
    top = view.options.top
    for field in (*order.steps[-1:], order.shot):
        if field and not visit.pixel_of(centres(field, top)):
            visit.press("Show the whole map")
    if order.steps and order.steps[-1] != view.me.at:
        visit.press_field(order.steps[-1], top)
    if order.shot and visit.pixel_of(centres(order.shot, top)):
        visit.press("Shoot")
        visit.press_field(order.shot, top)
    visit.press_on(visit.page.locator("button.give"))


def _move_cursor(visit, start, goal):
    """On a map with pointy tops, the cursor zigzags up and down a column."""
    (q, r), (goal_q, goal_r) = start, goal
    across = (goal_q + goal_r // 2) - (q + r // 2)
    visit.keys(*["ArrowDown" if goal_r > r else "ArrowUp"] * abs(goal_r - r))
    visit.keys(*["ArrowRight" if across > 0 else "ArrowLeft"] * abs(across))


def order_by_keys(visit, view, order):
    cursor = view.me.at
    moves = order.steps and order.steps[-1] != cursor
    if moves:
        _move_cursor(visit, cursor, cursor := order.steps[-1])
        visit.keys("m")
    if order.shot and order.shot != cursor:
        _move_cursor(visit, cursor, order.shot)
        visit.keys("f")
    visit.keys("Enter" if moves else "w")


def duel(visit, level, give=order_by_touch, rounds=1000):
    """Play the first seat against a bot for so many rounds, or to the end. Return the match."""
    bot = None
    for number in range(rounds + 1):
        visit.page.locator("button.give[aria-disabled=false], dialog[open]").first.wait_for()
        match = visit.match_on(level)
        if match.outcome or number == rounds:
            return match
        bot = bot or match.game.bots[STRONG](0)
        give(visit, match.view(0), bot.choose(match.view(0)))
    raise AssertionError


def sent_message(visit, name):
    """Return the message that the results give to send."""
    visit.press("Send result")
    visit.page.get_by_label("Your name").fill(name)
    visit.press("Copy")
    visit.wait_for("Copied.")
    return visit.page.get_by_label("The message").input_value()
