"""A player's walk to a field that is more than a round away. It is planned on their view alone."""

import heapq

from model.core.errors import Refused
from model.games.duel.hexes import Field, distance
from model.games.duel.orders import LegalOrders, Steps
from model.games.duel.state import FLOOR, GLOWS, VISIBLE_LIGHT, DuelView

_SEARCH_LIMIT = 6000  # fields: a search runs for each field that the mouse crosses
# What it costs to enter a field. The differences only choose among ways of one length.
_LIGHT_COST, _FLOOR_COST, _UNKNOWN_COST = 980, 1000, 1001


def way_to(orders: LegalOrders, destination: Field) -> Steps:
    """Return the fields to enter on the way to `destination`. Raises `Refused` if there is none.

    The way keeps to known ground if it can. Otherwise it takes unknown fields to be free.
    """
    if not orders.is_open(destination):
        raise Refused("nobody can stand on a rock")
    is_known = orders.view.chart[orders.box.index(destination)] & FLOOR
    way = _search(orders, destination, over_unknown=False) if is_known else None
    if way is None and (way := _search(orders, destination, over_unknown=True)) is None:
        raise Refused("you know of no way there")
    return way


def reason_to_stop(before: DuelView, view: DuelView) -> str:
    """Return what the last round brought that should interrupt a walk, or "" if nothing did."""
    assert view.seat in (0, 1)
    other, report = 1 - view.seat, view.me.report
    if report and report.was_hit:
        return "you were hit"
    if (seen := view.figures[other]) and not before.figures[other]:
        return "your opponent is in sight"
    if seen and report and report.bounce == seen.at:
        return "your opponent is in the way"
    if view.flag_mask(GLOWS[other]).any() and not before.flag_mask(GLOWS[other]).any():
        return "you see your opponent's glow"
    return ""


def _search(orders: LegalOrders, destination: Field, over_unknown: bool) -> Steps | None:
    """Return the cheapest way, found by A*, or None."""
    box, chart = orders.box, orders.view.chart
    start, goal = box.index(orders.position), box.index(destination)
    came_from, queue = dict[int, int](), [(0, 0, start, start)]
    while queue and len(came_from) < _SEARCH_LIMIT:
        _, minus_cost, index, previous = heapq.heappop(queue)
        if index in came_from:
            continue
        came_from[index] = previous
        if index == goal:
            way = []
            while index != start:
                way.append(box.field(index))
                index = came_from[index]
            return tuple(reversed(way))
        for onward in (index + offset for offset in box.neighbour_offsets):
            if orders.obstacles[onward] or onward in came_from:
                continue
            if chart[onward] & VISIBLE_LIGHT:
                step = _LIGHT_COST
            elif chart[onward] & FLOOR:
                step = _FLOOR_COST
            elif over_unknown:
                step = _UNKNOWN_COST
            else:
                continue
            # The cost is queued as a negative, so that in a tie the way that has got furthest wins.
            cost, left = step - minus_cost, distance(box.field(onward), destination)
            heapq.heappush(queue, (cost + _LIGHT_COST * left, -cost, onward, index))
    return None
